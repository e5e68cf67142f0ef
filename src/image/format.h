// The one table of pixel formats.
#pragma once

#include <stdbool.h>
#include <stdint.h>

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
    FORMAT_COUNT,
} PixelFormat;

typedef struct FormatInfo {
    const char *name;
    uint8_t channels;
    uint8_t block_side;  // 1, or 4 for a compressed format
    uint8_t block_bytes; // of a texel or a block
    bool is_float;       // may hold values above 1
    bool is_signed;      // samples as -1 to 1
    // From image/opengl_numbers.h; 0 where there is none.
    uint32_t gl_internal, gl_internal_srgb; // how the GPU stores texels
    uint32_t gl_format, gl_type;            // the channels and their type, as uploaded
} FormatInfo;

const FormatInfo *format_info(PixelFormat format);

static inline bool format_is_compressed(PixelFormat format) {
    return format_info(format)->block_side > 1;
}

typedef enum Component { COMPONENT_U8, COMPONENT_U16, COMPONENT_HALF, COMPONENT_FLOAT } Component;

// The uncompressed format with 1 to 4 channels of one type.
PixelFormat format_with(Component component, uint32_t channels);
// The type of each channel of an uncompressed format.
Component format_component(PixelFormat format);

// The smallest of RGBA8, RGBA16 and RGBA32F that loses nothing. These three are the "working
// formats" that mip/, check/ and terrain/ take.
PixelFormat working_format_for(PixelFormat format);
