#include "material/texture_set.h"

#include "base/text.h"
#include "os/parallel.h"
#include "os/path.h"

enum { NAMES_PER_TASK = 64 };

typedef struct MapFile {
    const char *path, *folder; // interned
    GArray *readings;          // of MapName
    MapName name;              // the one that was chosen
    bool is_used;
} MapFile;

// The files of one stem in one folder.
typedef struct Family {
    GPtrArray *files;     // of MapFile, the best for a slot first
    bool names_color;     // one of them says that it is the base colour
    const MapFile *first; // as they were given; NULL until its sets are made
} Family;

static char *family_key(const MapFile *file, const char *stem) {
    return g_strconcat(file->folder, "/", stem, NULL);
}

// A bit for each slot that it is for, or a single other one.
static uint32_t role_bits(const MapRole *role) {
    uint32_t bits = role->use_count ? 0 : 1U << (SLOT_COUNT + role->kind);
    for (uint32_t i = 0; i < role->use_count; i++) {
        bits |= 1U << role->uses[i].slot;
    }
    return bits;
}

// Each file takes the reading whose stem the other files could fill the most other roles of.
static void choose_readings(MapFile *files, uint32_t count) {
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const MapFile *file = files; file < files + count; file++) {
        for (uint32_t i = 0; i < file->readings->len; i++) {
            const MapName *reading = &g_array_index(file->readings, MapName, i);
            char *key = family_key(file, reading->stem);
            const uint32_t bits = GPOINTER_TO_UINT(g_hash_table_lookup(offered, key));
            g_hash_table_insert(offered, key, GUINT_TO_POINTER(bits | role_bits(&reading->role)));
        }
    }
    for (MapFile *file = files; file < files + count; file++) {
        int32_t best = -1;
        for (uint32_t i = 0; i < file->readings->len; i++) {
            const MapName *reading = &g_array_index(file->readings, MapName, i);
            g_autofree char *key = family_key(file, reading->stem);
            const uint32_t bits = GPOINTER_TO_UINT(g_hash_table_lookup(offered, key));
            const int32_t others = __builtin_popcount(bits & ~role_bits(&reading->role));
            if (others > best) {
                best = others;
                file->name = *reading;
            }
        }
    }
}

// A slot takes a variant's own file before a shared one, the largest size, a single map before a
// packed one, and OpenGL's normals.
static gint compare_files(gconstpointer a, gconstpointer b) {
    const MapName *names[] = {&(*(const MapFile *const *)a)->name,
                              &(*(const MapFile *const *)b)->name};
    int64_t ranks[2][4];
    for (size_t i = 0; i < 2; i++) {
        ranks[i][0] = names[i]->variant == 0;
        ranks[i][1] = -(int64_t)names[i]->side;
        ranks[i][2] = names[i]->role.use_count;
        ranks[i][3] = names[i]->role.green;
    }
    size_t at = 0;
    while (at < 3 && ranks[0][at] == ranks[1][at]) {
        at++;
    }
    return (ranks[0][at] > ranks[1][at]) - (ranks[0][at] < ranks[1][at]);
}

static bool is_for(const MapFile *file, SlotKind kind) {
    return (role_bits(&file->name.role) >> kind & 1) != 0;
}

// A height map is read whole, so one that is packed is of no use.
static const MapUse *use_for(const Family *family, const MapFile *file, SlotKind kind) {
    static const MapUse AS_COLOR = {.slot = SLOT_COLOR};
    const MapRole *role = &file->name.role;
    for (const MapUse *use = role->uses; use < role->uses + role->use_count; use++) {
        if (use->slot == kind && (kind != SLOT_HEIGHT || use->channel <= SLOT_RED)) {
            return use;
        }
    }
    return kind == SLOT_COLOR && role->kind == MAP_UNNAMED && !family->names_color ? &AS_COLOR
                                                                                   : NULL;
}

// Slots are filled in their order. A specular map says what it means only beside a gloss map: with
// a roughness map, each maker scales it differently.
static bool has_room(const Material *material, const MapFile *file, SlotKind kind) {
    const Slot *slots = material->slots;
    switch (kind) {
    case SLOT_HEIGHT: return !slots[SLOT_NORMALS].image;
    case SLOT_OPACITY: return slots[SLOT_COLOR].image != file->path; // whose alpha counts already
    case SLOT_GLOSS: return !slots[SLOT_ROUGHNESS].image;
    case SLOT_SPECULAR: return slots[SLOT_GLOSS].image && !slots[SLOT_METALLIC].image;
    default: return true;
    }
}

