// The one table of the formats in DDS and KTX files, under the numbers that each gives them.
#pragma once

#include "codec/packing.h"

// A number with its sRGB twin. 0 where there is none.
typedef struct FormatCode {
    uint32_t linear, srgb;
} FormatCode;

typedef struct StoredFormat {
    PixelFormat format; // the texels as they are, unless there is a packing
    FormatCode dxgi, vulkan;
    uint32_t dxgi_typeless;
    uint32_t fourcc[2]; // in legacy DDS files; the first is the one to write
    char swizzle[5];    // empty for the format's own
    const char *name;   // NULL for the format's, or the packing's, own
    Packing packing;
    // In KTX 1 files, where these differ from the format's own.
    FormatCode gl_internal;
    uint32_t gl_format, gl_type;
} StoredFormat;

typedef enum Numbering {
    BY_DXGI,
    BY_DXGI_TYPELESS,
    BY_FOURCC,
    BY_VULKAN,
    BY_GL_INTERNAL
} Numbering;

// Both give NULL when there is no such row.
const StoredFormat *stored_format_find(Numbering numbering, uint32_t code);
// For uncompressed KTX 1 files.
const StoredFormat *stored_format_for_gl(uint32_t gl_format, uint32_t gl_type);

// The row that stores a format as it is.
const StoredFormat *stored_format_of(PixelFormat format);

// Sets the image's format, its swizzle and the stored format's name.
void stored_format_describe(const StoredFormat *stored, Image *image);

// The bytes in the file of one row of texels or blocks, and the rows in all surfaces of a level.
size_t stored_row_size(const StoredFormat *stored, const Image *image, uint32_t level);
size_t stored_row_count(const Image *image, uint32_t level);

// Brings `count` rows that lie `stride` bytes apart into the image's format.
void stored_rows_unpack(const StoredFormat *stored, const Image *image, uint32_t level,
                        const uint8_t *rows, size_t stride, size_t count, uint8_t *out);
