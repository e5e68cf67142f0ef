#include "codec/dds_legacy.h"

#include "codec/decoders.h"

#include <math.h>

enum { PIXEL_PALETTE = 0x20, PIXEL_SIGNED_WITH_LUMINANCE = 0x40000, PALETTE_SIZE = 256 * 4 };

static const struct {
    const char *name; // of the last four, their code too
    uint32_t dxgi;
    uint8_t places[4]; // in a pair's bytes: each texel's own, then the two that they share
} CODINGS[] = {
    [DDS_PALETTE] = {.name = "8-bit palette"}, [DDS_PALETTE_ALPHA] = {.name = "P8A8"},
    [DDS_RGBG] = {"RGBG", 68, {1, 3, 0, 2}},   [DDS_GRGB] = {"GRGB", 69, {0, 2, 1, 3}},
    [DDS_YUY2] = {"YUY2", 107, {0, 2, 1, 3}},  [DDS_UYVY] = {"UYVY", 0, {1, 3, 0, 2}},
};

// BC3 with a channel moved into alpha, which has the most precision. The code stands in place of
// DXT5, or beside it as the number of bits.
typedef struct Bc3Variant {
    char code[5], swizzle[5];
    enum { BC3_SWIZZLED, BC3_NORMALS, BC3_OBSCURE } kind;
} Bc3Variant;

static const Bc3Variant BC3_VARIANTS[] = {
    {"xGBR", "agb1", BC3_SWIZZLED}, {"AGBR", "agbr", BC3_SWIZZLED}, {"RxBG", "rab1", BC3_SWIZZLED},
    {"RBxG", "rag1", BC3_SWIZZLED}, {"xRBG", "gab1", BC3_SWIZZLED}, {"RGxB", "rga1", BC3_SWIZZLED},
    {"xGxR", "rgba", BC3_NORMALS},  {"A2D5", "rgba", BC3_NORMALS},  {"GXRB", "rgba", BC3_OBSCURE},
    {"GRXB", "rgba", BC3_OBSCURE},  {"BRGX", "rgba", BC3_OBSCURE},  {"CCxY", "rgba", BC3_OBSCURE},
};

static const struct {
    char code[5];
    PixelFormat format;
} RARE_CODES[] = {
    {"A2XY", FORMAT_BC5}, {"BC6H", FORMAT_BC6H}, {"BC7L", FORMAT_BC7}, {"BC7", FORMAT_BC7}};

// Some writers fill in nothing of the pixel format but the code.
bool dds_has_fourcc(const DdsHeader *header) {
    return header->pixel_flags & DDS_PIXEL_FOURCC || (!header->pixel_flags && header->fourcc);
}

bool dds_is(const DdsHeader *header, const char fourcc[4]) {
    return dds_has_fourcc(header) && memcmp(&header->fourcc, fourcc, 4) == 0;
}

static const Bc3Variant *find_bc3_variant(uint32_t code) {
    for (size_t i = 0; i < G_N_ELEMENTS(BC3_VARIANTS); i++) {
        if (memcmp(&code, BC3_VARIANTS[i].code, 4) == 0) {
            return &BC3_VARIANTS[i];
        }
    }
    return NULL;
}

// GIMP can store YCoCg, or an exponent in alpha, and says so among the header's free words.
static bool has_gimp_coding(const DdsHeader *header) {
    const uint32_t *code = &header->reserved[1];
    return header->usage_tag == FOURCC('G', 'I', 'M', 'P') &&
           (memcmp(code, "YCG", 3) == 0 || memcmp(code, "AEXP", 4) == 0);
}

void dds_describe_bc3(const DdsHeader *header, Image *image) {
    const Bc3Variant *variant =
        find_bc3_variant(dds_is(header, "DXT5") ? header->bits : header->fourcc);
    if (variant) {
        memcpy(image->swizzle, variant->swizzle, sizeof image->swizzle);
        g_snprintf(image->origin.format, sizeof image->origin.format, "BC3 %s", variant->code);
    }
    if ((variant && variant->kind == BC3_OBSCURE) || has_gimp_coding(header)) {
        add_warning(image, "its channels are coded for a shader of its own, and are read as they "
                           "are stored");
    }
    image->origin.is_dxt5nm =
        variant ? variant->kind == BC3_NORMALS
                : header->pixel_flags >> DDS_PIXEL_NORMAL_BIT && !dds_is(header, "RXGB");
}

