// The fast kernel: eight texels at a time. Formats wider than RGBA8 are decoded and encoded by the
// scalar kernel.
#include "mip/kernel_avx2.h"

#ifdef __x86_64__

#include "image/srgb.h"
#include "mip/kernel_scalar.h"

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,fma")))
#define AVX2_INLINE AVX2 __attribute__((always_inline)) inline

enum { LANES = 8 };

typedef struct Texels {
    __m256 c[4];
} Texels;

// linear(byte) / byte as one parabola for each octave of bytes, within 0.1 of 255. Indexed by power
// of the byte, then by the low three bits of its exponent as a float.
static _Alignas(32) float octave_parabolas[3][LANES];

static void *fit_octaves(G_GNUC_UNUSED void *unused) {
    for (uint32_t octave = 0; octave < LANES; octave++) {
        // Through both ends and the middle, so that white stays exactly white.
        const double low = 1U << octave;
        const double high = MIN(2 * low, UINT8_MAX);
        const double x[3] = {low, (low + high) / 2, high};
        double y[3];
        for (size_t i = 0; i < 3; i++) {
            y[i] = srgb_to_linear((float)(x[i] / UINT8_MAX)) / x[i];
        }
        const double slope = (y[1] - y[0]) / (x[1] - x[0]);
        const double bend = ((y[2] - y[1]) / (x[2] - x[1]) - slope) / (x[2] - x[0]);
        const uint32_t lane = (octave + FLT_MAX_EXP - 1) % LANES;
        octave_parabolas[0][lane] = (float)(y[0] - slope * x[0] + bend * x[0] * x[1]);
        octave_parabolas[1][lane] = (float)(slope - bend * (x[0] + x[1]));
        octave_parabolas[2][lane] = (float)bend;
    }
    return NULL;
}

// What to multiply sRGB bytes by to get linear light; quicker than gathering from a table.
static AVX2_INLINE __m256 srgb_gain(__m256 bytes) {
    const __m256i octave = _mm256_srli_epi32(_mm256_castps_si256(bytes), FLT_MANT_DIG - 1);
    const __m256 c0 = _mm256_permutevar8x32_ps(_mm256_load_ps(octave_parabolas[0]), octave);
    const __m256 c1 = _mm256_permutevar8x32_ps(_mm256_load_ps(octave_parabolas[1]), octave);
    const __m256 c2 = _mm256_permutevar8x32_ps(_mm256_load_ps(octave_parabolas[2]), octave);
    return _mm256_fmadd_ps(_mm256_fmadd_ps(c2, bytes, c1), bytes, c0);
}

static AVX2_INLINE __m256 parabola(__m256 x, float c0, float c1, float c2) {
    return _mm256_fmadd_ps(_mm256_fmadd_ps(_mm256_set1_ps(c2), x, _mm256_set1_ps(c1)), x,
                           _mm256_set1_ps(c0));
}

// Linear light to unrounded sRGB bytes: a minimax polynomial in the square root, within 0.1 of 255
// and exact at one half, which lies close to a rounding boundary.
static AVX2_INLINE __m256 srgb_bytes(__m256 linear) {
    const __m256 square = _mm256_max_ps(linear, _mm256_set1_ps(0.0031308F));
    // The even and the odd powers are summed apart, while the root is still being worked out.
    const __m256 even = parabola(square, -10.1476786F, -345.034634F, -378.873539F);
    const __m256 odd = parabola(square, 385.201243F, 485.121764F, 118.824916F);
    return _mm256_min_ps(_mm256_fmadd_ps(odd, _mm256_sqrt_ps(square), even),
                         linear * (12.92F * UINT8_MAX));
}

