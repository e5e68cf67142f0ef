// What a bake does not keep of the live terrain.
#pragma once

#include "terrain/baker.h"

// Warns the baker's listener of layers that lose detail or bumps, with what would keep them, and of
// material keys that the file cannot hold.
void bake_warn_of_losses(const Baker *baker);
// The last alone, for any output.
void warn_of_left_out_keys(const Material *material, bool keeps_light_map,
                           const Listener *listener);
