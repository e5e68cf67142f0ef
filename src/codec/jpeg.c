// JPEG, through libjpeg, which unlike stb_image says when it had to make pixels up.
#include "codec/jpeg.h"

#include "codec/exif.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

typedef struct Failure {
    struct jpeg_error_mgr manager;
    jmp_buf exit;
    Error *error;
    bool has_broken_profile;
    bool ran_out; // libjpeg goes on as if it had met the end marker
} Failure;

static void stop(j_common_ptr jpeg) {
    Failure *failure = (Failure *)jpeg->err;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    switch (failure->ran_out ? JWRN_HIT_MARKER : jpeg->err->msg_code) {
    case JWRN_HIT_MARKER: (void)CUT_OFF(failure->error); break;
    case JERR_BAD_PRECISION:
        error_set(failure->error, "%d-bit samples are not supported; export it as PNG",
                  jpeg->err->msg_parm.i[0]);
        break;
    case JERR_SOF_UNSUPPORTED:
        error_set(failure->error,
                  "lossless and hierarchical coding are not supported; export it as PNG");
        break;
    case JERR_OUT_OF_MEMORY: error_set(failure->error, "out of memory"); break;
    default: error_set(failure->error, "cannot decode it: %s", message); break;
    }
    longjmp(failure->exit, 1);
}

// libjpeg only warns of missing or damaged data, and goes on in grey.
static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool is_harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                             code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (code == JWRN_BOGUS_ICC) {
        ((Failure *)jpeg->err)->has_broken_profile = true;
    } else if (code == JWRN_JPEG_EOF) {
        ((Failure *)jpeg->err)->ran_out = true;
    } else if (level < 0 && !is_harmless) {
        stop(jpeg);
    }
}

// Naively, with no colour profile. Files with Adobe's marker store each ink inverted.
static void cmyk_to_rgb(Image *image, bool is_inverted) {
    const uint32_t flip = is_inverted ? 0 : UINT8_MAX;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint8_t *texel = image->data[0] + i * 4;
        for (int c = 0; c < 3; c++) {
            texel[c] = (uint8_t)(((texel[c] ^ flip) * (texel[3] ^ flip) + 127) / 255);
        }
    }
    image->swizzle[3] = '1';
    g_strlcpy(image->origin.format, "CMYK8", sizeof image->origin.format);
}

static const Profile *find_profile(j_decompress_ptr jpeg) {
    JOCTET *icc = NULL;
    unsigned int size = 0;
    if (!jpeg_read_icc_profile(jpeg, &icc, &size)) {
        return ((Failure *)jpeg->err)->has_broken_profile ? profile_broken() : NULL;
    }
    const Profile *profile = profile_from_icc(icc, size);
    free(icc);
    return profile;
}

// A block of 8 x 8 can be decoded straight to 4 x 4, 2 x 2 or one pixel, which saves most of the
// work after the Huffman codes.
static uint32_t levels_to_skip(const Image *image, uint64_t most_bytes) {
    enum { MOST_SKIPPED = 3 };
    Image chain = {.format = FORMAT_RGBA8, .faces = 1, .layers = 1};
    uint32_t skipped = 0;
    for (; most_bytes && skipped < MOST_SKIPPED; skipped++) {
        chain.width = level_extent(image->width, skipped);
        chain.height = level_extent(image->height, skipped);
        chain.levels = full_level_count(chain.width, chain.height);
        if (image_size(&chain) <= most_bytes) {
            break;
        }
    }
    return skipped;
}

// Between two scans, libjpeg misses nothing. A channel gets its table with its first scan, and a
// coefficient counts down the bits that it lacks.
static bool has_all_scans(j_decompress_ptr jpeg, bool in_full) {
    for (int c = 0; c < jpeg->num_components; c++) {
        if (!jpeg->comp_info[c].quant_table) {
            return false;
        }
        for (size_t i = 0; in_full && jpeg->progressive_mode && i < DCTSIZE2; i++) {
            if (jpeg->coef_bits[c][i] != 0) {
                return false;
            }
        }
    }
    return true;
}

