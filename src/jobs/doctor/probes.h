// Pictures with known answers, each aimed at something that drivers get wrong.
#pragma once

#include "jobs/doctor/probe_rig.h"

typedef struct Probe {
    const char *name;
    bool (*run)(Rig *rig); // on a new rig
} Probe;

extern const Probe PROBES[]; // ends with a NULL name
