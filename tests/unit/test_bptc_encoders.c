// The BC7 and BC6H encoders on generated blocks, read back with the decoders.
#include "codec/blocks/bc6h.h"
#include "codec/blocks/bc6h_encoder.h"
#include "codec/blocks/bc7.h"
#include "codec/blocks/bc7_encoder.h"
#include "codec/blocks/bptc.h"
#include "codec/blocks/bptc_encoder/avx2.h"
#include "codec/blocks/bptc_encoder/portable.h"
#include "image/convert.h"
#include "support/unit.h"

#include <float.h>
#include <math.h>

enum { COUNT = 400 };

typedef enum Pattern { RAMP, LONE_CHANNEL, TWO_RAMPS, THREE_RAMPS, NOISE, PATTERN_COUNT } Pattern;

typedef enum Alpha { ALPHA_OPAQUE, ALPHA_HIDDEN, ALPHA_VARIED, ALPHA_COUNT } Alpha;

typedef struct Sample {
    BlockTexels texels[COUNT];
} Sample;

typedef struct Encoded {
    uint8_t blocks[COUNT][BPTC_BLOCK_BYTES];
} Encoded;

// Values from 0 to `top`, of which no two in a channel are more than `range` apart.
static void draw(GRand *random, Pattern pattern, double top, double range,
                 double values[BLOCK_TEXELS][4]) {
    const uint32_t subsets = pattern == TWO_RAMPS ? 2 : pattern == THREE_RAMPS ? 3 : 1;
    const uint32_t members = bptc_partition(subsets, g_rand_int(random) % 32).subsets;
    const uint32_t lone = g_rand_int(random) % 3;
    double places[BLOCK_TEXELS];
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        places[i] = g_rand_double(random);
    }
    for (uint32_t c = 0; c < 4; c++) {
        const double base = g_rand_double(random) * (top - range);
        const bool is_free = pattern == NOISE || (pattern == LONE_CHANNEL && c == lone);
        double ends[6];
        for (uint32_t i = 0; i < 6; i++) {
            ends[i] = base + g_rand_double(random) * range;
        }
        for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
            const double *line = &ends[2 * bit_field(members, 2 * i, 2)];
            const double place = is_free ? g_rand_double(random) : places[i];
            values[i][c] = rint(line[0] + (line[1] - line[0]) * place);
        }
    }
}

static void draw_bytes(GRand *random, Pattern pattern, double range, Alpha alpha,
                       BlockTexels *texels) {
    double values[BLOCK_TEXELS][4];
    draw(random, pattern, UINT8_MAX, range, values);
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        if (alpha != ALPHA_VARIED) {
            values[i][3] = alpha == ALPHA_OPAQUE ? UINT8_MAX : 0;
        }
        for (uint32_t c = 0; c < 4; c++) {
            texels->u8[i][c] = (uint8_t)values[i][c];
        }
    }
}

static void draw_halves(GRand *random, Pattern pattern, double range, BlockTexels *texels) {
    double values[BLOCK_TEXELS][4];
    draw(random, pattern, LARGEST_HALF_BITS, range, values);
    for (uint32_t i = 0; i < 4 * BLOCK_TEXELS; i++) {
        texels->f32[i / 4][i % 4] = half_to_float((uint16_t)values[i / 4][i % 4]);
    }
}

// Every pattern and kind of alpha, from flat to the whole range.
static Sample *mixed_sample(bool is_float) {
    Sample *sample = g_new0(Sample, 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t i = 0; i < COUNT; i++) {
        const Pattern pattern = i % PATTERN_COUNT;
        if (is_float) {
            draw_halves(random, pattern, LARGEST_HALF_BITS >> g_rand_int(random) % 16,
                        &sample->texels[i]);
        } else {
            draw_bytes(random, pattern, UINT8_MAX >> g_rand_int(random) % 9, i % ALPHA_COUNT,
                       &sample->texels[i]);
        }
    }
    return sample;
}

static RunEncoder *encoder_for(bool is_float) {
    return is_float ? encode_bc6h : encode_bc7;
}

