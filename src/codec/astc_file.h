// The .astc files of Arm's encoder: one level, and no word of its colour space or range.
#pragma once

#include "codec/decoders.h"

Decoder decode_astc_file;
