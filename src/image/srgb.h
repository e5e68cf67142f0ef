// The sRGB transfer curves of IEC 61966-2-1.
#pragma once

#include <stdint.h>

float srgb_to_linear(float encoded);
float linear_to_srgb(float linear);

// 256 entries: the linear value of each byte.
const float *srgb8_to_linear_table(void);
// Clamps and rounds; fast enough for every texel of an image.
uint8_t linear_to_srgb8(float linear);
