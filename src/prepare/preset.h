// What --preset makes of one file, from its name and its content. docs/shipping.md has the table.
#pragma once

#include "prepare/recipe.h"

// Fills in the usage, the alpha's meaning, the coverage and, `with_format`, the format, where the
// recipe leaves them unstated. Takes the image as it was decoded.
bool preset_settle(Recipe *recipe, const Image *source, bool with_format, const Listener *listener,
                   Error *error);

// What the image would take on a GPU, once such a recipe has made a DDS or KTX 2 of it.
uint64_t preset_bytes(const Recipe *settled, const Image *source);
