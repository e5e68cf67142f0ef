#include "scene/images.h"

#include "base/text.h"
#include "model/model.h"

#include <string.h>

typedef struct ImageList {
    GPtrArray *images;
    GHashTable *listed;
} ImageList;

static void add_image(const ImageList *list, const char *image) {
    if (image && g_hash_table_add(list->listed, (char *)image)) {
        g_ptr_array_add(list->images, (char *)image);
    }
}

GPtrArray *scene_images(const Scene *scene) {
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    const ImageList list = {g_ptr_array_new(), listed};
    for (uint32_t i = 0; i < scene->materials->len; i++) {
        const Material *material = scene_material(scene, i);
        for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
            add_image(&list, material->slots[kind].image);
        }
        for (uint32_t layer = 0; layer < material->layer_count; layer++) {
            add_image(&list, material->layers[layer].texture);
        }
    }
    for (uint32_t i = 0; i < scene->terrain.layer_count; i++) {
        add_image(&list, scene->terrain.layers[i].texture);
        add_image(&list, scene->terrain.layers[i].normal_map);
        add_image(&list, scene->terrain.layers[i].height_map);
    }
    guint count = 0;
    g_autofree void **named = g_hash_table_get_keys_as_array(scene->model_images, &count);
    qsort(named, count, sizeof *named, text_compare_at);
    for (guint i = 0; i < count; i++) {
        if (((const ModelImage *)g_hash_table_lookup(scene->model_images, named[i]))->is_spare) {
            add_image(&list, named[i]);
        }
    }
    for (uint32_t i = 0; i < scene->environment_count; i++) {
        add_image(&list, scene->environment[i]);
    }
    return list.images;
}

char *scene_image_name(const Scene *scene, const char *image) {
    const bool is_held = model_images_embedded(scene->model_images, image) != NULL;
    for (uint32_t i = 0; is_held && i < scene->materials->len; i++) {
        const Material *material = scene_material(scene, i);
        for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
            if (material->slots[kind].image == image) {
                const bool is_named = scene->materials->len > 1 && material->name;
                return g_strdup_printf("%s %s%s%s", strrchr(image, '#'),
                                       is_named ? material->name : "", is_named ? " " : "",
                                       slot_info(kind)->key);
            }
        }
    }
    g_autofree char *name = g_path_get_basename(image);
    return text_composed(name);
}
