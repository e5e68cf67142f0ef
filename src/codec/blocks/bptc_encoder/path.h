// The encoders as compiled for one kind of processor. Every path gives the same bytes.
#pragma once

#include "codec/blocks/block.h"

typedef struct BptcPath {
    RunEncoder *bc7, *bc6h;
} BptcPath;
