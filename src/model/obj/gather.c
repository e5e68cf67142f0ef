#include "model/obj/gather.h"

#include "base/limits.h"
#include "os/memory.h"

#include <string.h>

static const char *const ATTRIBUTE_NAMES[] = {"position", "UV", "normal"};

static bool pile_grow(Import *import, Pile *pile, size_t count, size_t size, Error *error) {
    if (count > LIMIT_MESH_SIZE) {
        return FAIL(error, "its vertices or indices are over the limit of %d", LIMIT_MESH_SIZE);
    }
    const size_t room = MAX(count, MIN(pile->room + pile->room / 2, (size_t)LIMIT_MESH_SIZE));
    if (!import_charge(import, (room - pile->room) * size, error)) {
        return false;
    }
    void *items = reallocate_large(pile->items, room * size);
    if (!items) {
        return NO_MEMORY(error);
    }
    *pile = (Pile){items, pile->count, room};
    return true;
}

// Makes room for `more` items.
static inline bool pile_reserve(Import *import, Pile *pile, size_t more, size_t size,
                                Error *error) {
    return pile->count + more <= pile->room ||
           pile_grow(import, pile, pile->count + more, size, error);
}

// With NULL for `items`, adds zeros.
static bool pile_add(Import *import, Pile *pile, const void *items, size_t count, size_t size,
                     Error *error) {
    if (count == 0 || !pile_reserve(import, pile, count, size, error)) {
        return count == 0;
    }
    char *end = (char *)pile->items + pile->count * size;
    if (items) {
        memcpy(end, items, count * size);
    } else {
        memset(end, 0, count * size);
    }
    pile->count += count;
    return true;
}

static void clear_group(void *item) {
    ObjGroup *group = item;
    for (Topology topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        g_free(group->indices[topology].items);
    }
    g_free(group->keys.items);
    g_free(group->fans.items);
    g_free(group->material);
}

Gathered gather_start(Import *import, size_t file_size) {
    const Gathered gathered = {.import = import,
                               .groups = g_array_new(FALSE, TRUE, sizeof(ObjGroup)),
                               .group_numbers = g_hash_table_new(g_str_hash, g_str_equal),
                               .libraries = g_ptr_array_new_with_free_func(g_free),
                               .starts_mesh = true,
                               .most_positions = file_size / strlen("v 0 0 0")};
    g_array_set_clear_func(gathered.groups, clear_group);
    g_array_set_size(gathered.groups, 1);
    return gathered;
}

void gather_clear(Gathered *gathered) {
    for (ObjAttribute attribute = 0; attribute < OBJ_ATTRIBUTE_COUNT; attribute++) {
        g_free(gathered->values[attribute].items);
    }
    g_free(gathered->newest.items);
    g_hash_table_unref(gathered->group_numbers);
    g_array_unref(gathered->groups);
    g_ptr_array_unref(gathered->libraries);
}

static bool use_material(Gathered *gathered, Word word, Error *error) {
    g_autofree char *name = word_unquote(word);
    gathered->group = GPOINTER_TO_UINT(g_hash_table_lookup(gathered->group_numbers, name));
    if (gathered->group > 0) {
        return true;
    }
    if (gathered->groups->len > LIMIT_MATERIALS) {
        return FAIL(error, "its materials are over the limit of %d", LIMIT_MATERIALS);
    }
    gathered->group = gathered->groups->len;
    const ObjGroup group = {.material = g_steal_pointer(&name)};
    g_array_append_val(gathered->groups, group);
    g_hash_table_insert(gathered->group_numbers, group.material, GUINT_TO_POINTER(gathered->group));
    return true;
}

static bool take_other(Gathered *gathered, Cursor cursor, Error *error) {
    const Word word = cursor_word(&cursor);
    if (word_is(word, "usemtl")) {
        return use_material(gathered, cursor_rest(&cursor), error);
    }
    if (word_is(word, "mtllib")) {
        const Word rest = cursor_rest(&cursor);
        g_ptr_array_add(gathered->libraries, g_strndup(rest.start, (size_t)rest.length));
    } else if (word_is(word, "s")) {
        const Word group = cursor_word(&cursor);
        const uint64_t number = word_is(group, "on") ? 1
                                : group.length > 0   ? g_ascii_strtoull(group.start, NULL, 10)
                                                     : 0;
        gathered->smoothing = number ? KEY_SMOOTH | (uint32_t)(number % (KEY_SMOOTH - 1)) : 0;
    } else if (word_is_among(word, "o g")) {
        gathered->starts_mesh = true;
    } else if (word_is_among(word, "vp cstype deg bmat step curv curv2 surf parm trim hole scrv sp "
                                   "end con mg ctech stech")) {
        import_leave_out(gathered->import, "curves and curved surfaces");
    } else {
        import_leave_out(gathered->import, "\"%.*s\" lines", MIN(word.length, 20), word.start);
    }
    return true;
}

