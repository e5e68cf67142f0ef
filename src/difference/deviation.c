#include "difference/deviation.h"

#include "os/parallel.h"

enum { TEXELS_PER_TASK = 1 << 16 };

typedef struct DeviationJob {
    const ImagePair *pair;
    bool as_normals;
    Deviation *parts; // one for each task, so that the sum doesn't depend on their order
} DeviationJob;

// From the sine and the cosine, since the cosine alone is blind to small angles.
static double degrees_between(Texel first, Texel second, bool has_z) {
    double a[3], b[3];
    for (size_t c = 0; c < 3; c++) {
        a[c] = 2.0 * (c < 2 || has_z ? first.c[c] : implied_blue(first)) - 1;
        b[c] = 2.0 * (c < 2 || has_z ? second.c[c] : implied_blue(second)) - 1;
    }
    const double x = a[1] * b[2] - a[2] * b[1], y = a[2] * b[0] - a[0] * b[2],
                 z = a[0] * b[1] - a[1] * b[0];
    return atan2(sqrt(x * x + y * y + z * z), a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) * 180 / G_PI;
}

static void sum_texels(void *context, size_t begin, size_t end) {
    const DeviationJob *job = context;
    const ImagePair *pair = job->pair;
    Deviation sum = {.texels = (double)(end - begin)};
    for (size_t i = begin; i < end; i++) {
        const Texel first = pair_texel(pair, 0, i), second = pair_texel(pair, 1, i);
        for (size_t c = 0; c < pair->channels; c++) {
            const double error = fabsf(first.c[c] - second.c[c]);
            sum.color_squared += error * error;
            sum.most_color = MAX(sum.most_color, error);
        }
        const double alpha = fabsf(first.c[ALPHA] - second.c[ALPHA]);
        sum.alpha_squared += alpha * alpha;
        sum.most_alpha = MAX(sum.most_alpha, alpha);
        const double degrees =
            job->as_normals ? degrees_between(first, second, pair->channels == 3) : 0;
        sum.degrees += degrees;
        sum.most_degrees = MAX(sum.most_degrees, degrees);
    }
    sum.color_squared /= pair->channels;
    job->parts[begin / TEXELS_PER_TASK] = sum;
}

void deviation_add(Deviation *total, const Deviation *part) {
    total->texels += part->texels;
    total->color_squared += part->color_squared;
    total->alpha_squared += part->alpha_squared;
    total->degrees += part->degrees;
    total->most_color = MAX(total->most_color, part->most_color);
    total->most_alpha = MAX(total->most_alpha, part->most_alpha);
    total->most_degrees = MAX(total->most_degrees, part->most_degrees);
}

Deviation deviation_of(const ImagePair *pair, bool as_normals) {
    const size_t count = image_texel_count(pair->images[0], pair->level);
    const size_t tasks = (count + TEXELS_PER_TASK - 1) / TEXELS_PER_TASK;
    g_autofree Deviation *parts = g_new0(Deviation, tasks);
    parallel_for(count, TEXELS_PER_TASK, sum_texels, &(DeviationJob){pair, as_normals, parts});
    Deviation total = {0};
    for (size_t i = 0; i < tasks; i++) {
        deviation_add(&total, &parts[i]);
    }
    return total;
}

typedef struct HeatJob {
    const ImagePair *pair;
    uint8_t *pixels;
} HeatJob;

// Each colour stands for four times the error of the one before it: 1, 4, 16 and 64 of 255.
static void paint_heat(void *context, size_t begin, size_t end) {
    static const float RAMP[][3] = {
        {0, 0, 0}, {30, 30, 140}, {200, 40, 60}, {255, 200, 0}, {255, 255, 255}};
    const size_t last = G_N_ELEMENTS(RAMP) - 1;
    const HeatJob *job = context;
    for (size_t i = begin; i < end; i++) {
        const Texel first = pair_texel(job->pair, 0, i), second = pair_texel(job->pair, 1, i);
        float error = fabsf(first.c[ALPHA] - second.c[ALPHA]);
        for (size_t c = 0; c < job->pair->channels; c++) {
            error = fmaxf(error, fabsf(first.c[c] - second.c[c]));
        }
        const float steps = error * UINT8_MAX;
        const float place = steps < 1 ? steps : fminf(1 + log2f(steps) / 2, (float)last);
        const size_t below = MIN((size_t)place, last - 1);
        for (size_t c = 0; c < 3; c++) {
            const float rise = RAMP[below + 1][c] - RAMP[below][c];
            job->pixels[3 * i + c] =
                (uint8_t)lrintf(RAMP[below][c] + rise * (place - (float)below));
        }
    }
}

bool deviation_picture(const ImagePair *pair, Image *picture, Error *error) {
    const Image *first = pair->images[0];
    *picture =
        (Image){.width = pair_width(pair),
                .height = pair_height(pair) * image_layer_count(first, pair->level) * first->faces,
                .format = FORMAT_RGB8};
    if (!image_allocate(picture, error)) {
        return false;
    }
    parallel_for(image_texel_count(picture, 0), TEXELS_PER_TASK, paint_heat,
                 &(HeatJob){pair, picture->data[0]});
    return true;
}
