// DirectDraw Surface files in.
#pragma once

#include "codec/decoders.h"

Decoder decode_dds;