static void put_in(TextureSet *set, MapFile *file, const MapUse *use, uint32_t variant) {
    Material *material = &set->material;
    material_set_image(material, use->slot, file->path,
                       use->slot == SLOT_HEIGHT ? SLOT_RGBA : use->channel);
    file->is_used = true;
    if (!set->lead && file->name.variant == variant) {
        set->lead = file->path;
    }
    if (use->slot == SLOT_NORMALS) {
        material->normal_green = file->name.role.green;
    } else if (use->slot == SLOT_OPACITY) {
        material->cull = CULL_NONE; // the far side shows through the holes
        material->blend = BLEND_AUTO;
    } else if (use->slot == SLOT_COLOR && file->name.role.use_count > 1 &&
               !is_for(file, SLOT_OPACITY)) {
        material->blend = BLEND_OPAQUE; // its alpha is another map
    }
}

static const char *set_name(const MapFile *file, uint32_t variant) {
    g_autofree char *folder = g_path_get_basename(file->folder);
    const char *title = file->name.title[0] ? file->name.title : folder;
    g_autofree char *name =
        variant ? g_strdup_printf("%s %u", title, variant - 1) : g_strdup(title);
    return text_intern(name);
}

static void warn_of_packed_height(TextureSets *found, const Family *family) {
    for (uint32_t i = 0; i < family->files->len; i++) {
        const MapFile *file = family->files->pdata[i];
        if (file->is_used && is_for(file, SLOT_HEIGHT)) {
            const Leftover part = {
                .path = file->path,
                .reason = "as far as it holds heights, which need a file of their own"};
            g_array_append_val(found->leftovers, part);
        }
    }
}

static void add_set(TextureSets *found, const Family *family, uint32_t variant,
                    bool is_one_of_several) {
    TextureSet set = {.material = material_default()};
    set.material.shading = SHADING_PBR;
    set.material.name = set_name(family->first, is_one_of_several ? variant : 0);
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        for (uint32_t i = 0; !set.material.slots[kind].image && i < family->files->len; i++) {
            MapFile *file = family->files->pdata[i];
            const MapUse *use = use_for(family, file, kind);
            const bool belongs = file->name.variant == variant || file->name.variant == 0;
            if (use && belongs && kind == SLOT_HEIGHT && !set.heights) {
                set.heights = file->path;
            }
            if (use && belongs && has_room(&set.material, file, kind)) {
                put_in(&set, file, use, variant);
            }
        }
    }
    if (set.lead) {
        g_array_append_val(found->sets, set);
    }
    if (!material_has_bumps(&set.material)) {
        warn_of_packed_height(found, family);
    }
}

static gint compare_numbers(gconstpointer a, gconstpointer b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

// One for each variant number. Files with no number are shared by those, and are a set of their own
// only if they would otherwise lose their base colour.
static void add_sets(TextureSets *found, const Family *family) {
    g_autoptr(GArray) variants = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    bool has_color[2] = {false, false}; // with no number, and with one
    for (uint32_t i = 0; i < family->files->len; i++) {
        const MapFile *file = family->files->pdata[i];
        const uint32_t variant = file->name.variant;
        has_color[variant > 0] |= use_for(family, file, SLOT_COLOR) != NULL;
        if (variant > 0 && file->name.role.kind == MAP_FOR_SLOTS &&
            !g_array_binary_search(variants, &variant, compare_numbers, NULL)) {
            g_array_sort(g_array_append_val(variants, variant), compare_numbers);
        }
    }
    if (variants->len == 0 || (has_color[0] && has_color[1])) {
        g_array_prepend_vals(variants, &(uint32_t){0}, 1);
    }
    for (uint32_t i = 0; i < variants->len; i++) {
        add_set(found, family, g_array_index(variants, uint32_t, i), variants->len > 1);
    }
}

static Leftover leftover_of(const MapFile *file, const Family *family) {
    const MapRole *role = &file->name.role;
    Leftover leftover = {.path = file->path, .is_needless = true};
    if (role->kind == MAP_PREVIEW || (role->kind == MAP_UNNAMED && family && family->names_color)) {
        leftover.reason = "as a preview";
    } else if (role->kind == MAP_UNDRAWN || !family) {
        leftover = (Leftover){.path = file->path, .reason = "since its name fits no slot"};
    } else if (role->use_count == 1 && is_for(file, SLOT_SPECULAR)) {
        leftover = (Leftover){.path = file->path,
                              .reason = "since a specular map is used only with a gloss map, and "
                                        "with no roughness or metal map"};
    } else {
        leftover.reason = role->use_count == 1 && is_for(file, SLOT_HEIGHT)
                              ? "since another file gives the bumps"
                              : "since another file has its slot";
    }
    return leftover;
}

static void destroy_family(void *family) {
    g_ptr_array_unref(((Family *)family)->files);
    g_free(family);
}

static Family *family_of(GHashTable *families, const MapFile *file, const char *stem) {
    g_autofree char *key = family_key(file, stem);
    return g_hash_table_lookup(families, key);
}

static GHashTable *gather_families(MapFile *files, uint32_t count) {
    GHashTable *families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, destroy_family);
    for (MapFile *file = files; file < files + count; file++) {
        Family *family = family_of(families, file, file->name.stem);
        if (!family) {
            family = g_new0(Family, 1);
            family->files = g_ptr_array_new();
            g_hash_table_insert(families, family_key(file, file->name.stem), family);
        }
        g_ptr_array_add(family->files, file);
        family->names_color |= is_for(file, SLOT_COLOR);
    }
    return families;
}

