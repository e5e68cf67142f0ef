// Pictures with known answers, each aimed at something that drivers get wrong.
#pragma once

#include "jobs/doctor/probe_rig.h"

typedef struct Probe {
    const char *name;
    bool (*run)(Rig *rig); // on a new rig
} Probe;

extern const Probe PROBES[]; // ends with a NULL name

// RGBA8 or a block format: as a texture, as a layer of an array, and on each face of a cube map.
bool probe_format(Programs *programs, PixelFormat format, Error *error);
