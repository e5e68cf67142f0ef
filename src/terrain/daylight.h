// What the ground's own shape does to the light: the sun's shadows, and how much sky each point
// sees.
#pragma once

#include "terrain/ground.h"

typedef enum Daylight {
    DAYLIGHT_SHADOW,    // 1 where the sun reaches
    DAYLIGHT_OCCLUSION, // 1 on a plane, however it slopes
    DAYLIGHT_ON_UNLIT,  // the sun and the sky as simple shading adds them up, with both of those
    DAYLIGHT_ON_LIT,    // that, over what simple shading gives with neither
} Daylight;

// A linear grey RGBA16 image, stretched over the terrain as a light map is. `sun` points towards
// it.
bool daylight_map(const Ground *ground, const float sun[3], Daylight kind, Image *map,
                  Error *error);
