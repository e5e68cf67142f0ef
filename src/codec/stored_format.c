#include "codec/stored_format.h"

#include "codec/reader.h"
#include "image/opengl_numbers.h"

#include <string.h>

// clang-format off
// Direct3D never took up its numbers for ASTC, but NVIDIA's tools write them.
#define ASTC_ROWS(w, h, index) \
    {FORMAT_ASTC + (index), .dxgi = {134 + 4 * (index), 135 + 4 * (index)}, \
     .vulkan = {157 + 2 * (index), 158 + 2 * (index)}}, \
    {FORMAT_ASTC_HDR + (index), .vulkan = {1000066000 + (index), 0}},

// The first row that matches wins.
static const StoredFormat STORED_FORMATS[] = {
    {FORMAT_R8, .dxgi = {61, 0}, .dxgi_typeless = 60, .vulkan = {9, 15}},
    {FORMAT_RG8, .dxgi = {49, 0}, .dxgi_typeless = 48, .vulkan = {16, 22}},
    {FORMAT_RGB8, .vulkan = {23, 29}},
    {FORMAT_RGBA8, .dxgi = {28, 29}, .dxgi_typeless = 27, .vulkan = {37, 43}},
    {FORMAT_RGBA8, .vulkan = {51, 57}, .gl_format = GL_RGBA, .gl_type = GL_UNSIGNED_INT_8_8_8_8_REV},
    {FORMAT_R16, .dxgi = {56, 0}, .vulkan = {70, 0}},
    {FORMAT_RG16, .dxgi = {35, 0}, .vulkan = {77, 0}},
    {FORMAT_RGB16, .vulkan = {84, 0}},
    {FORMAT_RGBA16, .dxgi = {11, 0}, .vulkan = {91, 0}, .fourcc = {36}},
    {FORMAT_R16F, .dxgi = {54, 0}, .vulkan = {76, 0}, .fourcc = {111}},
    {FORMAT_RG16F, .dxgi = {34, 0}, .vulkan = {83, 0}, .fourcc = {112}},
    {FORMAT_RGB16F, .vulkan = {90, 0}},
    {FORMAT_RGBA16F, .dxgi = {10, 0}, .vulkan = {97, 0}, .fourcc = {113}},
    {FORMAT_R32F, .dxgi = {41, 0}, .vulkan = {100, 0}, .fourcc = {114}},
    {FORMAT_RG32F, .dxgi = {16, 0}, .vulkan = {103, 0}, .fourcc = {115}},
    {FORMAT_RGB32F, .dxgi = {6, 0}, .vulkan = {106, 0}},
    {FORMAT_RGBA32F, .dxgi = {2, 0}, .vulkan = {109, 0}, .fourcc = {116}},

    // Blocks
    {FORMAT_BC1, .dxgi = {71, 72}, .dxgi_typeless = 70, .vulkan = {133, 134},
     .fourcc = {FOURCC('D', 'X', 'T', '1')}},
    {FORMAT_BC1, .vulkan = {131, 132}, .swizzle = "rgb1",
     .gl_internal = {GL_COMPRESSED_RGB_S3TC_DXT1_EXT, GL_COMPRESSED_SRGB_S3TC_DXT1_EXT}},
    {FORMAT_BC2, .dxgi = {74, 75}, .dxgi_typeless = 73, .vulkan = {135, 136},
     .fourcc = {FOURCC('D', 'X', 'T', '3'), FOURCC('D', 'X', 'T', '2')}},
    {FORMAT_BC3, .dxgi = {77, 78}, .dxgi_typeless = 76, .vulkan = {137, 138},
     .fourcc = {FOURCC('D', 'X', 'T', '5'), FOURCC('D', 'X', 'T', '4')}},
    {FORMAT_BC3, .fourcc = {FOURCC('R', 'X', 'G', 'B')}, .swizzle = "agb1", .name = "BC3 RXGB"},
    {FORMAT_BC4, .dxgi = {80, 0}, .dxgi_typeless = 79, .vulkan = {139, 0},
     .fourcc = {FOURCC('A', 'T', 'I', '1'), FOURCC('B', 'C', '4', 'U')}},
    {FORMAT_BC4_SIGNED, .dxgi = {81, 0}, .vulkan = {140, 0},
     .fourcc = {FOURCC('B', 'C', '4', 'S')}},
    {FORMAT_BC5, .dxgi = {83, 0}, .dxgi_typeless = 82, .vulkan = {141, 0},
     .fourcc = {FOURCC('A', 'T', 'I', '2'), FOURCC('B', 'C', '5', 'U')}},
    {FORMAT_BC5_SIGNED, .dxgi = {84, 0}, .vulkan = {142, 0},
     .fourcc = {FOURCC('B', 'C', '5', 'S')}},
    {FORMAT_BC6H, .dxgi = {95, 0}, .dxgi_typeless = 94, .vulkan = {143, 0}},
    {FORMAT_BC6H_SIGNED, .dxgi = {96, 0}, .vulkan = {144, 0}},
    {FORMAT_BC7, .dxgi = {98, 99}, .dxgi_typeless = 97, .vulkan = {145, 146}},
    {FORMAT_ETC2_RGB, .vulkan = {147, 148}},
    {FORMAT_ETC2_RGB, .name = "ETC1", .gl_internal = {GL_ETC1_RGB8_OES, 0}},
    {FORMAT_ETC2_RGB_A1, .vulkan = {149, 150}},
    {FORMAT_ETC2_RGBA, .vulkan = {151, 152}},
    {FORMAT_EAC_R, .vulkan = {153, 0}},
    {FORMAT_EAC_R_SIGNED, .vulkan = {154, 0}},
    {FORMAT_EAC_RG, .vulkan = {155, 0}},
    {FORMAT_EAC_RG_SIGNED, .vulkan = {156, 0}},
    ASTC_SIZES(ASTC_ROWS)

    // Other channel orders
    {FORMAT_RGBA8, .dxgi = {87, 91}, .dxgi_typeless = 90, .vulkan = {44, 50}, .swizzle = "bgra",
     .name = "BGRA8", .gl_format = GL_BGRA, .gl_type = GL_UNSIGNED_BYTE},
    {FORMAT_RGBA8, .swizzle = "bgra", .name = "BGRA8", .gl_format = GL_BGRA, .gl_type = GL_UNSIGNED_INT_8_8_8_8_REV},
    {FORMAT_RGBA8, .dxgi = {88, 93}, .dxgi_typeless = 92, .swizzle = "bgr1", .name = "BGRX8"},
    {FORMAT_RGB8, .vulkan = {30, 36}, .swizzle = "bgr1", .name = "BGR8",
     .gl_format = GL_BGR, .gl_type = GL_UNSIGNED_BYTE},
    {FORMAT_R8, .dxgi = {65, 0}, .vulkan = {1000470001, 0}, .swizzle = "000r", .name = "A8",
     .gl_format = GL_ALPHA, .gl_type = GL_UNSIGNED_BYTE},
    {FORMAT_R8, .swizzle = "rrr1", .name = "L8", .gl_format = GL_LUMINANCE, .gl_type = GL_UNSIGNED_BYTE},
    {FORMAT_RG8, .swizzle = "rrrg", .name = "LA8", .gl_format = GL_LUMINANCE_ALPHA, .gl_type = GL_UNSIGNED_BYTE},
    {FORMAT_R16, .swizzle = "rrr1", .name = "L16", .gl_format = GL_LUMINANCE, .gl_type = GL_UNSIGNED_SHORT},
    {FORMAT_RG16, .swizzle = "rrrg", .name = "LA16",
     .gl_format = GL_LUMINANCE_ALPHA, .gl_type = GL_UNSIGNED_SHORT},
    {FORMAT_R16F, .swizzle = "rrr1", .name = "L16F", .gl_format = GL_LUMINANCE, .gl_type = GL_HALF_FLOAT},
    {FORMAT_RG16F, .swizzle = "rrrg", .name = "LA16F",
     .gl_format = GL_LUMINANCE_ALPHA, .gl_type = GL_HALF_FLOAT},
    {FORMAT_R32F, .swizzle = "rrr1", .name = "L32F", .gl_format = GL_LUMINANCE, .gl_type = GL_FLOAT},
    {FORMAT_RG32F, .swizzle = "rrrg", .name = "LA32F",
     .gl_format = GL_LUMINANCE_ALPHA, .gl_type = GL_FLOAT},

    // Bit fields
    {.dxgi = {85, 0}, .vulkan = {4, 0}, .packing = {2, {0xF800, 0x7E0, 0x1F}, FIELDS_UNSIGNED},
     .gl_format = GL_RGB, .gl_type = GL_UNSIGNED_SHORT_5_6_5},
    {.vulkan = {5, 0}, .packing = {2, {0x1F, 0x7E0, 0xF800}, FIELDS_UNSIGNED}},
    {.dxgi = {86, 0}, .vulkan = {8, 0},
     .packing = {2, {0x7C00, 0x3E0, 0x1F, 0x8000}, FIELDS_UNSIGNED},
     .gl_format = GL_BGRA, .gl_type = GL_UNSIGNED_SHORT_1_5_5_5_REV},
    {.vulkan = {6, 0}, .packing = {2, {0xF800, 0x7C0, 0x3E, 0x1}, FIELDS_UNSIGNED},
     .gl_format = GL_RGBA, .gl_type = GL_UNSIGNED_SHORT_5_5_5_1},
    {.vulkan = {7, 0}, .packing = {2, {0x3E, 0x7C0, 0xF800, 0x1}, FIELDS_UNSIGNED}},
    {.dxgi = {191, 0}, .vulkan = {2, 0},
     .packing = {2, {0xF000, 0xF00, 0xF0, 0xF}, FIELDS_UNSIGNED},
     .gl_format = GL_RGBA, .gl_type = GL_UNSIGNED_SHORT_4_4_4_4},
    {.vulkan = {3, 0}, .packing = {2, {0xF0, 0xF00, 0xF000, 0xF}, FIELDS_UNSIGNED}},
    {.dxgi = {115, 0}, .vulkan = {1000340000, 0},
     .packing = {2, {0xF00, 0xF0, 0xF, 0xF000}, FIELDS_UNSIGNED}},
    {.vulkan = {1000340001, 0}, .packing = {2, {0xF, 0xF0, 0xF00, 0xF000}, FIELDS_UNSIGNED}},
    {.dxgi = {24, 0}, .dxgi_typeless = 23, .vulkan = {64, 0},
     .packing = {4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}, FIELDS_UNSIGNED},
     .gl_format = GL_RGBA, .gl_type = GL_UNSIGNED_INT_2_10_10_10_REV},
    {.vulkan = {58, 0}, .packing = {4, {0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000}, FIELDS_UNSIGNED}},
    {.dxgi = {26, 0}, .vulkan = {122, 0},
     .packing = {4, {0x7FF, 0x3FF800, 0xFFC00000}, FIELDS_SMALL_FLOAT},
     .gl_format = GL_RGB, .gl_type = GL_UNSIGNED_INT_10F_11F_11F_REV},
    {.dxgi = {67, 0}, .vulkan = {123, 0},
     .packing = {4, {0x1FF, 0x3FE00, 0x7FC0000}, FIELDS_SHARED_EXPONENT},
     .gl_format = GL_RGB, .gl_type = GL_UNSIGNED_INT_5_9_9_9_REV},

    // Signed
    {.dxgi = {63, 0}, .vulkan = {10, 0}, .packing = {1, {0xFF}, FIELDS_SIGNED},
     .gl_format = GL_RED, .gl_type = GL_BYTE},
    {.dxgi = {51, 0}, .vulkan = {17, 0}, .packing = {2, {0xFF, 0xFF00}, FIELDS_SIGNED},
     .gl_format = GL_RG, .gl_type = GL_BYTE},
    {.vulkan = {24, 0}, .packing = {3, {0xFF, 0xFF00, 0xFF0000}, FIELDS_SIGNED},
     .gl_format = GL_RGB, .gl_type = GL_BYTE},
    {.dxgi = {31, 0}, .vulkan = {38, 0},
     .packing = {4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}, FIELDS_SIGNED},
     .gl_format = GL_RGBA, .gl_type = GL_BYTE},
    {.dxgi = {58, 0}, .vulkan = {71, 0}, .packing = {2, {0xFFFF}, FIELDS_SIGNED},
     .gl_format = GL_RED, .gl_type = GL_SHORT},
    {.dxgi = {37, 0}, .vulkan = {78, 0}, .packing = {4, {0xFFFF, 0xFFFF0000}, FIELDS_SIGNED},
     .gl_format = GL_RG, .gl_type = GL_SHORT},
    {.dxgi = {13, 0}, .vulkan = {92, 0}, .fourcc = {110},
     .packing = {8, {0xFFFF, 0xFFFF0000, 0xFFFF00000000, 0xFFFF000000000000}, FIELDS_SIGNED},
     .gl_format = GL_RGBA, .gl_type = GL_SHORT},
};
// clang-format on

