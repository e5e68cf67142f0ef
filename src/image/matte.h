// A matte: black or white that was blended into half-transparent texels, whose alpha is then taken
// for straight. Paint programs blend the stored numbers, and renderers linear light.
#pragma once

#include <stdbool.h>

typedef enum Matte {
    MATTE_NONE,
    MATTE_BLACK,
    MATTE_WHITE,
    MATTE_BLACK_LINEAR,
    MATTE_WHITE_LINEAR,
    MATTE_COUNT,
} Matte;

extern const char *const MATTE_NAMES[]; // from MATTE_BLACK on, then NULL

static inline bool matte_is_white(Matte matte) {
    return matte == MATTE_WHITE || matte == MATTE_WHITE_LINEAR;
}

// Both take and give one channel in sRGB, from 0 to 1.
float matte_blend(Matte matte, float color, float alpha);
// Alpha is over 0.
float matte_remove(Matte matte, float blended, float alpha);
