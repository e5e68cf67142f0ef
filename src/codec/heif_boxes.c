#include "codec/heif_boxes.h"

// The body of the first such box. `overrun` is set if it is cut off; a missing one has no `bytes`.
static Reader find_box(Reader boxes, const char type[4]) {
    enum { TO_THE_END = 0, LARGE = 1, HEADER = 8 };
    while (!boxes.overrun && reader_left(&boxes) >= HEADER) {
        const size_t start = boxes.at;
        uint64_t size = read_u32(&boxes);
        const bool is_wanted = memcmp(read_bytes(&boxes, 4), type, 4) == 0;
        size = size == LARGE ? read_number(&boxes, 8) : size == TO_THE_END ? boxes.size - start : size;
        const Reader body = read_section(&boxes, size - (boxes.at - start));
        if (is_wanted) {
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
    const bool is_cut_off = find_box(file, "ftyp").overrun || meta.overrun || find_box(file, "mdat").overrun;
    read_u32(&meta); // version and flags
    const Reader properties = find_nested(meta, "iprp/ipco");
    Reader sample_sizes = find_nested(file, "moov/trak/mdia/minf/stbl/stsz");
    read_bytes(&sample_sizes, 8); // version, flags, and the size that all may have
    return (HeifBoxes){
        .is_cut_off = is_cut_off,
        .says_orientation = find_box(properties, "irot").bytes || find_box(properties, "imir").bytes,
        .frames = read_u32(&sample_sizes)};
}
