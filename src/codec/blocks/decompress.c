#include "codec/blocks/decompress.h"

#include "codec/blocks/bc6h.h"
#include "codec/blocks/bc7.h"
#include "codec/blocks/eac.h"
#include "codec/blocks/etc2.h"
#include "codec/blocks/s3tc.h"
#include "os/parallel.h"

#include <string.h>

enum { BLOCKS_PER_TASK = 4096 };

static const struct {
    BlockDecoder *decode;
    PixelFormat plain_format;
} DECODERS[FORMAT_COUNT] = {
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

// One level. Its rows of blocks are numbered straight through every face and layer.
typedef struct BlockRows {
    BlockDecoder *decode;
    const uint8_t *blocks;
    uint8_t *texels;
    size_t block_bytes, texel_bytes;
    size_t width, height, blocks_across, blocks_down;
} BlockRows;

// A size that the compiler knows makes each row one move in place of a call.
static inline void copy_row(uint8_t *to, const uint8_t *from, size_t size) {
    switch (size) {
    case 16: memcpy(to, from, 16); break;
    case 32: memcpy(to, from, 32); break;
    default: memcpy(to, from, size);
    }
}

static void decode_rows(void *context, size_t begin, size_t end) {
    const BlockRows rows = *(const BlockRows *)context;
    const size_t stride = rows.width * rows.texel_bytes;
    const size_t block_stride = BLOCK_SIDE * rows.texel_bytes;
    const uint8_t *block = rows.blocks + begin * rows.blocks_across * rows.block_bytes;
    for (size_t row = begin; row < end; row++) {
        const size_t surface = row / rows.blocks_down, top = row % rows.blocks_down * BLOCK_SIDE;
        const size_t height = MIN(rows.height - top, BLOCK_SIDE);
        uint8_t *out = rows.texels + (surface * rows.height + top) * stride;
        for (size_t left = 0; left < stride; left += block_stride, block += rows.block_bytes) {
            BlockTexels texels;
            rows.decode(block, &texels);
            for (size_t y = 0; y < height; y++) {
                copy_row(out + y * stride + left, (const uint8_t *)&texels + y * block_stride,
                         MIN(stride - left, block_stride));
            }
        }
    }
}

bool image_decompress(Image *image, Error *error) {
    g_assert(DECODERS[image->format].decode);
    Image plain = *image;
    plain.format = DECODERS[image->format].plain_format;
    if (!image_allocate(&plain, error)) {
        return false;
    }
    for (uint32_t level = 0; level < image->levels; level++) {
        BlockRows rows = {
            .decode = DECODERS[image->format].decode,
            .blocks = image->data[level],
            .texels = plain.data[level],
            .block_bytes = format_info(image->format)->block_bytes,
            .texel_bytes = format_info(plain.format)->block_bytes,
            .width = level_extent(image->width, level),
            .height = level_extent(image->height, level),
        };
        rows.blocks_across = (rows.width + BLOCK_SIDE - 1) / BLOCK_SIDE;
        rows.blocks_down = (rows.height + BLOCK_SIDE - 1) / BLOCK_SIDE;
        parallel_for(rows.blocks_down * image->faces * image_layer_count(image, level),
                     MAX(BLOCKS_PER_TASK / rows.blocks_across, 1), decode_rows, &rows);
    }
    image_clear(image);
    *image = plain;
    return true;
}
