// What `mipwalk convert` does: one file in, one file out.
#pragma once

#include "mip/chain.h"

typedef struct Conversion {
    const char *input, *output;
    // IMAGE_ALL where nothing was chosen. A PNG then gets the first; DDS and KTX 2 get every face
    // and layer. Their chain starts at the level.
    ImagePart part;
    int32_t format; // a PixelFormat that image_encode takes, or -1 for the container's default
    int32_t usage;  // a Usage, or -1 to go by the file
    bool flip_y, zstd;
    bool rebuild_mips; // even if the file has its own
    MipOptions mips;   // its listener hears of the whole conversion
} Conversion;

typedef struct ConversionTimes {
    double decode_ms, mips_ms, encode_ms;
} ConversionTimes;

// Replaces the output atomically. Errors name the file.
bool conversion_run(const Conversion *conversion, ConversionTimes *times, Error *error);