static Encoded encode_all(RunEncoder *encode, const Sample *sample, Effort effort) {
    Encoded encoded;
    encode(sample->texels, COUNT, effort, (uint8_t *)encoded.blocks);
    return encoded;
}

// The bits of a value that a half float holds exactly.
static double half_pattern(float value) {
    const int exponent = value < 0x1p-14F ? -14 : ilogbf(value);
    return (exponent + 14) * 1024 + ldexp(value, 10 - exponent);
}

static double squared_error(bool is_float, const BlockTexels *given, const uint8_t *block) {
    BlockTexels decoded;
    (is_float ? bc6h_decode : bc7_decode)(block, &decoded);
    double sum = 0;
    for (uint32_t i = 0; i < BLOCK_TEXELS; i++) {
        for (uint32_t c = 0; c < (is_float ? 3 : 4); c++) {
            const double miss =
                is_float ? half_pattern(given->f32[i][c]) - half_pattern(decoded.f32[i][c])
                         : given->u8[i][c] - decoded.u8[i][c];
            sum += miss * miss;
        }
    }
    return sum;
}

static void assert_psnr_from(bool is_float, const Sample *sample, Effort effort, double floor) {
    const Encoded encoded = encode_all(encoder_for(is_float), sample, effort);
    double sum = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        sum += squared_error(is_float, &sample->texels[i], encoded.blocks[i]);
    }
    const double peak = is_float ? LARGEST_HALF_BITS : UINT8_MAX;
    const double psnr = 10 * log10(peak * peak * COUNT * BLOCK_TEXELS * (is_float ? 3 : 4) / sum);
    if (psnr < floor) {
        fail_msg("%.2f dB is below %.2f", psnr, floor);
    }
}

TEST(both_paths_give_the_same_bytes) {
    const BptcPath *avx2 = bptc_avx2_path(), *portable = bptc_portable_path();
    if (!avx2) {
        skip();
        return;
    }
    for (int is_float = 0; is_float < 2; is_float++) {
        g_autofree Sample *sample = mixed_sample(is_float);
        for (Effort effort = EFFORT_FAST; effort <= EFFORT_BEST; effort++) {
            const Encoded wide = encode_all(is_float ? avx2->bc6h : avx2->bc7, sample, effort);
            const Encoded narrow =
                encode_all(is_float ? portable->bc6h : portable->bc7, sample, effort);
            assert_memory_equal(&wide, &narrow, sizeof wide);
        }
    }
}

TEST(a_block_is_the_same_anywhere_in_a_run_of_any_length) {
    static const size_t LENGTHS[] = {0, 1, 2, 3, 5, 7, 8, 9, 17, 63, 64, 65, 130};
    enum { GUARD = 0xA5 };
    for (int is_float = 0; is_float < 2; is_float++) {
        g_autofree Sample *sample = mixed_sample(is_float);
        for (Effort effort = EFFORT_FAST; effort <= EFFORT_BEST; effort++) {
            const Encoded whole = encode_all(encoder_for(is_float), sample, effort);
            for (size_t i = 0, first = 0; i < G_N_ELEMENTS(LENGTHS); first += LENGTHS[i++]) {
                // A copy, so that a sanitizer sees any read past its end.
                g_autofree BlockTexels *run =
                    g_memdup2(&sample->texels[first], LENGTHS[i] * sizeof *run);
                Encoded part;
                memset(&part, GUARD, sizeof part);
                encoder_for(is_float)(run, LENGTHS[i], effort, (uint8_t *)part.blocks);
                assert_memory_equal(part.blocks, &whole.blocks[first],
                                    LENGTHS[i] * BPTC_BLOCK_BYTES);
                assert_int_equal(part.blocks[LENGTHS[i]][0], GUARD);
            }
        }
    }
}

TEST(the_best_effort_is_worse_on_no_block) {
    for (int is_float = 0; is_float < 2; is_float++) {
        g_autofree Sample *sample = mixed_sample(is_float);
        const Encoded fast = encode_all(encoder_for(is_float), sample, EFFORT_FAST);
        const Encoded best = encode_all(encoder_for(is_float), sample, EFFORT_BEST);
        uint32_t gains = 0;
        for (uint32_t i = 0; i < COUNT; i++) {
            const double before = squared_error(is_float, &sample->texels[i], fast.blocks[i]);
            const double after = squared_error(is_float, &sample->texels[i], best.blocks[i]);
            assert_true(after <= before);
            gains += after < before;
        }
        assert_true(gains > COUNT / 4);
    }
}

