// The baseline of case_photos.py: libjpeg decodes each file in turn, into one buffer.
#include <glib.h>
#include <stdio.h>

#include <jpeglib.h>

static void decode(const char *path, GByteArray *pixels) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, (const unsigned char *)bytes, size);
    jpeg_read_header(&jpeg, TRUE);
    jpeg_start_decompress(&jpeg);
    const guint row_size = jpeg.output_width * (guint)jpeg.output_components;
    g_byte_array_set_size(pixels, row_size * jpeg.output_height);
    while (jpeg.output_scanline < jpeg.output_height) {
        JSAMPROW row = pixels->data + (size_t)jpeg.output_scanline * row_size;
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
    jpeg_destroy_decompress(&jpeg);
}

int main(int argc, char **argv) {
    g_autoptr(GByteArray) pixels = g_byte_array_new();
    const int64_t start = g_get_monotonic_time();
    for (int i = 1; i < argc; i++) {
        decode(argv[i], pixels);
    }
    printf("{\"ms\": %.3f}\n", (double)(g_get_monotonic_time() - start) / 1000);
    return 0;
}
