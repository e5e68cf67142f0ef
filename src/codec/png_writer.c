// A deflate stream can be cut at any byte boundary, which lets it be made on all cores: each
// band is compressed alone and ended with a sync flush, and their checksums are combined.
#include "codec/png_writer.h"

#include "codec/png_chunks.h"
#include "codec/png_color.h"
#include "os/parallel.h"

#include <errno.h>
#include <libdeflate.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { BAND_BYTES = 512 * 1024, BANDS_AT_ONCE = 64, ZLIB_LEVEL = 2 };
// An image of up to this size, as a frame of a clip is, goes as one band.
enum { WHOLE_BYTES = 8 << 20 };
enum { ROW_FILTER_SUB = 1, ROW_FILTER_PAETH = 4 };

// What the file says beside its pixels; each may be NULL.
typedef struct PngLabels {
    const char *software;
    const Profile *profile;
} PngLabels;

typedef struct PackedBand {
    uint8_t *packed; // NULL if memory ran out
    size_t packed_size, filtered_size;
    uLong checksum;
} PackedBand;

typedef struct BandRun {
    const RowSource *source;
    uint32_t first_row, band_rows;
    PackedBand bands[BANDS_AT_ONCE];
} BandRun;

static uint8_t paeth(int16_t left, int16_t above, int16_t corner) {
    const int16_t from_left = (int16_t)abs(above - corner);
    const int16_t from_above = (int16_t)abs(left - corner);
    const int16_t from_corner = (int16_t)abs(left + above - 2 * corner);
    const int16_t not_left = (int16_t)(from_above <= from_corner ? above : corner);
    return (uint8_t)(from_left <= MIN(from_above, from_corner) ? left : not_left);
}

// `above` is NULL for a band's first row, which must do without the band before it.
static void filter_row(const uint8_t *row, const uint8_t *above, size_t size, size_t texel,
                       uint8_t *restrict out) {
    *out++ = above ? ROW_FILTER_PAETH : ROW_FILTER_SUB;
    for (size_t i = 0; i < texel; i++) {
        out[i] = (uint8_t)(row[i] - (above ? above[i] : 0));
    }
    if (above) {
        for (size_t i = texel; i < size; i++) {
            out[i] = (uint8_t)(row[i] - paeth(row[i - texel], above[i], above[i - texel]));
        }
    } else {
        for (size_t i = texel; i < size; i++) {
            out[i] = (uint8_t)(row[i] - row[i - texel]);
        }
    }
}

static void deflate_band(uint8_t *filtered, size_t size, int strategy, bool last,
                         PackedBand *band) {
    enum { RAW_32K_WINDOW = -15, MEMORY_LEVEL = 8, FLUSH_BYTES = 16 };
    z_stream z = {0};
    if (deflateInit2(&z, ZLIB_LEVEL, Z_DEFLATED, RAW_32K_WINDOW, MEMORY_LEVEL, strategy) != Z_OK) {
        return;
    }
    z.next_in = filtered;
    z.avail_in = (uInt)size;
    z.avail_out = (uInt)deflateBound(&z, (uLong)size) + FLUSH_BYTES;
    z.next_out = band->packed = g_try_malloc(z.avail_out);
    if (band->packed) {
        deflate(&z, last ? Z_FINISH : Z_SYNC_FLUSH);
        band->packed_size = z.total_out;
        band->filtered_size = size;
        band->checksum = adler32_z(1, filtered, size);
    }
    deflateEnd(&z);
}

// The least that the bytes take when each is coded by its frequency alone.
static double entropy_bytes(const uint8_t *bytes, size_t size) {
    uint32_t counts[256] = {0};
    for (size_t i = 0; i < size; i++) {
        counts[bytes[i]]++;
    }
    double bits = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        bits += counts[i] ? counts[i] * log2((double)size / counts[i]) : 0;
    }
    return bits / 8;
}

