#include "check/rules/seam.h"

#include "mip/cube.h"
#include "os/shell.h"

enum {
    RUN = 8,             // texels along a line whose steps are averaged, so that grain cancels out
    MOST_RUNS = 32,      // a longer line is sampled
    FIRST_LINES = 16,    // enough to tell what is usual, and to clear most textures
    SMALLEST_EXTENT = 8, // fewer lines than this say nothing about that
};

// A tile's own lines, such as mortar or a checker's squares, may well fall on its edge. So a seam
// must stand out from the strongest line inside, not just from the usual one.
static const double OVER_STRONGEST = 1.3;
// JPEG's halved colour resolution alone doubles the step at the edge.
static const double OVER_USUAL = 3;
static const double VISIBLE_STEP = 3; // of 255

typedef struct Steps {
    double edge, usual; // of 255
    bool is_seam;
} Steps;

// A column, for axis 0, or a row.
typedef struct Line {
    Texel runs[MOST_RUNS];
    uint32_t count;
} Line;

static void read_line(const Image *image, size_t axis, uint32_t index, Line *line) {
    const uint32_t length = axis ? image->width : image->height;
    const int32_t run = (int32_t)MIN(length, RUN);
    line->count = CLAMP(length / RUN, 1, MOST_RUNS);
    for (uint32_t i = 0; i < line->count; i++) {
        const int32_t begin = (int32_t)(i * length / line->count);
        line->runs[i] = shown_mean(image, axis ? (Rect){begin, (int32_t)index, run, 1}
                                               : (Rect){(int32_t)index, begin, 1, run});
    }
}

static double step_between(const Line *first, const Line *second) {
    double sum = 0;
    for (uint32_t i = 0; i < first->count; i++) {
        sum += texel_distance(first->runs[i], second->runs[i]);
    }
    return sum / first->count;
}

static double step_at(const Image *image, size_t axis, uint32_t before, uint32_t after) {
    Line lines[2];
    read_line(image, axis, before, &lines[0]);
    read_line(image, axis, after, &lines[1]);
    return step_between(&lines[0], &lines[1]);
}

static bool has_line_as_strong(const Image *image, size_t axis, double edge) {
    Line lines[2];
    read_line(image, axis, 0, &lines[0]);
    for (uint32_t i = 1; i < (axis ? image->height : image->width); i++) {
        read_line(image, axis, i, &lines[i % 2]);
        if (OVER_STRONGEST * step_between(&lines[0], &lines[1]) >= edge) {
            return true;
        }
    }
    return false;
}

static Steps measure_steps(const Image *image, size_t axis) {
    const uint32_t lines = axis ? image->height : image->width;
    if (lines < SMALLEST_EXTENT) {
        return (Steps){0};
    }
    Steps steps = {.edge = step_at(image, axis, lines - 1, 0)};
    for (uint32_t i = 0; i < FIRST_LINES; i++) {
        const uint32_t line = scattered_spot(i, lines - 1, 1).x;
        steps.usual += step_at(image, axis, line, line + 1) / FIRST_LINES;
    }
    steps.is_seam = steps.edge > MAX(OVER_USUAL * steps.usual, steps.usual + VISIBLE_STEP) &&
                    !has_line_as_strong(image, axis, steps.edge);
    return steps;
}

static void find_axes_that_meet(const Specimen *specimen, bool meets[2]) {
    const Purpose *purpose = &specimen->purpose;
    const bool is_sky = purpose->role == TEXTURE_SKY;
    if (is_sky && has_panorama_shape(&specimen->image)) {
        // A backdrop may have that name and that shape too.
        meets[0] = purpose->repeats[0] || purpose->is_sure ||
                   (purpose->source == SOURCE_NAME && looks_like_panorama(&specimen->image));
        meets[0] &= specimen->policy->tiles != STANCE_NO;
        meets[1] = false;
        return;
    }
    const bool is_cube =
        specimen->file->image.faces > 1 || (is_sky && has_shape_of_six_faces(&specimen->image));
    for (size_t axis = 0; axis < 2; axis++) {
        meets[axis] = purpose->repeats[axis] && !is_cube && purpose->role != TEXTURE_LUT;
    }
}

bool find_seam(const Specimen *specimen, Finding *finding) {
    const Image *image = &specimen->image;
    bool meets[2];
    find_axes_that_meet(specimen, meets);
    const Steps u = meets[0] ? measure_steps(image, 0) : (Steps){0};
    const Steps v = meets[1] ? measure_steps(image, 1) : (Steps){0};
    if (!u.is_seam && !v.is_seam) {
        return false;
    }
    const bool both = u.is_seam && v.is_seam;
    const Steps worst = (both ? v.edge > u.edge : v.is_seam) ? v : u;
    finding_say(finding, "%s don't meet: a step of %.1f of 255, against %.1f inside",
                both ? "the edges on both axes"
                     : (u.is_seam ? "the left and right edges" : "the top and bottom edges"),
                worst.edge, worst.usual);
    finding->extent = worst.edge - worst.usual;
    finding->region.rect.width = v.is_seam ? finding->region.rect.width : 1;
    finding->region.rect.height = u.is_seam ? finding->region.rect.height : 1;
    finding_add_figure(finding, "step_u", u.edge);
    finding_add_figure(finding, "step_v", v.edge);
    finding_add_figure(finding, "step_inside", worst.usual);
    if (!specimen->file->dossier->embedded && specimen->purpose.role != TEXTURE_SKY) {
        g_autofree char *path = shell_printable_path(specimen->file->dossier->path);
        finding->command = g_strdup_printf("mipwalk %s --shape floor --wrap%s mirror", path,
                                           both ? "" : (u.is_seam ? "-u" : "-v"));
    }
    return true;
}
