#include "check/cutout.h"

#include "mip/coverage.h"

enum { FEWEST_LEVEL_TEXELS = 16 * 16, FEWEST_LOST_TEXELS = 8 };

static const double VISIBLE_LOSS = 0.25; // of level 0's coverage

uint32_t thinnest_level(const Image *chain, float cutoff) {
    if (chain->levels < 2 || chain->usage != USAGE_COLOR || !image_is_cutout(chain)) {
        return 0;
    }
    const double full = coverage_of(chain, (ImagePart){0}, cutoff);
    double least = full * (1 - VISIBLE_LOSS);
    uint32_t worst = 0;
    for (uint32_t level = 1; level < chain->levels; level++) {
        const double texels =
            (double)level_extent(chain->width, level) * level_extent(chain->height, level);
        const double coverage = coverage_of(chain, (ImagePart){.level = level}, cutoff);
        if (texels >= FEWEST_LEVEL_TEXELS && coverage < least &&
            (full - coverage) * texels >= FEWEST_LOST_TEXELS) {
            least = coverage;
            worst = level;
        }
    }
    return worst;
}
