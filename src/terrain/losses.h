// What a bake does not keep of the live terrain.
#pragma once

#include "terrain/bake.h"

// Warns the baker's listener of layers that lose detail, with the size that would keep it, and of
// material keys that the file cannot hold.
void bake_warn_of_losses(const Baker *baker);
