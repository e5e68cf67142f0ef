#include "check/cutout.h"

#include "mip/coverage.h"

enum { FEWEST_LEVEL_TEXELS = 16 * 16, FEWEST_LOST_TEXELS = 8 };

static const double VISIBLE_LOSS = 0.25; // of level 0's coverage
static const double LEAST_COVERAGE = 0.03;

bool specimen_is_cutout(const Specimen *specimen) {
    const AlphaPlane *plane = &specimen->opacity;
    if (!plane->texels || specimen->purpose.alpha != ALPHA_JOB_UNKNOWN) {
        return plane->texels && specimen->purpose.alpha == ALPHA_JOB_CUTOUT;
    }
    return coverages_make_cutout(alpha_plane_coverage(plane, CUTOUT_SHOWING),
                                 alpha_plane_coverage(plane, CUTOUT_SOLID));
}

Thinnest cutout_thinnest_level(const Specimen *specimen, bool own) {
    const Image *image = &specimen->image;
    if ((own && image->levels < 2) || !specimen_is_cutout(specimen)) {
        return (Thinnest){0};
    }
    const float cutoff = specimen->purpose.alpha_cutoff;
    const double full = alpha_plane_coverage(&specimen->opacity, cutoff);
    // A few marks on a clear sheet, a tiny image, and a sheet of sprites, whose sides are seldom
    // powers of two, are likelier blended than tested.
    const bool is_unlikely =
        full < LEAST_COVERAGE || (double)image->width * image->height <= 4 * FEWEST_LEVEL_TEXELS ||
        (!specimen->purpose.is_on_surface && image->levels == 1 &&
         (image->width & (image->width - 1) || image->height & (image->height - 1)));
    if (!specimen->purpose.alpha && is_unlikely) {
        return (Thinnest){0};
    }
    Thinnest worst = {.full = full, .coverage = full * (1 - VISIBLE_LOSS)};
    g_auto(AlphaPlane) plane = {0};
    for (uint32_t level = 1; !own || level < image->levels; level++) {
        const double texels = (double)(image->width >> level) * (image->height >> level);
        if (own) {
            alpha_plane_clear(&plane);
        }
        if (texels < FEWEST_LEVEL_TEXELS ||
            !(own ? alpha_plane_of(image, level, &plane, specimen->failure)
                  : alpha_plane_halve(level == 1 ? &specimen->opacity : &plane, &plane,
                                      specimen->failure))) {
            break;
        }
        const double coverage = alpha_plane_coverage(&plane, cutoff);
        if (coverage < worst.coverage && (full - coverage) * texels >= FEWEST_LOST_TEXELS) {
            worst = (Thinnest){level, full, coverage};
        }
    }
    return worst;
}
