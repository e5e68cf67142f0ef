// Truevision TGA. stb_image misreads right-to-left files and offset palettes, and makes up the rest
// of cut-off ones.
#include "codec/tga.h"

#include "codec/packing.h"
#include "image/orient.h"

#include <string.h>

enum { PALETTED = 1, TRUE_COLOR = 2, GREY = 3, RLE = 8 };
enum { ALPHA_BITS = 0x0F, RIGHT_FIRST = 0x10, TOP_FIRST = 0x20, INTERLEAVED = 0xC0 };
// What the extension area of version 2 says of the fourth channel.
enum { ALPHA_ABSENT, ALPHA_JUNK, ALPHA_PREMULTIPLIED = 4, ALPHA_UNSTATED = 256 };

typedef struct Tga {
    uint32_t id_length, has_palette, type;
    uint32_t palette_first, palette_count, palette_depth;
    uint32_t width, height, depth, descriptor;
    const uint8_t *palette;
    Packing packing; // of a pixel, or of a palette entry
} Tga;

static Tga read_header(Reader *file) {
    Tga tga = {0};
    tga.id_length = read_u8(file);
    tga.has_palette = read_u8(file);
    tga.type = read_u8(file);
    tga.palette_first = read_u16(file);
    tga.palette_count = read_u16(file);
    tga.palette_depth = read_u8(file);
    read_u32(file); // the place on the screen
    tga.width = read_u16(file);
    tga.height = read_u16(file);
    tga.depth = read_u8(file);
    tga.descriptor = read_u8(file);
    return tga;
}

static bool is_color_depth(uint32_t depth) {
    return depth == 15 || depth == 16 || depth == 24 || depth == 32;
}

bool looks_like_tga(Reader file) {
    const Tga tga = read_header(&file);
    const bool is_narrow = tga.depth == 8 || tga.depth == 16;
    if (file.overrun || tga.has_palette > 1) {
        return false;
    }
    switch (tga.type & ~(uint32_t)RLE) {
    case PALETTED: return is_narrow && tga.has_palette && is_color_depth(tga.palette_depth);
    case TRUE_COLOR: return is_color_depth(tga.depth);
    case GREY: return is_narrow || tga.depth == 1;
    default: return false;
    }
}

static uint32_t read_alpha_type(Reader file) {
    static const char signature[] = "TRUEVISION-XFILE.";
    enum { FOOTER = 8 + sizeof signature, EXTENSION = 495 };
    if (file.size < FOOTER ||
        memcmp(file.bytes + file.size - sizeof signature, signature, sizeof signature) != 0) {
        return ALPHA_UNSTATED;
    }
    reader_seek(&file, file.size - FOOTER);
    const uint32_t offset = read_u32(&file);
    reader_seek(&file, offset);
    const uint32_t size = read_u16(&file);
    const uint8_t *rest = read_bytes(&file, EXTENSION - 2);
    return offset && rest && size >= EXTENSION ? rest[EXTENSION - 3] : ALPHA_UNSTATED;
}

static bool is_paletted(const Tga *tga) {
    return (tga->type & ~(uint32_t)RLE) == PALETTED;
}

static Packing choose_packing(const Tga *tga, uint32_t alpha_type) {
    const uint32_t depth = is_paletted(tga) ? tga->palette_depth : tga->depth;
    const uint32_t alpha_bits = tga->descriptor & ALPHA_BITS;
    Packing packing = {.bytes = (depth + 7) / 8, .masks = {0xFF0000, 0xFF00, 0xFF}};
    if ((tga->type & ~(uint32_t)RLE) == GREY) {
        packing = (Packing){packing.bytes, .masks = {0xFF, 0xFF, 0xFF, depth == 16 ? 0xFF00 : 0}};
    } else if (depth <= 16) {
        const bool has_alpha = depth == 16 && alpha_bits == 1;
        packing = (Packing){packing.bytes, .masks = {0x7C00, 0x3E0, 0x1F, has_alpha ? 0x8000 : 0}};
    } else if (depth == 32) {
        packing.masks[3] = 0xFF000000;
    }
    // Not for ALPHA_ABSENT, which writers leave there beside real alpha.
    if (alpha_type == ALPHA_JUNK) {
        packing.masks[3] = 0;
    }
    return packing;
}