static bool is_packed(const StoredFormat *stored) {
    return stored->packing.bytes > 0;
}

static FormatCode code_of(const StoredFormat *stored, Numbering numbering) {
    const FormatInfo *own = format_info(stored->format);
    switch (numbering) {
    case BY_DXGI: return stored->dxgi;
    case BY_DXGI_TYPELESS: return (FormatCode){.linear = stored->dxgi_typeless};
    case BY_FOURCC: return (FormatCode){stored->fourcc[0], stored->fourcc[1]};
    case BY_VULKAN: return stored->vulkan;
    default:
        return stored->gl_internal.linear ? stored->gl_internal
                                          : (FormatCode){own->gl_internal, own->gl_internal_srgb};
    }
}

const StoredFormat *stored_format_find(Numbering numbering, uint32_t code) {
    for (size_t i = 0; code != 0 && i < G_N_ELEMENTS(STORED_FORMATS); i++) {
        const FormatCode candidate = code_of(&STORED_FORMATS[i], numbering);
        if (code == candidate.linear || code == candidate.srgb) {
            return &STORED_FORMATS[i];
        }
    }
    return NULL;
}

const StoredFormat *stored_format_for_gl(uint32_t gl_format, uint32_t gl_type) {
    for (size_t i = 0; gl_type != 0 && i < G_N_ELEMENTS(STORED_FORMATS); i++) {
        const StoredFormat *stored = &STORED_FORMATS[i];
        const FormatInfo *own = format_info(stored->format);
        if (stored->gl_type ? stored->gl_format == gl_format && stored->gl_type == gl_type
                            : own->gl_format == gl_format && own->gl_type == gl_type) {
            return stored;
        }
    }
    return NULL;
}

