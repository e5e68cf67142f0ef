#pragma once

#include "codec/decoders.h"

Decoder decode_tga;

// TGA has no signature, so this asks whether the header makes sense.
bool looks_like_tga(Reader file);
