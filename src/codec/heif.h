#pragma once

#include "codec/decoders.h"

// HEIC and AVIF alike.
Decoder decode_heif;
