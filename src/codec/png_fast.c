// libpng spends its time in zlib and in undoing the row filters a byte at a time. This inflates in
// one call to libdeflate, and unfilters a whole pixel at a time.
#include "codec/png_fast.h"

#include "codec/decoders.h"
#include "os/memory.h"

#ifdef __SSE2__

#include <emmintrin.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

typedef enum RowFilter { ROW_NONE, ROW_SUB, ROW_UP, ROW_AVERAGE, ROW_PAETH } RowFilter;

// Four bytes in 16-bit lanes. With RGB the fourth belongs to the next pixel, and is never kept.
static inline __m128i load_pixel(const uint8_t *bytes) {
    return _mm_unpacklo_epi8(_mm_loadu_si32(bytes), _mm_setzero_si128());
}

static inline __m128i magnitude(__m128i value) {
    return _mm_max_epi16(value, _mm_sub_epi16(_mm_setzero_si128(), value));
}

static inline __m128i choose(__m128i mask, __m128i if_set, __m128i if_clear) {
    return _mm_or_si128(_mm_and_si128(mask, if_set), _mm_andnot_si128(mask, if_clear));
}

// Whichever of the three is nearest to left + up - corner, in that order on a tie.
static inline __m128i paeth(__m128i left, __m128i up, __m128i corner) {
    const __m128i up_step = _mm_sub_epi16(up, corner), left_step = _mm_sub_epi16(left, corner);
    const __m128i to_left = magnitude(up_step), to_up = magnitude(left_step);
    const __m128i to_corner = magnitude(_mm_add_epi16(up_step, left_step));
    const __m128i other = choose(_mm_cmpgt_epi16(to_up, to_corner), corner, up);
    return choose(_mm_cmpgt_epi16(to_left, _mm_min_epi16(to_up, to_corner)), other, left);
}

// `out` may overlap `in` as long as it starts before it.
static void unfilter_row(RowFilter filter, const uint8_t *in, const uint8_t *above, size_t size,
                         size_t pixel_bytes, uint8_t *out) {
    __m128i left = _mm_setzero_si128(), corner = left;
    for (size_t i = 0; i < size; i += pixel_bytes) {
        const __m128i up = load_pixel(above + i);
        __m128i guess = _mm_setzero_si128();
        switch (filter) {
        case ROW_NONE: break;
        case ROW_SUB: guess = left; break;
        case ROW_UP: guess = up; break;
        case ROW_AVERAGE: guess = _mm_srli_epi16(_mm_add_epi16(left, up), 1); break;
        case ROW_PAETH: guess = paeth(left, up, corner); break;
        }
        left = _mm_add_epi8(load_pixel(in + i), guess);
        corner = up;
        _mm_storeu_si32(out + i, _mm_packus_epi16(left, left));
    }
}

// Each row moves up over the filter bytes before it, which leaves the pixels tightly packed.
static bool unfilter(uint8_t *data, size_t row_bytes, size_t height, size_t pixel_bytes) {
    g_autofree uint8_t *zeros = g_malloc0(row_bytes + 1);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *in = data + y * (row_bytes + 1);
        uint8_t *out = data + y * row_bytes;
        if (in[0] > ROW_PAETH) {
            return false;
        }
        unfilter_row(in[0], in + 1, y ? out - row_bytes : zeros, row_bytes, pixel_bytes, out);
    }
    return true;
}

// False at the end of the file, or for a wrong checksum.
static bool read_chunk(Reader *file, char type[5], Reader *data) {
    const uint32_t length = read_u32(file);
    const uint8_t *start = read_bytes(file, 4);
    *data = read_section(file, length);
    const uint32_t checksum = read_u32(file);
    if (file->overrun || !data->bytes) {
        return false;
    }
    memcpy(type, start, 4);
    return libdeflate_crc32(0, start, (size_t)length + 4) == checksum;
}

static bool read_header(Reader *file, Image *image) {
    // Depth, colour type, compression, filter method and interlacing.
    static const uint64_t rgb8 = 0x0802000000, rgba8 = 0x0806000000;
    char type[5] = "";
    Reader header;
    if (read_number(file, 8) != 0x89504E470D0A1A0A || !read_chunk(file, type, &header) ||
        strcmp(type, "IHDR") != 0) {
        return false;
    }
    image->width = read_u32(&header);
    image->height = read_u32(&header);
    const uint64_t kind = read_number(&header, 5);
    describe_channels(image, COMPONENT_U8, kind == rgb8 ? 3 : 4);
    Error unused;
    return (kind == rgb8 || kind == rgba8) && image_check_limits(image, &unused);
}

// Returns the size of the zlib stream, or 0.
static size_t join_pixel_chunks(Reader *file, uint8_t *stream) {
    char type[5] = "";
    size_t size = 0;
    for (Reader data; read_chunk(file, type, &data);) {
        if (strcmp(type, "IDAT") == 0) {
            memcpy(stream + size, data.bytes, data.size);
            size += data.size;
        } else if (strcmp(type, "IEND") == 0) {
            return size;
        } else if (g_ascii_isupper(type[0]) || strstr("tRNS eXIf", type)) {
            break; // it bears on the pixels
        }
    }
    return 0;
}

bool png_decode_fast(Reader file, Image *image) {
    file.big_endian = true;
    Image result = {0};
    if (!read_header(&file, &result)) {
        return false;
    }
    const size_t pixel_bytes = format_info(result.format)->block_bytes;
    const size_t row_bytes = result.width * pixel_bytes;
    const size_t size = (row_bytes + 1) * result.height;
    g_autofree uint8_t *stream = allocate_pixels(file.size);
    g_autofree uint8_t *data = allocate_pixels(size + 1); // load_pixel reads one past RGB
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    const bool done = stream && data && inflater &&
                      libdeflate_zlib_decompress(inflater, stream, join_pixel_chunks(&file, stream),
                                                 data, size, NULL) == LIBDEFLATE_SUCCESS &&
                      unfilter(data, row_bytes, result.height, pixel_bytes);
    libdeflate_free_decompressor(inflater);
    if (done) {
        result.data[0] = g_steal_pointer(&data);
        *image = result;
    }
    return done;
}

#else

bool png_decode_fast(G_GNUC_UNUSED Reader file, G_GNUC_UNUSED Image *image) {
    return false;
}

#endif
