// What a frame has changed. The rest is left out of the file, which keeps it small, and keeps an
// encoder's noise from passing for shimmer where nothing moves.
#pragma once

#include "codec/clip/format.h"

// Of a rectangle inside the frame.
bool frame_changes_in(const ClipFrame *frame, Rect rect);
// Holds all that has changed, and starts at multiples of `step`. A file has no empty frames, so it
// is a pixel at least.
Rect frame_changed_rect(const ClipFrame *frame, int32_t step);

static inline const uint8_t *frame_pixel(const Image *image, int32_t x, int32_t y) {
    return image->data[0] + 3 * ((size_t)y * image->width + (size_t)x);
}