static DdsFormat coded_format(DdsCoding coding) {
    DdsFormat format = {.stored = {FORMAT_RGBA8, .name = CODINGS[coding].name}, .coding = coding};
    g_strlcpy(format.stored.swizzle, coding < DDS_RGBG ? "rgba" : "rgb1", 5);
    return format;
}

bool dds_coded_format(uint32_t dxgi, DdsFormat *format) {
    for (DdsCoding coding = DDS_RGBG; dxgi != 0 && coding <= DDS_UYVY; coding++) {
        if (CODINGS[coding].dxgi == dxgi) {
            *format = coded_format(coding);
            return true;
        }
    }
    return false;
}

static bool find_fourcc(const DdsHeader *header, DdsFormat *format, Error *error) {
    const StoredFormat *row = find_bc3_variant(header->fourcc)
                                  ? stored_format_of(FORMAT_BC3)
                                  : stored_format_find(BY_FOURCC, header->fourcc);
    for (size_t i = 0; !row && i < G_N_ELEMENTS(RARE_CODES); i++) {
        row = dds_is(header, RARE_CODES[i].code) ? stored_format_of(RARE_CODES[i].format) : NULL;
    }
    if (row) {
        format->stored = *row;
        return true;
    }
    for (DdsCoding coding = DDS_RGBG; coding <= DDS_UYVY; coding++) {
        if (dds_is(header, CODINGS[coding].name)) {
            *format = coded_format(coding);
            return true;
        }
    }
    if (header->fourcc <= UINT8_MAX) {
        return FAIL(error, "Direct3D format %u is not supported; export it as RGBA8 or BC1 to BC7",
                    header->fourcc);
    }
    return FAIL(error, "the format %.4s is not supported; export it as RGBA8 or BC1 to BC7",
                (const char *)&header->fourcc);
}

static FieldType field_type(uint32_t flags) {
    if (flags & DDS_PIXEL_SIGNED) {
        return flags & DDS_PIXEL_WITH_ALPHA ? FIELDS_SIGNED_BUT_ALPHA : FIELDS_SIGNED;
    }
    return flags & PIXEL_SIGNED_WITH_LUMINANCE ? FIELDS_SIGNED_BUT_BLUE : FIELDS_UNSIGNED;
}

// D3DX wrote 10:10:10:2 with the masks of red and blue swapped, and other writers have followed it.
// Its one signed format has red lowest, so there the masks can tell.
static void undo_d3dx_swap(Packing *packing) {
    enum { LOW = 0x3FF, HIGH = 0x3FF00000 };
    uint64_t *masks = packing->masks;
    const bool is_swapped = masks[0] == HIGH || packing->type == FIELDS_UNSIGNED;
    if (is_swapped && masks[3] == 0xC0000000 && MIN(masks[0], masks[2]) == LOW &&
        MAX(masks[0], masks[2]) == HIGH) {
        masks[0] ^= LOW | HIGH;
        masks[2] ^= LOW | HIGH;
    }
}

