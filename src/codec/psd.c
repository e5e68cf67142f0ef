// The flattened image in a Photoshop file. stb_image takes any fourth channel for transparency, and
// misreads compressed 16-bit files.
#include "codec/psd.h"

#include <math.h>
#include <string.h>

enum { MODE_GREY = 1, MODE_INDEXED = 2, MODE_RGB = 3 };
enum { RAW, PACK_BITS };
enum { NO_INDEX = 256 };

typedef struct Psd {
    size_t length_bytes; // 4, or 8 in a large document (PSB)
    uint32_t channels, depth, mode;
    Reader palette;
    uint32_t transparent_index;
    bool lacks_composite;
    int32_t layer_count; // negative when the first extra channel is transparency
} Psd;

static void read_resources(Reader resources, Psd *psd, Image *image) {
    enum { ICC_PROFILE = 1039, TRANSPARENT_INDEX = 1047, VERSION_INFO = 1057 };
    while (!resources.overrun && reader_left(&resources) > 0) {
        read_u32(&resources); // "8BIM"
        const uint32_t id = read_u16(&resources);
        read_bytes(&resources, read_u8(&resources) | 1); // a name, padded to an even length
        Reader data = read_section(&resources, read_u32(&resources));
        read_bytes(&resources, data.size % 2);
        if (id == ICC_PROFILE) {
            image->profile = profile_from_icc(data.bytes, data.size);
        } else if (id == TRANSPARENT_INDEX) {
            psd->transparent_index = read_u16(&data);
        } else if (id == VERSION_INFO && data.size > 4) {
            psd->lacks_composite = data.bytes[4] == 0;
        }
    }
}

// The offset just past the first `key`, or 0 if there is none.
static size_t find_end_of(Reader section, const char *key) {
    const size_t length = strlen(key);
    for (size_t at = 0; at + length <= section.size; at++) {
        if (section.bytes[at] == (uint8_t)key[0] && memcmp(section.bytes + at, key, length) == 0) {
            return at + length;
        }
    }
    return 0;
}

static void read_layer_count(Reader section, Psd *psd) {
    Reader layers = read_section(&section, read_number(&section, psd->length_bytes));
    psd->layer_count = (int16_t)read_u16(&layers);
    // Deeper files keep their layers in a tagged block after the global mask.
    const char *key = psd->depth == 16 ? "8BIMLr16" : "8BIMLr32";
    const size_t end = psd->depth > 8 && !section.overrun ? find_end_of(section, key) : 0;
    if (end > 0) {
        reader_seek(&section, end + psd->length_bytes);
        psd->layer_count = (int16_t)read_u16(&section);
    }
}

static bool read_header(Reader *file, Psd *psd, Image *image, Error *error) {
    static const char *const modes[] = {"bitmap", "grey", "indexed",      "RGB",     "CMYK",
                                        "",       "",     "multichannel", "duotone", "Lab"};
    file->big_endian = true;
    reader_seek(file, 4);
    psd->length_bytes = read_u16(file) == 2 ? 8 : 4;
    read_bytes(file, 6);
    psd->channels = read_u16(file);
    image->height = read_u32(file);
    image->width = read_u32(file);
    psd->depth = read_u16(file);
    psd->mode = read_u16(file);
    psd->palette = read_section(file, read_u32(file));
    read_resources(read_section(file, read_u32(file)), psd, image);
    read_layer_count(read_section(file, read_number(file, psd->length_bytes)), psd);
    if (file->overrun) {
        return CUT_OFF(error);
    }
    if (psd->mode < MODE_GREY || psd->mode > MODE_RGB) {
        return FAIL(error, "%s mode is not supported; change it to RGB",
                    psd->mode < G_N_ELEMENTS(modes) ? modes[psd->mode] : "this");
    }
    if ((psd->depth != 8 && psd->depth != 16 && psd->depth != 32) ||
        psd->channels < (psd->mode == MODE_RGB ? 3 : 1) ||
        (psd->mode == MODE_INDEXED && (psd->depth != 8 || psd->palette.size < 3 * 256))) {
        return DAMAGED(error, "its header makes no sense");
    }
    return !psd->lacks_composite || psd->layer_count == 0 ||
           FAIL(error, "it has no flattened image; save it with Maximize Compatibility on");
}

static bool unpack_bits(Reader packed, uint8_t *row, size_t size) {
    for (size_t x = 0; x < size;) {
        const uint32_t code = read_u8(&packed);
        const size_t count = code < 128 ? code + 1 : code > 128 ? 257 - code : 0;
        const uint8_t *run = read_bytes(&packed, code < 128 ? count : code > 128);
        if (!run || count > size - x) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            row[x++] = run[code < 128 ? i : 0];
        }
    }
    return true;
}

