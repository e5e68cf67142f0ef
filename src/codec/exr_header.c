#include "codec/exr_header.h"

enum { IS_TILED = 0x200, HAS_DEEP_DATA = 0x800, IS_MULTI_PART = 0x1000 };

// Empty at the end of a list, and of the bytes.
static const char *read_name(Reader *file) {
    const uint8_t *start = read_bytes(file, 0);
    while (read_u8(file) != 0) {
    }
    return !start || file->overrun ? "" : (const char *)start;
}

bool exr_next_channel(Reader *channels, ExrChannel *channel) {
    channel->name = read_name(channels);
    const uint32_t sample = read_u32(channels);
    channel->sample = (ExrSample)MIN(sample, EXR_FLOAT);
    read_bytes(channels, 12); // a hint to lossy codecs, and its sampling
    return channel->name[0] && !channels->overrun;
}

static void read_primaries(Reader value, ExrPart *part) {
    float xy[8] = {0};
    part->has_primaries = read_into(&value, xy, sizeof xy);
    part->primaries.name = "OpenEXR chromaticities";
    for (size_t i = 0; i < G_N_ELEMENTS(xy); i++) {
        part->primaries.xy[i / 2][i % 2] = xy[i];
    }
}

static bool text_is(Reader value, const char *text) {
    return value.size == strlen(text) && memcmp(value.bytes, text, value.size) == 0;
}

static bool is_sound(ExrWindow window) {
    return window.left <= window.right && window.top <= window.bottom;
}

static bool read_part(Reader *file, uint32_t flags, ExrPart *part, Error *error) {
    // None, RLE, ZIPS, ZIP, PIZ, PXR24, B44, B44A, DWAA and DWAB.
    static const uint32_t chunk_rows[] = {1, 1, 1, 16, 32, 16, 32, 32, 32, 256};
    *part = (ExrPart){.data.left = 1, .display.left = 1}; // unsound until they are read
    bool is_tiled = flags & IS_TILED;
    uint32_t compression = 0;
    Reader tiles = {0};
    for (const char *name; (name = read_name(file))[0];) {
        read_name(file); // its type
        Reader value = read_section(file, read_u32(file));
        if (g_str_equal(name, "channels")) {
            part->channels = value;
        } else if (g_str_equal(name, "dataWindow")) {
            read_into(&value, &part->data, sizeof part->data);
        } else if (g_str_equal(name, "displayWindow")) {
            read_into(&value, &part->display, sizeof part->display);
        } else if (g_str_equal(name, "compression")) {
            compression = read_u8(&value);
        } else if (g_str_equal(name, "tiles")) {
            tiles = value;
        } else if (g_str_equal(name, "type") && flags & (IS_MULTI_PART | HAS_DEEP_DATA)) {
            part->is_deep = text_is(value, "deepscanline") || text_is(value, "deeptile");
            is_tiled = text_is(value, "tiledimage") || text_is(value, "deeptile");
        } else if (g_str_equal(name, "chromaticities")) {
            read_primaries(value, part);
        } else if (g_str_equal(name, "envmap")) {
            part->is_cube = read_u8(&value) == 1;
        }
    }
    if (file->overrun) {
        return CUT_OFF(error);
    }
    if (compression >= G_N_ELEMENTS(chunk_rows)) {
        return FAIL(error, "compression %u is not supported; export it with ZIP, PIZ or DWA",
                    compression);
    }
    part->chunk_rows = chunk_rows[compression];
    if (is_tiled) {
        part->tile_width = read_u32(&tiles);
        part->chunk_rows = read_u32(&tiles);
        part->has_levels = (read_u8(&tiles) & 0xF) != 0;
    }
    return (is_sound(part->data) && is_sound(part->display) && !tiles.overrun) ||
           DAMAGED(error, "its header makes no sense");
}

// A table of the chunks' offsets reaches from the headers to the first chunk. The library would
// not miss the end of a part or a level that it is not asked for.
static bool has_last_chunk(Reader file, uint32_t flags, const GArray *parts) {
    uint64_t first = UINT64_MAX, last = 0;
    while (file.at < first) {
        const uint64_t offset = read_number(&file, 8);
        if (offset == 0) { // the table is written last; the library can do without it
            return !file.overrun;
        }
        first = MIN(first, offset);
        last = MAX(last, offset);
    }
    reader_seek(&file, last);
    const uint32_t index = flags & IS_MULTI_PART ? read_u32(&file) : 0;
    const ExrPart *part = &g_array_index(parts, ExrPart, MIN(index, parts->len - 1));
    read_bytes(&file, part->tile_width ? 16 : 4); // its place
    if (part->is_deep) {
        const uint64_t counts_size = read_number(&file, 8), samples_size = read_number(&file, 8);
        return read_bytes(&file, 8) && read_bytes(&file, counts_size) &&
               read_bytes(&file, samples_size);
    }
    return read_bytes(&file, read_u32(&file)) != NULL;
}

GArray *exr_read_parts(Reader file, Error *error) {
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(ExrPart));
    reader_seek(&file, 4);
    const uint32_t flags = read_u32(&file);
    do {
        ExrPart part;
        if (!read_part(&file, flags, &part, error)) {
            return NULL;
        }
        g_array_append_val(parts, part);
    } while (flags & IS_MULTI_PART && reader_left(&file) > 0 && file.bytes[file.at] != 0);
    read_bytes(&file, flags & IS_MULTI_PART ? 1 : 0); // an empty header ends them
    if (!has_last_chunk(file, flags, parts)) {
        (void)CUT_OFF(error);
        return NULL;
    }
    return g_steal_pointer(&parts);
}