const StoredFormat *stored_format_of(PixelFormat format) {
    const StoredFormat *stored = STORED_FORMATS;
    while (stored->format != format) {
        stored++;
    }
    return stored;
}

void stored_format_describe(const StoredFormat *stored, Image *image) {
    if (is_packed(stored)) {
        packing_describe(&stored->packing, image);
        return;
    }
    image->format = stored->format;
    memcpy(image->swizzle, stored->swizzle, sizeof image->swizzle);
    g_strlcpy(image->origin.format, stored->name ? stored->name : format_info(stored->format)->name,
              sizeof image->origin.format);
}

static size_t blocks_across(const Image *image, uint32_t level) {
    return format_blocks_across(image->format, level_extent(image->width, level));
}

size_t stored_row_size(const StoredFormat *stored, const Image *image, uint32_t level) {
    return blocks_across(image, level) *
           (is_packed(stored) ? stored->packing.bytes : format_info(image->format)->block_bytes);
}

size_t stored_row_count(const Image *image, uint32_t level) {
    return (size_t)format_blocks_down(image->format, level_extent(image->height, level)) *
           image_layer_count(image, level) * image->faces;
}

void stored_rows_unpack(const StoredFormat *stored, const Image *image, uint32_t level,
                        const uint8_t *rows, size_t stride, size_t count, uint8_t *out) {
    const size_t across = blocks_across(image, level);
    const size_t row_bytes = across * format_info(image->format)->block_bytes;
    for (size_t y = 0; y < count; y++) {
        if (is_packed(stored)) {
            packing_unpack(&stored->packing, rows + y * stride, across, out + y * row_bytes);
        } else {
            memcpy(out + y * row_bytes, rows + y * stride, row_bytes);
        }
    }
}
