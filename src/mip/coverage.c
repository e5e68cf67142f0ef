#include "mip/coverage.h"

#include "mip/texel.h"

// The error in coverage that is left alone rather than mended by telling equal alphas apart.
static const double TOLERANCE = 0.005;

// Alphas are ranked in whole steps: the format's own, or those of 16 bits for floats.
typedef struct Level {
    const Image *image;
    uint8_t *texels;
    size_t count;
    uint32_t steps;
} Level;

typedef struct Threshold {
    uint32_t step; // texels above it pass, and those below it fail
    double share;  // of the texels right on it, how many pass
} Threshold;

static Level level_at(const Image *image, ImagePart surface) {
    return (Level){
        .image = image,
        .texels = image_surface(image, surface.level, surface.layer, surface.face),
        .count = (size_t)level_extent(image->width, surface.level) *
                 level_extent(image->height, surface.level),
        .steps = image->format == FORMAT_RGBA8 ? UINT8_MAX : UINT16_MAX,
    };
}

static float alpha_at(const Level *level, size_t index) {
    return channel_load(level->image->format, level->texels, index, ALPHA);
}

static uint32_t step_at(const Level *level, size_t index) {
    return (uint32_t)lrintf(clamp_unit(alpha_at(level, index)) * (float)level->steps);
}

double coverage_of(const Image *image, ImagePart surface, float cutoff) {
    const Level level = level_at(image, surface);
    size_t passing = 0;
    for (size_t i = 0; i < level.count; i++) {
        passing += alpha_at(&level, i) >= cutoff;
    }
    return (double)passing / (double)level.count;
}

static uint32_t lowest_passing_step(uint32_t steps, float cutoff) {
    uint32_t step = (uint32_t)(clamp_unit(cutoff) * (float)steps);
    while (step < steps && (float)step / (float)steps < cutoff) {
        step++;
    }
    return MAX(step, 1);
}

// The threshold nearest to `neutral`, which changes nothing, that lets `wanted` texels pass.
static Threshold find_threshold(const Level *level, const uint32_t *histogram, uint32_t neutral,
                                double wanted) {
    double passing = 0;
    for (uint32_t step = neutral; step <= level->steps; step++) {
        passing += histogram[step];
    }
    uint32_t step = neutral;
    while (step > 1 && passing < wanted) {
        passing += histogram[--step];
    }
    while (step < level->steps && passing - histogram[step] >= wanted && passing > wanted) {
        passing -= histogram[step++];
    }
    const double surplus = passing - wanted;
    const double tied = histogram[step];
    const double slack = TOLERANCE * (double)level->count;
    if (surplus <= 0 || surplus <= MIN(slack, tied / 2)) {
        return (Threshold){step, 1};
    }
    return (Threshold){step, tied - surplus <= slack ? 0 : 1 - surplus / tied};
}

// Moves the threshold to the cutoff and stretches the rest, so that 0 and 1 stay where they are.
static uint32_t remapped_step(uint32_t step, bool passes, uint32_t threshold, uint32_t neutral,
                              uint32_t steps) {
    if (!passes) {
        return MIN((uint32_t)lrint((double)step * neutral / threshold), neutral - 1);
    }
    if (threshold == steps) {
        return steps;
    }
    const double above = (double)(step - threshold) / (steps - threshold);
    return neutral + (uint32_t)lrint(above * (steps - neutral));
}

static void set_alpha(const Level *level, size_t index, float alpha) {
    const Image *image = level->image;
    Texel texel = texel_load(image->format, level->texels, index);
    if (image->premultiplied && image->usage == USAGE_COLOR) {
        texel = texel_to_linear(image, texel);
        for (size_t c = 0; c < ALPHA; c++) {
            texel.c[c] *= alpha / texel.c[ALPHA];
        }
        texel = texel_from_linear(image, texel);
    }
    texel.c[ALPHA] = alpha;
    texel_store(image->format, level->texels, index, texel);
}

static void apply_threshold(const Level *level, Threshold threshold, uint32_t neutral) {
    double owed = 0.5; // spreads the tied texels that pass evenly among those that don't
    for (size_t i = 0; i < level->count; i++) {
        const uint32_t step = step_at(level, i);
        bool passes = step > threshold.step;
        if (step == threshold.step) {
            owed += threshold.share;
            passes = owed >= 1;
            owed -= passes;
        }
        if (step > 0) {
            const uint32_t remapped =
                remapped_step(step, passes, threshold.step, neutral, level->steps);
            set_alpha(level, i, (float)remapped / (float)level->steps);
        }
    }
}

bool coverage_set(const Image *image, ImagePart surface, float cutoff, double coverage) {
    const Level level = level_at(image, surface);
    g_autofree uint32_t *histogram = g_try_new0(uint32_t, level.steps + 1);
    if (!histogram) {
        return false;
    }
    for (size_t i = 0; i < level.count; i++) {
        histogram[step_at(&level, i)]++;
    }
    const uint32_t neutral = lowest_passing_step(level.steps, cutoff);
    const double wanted = round(coverage * (double)level.count);
    apply_threshold(&level, find_threshold(&level, histogram, neutral, wanted), neutral);
    return true;
}

bool coverage_keep(const Image *image, ImagePart surface, float cutoff) {
    surface.level = 0;
    const double coverage = coverage_of(image, surface, cutoff);
    bool ok = true;
    for (surface.level = 1; ok && surface.level < image->levels; surface.level++) {
        ok = coverage_set(image, surface, cutoff, coverage);
    }
    return ok;
}

bool coverages_make_cutout(double showing, double solid) {
    // Of the texels that show at all. Smoke and glass have fewer, and are blended, not tested.
    const double solid_share = 0.2;
    return showing < 1 && solid >= solid_share * showing;
}

bool image_is_cutout(const Image *image) {
    return coverages_make_cutout(coverage_of(image, (ImagePart){0}, CUTOUT_SHOWING),
                                 coverage_of(image, (ImagePart){0}, CUTOUT_SOLID));
}