// Unpacks `count` stored pixels. False for an index outside the palette.
static bool unpack(const Tga *tga, const uint8_t *stored, size_t count, size_t texel_bytes,
                   uint8_t *out) {
    if (!is_paletted(tga)) {
        packing_unpack(&tga->packing, stored, count, out);
        return true;
    }
    Reader indices = {.bytes = stored, .size = count * tga->depth / 8};
    for (size_t i = 0; i < count; i++) {
        const uint64_t entry = read_number(&indices, tga->depth / 8) - tga->palette_first;
        if (entry >= tga->palette_count) {
            return false;
        }
        memcpy(out + i * texel_bytes, tga->palette + entry * texel_bytes, texel_bytes);
    }
    return true;
}

// Packets may cross rows. With an image that has no pixels yet, this only checks that all are
// there.
static bool read_pixels(Reader file, const Tga *tga, Image *image, Error *error) {
    const size_t total = (size_t)image->width * image->height;
    const size_t texel_bytes = format_info(image->format)->block_bytes;
    for (size_t done = 0, count = 0; done < total; done += count) {
        const uint32_t packet = tga->type & RLE ? read_u8(&file) : 0;
        count = tga->type & RLE ? MIN((packet & 0x7F) + 1, total - done) : total;
        const size_t distinct = packet & 0x80 ? 1 : count;
        const uint8_t *stored = read_bytes(&file, distinct * ((tga->depth + 7) / 8));
        if (!stored) {
            return CUT_OFF(error);
        }
        if (!image->data[0]) {
            continue;
        }
        uint8_t *out = image->data[0] + done * texel_bytes;
        if (!unpack(tga, stored, distinct, texel_bytes, out)) {
            return DAMAGED(error, "a pixel lies outside the palette");
        }
        for (size_t i = distinct * texel_bytes; i < count * texel_bytes; i++) {
            out[i] = out[i - texel_bytes];
        }
    }
    return true;
}

bool decode_tga(Reader *file, Image *image, Error *error) {
    Tga tga = read_header(file);
    if (tga.depth == 1 || tga.descriptor & INTERLEAVED) {
        return FAIL(error, "%s files are not supported; export it as PNG",
                    tga.depth == 1 ? "1-bit" : "interleaved");
    }
    const uint32_t alpha_type = read_alpha_type(*file);
    tga.packing = choose_packing(&tga, alpha_type);
    image->width = tga.width;
    image->height = tga.height;
    packing_describe(&tga.packing, image);
    read_bytes(file, tga.id_length);
    const uint8_t *entries =
        read_bytes(file, tga.has_palette * tga.palette_count * ((tga.palette_depth + 7) / 8));
    if (!image_check_limits(image, error) || !read_pixels(*file, &tga, image, error) ||
        !image_allocate(image, error)) {
        return false;
    }
    g_autofree uint8_t *palette = NULL;
    if (is_paletted(&tga)) {
        tga.palette = palette = g_malloc_n(tga.palette_count + 1, 4);
        packing_unpack(&tga.packing, entries, tga.palette_count, palette);
        g_snprintf(image->origin.format, sizeof image->origin.format, "%u-bit palette", tga.depth);
    }
    if (!read_pixels(*file, &tga, image, error)) {
        return false;
    }
    image_flip(image, tga.descriptor & RIGHT_FIRST, !(tga.descriptor & TOP_FIRST));
    if ((tga.descriptor & ALPHA_BITS) != 8 || alpha_type == ALPHA_ABSENT) {
        ignore_blank_alpha(image);
    }
    const bool is_premultiplied = alpha_type == ALPHA_PREMULTIPLIED && image->swizzle[3] != '1';
    return !is_premultiplied || straighten_alpha(image, error);
}
