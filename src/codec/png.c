// PNG, through libpng, which checks the checksums and has no limit of 1 GiB as stb_image has.
#include "codec/png.h"

#include "codec/png_fast.h"

#include <png.h>
#include <string.h>

static void stop(png_structp png, png_const_charp message) {
    const Reader *file = png_get_io_ptr(png);
    Error *error = png_get_error_ptr(png);
    (void)(file && file->overrun ? CUT_OFF(error) : DAMAGED(error, "%s", message));
    png_longjmp(png, 1);
}

static void ignore_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED png_const_charp message) {
}

static void supply_bytes(png_structp png, png_bytep out, size_t count) {
    const uint8_t *bytes = read_bytes(png_get_io_ptr(png), count);
    if (!bytes) {
        png_error(png, "cut off");
    }
    memcpy(out, bytes, count);
}

static bool read_image(png_structp png, png_infop info, Image *image, Error *error) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // ours are checked below
    png_read_info(png, info);
    image->width = png_get_image_width(png, info);
    image->height = png_get_image_height(png, info);
    const int depth = png_get_bit_depth(png, info);
    image->format = depth == 16 ? FORMAT_RGBA16 : FORMAT_RGBA8;
    // Before libpng allocates its rows.
    if (!image_check_limits(image, error)) {
        return false;
    }
    const bool is_paletted = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    png_set_expand(png);
    png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    describe_channels(image, depth == 16 ? COMPONENT_U16 : COMPONENT_U8,
                      png_get_channels(png, info));
    if (is_paletted || depth < 8) {
        g_snprintf(image->origin.format, sizeof image->origin.format,
                   is_paletted ? "%d-bit palette" : "L%d", depth);
    }
    if (!image_allocate(image, error)) {
        return false;
    }
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < image->height; y++) {
            png_read_row(png, image->data[0] + y * png_get_rowbytes(png, info), NULL);
        }
    }
    png_read_end(png, info);
    png_bytep exif = NULL;
    png_uint_32 size = 0;
    return !png_get_eXIf_1(png, info, &size, &exif) ||
           apply_exif_orientation(image, exif, size, error);
}

bool decode_png(Reader *file, Image *image, Error *error) {
    if (png_decode_fast(*file, image)) {
        return true;
    }
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, stop, ignore_warning);
    png_infop info = png_create_info_struct(png);
    if (!info) {
        png_destroy_read_struct(&png, NULL, NULL);
        return FAIL(error, "out of memory");
    }
    if (setjmp(png_jmpbuf(png))) {
        png_destroy_read_struct(&png, &info, NULL);
        return false;
    }
    png_set_read_fn(png, file, supply_bytes);
    const bool done = read_image(png, info, image, error);
    png_destroy_read_struct(&png, &info, NULL);
    return done;
}
