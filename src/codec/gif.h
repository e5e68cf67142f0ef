#pragma once

#include "codec/decoders.h"
#include "codec/reel.h"

Decoder decode_gif;
ReelOpener open_gif;
