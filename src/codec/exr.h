#pragma once

#include "codec/decoders.h"

Decoder decode_exr;
