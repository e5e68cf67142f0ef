#include "jobs/recorder.h"

#include "base/limits.h"
#include "codec/frame_mark.h"
#include "os/parallel.h"
#include "os/queue.h"

#include <errno.h>

// What an encoder may need for each pixel, with the frame itself.
enum { BYTES_A_PIXEL = 32 };

// A frame on its way to the file. The images are counted references.
typedef struct Take {
    uint32_t index;
    Image *image, *previous;
    GByteArray *bytes;
    bool is_encoded; // known to the drawing thread
    bool failed;
    Error error;
} Take;

struct Recorder {
    Clip clip;
    uint32_t width, height;
    Existing existing;
    AtomicFile file; // of an animation
    uint64_t frame_bytes;
    JobGroup *jobs;
    GQueue takes; // in their order
    uint32_t most_takes, added;
    Image *last;
};

static void release_image(Image *image) {
    g_atomic_rc_box_release_full(image, (GDestroyNotify)image_clear);
}

static void free_take(void *pointer) {
    Take *take = pointer;
    g_clear_pointer(&take->image, release_image);
    g_clear_pointer(&take->previous, release_image);
    g_byte_array_unref(take->bytes);
    g_free(take);
}

static bool start_file(Recorder *recorder, Error *error) {
    const Clip *clip = &recorder->clip;
    const ClipFormat *format = clip->format;
    if (MAX(recorder->width, recorder->height) > format->most_side) {
        return FAIL(error, "%s: a %s has at most %u pixels a side; lower --resolution", clip->path,
                    format->name, format->most_side);
    }
    return atomic_file_open(&recorder->file, clip->path, error) &&
           (format->write_start(recorder->file.stream, recorder->width, recorder->height, error) ||
            FAIL_IN(error, "%s", clip->path));
}

Recorder *recorder_create(const Clip *clip, const Target *target, Existing existing, Error *error) {
    const uint64_t within_budget = limits_budget() / BYTES_A_PIXEL / target->width / target->height;
    Recorder *recorder = g_new(Recorder, 1);
    *recorder =
        (Recorder){.clip = *clip,
                   .width = target->width,
                   .height = target->height,
                   .existing = existing,
                   .jobs = job_group_create(PRIORITY_NORMAL, recorder),
                   .most_takes = (uint32_t)CLAMP(within_budget, 1, parallel_thread_count() + 1)};
    if (clip->format && !start_file(recorder, error)) {
        recorder_destroy(recorder);
        return NULL;
    }
    return recorder;
}

void recorder_destroy(Recorder *recorder) {
    if (recorder) {
        job_group_destroy(recorder->jobs);
        g_queue_clear_full(&recorder->takes, free_take);
        g_clear_pointer(&recorder->last, release_image);
        atomic_file_discard(&recorder->file);
        g_free(recorder);
    }
}

static void encode_take(void *context, void *item) {
    const Clip *clip = &((const Recorder *)context)->clip;
    Take *take = item;
    if (clip->format) {
        const ClipFrame frame = {.image = take->image,
                                 .previous = take->previous,
                                 .ticks = clip_frame_ticks(clip, take->index),
                                 .quality = clip->quality};
        take->failed = !(clip->format->encode(&frame, take->bytes, &take->error) ||
                         FAIL_IN(&take->error, "%s", clip->path));
    } else {
        g_autofree char *path = clip_frame_path(clip, take->index);
        take->failed = !frame_save(take->image, path, &take->error);
    }
}

static bool write_take(Recorder *recorder, const Take *take, Error *error) {
    const Clip *clip = &recorder->clip;
    if (take->failed) {
        *error = take->error;
        return false;
    }
    if (!clip->format) {
        return true;
    }
    recorder->frame_bytes += take->bytes->len;
    if (recorder->frame_bytes > clip->format->most_bytes) {
        return FAIL(error, "%s: too large for a %s; lower --seconds, --resolution or --quality",
                    clip->path, clip->format->name);
    }
    return fwrite(take->bytes->data, take->bytes->len, 1, recorder->file.stream) == 1 ||
           FAIL(error, "%s: cannot write: %s", clip->path, g_strerror(errno));
}

bool recorder_collect(Recorder *recorder, double seconds, Error *error) {
    for (Take *take = job_group_take(recorder->jobs, seconds); take;
         take = job_group_take(recorder->jobs, 0)) {
        take->is_encoded = true;
    }
    bool written = true;
    for (Take *take; written && (take = g_queue_peek_head(&recorder->takes)) && take->is_encoded;) {
        written = write_take(recorder, take, error);
        free_take(g_queue_pop_head(&recorder->takes));
    }
    return written;
}

uint32_t recorder_added(const Recorder *recorder) {
    return recorder->added;
}

bool recorder_is_idle(const Recorder *recorder) {
    return recorder->takes.length == 0;
}

bool recorder_has_room(const Recorder *recorder) {
    return recorder->takes.length < recorder->most_takes;
}

bool recorder_fits(const Recorder *recorder, const Target *target) {
    return target->width == recorder->width && target->height == recorder->height;
}

bool recorder_add(Recorder *recorder, const Target *target, Error *error) {
    g_assert(recorder_has_room(recorder) && recorder_fits(recorder, target));
    Image *image = g_atomic_rc_box_new0(Image);
    if (!target_read(target, image, error)) {
        release_image(image);
        return false;
    }
    Take *take = g_new(Take, 1);
    *take = (Take){.index = recorder->added++,
                   .image = image,
                   .previous = recorder->last,
                   .bytes = g_byte_array_new()};
    recorder->last = recorder->clip.format ? g_atomic_rc_box_acquire(image) : NULL;
    g_queue_push_tail(&recorder->takes, take);
    job_group_add(recorder->jobs, encode_take, take);
    return true;
}

bool recorder_finish(Recorder *recorder, Error *error) {
    g_assert(recorder->added > 0);
    while (!recorder_is_idle(recorder)) {
        if (!recorder_collect(recorder, 1, error)) {
            return false;
        }
    }
    if (!recorder->clip.format) {
        return true;
    }
    recorder->clip.format->write_end(recorder->file.stream, recorder->frame_bytes);
    return atomic_file_commit_all(&recorder->file, 1, recorder->existing, error);
}
