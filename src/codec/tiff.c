// The first page of a TIFF, through libtiff.
#include "codec/tiff.h"

#include "codec/jpeg.h"
#include "image/orient.h"

#include <stdio.h>
#include <string.h>
#include <tiffio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFF, TIFFClose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFFOpenOptions, TIFFOpenOptionsFree)

// The file, and what libtiff has run into in it.
typedef struct TiffInput {
    Reader file;
    uint32_t short_reads;
    size_t short_read_at;
    Error *error;
    bool made_up_pixels, doubts_jpeg;
} TiffInput;

static tmsize_t supply_bytes(thandle_t handle, void *out, tmsize_t wanted) {
    TiffInput *input = handle;
    const size_t count = MIN((size_t)wanted, reader_left(&input->file));
    if (count < (size_t)wanted) {
        input->short_reads++;
        input->short_read_at = input->file.at;
    }
    read_into(&input->file, out, count);
    return (tmsize_t)count;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    Reader *file = &((TiffInput *)handle)->file;
    offset += whence == SEEK_CUR ? file->at : whence == SEEK_END ? file->size : 0;
    file->at = MIN(offset, file->size);
    return offset;
}

static toff_t file_size(thandle_t handle) {
    return ((TiffInput *)handle)->file.size;
}

static int close_nothing(G_GNUC_UNUSED thandle_t handle) {
    return 0;
}

// The fax and JPEG decoders say that data is missing or damaged, fill in for it, and succeed.
static void note_complaint(TiffInput *input, const char *module, const char *text) {
    const bool is_from_fax = module && (g_str_has_prefix(module, "Fax3Decode") ||
                                        g_str_has_prefix(module, "Fax4Decode"));
    const bool is_from_old_jpeg = g_strcmp0(module, "LibJpeg") == 0;
    input->doubts_jpeg |= g_strcmp0(module, "JPEGLib") == 0;
    input->made_up_pixels |= is_from_fax || (is_from_old_jpeg && strstr(text, "premature")) ||
                             g_str_has_prefix(text, "Improper JPEG strip");
}

G_GNUC_PRINTF(4, 0)
static int on_warning(G_GNUC_UNUSED TIFF *tiff, void *input, const char *module, const char *format,
                      va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    note_complaint(input, module, text);
    return 1;
}

// Keeps the latest message.
G_GNUC_PRINTF(4, 0)
static int on_error(G_GNUC_UNUSED TIFF *tiff, void *input, const char *module, const char *format,
                    va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    note_complaint(input, module, text);
    error_set(((TiffInput *)input)->error, "cannot decode it: %s", text);
    return 1;
}

static uint32_t get_short(TIFF *tiff, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

typedef struct TiffLayout {
    uint32_t samples, bits, sample_format, photometric;
    uint32_t extra_count;             // the samples after the colour
    uint32_t alpha_extra, alpha_kind; // which of those is alpha, and what the file calls it
    bool is_planar;
} TiffLayout;

static uint32_t alpha_sample(const TiffLayout *layout) {
    return layout->samples - layout->extra_count + layout->alpha_extra;
}

// Fills each of the image's channels from the sample that `picks` names. Strips are read as tiles
// that are as wide as the image.
static bool read_samples(TIFF *tiff, const TiffLayout *layout, const uint32_t *picks, Image *image,
                         Error *error) {
    const bool is_tiled = TIFFIsTiled(tiff);
    uint32_t tile_width = image->width, tile_height = 0;
    TIFFGetFieldDefaulted(tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &tile_height);
    if (is_tiled) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &tile_width);
    }
    const FormatInfo *format = format_info(image->format);
    const size_t sample_bytes = layout->bits / 8;
    const size_t stride = sample_bytes * (layout->is_planar ? 1 : layout->samples);
    // Channels that lie together in the file are copied in one pass.
    const bool is_one_pass =
        !layout->is_planar && picks[format->channels - 1] - picks[0] == format->channels - 1U;
    const size_t kept = is_one_pass ? format->block_bytes : sample_bytes;
    const tmsize_t size = is_tiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
    g_autofree uint8_t *tile = size > 0 ? g_try_malloc0((size_t)size) : NULL;
    if (!tile) {
        return FAIL(error, "out of memory for its tiles");
    }
    for (size_t channel = 0; channel < (is_one_pass ? 1 : format->channels); channel++) {
        const uint8_t *start = tile + (layout->is_planar ? 0 : picks[channel] * sample_bytes);
        const uint16_t plane = layout->is_planar ? (uint16_t)picks[channel] : 0;
        for (uint64_t top = 0; top < image->height; top += tile_height) {
            for (uint64_t left = 0; left < image->width; left += tile_width) {
                const tmsize_t got =
                    is_tiled ? TIFFReadTile(tiff, tile, (uint32_t)left, (uint32_t)top, 0, plane)
                             : TIFFReadEncodedStrip(
                                   tiff, TIFFComputeStrip(tiff, (uint32_t)top, plane), tile, size);
                if (got < 0) {
                    return false;
                }
                for (size_t y = 0; y < MIN(tile_height, image->height - top); y++) {
                    uint8_t *out = image->data[0] + channel * sample_bytes +
                                   ((top + y) * image->width + left) * format->block_bytes;
                    for (size_t x = 0; x < MIN(tile_width, image->width - left); x++) {
                        memcpy(out + x * format->block_bytes, start + (y * tile_width + x) * stride,
                               kept);
                    }
                }
            }
        }
    }
    return true;
}

