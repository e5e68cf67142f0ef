#include "image/primaries.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>

// clang-format off
#define D65 {0.3127, 0.329}
#define ILLUMINANT_C {0.31, 0.316}
#define ACES_WHITE {0.32168, 0.33767}

static const Primaries TABLE[] = {
    {"sRGB", {{0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}, D65}, .cicp = 1, .ktx2 = 1},
    {"Adobe RGB (1998)", {{0.64, 0.33}, {0.21, 0.71}, {0.15, 0.06}, D65}, .ktx2 = 11},
    {"Display P3", {{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}, D65}, .cicp = 12, .ktx2 = 10},
    {"DCI-P3", {{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}, {0.314, 0.351}}, .cicp = 11},
    {"BT.2020", {{0.708, 0.292}, {0.17, 0.797}, {0.131, 0.046}, D65}, .cicp = 9, .ktx2 = 4},
    {"BT.601 (625 lines)", {{0.64, 0.33}, {0.29, 0.6}, {0.15, 0.06}, D65}, .cicp = 5, .ktx2 = 2},
    {"BT.601 (525 lines)", {{0.63, 0.34}, {0.31, 0.595}, {0.155, 0.07}, D65}, .cicp = 6, .ktx2 = 3},
    {"SMPTE 240M", {{0.63, 0.34}, {0.31, 0.595}, {0.155, 0.07}, D65}, .cicp = 7},
    {"NTSC (1953)", {{0.67, 0.33}, {0.21, 0.71}, {0.14, 0.08}, ILLUMINANT_C}, .cicp = 4, .ktx2 = 8},
    {"ACES AP0", {{0.7347, 0.2653}, {0, 1}, {0.0001, -0.077}, ACES_WHITE}, .ktx2 = 6},
    {"ACES AP1", {{0.713, 0.293}, {0.165, 0.83}, {0.128, 0.044}, ACES_WHITE}, .ktx2 = 7},
};
// clang-format on
static const Primaries *const END = TABLE + G_N_ELEMENTS(TABLE);

const Primaries *const PRIMARIES_SRGB = &TABLE[0];
const Primaries *const PRIMARIES_ADOBE_RGB = &TABLE[1];

const Primaries *primaries_for_cicp(uint32_t number) {
    for (const Primaries *row = TABLE; number > 0 && row < END; row++) {
        if (row->cicp == number) {
            return row;
        }
    }
    return NULL;
}

const Primaries *primaries_for_ktx2(uint32_t number) {
    for (const Primaries *row = TABLE; number > 0 && row < END; row++) {
        if (row->ktx2 == number) {
            return row;
        }
    }
    return NULL;
}

const Primaries *primaries_like(const Primaries *measured) {
    const double rounding = 0.002; // writers give two to five digits
    for (const Primaries *row = TABLE; row < END; row++) {
        bool alike = true;
        for (size_t i = 0; i < 4; i++) {
            alike &= fabs(row->xy[i][0] - measured->xy[i][0]) < rounding &&
                     fabs(row->xy[i][1] - measured->xy[i][1]) < rounding;
        }
        if (alike) {
            return row;
        }
    }
    return NULL;
}
