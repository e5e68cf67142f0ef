#pragma once

#include "codec/blocks/block.h"

// Fills `u8`. A block of the reserved mode is transparent black.
void bc7_decode(const uint8_t *block, BlockTexels *texels);