static bool find_masks(const DdsHeader *header, StoredFormat *stored, Error *error) {
    const uint32_t flags = header->pixel_flags;
    const uint32_t *masks = header->masks;
    Packing packing = {.bytes = header->bits / 8, .type = field_type(flags)};
    // Direct3D 9's only format with one channel of 32 bits is a float.
    if (flags & DDS_PIXEL_RGB && header->bits == 32 && masks[0] == UINT32_MAX) {
        *stored = *stored_format_of(FORMAT_R32F);
        return true;
    }
    if (flags & (DDS_PIXEL_RGB | DDS_PIXEL_LUMINANCE) || packing.type != FIELDS_UNSIGNED) {
        const bool is_grey = flags & DDS_PIXEL_LUMINANCE || (!masks[1] && !masks[2]);
        for (int c = 0; c < 3; c++) {
            packing.masks[c] = masks[is_grey ? 0 : c];
        }
    } else if (!(flags & (DDS_PIXEL_ONLY_ALPHA | DDS_PIXEL_WITH_ALPHA))) {
        return FAIL(error, "its kind of pixels is not supported; export it as RGBA8");
    }
    if (flags & (DDS_PIXEL_WITH_ALPHA | DDS_PIXEL_ONLY_ALPHA | DDS_PIXEL_SIGNED)) {
        packing.masks[3] = masks[3];
    }
    // Q8W8V8U8 is signed throughout, even where a writer flags its Q as alpha.
    if (packing.type == FIELDS_SIGNED_BUT_ALPHA && masks[3] != 0xC0000000) {
        packing.type = FIELDS_SIGNED;
    }
    // Pillow gives 8-bit grey the masks of RGB, or masks that lie outside the texel.
    const bool has_rgb_masks = header->bits > 16 && masks[0] == 0xFF0000;
    if (flags & DDS_PIXEL_LUMINANCE && (has_rgb_masks || !packing_is_valid(&packing))) {
        const bool has_alpha = flags & DDS_PIXEL_WITH_ALPHA;
        packing = (Packing){1 + has_alpha, .masks = {0xFF, 0xFF, 0xFF, has_alpha ? 0xFF00 : 0}};
    }
    undo_d3dx_swap(&packing);
    *stored = (StoredFormat){.packing = packing};
    return (header->bits % 8 == 0 && packing_is_valid(&packing)) ||
           DAMAGED(error, "its colour masks make no sense");
}

bool dds_legacy_format(const DdsHeader *header, Reader *file, DdsFormat *format, Error *error) {
    *format = (DdsFormat){0};
    if (dds_has_fourcc(header)) {
        return find_fourcc(header, format, error);
    }
    if (!(header->pixel_flags & PIXEL_PALETTE)) {
        return find_masks(header, &format->stored, error);
    }
    if (header->bits != 8 && header->bits != 16) {
        return DAMAGED(error, "a palette has no indices of %u bits", header->bits);
    }
    *format = coded_format(header->bits == 8 ? DDS_PALETTE : DDS_PALETTE_ALPHA);
    format->palette = read_bytes(file, PALETTE_SIZE);
    return format->palette || CUT_OFF(error);
}

size_t dds_coded_row_size(DdsCoding coding, uint32_t width) {
    return coding == DDS_PALETTE         ? width
           : coding == DDS_PALETTE_ALPHA ? (size_t)2 * width
                                         : ((size_t)width + 1) / 2 * 4;
}

// ITU-R BT.601, in its range of 16 to 235.
static void yuv_to_rgb(uint8_t *texel) {
    const float y = 1.164383F * (float)(texel[1] - 16);
    const float u = (float)(texel[0] - 128), v = (float)(texel[2] - 128);
    const float rgb[] = {y + 1.596027F * v, y - 0.391762F * u - 0.812968F * v, y + 2.017232F * u};
    for (size_t c = 0; c < 3; c++) {
        texel[c] = (uint8_t)lrintf(CLAMP(rgb[c], 0, UINT8_MAX));
    }
}

void dds_expand_row(const DdsFormat *format, const uint8_t *row, uint32_t width, uint8_t *texels) {
    const uint8_t *places = CODINGS[format->coding].places;
    for (size_t x = 0; x < width; x++) {
        uint8_t *texel = texels + 4 * x;
        if (format->coding == DDS_PALETTE) {
            memcpy(texel, format->palette + (size_t)4 * row[x], 4);
        } else if (format->coding == DDS_PALETTE_ALPHA) {
            memcpy(texel, format->palette + (size_t)4 * row[2 * x], 3);
            texel[3] = row[2 * x + 1];
        } else {
            const uint8_t *pair = row + x / 2 * 4;
            memcpy(texel,
                   (uint8_t[]){pair[places[2]], pair[places[x % 2]], pair[places[3]], UINT8_MAX},
                   4);
            if (format->coding >= DDS_YUY2) {
                yuv_to_rgb(texel);
            }
        }
    }
}
