// Both kernels against a plain double-precision chain that shares no code with them.
#include "mip/chain.h"
#include "support/images.h"

typedef struct Plane {
    int width, height;
    double (*texels)[4];
} Plane;

static int wrapped(int i, int size, Wrap wrap) {
    if (wrap == WRAP_MIRROR_ONCE && i < 0) {
        i = -1 - i;
    }
    while (wrap == WRAP_REPEAT && (i < 0 || i >= size)) {
        i += i < 0 ? size : -size;
    }
    while (wrap == WRAP_MIRROR && (i < 0 || i >= size)) {
        i = i < 0 ? -1 - i : 2 * size - 1 - i;
    }
    return CLAMP(i, 0, size - 1);
}

// I0 by its integral.
static double bessel(double x) {
    double sum = 0;
    for (int i = 0; i < 12; i++) {
        sum += exp(x * cos(G_PI * (i + 0.5) / 12));
    }
    return sum;
}

static double weight(MipFilter filter, int source, int target, double scale) {
    if (filter == MIP_FILTER_BOX || scale == 1) {
        return fmax(0, fmin(source + 1, (target + 1) * scale) - fmax(source, target * scale));
    }
    const double x = G_PI * ((source + 0.5) / scale - (target + 0.5)) + 1e-12;
    if (fabs(x) >= 3 * G_PI - 1e-9) {
        return 0;
    }
    return sin(x) / x *
           (filter == MIP_FILTER_LANCZOS ? sin(x / 3) / (x / 3)
                                         : bessel(4 * sqrt(1 - pow(x / (3 * G_PI), 2))));
}

// Halves the width, frees `source` and transposes, so that twice makes the next level.
static Plane halve_and_turn(Plane source, MipFilter filter, Wrap wrap) {
    const int width = MAX(source.width / 2, 1);
    const Plane target = {source.height, width, g_malloc0_n(width * source.height, 32)};
    for (int x = 0; x < width; x++) {
        double weights[32];
        double sum = 0;
        for (int t = 0; t < 32; t++) {
            sum += weights[t] = weight(filter, 2 * x + t - 15, x, (double)source.width / width);
        }
        for (int t = 0; t < 32; t++) {
            const int column = wrapped(2 * x + t - 15, source.width, wrap);
            for (int i = 0; weights[t] != 0 && i < source.height * 4; i++) {
                target.texels[x * target.width + i / 4][i % 4] +=
                    weights[t] / sum * source.texels[i / 4 * source.width + column][i % 4];
            }
        }
    }
    g_free(source.texels);
    return target;
}

static bool is_srgb(const Image *image) {
    return image->usage == USAGE_COLOR && image->color_space == COLOR_SPACE_SRGB;
}

static Plane first_level(const Image *image, uint32_t layer, bool weighted) {
    const int count = (int)(image->width * image->height);
    const Plane plane = {(int)image->width, (int)image->height, g_malloc_n(count, 32)};
    for (int i = 0; i < count; i++) {
        const Texel texel = texel_load(image->format, image_surface(image, 0, layer, 0), i);
        for (int c = 0; c < 3; c++) {
            double value = texel.c[c];
            if (is_srgb(image)) {
                value = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
            }
            plane.texels[i][c] = value * (weighted ? texel.c[3] : 1);
        }
        plane.texels[i][3] = texel.c[3];
    }
    return plane;
}

static Texel expected_texel(const Image *image, const double *sum, bool weighted) {
    const double length = 2 * hypot(hypot(sum[0] - 0.5, sum[1] - 0.5), sum[2] - 0.5);
    Texel texel = {.c[3] = (float)sum[3]};
    for (int c = 0; c < 3; c++) {
        double value = weighted ? sum[c] / sum[3] : sum[c];
        if (image->usage == USAGE_NORMAL) {
            value = 0.5 + (value - 0.5) / length;
        } else if (is_srgb(image)) {
            value = value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
        }
        texel.c[c] = (float)value;
    }
    return texel;
}

