// Any bytes either fail with a reason or give an image that the later steps can take. FIRST_BYTES
// keeps the fuzzer to one target's formats, and out of the libraries that decode the others.
#include "base/limits.h"
#include "codec/animation.h"
#include "codec/blocks/decompress.h"
#include "codec/decode.h"
#include "image/convert.h"
#include "target.h"

#include <string.h>

static bool belongs_here(const uint8_t *data, size_t size) {
    enum { BMP_COMPRESSION = 30 };
    // A TGA starts with any byte, but nothing else has a 0 or a 1 second.
    const bool is_tga = size > 1 && data[1] <= 1;
    const bool bmp_holds_png =
        size > BMP_COMPRESSION && data[0] == 'B' && data[BMP_COMPRESSION] == 5;
    return size > 0 && !bmp_holds_png &&
           (is_tga ? strchr(FIRST_BYTES, 'B') != NULL : data[0] && strchr(FIRST_BYTES, data[0]));
}

static void play(const uint8_t *data, size_t size) {
    Error error = {""};
    g_autoptr(GBytes) file = g_bytes_new_static(data, size);
    g_autoptr(Animation) animation = animation_open(file, &error);
    g_auto(Image) frame = {0};
    // What opened has been decoded once, so it cannot fail now.
    g_assert_true(
        animation ? animation_read(animation, animation_frame_at(animation, 0.25), &frame, &error)
                  : error.text[0] != 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    limits_set_budget(1 << 20);
    g_auto(Image) image = {0};
    Error error = {""};
    if (!belongs_here(data, size)) {
        return 0;
    }
    if (!image_decode(data, size, &image, &error)) {
        g_assert_true(error.text[0] && !image.data[0]);
        return 0;
    }
    g_assert_true(strspn(image.swizzle, "rgba01") == 4 && image.origin.format[0]);
    if (image_is_animated(&image)) {
        play(data, size);
    }
    // Copying reads every byte that the image claims to have.
    g_auto(Image) copy = {0};
    const ImagePart last = {image.levels - 1, 0, image.faces - 1};
    g_assert_true(
        image_extract(&image, (ImagePart){IMAGE_ALL, IMAGE_ALL, IMAGE_ALL}, &copy, &error));
    g_assert_true(image_keep(&copy, last, &error));
    if (format_is_compressed(image.format)) {
        image_decompress(&image, &error);
    }
    const bool is_plain = !format_is_compressed(copy.format) || image_decompress(&copy, &error);
    if (is_plain && image_to_working_format(&copy, &error)) {
        image_unpremultiply(&copy);
    }
    return 0;
}
