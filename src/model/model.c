#include "model/model.h"

static void clear_part(void *part) {
    mesh_clear(&((ModelPart *)part)->mesh);
}

Model model_empty(void) {
    const Model model = {.parts = g_array_new(FALSE, FALSE, sizeof(ModelPart)),
                         .images = model_images_create()};
    g_array_set_clear_func(model.parts, clear_part);
    return model;
}

void model_clear(Model *model) {
    g_clear_pointer(&model->parts, g_array_unref);
    g_clear_pointer(&model->images, g_hash_table_unref);
}

static void free_image(void *image) {
    g_bytes_unref(((ModelImage *)image)->embedded);
    g_free(image);
}

GHashTable *model_images_create(void) {
    return g_hash_table_new_full(NULL, NULL, NULL, free_image);
}

GBytes *model_images_embedded(GHashTable *images, const char *image) {
    const ModelImage *found = images ? g_hash_table_lookup(images, image) : NULL;
    return found ? found->embedded : NULL;
}
