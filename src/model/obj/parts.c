#include "model/obj/parts.h"

#include "model/obj/mtl.h"
#include "os/file.h"

#include <string.h>

typedef struct Shelf {
    GArray *materials; // of MtlMaterial
    GHashTable *paths; // of the files that were tried
    bool lacks_a_file;
} Shelf;

static void read_library(Import *import, const char *name, Shelf *shelf) {
    const char *path = import_find_file(import, name);
    if (!file_exists(path)) {
        // People rename the two files, and forget the line that joins them.
        g_autofree char *stem = g_path_get_basename(import->path);
        g_autofree char *own_name = g_strdup_printf(
            "%.*s.mtl", (int)(strrchr(stem, '.') ? strrchr(stem, '.') - stem : G_MAXINT), stem);
        const char *own = import_find_file(import, own_name);
        path = file_exists(own) ? own : path;
    }
    trail_follow(import->trail, path);
    Error error;
    if (g_hash_table_add(shelf->paths, (char *)path) &&
        !mtl_read(import, path, shelf->materials, &error)) {
        if (!shelf->lacks_a_file) {
            listener_warn(import->listener, "%s: shown without its materials: %s", import->path,
                          error.text);
        }
        shelf->lacks_a_file = true;
    }
}

// A line may name several files, and a name may have spaces: so it is cut after each ".mtl".
static void read_libraries(Import *import, const char *line, Shelf *shelf) {
    g_autofree char *lower = g_ascii_strdown(line, -1);
    for (size_t start = 0, end = 0; line[start] && line[start] != '#';
         start = end + strspn(line + end, " \t")) {
        const char *found = lower + start;
        do {
            found = strstr(found, ".mtl");
            found = found ? found + strlen(".mtl") + strspn(found + strlen(".mtl"), "\"'") : NULL;
        } while (found && !is_blank(*found));
        end = found ? (size_t)(found - lower) : strlen(line);
        g_autofree char *name = word_unquote((Word){line + start, (int)(end - start)});
        read_library(import, name, shelf);
    }
}

static bool add_part(Gathered *gathered, ObjGroup *group, MtlMaterial made, Error *error) {
    Import *import = gathered->import;
    if (made.doubt) {
        listener_warn(import->listener, "%s: \"%s\" %s", import->path, made.material.name,
                      made.doubt);
    }
    // The format says that `bump` holds heights, but Blender names a normal map there.
    if (made.bump && !made.material.slots[SLOT_NORMALS].image) {
        import_warn_of_bump(import, made.bump);
    }
    if (!made.has_color && gathered->values[OBJ_COLOR].count > 0) {
        made.material.color = (Color){UINT8_MAX, UINT8_MAX, UINT8_MAX, made.material.color.a};
    }
    group->part = import->model->parts->len;
    return import_add_part(import, &made.material, (const uint32_t[SLOT_COUNT]){0}, error);
}

// Which material a group has; materials->len and on where there is none.
typedef struct Choice {
    uint32_t material, group;
} Choice;

static int by_material(const void *a, const void *b) {
    const uint32_t first = ((const Choice *)a)->material, second = ((const Choice *)b)->material;
    return (first > second) - (first < second);
}

// By the exact name, or else in any letter case. Of two with one name, the later holds.
static GArray *choose_materials(const Gathered *gathered, const GArray *materials) {
    g_autoptr(GHashTable) exact = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < materials->len; i++) {
        const char *name = g_array_index(materials, MtlMaterial, i).material.name;
        g_hash_table_insert(exact, (char *)name, GUINT_TO_POINTER(i + 1));
        g_hash_table_insert(folded, g_ascii_strdown(name, -1), GUINT_TO_POINTER(i + 1));
    }
    GArray *choices = g_array_new(FALSE, FALSE, sizeof(Choice));
    for (uint32_t i = 0; i < gathered->groups->len; i++) {
        const ObjGroup *group = gathered_group(gathered, i);
        g_autofree char *lower = group->material ? g_ascii_strdown(group->material, -1) : NULL;
        const bool is_only_pair = gathered->groups->len == 1 && materials->len == 1;
        const void *found = lower ? g_hash_table_lookup(exact, group->material) : NULL;
        found = lower && !found ? g_hash_table_lookup(folded, lower) : found;
        const Choice choice = {found          ? GPOINTER_TO_UINT(found) - 1
                               : is_only_pair ? 0
                                              : materials->len + i,
                               i};
        g_array_append_vals(choices, &choice, group->keys.count > 0);
    }
    g_array_sort(choices, by_material);
    return choices;
}

bool obj_add_parts(Gathered *gathered, Error *error) {
    g_autoptr(GArray) materials = g_array_new(FALSE, FALSE, sizeof(MtlMaterial));
    g_autoptr(GHashTable) paths = g_hash_table_new(NULL, NULL);
    Shelf shelf = {.materials = materials, .paths = paths};
    for (uint32_t i = 0; i < gathered->libraries->len; i++) {
        read_libraries(gathered->import, gathered->libraries->pdata[i], &shelf);
    }
    g_autoptr(GArray) choices = choose_materials(gathered, materials);
    for (uint32_t i = 0; i < choices->len; i++) {
        const Choice choice = g_array_index(choices, Choice, i);
        ObjGroup *group = gathered_group(gathered, choice.group);
        const char *name = group->material ? group->material : "DefaultMaterial";
        const bool is_defined = choice.material < materials->len;
        // Blender's names for no material.
        if (!is_defined && group->material && materials->len > 0 && !shelf.lacks_a_file &&
            !word_is_among((Word){name, (int)strlen(name)}, "(null) None")) {
            import_leave_out(gathered->import, "the material \"%.30s\", which no MTL file has",
                             name);
        }
        if (!add_part(gathered, group,
                      is_defined ? g_array_index(materials, MtlMaterial, choice.material)
                                 : mtl_default(name),
                      error)) {
            return false;
        }
    }
    return true;
}