// Eight texels' channels, from 0 to 255.
static AVX2_INLINE Texels unpack(const uint8_t *texels) {
    const __m256i packed = _mm256_loadu_si256((const __m256i *)texels);
    // A shuffle's index with the top bit set gives a zero.
    const __m256i starts =
        _mm256_setr_epi32(0, 4, 8, 12, 0, 4, 8, 12) | _mm256_set1_epi32(~UINT8_MAX);
    Texels bytes;
    for (int c = 0; c < 4; c++) {
        const __m256i picks = _mm256_add_epi32(starts, _mm256_set1_epi32(c));
        bytes.c[c] = _mm256_cvtepi32_ps(_mm256_shuffle_epi8(packed, picks));
    }
    return bytes;
}

// Rounds and saturates.
static AVX2_INLINE __m256i pack(Texels bytes) {
    const __m256i planar = _mm256_packus_epi16(
        _mm256_packs_epi32(_mm256_cvtps_epi32(bytes.c[0]), _mm256_cvtps_epi32(bytes.c[1])),
        _mm256_packs_epi32(_mm256_cvtps_epi32(bytes.c[2]), _mm256_cvtps_epi32(bytes.c[3])));
    const __m128i transpose = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    return _mm256_shuffle_epi8(planar, _mm256_set_m128i(transpose, transpose));
}

// The sums of neighbours among 16 floats, in order.
static AVX2_INLINE __m256 add_pairs(__m256 left, __m256 right) {
    const __m256d sums = _mm256_castps_pd(_mm256_hadd_ps(left, right));
    return _mm256_castpd_ps(_mm256_permute4x64_pd(sums, _MM_SHUFFLE(3, 1, 2, 0)));
}

// A row's last texels are copied to `spare`, so that a whole vector can be read.
static inline const uint8_t *readable(const uint8_t *texels, uint32_t left, uint32_t wanted,
                                      uint8_t *spare) {
    return G_LIKELY(left >= wanted) ? texels : memcpy(spare, texels, (size_t)left * 4);
}

// Exact, from the table: a sinc filter's negative lobes would magnify a polynomial's error.
static AVX2 void decode(const Coding *coding, const uint8_t *texels, Row row) {
    if (coding->image->format != FORMAT_RGBA8 || coding->implied_z) {
        KERNEL_SCALAR.decode(coding, texels, row);
        return;
    }
    const bool srgb = image_is_srgb_color(coding->image);
    const bool weighted = coding->weighted;
    const float *table = srgb8_to_linear_table();
    const __m256 unit = _mm256_set1_ps(1.0F / UINT8_MAX);
    uint8_t spare[4 * LANES] = {0};
    for (uint32_t x = 0; x < row.width; x += LANES) {
        const Texels bytes = unpack(readable(texels + 4 * x, row.width - x, LANES, spare));
        const __m256 alpha =
            _mm256_fmadd_ps(bytes.c[ALPHA], unit, _mm256_set1_ps(TRANSPARENT_WEIGHT));
        for (size_t c = 0; c < ALPHA; c++) {
            const __m256 linear =
                srgb ? _mm256_i32gather_ps(table, _mm256_cvtps_epi32(bytes.c[c]), 4)
                     : _mm256_mul_ps(bytes.c[c], unit);
            _mm256_storeu_ps(row_plane(row, c) + x,
                             linear * (weighted ? alpha : _mm256_set1_ps(1)));
        }
        _mm256_storeu_ps(row_plane(row, ALPHA) + x, alpha);
    }
}

static AVX2_INLINE Texels renormalised(Texels normal) {
    const __m256 x = normal.c[0] - 0.5F;
    const __m256 y = normal.c[1] - 0.5F;
    const __m256 z = normal.c[2] - 0.5F;
    const __m256 length = 2 * _mm256_sqrt_ps(x * x + y * y + z * z);
    const __m256 usable = _mm256_cmp_ps(length, _mm256_set1_ps(SHORTEST_NORMAL), _CMP_GE_OQ);
    const __m256 scale = _mm256_and_ps(1 / length, usable);
    normal.c[0] = x * scale + 0.5F;
    normal.c[1] = y * scale + 0.5F;
    normal.c[2] = _mm256_blendv_ps(_mm256_set1_ps(1), z * scale + 0.5F, usable);
    return normal;
}

