#include "codec/encode.h"

#include "codec/writable_format.h"
#include "image/convert.h"
#include "os/parallel.h"

#include <stdatomic.h>
#include <string.h>

typedef struct Encoding {
    const Image *from, *to;
    BlockEncoder *encode;
    uint32_t level;
    const Listener *listener;
    atomic_size_t bytes_done;
} Encoding;

static void encode_blocks(void *context, size_t begin, size_t end) {
    Encoding *job = context;
    const size_t width = level_extent(job->from->width, job->level);
    const size_t height = level_extent(job->from->height, job->level);
    const size_t across = (width + BLOCK_SIDE - 1) / BLOCK_SIDE;
    const size_t down = (height + BLOCK_SIDE - 1) / BLOCK_SIDE;
    const size_t block_bytes = format_info(job->to->format)->block_bytes;
    for (size_t i = begin; i < end; i++) {
        const uint8_t *surface =
            job->from->data[job->level] + i / (across * down) * width * height * 4;
        const size_t left = i % across * BLOCK_SIDE, top = i / across % down * BLOCK_SIDE;
        TexelSquare texels;
        for (size_t texel = 0; texel < BLOCK_TEXELS; texel++) {
            // A block that overhangs the edge repeats it.
            const size_t x = MIN(left + texel % BLOCK_SIDE, width - 1);
            const size_t y = MIN(top + texel / BLOCK_SIDE, height - 1);
            memcpy(texels[texel], surface + (y * width + x) * 4, 4);
        }
        job->encode(texels, job->to->data[job->level] + i * block_bytes);
    }
    const size_t bytes = (end - begin) * block_bytes;
    const size_t done = atomic_fetch_add(&job->bytes_done, bytes) + bytes;
    listener_progress(job->listener, "encoding", (double)done / (double)image_size(job->to));
}

bool image_encode(Image *image, PixelFormat format, const Listener *listener, Error *error) {
    enum { BLOCKS_PER_TASK = 1024 };
    const FormatInfo *info = format_info(format);
    const WritableFormat *writable = writable_format(format);
    g_assert(image->format == FORMAT_RGBA8 && writable && writable_format_encodes(writable));
    if (!format_is_compressed(format)) {
        image_drop_channels(image, info->channels);
        return true;
    }
    Image result = *image;
    result.format = format;
    const bool is_opaque_bc1 = format == FORMAT_BC1 && !image_is_translucent(image);
    const char *swizzle = is_opaque_bc1 ? "rgb1" : info->channels == 1 ? "rrr1" : "";
    g_strlcpy(result.swizzle, swizzle, sizeof result.swizzle);
    if (!image_allocate(&result, error)) {
        return false;
    }
    Encoding job = {.from = image, .to = &result, .encode = writable->encode, .listener = listener};
    for (; job.level < image->levels; job.level++) {
        parallel_for(image_level_size(&result, job.level) / info->block_bytes, BLOCKS_PER_TASK,
                     encode_blocks, &job);
    }
    image_clear(image);
    *image = result;
    return true;
}
