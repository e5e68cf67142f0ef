// Windows and OS/2 bitmaps. stb_image refuses several valid kinds, and makes up cut-off ones.
#include "codec/bmp.h"

#include "codec/jpeg.h"
#include "codec/packing.h"
#include "codec/png.h"

#include <string.h>

enum { CORE_HEADER = 12, INFO_HEADER = 40, ALPHA_HEADER = 56, OS2_HEADER = 64 };
enum { RAW, RLE8, RLE4, BIT_FIELDS, JPEG, PNG, ALPHA_BIT_FIELDS, OS2_RLE24 = 1000 };

typedef struct Bmp {
    uint32_t header_size, pixel_offset, depth, compression, colors;
    bool top_first;
    Packing packing;
    uint8_t palette[256][3]; // BGR
} Bmp;

static bool read_header(Reader *file, Bmp *bmp, Image *image, Error *error) {
    reader_seek(file, 10);
    bmp->pixel_offset = read_u32(file);
    bmp->header_size = read_u32(file);
    if (!file->overrun && (bmp->header_size < CORE_HEADER || bmp->header_size > 124)) {
        return DAMAGED(error, "no version has a header of %u bytes", bmp->header_size);
    }
    // Fields that an older, shorter header lacks read as 0.
    Reader header = read_section(file, bmp->header_size - 4);
    const size_t extent_bytes = bmp->header_size == CORE_HEADER ? 2 : 4;
    image->width = (uint32_t)read_number(&header, extent_bytes);
    const uint32_t height = (uint32_t)read_number(&header, extent_bytes);
    bmp->top_first = height > INT32_MAX;
    image->height = bmp->top_first ? 0 - height : height;
    read_u16(&header); // planes
    bmp->depth = read_u16(&header);
    bmp->compression = read_u32(&header);
    read_bytes(&header, 12); // data size and resolution
    bmp->colors = read_u32(&header);
    read_u32(&header); // important colours

    if (bmp->header_size == OS2_HEADER && bmp->compression == BIT_FIELDS) {
        return FAIL(error, "OS/2 Huffman compression is not supported; export it as PNG");
    }
    if (bmp->header_size == OS2_HEADER && bmp->compression == JPEG) {
        bmp->compression = OS2_RLE24;
    }
    const bool has_masks = bmp->compression == BIT_FIELDS || bmp->compression == ALPHA_BIT_FIELDS;
    const bool masks_follow = has_masks && bmp->header_size == INFO_HEADER;
    const int mask_count = masks_follow && bmp->compression == BIT_FIELDS ? 3 : 4;
    for (int c = 0; c < mask_count; c++) {
        bmp->packing.masks[c] = read_u32(masks_follow ? file : &header);
    }
    if (!has_masks) {
        const bool may_have_alpha =
            bmp->depth == 32 && (bmp->header_size < ALPHA_HEADER || bmp->packing.masks[3]);
        bmp->packing =
            bmp->depth == 16
                ? (Packing){.masks = {0x7C00, 0x3E0, 0x1F}}
                : (Packing){.masks = {0xFF0000, 0xFF00, 0xFF, may_have_alpha ? 0xFF000000 : 0}};
    }
    bmp->packing.bytes = bmp->depth <= 8 ? 3 : bmp->depth / 8;
    return !file->overrun || CUT_OFF(error);
}

static bool check_depth(const Bmp *bmp, Error *error) {
    const uint32_t depth = bmp->depth;
    bool fits = false;
    switch (bmp->compression) {
    case RAW:
        fits = depth == 1 || depth == 2 || depth == 4 || (depth % 8 == 0 && depth && depth <= 32);
        break;
    case RLE4: fits = depth == 4; break;
    case RLE8: fits = depth == 8; break;
    case OS2_RLE24: fits = depth == 24; break;
    case BIT_FIELDS:
    case ALPHA_BIT_FIELDS: fits = depth == 16 || depth == 24 || depth == 32; break;
    default: break;
    }
    if (!fits) {
        return FAIL(error, "%u bits a pixel with compression %u is not supported; export it as PNG",
                    depth, bmp->compression);
    }
    return packing_is_valid(&bmp->packing) || DAMAGED(error, "its colour masks make no sense");
}

static bool read_palette(Reader *file, Bmp *bmp, Error *error) {
    const size_t entry_bytes = bmp->header_size == CORE_HEADER ? 3 : 4;
    const size_t room = (bmp->pixel_offset - file->at) / entry_bytes;
    const size_t most = MIN(room, (size_t)1 << bmp->depth);
    const size_t count = bmp->colors ? MIN(bmp->colors, most) : most;
    const uint8_t *entries = read_bytes(file, count * entry_bytes);
    for (size_t i = 0; entries && i < count; i++) {
        memcpy(bmp->palette[i], entries + i * entry_bytes, 3);
    }
    return count > 0 || DAMAGED(error, "it has no palette");
}

// Pixel `i` of a run of palette indices, or of 24-bit colours.
static const uint8_t *color_at(const Bmp *bmp, const uint8_t *run, size_t i) {
    if (bmp->depth == 24) {
        return run + i * 3;
    }
    const size_t bit = i * bmp->depth;
    return bmp->palette[run[bit / 8] >> (8 - bmp->depth - bit % 8) & ((1 << bmp->depth) - 1)];
}