static bool has_end_marker(j_decompress_ptr jpeg) {
    if (((Failure *)jpeg->err)->ran_out) {
        return false;
    }
    bool found = jpeg_input_complete(jpeg) || jpeg->unread_marker != 0;
    const uint8_t *rest = jpeg->src->next_input_byte;
    for (size_t i = 1; !found && i < jpeg->src->bytes_in_buffer; i++) {
        found = rest[i - 1] == 0xFF && rest[i] == JPEG_EOI;
    }
    return found;
}

// A download that broke off can leave zeros in place of the rest, and they decode.
static bool has_read_into_zeros(j_decompress_ptr jpeg, const Reader *file) {
    static const uint8_t zeros[32] = {0};
    const size_t left = ((Failure *)jpeg->err)->ran_out ? 0 : jpeg->src->bytes_in_buffer;
    const size_t read = file->size - left;
    return left > 0 && read >= sizeof zeros &&
           memcmp(file->bytes + read - sizeof zeros, zeros, sizeof zeros) == 0;
}

// After the last row. Arithmetic coding may leave out its last bytes, so only the marker can say
// that it is whole.
static bool check_ending(j_decompress_ptr jpeg, const Reader *file, Image *image, Error *error) {
    if (has_end_marker(jpeg)) {
        return has_all_scans(jpeg, false) || CUT_OFF(error);
    }
    warn_of_missing_end(image);
    return (!jpeg->arith_code && has_all_scans(jpeg, true) && !has_read_into_zeros(jpeg, file)) ||
           CUT_OFF(error);
}

static bool read_image(j_decompress_ptr jpeg, const Reader *file, Allowance allowance, Image *image,
                       Error *error) {
    enum { EXIF_MARKER = JPEG_APP0 + 1, ICC_MARKER = JPEG_APP0 + 2 };
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_save_markers(jpeg, ICC_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_UNKNOWN) {
        return FAIL(error, "%d channels are not supported", jpeg->num_components);
    }
    image->width = jpeg->image_width;
    image->height = jpeg->image_height;
    describe_channels(image, COMPONENT_U8, (uint32_t)jpeg->num_components);
    if (allowance.most && jpeg->out_color_space == JCS_RGB) { // it is bound for RGBA anyway
        jpeg->out_color_space = JCS_EXT_RGBX;
        image->format = FORMAT_RGBA8;
    }
    const uint32_t dropped = levels_to_skip(image, allowance.most);
    const uint32_t in_draft = levels_to_skip(image, allowance.draft);
    image->origin.is_reduced = dropped > 0;
    image->origin.is_draft = in_draft >= dropped + 2; // less would not pay for decoding twice
    jpeg->scale_denom = 1U << (image->origin.is_draft ? in_draft : dropped);
    jpeg_calc_output_dimensions(jpeg);
    image->width = jpeg->output_width;
    image->height = jpeg->output_height;
    image->profile = find_profile(jpeg);
    if (!image_allocate(image, error)) {
        return false;
    }
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < image->height) {
        JSAMPROW row = image->data[0] + (size_t)jpeg->output_scanline * image->width *
                                            (size_t)jpeg->output_components;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (!check_ending(jpeg, file, image, error)) {
        return false;
    }
    if (jpeg->out_color_space == JCS_CMYK) {
        cmyk_to_rgb(image, jpeg->saw_Adobe_marker);
    }
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (marker->data_length > 4 && memcmp(marker->data, "Exif", 4) == 0) {
            return apply_exif(image, (Reader){.bytes = marker->data, .size = marker->data_length},
                              error);
        }
    }
    return true;
}

bool decode_jpeg_small(Reader *file, Allowance allowance, Image *image, Error *error) {
    Failure failure = {.error = error};
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&failure.manager)};
    failure.manager.error_exit = stop;
    failure.manager.emit_message = on_message;
    if (setjmp(failure.exit)) {
        jpeg_destroy_decompress(&jpeg);
        return false;
    }
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, file->bytes, (unsigned long)MIN(file->size, ULONG_MAX));
    const bool done = read_image(&jpeg, file, allowance, image, error);
    jpeg_destroy_decompress(&jpeg);
    return done;
}

bool decode_jpeg(Reader *file, Image *image, Error *error) {
    return decode_jpeg_small(file, (Allowance){0}, image, error);
}
