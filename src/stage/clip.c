#include "stage/clip.h"

#include "base/text.h"
#include "codec/clip/gif_writer.h"
#include "codec/clip/webp_writer.h"
#include "os/file.h"

#include <math.h>
#include <string.h>

Clip clip_default(void) {
    return (Clip){.seconds = 4, .fps = 30, .quality = 90};
}

static double most_fps(const ClipFormat *format) {
    return floor((double)format->ticks_a_second / format->least_ticks);
}

bool clip_set_path(Clip *clip, const char *path, const Listener *listener, Error *error) {
    g_autofree char *name = g_path_get_basename(path);
    clip->path = text_intern(path);
    clip->format = file_has_extension(path, CLIP_WEBP.extension)  ? &CLIP_WEBP
                   : file_has_extension(path, CLIP_GIF.extension) ? &CLIP_GIF
                                                                  : NULL;
    if (!clip->format) {
        return (file_has_extension(path, ".png") && strchr(name, '#')) ||
               FAIL(error,
                    "%s: --record writes .webp or .gif, or .png with # for the frame's number, as "
                    "in frame-###.png",
                    path);
    }
    if (clip->fps > most_fps(clip->format)) {
        clip->fps = most_fps(clip->format);
        listener_warn(listener,
                      "%s: recorded at %g frames a second, since browsers slow a faster %s down",
                      path, clip->fps, clip->format->name);
    }
    return true;
}

uint32_t clip_frame_count(const Clip *clip) {
    const double count = round(clip->seconds * clip->fps);
    const double most = clip->format ? floor(clip->seconds * most_fps(clip->format) + 1e-6) : count;
    return (uint32_t)fmax(fmin(count, most), 1);
}

// Each end is rounded, and not each length, or 30 frames a second would be 33 in a GIF.
uint32_t clip_frame_ticks(const Clip *clip, uint32_t index) {
    const double each = clip->seconds * clip->format->ticks_a_second / clip_frame_count(clip);
    const uint32_t ticks = (uint32_t)(round((index + 1) * each) - round(index * each));
    return MAX(ticks, clip->format->least_ticks);
}

char *clip_frame_path(const Clip *clip, uint32_t index) {
    if (clip->format) {
        return g_strdup(clip->path);
    }
    const char *end = strrchr(clip->path, '#') + 1, *start = end;
    while (start > clip->path && start[-1] == '#') {
        start--;
    }
    return g_strdup_printf("%.*s%0*u%s", (int)(start - clip->path), clip->path, (int)(end - start),
                           index, end);
}
