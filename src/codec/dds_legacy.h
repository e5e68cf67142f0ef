// The pixel formats of a DDS with no DX10 header, with the habits of those who write them.
#pragma once

#include "codec/dds.h"
#include "codec/stored_format.h"

// Texels that are no format of a GPU's today, and become RGBA8 as they are read.
typedef enum DdsCoding {
    DDS_DIRECT,
    DDS_PALETTE,
    DDS_PALETTE_ALPHA, // a byte of alpha after each index
    // Two texels in four bytes, which share their red and blue, or their chroma.
    DDS_RGBG,
    DDS_GRGB,
    DDS_YUY2,
    DDS_UYVY,
} DdsCoding;

typedef struct DdsFormat {
    StoredFormat stored;
    DdsCoding coding;
    const uint8_t *palette; // 256 of RGBA, in the file
} DdsFormat;

// Also takes the palette, if one follows the header.
bool dds_legacy_format(const DdsHeader *header, Reader *file, DdsFormat *format, Error *error);
// For the codings that DXGI has too. False for its other numbers.
bool dds_coded_format(uint32_t dxgi, DdsFormat *format);

// Whether the header has a four-character code, and whether that is this one.
bool dds_has_fourcc(const DdsHeader *header);
bool dds_is(const DdsHeader *header, const char fourcc[4]);

// Says what the channels of a BC3 image are, where the header knows better than RGBA.
void dds_describe_bc3(const DdsHeader *header, Image *image);

// For any coding but DDS_DIRECT.
size_t dds_coded_row_size(DdsCoding coding, uint32_t width);
void dds_expand_row(const DdsFormat *format, const uint8_t *row, uint32_t width, uint8_t *texels);
