// Each source row is decoded and scaled across once, and added to every target row that it is a
// part of. A task holds only its own target rows as floats.
#include "mip/resize.h"

#include "mip/coverage.h"
#include "mip/filtering.h"
#include "os/parallel.h"

#include <stdatomic.h>

enum { ROWS_PER_TASK = 32 };

// Target texel i is the sum, over `count` taps t, of weights[i * count + t] times the source's
// texel firsts[i] + t, which may lie past an edge.
typedef struct ResizeAxis {
    uint32_t source_extent, count;
    Wrap wrap;
    int32_t *firsts;
    float *weights;
} ResizeAxis;

typedef struct Resizing {
    const Image *from, *to;
    const Kernel *kernel;
    Coding coding;
    ResizeAxis across, down;
    ImagePart surface;
    atomic_bool out_of_memory;
} Resizing;

static ResizeAxis axis_create(uint32_t source, uint32_t target, MipFilter filter, Wrap wrap) {
    filter = source == target ? MIP_FILTER_BOX : filter;
    const double step = (double)source / target;
    const double scale = MAX(step, 1); // enlarging needs no filter wider than a source texel
    const double radius = filter == MIP_FILTER_BOX ? (scale + 1) / 2 : SINC_RADIUS * scale;
    ResizeAxis axis = {.source_extent = source,
                       .count = (uint32_t)ceil(2 * radius),
                       .wrap = filter == MIP_FILTER_BOX ? WRAP_CLAMP : wrap,
                       .firsts = g_new(int32_t, target)};
    axis.weights = g_new(float, (size_t)target *axis.count);
    for (uint32_t i = 0; i < target; i++) {
        const double centre = (i + 0.5) * step - 0.5;
        const double first = floor(centre - radius) + 1;
        float *weights = axis.weights + (size_t)i * axis.count;
        double sum = 0;
        for (uint32_t t = 0; t < axis.count; t++) {
            weights[t] = (float)filter_weight(filter, first + t - centre, scale);
            sum += weights[t];
        }
        for (uint32_t t = 0; t < axis.count; t++) {
            weights[t] = (float)(weights[t] / sum);
        }
        axis.firsts[i] = (int32_t)first;
    }
    return axis;
}

static void axis_clear(ResizeAxis *axis) {
    g_free(axis->firsts);
    g_free(axis->weights);
}

static void scale_across(const ResizeAxis *axis, Row source, Row target) {
    const size_t stride = row_stride(source.width);
    for (uint32_t x = 0; x < target.width; x++) {
        const int32_t first = axis->firsts[x];
        const bool is_inside = first >= 0 && (uint32_t)first + axis->count <= source.width;
        const float *weights = axis->weights + (size_t)x * axis->count;
        float sums[4] = {0};
        for (uint32_t t = 0; t < axis->count; t++) {
            const size_t at = is_inside ? (uint32_t)first + t
                                        : wrap_index(first + (int32_t)t, source.width, axis->wrap);
            for (size_t c = 0; c < 4; c++) {
                sums[c] += weights[t] * source.red[c * stride + at];
            }
        }
        for (size_t c = 0; c < 4; c++) {
            row_plane(target, c)[x] = sums[c];
        }
    }
}

static void add_row(Row row, float weight, Row sum) {
    for (size_t c = 0; c < 4; c++) {
        const float *restrict part = row_plane(row, c);
        float *restrict total = row_plane(sum, c);
        for (uint32_t x = 0; x < sum.width; x++) {
            total[x] += weight * part[x];
        }
    }
}

static uint8_t *stored_row(const Image *image, ImagePart surface, size_t y) {
    return image_surface(image, 0, surface.layer, surface.face) +
           y * image->width * texel_size(image->format);
}

// `sums` has the target's rows from `begin` to `end`, and a spare.
static void make_rows(const Resizing *job, Row source, float *sums, uint32_t begin, uint32_t end) {
    const ResizeAxis *down = &job->down;
    const uint32_t width = job->to->width;
    const Row scaled = row_at(sums, width, end - begin);
    for (int32_t y = down->firsts[begin]; y < down->firsts[end - 1] + (int32_t)down->count; y++) {
        const uint32_t source_y = wrap_index(y, down->source_extent, down->wrap);
        job->kernel->decode(&job->coding, stored_row(job->from, job->surface, source_y), source);
        scale_across(&job->across, source, scaled);
        for (uint32_t i = begin; i < end; i++) {
            const int32_t tap = y - down->firsts[i];
            if (tap >= 0 && (uint32_t)tap < down->count) {
                add_row(scaled, down->weights[(size_t)i * down->count + (uint32_t)tap],
                        row_at(sums, width, i - begin));
            }
        }
    }
    for (uint32_t i = begin; i < end; i++) {
        job->kernel->encode(&job->coding, row_at(sums, width, i - begin),
                            stored_row(job->to, job->surface, i));
    }
}

static void resize_rows(void *context, size_t begin, size_t end) {
    Resizing *job = context;
    float *source = allocate_rows(job->from->width, 1);
    float *sums = allocate_rows(job->to->width, (uint32_t)(end - begin) + 1);
    if (source && sums) {
        make_rows(job, row_at(source, job->from->width, 0), sums, (uint32_t)begin, (uint32_t)end);
    } else {
        job->out_of_memory = true;
    }
    free(source);
    free(sums);
}

bool image_resize(Image *image, uint32_t width, uint32_t height, const MipOptions *options,
                  Error *error) {
    Image result = *image;
    result.width = width;
    result.height = height;
    result.levels = 1;
    if (!image_allocate(&result, error)) {
        return false;
    }
    Resizing job = {.from = image,
                    .to = &result,
                    .kernel = kernel_for(options),
                    .coding = coding_for(image, options),
                    .across = axis_create(image->width, width, options->filter,
                                          surface_wrap(image, options->wrap_u)),
                    .down = axis_create(image->height, height, options->filter,
                                        surface_wrap(image, options->wrap_v))};
    const float cutoff = options->keep_coverage;
    for (uint32_t i = 0; i < image->layers * image->faces && !job.out_of_memory; i++) {
        job.surface = (ImagePart){.layer = i / image->faces, .face = i % image->faces};
        parallel_for(height, ROWS_PER_TASK, resize_rows, &job);
        if (cutoff > 0 && !job.out_of_memory) {
            job.out_of_memory = !coverage_set(&result, job.surface, cutoff,
                                              coverage_of(image, job.surface, cutoff));
        }
    }
    axis_clear(&job.across);
    axis_clear(&job.down);
    if (job.out_of_memory) {
        image_clear(&result);
        return FAIL(error, "out of memory for an image of %u x %u", width, height);
    }
    image_clear(image);
    *image = result;
    return true;
}
