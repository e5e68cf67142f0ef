// A PNG file's chunks and its compressed stream, with every checksum tested.
#pragma once

#include "codec/reader.h"

typedef enum PngColorType {
    PNG_GREY = 0,
    PNG_RGB = 2,
    PNG_PALETTE = 3,
    PNG_GREY_ALPHA = 4,
    PNG_RGBA = 6,
} PngColorType;

// Points into the file's bytes.
typedef struct PngChunks {
    uint32_t width, height;
    uint32_t depth, samples; // bits in a sample, and samples in a pixel
    PngColorType color_type;
    bool interlaced;
    bool is_apple;                      // CgBI: premultiplied BGRA, in deflate with no zlib wrapper
    Reader palette, transparency, exif; // each of size 0 if there is none
    Reader cicp, iccp, srgb, chrm, gama; // what it says of its colours; the same
    bool has_broken_colors;              // one of those has a wrong checksum
    bool lacks_end;                      // it stops where its IEND chunk should be
    uint32_t frames;                     // of an animated PNG, else 0
    Reader from_first_idat;
    size_t stream_size; // of all IDAT chunks together
} PngChunks;

static inline bool png_has_alpha_channel(const PngChunks *png) {
    return png->color_type == PNG_GREY_ALPHA || png->color_type == PNG_RGBA;
}

// Allocates nothing, and checks no limits.
bool png_read_chunks(Reader file, PngChunks *png, Error *error);

// The bytes of all rows, of all passes if it is interlaced, each after the number of its filter.
size_t png_filtered_size(const PngChunks *png);
// Writes exactly that many bytes, or fails.
bool png_inflate(const PngChunks *png, uint8_t *filtered, Error *error);
