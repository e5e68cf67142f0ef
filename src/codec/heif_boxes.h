// What libheif does not tell of a HEIC or AVIF file, read from its ISO base media boxes.
#pragma once

#include "codec/reader.h"

typedef struct HeifBoxes {
    bool is_cut_off;
    bool says_orientation; // it has a turn or a mirror, even one of 0 degrees
    uint32_t frames;       // of its first track; 0 if it has none
} HeifBoxes;

HeifBoxes heif_read_boxes(Reader file);

// Since iOS 18, an iPhone ties its EXIF and depth map to an HDR item as well as to the picture, and
// libheif before 1.18 refuses the whole file for that. In a copy of the file, this makes such ties
// unknown, since none bears on the picture. NULL if there are none.
GBytes *heif_untie_extras(Reader file);
