// The files that a command line names.
#pragma once

#include "base/error.h"

// Appends interned paths to `paths`. A folder gives the images in it and in its subfolders, in the
// order of a file manager (2.png before 10.png), without hidden ones. Anything else is appended as
// it is, so that whoever opens it can say what is wrong with it.
// Fails for a folder with no images, or with a part that cannot be read; what was found is kept.
bool inputs_add(GPtrArray *paths, const char *argument, Error *error);
