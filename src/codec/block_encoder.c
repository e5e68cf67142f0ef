// BC1, BC3, BC4 and BC5 out, through stb_dxt.
#include "codec/encode.h"
#include "image/convert.h"
#include "os/parallel.h"

#include <stb_dxt.h>
#include <stdatomic.h>
#include <string.h>

enum { SIDE = 4, TEXELS = SIDE * SIDE, ALPHA = 3, HALF_ALPHA = 128 };

typedef uint8_t Block[TEXELS][4];

static uint32_t distance_to_mix(const uint8_t texel[4], const uint16_t ends[2], uint32_t index) {
    static const uint32_t shifts[] = {11, 5, 0}, tops[] = {31, 63, 31};
    uint32_t sum = 0;
    for (int c = 0; c < 3; c++) {
        // Indices 0 and 1 are the ends, and 2 lies halfway.
        const uint32_t first = (uint32_t)ends[index % 2] >> shifts[c] & tops[c];
        const uint32_t second = (uint32_t)ends[index > 0] >> shifts[c] & tops[c];
        const int difference = (int)((first + second) * 255 / (2 * tops[c])) - texel[c];
        sum += (uint32_t)(difference * difference);
    }
    return sum;
}

// stb_dxt writes only opaque BC1. With its ends in rising order, a block has three colours and a
// transparent index instead of four colours.
static void encode_bc1(Block block, uint8_t *out) {
    uint32_t clear = 0;
    for (uint32_t i = 0; i < TEXELS; i++) {
        clear |= (uint32_t)(block[i][ALPHA] < HALF_ALPHA) << i;
    }
    const int first_solid = __builtin_ctz(~clear) % TEXELS;
    for (uint32_t i = 0; i < TEXELS; i++) {
        // Colour that won't show must not pull on the ends.
        memmove(block[i], block[clear >> i & 1 ? first_solid : (int)i], 3);
        block[i][ALPHA] = UINT8_MAX;
    }
    stb_compress_dxt_block(out, block[0], false, STB_DXT_HIGHQUAL);
    if (!clear) {
        return;
    }
    uint16_t found[2];
    memcpy(found, out, sizeof found);
    const uint16_t ends[2] = {MIN(found[0], found[1]), MAX(found[0], found[1])};
    uint32_t indices = 0;
    for (uint32_t i = 0; i < TEXELS; i++) {
        uint32_t best = 0;
        for (uint32_t index = 1; index < 3; index++) {
            if (distance_to_mix(block[i], ends, index) < distance_to_mix(block[i], ends, best)) {
                best = index;
            }
        }
        indices |= (clear >> i & 1 ? 3 : best) << (2 * i);
    }
    memcpy(out, ends, sizeof ends);
    memcpy(out + sizeof ends, &indices, sizeof indices);
}

static void encode_block(PixelFormat format, Block block, uint8_t *out) {
    if (format == FORMAT_BC1) {
        encode_bc1(block, out);
    } else if (format == FORMAT_BC3) {
        stb_compress_dxt_block(out, block[0], true, STB_DXT_HIGHQUAL);
    } else {
        // BC5 is two BC4 blocks.
        for (size_t c = 0; c < format_info(format)->channels; c++) {
            uint8_t values[TEXELS];
            for (size_t i = 0; i < TEXELS; i++) {
                values[i] = block[i][c];
            }
            stb_compress_bc4_block(out + 8 * c, values);
        }
    }
}

typedef struct Encoding {
    const Image *from, *to;
    uint32_t level;
    const Listener *listener;
    atomic_size_t bytes_done;
} Encoding;

static void encode_blocks(void *context, size_t begin, size_t end) {
    Encoding *job = context;
    const size_t width = level_extent(job->from->width, job->level);
    const size_t height = level_extent(job->from->height, job->level);
    const size_t across = (width + SIDE - 1) / SIDE, down = (height + SIDE - 1) / SIDE;
    const size_t block_bytes = format_info(job->to->format)->block_bytes;
    for (size_t i = begin; i < end; i++) {
        const uint8_t *surface =
            job->from->data[job->level] + i / (across * down) * width * height * 4;
        const size_t left = i % across * SIDE, top = i / across % down * SIDE;
        Block block;
        for (size_t texel = 0; texel < TEXELS; texel++) {
            // A block that overhangs the edge repeats it.
            const size_t x = MIN(left + texel % SIDE, width - 1);
            const size_t y = MIN(top + texel / SIDE, height - 1);
            memcpy(block[texel], surface + (y * width + x) * 4, 4);
        }
        encode_block(job->to->format, block, job->to->data[job->level] + i * block_bytes);
    }
    const size_t bytes = (end - begin) * block_bytes;
    const size_t done = atomic_fetch_add(&job->bytes_done, bytes) + bytes;
    listener_progress(job->listener, "encoding", (double)done / (double)image_size(job->to));
}

bool image_encode(Image *image, PixelFormat format, const Listener *listener, Error *error) {
    enum { BLOCKS_PER_TASK = 1024 };
    const FormatInfo *info = format_info(format);
    if (!format_is_compressed(format)) {
        image_drop_channels(image, info->channels);
        return true;
    }
    Image result = *image;
    result.format = format;
    const bool is_opaque_bc1 = format == FORMAT_BC1 && !image_is_translucent(image);
    g_strlcpy(result.swizzle, is_opaque_bc1 ? "rgb1" : "", sizeof result.swizzle);
    if (!image_allocate(&result, error)) {
        return false;
    }
    Encoding job = {.from = image, .to = &result, .listener = listener};
    for (; job.level < image->levels; job.level++) {
        parallel_for(image_level_size(&result, job.level) / info->block_bytes, BLOCKS_PER_TASK,
                     encode_blocks, &job);
    }
    image_clear(image);
    *image = result;
    return true;
}
