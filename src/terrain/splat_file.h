// Splat maps back into files.
#pragma once

#include "os/atomic_file.h"
#include "terrain/load.h"

// Fails, with the cure, unless the splat map's file is of a kind that can be written.
bool splat_check_writable(const char *path, Error *error);

// Writes splat map `index` as a PNG, at the depth that it has, into a flushed temporary file that
// the caller commits. It gets an alpha channel if it had one or a layer needs it.
bool splat_stage(const TerrainMaps *maps, uint32_t index, AtomicFile *file, Error *error);

// Replaces the maps' files. All of them are on the disk before the first is renamed, so a failed
// write leaves every old file as it was.
bool splats_save(const TerrainMaps *maps, Error *error);
