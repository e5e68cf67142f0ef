// How a cut-out fares in its mips.
#pragma once

#include "image/image.h"

// The level of a cut-out's chain that has lost the most coverage; 0 if none has lost much.
uint32_t thinnest_level(const Image *chain, float cutoff);
