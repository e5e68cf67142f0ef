#pragma once

#include "codec/decoders.h"

Decoder decode_jpeg;
SmallDecoder decode_jpeg_small;
