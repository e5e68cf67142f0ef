// How evenly a model's texels are spread over its surface. The meshes are gone by the time that the
// images' sizes are known, so this comes in two steps.
#pragma once

#include "check/finding.h"
#include "scene/scene.h"

// The triangles of one material that have about one number of tiles to the unit.
typedef struct DensityBin {
    const char *image, *material; // interned
    double uv_area, area;
    Extent size; // of the image, for the caller to fill in; a bin that has none is left out
} DensityBin;

// Of DensityBin, for each material's base colour or else its normal map.
GArray *density_bins_of(const Scene *scene);
// Reorders the bins.
bool find_texel_density(GArray *bins, Finding *finding);
