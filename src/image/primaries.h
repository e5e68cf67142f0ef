// The red, green, blue and white that a file can state by number in place of a colour profile.
#pragma once

#include <stdint.h>

typedef struct Primaries {
    const char *name;
    double xy[4][2]; // CIE 1931 chromaticities: red, green, blue and white
    // Its number in ITU-T H.273 (HEIC, AVIF and PNG's cICP) and in KTX 2; 0 where it has none.
    uint8_t cicp, ktx2;
} Primaries;

extern const Primaries *const PRIMARIES_SRGB;
extern const Primaries *const PRIMARIES_ADOBE_RGB;

// Each gives NULL for a number, or chromaticities, that the table lacks.
const Primaries *primaries_for_cicp(uint32_t number);
const Primaries *primaries_for_ktx2(uint32_t number);
const Primaries *primaries_like(const Primaries *measured);
