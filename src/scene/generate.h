// Scenes that mipwalk makes itself. They are drawn as any scene file is.
#pragma once

#include "scene/scene.h"

// Exactly `count` objects, or the demo's own number for 0. Its materials don't grow with the count.
Scene *scene_demo(uint32_t count, const Listener *listener, Error *error);

// The image view has one more shape than scene files: a tiled plane that runs to the horizon.
enum { SHAPE_FLOOR = SHAPE_COUNT };
extern const char *const IMAGE_VIEW_SHAPE_NAMES[]; // SHAPE_NAMES, "floor", then NULL

typedef struct ImageView {
    const char *const *paths;
    uint32_t path_count; // 0: one white material, or the mesh's own
    uint32_t count;      // objects (copies, of a mesh); 0 for one an image; a floor ignores it
    int32_t shape;       // a Shape, or SHAPE_FLOOR
    const char *mesh;    // a model file in place of the shape, or NULL
} ImageView;

// Material i shows image i. Reads no image, so each is taken as square until scene_fit_images.
// Sets `auto_frame`, except on the floor, which has a camera of its own.
Scene *scene_of_images(const ImageView *view, const Listener *listener, Error *error);

// Gives the objects of an image view the proportions of their images, so that none is stretched.
// `aspects` has a width over a height for each material, or 0 where that is unknown. Call it once
// the settings are applied, and before framing. It may be called again.
void scene_fit_images(Scene *scene, const float *aspects);
