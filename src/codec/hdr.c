// Radiance RGBE. stb_image misreads the old run-length coding, and never returns from some cut-off
// files.
#include "codec/hdr.h"

#include "image/orient.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef uint8_t Rgbe[4];

// A longer line is shortened, which loses nothing that we read.
static void read_line(Reader *file, char *line, size_t size) {
    size_t length = 0;
    for (uint32_t c; (c = read_u8(file)) != '\n' && !file->overrun;) {
        if (c != '\r' && length + 1 < size) {
            line[length++] = (char)c;
        }
    }
    line[length] = '\0';
}

// The size is a line such as "-Y 512 +X 1024": the rows' axis and count, then the pixels'.
static bool read_header(Reader *file, Image *image, uint32_t *orientation, Error *error) {
    static const char *const axes[] = {"-Y+X", "-Y-X", "+Y-X", "+Y+X",
                                       "+X-Y", "-X-Y", "-X+Y", "+X+Y"};
    char line[64];
    do {
        read_line(file, line, sizeof line);
        if (g_str_has_prefix(line, "FORMAT=") && !strstr(line, "32-bit_rle_rgbe")) {
            return FAIL(error, "%s is not supported; export it as RGBE", line);
        }
    } while (line[0]);
    read_line(file, line, sizeof line);
    if (file->overrun) {
        return CUT_OFF(error);
    }
    char found[5] = {0}, rows[10], columns[10];
    if (sscanf(line, "%2c %9[0-9] %2c %9[0-9]", found, rows, found + 2, columns) == 4) {
        image->height = (uint32_t)g_ascii_strtoull(rows, NULL, 10);
        image->width = (uint32_t)g_ascii_strtoull(columns, NULL, 10);
        for (*orientation = 1; *orientation <= G_N_ELEMENTS(axes); ++*orientation) {
            if (strcmp(found, axes[*orientation - 1]) == 0) {
                return true;
            }
        }
    }
    return DAMAGED(error, "its size line makes no sense");
}

// Each channel has runs of its own.
static bool read_planar_row(Reader *file, Rgbe *row, size_t width) {
    for (size_t c = 0; c < 4; c++) {
        for (size_t x = 0; x < width;) {
            const uint32_t code = read_u8(file);
            const bool repeats = code > 128;
            const size_t count = repeats ? code - 128 : code;
            const uint8_t *run = read_bytes(file, repeats ? 1 : count);
            if (!run || count == 0 || count > width - x) {
                return false;
            }
            for (size_t i = 0; i < count; i++) {
                row[x++][c] = run[repeats ? 0 : i];
            }
        }
    }
    return true;
}

// Whole pixels, where (1, 1, 1, n) repeats the last one; several in a row are digits of one count.
static bool read_flat_row(Reader *file, Rgbe *row, size_t width) {
    uint32_t shift = 0;
    for (size_t x = 0; x < width;) {
        const uint8_t *pixel = read_bytes(file, 4);
        if (!pixel || shift > 16) {
            return false;
        }
        const bool repeats = x > 0 && pixel[0] == 1 && pixel[1] == 1 && pixel[2] == 1;
        const size_t count = repeats ? (size_t)pixel[3] << shift : 1;
        if (count > width - x) {
            return false;
        }
        for (size_t i = 0; i < count; i++, x++) {
            memcpy(row[x], repeats ? row[x - 1] : pixel, 4);
        }
        shift = repeats ? shift + 8 : 0;
    }
    return true;
}

static bool read_row(Reader *file, Rgbe *row, size_t width) {
    Reader peek = *file;
    peek.big_endian = true;
    if (width < 8 || read_u32(&peek) != (0x02020000 | width) || width > INT16_MAX) {
        return read_flat_row(file, row, width);
    }
    read_u32(file);
    return read_planar_row(file, row, width);
}

bool decode_hdr(Reader *file, Image *image, Error *error) {
    uint32_t orientation = 1;
    image->format = FORMAT_RGB32F;
    g_strlcpy(image->origin.format, "RGBE", sizeof image->origin.format);
    state_usage(image, USAGE_COLOR);
    if (!read_header(file, image, &orientation, error) || !image_allocate(image, error)) {
        return false;
    }
    g_autofree Rgbe *row = g_new0(Rgbe, image->width);
    float scales[UINT8_MAX + 1] = {0};
    for (int exponent = 1; exponent <= UINT8_MAX; exponent++) {
        scales[exponent] = ldexpf(1, exponent - 128 - 8);
    }
    float *out = (float *)image->data[0];
    for (uint32_t y = 0; y < image->height; y++) {
        if (!read_row(file, row, image->width)) {
            return file->overrun ? CUT_OFF(error) : DAMAGED(error, "a run overflows row %u", y);
        }
        for (size_t x = 0; x < image->width; x++) {
            const float scale = scales[row[x][3]];
            for (size_t c = 0; c < 3; c++) {
                *out++ = (float)row[x][c] * scale;
            }
        }
    }
    return image_apply_orientation(image, orientation, error);
}
