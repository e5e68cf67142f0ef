#include "jobs/catalog/catalog.h"

#include "base/text.h"
#include "material/texture_set.h"
#include "model/model.h"
#include "os/file.h"
#include "os/path.h"
#include "scene/images.h"
#include "stage/inputs.h"

#include <string.h>

void review_add(Review *sum, const Review *part) {
    sum->findings += part->findings;
    sum->notes += part->notes;
    sum->rules |= part->rules;
    sum->gpu_bytes += part->gpu_bytes;
    if ((uint64_t)part->size.width * part->size.height >
        (uint64_t)sum->size.width * sum->size.height) {
        sum->size = part->size;
    }
}

void tile_review_set(CatalogTile *set) {
    set->review = (Review){0};
    set->review_state = WORK_IS_DONE;
    for (uint32_t i = 0; i < set->members->len; i++) {
        const CatalogTile *member = tile_at(set->members, i);
        review_add(&set->review, &member->review);
        set->review_state = member->review_state == WORK_IS_DONE ? set->review_state : WORK_RUNS;
    }
}

static void destroy_tile(void *pointer) {
    CatalogTile *tile = pointer;
    texture_destroy(tile->thumbnail);
    g_clear_pointer(&tile->members, g_ptr_array_unref);
    g_clear_pointer(&tile->sets, g_ptr_array_unref);
    g_free(tile->name);
    g_free(tile->place);
    g_free(tile->folded);
    g_free(tile->failure);
    g_free(tile);
}

static Catalog *catalog_create(const char *title) {
    Catalog *catalog = g_atomic_rc_box_new0(Catalog);
    catalog->title = text_composed(title);
    catalog->tiles = g_ptr_array_new_with_free_func(destroy_tile);
    catalog->trail = trail_create();
    catalog->problems = g_ptr_array_new_with_free_func(g_free);
    return catalog;
}

Catalog *catalog_ref(Catalog *catalog) {
    return g_atomic_rc_box_acquire(catalog);
}

static void clear_catalog(void *pointer) {
    Catalog *catalog = pointer;
    g_queue_clear(&catalog->pictured);
    g_ptr_array_unref(catalog->tiles);
    g_ptr_array_unref(catalog->problems);
    docket_destroy(catalog->docket);
    g_clear_pointer(&catalog->model_images, g_hash_table_unref);
    trail_destroy(catalog->trail);
    g_free(catalog->title);
}

void catalog_unref(Catalog *catalog) {
    g_atomic_rc_box_release_full(catalog, clear_catalog);
}

static CatalogTile *add_tile(Catalog *catalog, TileKind kind, const char *path, const char *place) {
    CatalogTile *tile = g_new(CatalogTile, 1);
    *tile = (CatalogTile){
        .kind = kind, .path = path, .place = text_composed(place), .order = catalog->tiles->len};
    tile->name = g_path_get_basename(tile->place);
    tile->folded = text_folded(tile->place);
    g_ptr_array_add(catalog->tiles, tile);
    return tile;
}

// The folder that all the files lie in would only be noise in each name, and match every filter.
static const char *within(const char *root, const char *path) {
    const char *rest = root && g_str_has_prefix(path, root) ? path + strlen(root) : path;
    return rest == path ? path : rest + strspn(rest, "/");
}

static CatalogTile *add_file(Catalog *catalog, TileKind kind, const char *root, const char *path) {
    CatalogTile *tile = add_tile(catalog, kind, path, within(root, path));
    tile->stamp = file_stamp(path);
    const Source source = {path, tile->stamp};
    g_array_append_val(catalog->trail->sources, source);
    return tile;
}

static void add_set(Catalog *catalog, const char *root, const TextureSet *set) {
    g_autofree char *folder = g_path_get_dirname(within(root, set->lead));
    g_autofree char *place = g_str_equal(folder, ".") ? g_strdup(set->material.name)
                                                      : path_in(folder, set->material.name);
    CatalogTile *tile = add_tile(catalog, TILE_SET, set->lead, place);
    tile->base_color = set->material.slots[SLOT_COLOR].image;
    tile->stamp = tile->base_color ? file_stamp(tile->base_color) : 0;
    tile->members = g_ptr_array_new();
    tile->review_state = WORK_RUNS;
}

static void join_members(CatalogTile *tile, const TextureSet *set, GHashTable *images) {
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        if (texture_set_first_uses(set, kind)) {
            CatalogTile *member = g_hash_table_lookup(images, set->material.slots[kind].image);
            member->sets = member->sets ? member->sets : g_ptr_array_new();
            g_ptr_array_add(member->sets, tile);
            g_ptr_array_add(tile->members, member);
        }
    }
}

