// The scene that is shown when nothing is asked for.
#pragma once

#include "scene/scene.h"

typedef struct Demo {
    uint32_t count;           // of objects; 0 for the usual number
    const char *const *paths; // images for the cubes, in place of their own materials
    uint32_t path_count;
} Demo;

// Has exactly that many objects, and materials that don't grow with the count. `trail` may be NULL.
Scene *scene_demo(const Demo *demo, Trail *trail, const Listener *listener, Error *error);
