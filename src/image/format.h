// The one table of pixel formats.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The width, height and place of each flat ASTC block, in the order that every API numbers them.
// clang-format off
#define ASTC_SIZES(X) \
    X(4, 4, 0) X(5, 4, 1) X(5, 5, 2) X(6, 5, 3) X(6, 6, 4) X(8, 5, 5) X(8, 6, 6) X(8, 8, 7) \
    X(10, 5, 8) X(10, 6, 9) X(10, 8, 10) X(10, 10, 11) X(12, 10, 12) X(12, 12, 13)
// clang-format on
enum { ASTC_SIZE_COUNT = 14 };

typedef enum PixelFormat {
    FORMAT_R8,
    FORMAT_RG8,
    FORMAT_RGB8,
    FORMAT_RGBA8,
    FORMAT_R16,
    FORMAT_RG16,
    FORMAT_RGB16,
    FORMAT_RGBA16,
    FORMAT_R16F,
    FORMAT_RG16F,
    FORMAT_RGB16F,
    FORMAT_RGBA16F,
    FORMAT_R32F,
    FORMAT_RG32F,
    FORMAT_RGB32F,
    FORMAT_RGBA32F,
    FORMAT_BC1,
    FORMAT_BC2,
    FORMAT_BC3,
    FORMAT_BC4,
    FORMAT_BC4_SIGNED,
    FORMAT_BC5,
    FORMAT_BC5_SIGNED,
    FORMAT_BC6H,
    FORMAT_BC6H_SIGNED,
    FORMAT_BC7,
    FORMAT_ETC2_RGB,
    FORMAT_ETC2_RGB_A1,
    FORMAT_ETC2_RGBA,
    FORMAT_EAC_R,
    FORMAT_EAC_R_SIGNED,
    FORMAT_EAC_RG,
    FORMAT_EAC_RG_SIGNED,
    // The first of ASTC_SIZES; the others follow.
    FORMAT_ASTC,
    FORMAT_ASTC_4X4 = FORMAT_ASTC,
    FORMAT_ASTC_6X6 = FORMAT_ASTC + 4,
    FORMAT_ASTC_HDR = FORMAT_ASTC + ASTC_SIZE_COUNT,
    FORMAT_COUNT = FORMAT_ASTC_HDR + ASTC_SIZE_COUNT,
} PixelFormat;

typedef struct FormatInfo {
    const char *name;
    uint8_t channels;
    uint8_t block_width, block_height; // 1 unless it is compressed
    uint8_t block_bytes;               // of a texel or a block
    bool is_float;                     // may hold values above 1
    bool is_signed;                    // samples as -1 to 1
    // From image/opengl_numbers.h; 0 where there is none.
    uint32_t gl_internal, gl_internal_srgb; // how the GPU stores texels
    uint32_t gl_format, gl_type;            // the channels and their type, as uploaded
} FormatInfo;

const FormatInfo *format_info(PixelFormat format);

static inline bool format_is_compressed(PixelFormat format) {
    return format_info(format)->block_width > 1;
}

// BC1 to BC7: the blocks of desktop GPUs.
static inline bool format_is_bc(PixelFormat format) {
    return format >= FORMAT_BC1 && format <= FORMAT_BC7;
}

static inline bool format_is_astc(PixelFormat format) {
    return format >= FORMAT_ASTC;
}

// How many blocks, or texels, it takes to cover a width and a height.
static inline uint32_t format_blocks_across(PixelFormat format, uint32_t width) {
    const uint32_t side = format_info(format)->block_width;
    return (width + side - 1) / side;
}

static inline uint32_t format_blocks_down(PixelFormat format, uint32_t height) {
    const uint32_t side = format_info(format)->block_height;
    return (height + side - 1) / side;
}

typedef enum Component { COMPONENT_U8, COMPONENT_U16, COMPONENT_HALF, COMPONENT_FLOAT } Component;

// The uncompressed format with 1 to 4 channels of one type.
PixelFormat format_with(Component component, uint32_t channels);
// The type of each channel of an uncompressed format.
Component format_component(PixelFormat format);

// The smallest of RGBA8, RGBA16 and RGBA32F that loses nothing. These three are the "working
// formats" that mip/, check/ and terrain/ take.
PixelFormat working_format_for(PixelFormat format);