// In a photograph the search for repeats takes a third of the time, and makes the file larger. In a
// tiled image it is everything. A sample from the band's middle tells which this is.
static int choose_strategy(uint8_t *filtered, size_t size) {
    enum { SAMPLE_BYTES = 32 * 1024, LEAST_BYTES = 8 * SAMPLE_BYTES };
    if (size < LEAST_BYTES) {
        return Z_DEFAULT_STRATEGY;
    }
    uint8_t *sample = filtered + size / 2;
    PackedBand trial = {0};
    deflate_band(sample, SAMPLE_BYTES, Z_DEFAULT_STRATEGY, true, &trial);
    g_free(trial.packed);
    const bool is_noisy = trial.packed_size > SAMPLE_BYTES / 4 &&
                          (double)trial.packed_size > entropy_bytes(sample, SAMPLE_BYTES);
    return is_noisy ? Z_RLE : Z_DEFAULT_STRATEGY;
}

// libdeflate takes half of zlib's time, but can only make a stream that ends.
static void deflate_whole(const uint8_t *filtered, size_t size, PackedBand *band) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    const size_t most = libdeflate_deflate_compress_bound(NULL, size);
    band->packed = compressor ? g_try_malloc(most) : NULL;
    if (band->packed) {
        band->packed_size =
            libdeflate_deflate_compress(compressor, filtered, size, band->packed, most);
        band->filtered_size = size;
        band->checksum = libdeflate_adler32(1, filtered, size);
    }
    libdeflate_free_compressor(compressor);
}

static void make_band(void *context, size_t begin, size_t end) {
    BandRun *run = context;
    const RowSource *source = run->source;
    const size_t row_size = row_source_row_size(source);
    const size_t count = end - begin;
    g_autofree uint8_t *rows = g_try_malloc(count * row_size);
    g_autofree uint8_t *filtered = g_try_malloc(count * (row_size + 1));
    if (!rows || !filtered ||
        !source->fill(source->context, run->first_row + (uint32_t)begin, (uint32_t)count, rows)) {
        return;
    }
    if (source->sixteen_bits) {
        uint16_t *samples = (void *)rows;
        for (size_t i = 0; i < count * row_size / 2; i++) {
            samples[i] = GUINT16_TO_BE(samples[i]);
        }
    }
    for (size_t y = 0; y < count; y++) {
        const uint8_t *row = rows + y * row_size;
        filter_row(row, y ? row - row_size : NULL, row_size, row_source_texel_size(source),
                   filtered + y * (row_size + 1));
    }
    PackedBand *band = &run->bands[begin / run->band_rows];
    const size_t size = count * (row_size + 1);
    if (count == source->height) {
        deflate_whole(filtered, size, band);
    } else {
        deflate_band(filtered, size, choose_strategy(filtered, size),
                     run->first_row + end == source->height, band);
    }
}

static bool write_chunk(FILE *stream, const char type[4], const void *data, size_t size,
                        Error *error) {
    const uint32_t length = GUINT32_TO_BE((uint32_t)size);
    const uint32_t crc = GUINT32_TO_BE(libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size));
    fwrite(&length, sizeof length, 1, stream);
    fwrite(type, 1, 4, stream);
    fwrite(data, 1, size, stream);
    fwrite(&crc, sizeof crc, 1, stream);
    return !ferror(stream) || FAIL(error, "cannot write: %s", g_strerror(errno));
}

static bool write_software(const char *software, FILE *stream, Error *error) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Software%c%s", 0, software);
    return write_chunk(stream, "tEXt", text->str, text->len, error);
}

static bool write_unless_empty(FILE *stream, const char type[4], const GByteArray *body,
                               Error *error) {
    return body->len == 0 || write_chunk(stream, type, body->data, body->len, error);
}

