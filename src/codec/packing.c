#include "codec/packing.h"

#include "image/convert.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static uint32_t lowest_bit(uint64_t mask) {
    return mask ? (uint32_t)__builtin_ctzll(mask) : 0;
}

static uint32_t bit_count(uint64_t mask) {
    return (uint32_t)__builtin_popcountll(mask);
}

static bool is_signed_field(const Packing *packing, size_t channel) {
    return packing->type == FIELDS_SIGNED ||
           (packing->type == FIELDS_SIGNED_BUT_BLUE && channel != 2) ||
           (packing->type == FIELDS_SIGNED_BUT_ALPHA && channel != 3);
}

bool packing_is_valid(const Packing *packing) {
    uint64_t all = 0;
    for (size_t c = 0; c < 4; c++) {
        const uint64_t field = packing->masks[c] >> lowest_bit(packing->masks[c]);
        if (field > UINT32_MAX || (field & (field + 1)) != 0 ||
            (field == 1 && is_signed_field(packing, c))) {
            return false;
        }
        all |= packing->masks[c];
    }
    return all != 0 && packing->bytes >= 1 && packing->bytes <= 8 &&
           all >> (8 * packing->bytes - 1) <= 1;
}

// Fields that are whole bytes need only a swizzle.
static bool is_plain_bytes(const Packing *packing) {
    for (int c = 0; c < 4; c++) {
        const uint64_t mask = packing->masks[c];
        if (mask && (bit_count(mask) != 8 || lowest_bit(mask) % 8 != 0)) {
            return false;
        }
    }
    return packing->type == FIELDS_UNSIGNED && packing->bytes <= 4;
}

static PixelFormat unpacked_format(const Packing *packing) {
    if (packing->type == FIELDS_SMALL_FLOAT || packing->type == FIELDS_SHARED_EXPONENT) {
        return FORMAT_RGB32F;
    }
    if (is_plain_bytes(packing)) {
        return format_with(COMPONENT_U8, packing->bytes);
    }
    for (int c = 0; c < 4; c++) {
        if (bit_count(packing->masks[c]) > 8) {
            return FORMAT_RGBA16;
        }
    }
    return FORMAT_RGBA8;
}

static void write_name(const Packing *packing, char *name, size_t size) {
    static const char *const endings[] = {"", " signed", " float", "E5", " signed", " signed"};
    const uint64_t *masks = packing->masks;
    const bool is_grey = masks[0] && masks[0] == masks[1] && masks[0] == masks[2];
    g_autoptr(GString) text = g_string_new("");
    for (uint32_t bit = 0; bit < 8 * packing->bytes; bit++) {
        for (int c = 0; c < 4; c++) {
            if (masks[c] && lowest_bit(masks[c]) == bit) {
                g_string_append_printf(text, "%c%u", is_grey && c == 0 ? 'L' : "RGBA"[c],
                                       bit_count(masks[c]));
                break;
            }
        }
    }
    // The same formats under the names that they have everywhere else.
    g_string_replace(text, "R8G8B8A8", "RGBA8", 1);
    g_string_replace(text, "B8G8R8A8", "BGRA8", 1);
    g_string_replace(text, "R8G8B8", "RGB8", 1);
    g_string_replace(text, "B8G8R8", "BGR8", 1);
    g_string_replace(text, "L8A8", "LA8", 1);
    snprintf(name, size, "%s%s", text->str, endings[packing->type]);
}

void packing_describe(const Packing *packing, Image *image) {
    image->format = unpacked_format(packing);
    for (uint32_t c = 0; c < 4; c++) {
        const uint64_t mask = packing->masks[c];
        const uint32_t source = is_plain_bytes(packing) ? lowest_bit(mask) / 8 : c;
        image->swizzle[c] = mask ? "rgba"[source] : "0001"[c];
    }
    write_name(packing, image->origin.format, sizeof image->origin.format);
}

static uint64_t load_texel(const uint8_t *packed, uint32_t bytes) {
    uint64_t texel = 0;
    for (uint32_t i = 0; i < bytes; i++) {
        texel |= (uint64_t)packed[i] << (8 * i);
    }
    return texel;
}

static void unpack_floats(const Packing *packing, const uint8_t *packed, size_t count, float *out) {
    for (size_t i = 0; i < count; i++) {
        const uint64_t texel = load_texel(packed + i * packing->bytes, packing->bytes);
        for (size_t c = 0; c < 3; c++) {
            const uint64_t field = (texel & packing->masks[c]) >> lowest_bit(packing->masks[c]);
            out[i * 3 + c] =
                packing->type == FIELDS_SHARED_EXPONENT
                    ? ldexpf((float)field, (int)(texel >> 27) - 15 - 9)
                    : half_to_float((uint16_t)(field << (15 - bit_count(packing->masks[c]))));
        }
    }
}

static void unpack_channel(const Packing *packing, size_t c, const uint8_t *packed, size_t count,
                           bool is_wide, uint8_t *texels) {
    const uint32_t shift = lowest_bit(packing->masks[c]);
    const uint64_t mask = packing->masks[c] >> shift;
    const bool is_signed = is_signed_field(packing, c) && mask;
    const uint64_t largest = mask - is_signed;
    const double scale = largest ? (is_wide ? 65535.0 : 255.0) / (double)largest : 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t field = load_texel(packed + i * packing->bytes, packing->bytes) >> shift & mask;
        if (is_signed) {
            // The two lowest codes both mean -1.
            field = MAX(field ^ (mask / 2 + 1), 1U) - 1;
        }
        const uint32_t value = (uint32_t)((double)field * scale + 0.5);
        if (is_wide) {
            ((uint16_t *)texels)[i * 4 + c] = (uint16_t)value;
        } else {
            texels[i * 4 + c] = (uint8_t)value;
        }
    }
}

void packing_unpack(const Packing *packing, const uint8_t *packed, size_t count, uint8_t *texels) {
    const PixelFormat format = unpacked_format(packing);
    if (is_plain_bytes(packing)) {
        memcpy(texels, packed, count * packing->bytes);
    } else if (format == FORMAT_RGB32F) {
        unpack_floats(packing, packed, count, (float *)texels);
    } else {
        for (size_t c = 0; c < 4; c++) {
            unpack_channel(packing, c, packed, count, format == FORMAT_RGBA16, texels);
        }
    }
}
