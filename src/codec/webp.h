#pragma once

#include "codec/decoders.h"
#include "codec/reel.h"

Decoder decode_webp;
ReelOpener open_webp;
