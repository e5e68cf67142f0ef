#include "codec/frame_mark.h"

#include "codec/clip/gif_writer.h"
#include "codec/clip/webp_writer.h"
#include "codec/png_writer.h"
#include "os/atomic_file.h"
#include "os/file.h"

#include <string.h>

#define SOFTWARE "mipwalk frame"

bool frame_write(const Image *frame, FILE *stream, Error *error) {
    return png_write_image(frame, SOFTWARE, NULL, stream, error);
}

bool frame_save(const Image *frame, const char *path, Error *error) {
    AtomicFile file;
    if (!atomic_file_open(&file, path, error)) {
        return false;
    }
    if (!frame_write(frame, file.stream, error)) {
        atomic_file_discard(&file);
        return FAIL_IN(error, "%s", path);
    }
    return atomic_file_commit(&file, error);
}

// Editors keep text chunks, so the mark counts only as it is written: straight after the header,
// and before an IDAT that holds just zlib's two bytes. A frame that was painted on is the user's.
static bool is_marked_png(const uint8_t *head) {
    enum { HEADER_END = 33, LENGTH = 4, CRC = 4 };
    static const char mark[] = "tEXtSoftware\0" SOFTWARE;
    static const char first_data[] = "\0\0\0\2IDAT";
    const size_t mark_size = sizeof mark - 1, data_size = sizeof first_data - 1;
    const uint8_t *chunk = head + HEADER_END + LENGTH;
    return memcmp(chunk, mark, mark_size) == 0 &&
           memcmp(chunk + mark_size + CRC, first_data, data_size) == 0;
}

bool file_is_frame(const char *path) {
    uint8_t head[CLIP_HEAD_SIZE] = {0};
    file_read_head(path, head, sizeof head);
    return is_marked_png(head) || CLIP_WEBP.is_marked(head) || CLIP_GIF.is_marked(head);
}