// The largest error of any channel in any level of the last layer, in steps of 255.
static double worst_error(const Image *image, const MipOptions *options) {
    const bool weighted =
        image->usage == USAGE_COLOR && !image->premultiplied && !options->naive_alpha;
    const uint32_t layer = image->layers - 1;
    Plane plane = first_level(image, layer, weighted);
    double worst = 0;
    for (uint32_t level = 1; level < image->levels; level++) {
        plane = halve_and_turn(plane, options->filter, options->wrap_u);
        plane = halve_and_turn(plane, options->filter, options->wrap_v);
        for (int i = 0; i < plane.width * plane.height; i++) {
            const Texel expected = expected_texel(image, plane.texels[i], weighted);
            const Texel actual =
                texel_load(image->format, image_surface(image, level, layer, 0), i);
            // The colour under alpha 0 is padding.
            for (int c = weighted && expected.c[3] < 0.6 / 255 ? 3 : 0; c < 4; c++) {
                worst =
                    fmax(worst, 255 * fabsf(clamp_unit(actual.c[c]) - clamp_unit(expected.c[c])));
            }
        }
    }
    assert_int_equal(plane.width * plane.height, 1);
    g_free(plane.texels);
    return worst;
}

// Noise, dark noise, cut-outs and faint alphas each stress something else.
static void fill_randomly(const Image *image, GRand *random) {
    const double brightest = g_rand_boolean(random) ? 1 : g_rand_double(random) / 4;
    const int32_t alpha_kind = g_rand_int_range(random, 0, 4);
    for (uint32_t y = 0; y < image->height * image->layers; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            const float noise = (float)g_rand_double(random);
            const float alphas[] = {1, noise, (x / 5 + y / 3) % 3 == 0, noise / 40};
            Texel texel = {.c[3] = alphas[alpha_kind]};
            for (int c = 0; c < 3; c++) {
                const double value = g_rand_double(random);
                texel.c[c] =
                    (float)(image->usage == USAGE_NORMAL ? (c == 2 ? 0.5 + value / 2 : value)
                                                         : value * brightest);
            }
            set_texel(image, x, y, texel);
        }
    }
}

static void check_both_kernels(Image fields, MipOptions options, GRand *random) {
    g_auto(Image) fast = blank_image(fields);
    g_auto(Image) scalar = blank_image(fields);
    fill_randomly(&fast, random);
    memcpy(scalar.data[0], fast.data[0], image_level_size(&fast, 0));
    Error error;
    assert_true(mip_build_chain(&fast, &options, &error));
    options.scalar = true;
    assert_true(mip_build_chain(&scalar, &options, &error));

    // Errors are from the unrounded value. Under 1 for both, the kernels differ by 1 at most.
    const bool bytes = fields.format == FORMAT_RGBA8;
    const double errors[] = {worst_error(&fast, &options), worst_error(&scalar, &options)};
    if (errors[0] > (bytes ? 0.95 : 0.3) || errors[1] > (bytes ? 0.55 : 0.3)) {
        fail_msg("%u x %u %s %s %s: off by %g, and by %g in the scalar kernel", fields.width,
                 fields.height, format_info(fields.format)->name, USAGE_NAMES[fields.usage],
                 MIP_FILTER_NAMES[options.filter], errors[0], errors[1]);
    }
}

static uint32_t random_extent(GRand *random) {
    return (uint32_t)g_rand_int_range(random, 1, 2 << g_rand_int_range(random, 0, 8));
}

TEST(random_sizes_contents_and_options) {
    static const PixelFormat formats[] = {FORMAT_RGBA8, FORMAT_RGBA8, FORMAT_RGBA16,
                                          FORMAT_RGBA32F};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 1500; i++) {
        Image fields = {.format = formats[i % 4], .layers = i % 7 ? 1 : 2};
        fields.width = random_extent(random);
        fields.height = random_extent(random);
        const int32_t usage = g_rand_int_range(random, -2, 3);
        fields.usage = usage < 0 ? USAGE_COLOR : (Usage)usage;
        fields.color_space = g_rand_int_range(random, 0, 4) ? COLOR_SPACE_SRGB : COLOR_SPACE_LINEAR;
        fields.premultiplied = i % 11 == 0;
        MipOptions options = {.filter = (MipFilter)(i % 3), .naive_alpha = i % 13 == 0};
        options.wrap_u = (Wrap)g_rand_int_range(random, 0, 5);
        options.wrap_v = (Wrap)g_rand_int_range(random, 0, 5);
        check_both_kernels(fields, options, random);
    }
}

TEST(images_of_many_bands) {
    static const uint32_t sizes[][2] = {{256, 1024}, {70, 1502}, {63, 2047}, {1, 5001}, {4099, 1}};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(sizes); i++) {
        const Image fields = {
            .width = sizes[i / 3][0], .height = sizes[i / 3][1], .format = FORMAT_RGBA8};
        check_both_kernels(fields, (MipOptions){.filter = (MipFilter)(i % 3)}, random);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_sizes_contents_and_options),
        cmocka_unit_test(images_of_many_bands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