// Interleaves the first `count` planes, whose samples are big-endian. Further planes are only
// checked to be there.
static bool read_planes(Reader *file, const Psd *psd, uint32_t count, Image *image, Error *error) {
    const uint32_t compression = read_u16(file);
    if (compression > PACK_BITS) {
        return FAIL(error, "ZIP compression is not supported; export it as PNG");
    }
    const size_t sample_bytes = psd->depth / 8, row_bytes = image->width * sample_bytes;
    const size_t texel_bytes = format_info(image->format)->block_bytes;
    const size_t rows = (size_t)image->height * psd->channels;
    Reader lengths = read_section(file, compression == RAW ? 0 : rows * psd->length_bytes / 2);
    g_autofree uint8_t *unpacked = g_malloc0(row_bytes);
    for (size_t i = 0; i < rows; i++) {
        const Reader stored = read_section(
            file, compression == RAW ? row_bytes : read_number(&lengths, psd->length_bytes / 2));
        if (stored.overrun) {
            return CUT_OFF(error);
        }
        if (i / image->height >= count) {
            continue;
        }
        if (compression == PACK_BITS && !unpack_bits(stored, unpacked, row_bytes)) {
            return DAMAGED(error, "a run overflows its row");
        }
        const uint8_t *row = compression == RAW ? stored.bytes : unpacked;
        uint8_t *out = image->data[0] + i % image->height * image->width * texel_bytes +
                       i / image->height * sample_bytes;
        for (size_t x = 0; x < image->width; x++) {
            for (size_t byte = 0; byte < sample_bytes; byte++) {
                out[x * texel_bytes + byte] = row[(x + 1) * sample_bytes - 1 - byte];
            }
        }
    }
    return true;
}

static void look_up_palette(const Psd *psd, Image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        uint8_t *texel = image->data[0] + i * 4;
        const size_t index = texel[0];
        for (size_t c = 0; c < 3; c++) {
            texel[c] = psd->palette.bytes[c * 256 + index];
        }
        texel[3] = index == psd->transparent_index ? 0 : UINT8_MAX;
    }
    image->swizzle[3] = psd->transparent_index == NO_INDEX ? '1' : 'a';
    g_strlcpy(image->origin.format, "8-bit palette", sizeof image->origin.format);
}

// Of an 8 or 16-bit image, from 0 to 1.
static float sample_at(const Image *image, size_t index) {
    return format_component(image->format) == COMPONENT_U16
               ? (float)((const uint16_t *)image->data[0])[index] / UINT16_MAX
               : (float)image->data[0][index] / UINT8_MAX;
}

// Photoshop blends the flattened colour of 8 and 16-bit files over white. ImageMagick doesn't,
// which shows wherever a texel is darker than its share of white.
static bool has_white_matte(const Image *image) {
    const float rounding = 0.02F;
    const size_t channels = format_info(image->format)->channels;
    for (size_t at = 0; at < (size_t)image->width * image->height * channels; at += channels) {
        const float alpha = sample_at(image, at + channels - 1);
        for (size_t i = at; alpha > 0 && i < at + channels - 1; i++) {
            if (sample_at(image, i) < 1 - alpha - rounding) {
                return false;
            }
        }
    }
    return true;
}

static void remove_white_matte(Image *image) {
    const size_t channels = format_info(image->format)->channels;
    for (size_t at = 0; at < (size_t)image->width * image->height * channels; at += channels) {
        const float alpha = sample_at(image, at + channels - 1);
        for (size_t i = at; alpha > 0 && alpha < 1 && i < at + channels - 1; i++) {
            const float value = fmaxf(1 - (1 - sample_at(image, i)) / alpha, 0);
            if (format_component(image->format) == COMPONENT_U16) {
                ((uint16_t *)image->data[0])[i] = (uint16_t)lrintf(value * UINT16_MAX);
            } else {
                image->data[0][i] = (uint8_t)lrintf(value * UINT8_MAX);
            }
        }
    }
}

bool decode_psd(Reader *file, Image *image, Error *error) {
    Psd psd = {.transparent_index = NO_INDEX};
    if (!read_header(file, &psd, image, error)) {
        return false;
    }
    const bool is_indexed = psd.mode == MODE_INDEXED;
    const uint32_t colors = psd.mode == MODE_RGB ? 3 : 1;
    // Beside opaque layers an extra channel is a saved selection; in a flat file it is how game
    // artists supply alpha.
    const bool has_alpha = !is_indexed && psd.channels > colors && psd.layer_count <= 0;
    const Component component = psd.depth == 8    ? COMPONENT_U8
                                : psd.depth == 16 ? COMPONENT_U16
                                                  : COMPONENT_FLOAT;
    describe_channels(image, component, is_indexed ? 4 : colors + has_alpha);
    if (!image_allocate(image, error) ||
        !read_planes(file, &psd, colors + has_alpha, image, error)) {
        return false;
    }
    if (is_indexed) {
        look_up_palette(&psd, image);
    } else if (has_alpha && psd.layer_count == 0) {
        ignore_blank_alpha(image);
    } else if (has_alpha && component == COMPONENT_FLOAT) {
        return straighten_alpha(image, error);
    } else if (has_alpha && has_white_matte(image)) {
        remove_white_matte(image);
    }
    return true;
}
