// Threads read their neighbours' rows while these are padded. That is safe, as padding changes only
// hidden colour, which weighs nothing.
#include "mip/pad.h"

#include "mip/taps.h"
#include "mip/texel.h"
#include "os/parallel.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    TEXELS_PER_TASK = 1 << 16,
    SPAN = 64, // texels that are tested together, as the bits of one word
};

typedef struct Padding {
    const Image *image;
    uint32_t level, width, height;
    Wrap wrap_u, wrap_v;
} Padding;

// A row, the two beside it, and the row of the next level that covers it.
typedef struct Rows {
    uint8_t *near[3];
    const uint8_t *parent;
} Rows;

static bool is_visible(const Padding *padding, const uint8_t *row, uint32_t x) {
    const PixelFormat format = padding->image->format;
    return format == FORMAT_RGBA8 ? row[4 * x + ALPHA] : channel_load(format, row, x, ALPHA) > 0;
}

// Bit i stands for texel begin + i.
static inline uint64_t visible_bits(const Padding *padding, const uint8_t *row, uint32_t begin,
                                    uint32_t count) {
    uint64_t bits = 0;
    uint32_t i = 0;
#ifdef __SSE2__
    for (; padding->image->format == FORMAT_RGBA8 && i + 16 <= count; i += 16) {
        const __m128i *texels = (const __m128i *)(row + 4 * (begin + i));
        __m128i alphas[4];
        for (size_t j = 0; j < 4; j++) {
            alphas[j] = _mm_srli_epi32(_mm_loadu_si128(texels + j), 24);
        }
        const __m128i bytes = _mm_packus_epi16(_mm_packs_epi32(alphas[0], alphas[1]),
                                               _mm_packs_epi32(alphas[2], alphas[3]));
        bits |= (uint64_t)(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_setzero_si128())) ^ 0xFFFF)
                << i;
    }
#endif
    for (; i < count; i++) {
        bits |= (uint64_t)is_visible(padding, row, begin + i) << i;
    }
    return bits;
}

static uint32_t column_at(const Padding *padding, int32_t x) {
    return (uint32_t)x < padding->width ? (uint32_t)x
                                        : wrap_index(x, padding->width, padding->wrap_u);
}

// The texels of a span that have a visible one in the 3 x 3 round them.
static uint64_t touching_bits(const Padding *padding, const Rows *rows, uint32_t begin,
                              uint32_t count, uint64_t visible) {
    visible |= visible_bits(padding, rows->near[0], begin, count) |
               visible_bits(padding, rows->near[2], begin, count);
    uint64_t touching = visible | visible << 1 | visible >> 1;
    const uint32_t before = column_at(padding, (int32_t)begin - 1);
    const uint32_t after = column_at(padding, (int32_t)(begin + count));
    for (size_t r = 0; r < 3; r++) {
        touching |= (uint64_t)is_visible(padding, rows->near[r], before) |
                    (uint64_t)is_visible(padding, rows->near[r], after) << (count - 1);
    }
    return touching;
}

static void take_parents(const Padding *padding, const Rows *rows, uint32_t begin, uint32_t count) {
    const size_t size = texel_size(padding->image->format);
    uint32_t x = begin;
#ifdef __SSE2__
    for (; padding->image->format == FORMAT_RGBA8 && x + 4 <= begin + count; x += 4) {
        __m128i *texels = (__m128i *)(rows->near[1] + 4 * x);
        const __m128i own = _mm_loadu_si128(texels);
        const __m128i parents = _mm_loadl_epi64((const __m128i *)(rows->parent + 2 * x));
        const __m128i hidden = _mm_cmpeq_epi32(_mm_srli_epi32(own, 24), _mm_setzero_si128());
        const __m128i taken = _mm_srli_epi32(hidden, 8);
        _mm_storeu_si128(texels, (own & ~taken) | (_mm_unpacklo_epi32(parents, parents) & taken));
    }
#endif
    for (; x < begin + count; x++) {
        if (!is_visible(padding, rows->near[1], x)) {
            const size_t parent = MIN(x / 2, level_extent(padding->width, 1) - 1);
            memcpy(rows->near[1] + x * size, rows->parent + parent * size, size / 4 * ALPHA);
        }
    }
}

