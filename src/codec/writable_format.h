// The one table of the pixel formats that mipwalk writes. A row gives a format its --format value,
// its encoder and its description in a KTX 2 file. Its numbers are in stored_format.c.
#pragma once

#include "base/error.h"
#include "codec/blocks/block.h"
#include "image/format.h"

typedef struct WritableFormat {
    PixelFormat format;
    const char *option; // NULL for a format that is written only to keep the input's
    // NULL for plain texels, for ASTC, and for blocks that can only be copied.
    RunEncoder *encode;
    // The colour model, and the channel of each sample, of the Khronos Data Format Specification.
    uint8_t model, sample_count, samples[4];
} WritableFormat;

// Every format has one.
const WritableFormat *writable_format(PixelFormat format);

extern const char *const EFFORT_NAMES[]; // in the enum's order, then NULL

// The values of --format, in the table's order, then NULL.
const char *const *writable_format_options(void);
// By one of them, in any letter case. NULL, with an error that lists them, for any other text.
const WritableFormat *writable_format_parse(const char *text, Error *error);

// Whether texels can be turned into it.
static inline bool writable_format_encodes(const WritableFormat *writable) {
    return writable->encode || format_is_astc(writable->format) ||
           !format_is_compressed(writable->format);
}