// Signed samples move up to start at 0, and grey that counts from white is inverted.
static void make_unsigned(const TiffLayout *layout, Image *image) {
    const FormatInfo *format = format_info(image->format);
    const size_t sample_bytes = layout->bits / 8;
    const uint8_t sign = layout->sample_format == SAMPLEFORMAT_INT ? 0x80 : 0;
    const uint8_t invert = layout->photometric == PHOTOMETRIC_MINISWHITE ? 0xFF : 0;
    const size_t size = !format->is_float && (sign || invert) ? image_level_size(image, 0) : 0;
    for (size_t i = 0; i < size; i++) {
        image->data[0][i] ^= (i % format->block_bytes < sample_bytes ? invert : 0) ^
                             (i % sample_bytes == sample_bytes - 1 ? sign : 0);
    }
}

// Grey and RGB keep their depth and their colour under alpha 0.
static bool read_plain(TIFF *tiff, const TiffLayout *layout, Image *image, Error *error) {
    const uint32_t colors = layout->photometric == PHOTOMETRIC_RGB ? 3 : 1;
    const bool is_float = layout->sample_format == SAMPLEFORMAT_IEEEFP;
    describe_channels(image,
                      is_float ? (layout->bits == 16 ? COMPONENT_HALF : COMPONENT_FLOAT)
                               : (layout->bits == 16 ? COMPONENT_U16 : COMPONENT_U8),
                      MIN(layout->samples, colors + 1));
    uint32_t picks[] = {0, 1, 2, 3};
    picks[colors] =
        layout->alpha_kind == EXTRASAMPLE_UNSPECIFIED ? colors : MAX(alpha_sample(layout), colors);
    if (!image_allocate(image, error) || !read_samples(tiff, layout, picks, image, error)) {
        return false;
    }
    make_unsigned(layout, image);
    return true;
}

// libtiff's conversion makes these kinds opaque.
static bool read_alpha(TIFF *tiff, const TiffLayout *layout, Image *image, Error *error) {
    g_auto(Image) alpha = {.width = image->width, .height = image->height, .format = FORMAT_R8};
    if (layout->bits != 8) {
        return FAIL(error, "%u-bit alpha is not supported; export it as 8 or 16-bit RGB",
                    layout->bits);
    }
    if (!image_allocate(&alpha, error) ||
        !read_samples(tiff, layout, (uint32_t[]){alpha_sample(layout)}, &alpha, error)) {
        return false;
    }
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        image->data[0][i * 4 + 3] = alpha.data[0][i];
    }
    return true;
}

static const char *color_model(const TiffLayout *layout) {
    switch (layout->photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK: return "grey";
    case PHOTOMETRIC_RGB: return "RGB";
    case PHOTOMETRIC_PALETTE: return "palette";
    case PHOTOMETRIC_SEPARATED: return "CMYK";
    case PHOTOMETRIC_YCBCR: return "YCbCr";
    case PHOTOMETRIC_CIELAB: return "Lab";
    default: return "colour";
    }
}

// Palettes, YCbCr, CMYK, Lab and depths below 8 bits go through libtiff's own conversion.
static bool read_converted(TIFF *tiff, const TiffLayout *layout, Image *image, Error *error) {
    char reason[1024] = "";
    TIFFRGBAImage conversion;
    if (!TIFFRGBAImageOK(tiff, reason) || !TIFFRGBAImageBegin(&conversion, tiff, 1, reason)) {
        return FAIL(error, "%u-bit %s is not supported; export it as 8 or 16-bit RGB", layout->bits,
                    color_model(layout));
    }
    conversion.req_orientation = conversion.orientation; // libtiff can flip, but not turn
    const bool has_alpha = layout->extra_count > 0;
    image->format = FORMAT_RGBA8;
    g_strlcpy(image->swizzle, has_alpha ? "rgba" : "rgb1", sizeof image->swizzle);
    g_snprintf(image->origin.format, sizeof image->origin.format, "%u-bit %s", layout->bits,
               color_model(layout));
    const bool done =
        image_allocate(image, error) &&
        TIFFRGBAImageGet(&conversion, (uint32_t *)image->data[0], image->width, image->height);
    TIFFRGBAImageEnd(&conversion);
    return done && (!has_alpha || read_alpha(tiff, layout, image, error));
}

static const Profile *find_profile(TIFF *tiff) {
    uint32_t size = 0;
    const uint8_t *icc = NULL;
    return TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &size, &icc) ? profile_from_icc(icc, size) : NULL;
}

