// The layout of a DirectDraw Surface file. All numbers are little-endian.
#pragma once

#include "codec/reader.h"

typedef struct DdsHeader {
    uint32_t magic, size, flags, height, width, pitch, depth, levels;
    // Free for writers' own use. A legacy header can't state a colour space, so mipwalk puts
    // DDS_USAGE_TAG and the Usage here.
    uint32_t usage_tag, usage, reserved[9];
    uint32_t pixel_size, pixel_flags, fourcc, bits, masks[4];
    uint32_t caps, caps2, unused[3];
} DdsHeader;

// Follows the header when the FourCC is "DX10".
typedef struct DdsExtension {
    uint32_t dxgi, dimension, flags, layers, alpha_mode;
} DdsExtension;

_Static_assert(sizeof(DdsHeader) == 128 && G_BYTE_ORDER == G_LITTLE_ENDIAN,
               "headers and texels are copied as they lie in the file");

enum {
    DDS_USAGE_TAG = FOURCC('M', 'I', 'P', 'W'),
    DDS_DX10 = FOURCC('D', 'X', '1', '0'),

    DDS_HAS_BASICS = 0x1007, // caps, height, width and pixel format
    DDS_HAS_PITCH = 0x8,
    DDS_HAS_LEVELS = 0x20000,
    DDS_HAS_LINEAR_SIZE = 0x80000,

    DDS_PIXEL_WITH_ALPHA = 0x1,
    DDS_PIXEL_ONLY_ALPHA = 0x2,
    DDS_PIXEL_FOURCC = 0x4,
    DDS_PIXEL_RGB = 0x40,
    DDS_PIXEL_LUMINANCE = 0x20000,
    DDS_PIXEL_SIGNED = 0x80000,
    DDS_PIXEL_NORMAL_BIT = 31, // NVIDIA's tools set it

    DDS_CAPS_COMPLEX = 0x8,
    DDS_CAPS_TEXTURE = 0x1000,
    DDS_CAPS_MIPMAP = 0x400000,
    DDS_CAPS2_CUBE = 0x200,
    DDS_CAPS2_ALL_FACES = 0xFC00,
    DDS_CAPS2_VOLUME = 0x200000,

    DDS_DIMENSION_2D = 3,
    DDS_DIMENSION_3D = 4,
    DDS_FLAG_CUBE = 0x4,
    DDS_ALPHA_MODE_MASK = 0x7,
    DDS_ALPHA_PREMULTIPLIED = 2,
    DDS_ALPHA_OPAQUE = 3,
};
