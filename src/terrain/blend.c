#include "terrain/blend.h"

#include "shaders/blends.h"

typedef union FloatBits {
    float value;
    int32_t bits;
} FloatBits;

// The C library's two would keep a loop out of SIMD. Both are good to 0.0002.
static INLINED float quick_log2(float value) {
    const int32_t bits = (FloatBits){.value = value}.bits;
    const float x = (FloatBits){.bits = (bits & 0x7FFFFF) | 0x3F800000}.value - 1;
    return (float)((bits >> 23) - 127) +
           x * (1.438548F + x * (-0.678091F + x * (0.323650F - x * 0.084297F)));
}

// From -126 to 127.
static INLINED float quick_exp2(float power) {
    const float whole = floorf(power), x = power - whole;
    const float scale = (FloatBits){.bits = ((int32_t)whole + 127) << 23}.value;
    return scale * (1 + x * (0.695502F + x * (0.226270F + x * 0.078024F)));
}

// The share of the layers that have heights, and how much those vary within a texel.
static INLINED void survey_heights(const Blending *blending, float presence[RUN],
                                   float variance[RUN]) {
    FOR_EACH_SPOT (i) {
        presence[i] = variance[i] = 0;
    }
    for (uint32_t layer = 0; layer < blending->layer_count; layer++) {
        if (blending->with_relief >> layer & 1 && blending->layers[layer].layer.height_map) {
            const float *shares = blending->shares[layer];
            FOR_EACH_SPOT (i) {
                presence[i] += shares[i];
                variance[i] += shares[i] * blending->reliefs[layer].channels[3][i];
            }
        }
    }
}

WIDE_IF_POSSIBLE
static void share_by_height(Blending *blending) {
    float power[RUN], sharpness[RUN], totals[RUN], kept[RUN], level[RUN];
    survey_heights(blending, power, sharpness);
    FOR_EACH_SPOT (i) {
        power[i] = 1 + (WEIGHT_POWER - 1) * MIN(4 * power[i], 1);
        sharpness[i] = 1 / sqrtf(1 + VARIANCE_SOFTENING * sharpness[i]);
        totals[i] = kept[i] = 0;
        level[i] = 0.5F;
    }
    for (uint32_t layer = 0; layer < blending->layer_count; layer++) {
        float *shares = blending->shares[layer];
        const float *heights =
            blending->with_relief >> layer & 1 ? blending->reliefs[layer].channels[2] : level;
        FOR_EACH_SPOT (i) {
            const float doublings = power[i] * quick_log2(MAX(shares[i], 1e-6F)) +
                                    HEIGHT_DOUBLINGS * (CLAMP(heights[i], 0, 1) - 0.5F);
            shares[i] = quick_exp2(sharpness[i] * doublings) * MIN(shares[i] * 64, 1);
            totals[i] += shares[i];
        }
    }
    for (uint32_t layer = 0; layer < blending->layer_count; layer++) {
        float *shares = blending->shares[layer];
        FOR_EACH_SPOT (i) {
            shares[i] = MAX(shares[i] - LEAST_SHARE * totals[i], 0);
            kept[i] += shares[i];
        }
    }
    for (uint32_t layer = 0; layer < blending->layer_count; layer++) {
        float *shares = blending->shares[layer];
        FOR_EACH_SPOT (i) {
            shares[i] /= kept[i];
        }
    }
}

void blend_reliefs(Blending *blending) {
    bool has_heights = false;
    uint32_t shown = 0;
    blending->with_relief = 0;
    for (uint32_t i = 0; i < blending->layer_count; i++) {
        const BakeLayer *layer = &blending->layers[i];
        const bool shows = run_has_weight(blending->shares[i]);
        shown += shows;
        if (shows && layer->relief.texels) {
            layer_look_up(&layer->layer, &layer->relief, blending->spots, &blending->reliefs[i]);
            blending->with_relief |= 1U << i;
            has_heights |= layer->layer.height_map != NULL;
        }
    }
    if (has_heights && shown > 1) {
        share_by_height(blending);
    }
}

