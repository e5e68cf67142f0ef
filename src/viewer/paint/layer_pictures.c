#include "viewer/paint/layer_pictures.h"

#include "jobs/catalog/thumbnail.h"

enum { SIDE = 64 };

// The load has told of any file that cannot be read.
static void make_thumbnails(G_GNUC_UNUSED void *context, void *item) {
    LayerPictures *pictures = item;
    for (size_t i = 0; i < TERRAIN_MAX_LAYERS && pictures->paths[i]; i++) {
        if (!thumbnail_of_image(pictures->paths[i], NULL, SIDE, &pictures->images[i], &(Extent){0},
                                &(Error){0})) {
            pictures->images[i] = (Image){0};
        }
    }
}

static void upload(LayerPictures *pictures) {
    for (size_t i = 0; i < TERRAIN_MAX_LAYERS; i++) {
        Image *image = &pictures->images[i];
        image->color_space = COLOR_SPACE_LINEAR; // the widgets take the numbers as they are
        image->swizzle[3] = '1';                 // and a terrain ignores a layer's alpha
        texture_destroy(pictures->textures[i]);
        pictures->textures[i] =
            image->data[0] ? texture_create(image, false, "layer", NULL, &(Error){0}) : NULL;
        image_clear(image);
    }
}

void layer_pictures_update(LayerPictures *pictures, const Terrain *terrain) {
    if (errand_has_ended(&pictures->errand)) {
        upload(pictures);
    }
    if (!pictures->are_current && !pictures->errand.is_running) {
        for (size_t i = 0; i < TERRAIN_MAX_LAYERS; i++) {
            pictures->paths[i] = terrain->layers[i].texture;
        }
        pictures->are_current = true;
        errand_start(&pictures->errand, PRIORITY_NORMAL, make_thumbnails, pictures);
    }
}

void layer_pictures_clear(LayerPictures *pictures) {
    errand_clear(&pictures->errand);
    for (size_t i = 0; i < TERRAIN_MAX_LAYERS; i++) {
        texture_destroy(pictures->textures[i]);
        image_clear(&pictures->images[i]);
    }
    *pictures = (LayerPictures){0};
}
