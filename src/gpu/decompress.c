#include "gpu/decompress.h"

#include "gpu/context.h"
#include "gpu/texture.h"

#include <glad/gl.h>

// Going by tiles lets an image be larger than the largest texture.
enum { TILE_SIDE = 2048, BLOCK_SIDE = 4 };

typedef struct Tile {
    uint32_t level, surface;
    uint32_t x, y, width, height;
} Tile;

static PixelFormat plain_format(PixelFormat format) {
    const FormatInfo *info = format_info(format);
    const bool has_11_bits = format == FORMAT_EAC_R || format == FORMAT_EAC_RG;
    return info->is_float                   ? FORMAT_RGBA32F
           : info->is_signed || has_11_bits ? FORMAT_RGBA16
                                            : FORMAT_RGBA8;
}

static void decompress_tile(const Image *blocks, const Image *plain, Tile tile) {
    const FormatInfo *from = format_info(blocks->format), *to = format_info(plain->format);
    const size_t width = level_extent(blocks->width, tile.level);
    const size_t stride = (width + BLOCK_SIDE - 1) / BLOCK_SIDE * from->block_bytes;
    const uint32_t row_bytes = (tile.width + BLOCK_SIDE - 1) / BLOCK_SIDE * from->block_bytes;
    const uint8_t *in = blocks->data[tile.level] +
                        tile.surface * image_surface_size(blocks, tile.level) +
                        tile.x / BLOCK_SIDE * from->block_bytes;
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    // Never the sRGB form: the stored values are wanted.
    glTextureStorage2D(texture, 1, from->gl_internal, (GLsizei)tile.width, (GLsizei)tile.height);
    for (uint32_t y = 0; y < tile.height; y += BLOCK_SIDE) {
        glCompressedTextureSubImage2D(texture, 0, 0, (GLint)y, (GLsizei)tile.width,
                                      (GLsizei)MIN(tile.height - y, BLOCK_SIDE), from->gl_internal,
                                      (GLsizei)row_bytes, in + (tile.y + y) / BLOCK_SIDE * stride);
    }
    uint8_t *out = plain->data[tile.level] + tile.surface * image_surface_size(plain, tile.level) +
                   (tile.y * width + tile.x) * to->block_bytes;
    glPixelStorei(GL_PACK_ROW_LENGTH, (GLint)width);
    glGetTextureImage(texture, 0, GL_RGBA, from->is_signed ? GL_SHORT : to->gl_type,
                      (GLsizei)(((tile.height - 1) * width + tile.width) * to->block_bytes), out);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glDeleteTextures(1, &texture);
}

static void make_unsigned(const Image *image, uint32_t level, uint32_t channels) {
    uint16_t *values = (uint16_t *)image->data[level];
    for (size_t i = 0; i < image_level_size(image, level) / sizeof *values; i++) {
        const int32_t value = MAX((int16_t)values[i], -INT16_MAX);
        const bool is_alpha = i % 4 == 3;
        values[i] = i % 4 < channels ? (uint16_t)(value + INT16_MAX + (value >= 0))
                    : is_alpha       ? UINT16_MAX
                                     : 0;
    }
}

bool gpu_decompress(Image *image, Error *error) {
    const FormatInfo *format = format_info(image->format);
    Image plain = *image;
    plain.format = plain_format(image->format);
    if (!texture_check_format(image->format, error) || !image_allocate(&plain, error)) {
        return false;
    }
    for (uint32_t level = 0; level < image->levels; level++) {
        const uint32_t width = level_extent(image->width, level);
        const uint32_t height = level_extent(image->height, level);
        for (uint32_t i = 0; i < image_layer_count(image, level) * image->faces; i++) {
            for (uint32_t y = 0; y < height; y += TILE_SIDE) {
                for (uint32_t x = 0; x < width; x += TILE_SIDE) {
                    decompress_tile(image, &plain,
                                    (Tile){level, i, x, y, MIN(width - x, TILE_SIDE),
                                           MIN(height - y, TILE_SIDE)});
                }
            }
        }
        if (format->is_signed) {
            make_unsigned(&plain, level, format->channels);
        }
    }
    if (!gpu_check(error)) {
        image_clear(&plain);
        return false;
    }
    image_clear(image);
    *image = plain;
    return true;
}
