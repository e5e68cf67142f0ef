// Splat maps back into files. Images and fingerprints come in arrays of TERRAIN_MAX_SPLATS, with
// zeros for a map that the terrain lacks.
#pragma once

#include "os/atomic_file.h"
#include "terrain/load.h"

#include <string.h>

// Tells pixels apart, however their file is compressed and whenever it was written.
typedef struct Fingerprint {
    uint32_t width, height, format, checksum;
} Fingerprint;

static inline bool fingerprint_equal(Fingerprint a, Fingerprint b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

Fingerprint splat_fingerprint(const Image *splat);
bool splats_match(const Image *splats, const Fingerprint *prints);
// Whether the maps have the same sizes and depths.
bool splats_are_alike(const Image *a, const Image *b);

// Fails, with the cure, if strokes could never be saved to the terrain's files.
bool splats_check_paintable(const Terrain *terrain, Error *error);
// Fails if they could not be saved there now.
bool splats_check_writable(const Terrain *terrain, Error *error);

// Writes splat map `index` as a PNG, at the depth that it has, into a flushed temporary file that
// the caller commits. It gets an alpha channel if it had one or a layer needs it.
bool splat_stage(const TerrainMaps *maps, uint32_t index, AtomicFile *file, Error *error);

// Replaces all of the maps' files, or none. Fails if one no longer has its file_stamp in `stamps`.
bool splats_save(const TerrainMaps *maps, const uint64_t *stamps, Error *error);

// The terrain, with free names for copies of its splat maps in `folder`, or with NULL beside them.
Terrain splats_name_copies(const Terrain *terrain, const char *folder);
// Writes all of the maps, or none, under the names in `copies`. Replaces nothing.
bool splats_save_copies(const TerrainMaps *maps, const Terrain *copies, Error *error);
