// Settles what an image is for: by the user's word, else by the model or scene that uses it, else
// by its name and its set, else by what its file says, else by its content.
#pragma once

#include "check/dossier.h"
#include "check/glance.h"

// `use` is one of the dossier's, or NULL. The image is in a working format, with the meaning that
// its file gave it, and was `stored` so. Looks again for normals that are said to be there.
Purpose casting_settle(const Dossier *dossier, const Purpose *use, const Image *image,
                       PixelFormat stored, Glance *glance);

// The order of channels, such as "bgr", in which it would be a normal map, if not as it is; or
// NULL.
const char *casting_other_normal_order(const Image *image);