// A set of several files comes just before its lead.
static void add_images(Catalog *catalog, const char *root, const GPtrArray *paths) {
    g_auto(TextureSets) found = texture_sets_find((const char *const *)paths->pdata, paths->len);
    g_autoptr(GHashTable) by_lead = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) images = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < found.sets->len; i++) {
        const TextureSet *set = texture_set_at(&found, i);
        if (texture_set_file_count(set) > 1) {
            g_hash_table_insert(by_lead, (char *)set->lead, (void *)set);
        }
    }
    for (uint32_t i = 0; i < paths->len; i++) {
        const TextureSet *set = g_hash_table_lookup(by_lead, paths->pdata[i]);
        if (set) {
            add_set(catalog, root, set);
        }
        g_hash_table_insert(images, paths->pdata[i],
                            add_file(catalog, TILE_IMAGE, root, paths->pdata[i]));
    }
    for (uint32_t i = 0; i < catalog->tiles->len; i++) {
        CatalogTile *tile = tile_at(catalog->tiles, i);
        if (tile->kind == TILE_SET) {
            join_members(tile, g_hash_table_lookup(by_lead, tile->path), images);
        }
    }
}

static bool is_folder(G_GNUC_UNUSED void *unused, const char *path) {
    return file_is_folder(path);
}

static void add_docket(Catalog *catalog, const GPtrArray *images, const Scene *scene,
                       const char *path) {
    catalog->docket = docket_create(images, scene, path);
    if (catalog->docket->roster.configs.failed) {
        g_ptr_array_add(catalog->problems, g_strdup(catalog->docket->error.text));
    }
}

Catalog *catalog_of_files(const GPtrArray *files) {
    const char *first = files->pdata[0];
    const bool is_lone_image = files->len == 1 && file_is_regular(first);
    g_autofree char *root = is_lone_image                               ? g_path_get_dirname(first)
                            : files->len == 1 && is_folder(NULL, first) ? g_strdup(first)
                                                                        : NULL;
    g_autofree char *whole = root ? path_absolute(root) : NULL;
    g_autofree char *title = whole ? g_path_get_basename(whole) : g_strdup("files");
    Catalog *catalog = catalog_create(title);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    const InputLists lists = {.paths = paths,
                              .problems = catalog->problems,
                              .frames = frames,
                              .models = models,
                              .trail = catalog->trail,
                              .skips = is_lone_image ? is_folder : NULL};
    inputs_list(root ? (const char *const *)&root : (const char *const *)files->pdata, files->len,
                &lists);
    for (uint32_t i = 0; !root && i < files->len; i++) {
        if (!is_image_or_folder(files->pdata[i]) && g_ptr_array_remove(paths, files->pdata[i])) {
            g_ptr_array_add(models, files->pdata[i]);
        }
    }
    for (uint32_t i = 0; i < models->len; i++) {
        add_file(catalog, TILE_MODEL, root, models->pdata[i]);
    }
    add_images(catalog, root, paths);
    add_docket(catalog, paths, NULL, NULL);
    return catalog;
}

Catalog *catalog_of_scene(const Scene *scene, const char *path) {
    g_autofree char *title = g_path_get_basename(path ? path : "textures");
    Catalog *catalog = catalog_create(title);
    g_autoptr(GPtrArray) images = scene_images(scene);
    for (uint32_t i = 0; i < images->len; i++) {
        const char *image = images->pdata[i];
        GBytes *embedded = model_images_embedded(scene->model_images, image);
        g_autofree char *name = scene_image_name(scene, image);
        CatalogTile *tile = add_tile(catalog, TILE_IMAGE, image, g_strdelimit(name, "/", ' '));
        tile->stamp = embedded ? embedded_stamp(embedded) : file_stamp(image);
    }
    add_docket(catalog, images, path ? scene : NULL, path);
    catalog->model_images = g_hash_table_ref(scene->model_images);
    return catalog;
}

static void inherit_tile(Catalog *catalog, CatalogTile *tile, CatalogTile *old) {
    if (old->thumbnail && !old->awaits_thumbnail) {
        tile->thumbnail = g_steal_pointer(&old->thumbnail);
        tile->thumbnail_side = old->thumbnail_side;
        g_queue_push_tail(&catalog->pictured, tile);
    }
    // A model's review rests on other files too.
    if (tile->kind == TILE_IMAGE && old->review_state == WORK_IS_DONE && !old->failure) {
        tile->review = old->review;
        tile->review_state = WORK_IS_DONE;
    }
}

void catalog_inherit(Catalog *catalog, Catalog *old) {
    for (TileKind kind = TILE_IMAGE; kind <= TILE_MODEL; kind++) {
        g_autoptr(GHashTable) by_path = g_hash_table_new(NULL, NULL);
        for (uint32_t i = 0; i < old->tiles->len; i++) {
            if (tile_at(old->tiles, i)->kind == kind) {
                g_hash_table_insert(by_path, (char *)tile_at(old->tiles, i)->path,
                                    old->tiles->pdata[i]);
            }
        }
        for (uint32_t i = 0; i < catalog->tiles->len; i++) {
            CatalogTile *tile = tile_at(catalog->tiles, i);
            CatalogTile *before =
                tile->kind == kind ? g_hash_table_lookup(by_path, tile->path) : NULL;
            if (before && before->stamp == tile->stamp) {
                inherit_tile(catalog, tile, before);
            }
            if (tile->kind == kind && kind == TILE_SET) {
                tile_review_set(tile);
            }
        }
    }
}
