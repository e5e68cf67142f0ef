// How mips are built, and an image is resized.
#pragma once

#include "base/error.h"
#include "mip/filter.h"

typedef struct MipOptions {
    MipFilter filter;
    Wrap wrap_u, wrap_v; // what the filter finds past the edges
    float keep_coverage; // the alpha cutoff whose coverage each level keeps; 0 for none
    bool pad_edges;      // give texels of alpha 0 their neighbours' colour, in level 0 too
    bool naive_alpha;    // don't weight colour by alpha, as a naive engine wouldn't
    bool scalar;         // use the reference kernel even where the CPU has a faster one
    const Listener *listener;
} MipOptions;
