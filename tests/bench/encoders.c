// Encodes one image with stb_dxt and at both efforts of BC7 (or BC6H, for floats), in turn and on
// one thread. Prints a line of JSON for each round.
// Usage: bench_encoders IMAGE ROUNDS
#include "codec/blocks/bc6h.h"
#include "codec/blocks/bc6h_encoder.h"
#include "codec/blocks/bc7.h"
#include "codec/blocks/bc7_encoder.h"
#include "codec/blocks/bptc.h"
#include "codec/blocks/bptc_encoder/portable.h"
#include "codec/blocks/s3tc.h"
#include "image/convert.h"
#include "prepare/pixels.h"
#include "require.h"

#include <math.h>
#include <stb_dxt.h>
#include <stdio.h>

enum { RUN_BLOCKS = 64 };

typedef struct Contender {
    const char *name;
    RunEncoder *encode;
    Effort effort;
    BlockDecoder *decode;
    const Image *image;
} Contender;

// Both leave 16 bytes for a block, as BPTC does.
static void stb_bc1(const BlockTexels *texels, size_t count, G_GNUC_UNUSED Effort effort,
                    uint8_t *blocks) {
    for (size_t i = 0; i < count; i++) {
        stb_compress_dxt_block(blocks + i * BPTC_BLOCK_BYTES, texels[i].u8[0], false,
                               STB_DXT_HIGHQUAL);
    }
}

static void stb_bc3(const BlockTexels *texels, size_t count, G_GNUC_UNUSED Effort effort,
                    uint8_t *blocks) {
    for (size_t i = 0; i < count; i++) {
        stb_compress_dxt_block(blocks + i * BPTC_BLOCK_BYTES, texels[i].u8[0], true,
                               STB_DXT_HIGHQUAL);
    }
}

static size_t block_count(const Image *image) {
    return (size_t)(image->width / BLOCK_SIDE) * (image->height / BLOCK_SIDE);
}

static void fetch_block(const Image *image, size_t number, BlockTexels *texels) {
    const size_t across = image->width / BLOCK_SIDE;
    for (size_t y = 0; y < BLOCK_SIDE; y++) {
        const size_t at =
            ((number / across * BLOCK_SIDE + y) * across + number % across) * BLOCK_SIDE;
        if (image->format == FORMAT_RGBA8) {
            memcpy(&texels->u8[BLOCK_SIDE * y], image->data[0] + at * sizeof texels->u8[0],
                   BLOCK_SIDE * sizeof texels->u8[0]);
        } else {
            memcpy(&texels->f32[BLOCK_SIDE * y], image->data[0] + at * sizeof texels->f32[0],
                   BLOCK_SIDE * sizeof texels->f32[0]);
        }
    }
}

// Includes fetching the texels, which is alike for all.
static double encode_ms(const Contender *contender, uint8_t *blocks) {
    const size_t count = block_count(contender->image);
    const gint64 start = g_get_monotonic_time();
    for (size_t first = 0; first < count; first += RUN_BLOCKS) {
        BlockTexels run[RUN_BLOCKS];
        const size_t length = MIN(count - first, RUN_BLOCKS);
        for (size_t i = 0; i < length; i++) {
            fetch_block(contender->image, first + i, &run[i]);
        }
        contender->encode(run, length, contender->effort, blocks + first * BPTC_BLOCK_BYTES);
    }
    return (double)(g_get_monotonic_time() - start) / 1000;
}

// The bit pattern of the nearest half float.
static double half_pattern(float value) {
    const int exponent = value < 0x1p-14F ? -14 : ilogbf(value);
    return CLAMP((exponent + 14) * 1024 + rint(ldexp(value, 10 - exponent)), 0, LARGEST_HALF_BITS);
}

static double psnr(const Contender *contender, const uint8_t *blocks, size_t channels) {
    const bool is_float = contender->image->format == FORMAT_RGBA32F;
    const size_t count = block_count(contender->image);
    double squares = 0;
    for (size_t number = 0; number < count; number++) {
        BlockTexels given, decoded;
        fetch_block(contender->image, number, &given);
        contender->decode(blocks + number * BPTC_BLOCK_BYTES, &decoded);
        for (size_t i = 0; i < BLOCK_TEXELS; i++) {
            for (size_t c = 0; c < channels; c++) {
                const double miss =
                    is_float ? half_pattern(given.f32[i][c]) - half_pattern(decoded.f32[i][c])
                             : given.u8[i][c] - decoded.u8[i][c];
                squares += miss * miss;
            }
        }
    }
    const double peak = is_float ? LARGEST_HALF_BITS : UINT8_MAX;
    return 10 * log10(peak * peak * (double)(count * BLOCK_TEXELS * channels) / squares);
}

int main(int argc, char **argv) {
    g_auto(Image) image = {0};
    g_auto(Image) bytes = {0};
    require(argc == 3 || FAIL(&error, "usage: bench_encoders IMAGE ROUNDS"));
    require(pixels_load(argv[1], &image, &error));
    require(image.format != FORMAT_RGBA16 || FAIL(&error, "the image must have bytes or floats"));
    require(image_extract(&image, (ImagePart){0}, &bytes, &error));
    require(image_convert(&bytes, FORMAT_RGBA8, image.color_space, &error));

    const bool is_float = image.format == FORMAT_RGBA32F;
    const bool has_alpha = !is_float && image_is_translucent(&image);
    RunEncoder *encode = is_float ? encode_bc6h : encode_bc7;
    RunEncoder *portable = is_float ? bptc_portable_path()->bc6h : bptc_portable_path()->bc7;
    BlockDecoder *decode = is_float ? bc6h_decode : bc7_decode;
    const Contender contenders[] = {
        {"stb", has_alpha ? stb_bc3 : stb_bc1, EFFORT_BEST, has_alpha ? bc3_decode : bc1_decode,
         &bytes},
        {"fast", encode, EFFORT_FAST, decode, &image},
        {"best", encode, EFFORT_BEST, decode, &image},
        {"portable", portable, EFFORT_FAST, decode, &image},
    };
    g_autofree uint8_t *blocks = g_malloc0_n(block_count(&image), BPTC_BLOCK_BYTES);
    for (long round = strtol(argv[2], NULL, 10); round > 0; round--) {
        for (size_t i = 0; i < G_N_ELEMENTS(contenders); i++) {
            const double ms = encode_ms(&contenders[i], blocks);
            printf("%s\"%s\": {\"ms\": %f, \"psnr\": %f}", i == 0 ? "{" : ", ", contenders[i].name,
                   ms, psnr(&contenders[i], blocks, has_alpha ? 4 : 3));
        }
        printf("}\n");
    }
    return 0;
}
