// What libheif does not tell of a HEIC or AVIF file, read from its ISO base media boxes.
#pragma once

#include "codec/reader.h"

typedef struct HeifBoxes {
    bool is_cut_off;
    bool says_orientation; // it has a turn or a mirror, even one of 0 degrees
    uint32_t frames;       // of its first track; 0 if it has none
} HeifBoxes;

HeifBoxes heif_read_boxes(Reader file);
