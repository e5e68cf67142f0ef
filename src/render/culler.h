// Draws the objects of a pass that a view may see, and as few others as it can.
//
// A GPU does this best itself, in a compute shader. A software rasteriser pays for every vertex
// and instance on one thread, and is several times faster when the CPU has taken out all that it
// can first. docs/performance.md has the figures.
#pragma once

#include "render/batches.h"

typedef struct Culler Culler;

struct Culler {
    bool (*draw)(Culler *culler, const Viewpoint *view, Error *error);
    void (*destroy)(Culler *culler);
};

// The batches must outlive the culler. These two are for PASS_SOLID.
Culler *gpu_culler_create(Batches *batches);
Culler *cpu_culler_create(Batches *batches);

// For PASS_BLENDED. NULL where a DrawList does better or is needed: with few objects, or with
// several batches, between which only the CPU can switch.
Culler *gpu_sorter_create(Batches *batches);
