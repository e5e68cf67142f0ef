// The one pipeline from an image file to the viewer, `convert` and `check`. It needs no OpenGL, and
// is safe on several threads at once.
#pragma once

#include "prepare/prepared.h"

// `embedded` is NULL, or has for each path the file's bytes if a model holds them, else NULL. The
// caller clears the image, and destroys any animation. Errors name the file, and leave nothing to
// free.
bool recipe_prepare(const Recipe *recipe, GBytes *const *embedded, const Listener *listener,
                    Prepared *prepared, Error *error);

// Takes another frame through the same steps, so that it fits the first one's texture.
bool recipe_prepare_frame(const Recipe *recipe, Animation *animation, uint32_t index,
                          Prepared *prepared, Error *error);
