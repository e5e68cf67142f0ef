#include "codec/ktx_writer.h"

#include "codec/ktx.h"
#include "codec/stored_format.h"
#include "codec/writable_format.h"
#include "os/parallel.h"
#include "os/stream.h"

#include <string.h>
#include <zstd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ZSTD_CCtx, ZSTD_freeCCtx)

static uint8_t primaries_of(const Image *image) {
    enum { UNSPECIFIED = 0 };
    if (image->profile) {
        return image->profile->primaries.ktx2;
    }
    return image->usage == USAGE_COLOR ? PRIMARIES_SRGB->ktx2 : UNSPECIFIED;
}

static bool is_opaque_bc1(const Image *image) {
    return image->format == FORMAT_BC1 && image->swizzle[3] == '1';
}

// The samples share a block equally, but for ETC2's one bit of alpha, which lies among its colour.
static Ktx2Sample sample_of(const Image *image, const WritableFormat *writable, uint32_t index,
                            bool is_srgb) {
    enum { FLOAT_ONE = 0x3F800000 };
    const uint32_t sign = 1U << 31;
    const FormatInfo *format = format_info(image->format);
    const bool overlaps = image->format == FORMAT_ETC2_RGB_A1;
    const uint32_t bits = 8U * format->block_bytes / (overlaps ? 1U : writable->sample_count);
    Ktx2Sample sample = {
        .bit_offset = (uint16_t)(overlaps ? 0 : index * bits),
        .bits_less_one = (uint8_t)(bits - 1),
        .channel = is_opaque_bc1(image) ? KTX2_BC_COLOR : writable->samples[index],
        .upper = bits < 32 ? (1U << bits) - 1 : UINT32_MAX,
    };
    if (is_srgb && sample.channel == KTX2_ALPHA) {
        sample.channel |= KTX2_LINEAR;
    } else if (format->is_float) {
        sample.channel |= KTX2_FLOAT | (image->format == FORMAT_BC6H ? 0 : KTX2_SIGNED);
        sample.lower = sample.channel & KTX2_SIGNED ? sign | FLOAT_ONE : 0;
        sample.upper = FLOAT_ONE;
    } else if (format->is_signed) {
        sample.channel |= KTX2_SIGNED;
        sample.lower = sign;
        sample.upper = INT32_MAX;
    }
    return sample;
}

static void write_descriptor(const Image *image, bool is_srgb, FILE *stream) {
    const FormatInfo *format = format_info(image->format);
    const WritableFormat *writable = writable_format(image->format);
    const size_t size = sizeof(Ktx2Descriptor) + writable->sample_count * sizeof(Ktx2Sample);
    const Ktx2Descriptor descriptor = {
        .total_size = (uint32_t)size,
        .version = 2,
        .block_size = (uint16_t)(size - sizeof descriptor.total_size),
        .model = writable->model,
        .primaries = primaries_of(image),
        .transfer = is_srgb ? KTX2_TRANSFER_SRGB : KTX2_TRANSFER_LINEAR,
        .flags = image->premultiplied ? KTX2_FLAG_PREMULTIPLIED : 0,
        .sides_less_one = {format->block_width - 1, format->block_height - 1},
        .plane_bytes = {format->block_bytes},
    };
    fwrite(&descriptor, sizeof descriptor, 1, stream);
    for (uint32_t i = 0; i < writable->sample_count; i++) {
        const Ktx2Sample sample = sample_of(image, writable, i, is_srgb);
        fwrite(&sample, sizeof sample, 1, stream);
    }
}

static uint64_t position(FILE *stream) {
    return (uint64_t)stream_tell(stream);
}

static void pad_to(uint64_t multiple, FILE *stream) {
    for (uint64_t at = position(stream); at % multiple != 0; at++) {
        fputc(0, stream);
    }
}

static void write_key(const char *key, const char *value, FILE *stream) {
    const uint32_t size = (uint32_t)(strlen(key) + 1 + strlen(value) + 1);
    fwrite(&size, sizeof size, 1, stream);
    fprintf(stream, "%s%c%s%c", key, 0, value, 0);
    pad_to(4, stream);
}