static bool write_profile(const Profile *profile, FILE *stream, Error *error) {
    g_auto(PngColorChunks) chunks = png_color_chunks(profile);
    return write_unless_empty(stream, "cICP", chunks.cicp, error) &&
           write_unless_empty(stream, "iCCP", chunks.iccp, error) &&
           write_unless_empty(stream, "cHRM", chunks.chrm, error) &&
           write_unless_empty(stream, "gAMA", chunks.gama, error);
}

static bool write_start(const RowSource *source, PngLabels labels, FILE *stream, Error *error) {
    static const uint8_t zlib_header[] = {0x78, 0x5e}; // deflate, a 32 KiB window, a fast level
    const uint32_t sides[] = {GUINT32_TO_BE(source->width), GUINT32_TO_BE(source->height)};
    const uint8_t colors = source->has_alpha ? PNG_RGBA : PNG_RGB;
    uint8_t header[13] = {
        [8] = source->sixteen_bits ? 16 : 8, [9] = source->is_grey ? PNG_GREY : colors};
    memcpy(header, sides, sizeof sides);
    fputs("\x89PNG\r\n\x1a\n", stream);
    return write_chunk(stream, "IHDR", header, sizeof header, error) &&
           (!labels.software || write_software(labels.software, stream, error)) &&
           (!labels.profile || write_profile(labels.profile, stream, error)) &&
           write_chunk(stream, "IDAT", zlib_header, sizeof zlib_header, error);
}

static bool write_png(const RowSource *source, PngLabels labels, size_t band_bytes,
                      const Listener *listener, FILE *stream, Error *error) {
    const uint32_t band_rows = row_source_band_rows(source, band_bytes);
    uLong checksum = 1;
    bool done = write_start(source, labels, stream, error);
    for (uint32_t y = 0; done && y < source->height; y += band_rows * BANDS_AT_ONCE) {
        BandRun run = {.source = source, .first_row = y, .band_rows = band_rows};
        const uint32_t rows = MIN(band_rows * BANDS_AT_ONCE, source->height - y);
        parallel_for(rows, band_rows, make_band, &run);
        for (uint32_t i = 0; i * band_rows < rows; i++) {
            const PackedBand *band = &run.bands[i];
            done = done && (band->packed || FAIL(error, "out of memory")) &&
                   write_chunk(stream, "IDAT", band->packed, band->packed_size, error);
            checksum = adler32_combine(checksum, band->checksum, (z_off_t)band->filtered_size);
            g_free(band->packed);
        }
        listener_progress(listener, "writing", (double)(y + rows) / source->height);
    }
    const uint32_t trailer = GUINT32_TO_BE((uint32_t)checksum);
    return done && write_chunk(stream, "IDAT", &trailer, sizeof trailer, error) &&
           write_chunk(stream, "IEND", "", 0, error);
}

bool png_write_rows(const RowSource *source, FILE *stream, Error *error) {
    return write_png(source, (PngLabels){0}, BAND_BYTES, NULL, stream, error);
}

static bool copy_image_rows(void *context, uint32_t first, uint32_t count, uint8_t *rows) {
    const Image *image = context;
    const size_t row_size = (size_t)image->width * format_info(image->format)->block_bytes;
    memcpy(rows, image->data[0] + first * row_size, count * row_size);
    return true;
}

bool png_write_image(const Image *image, const char *software, const Listener *listener,
                     FILE *stream, Error *error) {
    const FormatInfo *format = format_info(image->format);
    g_assert(format->channels != 2 && !format->is_float && !format_is_compressed(image->format));
    const RowSource source = {.width = image->width,
                              .height = image->height,
                              .has_alpha = format->channels == 4,
                              .is_grey = format->channels == 1,
                              .sixteen_bits = format_component(image->format) == COMPONENT_U16,
                              .fill = copy_image_rows,
                              .context = (Image *)image};
    const size_t size = image_surface_size(image, 0);
    listener_progress(listener, "writing", 0);
    return write_png(&source, (PngLabels){.software = software, .profile = image->profile},
                     size <= WHOLE_BYTES ? size : BAND_BYTES, listener, stream, error);
}
