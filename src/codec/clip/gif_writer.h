// Animated GIF out.
#pragma once

#include "codec/clip/format.h"

extern const ClipFormat CLIP_GIF;