TEST(opaque_and_hidden_blocks_stay_so) {
    g_autofree Sample *sample = mixed_sample(false);
    for (Effort effort = EFFORT_FAST; effort <= EFFORT_BEST; effort++) {
        const Encoded encoded = encode_all(encode_bc7, sample, effort);
        for (uint32_t i = 0; i < COUNT; i++) {
            BlockTexels decoded;
            bc7_decode(encoded.blocks[i], &decoded);
            for (uint32_t t = 0; i % ALPHA_COUNT != ALPHA_VARIED && t < BLOCK_TEXELS; t++) {
                assert_int_equal(decoded.u8[t][3], sample->texels[i].u8[t][3]);
            }
        }
    }
}

TEST(flat_blocks_are_exact) {
    g_autofree Sample *bytes = g_new0(Sample, 1);
    g_autofree Sample *floats = g_new0(Sample, 1);
    for (uint32_t i = 0; i < COUNT; i++) {
        for (uint32_t t = 0; t < 4 * BLOCK_TEXELS; t++) {
            // Every byte in every channel, and halves that include the least and the largest.
            const uint32_t c = t % 4, half = (i * (1 + 78 * c) + c * LARGEST_HALF_BITS) %
                                             (LARGEST_HALF_BITS + 1);
            bytes->texels[i].u8[t / 4][c] = (uint8_t)(i * (1 + 6 * c));
            floats->texels[i].f32[t / 4][c] = half_to_float((uint16_t)half);
        }
    }
    for (Effort effort = EFFORT_FAST; effort <= EFFORT_BEST; effort++) {
        assert_psnr_from(false, bytes, effort, INFINITY);
        assert_psnr_from(true, floats, effort, INFINITY);
    }
}

TEST(odd_floats_encode_as_the_nearest_half_in_range) {
    static const float PAIRS[][2] = {
        {NAN, 0},
        {-NAN, 0},
        {-INFINITY, 0},
        {-1, 0},
        {-0.0F, 0},
        {FLT_TRUE_MIN, 0},
        {0x1.8p-25F, 0x1p-24F},
        {0x1.ffep-15F, 0x1p-14F},
        {0x1.002p0F, 1},
        {0x1.003p0F, 0x1.004p0F},
        {65520, 65504},
        {FLT_MAX, 65504},
        {INFINITY, 65504},
    };
    g_autofree Sample *odd = mixed_sample(true);
    g_autofree Sample *plain = mixed_sample(true);
    for (uint32_t i = 0; i < COUNT; i++) {
        // In one texel, or in all, where even the last bit shows.
        for (uint32_t t = 0; t < BLOCK_TEXELS; t += i % 2 ? 1 : BLOCK_TEXELS) {
            for (uint32_t c = 0; c < 3; c++) {
                odd->texels[i].f32[t][c] = PAIRS[(i + c) % G_N_ELEMENTS(PAIRS)][0];
                plain->texels[i].f32[t][c] = PAIRS[(i + c) % G_N_ELEMENTS(PAIRS)][1];
            }
            odd->texels[i].f32[t][3] = NAN;
        }
    }
    const Encoded expected = encode_all(encode_bc6h, plain, EFFORT_FAST);
    const Encoded chosen = encode_all(encode_bc6h, odd, EFFORT_FAST);
    const Encoded portable = encode_all(bptc_portable_path()->bc6h, odd, EFFORT_FAST);
    assert_memory_equal(&chosen, &expected, sizeof expected);
    assert_memory_equal(&portable, &expected, sizeof expected);
}

