// Builds mip chains on the CPU.
#pragma once

#include "image/image.h"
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

// Keeps level 0 of an image in a working format (image/convert.h) and replaces the others with a
// full chain, for every face and layer, on all cores. Follows the image's usage, colour space and
// `premultiplied`. Where colour is weighted by alpha, the new levels are always padded. Refuses
// volumes. Leaves the image whole on failure.
bool mip_build_chain(Image *image, const MipOptions *options, Error *error);

// Pads every level that the image has, for files that bring their own mips.
bool mip_pad_edges(Image *image, Wrap wrap_u, Wrap wrap_v, Error *error);