// From a block's indices to the file's.
static inline bool resolve(Gathered *gathered, const int64_t *starts, const Corner *corner,
                           uint32_t line, VertexKey *key, Error *error) {
    for (ObjAttribute attribute = 0; attribute < OBJ_INDEXED_COUNT; attribute++) {
        int64_t index = corner->of[attribute];
        if (index < 0 && (index += starts[attribute] + BLOCK_INDEX_BIAS) < 1) {
            // Some exporters write -1 for an attribute that they leave out.
            if (attribute == OBJ_POSITION || gathered->values[attribute].count > 0) {
                return FAIL(error, "a negative index reaches back past the first %s",
                            ATTRIBUTE_NAMES[attribute]);
            }
            index = 0;
        }
        if (index > gathered->highest[attribute]) {
            gathered->highest[attribute] = (uint32_t)index;
            gathered->highest_lines[attribute] = line;
        }
        key->of[attribute] = (uint32_t)index;
    }
    const size_t position = key->of[OBJ_POSITION];
    Pile *newest = &gathered->newest;
    if (position > gathered->most_positions) {
        return FAIL(error, "the index %zu is past the last position", position);
    }
    return position <= newest->count || pile_add(gathered->import, newest, NULL,
                                                 position - newest->count, sizeof(KeyLink), error);
}

// Finds or adds the vertex, in a group that has room for it. The search is cut short at the tip of
// a great fan, where a spare vertex does no harm.
static inline uint32_t weld(const Gathered *gathered, ObjGroup *group, VertexKey key) {
    enum { MOST_STEPS = 16 };
    KeyLink *newest = (KeyLink *)gathered->newest.items + key.of[OBJ_POSITION] - 1;
    KeyLink link = *newest;
    for (uint32_t step = 0; link.number > 0 && step < MOST_STEPS; step++) {
        const VertexKey *known = gathered_key(gathered, link);
        if (link.group == gathered->group && known->of[OBJ_UV] == key.of[OBJ_UV] &&
            known->of[OBJ_NORMAL] == key.of[OBJ_NORMAL]) {
            return link.number - 1;
        }
        link = known->older;
    }
    key.older = *newest;
    ((VertexKey *)group->keys.items)[group->keys.count++] = key;
    *newest = (KeyLink){gathered->group, (uint32_t)group->keys.count};
    return newest->number - 1;
}

static bool take_element(Gathered *gathered, const int64_t *starts, const Statement *statement,
                         const Corner *corners, Error *error) {
    const Topology topology = statement->kind == STATEMENT_FACE   ? TOPOLOGY_TRIANGLES
                              : statement->kind == STATEMENT_LINE ? TOPOLOGY_LINES
                                                                  : TOPOLOGY_POINTS;
    const size_t count = statement->corner_count, each = topology_corners(topology);
    Import *import = gathered->import;
    if (count < each) {
        import_leave_out(import, "faces or lines with too few corners");
        return true;
    }
    ObjGroup *group = gathered_group(gathered, gathered->group);
    Pile *indices = &group->indices[topology];
    const Fan fan = {(uint32_t)indices->count, (uint32_t)count};
    if (!pile_reserve(import, &group->keys, count, sizeof(VertexKey), error) ||
        !pile_reserve(import, indices, (count - each + 1) * each, sizeof(uint32_t), error) ||
        (each == 3 && count > 3 && !pile_add(import, &group->fans, &fan, 1, sizeof fan, error))) {
        return false;
    }
    uint32_t *const first = (uint32_t *)indices->items + indices->count, *next = first;
    for (size_t i = 0; i < count; i++) {
        VertexKey key;
        if (!resolve(gathered, starts, &corners[i], gathered->line_count + statement->line + 1,
                     &key, error)) {
            return false;
        }
        if (each == 3 && key.of[OBJ_NORMAL] == 0 && gathered->smoothing) {
            key.of[OBJ_NORMAL] = gathered->smoothing;
            gathered->has_smoothing = true;
        }
        // A further triangle starts with the face's first corner and its last; a line, the last.
        if (i >= each && each > 1) {
            const uint32_t last = next[-1];
            *next = *first;
            next += each == 3;
            *next++ = last;
        }
        *next++ = weld(gathered, group, key);
    }
    indices->count += (size_t)(next - first);
    import->model->mesh_count += gathered->starts_mesh;
    gathered->starts_mesh = false;
    return true;
}