static bool write_zstd(const uint8_t *bytes, size_t size, const Listener *listener, FILE *stream,
                       Error *error) {
    enum { LEVEL = 9, STEP = 1 << 20 };
    g_autoptr(ZSTD_CCtx) zstd = ZSTD_createCCtx();
    if (!zstd) {
        return FAIL(error, "out of memory");
    }
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, LEVEL);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_nbWorkers, size > STEP ? (int)parallel_thread_count() : 0);
    ZSTD_CCtx_setPledgedSrcSize(zstd, size);
    g_autofree uint8_t *buffer = g_malloc(STEP);
    ZSTD_inBuffer in = {.src = bytes, .size = size};
    for (size_t pending = 1; pending > 0 && !ferror(stream);) {
        ZSTD_outBuffer out = {.dst = buffer, .size = STEP};
        pending = ZSTD_compressStream2(zstd, &out, &in, ZSTD_e_end);
        if (ZSTD_isError(pending)) {
            return FAIL(error, "zstd: %s", ZSTD_getErrorName(pending));
        }
        fwrite(buffer, 1, out.pos, stream);
        listener_progress(listener, "compressing",
                          pending ? 0.99 * (double)in.pos / (double)size : 1);
    }
    return true;
}

bool ktx2_write(const Image *image, bool zstd, const Listener *listener, FILE *stream,
                Error *error) {
    enum { VULKAN_BC1_RGB = 131 };
    const FormatCode code = is_opaque_bc1(image)
                                ? stored_format_find(BY_VULKAN, VULKAN_BC1_RGB)->vulkan
                                : stored_format_of(image->format)->vulkan;
    const FormatInfo *format = format_info(image->format);
    const bool is_plain = !format_is_compressed(image->format);
    // 16 bits have no sRGB twin, and say it in the descriptor alone.
    const bool is_srgb = image->color_space == COLOR_SPACE_SRGB && (code.srgb || is_plain);
    Ktx2Header header = {
        .vulkan_format = is_srgb && code.srgb ? code.srgb : code.linear,
        .type_size = is_plain ? format->block_bytes / format->channels : 1,
        .width = image->width,
        .height = image->height,
        .layers = image->is_array ? image->layers : 0,
        .faces = image->faces,
        .levels = image->levels,
        .supercompression = zstd ? KTX2_ZSTD : KTX2_PLAIN,
        .descriptor_offset = (uint32_t)(sizeof header + image->levels * sizeof(Ktx2Level)),
    };
    memcpy(header.identifier, KTX2_IDENTIFIER, sizeof header.identifier);

    // The header and the index come last, once the places of the rest are known.
    stream_seek(stream, header.descriptor_offset);
    write_descriptor(image, is_srgb, stream);
    header.keys_offset = (uint32_t)position(stream);
    header.descriptor_size = header.keys_offset - header.descriptor_offset;
    write_key("KTXorientation", "rd", stream);
    if (format->channels == 1 && image->swizzle[1] == 'r') {
        write_key("KTXswizzle", "rrr1", stream);
    } else if (format->channels == 4 && image->swizzle[3] == '1' && !is_opaque_bc1(image)) {
        write_key("KTXswizzle", "rgb1", stream);
    }
    write_key("KTXwriter", "mipwalk", stream);
    if (format->is_float && image->usage != USAGE_COLOR) {
        write_key(KTX2_USAGE_KEY, USAGE_NAMES[image->usage], stream);
    }
    header.keys_size = (uint32_t)position(stream) - header.keys_offset;

    // The smallest level is first. Plain levels start at a multiple of both 4 and the block's size.
    uint32_t alignment = format->block_bytes;
    while (alignment % 4 != 0) {
        alignment *= 2;
    }
    Ktx2Level index[IMAGE_MAX_LEVELS];
    for (uint32_t level = image->levels; level-- > 0;) {
        const size_t size = image_level_size(image, level);
        pad_to(zstd ? 1 : alignment, stream);
        const uint64_t offset = position(stream);
        if (!zstd) {
            fwrite(image->data[level], 1, size, stream);
        } else if (!write_zstd(image->data[level], size, listener, stream, error)) {
            return false;
        }
        index[level] = (Ktx2Level){offset, position(stream) - offset, size};
    }
    stream_seek(stream, 0);
    fwrite(&header, sizeof header, 1, stream);
    fwrite(index, sizeof *index, image->levels, stream);
    return true;
}
