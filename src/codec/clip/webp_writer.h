// Animated WebP out.
#pragma once

#include "codec/clip/format.h"

extern const ClipFormat CLIP_WEBP;
