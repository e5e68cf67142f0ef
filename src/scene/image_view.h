// A scene of the user's images on shapes, on a model or on the floor.
#pragma once

#include "material/texture_set.h"
#include "scene/scene.h"

typedef struct ImageView {
    const char *const *paths;
    uint32_t path_count;    // 0: one white material, or the mesh's own
    const TextureSet *sets; // NULL, or one in place of each path
    Shading shading;
    uint32_t count;   // objects (copies, of a mesh); 0 for one an image; a floor ignores it
    int32_t shape;    // a Shape, or SHAPE_FLOOR
    const char *mesh; // a model file in place of the shape, or NULL
    Trail *trail;     // for the model's files; may be NULL
} ImageView;

// Material i shows image i. Reads no image, so each is taken as square until scene_fit_pictures.
// Sets `auto_frame`, except on the floor, which has a camera of its own.
Scene *scene_of_images(const ImageView *view, const Listener *listener, Error *error);
