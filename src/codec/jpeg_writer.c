#include "codec/jpeg_writer.h"

#include <errno.h>
#include <jpeglib.h>
#include <setjmp.h>

enum { BAND_ROWS = 256 };

typedef struct Encoder {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    uint8_t *band;
} Encoder;

static void escape(j_common_ptr jpeg) {
    longjmp(((Encoder *)jpeg)->escape, 1);
}

static bool encode(Encoder *encoder, const RowSource *source, uint32_t quality, FILE *stream,
                   Error *error) {
    struct jpeg_compress_struct *jpeg = &encoder->jpeg;
    if (setjmp(encoder->escape)) {
        char text[JMSG_LENGTH_MAX];
        encoder->errors.format_message((j_common_ptr)jpeg, text);
        return FAIL(error, "cannot write: %s", ferror(stream) ? g_strerror(errno) : text);
    }
    jpeg_create_compress(jpeg);
    jpeg_stdio_dest(jpeg, stream);
    jpeg->image_width = source->width;
    jpeg->image_height = source->height;
    jpeg->input_components = 3;
    jpeg->in_color_space = JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, (int)quality, TRUE);
    // Colour at full resolution: a texture is seen magnified, where halved chroma shows.
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(jpeg, TRUE);
    for (uint32_t y = 0; y < source->height; y++) {
        if (y % BAND_ROWS == 0 &&
            !row_source_fill(source, y, MIN(BAND_ROWS, source->height - y), encoder->band, error)) {
            return false;
        }
        JSAMPROW row = encoder->band + y % BAND_ROWS * row_source_row_size(source);
        jpeg_write_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_compress(jpeg);
    return true;
}

bool jpeg_write_rows(const RowSource *source, uint32_t quality, FILE *stream, Error *error) {
    Encoder encoder = {.band = g_try_malloc(BAND_ROWS * row_source_row_size(source))};
    if (!encoder.band) {
        return FAIL(error, "out of memory");
    }
    encoder.jpeg.err = jpeg_std_error(&encoder.errors);
    encoder.errors.error_exit = escape;
    const bool done = encode(&encoder, source, quality, stream, error);
    jpeg_destroy_compress(&encoder.jpeg);
    g_free(encoder.band);
    return done;
}
