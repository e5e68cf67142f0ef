#include "image/format.h"

#include "image/opengl_numbers.h"

#define TEXELS(bytes) .block_width = 1, .block_height = 1, .block_bytes = (bytes)
#define BLOCKS(bytes) .block_width = 4, .block_height = 4, .block_bytes = (bytes)

// clang-format off
// OpenGL has no numbers of its own for the HDR forms.
#define ASTC_FORMATS(w, h, index) \
    [FORMAT_ASTC + (index)] = {.name = "ASTC " #w "x" #h, .channels = 4, \
        .block_width = (w), .block_height = (h), .block_bytes = 16, \
        .gl_internal = GL_COMPRESSED_RGBA_ASTC_4x4_KHR + (index), \
        .gl_internal_srgb = GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR + (index)}, \
    [FORMAT_ASTC_HDR + (index)] = {.name = "ASTC " #w "x" #h " HDR", .channels = 4, \
        .block_width = (w), .block_height = (h), .block_bytes = 16, .is_float = true},

static const FormatInfo FORMATS[FORMAT_COUNT] = {
    [FORMAT_R8] = {.name = "R8", .channels = 1, TEXELS(1),
        .gl_internal = GL_R8, .gl_format = GL_RED, .gl_type = GL_UNSIGNED_BYTE},
    [FORMAT_RG8] = {.name = "RG8", .channels = 2, TEXELS(2),
        .gl_internal = GL_RG8, .gl_format = GL_RG, .gl_type = GL_UNSIGNED_BYTE},
    [FORMAT_RGB8] = {.name = "RGB8", .channels = 3, TEXELS(3),
        .gl_internal = GL_RGB8, .gl_internal_srgb = GL_SRGB8,
        .gl_format = GL_RGB, .gl_type = GL_UNSIGNED_BYTE},
    [FORMAT_RGBA8] = {.name = "RGBA8", .channels = 4, TEXELS(4),
        .gl_internal = GL_RGBA8, .gl_internal_srgb = GL_SRGB8_ALPHA8,
        .gl_format = GL_RGBA, .gl_type = GL_UNSIGNED_BYTE},
    [FORMAT_R16] = {.name = "R16", .channels = 1, TEXELS(2),
        .gl_internal = GL_R16, .gl_format = GL_RED, .gl_type = GL_UNSIGNED_SHORT},
    [FORMAT_RG16] = {.name = "RG16", .channels = 2, TEXELS(4),
        .gl_internal = GL_RG16, .gl_format = GL_RG, .gl_type = GL_UNSIGNED_SHORT},
    [FORMAT_RGB16] = {.name = "RGB16", .channels = 3, TEXELS(6),
        .gl_internal = GL_RGB16, .gl_format = GL_RGB, .gl_type = GL_UNSIGNED_SHORT},
    [FORMAT_RGBA16] = {.name = "RGBA16", .channels = 4, TEXELS(8),
        .gl_internal = GL_RGBA16, .gl_format = GL_RGBA, .gl_type = GL_UNSIGNED_SHORT},
    [FORMAT_R16F] = {.name = "R16F", .channels = 1, TEXELS(2), .is_float = true,
        .gl_internal = GL_R16F, .gl_format = GL_RED, .gl_type = GL_HALF_FLOAT},
    [FORMAT_RG16F] = {.name = "RG16F", .channels = 2, TEXELS(4), .is_float = true,
        .gl_internal = GL_RG16F, .gl_format = GL_RG, .gl_type = GL_HALF_FLOAT},
    [FORMAT_RGB16F] = {.name = "RGB16F", .channels = 3, TEXELS(6), .is_float = true,
        .gl_internal = GL_RGB16F, .gl_format = GL_RGB, .gl_type = GL_HALF_FLOAT},
    [FORMAT_RGBA16F] = {.name = "RGBA16F", .channels = 4, TEXELS(8), .is_float = true,
        .gl_internal = GL_RGBA16F, .gl_format = GL_RGBA, .gl_type = GL_HALF_FLOAT},
    [FORMAT_R32F] = {.name = "R32F", .channels = 1, TEXELS(4), .is_float = true,
        .gl_internal = GL_R32F, .gl_format = GL_RED, .gl_type = GL_FLOAT},
    [FORMAT_RG32F] = {.name = "RG32F", .channels = 2, TEXELS(8), .is_float = true,
        .gl_internal = GL_RG32F, .gl_format = GL_RG, .gl_type = GL_FLOAT},
    [FORMAT_RGB32F] = {.name = "RGB32F", .channels = 3, TEXELS(12), .is_float = true,
        .gl_internal = GL_RGB32F, .gl_format = GL_RGB, .gl_type = GL_FLOAT},
    [FORMAT_RGBA32F] = {.name = "RGBA32F", .channels = 4, TEXELS(16), .is_float = true,
        .gl_internal = GL_RGBA32F, .gl_format = GL_RGBA, .gl_type = GL_FLOAT},
    [FORMAT_BC1] = {.name = "BC1", .channels = 4, BLOCKS(8),
        .gl_internal = GL_COMPRESSED_RGBA_S3TC_DXT1_EXT,
        .gl_internal_srgb = GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT},
    [FORMAT_BC2] = {.name = "BC2", .channels = 4, BLOCKS(16),
        .gl_internal = GL_COMPRESSED_RGBA_S3TC_DXT3_EXT,
        .gl_internal_srgb = GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT},
    [FORMAT_BC3] = {.name = "BC3", .channels = 4, BLOCKS(16),
        .gl_internal = GL_COMPRESSED_RGBA_S3TC_DXT5_EXT,
        .gl_internal_srgb = GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT},
    [FORMAT_BC4] = {.name = "BC4", .channels = 1, BLOCKS(8),
        .gl_internal = GL_COMPRESSED_RED_RGTC1},
    [FORMAT_BC4_SIGNED] = {.name = "BC4 signed", .channels = 1, BLOCKS(8), .is_signed = true,
        .gl_internal = GL_COMPRESSED_SIGNED_RED_RGTC1},
    [FORMAT_BC5] = {.name = "BC5", .channels = 2, BLOCKS(16),
        .gl_internal = GL_COMPRESSED_RG_RGTC2},
    [FORMAT_BC5_SIGNED] = {.name = "BC5 signed", .channels = 2, BLOCKS(16), .is_signed = true,
        .gl_internal = GL_COMPRESSED_SIGNED_RG_RGTC2},
    [FORMAT_BC6H] = {.name = "BC6H", .channels = 3, BLOCKS(16), .is_float = true,
        .gl_internal = GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT},
    [FORMAT_BC6H_SIGNED] = {.name = "BC6H signed", .channels = 3, BLOCKS(16), .is_float = true,
        .gl_internal = GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT},
    [FORMAT_BC7] = {.name = "BC7", .channels = 4, BLOCKS(16),
        .gl_internal = GL_COMPRESSED_RGBA_BPTC_UNORM,
        .gl_internal_srgb = GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM},
    [FORMAT_ETC2_RGB] = {.name = "ETC2 RGB", .channels = 3, BLOCKS(8),
        .gl_internal = GL_COMPRESSED_RGB8_ETC2, .gl_internal_srgb = GL_COMPRESSED_SRGB8_ETC2},
    [FORMAT_ETC2_RGB_A1] = {.name = "ETC2 RGB A1", .channels = 4, BLOCKS(8),
        .gl_internal = GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2,
        .gl_internal_srgb = GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2},
    [FORMAT_ETC2_RGBA] = {.name = "ETC2 RGBA", .channels = 4, BLOCKS(16),
        .gl_internal = GL_COMPRESSED_RGBA8_ETC2_EAC,
        .gl_internal_srgb = GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC},
    [FORMAT_EAC_R] = {.name = "EAC R", .channels = 1, BLOCKS(8),
        .gl_internal = GL_COMPRESSED_R11_EAC},
    [FORMAT_EAC_R_SIGNED] = {.name = "EAC R signed", .channels = 1, BLOCKS(8), .is_signed = true,
        .gl_internal = GL_COMPRESSED_SIGNED_R11_EAC},
    [FORMAT_EAC_RG] = {.name = "EAC RG", .channels = 2, BLOCKS(16),
        .gl_internal = GL_COMPRESSED_RG11_EAC},
    [FORMAT_EAC_RG_SIGNED] = {.name = "EAC RG signed", .channels = 2, BLOCKS(16), .is_signed = true,
        .gl_internal = GL_COMPRESSED_SIGNED_RG11_EAC},
    ASTC_SIZES(ASTC_FORMATS)
};
// clang-format on

const FormatInfo *format_info(PixelFormat format) {
    return &FORMATS[format];
}

_Static_assert(FORMAT_R8 == 0 && FORMAT_RGBA32F == 4 * COMPONENT_FLOAT + 3,
               "the uncompressed formats come first, by component and then by channel count");

PixelFormat format_with(Component component, uint32_t channels) {
    return (PixelFormat)(4 * component + channels - 1);
}

Component format_component(PixelFormat format) {
    return (Component)(format / 4);
}

PixelFormat working_format_for(PixelFormat format) {
    return format_info(format)->is_float ? FORMAT_RGBA32F
                                         : format_with(format_component(format), 4);
}