WIDE_IF_POSSIBLE
static void add_colors(const Blending *blending, Float4 *colors) {
    float sums[3][RUN] = {0};
    for (uint32_t index = 0; index < blending->layer_count; index++) {
        const BakeLayer *layer = &blending->layers[index];
        const float *shares = blending->shares[index];
        if (!layer->color.texels || !run_has_weight(shares)) {
            continue;
        }
        LayerSamples samples;
        layer_look_up(&layer->layer, &layer->color, blending->spots, &samples);
        for (size_t c = 0; c < 3; c++) {
            FOR_EACH_SPOT (i) {
                sums[c][i] += MAX(samples.channels[c][i], 0) * shares[i];
            }
        }
    }
    for (int32_t i = 0; i < RUN; i++) {
        colors[i] = (Float4){sums[0][i], sums[1][i], sums[2][i]};
    }
}

void blend_colors(const Blending *blending, Float4 *colors) {
    add_colors(blending, colors);
}

static INLINED void bump(const Blending *blending, float strength, float bumped[3][RUN]) {
    float lean[3][RUN] = {0};
    for (uint32_t layer = 0; layer < blending->layer_count; layer++) {
        for (size_t axis = 0; blending->with_relief >> layer & 1 && axis < 3; axis++) {
            FOR_EACH_SPOT (i) {
                lean[axis][i] +=
                    blending->reliefs[layer].lean[axis][i] * blending->shares[layer][i];
            }
        }
    }
    const float(*normal)[RUN] = blending->spots->normal;
    FOR_EACH_SPOT (i) {
        const float out =
            normal[0][i] * lean[0][i] + normal[1][i] * lean[1][i] + normal[2][i] * lean[2][i];
        const float x = lean[0][i] - normal[0][i] * out, y = lean[1][i] - normal[1][i] * out,
                    z = lean[2][i] - normal[2][i] * out;
        const float upright = sqrtf(MAX(1 - x * x - y * y - z * z, 0.01F));
        bumped[0][i] = normal[0][i] * upright + x * strength;
        bumped[1][i] = normal[1][i] * upright + y * strength;
        bumped[2][i] = normal[2][i] * upright + z * strength;
    }
}

WIDE_IF_POSSIBLE
static void write_normals(const Blending *blending, float strength, const Spots *frames,
                          uint8_t *restrict rgb) {
    float bumped[3][RUN];
    int32_t bytes[3][RUN];
    bump(blending, strength, bumped);
    FOR_EACH_SPOT (i) {
        const float x = bumped[0][i], y = bumped[1][i], z = bumped[2][i];
        const float nx = frames->normal[0][i], ny = frames->normal[1][i], nz = frames->normal[2][i];
        // The tangent is (ny, -nx, 0) over `flat`, and the image's top is the normal times that.
        const float flat = sqrtf(nx * nx + ny * ny + 1e-30F);
        const float right = (x * ny - y * nx) / flat,
                    top = (x * nx + y * ny) * nz / flat - z * flat;
        const float out = MAX(x * nx + y * ny + z * nz, 1e-3F);
        const float scale = 127.49F / sqrtf(right * right + top * top + out * out);
        bytes[0][i] = (int32_t)(128 + right * scale);
        bytes[1][i] = (int32_t)(128 + top * scale);
        bytes[2][i] = (int32_t)(128 + out * scale);
    }
    for (size_t i = 0; i < RUN; i++) {
        for (size_t c = 0; c < 3; c++) {
            rgb[3 * i + c] = (uint8_t)bytes[c][i];
        }
    }
}

void blend_normals(const Blending *blending, float bump_strength, const Spots *frames,
                   uint8_t *rgb) {
    write_normals(blending, bump_strength, frames, rgb);
}
