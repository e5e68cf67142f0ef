// The text is several times the size of the mesh, so it is never held whole. Each core takes the
// next block of lines, parses it, and waits for its turn to add that to what has been gathered.
#include "model/obj/obj.h"

#include "base/limits.h"
#include "base/text.h"
#include "model/obj/meshes.h"
#include "model/obj/parts.h"
#include "os/parallel.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

typedef struct Relay {
    GMutex reading;
    FILE *stream;
    size_t block_size;
    char *begun; // a line that the last block had no room to end
    size_t begun_size;
    uint32_t taken;
    bool is_at_end;

    GMutex gathering;
    GCond turn_changed;
    uint32_t turn;
    Gathered *gathered;
    Error *error;
    _Atomic bool has_failed;
} Relay;

// Where the last whole line ends, not counting those that a backslash continues; or 0.
static size_t whole_lines_size(const char *text, size_t size) {
    // A carriage return at the very end may have its line feed still to come.
    for (size_t end = size - (text[size - 1] == '\r'); end > 0;) {
        if (!is_line_end(text[end - 1])) {
            end--;
            continue;
        }
        size_t last = end - 1 - (end >= 2 && text[end - 1] == '\n' && text[end - 2] == '\r');
        while (last > 0 && (text[last - 1] == ' ' || text[last - 1] == '\t')) {
            last--;
        }
        if (last == 0 || text[last - 1] != '\\') {
            return end;
        }
        end = last;
    }
    return 0;
}

static bool fill_block(Relay *relay, Block *block, Error *error) {
    memcpy(block->text, relay->begun, relay->begun_size);
    const size_t size =
        relay->begun_size + fread(block->text + relay->begun_size, 1,
                                  relay->block_size - relay->begun_size, relay->stream);
    relay->is_at_end = size < relay->block_size;
    block->text[size] = '\0';
    block->size = relay->is_at_end ? size : whole_lines_size(block->text, size);
    relay->begun_size = size - block->size;
    memcpy(relay->begun, block->text + block->size, relay->begun_size);
    if (ferror(relay->stream)) {
        return FAIL(error, "cannot read it: %s", g_strerror(errno));
    }
    if (relay->taken == 0 && text_is_utf16(block->text)) {
        return FAIL(error, NOT_UTF8);
    }
    memset(block->text, ' ', relay->taken == 0 ? text_mark_size(block->text) : 0);
    return block->size > 0 || relay->is_at_end ||
           FAIL(error, "its length is over the limit of %d bytes", LIMIT_OBJ_LINE);
}

// `fault` is NULL for a block that was read and parsed.
static void gather_in_turn(Relay *relay, uint32_t number, const Block *block, const Error *fault) {
    g_mutex_lock(&relay->gathering);
    while (relay->turn != number) {
        g_cond_wait(&relay->turn_changed, &relay->gathering);
    }
    if (!relay->has_failed && fault) {
        error_set(relay->error, "line %u: %s", relay->gathered->line_count + block->line_count + 1,
                  fault->text);
    }
    relay->has_failed =
        relay->has_failed || fault || !gather_block(relay->gathered, block, relay->error);
    relay->turn++;
    g_cond_broadcast(&relay->turn_changed);
    g_mutex_unlock(&relay->gathering);
}

static void run_relay(void *context, G_GNUC_UNUSED size_t begin, G_GNUC_UNUSED size_t end) {
    Relay *relay = context;
    g_auto(Block) block = {0};
    const bool has_room = block_create(relay->block_size, &block);
    for (;;) {
        Error error;
        g_mutex_lock(&relay->reading);
        if (relay->is_at_end || relay->has_failed) {
            g_mutex_unlock(&relay->reading);
            return;
        }
        block.line_count = 0;
        const bool is_filled = has_room ? fill_block(relay, &block, &error) : NO_MEMORY(&error);
        const uint32_t number = relay->taken++;
        g_mutex_unlock(&relay->reading);
        gather_in_turn(relay, number, &block,
                       is_filled && block_parse(&block, &error) ? NULL : &error);
    }
}

static bool gather_file(Gathered *gathered, FILE *stream, size_t size, Error *error) {
    const size_t block_size = MIN(size + 1, (size_t)LIMIT_OBJ_LINE);
    g_autofree char *begun = g_malloc(block_size);
    Relay relay = {.stream = stream,
                   .block_size = block_size,
                   .begun = begun,
                   .gathered = gathered,
                   .error = error};
    g_mutex_init(&relay.reading);
    g_mutex_init(&relay.gathering);
    g_cond_init(&relay.turn_changed);
    parallel_for(MIN(size / block_size + 1, parallel_thread_count()), 1, run_relay, &relay);
    g_mutex_clear(&relay.reading);
    g_mutex_clear(&relay.gathering);
    g_cond_clear(&relay.turn_changed);
    return !relay.has_failed;
}

bool obj_read(Import *import, FILE *stream, size_t size, Error *error) {
    import->model->format = "OBJ";
    g_auto(Gathered) gathered = gather_start(import, size);
    return gather_file(&gathered, stream, size, error) && gather_finish(&gathered, error) &&
           obj_add_parts(&gathered, error) && obj_make_meshes(&gathered, error);
}
