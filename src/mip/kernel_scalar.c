// The reference kernel: every format and usage, one texel at a time.
#include "mip/kernel_scalar.h"

// A sinc filter's ringing leaves faint alphas whose colour is one rounding error over another.
// Integer formats round them to 0 or clamp the colour; in floats they would be fireflies.
static const float FAINTEST_ALPHA = 1.0F / 1024;

static Texel renormalised(Texel normal) {
    const float x = normal.c[0] - 0.5F;
    const float y = normal.c[1] - 0.5F;
    const float z = normal.c[2] - 0.5F;
    const float length = 2 * sqrtf(x * x + y * y + z * z);
    if (length < SHORTEST_NORMAL) {
        return (Texel){{0.5F, 0.5F, 1, normal.c[ALPHA]}};
    }
    return (Texel){{0.5F + x / length, 0.5F + y / length, 0.5F + z / length, normal.c[ALPHA]}};
}

static void decode(const Coding *coding, const uint8_t *texels, Row row) {
    const Image *image = coding->image;
    for (uint32_t x = 0; x < row.width; x++) {
        Texel texel = texel_to_linear(image, texel_load(image->format, texels, x));
        if (coding->implied_z) {
            texel.c[2] = implied_blue(texel);
        }
        if (coding->weighted) {
            texel.c[ALPHA] = clamp_unit(texel.c[ALPHA]) + TRANSPARENT_WEIGHT;
            for (size_t c = 0; c < ALPHA; c++) {
                texel.c[c] *= texel.c[ALPHA];
            }
        }
        for (size_t c = 0; c < 4; c++) {
            row_plane(row, c)[x] = texel.c[c];
        }
    }
}

static Texel stored_color(const Coding *coding, Texel texel) {
    const float alpha = texel.c[ALPHA];
    for (size_t c = 0; c < ALPHA; c++) {
        const float straight = coding->weighted && alpha != 0 ? texel.c[c] / alpha : texel.c[c];
        texel.c[c] = MAX(straight, 0);
    }
    const bool faint =
        coding->weighted && coding->image->format == FORMAT_RGBA32F && alpha < FAINTEST_ALPHA;
    texel.c[ALPHA] = faint ? 0 : clamp_unit(alpha);
    return texel_from_linear(coding->image, texel);
}

static void encode(const Coding *coding, Row row, uint8_t *texels) {
    for (uint32_t x = 0; x < row.width; x++) {
        Texel texel;
        for (size_t c = 0; c < 4; c++) {
            texel.c[c] = row_plane(row, c)[x];
        }
        if (coding->image->usage == USAGE_COLOR) {
            texel = stored_color(coding, texel);
        } else if (coding->image->usage == USAGE_NORMAL) {
            texel = renormalised(texel);
            texel.c[2] = coding->implied_z ? 0 : texel.c[2];
        }
        texel_store(coding->image->format, texels, x, texel);
    }
}

static void blend(const Row *rows, const float *weights, uint32_t count, Row sum) {
    for (size_t c = 0; c < 4; c++) {
        float *total = row_plane(sum, c);
        memset(total, 0, sum.width * sizeof *total);
        for (uint32_t t = 0; t < count; t++) {
            const float *plane = row_plane(rows[t], c);
            for (uint32_t x = 0; x < sum.width; x++) {
                total[x] += weights[t] * plane[x];
            }
        }
    }
}

static void shrink(const Taps *taps, Row source, Row target) {
    for (size_t c = 0; c < 4; c++) {
        const float *plane = row_plane(source, c) + taps->first;
        for (uint32_t x = 0; x < target.width; x++) {
            float sum = 0;
            for (uint32_t t = 0; t < taps->count; t++) {
                sum += *tap_weight(taps, x, t) * plane[2 * x + t];
            }
            row_plane(target, c)[x] = sum;
        }
    }
}

const Kernel KERNEL_SCALAR = {.decode = decode, .encode = encode, .blend = blend, .shrink = shrink};
