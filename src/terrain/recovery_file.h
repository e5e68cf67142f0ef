// The file of a recovery copy: a list of steps, each a Zstandard frame with a checksum. The first
// holds the whole splat maps and the others a rectangle of each, so a stroke appends little, and a
// file that is cut short anywhere still gives all the steps before the cut.
#pragma once

#include "image/rect.h"
#include "terrain/splat_file.h"

// Writes one step. `base` is what the maps' own files held before the unsaved strokes.
bool recovery_file_write(FILE *stream, const Image *splats, const Rect *rects,
                         const Fingerprint *base, Error *error);

typedef struct Recovered {
    Image splats[TERRAIN_MAX_SPLATS];
    Fingerprint base[TERRAIN_MAX_SPLATS];
    int64_t time;      // of the last good step, in seconds since 1970
    bool is_cut_short; // something unreadable follows that step
} Recovered;

// Fails if not even the first step can be read. The error names the file.
bool recovery_file_read(const char *path, Recovered *recovered, Error *error);
void recovered_clear(Recovered *recovered);
