#include "check/alpha.h"

#include "check/cure.h"
#include "check/cutout.h"
#include "image/convert.h"
#include "mip/coverage.h"

enum {
    FRINGE_REACH = 4, // texels; past a soft edge, to the colour that it belongs to
    MOST_ROWS = 512,  // a larger image is sampled
    FEWEST_EDGE_TEXELS = 8,
};

static const double VISIBLE_FRINGE = 40; // of 255

static float alpha_at(const Image *image, uint32_t x, uint32_t y) {
    return channel_load(image->format, image->data[0], (size_t)y * image->width + x, ALPHA);
}

static bool touches_visible(const Image *image, uint32_t x, uint32_t y) {
    return (x > 0 && alpha_at(image, x - 1, y) > 0) || (y > 0 && alpha_at(image, x, y - 1) > 0) ||
           (x + 1 < image->width && alpha_at(image, x + 1, y) > 0) ||
           (y + 1 < image->height && alpha_at(image, x, y + 1) > 0);
}

static Texel shown_at(const Image *image, uint32_t x, uint32_t y) {
    return texel_as_shown(image,
                          texel_load(image->format, image->data[0], (size_t)y * image->width + x));
}

// How far a hidden texel's colour lies outside the range of the visible ones round it, which any
// way of padding stays within. Scaled by their alpha, as a glow that fades out shows no fringe.
static double fringe_at(const Image *image, uint32_t x, uint32_t y) {
    Texel least = {{1, 1, 1, 1}};
    Texel most = {0};
    for (uint32_t j = y - MIN(y, FRINGE_REACH); j <= MIN(y + FRINGE_REACH, image->height - 1);
         j++) {
        for (uint32_t i = x - MIN(x, FRINGE_REACH); i <= MIN(x + FRINGE_REACH, image->width - 1);
             i++) {
            const Texel texel = shown_at(image, i, j);
            for (size_t c = 0; c < 4 && texel.c[ALPHA] > 0; c++) {
                least.c[c] = MIN(least.c[c], texel.c[c]);
                most.c[c] = MAX(most.c[c], texel.c[c]);
            }
        }
    }
    const Texel hidden = shown_at(image, x, y);
    float outside = 0;
    for (size_t c = 0; c < ALPHA; c++) {
        outside = fmaxf(outside, fmaxf(least.c[c] - hidden.c[c], hidden.c[c] - most.c[c]));
    }
    return 255.0 * outside * most.c[ALPHA];
}

bool find_alpha_fringe(const Specimen *specimen, Finding *finding) {
    const Image *image = &specimen->image;
    if (image->usage != USAGE_COLOR || image->premultiplied || !image_is_translucent(image)) {
        return false;
    }
    double sum = 0;
    size_t count = 0;
    for (uint32_t y = 0; y < image->height; y += sampling_stride(image->height, MOST_ROWS)) {
        for (uint32_t x = 0; x < image->width; x++) {
            if (alpha_at(image, x, y) <= 0 && touches_visible(image, x, y)) {
                sum += fringe_at(image, x, y);
                count++;
            }
        }
    }
    if (count < FEWEST_EDGE_TEXELS || sum / (double)count < VISIBLE_FRINGE) {
        return false;
    }
    const bool is_bc1 = specimen->file->format == FORMAT_BC1;
    finding->message = g_strdup_printf(
        "the colour under alpha 0 is %.0f of 255 away from the edge beside it, and filtering "
        "shows it as a halo; pad the edges%s",
        sum / (double)count, is_bc1 ? ", in a format that keeps that colour" : "");
    finding->command = cure_by_padding(specimen);
    finding_add_figure(finding, "difference", sum / (double)count);
    return true;
}

bool find_coverage_loss(const Specimen *specimen, Finding *finding) {
    const Image *chain = specimen->image.levels > 1 ? &specimen->image : &specimen->rebuilt;
    const float cutoff = specimen->options->alpha_cutoff;
    const uint32_t worst = thinnest_level(chain, cutoff);
    if (worst == 0) {
        return false;
    }
    const double full = coverage_of(chain, (ImagePart){0}, cutoff);
    const double least = coverage_of(chain, (ImagePart){.level = worst}, cutoff);
    finding->message = g_strdup_printf(
        "%.1f%% of the texels pass an alpha test at %g, but %.1f%% in level %u (%u x %u), so it "
        "thins out with distance; build mips that keep coverage",
        100 * full, cutoff, 100 * least, worst, level_extent(chain->width, worst),
        level_extent(chain->height, worst));
    finding->command = cure_by_new_mips(specimen);
    finding_add_figure(finding, "coverage", full);
    finding_add_figure(finding, "level", worst);
    finding_add_figure(finding, "level_coverage", least);
    return true;
}