// Colours stay level with the positions, from the first block that has any.
static bool level_colors(Gathered *gathered, Error *error) {
    Pile *colors = &gathered->values[OBJ_COLOR];
    const size_t lacking = gathered->values[OBJ_POSITION].count - colors->count;
    if (!pile_reserve(gathered->import, colors, lacking, sizeof(float), error)) {
        return false;
    }
    for (size_t i = 0; i < lacking; i++) {
        ((float *)colors->items)[colors->count++] = NO_COLOR;
    }
    return true;
}

bool gather_block(Gathered *gathered, const Block *block, Error *error) {
    if (block->counts[OBJ_COLOR] > 0 && !level_colors(gathered, error)) {
        return false;
    }
    int64_t starts[OBJ_ATTRIBUTE_COUNT];
    for (ObjAttribute attribute = 0; attribute < OBJ_ATTRIBUTE_COUNT; attribute++) {
        starts[attribute] = (int64_t)gathered_count(gathered, attribute);
        if (!pile_add(gathered->import, &gathered->values[attribute], block->values[attribute],
                      block->counts[attribute] * attribute_floats(attribute), sizeof(float),
                      error)) {
            return false;
        }
    }
    const Corner *corners = block->corners;
    for (uint32_t i = 0; i < block->statement_count; i++) {
        const Statement *statement = &block->statements[i];
        const bool is_other = statement->kind == STATEMENT_OTHER;
        if (is_other ? !take_other(gathered, (Cursor){block->text + statement->offset, 0}, error)
                     : !take_element(gathered, starts, statement, corners, error)) {
            return FAIL_IN(error, "line %u", gathered->line_count + statement->line + 1);
        }
        corners += statement->corner_count;
    }
    gathered->line_count += block->line_count;
    return true;
}

// A scanner's cloud has positions and nothing else.
static bool make_points(Gathered *gathered, Error *error) {
    const int64_t starts[OBJ_ATTRIBUTE_COUNT] = {0};
    const Statement point = {.kind = STATEMENT_POINTS, .corner_count = 1};
    const size_t count = gathered_count(gathered, OBJ_POSITION);
    const bool has_normals = gathered_count(gathered, OBJ_NORMAL) == count;
    bool made = true;
    for (int32_t i = 1; made && i <= (int32_t)count; i++) {
        const Corner corner = {{i, 0, has_normals ? i : 0}};
        made = take_element(gathered, starts, &point, &corner, error);
    }
    return made;
}

bool gather_finish(Gathered *gathered, Error *error) {
    if (gathered->newest.count == 0 && !make_points(gathered, error)) {
        return false;
    }
    for (ObjAttribute attribute = 0; attribute < OBJ_INDEXED_COUNT; attribute++) {
        const size_t count = gathered_count(gathered, attribute);
        // Some exporters repeat the position's index for what they do not write.
        if (gathered->highest[attribute] > count && (count > 0 || attribute == OBJ_POSITION)) {
            return FAIL(error, "line %u: the index %u is past the last %s, which is number %zu",
                        gathered->highest_lines[attribute], gathered->highest[attribute],
                        ATTRIBUTE_NAMES[attribute], count);
        }
    }
    for (uint32_t i = 0; i < gathered->groups->len; i++) {
        Pile *indices = gathered_group(gathered, i)->indices;
        for (Topology topology = 1; topology < TOPOLOGY_COUNT; topology++) {
            if (!pile_add(gathered->import, indices, indices[topology].items,
                          indices[topology].count, sizeof(uint32_t), error)) {
                return false;
            }
        }
    }
    return gathered->values[OBJ_COLOR].count == 0 || level_colors(gathered, error);
}
