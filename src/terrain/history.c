#include "terrain/history.h"

// Holds the pixels and the state that the maps don't have now, so undo and redo are both a swap.
typedef struct Step {
    Rect rects[TERRAIN_MAX_SPLATS];
    Image pixels[TERRAIN_MAX_SPLATS];
    uint64_t state;
    size_t bytes;
} Step;

static void drop(History *history, Step *step) {
    history->bytes -= step->bytes;
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        image_clear(&step->pixels[i]);
    }
    g_free(step);
}

static void drop_all(History *history, GQueue *steps) {
    while (steps->length > 0) {
        drop(history, g_queue_pop_head(steps));
    }
}

void history_forget(History *history) {
    drop_all(history, &history->done);
    drop_all(history, &history->undone);
}

void history_record(History *history, const Image *before, const Rect *rects) {
    drop_all(history, &history->undone);
    Step *step = g_new0(Step, 1);
    g_queue_push_head(&history->done, step);
    step->state = history->state;
    history->state = ++history->states_made;
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        const Rect rect = step->rects[i] = rects[i];
        if (rect_is_empty(rect)) {
            continue;
        }
        Image *pixels = &step->pixels[i];
        *pixels = (Image){.width = (uint32_t)rect.width,
                          .height = (uint32_t)rect.height,
                          .format = before[i].format};
        Error unused;
        if (!image_allocate(pixels, &unused)) {
            history_forget(history);
            return;
        }
        texels_copy(pixels, 0, 0, &before[i], rect);
        step->bytes += image_surface_size(pixels, 0);
        history->bytes += image_surface_size(pixels, 0);
    }
    while (history->bytes > HISTORY_MAX_BYTES && history->done.length > 1) {
        drop(history, g_queue_pop_tail(&history->done));
    }
}

static void swap_pixels(Image *splat, Rect rect, Image *kept) {
    const size_t row_size = (size_t)rect.width * format_info(splat->format)->block_bytes;
    uint8_t *other = kept->data[0];
    for (int32_t y = rect.y; y < rect.y + rect.height; y++) {
        uint8_t *row = texel_bytes(splat, rect.x, y);
        for (size_t i = 0; i < row_size; i++, other++) {
            const uint8_t byte = row[i];
            row[i] = *other;
            *other = byte;
        }
    }
}

bool history_travel(History *history, Travel travel, Image *splats, Rect *rects) {
    Step *step = g_queue_pop_head(travel == TRAVEL_UNDO ? &history->done : &history->undone);
    if (!step) {
        return false;
    }
    g_queue_push_head(travel == TRAVEL_UNDO ? &history->undone : &history->done, step);
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        rects[i] = step->rects[i];
        swap_pixels(&splats[i], rects[i], &step->pixels[i]);
    }
    const uint64_t state = history->state;
    history->state = step->state;
    step->state = state;
    return true;
}