// The mean is of the stored values: any blend of its neighbours suits a texel that doesn't show.
static void take_neighbours(const Padding *padding, const Rows *rows, uint32_t x) {
    const PixelFormat format = padding->image->format;
    Texel sum = {0};
    for (int32_t dx = -1; dx <= 1; dx++) {
        const uint32_t column = column_at(padding, (int32_t)x + dx);
        for (size_t r = 0; r < 3; r++) {
            const Texel texel = texel_load(format, rows->near[r], column);
            const float weight = clamp_unit(texel.c[ALPHA]);
            for (size_t c = 0; c < ALPHA; c++) {
                sum.c[c] += weight * texel.c[c];
            }
            sum.c[ALPHA] += weight;
        }
    }
    for (size_t c = 0; c < ALPHA; c++) {
        channel_store(format, rows->near[1], x, c, sum.c[c] / sum.c[ALPHA]);
    }
}

// The same for RGBA8, with the sums of red, green and blue side by side in one word.
static void take_neighbour_bytes(const Padding *padding, const Rows *rows, uint32_t x) {
    enum { BITS = 20 }; // for eight products of two bytes
    uint64_t sums = 0;
    uint32_t weights = 0;
    for (int32_t dx = -1; dx <= 1; dx++) {
        const size_t column = column_at(padding, (int32_t)x + dx);
        for (size_t r = 0; r < 3; r++) {
            const uint8_t *texel = rows->near[r] + 4 * column;
            sums += (texel[0] | (uint64_t)texel[1] << BITS | (uint64_t)texel[2] << 2 * BITS) *
                    texel[ALPHA];
            weights += texel[ALPHA];
        }
    }
    const float scale = 1 / (float)weights;
    for (size_t c = 0; c < ALPHA; c++) {
        const uint32_t sum = (sums >> c * BITS) % (1U << BITS);
        rows->near[1][4 * x + c] = (uint8_t)lrintf((float)sum * scale);
    }
}

static void pad_row(const Padding *padding, const Rows *rows) {
    for (uint32_t begin = 0; begin < padding->width; begin += SPAN) {
        const uint32_t count = MIN(SPAN, padding->width - begin);
        const uint64_t visible = visible_bits(padding, rows->near[1], begin, count);
        const uint64_t hidden = ~visible & UINT64_MAX >> (SPAN - count);
        if (hidden == 0) {
            continue;
        }
        uint64_t edge = hidden & touching_bits(padding, rows, begin, count, visible);
        if (edge != hidden) {
            take_parents(padding, rows, begin, count);
        }
        for (; edge; edge &= edge - 1) {
            const uint32_t x = begin + (uint32_t)__builtin_ctzll(edge);
            if (padding->image->format == FORMAT_RGBA8) {
                take_neighbour_bytes(padding, rows, x);
            } else {
                take_neighbours(padding, rows, x);
            }
        }
    }
}

// The range counts rows through all faces and layers.
static void pad_rows(void *context, size_t begin, size_t end) {
    const Padding *padding = context;
    const Image *image = padding->image;
    const size_t size = texel_size(image->format);
    const uint32_t parent_width = level_extent(padding->width, 1);
    const uint32_t parent_height = level_extent(padding->height, 1);
    for (size_t index = begin; index < end; index++) {
        const size_t surface = index / padding->height;
        const uint32_t y = (uint32_t)(index % padding->height);
        const size_t parent_y = surface * parent_height + MIN(y / 2, parent_height - 1);
        Rows rows = {.parent = image->data[padding->level + 1] + parent_y * parent_width * size};
        for (int32_t r = 0; r < 3; r++) {
            const size_t near_y = surface * padding->height +
                                  wrap_index((int32_t)y + r - 1, padding->height, padding->wrap_v);
            rows.near[r] = image->data[padding->level] + near_y * padding->width * size;
        }
        pad_row(padding, &rows);
    }
}

void pad_level(const Image *image, uint32_t level, Wrap wrap_u, Wrap wrap_v) {
    Padding padding = {
        .image = image,
        .level = level,
        .width = level_extent(image->width, level),
        .height = level_extent(image->height, level),
        .wrap_u = wrap_u,
        .wrap_v = wrap_v,
    };
    parallel_for((size_t)padding.height * image->faces * image->layers,
                 TEXELS_PER_TASK / padding.width, pad_rows, &padding);
}
