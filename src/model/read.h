// A glTF, GLB, OBJ or FBX file in, a Model out. Safe off the main thread.
#pragma once

#include "model/model.h"
#include "os/trail.h"

// Notes each file that the model names, used or not, in `trail`, which may be NULL. No image is
// opened. Errors name the file. Clear the model either way.
bool model_read(const char *path, Trail *trail, const Listener *listener, Model *model,
                Error *error);
