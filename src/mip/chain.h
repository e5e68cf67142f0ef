// Builds mip chains on the CPU.
#pragma once

#include "image/image.h"
#include "mip/options.h"

// Keeps level 0 of an image in a working format (image/convert.h) and replaces the others with a
// full chain, for every face and layer, on all cores. Follows the image's usage, colour space and
// `premultiplied`. Where colour is weighted by alpha, the new levels are always padded. Refuses
// volumes. Leaves the image whole on failure.
bool mip_build_chain(Image *image, const MipOptions *options, Error *error);

// Pads every level that the image has, for files that bring their own mips.
bool mip_pad_edges(Image *image, Wrap wrap_u, Wrap wrap_v, Error *error);
