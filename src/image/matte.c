#include "image/matte.h"

#include "image/srgb.h"

#include <glib.h>

const char *const MATTE_NAMES[] = {"black", "white", "black-linear", "white-linear", NULL};

// Scales the distance from the matte's colour.
static float scale_from(Matte matte, float value, float factor) {
    const bool is_linear = matte >= MATTE_BLACK_LINEAR;
    const float background = matte_is_white(matte) ? 1 : 0;
    const float scaled =
        background + ((is_linear ? srgb_to_linear(value) : value) - background) * factor;
    const float held = CLAMP(scaled, 0, 1);
    return is_linear ? linear_to_srgb(held) : held;
}

float matte_blend(Matte matte, float color, float alpha) {
    return scale_from(matte, color, alpha);
}

float matte_remove(Matte matte, float blended, float alpha) {
    return scale_from(matte, blended, 1 / alpha);
}
