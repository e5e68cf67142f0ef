// What a model or a scene uses each of its images for.
#pragma once

#include "check/purpose.h"
#include "scene/scene.h"

typedef struct ImageUse {
    const char *image; // interned
    const char *user;  // for people, as in: the normal_map of "brick"; interned
    Purpose purpose;   // with no role, for a use that mipwalk does not draw
} ImageUse;

// Of ImageUse. One image may have several. `source` is SOURCE_MODEL or SOURCE_SCENE.
GArray *scene_image_uses(const Scene *scene, RoleSource source);
