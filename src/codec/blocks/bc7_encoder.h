#pragma once

#include "codec/blocks/block.h"

// Reads `u8`. Alpha that is 0 or 255 throughout a block stays so, and a flat block is exact.
RunEncoder encode_bc7;
