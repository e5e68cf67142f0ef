// A kind of animated file. Each frame is encoded alone, against the one before it, so that many
// can be encoded at once and the file can be written as they come.
#pragma once

#include "image/image.h"
#include "image/rect.h"

#include <stdio.h>

typedef struct ClipFrame {
    const Image *image, *previous; // RGB8, of one size; the second is NULL for the first frame
    uint32_t ticks;                // how long it shows
    uint32_t quality;              // 1 to 100
} ClipFrame;

typedef struct ClipFormat {
    const char *name, *extension;
    uint32_t ticks_a_second;
    uint32_t least_ticks; // browsers show a shorter frame for 100 ms
    uint32_t most_side;
    uint64_t most_bytes;
    bool has_quality;
    // The file loops for ever. Errors don't name it, and a failed write is left in the stream.
    bool (*write_start)(FILE *stream, uint32_t width, uint32_t height, Error *error);
    // On any thread. Appends what is to follow the frames before it in the file.
    bool (*encode)(const ClipFrame *frame, GByteArray *bytes, Error *error);
    void (*write_end)(FILE *stream, uint64_t frame_bytes);
    // Whether a file that begins so was written here. `head` has CLIP_HEAD_SIZE bytes.
    bool (*is_marked)(const uint8_t *head);
} ClipFormat;

enum { CLIP_HEAD_SIZE = 128, CLIP_LOSSLESS = 100 };
#define CLIP_MARK "mipwalk clip"
