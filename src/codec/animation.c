#include "codec/animation.h"

#include "codec/decode.h"
#include "codec/exif.h"
#include "image/convert.h"
#include "os/queue.h"

#include <math.h>

struct Animation {
    GBytes *file;
    Reel *reel;
    const char *container;
    uint32_t count;
    uint32_t drawn; // how many frames the canvas has had since it last started again
    uint64_t *ends; // of each frame, in milliseconds
    bool is_translucent;
};

bool image_is_animated(const Image *image) {
    return image->origin.frames > 1 && image->origin.can_play;
}

static bool draw_next(Animation *animation, Error *error) {
    const uint32_t index = animation->drawn++;
    // A long animation takes seconds to go through, and its job may be cancelled meanwhile.
    if (job_reserve(0, error) && animation->reel->advance(animation->reel, index, error)) {
        return true;
    }
    animation->drawn = 0;
    return FAIL_IN(error, "%s: frame %u of %u", animation->container, index + 1, animation->count);
}

// Old programs wrote no delay for "as fast as you can", which browsers have always slowed to this.
static uint32_t shown_for(uint32_t milliseconds) {
    return milliseconds <= 10 ? 100 : milliseconds;
}

Animation *animation_open(GBytes *file, Error *error) {
    const char *container = NULL;
    Reel *reel = image_open_reel(file, &container, error);
    if (!reel) {
        return NULL;
    }
    g_autoptr(Animation) animation = g_new(Animation, 1);
    *animation = (Animation){.file = g_bytes_ref(file),
                             .reel = reel,
                             .container = container,
                             .count = reel->delays->len,
                             .ends = g_new(uint64_t, reel->delays->len)};
    uint64_t time = 0;
    for (uint32_t i = 0; i < animation->count; i++) {
        time += shown_for(g_array_index(reel->delays, uint32_t, i));
        animation->ends[i] = time;
        if (!draw_next(animation, error)) {
            return NULL;
        }
        if (reel->may_have_new_holes && !animation->is_translucent) {
            animation->is_translucent = image_is_translucent(&reel->canvas);
        }
    }
    return g_steal_pointer(&animation);
}

void animation_destroy(Animation *animation) {
    if (animation) {
        animation->reel->destroy(animation->reel);
        g_bytes_unref(animation->file);
        g_free(animation->ends);
        g_free(animation);
    }
}

uint32_t animation_frame_count(const Animation *animation) {
    return animation->count;
}

bool animation_is_translucent(const Animation *animation) {
    return animation->is_translucent;
}

uint32_t animation_frame_at(const Animation *animation, double seconds) {
    // 0.29 s is a hair under 290 ms as a double, and is meant to reach the frame that starts then.
    const double whole = floor(seconds * 1000 + 1e-3);
    const double length = (double)animation->ends[animation->count - 1];
    const uint64_t time = (uint64_t)(whole - length * floor(whole / length));
    uint32_t first = 0, last = animation->count - 1;
    while (first < last) {
        const uint32_t middle = first + (last - first) / 2;
        if (time < animation->ends[middle]) {
            last = middle;
        } else {
            first = middle + 1;
        }
    }
    return first;
}

bool animation_read(Animation *animation, uint32_t index, Image *frame, Error *error) {
    g_assert(index < animation->count);
    const Reel *reel = animation->reel;
    if (index + 1 < animation->drawn) {
        animation->drawn = 0;
    }
    while (animation->drawn <= index) {
        if (!draw_next(animation, error)) {
            return false;
        }
    }
    if (!image_extract(&reel->canvas, (ImagePart){0}, frame, error)) {
        return false;
    }
    if (!apply_exif(frame, reel->exif, error)) {
        image_clear(frame);
        return false;
    }
    return true;
}
