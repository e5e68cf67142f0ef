#include "image/srgb.h"

#include <math.h>
#include <string.h>

static double decode(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

float srgb_to_linear(float encoded) {
    return (float)decode(encoded);
}

float linear_to_srgb(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

// The floats from 2^-13 to 1 fall into buckets by their exponent and top 7 mantissa bits. No bucket
// spans more than one step of the 8-bit curve, so one comparison finishes the rounding.
enum { BUCKET_SHIFT = 16, FIRST_BUCKET = (127 - 13) << 7, BUCKET_COUNT = 13 << 7 };

static float byte_to_linear[256];
static float rounds_up_at[256];
static uint8_t bucket_floor[BUCKET_COUNT];

// Before main, so that the per-texel path needs no once-only check.
__attribute__((constructor)) static void fill_tables(void) {
    for (int i = 0; i < 256; i++) {
        byte_to_linear[i] = (float)decode(i / 255.0);
        rounds_up_at[i] = (float)decode((i + 0.5) / 255);
    }
    uint8_t byte = 0;
    for (uint32_t i = 0; i < BUCKET_COUNT; i++) {
        const uint32_t bits = (FIRST_BUCKET + i) << BUCKET_SHIFT;
        float least;
        memcpy(&least, &bits, sizeof least);
        while (least >= rounds_up_at[byte]) {
            byte++;
        }
        bucket_floor[i] = byte;
    }
}

const float *srgb8_to_linear_table(void) {
    return byte_to_linear;
}

uint8_t linear_to_srgb8(float linear) {
    if (!(linear > 0x1p-13F)) {
        return 0;
    }
    if (linear >= 1) {
        return 255;
    }
    uint32_t bits;
    memcpy(&bits, &linear, sizeof bits);
    const uint8_t byte = bucket_floor[(bits >> BUCKET_SHIFT) - FIRST_BUCKET];
    return (uint8_t)(byte + (linear >= rounds_up_at[byte]));
}
