// The user's own images in a generated scene: their materials, and objects of their proportions.
#pragma once

#include "scene/scene.h"

// Shows one image in its true colours, once over each face of a shape (a Shape, or SHAPE_FLOOR).
// With NULL it is white.
Material picture_material(const char *path, int32_t shape);

// Gives the objects that show pictures the proportions of their images, so that none is stretched.
// `aspects` has a width over a height for each material, or 0 where that is unknown. Call it once
// the settings are applied, and before framing. It may be called again.
void scene_fit_pictures(Scene *scene, const float *aspects);