// The first extra sample that is called alpha, or else the first.
static uint32_t find_alpha(const uint16_t *extras, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (extras[i] != EXTRASAMPLE_UNSPECIFIED) {
            return i;
        }
    }
    return 0;
}

static bool read_page(TIFF *tiff, Image *image, Error *error) {
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &image->width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &image->height);
    image->profile = find_profile(tiff);
    uint16_t photometric = PHOTOMETRIC_MINISBLACK;
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &photometric);
    uint16_t extra_count = 0;
    const uint16_t *extras = NULL;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    const uint32_t alpha_extra = find_alpha(extras, extra_count);
    const TiffLayout layout = {
        .extra_count = extra_count,
        .alpha_extra = alpha_extra,
        .alpha_kind = extra_count ? extras[alpha_extra] : EXTRASAMPLE_UNSPECIFIED,
        .samples = get_short(tiff, TIFFTAG_SAMPLESPERPIXEL),
        .bits = get_short(tiff, TIFFTAG_BITSPERSAMPLE),
        .sample_format = get_short(tiff, TIFFTAG_SAMPLEFORMAT),
        .photometric = photometric,
        .is_planar = get_short(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE,
    };
    const uint32_t other_depth = layout.sample_format == SAMPLEFORMAT_IEEEFP ? 32 : 8;
    const bool is_plain = (layout.bits == 16 || layout.bits == other_depth) &&
                          (photometric <= PHOTOMETRIC_MINISBLACK ||
                           (photometric == PHOTOMETRIC_RGB && layout.samples >= 3));
    if (!(is_plain ? read_plain : read_converted)(tiff, &layout, image, error)) {
        return false;
    }
    if (layout.alpha_kind == EXTRASAMPLE_UNSPECIFIED) {
        ignore_blank_alpha(image);
    }
    return (layout.alpha_kind != EXTRASAMPLE_ASSOCALPHA || straighten_alpha(image, error)) &&
           image_apply_orientation(image, get_short(tiff, TIFFTAG_ORIENTATION), error);
}

// libtiff passes on only the first of libjpeg's warnings, be it harmless or not. So each strip or
// tile is made a JPEG file, with the tables that they share, and is judged as one.
static bool check_jpegs(TIFF *tiff, Reader file, Image *image, Error *error) {
    enum { MARKER = 2 };
    uint32_t tables_size = 0;
    const uint8_t *tables = NULL;
    const bool has_tables =
        TIFFGetField(tiff, TIFFTAG_JPEGTABLES, &tables_size, &tables) && tables_size > MARKER;
    const uint32_t count = TIFFIsTiled(tiff) ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    for (uint32_t i = 0; i < count; i++) {
        Reader stored =
            section_at(file, TIFFGetStrileOffset(tiff, i), TIFFGetStrileByteCount(tiff, i));
        g_autoptr(GByteArray) joined = g_byte_array_new();
        if (has_tables) { // less their end marker, and the strip's start marker
            g_byte_array_append(joined, tables, tables_size - MARKER);
            read_bytes(&stored, MARKER);
        }
        if (stored.overrun) {
            return CUT_OFF(error);
        }
        g_byte_array_append(joined, stored.bytes + stored.at, (guint)reader_left(&stored));
        g_auto(Image) piece = {0};
        if (!decode_jpeg(&(Reader){.bytes = joined->data, .size = joined->len}, &piece, error)) {
            return FAIL_IN(error, "a JPEG inside it");
        }
        if (piece.origin.warning && !image->origin.warning) {
            add_warning(image, "a JPEG inside it: %s", piece.origin.warning);
        }
    }
    return true;
}

// A directory ends with the offset of the next, or with 0.
static bool lacks_only_link(TIFF *tiff, const TiffInput *input) {
    const bool is_big = TIFFIsBigTIFF(tiff);
    Reader file = input->file;
    file.big_endian = TIFFIsBigEndian(tiff);
    reader_seek(&file, TIFFCurrentDirOffset(tiff));
    read_bytes(&file, read_number(&file, is_big ? 8 : 2) * (is_big ? 20 : 12));
    return input->short_reads == 1 && input->short_read_at == file.at;
}

bool decode_tiff(Reader *file, Image *image, Error *error) {
    error_set(error, "cannot decode it");
    TiffInput input = {.file = *file, .error = error};
    g_autoptr(TIFFOpenOptions) options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, &input);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, &input);
    g_autoptr(TIFF) tiff = TIFFClientOpenExt("", "rm", &input, supply_bytes, supply_bytes, seek,
                                             close_nothing, file_size, NULL, NULL, options);
    if (tiff && lacks_only_link(tiff, &input)) {
        warn_of_missing_end(image);
        input.short_reads = 0;
    }
    const bool done = tiff && read_page(tiff, image, error);
    // libtiff goes on without a palette or a JPEG table that lies past the end.
    if (input.short_reads > 0) {
        return CUT_OFF(error);
    }
    if (done && input.made_up_pixels) {
        return DAMAGED(error, "some of its pixels are missing or do not decode");
    }
    return done && (!input.doubts_jpeg || check_jpegs(tiff, *file, image, error));
}
