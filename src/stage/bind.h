// From the slots of materials to recipes, and from their assets back to textures.
#pragma once

#include "stage/stage.h"

// Calls `find` for each texture that the variants' materials and skies name. Each asset that
// `find` gives fills its texture's place.
typedef Asset *AssetFinder(void *context, const Recipe *recipe);
void stage_bind_textures(Stage *stage, AssetFinder *find, void *context);