// Such as brick_wetness.png beside brick_color.png, which is no material of its own.
static bool is_stray(GHashTable *families, const MapFile *file) {
    const Family *parent = file->name.parent ? family_of(families, file, file->name.parent) : NULL;
    return parent && parent->names_color &&
           family_of(families, file, file->name.stem)->files->len == 1;
}

// The caller unrefs its readings.
static MapFile map_file_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *whole_folder = path_absolute(folder);
    return (MapFile){
        .path = path, .folder = text_intern(whole_folder), .readings = map_names_of(path)};
}

static void read_names(void *files, size_t begin, size_t end) {
    for (MapFile *file = (MapFile *)files + begin; file < (MapFile *)files + end; file++) {
        *file = map_file_of(file->path);
    }
}

MapName *texture_names_find(const char *const *paths, uint32_t path_count) {
    g_autofree MapFile *files = g_new0(MapFile, path_count + 1);
    for (uint32_t i = 0; i < path_count; i++) {
        files[i].path = paths[i];
    }
    parallel_for(path_count, NAMES_PER_TASK, read_names, files);
    choose_readings(files, path_count);
    MapName *names = g_new0(MapName, path_count + 1);
    for (uint32_t i = 0; i < path_count; i++) {
        names[i] = files[i].name;
        names[i].folder = files[i].folder;
        g_array_unref(files[i].readings);
    }
    return names;
}

MapRole texture_role_alone(const char *path) {
    g_autofree MapName *name = texture_names_find((const char *[]){text_intern(path)}, 1);
    return name->role;
}

TextureSets texture_sets_find(const char *const *paths, uint32_t path_count) {
    g_autofree MapFile *files = g_new0(MapFile, path_count + 1);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    uint32_t count = 0;
    for (uint32_t i = 0; i < path_count; i++) {
        if (g_hash_table_add(seen, (char *)paths[i])) {
            files[count++] = map_file_of(paths[i]);
        }
    }
    choose_readings(files, count);
    g_autoptr(GHashTable) families = gather_families(files, count);
    TextureSets found = {.sets = g_array_new(FALSE, FALSE, sizeof(TextureSet)),
                         .leftovers = g_array_new(FALSE, FALSE, sizeof(Leftover))};
    for (MapFile *file = files; file < files + count; file++) {
        Family *family =
            is_stray(families, file) ? NULL : family_of(families, file, file->name.stem);
        if (family && !family->first) {
            family->first = file;
            g_ptr_array_sort(family->files, compare_files);
            add_sets(&found, family);
        }
        if (!file->is_used) {
            const Leftover leftover = leftover_of(file, family);
            g_array_append_val(found.leftovers, leftover);
        }
        g_array_unref(file->readings);
    }
    return found;
}

void texture_sets_clear(TextureSets *found) {
    g_clear_pointer(&found->sets, g_array_unref);
    g_clear_pointer(&found->leftovers, g_array_unref);
}

bool texture_set_first_uses(const TextureSet *set, SlotKind kind) {
    const Slot *slots = set->material.slots;
    SlotKind first = 0;
    while (slots[first].image != slots[kind].image) {
        first++;
    }
    return slots[kind].image && first == kind;
}

uint32_t texture_set_file_count(const TextureSet *set) {
    uint32_t count = 0;
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        count += texture_set_first_uses(set, kind);
    }
    return count;
}
