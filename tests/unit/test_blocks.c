// The block decoders against the driver's own. Random bytes reach every mode, reserved ones too.
#include "base/limits.h"
#include "codec/blocks/decompress.h"
#include "platform/headless.h"
#include "support/unit.h"

#include <glad/gl.h>
#include <math.h>
#include <string.h>

static Image random_blocks(Image image) {
    Error error;
    assert_true(image_allocate(&image, &error));
    GRand *random = g_rand_new_with_seed(image.format);
    for (uint32_t level = 0; level < image.levels; level++) {
        for (size_t i = 0; i < image_level_size(&image, level); i++) {
            // Chance alone seldom gives equal endpoints, or the largest and smallest ones.
            static const uint8_t edges[] = {0x00, 0x7F, 0x80, 0x81, 0xFF};
            const uint32_t bits = g_rand_int(random);
            const bool is_edge = i / 16 % 4 == 0 && bits >> 30 != 0;
            image.data[level][i] = is_edge ? edges[(bits >> 8) % sizeof edges] : (uint8_t)bits;
        }
    }
    g_rand_free(random);
    return image;
}

static float *decode_by_driver(const Image *image, uint32_t level, uint32_t layer, uint32_t face) {
    const GLenum format = format_info(image->format)->gl_internal;
    const GLsizei width = level_extent(image->width, level);
    const GLsizei height = level_extent(image->height, level);
    float *texels = g_new(float, 4 * width * height);
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, format, width, height);
    glCompressedTextureSubImage2D(texture, 0, 0, 0, width, height, format,
                                  image_surface_size(image, level),
                                  image_surface(image, level, layer, face));
    glGetTextureImage(texture, 0, GL_RGBA, GL_FLOAT, 4 * width * height * sizeof *texels, texels);
    glDeleteTextures(1, &texture);
    Error error;
    assert_true(gpu_check(&error));
    return texels;
}

static double value_at(const uint8_t *texels, PixelFormat format, size_t i) {
    return format == FORMAT_RGBA8    ? texels[i] / 255.0
           : format == FORMAT_RGBA16 ? ((const uint16_t *)texels)[i] / 65535.0
                                     : ((const float *)texels)[i];
}

// BC1 to BC5 are defined in real numbers, which drivers only approach: llvmpipe is up to two steps
// off. The rest is exact, to the step of the format that holds it.
static double tolerance_of(PixelFormat format) {
    if (format <= FORMAT_BC5_SIGNED) {
        return 2.1 / 255;
    }
    return format_info(format)->is_float ? 0 : 0.51 / 65535;
}

static void compare_surface(const Image *blocks, const Image *plain, uint32_t level, uint32_t layer,
                            uint32_t face) {
    const FormatInfo *info = format_info(blocks->format);
    g_autofree float *expected = decode_by_driver(blocks, level, layer, face);
    const uint8_t *texels = image_surface(plain, level, layer, face);
    const size_t width = level_extent(blocks->width, level);
    for (size_t i = 0; i < 4 * width * level_extent(blocks->height, level); i++) {
        const bool is_signed = info->is_signed && i % 4 < info->channels;
        const double wanted = is_signed ? (expected[i] + 1.0) / 2 : expected[i];
        const double found = value_at(texels, plain->format, i);
        if (found != wanted && !(fabs(found - wanted) <= tolerance_of(blocks->format))) {
            fail_msg("%s, level %u, layer %u, face %u, texel (%zu, %zu), channel %zu: %g, not %g",
                     info->name, level, layer, face, i / 4 % width, i / 4 / width, i % 4, found,
                     wanted);
        }
    }
}

static void compare_every_format(Image shape) {
    for (shape.format = 0; shape.format < FORMAT_ASTC; shape.format++) {
        if (!format_is_compressed(shape.format)) {
            continue;
        }
        g_auto(Image) blocks = random_blocks(shape);
        g_auto(Image) plain = random_blocks(shape);
        Error error;
        assert_true(image_decompress(&plain, &error));
        for (uint32_t level = 0; level < blocks.levels; level++) {
            for (uint32_t i = 0; i < image_layer_count(&blocks, level) * blocks.faces; i++) {
                compare_surface(&blocks, &plain, level, i / blocks.faces, i % blocks.faces);
            }
        }
    }
}

