#include "difference/ssim.h"

#include "os/parallel.h"
#include "os/simd.h"

enum { REACH = 5, WINDOW = 2 * REACH + 1, TILE = 32, PADDED = TILE + 2 * REACH };
// What is averaged under the window. The sum and the gap of the two images stand in for
// them, since floats then keep their precision where the two are nearly equal.
enum { MEAN_SUM, MEAN_GAP, MEAN_SUM_SQUARED, MEAN_GAP_SQUARED, MEAN_COUNT };

static const float SIGMA = 1.5F, C1 = 0.01F * 0.01F, C2 = 0.03F * 0.03F;

typedef float TilePlane[PADDED][PADDED];

// The window's centres along one side.
typedef struct Centres {
    uint32_t extent, first, count, tiles;
} Centres;

typedef struct SsimJob {
    const ImagePair *pair;
    Centres across, down;
    float weights[WINDOW];
    double *sums; // one for each row of tiles
} SsimJob;

static Centres centres_of(uint32_t extent) {
    const uint32_t margin = extent >= WINDOW ? REACH : 0;
    const uint32_t count = extent - 2 * margin;
    return (Centres){extent, margin, count, (count + TILE - 1) / TILE};
}

static size_t place_of(const Centres *centres, size_t tile, size_t offset) {
    return MIN(MAX(centres->first + tile * TILE + offset, (size_t)REACH) - REACH,
               centres->extent - 1);
}

static INLINED void blur(TilePlane plane, const float weights[WINDOW], float blurred[TILE][TILE]) {
    float rows[PADDED][TILE] = {0};
    for (size_t y = 0; y < PADDED; y++) {
        for (size_t t = 0; t < WINDOW; t++) {
            for (size_t x = 0; x < TILE; x++) {
                rows[y][x] += weights[t] * plane[y][x + t];
            }
        }
    }
    memset(blurred, 0, sizeof(float[TILE][TILE]));
    for (size_t y = 0; y < TILE; y++) {
        for (size_t t = 0; t < WINDOW; t++) {
            for (size_t x = 0; x < TILE; x++) {
                blurred[y][x] += weights[t] * rows[y + t][x];
            }
        }
    }
}

// With s = a + b and g = a - b, 2ab is (s * s - g * g) / 2, and a * a + b * b the same with a plus.
WIDE_FUNCTION(double, sum_tile,
              (TilePlane planes[MEAN_COUNT], const float weights[WINDOW], size_t width,
               size_t height),
              (planes, weights, width, height)) {
    float means[MEAN_COUNT][TILE][TILE];
    for (size_t i = 0; i < MEAN_COUNT; i++) {
        blur(planes[i], weights, means[i]);
    }
    double total = 0;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const float sum = means[MEAN_SUM][y][x] * means[MEAN_SUM][y][x];
            const float gap = means[MEAN_GAP][y][x] * means[MEAN_GAP][y][x];
            const float sum_spread = MAX(means[MEAN_SUM_SQUARED][y][x] - sum, 0);
            const float gap_spread = MAX(means[MEAN_GAP_SQUARED][y][x] - gap, 0);
            total += (sum - gap + 2 * C1) / (sum + gap + 2 * C1) *
                     ((sum_spread - gap_spread + 2 * C2) / (sum_spread + gap_spread + 2 * C2));
        }
    }
    return total;
}

static void load_tile(const SsimJob *job, size_t row, size_t column,
                      TilePlane planes[3][MEAN_COUNT]) {
    const float limit = 1e15F; // whose square a float holds
    const size_t surface = row / job->down.tiles;
    for (size_t y = 0; y < PADDED; y++) {
        const size_t line =
            surface * job->down.extent + place_of(&job->down, row % job->down.tiles, y);
        for (size_t x = 0; x < PADDED; x++) {
            const size_t index = line * job->across.extent + place_of(&job->across, column, x);
            const Texel first = pair_texel(job->pair, 0, index),
                        second = pair_texel(job->pair, 1, index);
            for (size_t c = 0; c < job->pair->channels; c++) {
                const float a = CLAMP(first.c[c], -limit, limit),
                            b = CLAMP(second.c[c], -limit, limit);
                planes[c][MEAN_SUM][y][x] = a + b;
                planes[c][MEAN_GAP][y][x] = a - b;
                planes[c][MEAN_SUM_SQUARED][y][x] = (a + b) * (a + b);
                planes[c][MEAN_GAP_SQUARED][y][x] = (a - b) * (a - b);
            }
        }
    }
}

// `row` counts rows of tiles through every face and layer.
static void sum_row(void *context, size_t row, G_GNUC_UNUSED size_t end) {
    const SsimJob *job = context;
    const size_t height = MIN(job->down.count - row % job->down.tiles * TILE, (size_t)TILE);
    for (size_t column = 0; column < job->across.tiles; column++) {
        TilePlane planes[3][MEAN_COUNT];
        load_tile(job, row, column, planes);
        for (size_t c = 0; c < job->pair->channels; c++) {
            job->sums[row] +=
                sum_tile(planes[c], job->weights,
                         MIN(job->across.count - column * TILE, (size_t)TILE), height);
        }
    }
}

double ssim_of(const ImagePair *pair) {
    SsimJob job = {.pair = pair,
                   .across = centres_of(pair_width(pair)),
                   .down = centres_of(pair_height(pair))};
    float weight_sum = 0;
    for (int32_t t = 0; t < WINDOW; t++) {
        job.weights[t] = expf((float)(-(t - REACH) * (t - REACH)) / (2 * SIGMA * SIGMA));
        weight_sum += job.weights[t];
    }
    for (size_t t = 0; t < WINDOW; t++) {
        job.weights[t] /= weight_sum;
    }
    const size_t surfaces =
        (size_t)image_layer_count(pair->images[0], pair->level) * pair->images[0]->faces;
    const size_t rows = surfaces * job.down.tiles;
    g_autofree double *sums = job.sums = g_new0(double, rows);
    parallel_for(rows, 1, sum_row, &job);
    double total = 0;
    for (size_t i = 0; i < rows; i++) {
        total += sums[i];
    }
    return total / ((double)surfaces * job.across.count * job.down.count * pair->channels);
}
