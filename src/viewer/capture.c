#include "viewer/capture.h"

#include "codec/frame_mark.h"
#include "os/links.h"

// Short enough for the window to answer at once.
#define WAIT_SECONDS 0.004

static char *free_name(const char *extension) {
    for (uint32_t number = 1;; number++) {
        g_autofree char *path = g_strdup_printf("mipwalk-%03u%s", number, extension);
        if (!name_is_taken(path)) {
            return g_steal_pointer(&path);
        }
    }
}

static bool save_screenshot(Viewer *viewer, Error *error) {
    g_autofree char *path = free_name(".png");
    g_auto(Image) image = {0};
    AtomicFile file;
    if (!viewer_draw_picture(viewer, error) || !target_read(viewer->canvas.target, &image, error) ||
        !atomic_file_open(&file, path, error)) {
        return false;
    }
    if (!frame_write(&image, file.stream, error)) {
        atomic_file_discard(&file);
        return FAIL_IN(error, "%s", path);
    }
    messages_notice(&viewer->messages, "Saved %s", path);
    return atomic_file_commit_new(&file, error);
}

void capture_screenshot(Viewer *viewer) {
    Error error;
    controls_settle(&viewer->controls, &viewer->shot);
    if (viewer_is_visible(viewer) && !save_screenshot(viewer, &error)) {
        messages_refuse(&viewer->messages, &error);
    }
}

// `error` is NULL if the clip is saved, or had no frame.
static void end_clip(Viewer *viewer, const Error *error) {
    if (error) {
        messages_refuse(&viewer->messages, error);
    }
    recorder_destroy(viewer->recording.recorder);
    viewer->recording = (Recording){0};
    viewer->dirty = true;
}

void capture_finish(Viewer *viewer) {
    const Recording *recording = &viewer->recording;
    Error error;
    if (!recording->recorder) {
        return;
    }
    if (recorder_added(recording->recorder) == 0) {
        end_clip(viewer, NULL);
    } else if (recorder_finish(recording->recorder, &error)) {
        messages_notice(&viewer->messages, "Saved %s", recording->clip.path);
        end_clip(viewer, NULL);
    } else {
        end_clip(viewer, &error);
    }
}

static bool start_clip(Viewer *viewer, bool turntable, Error *error) {
    g_autofree char *path = free_name(".webp");
    Clip clip = viewer->plan.clip;
    clip.turntable |= turntable;
    if (!clip_set_path(&clip, path, viewer->plan.listener, error) ||
        !viewer_fit_canvas(viewer, error)) {
        return false;
    }
    Recorder *recorder = recorder_create(&clip, viewer->canvas.target, EXISTING_REFUSE, error);
    if (recorder) {
        viewer->recording = (Recording){.recorder = recorder, .clip = clip, .takes_frames = true};
        controls_settle(&viewer->controls, &viewer->shot);
    }
    return recorder != NULL;
}

void capture_toggle_clip(Viewer *viewer, bool turntable) {
    Error error;
    if (viewer->recording.recorder) {
        viewer->recording.takes_frames = false;
    } else if (viewer_is_visible(viewer) && !start_clip(viewer, turntable, &error)) {
        messages_refuse(&viewer->messages, &error);
    }
}

bool capture_holds_back(Viewer *viewer) {
    const Recording *recording = &viewer->recording;
    Recorder *recorder = recording->recorder;
    if (!recorder) {
        return false;
    }
    const bool is_full = recording->takes_frames && !recorder_has_room(recorder);
    Error error;
    if (!recorder_collect(recorder, is_full ? WAIT_SECONDS : 0, &error)) {
        end_clip(viewer, &error);
        return false;
    }
    if (!recording->takes_frames) {
        if (recorder_is_idle(recorder)) {
            capture_finish(viewer);
        }
        return false;
    }
    const int64_t early = recording->next_at - g_get_monotonic_time();
    if (early > 0) {
        g_usleep((gulong)fmin((double)early, WAIT_SECONDS * G_USEC_PER_SEC));
    }
    return early > 0 || !recorder_has_room(recorder);
}

double capture_step(Viewer *viewer) {
    Recording *recording = &viewer->recording;
    const Clip *clip = &recording->clip;
    const uint32_t index = recorder_added(recording->recorder);
    const int64_t interval = (int64_t)(G_USEC_PER_SEC / clip->fps), now = g_get_monotonic_time();
    // A late frame shortens the next wait, but lost time is not made up for.
    recording->next_at = MAX(recording->next_at, now - interval / 2) + interval;
    if (index == 0) {
        return 0;
    }
    if (clip->turntable) {
        const double count = clip_frame_count(clip);
        shot_circle(&viewer->shot, (index - 1) / count, index / count, viewer->size.height);
    }
    return 1 / clip->fps;
}

void capture_frame(Viewer *viewer) {
    Recording *recording = &viewer->recording;
    Error error;
    if (!recording->takes_frames) {
        return;
    }
    if (!recorder_fits(recording->recorder, viewer->canvas.target)) {
        listener_warn(viewer->plan.listener, "%s: ends early, since the window changed its size",
                      recording->clip.path);
        recording->takes_frames = false;
    } else if (recorder_add(recording->recorder, viewer->canvas.target, &error)) {
        recording->takes_frames =
            recorder_added(recording->recorder) < clip_frame_count(&recording->clip);
    } else {
        end_clip(viewer, &error);
    }
}