static uint8_t *row_at(const Bmp *bmp, const Image *image, size_t y) {
    return image->data[0] + (bmp->top_first ? y : image->height - 1 - y) * image->width *
                                format_info(image->format)->block_bytes;
}

static bool read_rows(Reader *file, const Bmp *bmp, Image *image, Error *error) {
    const size_t row_bytes = ((size_t)image->width * bmp->depth + 7) / 8;
    const size_t stride = (row_bytes + 3) / 4 * 4;
    // Some writers don't pad the last row.
    const uint8_t *rows = read_bytes(file, stride * (image->height - 1) + row_bytes);
    if (!rows) {
        return CUT_OFF(error);
    }
    if (!image_allocate(image, error)) {
        return false;
    }
    for (size_t y = 0; y < image->height; y++) {
        uint8_t *out = row_at(bmp, image, y);
        if (bmp->depth > 8) {
            packing_unpack(&bmp->packing, rows + y * stride, image->width, out);
            continue;
        }
        for (size_t x = 0; x < image->width; x++) {
            memcpy(out + x * 3, color_at(bmp, rows + y * stride, x), 3);
        }
    }
    if (bmp->compression == RAW) {
        ignore_blank_alpha(image);
    }
    return true;
}

// With an image that has no pixels yet, this only checks that the runs are all there.
static bool read_runs(Reader file, const Bmp *bmp, Image *image) {
    enum { END_OF_ROW, END_OF_IMAGE, JUMP };
    size_t x = 0, y = 0;
    bool has_ended = false;
    while (y < image->height && !(y + 1 == image->height && x >= image->width)) {
        const uint32_t repeats = read_u8(&file);
        const uint32_t count = repeats ? repeats : read_u8(&file);
        has_ended = !repeats && count == END_OF_IMAGE;
        if (file.overrun || has_ended) {
            break;
        }
        if (!repeats && count <= JUMP) {
            x = count == JUMP ? x + read_u8(&file) : 0;
            y += count == JUMP ? read_u8(&file) : 1;
            continue;
        }
        const size_t literal_bytes = (count * bmp->depth + 15) / 16 * 2;
        const uint8_t *run = read_bytes(&file, repeats ? (bmp->depth + 7) / 8 : literal_bytes);
        // A repeated byte of 4-bit indices holds two pixels.
        const size_t period = !repeats ? count : bmp->depth == 4 ? 2 : 1;
        for (size_t i = 0; run && image->data[0] && i < count && x + i < image->width; i++) {
            memcpy(row_at(bmp, image, y) + (x + i) * 3, color_at(bmp, run, i % period), 3);
        }
        x += count;
    }
    const bool is_whole = !file.overrun;
    while (!has_ended && read_u16(&file) == END_OF_ROW && !file.overrun) {
    }
    if (is_whole && file.overrun && image->data[0]) {
        warn_of_missing_end(image);
    }
    return is_whole;
}

static bool read_compressed(const Reader *file, const Bmp *bmp, Image *image, Error *error) {
    if (!read_runs(*file, bmp, image)) {
        return CUT_OFF(error);
    }
    if (!image_allocate(image, error)) {
        return false;
    }
    // Pixels that the runs jump over take the first colour.
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        memcpy(image->data[0] + i * 3, bmp->palette[0], 3);
    }
    return read_runs(*file, bmp, image);
}

// Version 5 of the header may point to one.
static const Profile *find_profile(Reader file, const Bmp *bmp) {
    enum { HEADER_START = 14, V5_HEADER = 124, SPACE_AT = 56, PROFILE_AT = 112 };
    reader_seek(&file, HEADER_START + SPACE_AT);
    if (bmp->header_size != V5_HEADER || read_u32(&file) != FOURCC('D', 'E', 'B', 'M')) {
        return NULL;
    }
    reader_seek(&file, HEADER_START + PROFILE_AT);
    const uint64_t offset = read_u32(&file), size = read_u32(&file);
    const Reader icc = section_at(file, HEADER_START + offset, size);
    return profile_from_icc(icc.bytes, icc.size);
}

bool decode_bmp(Reader *file, Image *image, Error *error) {
    Bmp bmp = {0};
    if (!read_header(file, &bmp, image, error)) {
        return false;
    }
    if (bmp.pixel_offset < file->at) {
        return DAMAGED(error, "its pixels start inside its header");
    }
    if (bmp.pixel_offset >= file->size) {
        return CUT_OFF(error);
    }
    Reader pixels = {.bytes = file->bytes + bmp.pixel_offset,
                     .size = file->size - bmp.pixel_offset};
    if (bmp.compression == JPEG || bmp.compression == PNG) {
        return (bmp.compression == PNG ? decode_png : decode_jpeg)(&pixels, image, error);
    }
    if (!check_depth(&bmp, error) || (bmp.depth <= 8 && !read_palette(file, &bmp, error))) {
        return false;
    }
    image->profile = find_profile(*file, &bmp);
    packing_describe(&bmp.packing, image);
    if (bmp.depth <= 8) {
        g_snprintf(image->origin.format, sizeof image->origin.format, "%u-bit palette", bmp.depth);
    }
    const bool has_runs =
        bmp.compression == RLE4 || bmp.compression == RLE8 || bmp.compression == OS2_RLE24;
    return image_check_limits(image, error) &&
           (has_runs ? read_compressed(&pixels, &bmp, image, error)
                     : read_rows(&pixels, &bmp, image, error));
}
