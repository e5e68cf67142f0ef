// KTX files in.
#pragma once

#include "codec/decoders.h"

Decoder decode_ktx1, decode_ktx2;