// Enough blocks for each partition of BC7's rarest mode to come up.
TEST(every_mode_matches_the_driver) {
    compare_every_format((Image){.width = 1021, .height = 1023});
}

TEST(every_level_face_and_layer_is_decoded) {
    compare_every_format((Image){.width = 13, .height = 13, .levels = 4, .faces = 6, .layers = 2});
    compare_every_format(
        (Image){.width = 22, .height = 7, .levels = 5, .layers = 5, .volume = true});
}

// The first four texels of one block, in one channel, as fractions of the format's largest value.
static void assert_row(PixelFormat format, const uint8_t block[8], uint32_t channel,
                       const double expected[4]) {
    g_auto(Image) image = {.width = 4, .height = 1, .format = format};
    Error error;
    assert_true(image_allocate(&image, &error));
    memcpy(image.data[0], block, 8);
    assert_true(image_decompress(&image, &error));
    for (uint32_t x = 0; x < 4; x++) {
        const double found = value_at(image.data[0], image.format, 4 * x + channel);
        const double wanted =
            image.format == FORMAT_RGBA8 ? floor(expected[x] * 255) / 255 : expected[x];
        assert_true(fabs(found - wanted) < 3e-5);
    }
}

TEST(bc1_to_bc5_give_their_formulas_rounded_down) {
    const double red = 8 / 255.0; // 1 of 31, widened
    assert_row(FORMAT_BC1, (uint8_t[8]){0, 0x08, 0, 0, 0xE4}, 0,
               (double[]){red, 0, red * 2 / 3, red / 3});
    // Each has the indices 2, 3, 6 and 7.
    assert_row(FORMAT_BC4, (uint8_t[8]){200, 0, 0x9A, 0x0F}, 0,
               (double[]){1200 / 1785.0, 1000 / 1785.0, 400 / 1785.0, 200 / 1785.0});
    assert_row(FORMAT_BC4, (uint8_t[8]){0, 102, 0x9A, 0x0F}, 0, (double[]){0.08, 0.16, 0, 1});
    assert_row(FORMAT_BC4_SIGNED, (uint8_t[8]){0x80, 0, 0x9A, 0x0F}, 0, (double[]){0.1, 0.2, 0, 1});
}

TEST(the_swizzle_and_the_flips_are_left_for_the_caller) {
    g_auto(Image) image = random_blocks(
        (Image){.width = 4, .height = 4, .format = FORMAT_BC3, .swizzle = "agb1", .flip_y = true});
    Error error;
    assert_true(image_decompress(&image, &error));
    assert_string_equal(image.swizzle, "agb1");
    assert_true(image.flip_y && !image.flip_x);
}

TEST(an_image_over_the_budget_stays_whole) {
    g_auto(Image) image = random_blocks((Image){.width = 64, .height = 64, .format = FORMAT_BC1});
    const uint8_t *blocks = image.data[0];
    Error error;
    limits_set_budget(4096);
    const bool done = image_decompress(&image, &error);
    limits_set_budget((uint64_t)LIMIT_DEFAULT_BUDGET_MIB << 20);
    assert_false(done);
    assert_true(image.format == FORMAT_BC1 && image.data[0] == blocks);
}

static int open_context(void **state) {
    Error error;
    *state = headless_create(&error);
    return *state ? 0 : -1;
}

static int close_context(void **state) {
    headless_destroy(*state);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_matches_the_driver),
        cmocka_unit_test(every_level_face_and_layer_is_decoded),
        cmocka_unit_test(bc1_to_bc5_give_their_formulas_rounded_down),
        cmocka_unit_test(the_swizzle_and_the_flips_are_left_for_the_caller),
        cmocka_unit_test(an_image_over_the_budget_stays_whole),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
