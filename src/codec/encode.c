#include "codec/encode.h"

#include "codec/blocks/astc.h"
#include "codec/writable_format.h"
#include "image/convert.h"
#include "os/parallel.h"

#include <stdatomic.h>
#include <string.h>

enum { BLOCKS_PER_RUN = 64, BLOCKS_PER_TASK = 16 * BLOCKS_PER_RUN };

typedef struct Encoding {
    const Image *from, *to;
    Effort effort;
    uint32_t level;
    const Listener *listener;
    atomic_size_t bytes_done;
} Encoding;

// `index` counts through every layer and face. A block that overhangs the edge repeats it.
static inline void gather_block(const Encoding *job, uint32_t width, uint32_t height, size_t index,
                                size_t texel_bytes, BlockTexels *texels) {
    const size_t across = (width + BLOCK_SIDE - 1) / BLOCK_SIDE,
                 down = (height + BLOCK_SIDE - 1) / BLOCK_SIDE;
    const size_t row_of_blocks = index / across, left = index % across * BLOCK_SIDE;
    const size_t surface = row_of_blocks / down, top = row_of_blocks % down * BLOCK_SIDE;
    for (size_t y = 0; y < BLOCK_SIDE; y++) {
        const uint8_t *row = job->from->data[job->level] +
                             (surface * height + MIN(top + y, height - 1)) * width * texel_bytes;
        uint8_t *to = (uint8_t *)texels + y * BLOCK_SIDE * texel_bytes;
        if (left + BLOCK_SIDE <= width) {
            memcpy(to, row + left * texel_bytes, BLOCK_SIDE * texel_bytes);
            continue;
        }
        for (size_t x = 0; x < BLOCK_SIDE; x++) {
            memcpy(to + x * texel_bytes, row + MIN(left + x, width - 1) * texel_bytes, texel_bytes);
        }
    }
}

static void encode_blocks(void *context, size_t begin, size_t end) {
    Encoding *job = context;
    const uint32_t width = level_extent(job->from->width, job->level);
    const uint32_t height = level_extent(job->from->height, job->level);
    const size_t block_bytes = format_info(job->to->format)->block_bytes;
    RunEncoder *encode = writable_format(job->to->format)->encode;
    for (size_t first = begin; first < end; first += BLOCKS_PER_RUN) {
        const size_t count = MIN(end - first, (size_t)BLOCKS_PER_RUN);
        BlockTexels run[BLOCKS_PER_RUN];
        for (size_t i = 0; i < count; i++) {
            // Two calls, so that each copies a size that the compiler knows.
            if (job->from->format == FORMAT_RGBA8) {
                gather_block(job, width, height, first + i, sizeof run->u8[0], &run[i]);
            } else {
                gather_block(job, width, height, first + i, sizeof run->f32[0], &run[i]);
            }
        }
        encode(run, count, job->effort, job->to->data[job->level] + first * block_bytes);
    }
    const size_t bytes = (end - begin) * block_bytes;
    const size_t done = atomic_fetch_add(&job->bytes_done, bytes) + bytes;
    listener_progress(job->listener, "encoding", (double)done / (double)image_size(job->to));
}

static bool encode_levels(const Image *from, const Image *to, Effort effort,
                          const Listener *listener, Error *error) {
    if (format_is_astc(to->format)) {
        return astc_encode(from, to, effort, listener, error);
    }
    Encoding job = {.from = from, .to = to, .effort = effort, .listener = listener};
    for (; job.level < from->levels; job.level++) {
        parallel_for(image_level_size(to, job.level) / format_info(to->format)->block_bytes,
                     BLOCKS_PER_TASK, encode_blocks, &job);
    }
    return true;
}

PixelFormat encoder_input_for(PixelFormat format) {
    return format_is_compressed(format) && !format_info(format)->is_float
               ? FORMAT_RGBA8
               : working_format_for(format);
}

bool image_encode(Image *image, PixelFormat format, Effort effort, const Listener *listener,
                  Error *error) {
    const FormatInfo *info = format_info(format);
    g_assert(image->format == encoder_input_for(format) &&
             writable_format_encodes(writable_format(format)));
    if (!format_is_compressed(format)) {
        if (format_component(format) == COMPONENT_HALF) {
            image_to_halves(image);
        }
        image_drop_channels(image, info->channels);
    } else {
        Image result = *image;
        result.format = format;
        const bool is_opaque_bc1 = format == FORMAT_BC1 && !image_is_translucent(image);
        g_strlcpy(result.swizzle, is_opaque_bc1 ? "rgb1" : "", sizeof result.swizzle);
        if (!image_allocate(&result, error)) {
            return false;
        }
        if (!encode_levels(image, &result, effort, listener, error)) {
            image_clear(&result);
            return false;
        }
        image_clear(image);
        *image = result;
    }
    if (info->channels == 1) {
        g_strlcpy(image->swizzle, "rrr1", sizeof image->swizzle);
    }
    return true;
}