// Nothing is worked out for texels that are all hidden, since padding will give them their colour.
static AVX2_INLINE __m256i encode_texels(Texels value, bool srgb, bool weighted) {
    const __m256 one = _mm256_set1_ps(1);
    if (weighted && _mm256_movemask_ps(value.c[ALPHA] - 2 * TRANSPARENT_WEIGHT) == 0xFF) {
        return _mm256_setzero_si256();
    }
    const __m256 scale = weighted ? _mm256_div_ps(one, value.c[ALPHA]) : one;
    for (size_t c = 0; c < ALPHA; c++) {
        const __m256 linear = _mm256_min_ps(value.c[c] * scale, one);
        value.c[c] = srgb ? srgb_bytes(linear) : _mm256_mul_ps(linear, _mm256_set1_ps(UINT8_MAX));
    }
    value.c[ALPHA] *= (float)UINT8_MAX;
    return pack(value);
}

static AVX2 void encode(const Coding *coding, Row row, uint8_t *texels) {
    if (coding->image->format != FORMAT_RGBA8 || coding->implied_z) {
        KERNEL_SCALAR.encode(coding, row, texels);
        return;
    }
    const bool srgb = image_is_srgb_color(coding->image);
    const bool normals = coding->image->usage == USAGE_NORMAL;
    const bool weighted = coding->weighted;
    for (uint32_t x = 0; x < row.width; x += LANES) {
        Texels value;
        for (size_t c = 0; c < 4; c++) {
            value.c[c] = _mm256_loadu_ps(row_plane(row, c) + x);
        }
        const __m256i packed = encode_texels(normals ? renormalised(value) : value, srgb, weighted);
        if (G_LIKELY(row.width - x >= LANES)) {
            _mm256_storeu_si256((__m256i *)(texels + 4 * x), packed);
        } else {
            const __m256i last = packed;
            memcpy(texels + 4 * x, &last, (size_t)(row.width - x) * 4);
        }
    }
}

static AVX2 void blend(const Row *rows, const float *weights, uint32_t count, Row sum) {
    const size_t stride = row_stride(sum.width);
    for (uint32_t x = 0; x < sum.width; x += LANES) {
        Texels total = {0};
        for (uint32_t t = 0; t < count; t++) {
            for (size_t c = 0; c < 4; c++) {
                total.c[c] = _mm256_fmadd_ps(_mm256_loadu_ps(rows[t].red + c * stride + x),
                                             _mm256_set1_ps(weights[t]), total.c[c]);
            }
        }
        for (size_t c = 0; c < 4; c++) {
            _mm256_storeu_ps(row_plane(sum, c) + x, total.c[c]);
        }
    }
}

static AVX2 void shrink(const Taps *taps, Row source, Row target) {
    for (uint32_t x = 0; x < target.width; x += LANES) {
        Texels left = {0};
        Texels right = {0};
        const float *weights = tap_weight(taps, x, 0);
        for (uint32_t t = 0; t < taps->count; t += 2, weights += 2 * taps->columns) {
            for (size_t c = 0; c < 4; c++) {
                const float *under = row_plane(source, c) + taps->first + 2 * x + t;
                left.c[c] =
                    _mm256_fmadd_ps(_mm256_loadu_ps(under), _mm256_loadu_ps(weights), left.c[c]);
                right.c[c] = _mm256_fmadd_ps(_mm256_loadu_ps(under + LANES),
                                             _mm256_loadu_ps(weights + LANES), right.c[c]);
            }
        }
        for (size_t c = 0; c < 4; c++) {
            _mm256_storeu_ps(row_plane(target, c) + x, add_pairs(left.c[c], right.c[c]));
        }
    }
}