// Each pattern suits other modes, so a mode that is lost or miswritten shows in one of them. The
// floors, for the two efforts, lie about a quarter of a decibel below what the encoders reach.
TEST(bc7_keeps_its_quality) {
    static const struct {
        Pattern pattern;
        Alpha alpha;
        double range, floors[2];
    } CASES[] = {
        {RAMP, ALPHA_OPAQUE, 8, {57.1, 59.6}},
        {RAMP, ALPHA_VARIED, 128, {48.5, 49.4}},
        {LONE_CHANNEL, ALPHA_OPAQUE, 32, {49.7, 50.3}},
        {LONE_CHANNEL, ALPHA_VARIED, 255, {35.0, 35.5}},
        {TWO_RAMPS, ALPHA_OPAQUE, 24, {52.1, 53.1}},
        {TWO_RAMPS, ALPHA_OPAQUE, 255, {40.4, 41.3}},
        {TWO_RAMPS, ALPHA_VARIED, 128, {37.6, 38.0}},
        {THREE_RAMPS, ALPHA_OPAQUE, 255, {36.2, 37.1}},
        {NOISE, ALPHA_VARIED, 255, {27.0, 27.3}},
    };
    g_autofree Sample *sample = g_new0(Sample, 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t n = 0; n < G_N_ELEMENTS(CASES); n++) {
        for (uint32_t i = 0; i < COUNT; i++) {
            draw_bytes(random, CASES[n].pattern, CASES[n].range, CASES[n].alpha,
                       &sample->texels[i]);
        }
        assert_psnr_from(false, sample, EFFORT_FAST, CASES[n].floors[EFFORT_FAST]);
        assert_psnr_from(false, sample, EFFORT_BEST, CASES[n].floors[EFFORT_BEST]);
    }
}

TEST(bc6h_keeps_its_quality) {
    static const struct {
        Pattern pattern;
        double range, floors[2];
    } CASES[] = {
        {RAMP, 4, {104.7, 107.6}},
        {RAMP, 500, {79.0, 79.7}},
        {RAMP, LARGEST_HALF_BITS, {44.0, 44.7}},
        {TWO_RAMPS, 200, {77.4, 78.4}},
        {TWO_RAMPS, 3000, {57.2, 57.9}},
        {TWO_RAMPS, LARGEST_HALF_BITS, {39.2, 39.9}},
        {NOISE, 3000, {46.8, 46.8}},
    };
    g_autofree Sample *sample = g_new0(Sample, 1);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t n = 0; n < G_N_ELEMENTS(CASES); n++) {
        for (uint32_t i = 0; i < COUNT; i++) {
            draw_halves(random, CASES[n].pattern, CASES[n].range, &sample->texels[i]);
        }
        assert_psnr_from(true, sample, EFFORT_FAST, CASES[n].floors[EFFORT_FAST]);
        assert_psnr_from(true, sample, EFFORT_BEST, CASES[n].floors[EFFORT_BEST]);
    }
}

// Or the other tests would say nothing about some of them.
TEST(the_mixed_sample_reaches_every_mode) {
    g_autofree Sample *bytes = mixed_sample(false);
    g_autofree Sample *floats = mixed_sample(true);
    const Encoded bc7 = encode_all(encode_bc7, bytes, EFFORT_BEST);
    const Encoded bc6h = encode_all(encode_bc6h, floats, EFFORT_BEST);
    uint32_t bc7_modes = 0, bc6h_modes = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        bc7_modes |= 1U << __builtin_ctz(bc7.blocks[i][0] | 0x100);
        bc6h_modes |= 1U << (bc6h.blocks[i][0] & (bc6h.blocks[i][0] & 2 ? 31 : 1));
    }
    assert_int_equal(bc7_modes, 0xFF);
    assert_int_equal(__builtin_popcount(bc6h_modes), 14);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_paths_give_the_same_bytes),
        cmocka_unit_test(a_block_is_the_same_anywhere_in_a_run_of_any_length),
        cmocka_unit_test(the_best_effort_is_worse_on_no_block),
        cmocka_unit_test(opaque_and_hidden_blocks_stay_so),
        cmocka_unit_test(flat_blocks_are_exact),
        cmocka_unit_test(odd_floats_encode_as_the_nearest_half_in_range),
        cmocka_unit_test(bc7_keeps_its_quality),
        cmocka_unit_test(bc6h_keeps_its_quality),
        cmocka_unit_test(the_mixed_sample_reaches_every_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
