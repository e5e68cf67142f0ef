#include "codec/blocks/decompress.h"

#include "codec/blocks/astc.h"
#include "codec/blocks/bc6h.h"
#include "codec/blocks/bc7.h"
#include "codec/blocks/eac.h"
#include "codec/blocks/etc2.h"
#include "codec/blocks/grid.h"
#include "codec/blocks/s3tc.h"

static const struct {
    BlockDecoder *decode;
    PixelFormat plain_format;
} DECODERS[FORMAT_ASTC] = {
    [FORMAT_BC1] = {bc1_decode, FORMAT_RGBA8},
    [FORMAT_BC2] = {bc2_decode, FORMAT_RGBA8},
    [FORMAT_BC3] = {bc3_decode, FORMAT_RGBA8},
    [FORMAT_BC4] = {bc4_decode, FORMAT_RGBA8},
    [FORMAT_BC4_SIGNED] = {bc4_signed_decode, FORMAT_RGBA16},
    [FORMAT_BC5] = {bc5_decode, FORMAT_RGBA8},
    [FORMAT_BC5_SIGNED] = {bc5_signed_decode, FORMAT_RGBA16},
    [FORMAT_BC6H] = {bc6h_decode, FORMAT_RGBA32F},
    [FORMAT_BC6H_SIGNED] = {bc6h_signed_decode, FORMAT_RGBA32F},
    [FORMAT_BC7] = {bc7_decode, FORMAT_RGBA8},
    [FORMAT_ETC2_RGB] = {etc2_rgb_decode, FORMAT_RGBA8},
    [FORMAT_ETC2_RGB_A1] = {etc2_rgb_a1_decode, FORMAT_RGBA8},
    [FORMAT_ETC2_RGBA] = {etc2_rgba_decode, FORMAT_RGBA8},
    [FORMAT_EAC_R] = {eac_r_decode, FORMAT_RGBA16},
    [FORMAT_EAC_R_SIGNED] = {eac_r_signed_decode, FORMAT_RGBA16},
    [FORMAT_EAC_RG] = {eac_rg_decode, FORMAT_RGBA16},
    [FORMAT_EAC_RG_SIGNED] = {eac_rg_signed_decode, FORMAT_RGBA16},
};

typedef struct BlockRows {
    BlockDecoder *decode;
    const uint8_t *blocks;
    size_t block_bytes;
    BlockGrid grid;
} BlockRows;

static void decode_rows(void *context, size_t begin, size_t end) {
    const BlockRows rows = *(const BlockRows *)context;
    const uint8_t *block = rows.blocks + begin * rows.grid.across * rows.block_bytes;
    for (size_t row = begin; row < end; row++) {
        const BlockStrip strip = block_grid_strip(&rows.grid, row);
        for (size_t column = 0; column < rows.grid.across; column++, block += rows.block_bytes) {
            BlockTexels texels;
            rows.decode(block, &texels);
            block_strip_store(strip, column, &texels);
        }
    }
}

static void decode_levels(const Image *image, const Image *plain) {
    for (uint32_t level = 0; level < image->levels; level++) {
        BlockRows rows = {
            .decode = DECODERS[image->format].decode,
            .blocks = image->data[level],
            .block_bytes = format_info(image->format)->block_bytes,
            .grid = block_grid(plain, level),
        };
        block_grid_for_rows(&rows.grid, decode_rows, &rows);
    }
}

PixelFormat decompressed_format(PixelFormat format) {
    if (format_is_astc(format)) {
        return format_info(format)->is_float ? FORMAT_RGBA32F : FORMAT_RGBA8;
    }
    return DECODERS[format].plain_format;
}

bool image_decompress(Image *image, Error *error) {
    g_assert(format_is_compressed(image->format));
    Image plain = *image;
    plain.format = decompressed_format(image->format);
    if (!image_allocate(&plain, error)) {
        return false;
    }
    if (!format_is_astc(image->format)) {
        decode_levels(image, &plain);
    } else if (!astc_decode(image, &plain, error)) {
        image_clear(&plain);
        return false;
    }
    image_clear(image);
    *image = plain;
    return true;
}
