// Takes frames as they are drawn, encodes them on the queue, and writes them in their order. It
// holds a few at a time, however long the clip. Errors from here name the file.
#pragma once

#include "gpu/target.h"
#include "os/atomic_file.h"
#include "stage/clip.h"

typedef struct Recorder Recorder;

// `existing` is for an animated file; numbered PNGs replace those that are there.
Recorder *recorder_create(const Clip *clip, const Target *target, Existing existing, Error *error);
// Before recorder_finish, this leaves no animated file, and only whole PNGs. Does nothing to NULL.
void recorder_destroy(Recorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recorder, recorder_destroy)

// Writes the frames that are ready, after waiting up to `seconds` for one.
bool recorder_collect(Recorder *recorder, double seconds, Error *error);
// The frames that have been added, and whether all of them have been written.
uint32_t recorder_added(const Recorder *recorder);
bool recorder_is_idle(const Recorder *recorder);

bool recorder_has_room(const Recorder *recorder);
// Whether the target is still of the clip's size.
bool recorder_fits(const Recorder *recorder, const Target *target);
// Reads the target. Both of those must hold.
bool recorder_add(Recorder *recorder, const Target *target, Error *error);

// Waits for the frames that have been added, of which there must be one, and puts the file in
// place.
bool recorder_finish(Recorder *recorder, Error *error);
