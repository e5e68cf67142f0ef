#include "terrain/blend.h"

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
static INLINED void survey_heights(const Blending *blending, float presence[SPOTS],
                                   float variance[SPOTS]) {
    FOR_EACH_SPOT (i) {
        presence[i] = variance[i] = 0;
    }
    for (uint32_t layer = 0; layer < blending->layer_count; layer++) {
        const Swatch *heights = &blending->layers[layer].heights;
        const float *shares = blending->shares[layer], has_heights = heights->texels ? 1 : 0;
        FOR_EACH_SPOT (i) {
            presence[i] += shares[i] * has_heights;
            variance[i] += shares[i] * heights->variance;
        }
    }
}

// Leaves shares that do not sum to 1, and the least of them that is worth a lookup.
static INLINED void raise_shares(Blending *blending, const uint32_t *shown, uint32_t contested,
                                 float least[SPOTS]) {
    float presence[SPOTS], power[SPOTS], sharpness[SPOTS];
    survey_heights(blending, presence, sharpness);
    FOR_EACH_SPOT (i) {
        presence[i] = MIN(4 * presence[i], 1);
        power[i] = 1 + (WEIGHT_POWER - 1) * presence[i];
        sharpness[i] = 1 / sqrtf(1 + VARIANCE_SOFTENING * sharpness[i]);
        least[i] = 0;
    }
    for (uint32_t index = 0; index < blending->layer_count; index++) {
        if (!shown[index]) {
            continue;
        }
        const BakeLayer *layer = &blending->layers[index];
        float *shares = blending->shares[index], heights[3][SPOTS];
        FOR_EACH_SPOT (i) {
            heights[0][i] = 0.5F;
        }
        if (layer->heights.texels) {
            layer_look_up(&layer->layer, &layer->heights, &blending->spots,
                          shown[index] & contested, heights);
        }
        FOR_EACH_SPOT (i) {
            const float doublings = power[i] * quick_log2(MAX(shares[i], 1e-6F)) +
                                    HEIGHT_DOUBLINGS * (CLAMP(heights[0][i], 0, 1) - 0.5F);
            const float raised = quick_exp2(sharpness[i] * doublings) * MIN(shares[i] * 64, 1);
            shares[i] = presence[i] > 0 ? raised : shares[i];
            least[i] += shares[i] * presence[i] * LEAST_SHARE;
        }
    }
}

WIDE_FUNCTION(void, share_by_height, (Blending * blending), (blending)) {
    uint32_t shown[TERRAIN_MAX_LAYERS], taken = 0, contested = 0, with_heights = 0;
    for (uint32_t i = 0; i < blending->layer_count; i++) {
        shown[i] = bundles_with_weight(blending->shares[i]);
        contested |= taken & shown[i];
        taken |= shown[i];
        with_heights |= blending->layers[i].heights.texels ? shown[i] : 0;
    }
    if (!(contested & with_heights)) {
        return;
    }
    float least[SPOTS], kept[SPOTS] = {0};
    raise_shares(blending, shown, contested, least);
    for (uint32_t layer = 0; layer < blending->layer_count; layer++) {
        float *shares = blending->shares[layer];
        FOR_EACH_SPOT (i) {
            shares[i] = MAX(shares[i] - least[i], 0);
            kept[i] += shares[i];
        }
    }
    FOR_EACH_SPOT (i) {
        kept[i] = 1 / kept[i];
    }
    for (uint32_t layer = 0; layer < blending->layer_count; layer++) {
        float *shares = blending->shares[layer];
        FOR_EACH_SPOT (i) {
            shares[i] *= kept[i];
        }
    }
}

void blend_by_height(Blending *blending) {
    share_by_height(blending);
}

// The sum of the layers' colours or normals, each times its share.
static INLINED void weigh_layers(const Blending *blending, SwatchKind kind, float sums[3][SPOTS]) {
    FOR_EACH_SPOT (i) {
        sums[0][i] = sums[1][i] = sums[2][i] = 0;
    }
    for (uint32_t index = 0; index < blending->layer_count; index++) {
        const BakeLayer *layer = &blending->layers[index];
        const Swatch *swatch = kind == SWATCH_COLOR ? &layer->color : &layer->normals;
        const float *shares = blending->shares[index];
        const uint32_t bundles = swatch->texels ? bundles_with_weight(shares) : 0;
        if (!bundles) {
            continue;
        }
        float found[3][SPOTS];
        layer_look_up(&layer->layer, swatch, &blending->spots, bundles, found);
        for (size_t c = 0; c < 3; c++) {
            FOR_EACH_SPOT (i) {
                sums[c][i] +=
                    (kind == SWATCH_COLOR ? MAX(found[c][i], 0) : found[c][i]) * shares[i];
            }
        }
    }
}

WIDE_FUNCTION(void, add_colors, (const Blending *blending, Float4 *colors), (blending, colors)) {
    float sums[3][SPOTS];
    weigh_layers(blending, SWATCH_COLOR, sums);
    for (int32_t i = 0; i < SPOTS; i++) {
        colors[i] = (Float4){sums[0][i], sums[1][i], sums[2][i]};
    }
}

void blend_colors(const Blending *blending, Float4 *colors) {
    add_colors(blending, colors);
}

static INLINED void bump(const Blending *blending, float strength, float bumped[3][SPOTS]) {
    float lean[3][SPOTS];
    weigh_layers(blending, SWATCH_NORMALS, lean);
    const float(*normal)[SPOTS] = blending->spots.normal;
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

WIDE_FUNCTION(void, write_normals,
              (const Blending *blending, float strength, const Spots *frames,
               uint8_t *restrict rgb),
              (blending, strength, frames, rgb)) {
    float bumped[3][SPOTS];
    int32_t bytes[3][SPOTS];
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
    for (size_t i = 0; i < SPOTS; i++) {
        for (size_t c = 0; c < 3; c++) {
            rgb[3 * i + c] = (uint8_t)bytes[c][i];
        }
    }
}

void blend_normals(const Blending *blending, float bump_strength, const Spots *frames,
                   uint8_t *rgb) {
    write_normals(blending, bump_strength, frames, rgb);
}
