#include "codec/clip/change.h"

#include <string.h>

bool frame_changes_in(const ClipFrame *frame, Rect rect) {
    bool changes = !frame->previous;
    for (int32_t y = rect.y; !changes && y < rect.y + rect.height; y++) {
        changes = memcmp(frame_pixel(frame->image, rect.x, y),
                         frame_pixel(frame->previous, rect.x, y), 3 * (size_t)rect.width) != 0;
    }
    return changes;
}

Rect frame_changed_rect(const ClipFrame *frame, int32_t step) {
    const int32_t width = (int32_t)frame->image->width, height = (int32_t)frame->image->height;
    int32_t left = width, top = height, right = 0, bottom = 0;
    for (int32_t y = 0; y < height; y += step) {
        for (int32_t x = 0; x < width; x += step) {
            const Rect cell = {
                .x = x, .y = y, .width = MIN(step, width - x), .height = MIN(step, height - y)};
            if (frame_changes_in(frame, cell)) {
                left = MIN(left, x);
                top = MIN(top, y);
                right = MAX(right, x + cell.width);
                bottom = y + cell.height;
            }
        }
    }
    return right == 0 ? (Rect){.width = 1, .height = 1}
                      : (Rect){.x = left, .y = top, .width = right - left, .height = bottom - top};
}
