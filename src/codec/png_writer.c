#include "codec/png_writer.h"

#include <errno.h>
#include <png.h>

static void stop(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), "cannot write: %s", message);
    png_longjmp(png, 1);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    if (fwrite(bytes, 1, size, png_get_io_ptr(png)) != size) {
        png_error(png, g_strerror(errno));
    }
}

static void write_image(png_structp png, png_infop info, const Image *image,
                        const Listener *listener) {
    static const int color_types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                      PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    const FormatInfo *format = format_info(image->format);
    png_set_IHDR(png, info, image->width, image->height, 8 * format->block_bytes / format->channels,
                 color_types[format->channels - 1], PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // The default, 6, takes several times as long for a slightly smaller file.
    png_set_compression_level(png, 3);
    png_write_info(png, info);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN) {
        png_set_swap(png);
    }
    for (uint32_t y = 0; y < image->height; y++) {
        png_write_row(png, image->data[0] + (size_t)y * image->width * format->block_bytes);
        listener_progress(listener, "writing", (y + 1.0) / image->height);
    }
    png_write_end(png, NULL);
}

bool png_write_with_progress(const Image *image, FILE *stream, const Listener *listener,
                             Error *error) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, stop, NULL);
    png_infop info = png_create_info_struct(png);
    if (!info) {
        png_destroy_write_struct(&png, NULL);
        return FAIL(error, "cannot write: out of memory");
    }
    if (setjmp(png_jmpbuf(png))) {
        png_destroy_write_struct(&png, &info);
        return false;
    }
    png_set_write_fn(png, stream, write_bytes, NULL);
    write_image(png, info, image, listener);
    png_destroy_write_struct(&png, &info);
    return true;
}

bool png_write_stream(const Image *image, FILE *stream, Error *error) {
    return png_write_with_progress(image, stream, NULL, error);
}
