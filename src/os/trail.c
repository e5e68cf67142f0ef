#include "os/trail.h"

#include "base/text.h"
#include "os/file.h"
#include "os/path.h"

#define STAMP_OF_NAME (UINT64_C(1) << 63)

// The same for a file that is there as written and for none at all, since an image that is saved,
// or goes and comes back, leaves its scene as it was.
static uint64_t name_stamp(const char *written) {
    if (file_exists(written)) {
        return STAMP_OF_NAME;
    }
    const char *stand_in = path_resolve(".", written); // interned, so its address tells it apart
    return STAMP_OF_NAME | (file_exists(stand_in) ? (uintptr_t)stand_in : 0);
}

bool source_is_name(Source source) {
    return source.stamp & STAMP_OF_NAME;
}

uint64_t source_stamp(Source source) {
    return source_is_name(source) ? name_stamp(source.path) : file_stamp(source.path);
}

Trail *trail_create(void) {
    Trail *trail = g_new(Trail, 1);
    *trail = (Trail){.sources = g_array_new(FALSE, FALSE, sizeof(Source)),
                     .inputs = g_ptr_array_new(),
                     .followed = g_hash_table_new(NULL, NULL),
                     .resolved = g_hash_table_new(NULL, NULL)};
    return trail;
}

void trail_destroy(Trail *trail) {
    g_array_unref(trail->sources);
    g_ptr_array_unref(trail->inputs);
    g_hash_table_unref(trail->followed);
    g_hash_table_unref(trail->resolved);
    g_free(trail);
}

void trail_follow(Trail *trail, const char *path) {
    path = text_intern(path);
    if (trail && path && g_hash_table_add(trail->followed, (char *)path)) {
        trail_pass_over(trail, path);
        g_ptr_array_add(trail->inputs, (char *)path);
    }
}

void trail_pass_over(Trail *trail, const char *path) {
    if (trail) {
        const Source source = {.path = text_intern(path), .stamp = file_stamp(path)};
        g_array_append_val(trail->sources, source);
    }
}

const char *trail_resolve(Trail *trail, const char *folder, const char *name) {
    g_autofree char *joined = path_as_written(folder, name);
    const char *written = text_intern(joined);
    if (!trail || !g_hash_table_add(trail->resolved, (char *)written)) {
        return path_resolve(folder, name);
    }
    const Source source = {.path = written, .stamp = name_stamp(written)};
    g_array_append_val(trail->sources, source);
    const char *path = path_resolve(folder, name);
    g_ptr_array_add(trail->inputs, (char *)path);
    return path;
}

bool output_spares(const char *output, const GPtrArray *inputs, Error *error) {
    const bool exists = file_exists(output);
    for (uint32_t i = 0; exists && i < inputs->len; i++) {
        const char *input = inputs->pdata[i];
        if (input && file_is_same(input, output)) {
            const bool alias = !g_str_equal(input, output);
            return FAIL(error,
                        "%s: would replace %s%san input that the result is made from; choose "
                        "another name",
                        output, alias ? input : "", alias ? ", " : "");
        }
    }
    return true;
}
