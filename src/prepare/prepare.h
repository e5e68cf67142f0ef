// The one pipeline from an image file to the viewer, `convert` and `check`. It needs no OpenGL, and
// is safe on several threads at once.
#pragma once

#include "prepare/prepared.h"

// `embedded` is the file's bytes when a model holds them, else NULL. The caller clears the image.
// Errors name the file, and leave nothing to free.
bool recipe_prepare(const Recipe *recipe, GBytes *embedded, const Listener *listener,
                    Prepared *prepared, Error *error);
