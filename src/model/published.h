// The GLB files that `mipwalk bake` writes are drawn as the live terrain is.
#pragma once

#define TERRAIN_GENERATOR "mipwalk bake"
enum { TERRAIN_ANISOTROPY = 16 };
