#pragma once

#include "codec/blocks/block.h"

// Unsigned. Reads the RGB of `f32`: NaN and what is negative become 0, and the most is 65504.
RunEncoder encode_bc6h;
