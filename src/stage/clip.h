// A recording: where it goes, and how its frames are timed.
#pragma once

#include "codec/clip/format.h"

enum { CLIP_MOST_SECONDS = 3600, CLIP_MOST_FPS = 240 };

typedef struct Clip {
    const char *path;         // interned; NULL for none
    const ClipFormat *format; // NULL for numbered PNGs
    double seconds, fps;
    uint32_t quality;
    bool turntable;
} Clip;

Clip clip_default(void);

// Sets the path, and the format by its extension. Lowers `fps`, with a warning, to the most that
// the format plays.
bool clip_set_path(Clip *clip, const char *path, const Listener *listener, Error *error);

uint32_t clip_frame_count(const Clip *clip);
// How long a frame shows, in its format's ticks. They add up to the clip's length.
uint32_t clip_frame_ticks(const Clip *clip, uint32_t index);
// The file that holds a frame. Free it with g_free.
char *clip_frame_path(const Clip *clip, uint32_t index);