// Eight texels in linear light, each weighted by a quarter of its alpha, added to `sum`.
static AVX2_INLINE Texels add_quarter(Texels sum, const uint8_t *texels) {
    const Texels bytes = unpack(texels);
    const __m256 weight = _mm256_fmadd_ps(bytes.c[ALPHA], _mm256_set1_ps(0.25F / UINT8_MAX),
                                          _mm256_set1_ps(0.25F * TRANSPARENT_WEIGHT));
    for (size_t c = 0; c < ALPHA; c++) {
        sum.c[c] = _mm256_fmadd_ps(bytes.c[c] * weight, srgb_gain(bytes.c[c]), sum.c[c]);
    }
    sum.c[ALPHA] += weight;
    return sum;
}

// Of sixteen texels in each of two rows.
static AVX2_INLINE bool all_hidden(const uint8_t *above, const uint8_t *below) {
    const __m256i *a = (const __m256i *)above;
    const __m256i *b = (const __m256i *)below;
    return _mm256_testz_si256(_mm256_loadu_si256(a) | _mm256_loadu_si256(a + 1) |
                                  _mm256_loadu_si256(b) | _mm256_loadu_si256(b + 1),
                              _mm256_set1_epi32(~0xFFFFFF));
}

// `lower` follows `upper` in memory, and so do the rows of the next call, which it prefetches.
static AVX2 void halve_bytes(const uint8_t *upper, const uint8_t *lower, Row target) {
    const size_t next_rows = 2 * (size_t)(lower - upper);
    uint8_t spare[2][8 * LANES] = {0};
    for (uint32_t x = 0; x < target.width; x += LANES) {
        const uint32_t remaining = 2 * (target.width - x);
        const uint8_t *above = readable(upper + 8 * x, remaining, 2 * LANES, spare[0]);
        const uint8_t *below = readable(lower + 8 * x, remaining, 2 * LANES, spare[1]);
        __builtin_prefetch(upper + 8 * x + next_rows, 0, 2);
        __builtin_prefetch(lower + 8 * x + next_rows, 0, 2);
        Texels mean = {.c[ALPHA] = _mm256_set1_ps(TRANSPARENT_WEIGHT)};
        if (!all_hidden(above, below)) {
            const Texels zero = {0};
            const Texels left = add_quarter(add_quarter(zero, above), below);
            const Texels right =
                add_quarter(add_quarter(zero, above + 4 * LANES), below + 4 * LANES);
            for (size_t c = 0; c < 4; c++) {
                mean.c[c] = add_pairs(left.c[c], right.c[c]);
            }
        }
        for (size_t c = 0; c < 4; c++) {
            _mm256_storeu_ps(row_plane(target, c) + x, mean.c[c]);
        }
    }
}

static AVX2 void halve_rows(Row upper, Row lower, Row target) {
    for (size_t c = 0; c < 4; c++) {
        const float *above = row_plane(upper, c);
        const float *below = row_plane(lower, c);
        float *means = row_plane(target, c);
        for (size_t x = 0; x < target.width; x += LANES) {
            const __m256 left = _mm256_loadu_ps(above + 2 * x) + _mm256_loadu_ps(below + 2 * x);
            const __m256 right =
                _mm256_loadu_ps(above + 2 * x + LANES) + _mm256_loadu_ps(below + 2 * x + LANES);
            _mm256_storeu_ps(means + x, add_pairs(left, right) * 0.25F);
        }
    }
}

const Kernel *kernel_avx2(void) {
    static const Kernel KERNEL = {.decode = decode,
                                  .encode = encode,
                                  .blend = blend,
                                  .shrink = shrink,
                                  .halve_bytes = halve_bytes,
                                  .halve_rows = halve_rows};
    static GOnce fitted = G_ONCE_INIT;
    g_once(&fitted, fit_octaves, NULL);
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? &KERNEL : NULL;
}

#else

const Kernel *kernel_avx2(void) {
    return NULL;
}

#endif
