#include "mip/height.h"

#include "mip/taps.h"
#include "mip/texel.h"
#include "os/parallel.h"

enum { ROWS_PER_TASK = 32 };

// From black to white, as a share of the image's width.
static const double RISE = 1.0 / 32;

typedef struct Job {
    const Image *height;
    Wrap wrap_u, wrap_v;
    Image *normals;
} Job;

// The two texels that a slope is taken between, and how far apart they are.
typedef struct Span {
    uint32_t before, after;
    double length;
} Span;

static Span span_around(uint32_t index, uint32_t extent, Wrap wrap) {
    Span span = {wrap_index((int32_t)index - 1, extent, wrap),
                 wrap_index((int32_t)index + 1, extent, wrap), 2};
    // Where the image just ends, a ramp keeps its slope up to the edge.
    if ((wrap == WRAP_CLAMP || wrap == WRAP_BORDER) && (index == 0 || index + 1 == extent)) {
        span.length = 1;
    }
    return span;
}

static double height_at(const Image *height, uint32_t x, uint32_t y) {
    return channel_load(height->format, height->data[0], (size_t)y * height->width + x, 0);
}

static void make_rows(void *context, size_t begin, size_t end) {
    const Job *job = context;
    const Image *height = job->height;
    const double rise = RISE * height->width;
    for (uint32_t y = (uint32_t)begin; y < end; y++) {
        const Span rows = span_around(y, height->height, job->wrap_v);
        for (uint32_t x = 0; x < height->width; x++) {
            const Span columns = span_around(x, height->width, job->wrap_u);
            // A normal leans away from higher ground, and +Y is towards the first row.
            const double nx =
                rise / columns.length *
                (height_at(height, columns.before, y) - height_at(height, columns.after, y));
            const double ny =
                rise / rows.length *
                (height_at(height, x, rows.after) - height_at(height, x, rows.before));
            const double scale = 0.5 / sqrt(nx * nx + ny * ny + 1);
            const Texel normal = {
                {(float)(0.5 + nx * scale), (float)(0.5 + ny * scale), (float)(0.5 + scale), 1}};
            texel_store(FORMAT_RGBA16, job->normals->data[0], (size_t)y * height->width + x,
                        normal);
        }
    }
}

bool normals_from_height(const Image *height, Wrap wrap_u, Wrap wrap_v, Image *normals,
                         Error *error) {
    *normals = (Image){
        .width = height->width,
        .height = height->height,
        .format = FORMAT_RGBA16,
        .color_space = COLOR_SPACE_LINEAR,
        .usage = USAGE_NORMAL,
    };
    if (!image_allocate(normals, error)) {
        return false;
    }
    Job job = {height, wrap_u, wrap_v, normals};
    parallel_for(height->height, ROWS_PER_TASK, make_rows, &job);
    return true;
}
