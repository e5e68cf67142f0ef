#include "codec/heif_boxes.h"

// Moves past one box, and gives its body, whose `overrun` is set if it is cut off.
static bool next_box(Reader *boxes, const uint8_t **type, Reader *body) {
    enum { TO_THE_END = 0, LARGE = 1, HEADER = 8 };
    if (boxes->overrun || reader_left(boxes) < HEADER) {
        return false;
    }
    const size_t start = boxes->at;
    uint64_t size = read_u32(boxes);
    *type = read_bytes(boxes, 4);
    size = size == LARGE ? read_number(boxes, 8) : size == TO_THE_END ? boxes->size - start : size;
    *body = read_section(boxes, size - (boxes->at - start));
    return true;
}

// The body of the first such box. A missing one has no `bytes`.
static Reader find_box(Reader boxes, const char wanted[4]) {
    Reader body;
    for (const uint8_t *type; next_box(&boxes, &type, &body);) {
        if (memcmp(type, wanted, 4) == 0) {
            return body;
        }
    }
    return (Reader){0};
}

// `path` is the types of boxes within boxes, between slashes.
static Reader find_nested(Reader boxes, const char *path) {
    for (size_t at = 0; at < strlen(path); at += 5) {
        boxes = find_box(boxes, path + at);
    }
    return boxes;
}

HeifBoxes heif_read_boxes(Reader file) {
    file.big_endian = true;
    Reader meta = find_box(file, "meta");
    const bool is_cut_off =
        find_box(file, "ftyp").overrun || meta.overrun || find_box(file, "mdat").overrun;
    read_u32(&meta); // version and flags
    const Reader properties = find_nested(meta, "iprp/ipco");
    Reader sample_sizes = find_nested(file, "moov/trak/mdia/minf/stbl/stsz");
    read_bytes(&sample_sizes, 8); // version, flags, and the size that all may have
    return (HeifBoxes){.is_cut_off = is_cut_off,
                       .says_orientation =
                           find_box(properties, "irot").bytes || find_box(properties, "imir").bytes,
                       .frames = read_u32(&sample_sizes)};
}

static bool has_alpha(Reader properties) {
    Reader body;
    for (const uint8_t *type; next_box(&properties, &type, &body);) {
        read_u32(&body); // version and flags
        if (memcmp(type, "auxC", 4) != 0 || body.overrun) {
            continue;
        }
        g_autofree char *kind = g_strndup((const char *)body.bytes + body.at, reader_left(&body));
        if (g_str_has_suffix(kind, ":auxid:1") || g_str_has_suffix(kind, ":alpha")) {
            return true;
        }
    }
    return false;
}

// From a box's version and flags.
static size_t read_size_of_ids(Reader *box) {
    return read_u32(box) >> 24 == 0 ? 2 : 4;
}

GBytes *heif_untie_extras(Reader file) {
    file.big_endian = true;
    Reader meta = find_box(file, "meta");
    read_u32(&meta);
    Reader primary_box = find_box(meta, "pitm"), ties = find_box(meta, "iref");
    const uint64_t primary = read_number(&primary_box, read_size_of_ids(&primary_box));
    const size_t id_size = read_size_of_ids(&ties);
    const bool needs_auxiliaries = has_alpha(find_nested(meta, "iprp/ipco"));
    uint8_t *copy = NULL;
    Reader tie;
    for (const uint8_t *type; next_box(&ties, &type, &tie);) {
        const bool is_extra = memcmp(type, "cdsc", 4) == 0 || memcmp(type, "thmb", 4) == 0 ||
                              (memcmp(type, "auxl", 4) == 0 && !needs_auxiliaries);
        read_bytes(&tie, id_size); // the extra itself
        if (is_extra && !(read_u16(&tie) == 1 && read_number(&tie, id_size) == primary)) {
            copy = copy ? copy : g_memdup2(file.bytes, file.size);
            copy[type - file.bytes] = '_';
        }
    }
    return copy ? g_bytes_new_take(copy, file.size) : NULL;
}
