#include "check/seam.h"

#include "os/shell.h"

enum {
    RUN = 8,            // texels along a line whose steps are averaged, so that grain cancels out
    SMALLEST_EXTENT = 8 // fewer lines than this say nothing about what is usual
};

// A tile's own lines, such as mortar or a checker's squares, may well fall on its edge. So a seam
// must stand out from the strongest line inside, not just from the usual one.
static const double OVER_STRONGEST = 1.3;
// JPEG's halved colour resolution alone doubles the step at the edge.
static const double OVER_USUAL = 3;
static const double VISIBLE_STEP = 3; // of 255

typedef struct Steps {
    double edge, strongest, usual; // of 255
} Steps;

static Texel seen_at(const Image *image, size_t index) {
    Texel texel = texel_as_shown(image, texel_load(image->format, image->data[0], index));
    for (size_t c = 0; c < ALPHA && image->usage == USAGE_COLOR && !image->premultiplied; c++) {
        texel.c[c] *= texel.c[ALPHA];
    }
    return texel;
}

// The texels of one line are `along` apart, and neighbouring lines `across`.
typedef struct Axis {
    uint32_t lines, length;
    size_t across, along;
} Axis;

static Texel run_sum(const Image *image, Axis axis, uint32_t line, uint32_t begin) {
    Texel sum = {0};
    for (uint32_t i = begin; i < MIN(begin + RUN, axis.length); i++) {
        const Texel texel = seen_at(image, line * axis.across + i * axis.along);
        for (size_t c = 0; c < 4; c++) {
            sum.c[c] += texel.c[c];
        }
    }
    return sum;
}

static Steps measure_steps(const Image *image, Axis axis) {
    // steps[i] leads up to line i, so steps[0] is the one across the edge.
    g_autofree double *steps = g_new0(double, axis.lines);
    for (uint32_t begin = 0; begin < axis.length; begin += RUN) {
        Texel before = run_sum(image, axis, axis.lines - 1, begin);
        for (uint32_t line = 0; line < axis.lines; line++) {
            const Texel sum = run_sum(image, axis, line, begin);
            float step = 0;
            for (size_t c = 0; c < 4; c++) {
                step = fmaxf(step, fabsf(sum.c[c] - before.c[c]));
            }
            steps[line] += 255.0 * step / axis.length;
            before = sum;
        }
    }
    Steps result = {.edge = steps[0]};
    for (uint32_t line = 1; line < axis.lines; line++) {
        result.strongest = MAX(result.strongest, steps[line]);
        result.usual += steps[line] / (axis.lines - 1);
    }
    return result;
}

bool find_seam(const Specimen *specimen, Finding *finding) {
    const Image *image = &specimen->image;
    const Axis axes[2] = {{image->width, image->height, 1, image->width},
                          {image->height, image->width, image->width, 1}};
    Steps steps[2] = {0};
    bool seam[2];
    for (size_t i = 0; i < 2; i++) {
        if (axes[i].lines >= SMALLEST_EXTENT) {
            steps[i] = measure_steps(image, axes[i]);
        }
        seam[i] = steps[i].edge > OVER_STRONGEST * steps[i].strongest &&
                  steps[i].edge > MAX(OVER_USUAL * steps[i].usual, steps[i].usual + VISIBLE_STEP);
    }
    if (!seam[0] && !seam[1]) {
        return false;
    }
    const bool both = seam[0] && seam[1];
    const Steps worst = steps[both ? steps[1].edge > steps[0].edge : seam[1]];
    finding->message = g_strdup_printf(
        "%s don't meet: a step of %.1f of 255, against %.1f inside; paint them to match, or "
        "mirror the texture instead of repeating it",
        both ? "the edges on both axes"
             : (seam[0] ? "the left and right edges" : "the top and bottom edges"),
        worst.edge, worst.usual);
    g_autofree char *path = shell_printable_path(specimen->file->path);
    finding->command = g_strdup_printf("mipwalk %s --shape floor --wrap%s mirror", path,
                                       both ? "" : (seam[0] ? "-u" : "-v"));
    finding_add_figure(finding, "step_u", steps[0].edge);
    finding_add_figure(finding, "step_v", steps[1].edge);
    finding_add_figure(finding, "step_inside", worst.usual);
    return true;
}
