// Heightmaps with no header, as terrain tools export them: a square of little-endian 16-bit
// samples.
#pragma once

#include "codec/decoders.h"

// Only the name tells such a file: .r16 or .raw.
bool is_named_raw_heights(const char *path);

Decoder decode_raw_heights;
