// Undoes the row filters in place, a whole pixel at a time.
#include "codec/png_fast.h"

#include "os/memory.h"

#ifdef __SSE2__

#include <emmintrin.h>

typedef enum RowFilter { ROW_NONE, ROW_SUB, ROW_UP, ROW_AVERAGE, ROW_PAETH } RowFilter;

// Each load and store moves the bytes of the largest pixel. Those past a smaller one are not kept.
enum { PIXEL_ROOM = 8 };

// In 16-bit lanes.
static inline __m128i load_pixel(const uint8_t *bytes) {
    return _mm_unpacklo_epi8(_mm_loadu_si64(bytes), _mm_setzero_si128());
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

// `out` may overlap `in` as long as it starts PIXEL_ROOM bytes before it.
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
        _mm_storeu_si64(out + i, _mm_packus_epi16(left, left));
    }
}

// Each row moves up over the filter bytes before it, which leaves the pixels tightly packed.
static bool unfilter(uint8_t *data, size_t row_bytes, size_t height, size_t pixel_bytes) {
    g_autofree uint8_t *zeros = g_malloc0(row_bytes + PIXEL_ROOM);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *in = data + PIXEL_ROOM + y * (row_bytes + 1);
        uint8_t *out = data + y * row_bytes;
        if (in[0] > ROW_PAETH) {
            return false;
        }
        unfilter_row(in[0], in + 1, y ? out - row_bytes : zeros, row_bytes, pixel_bytes, out);
    }
    return true;
}

static void swap_bytes(uint16_t *samples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        samples[i] = GUINT16_FROM_BE(samples[i]);
    }
}

bool png_fast_takes(const PngChunks *png) {
    const bool is_direct = png->color_type != PNG_PALETTE && !png->transparency.size;
    return is_direct && png->depth >= 8 && !png->interlaced && !png->is_apple;
}

uint8_t *png_fast_decode(const PngChunks *png, Error *error) {
    const size_t pixel_bytes = png->samples * png->depth / 8, row_bytes = png->width * pixel_bytes;
    g_autofree uint8_t *data = allocate_pixels(PIXEL_ROOM + png_filtered_size(png) + PIXEL_ROOM);
    if (!data) {
        error_set(error, "out of memory");
        return NULL;
    }
    if (!png_inflate(png, data + PIXEL_ROOM, error)) {
        return NULL;
    }
    if (!unfilter(data, row_bytes, png->height, pixel_bytes)) {
        (void)DAMAGED(error, "a row has an unknown filter");
        return NULL;
    }
    if (png->depth == 16) {
        swap_bytes((uint16_t *)data, row_bytes * png->height / 2);
    }
    return g_steal_pointer(&data);
}

#else

bool png_fast_takes(G_GNUC_UNUSED const PngChunks *png) {
    return false;
}

uint8_t *png_fast_decode(G_GNUC_UNUSED const PngChunks *png, G_GNUC_UNUSED Error *error) {
    g_assert_not_reached();
}

#endif
