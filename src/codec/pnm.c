// PBM, PGM and PPM. stb_image ignores the largest value, and so darkens 10 and 12-bit files.
#include "codec/pnm.h"

// The next character that is neither white space nor part of a comment.
static uint32_t read_character(Reader *file) {
    bool in_comment = false;
    for (;;) {
        const uint32_t c = read_u8(file);
        in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
        if (file->overrun || (!in_comment && !g_ascii_isspace(c))) {
            return c;
        }
    }
}

// UINT32_MAX for anything but a number.
static uint32_t read_decimal(Reader *file) {
    const int first = g_ascii_digit_value((char)read_character(file));
    uint64_t value = (uint32_t)first;
    while (first >= 0 && reader_left(file) > 0 && g_ascii_isdigit(file->bytes[file->at])) {
        const uint32_t digit = read_u8(file) - '0';
        value = MIN(value * 10 + digit, UINT32_MAX);
    }
    return (uint32_t)value;
}

static uint32_t read_sample(Reader *file, uint32_t kind, uint32_t largest, size_t x) {
    switch (kind) {
    case '1': return '1' - read_character(file);
    case '2':
    case '3': return read_decimal(file);
    case '4': return (x % 8 ? file->bytes[file->at - 1] : read_u8(file)) >> (7 - x % 8) & 1 ? 0 : 1;
    default: return largest > UINT8_MAX ? read_u16(file) : read_u8(file);
    }
}

bool decode_pnm(Reader *file, Image *image, Error *error) {
    file->big_endian = true;
    const uint32_t kind = read_u16(file) & 0xFF;
    const uint32_t channels = kind == '3' || kind == '6' ? 3 : 1;
    image->width = read_decimal(file);
    image->height = read_decimal(file);
    const uint32_t largest = kind == '1' || kind == '4' ? 1 : read_decimal(file);
    const uint32_t separator = read_u8(file);
    if (file->overrun) {
        return CUT_OFF(error);
    }
    if (image->height == UINT32_MAX || image->width == UINT32_MAX || largest == 0 ||
        largest > UINT16_MAX) {
        return DAMAGED(error, "its header makes no sense");
    }
    const bool is_wide = largest > UINT8_MAX;
    const size_t row_samples = (size_t)image->width * channels;
    const size_t row_bytes = kind == '4' ? (row_samples + 7) / 8 : row_samples << is_wide;
    describe_channels(image, is_wide ? COMPONENT_U16 : COMPONENT_U8, channels);
    if (!image_allocate(image, error)) {
        return false;
    }
    // A header that ends in CRLF, against the specification, would shift every pixel.
    if (separator == '\r' && reader_left(file) > row_bytes * image->height &&
        file->bytes[file->at] == '\n') {
        read_u8(file);
    }
    const uint32_t top = is_wide ? UINT16_MAX : UINT8_MAX;
    for (size_t y = 0, i = 0; y < image->height; y++) {
        for (size_t x = 0; x < row_samples; x++, i++) {
            const uint32_t sample = read_sample(file, kind, largest, x);
            if (file->overrun || sample > largest) {
                return file->overrun ? CUT_OFF(error)
                                     : DAMAGED(error, "a sample is not from 0 to %u", largest);
            }
            const bool is_decimal = kind == '2' || kind == '3';
            if (is_decimal && reader_left(file) == 0 && sample > 0 && sample * 10 <= largest &&
                i + 1 == row_samples * image->height) {
                add_warning(image, "nothing follows its last number, which may be cut short");
            }
            const uint32_t value = largest == top ? sample : (sample * top + largest / 2) / largest;
            if (is_wide) {
                ((uint16_t *)image->data[0])[i] = (uint16_t)value;
            } else {
                image->data[0][i] = (uint8_t)value;
            }
        }
    }
    return true;
}
