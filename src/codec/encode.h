// From plain texels to a format that is written.
#pragma once

#include "codec/blocks/block.h"
#include "image/image.h"

// The working format that image_encode takes for `format`.
PixelFormat encoder_input_for(PixelFormat format);

// Turns such an image into a format of writable_format.h that can be encoded, in place and on all
// cores. One channel is grey.
bool image_encode(Image *image, PixelFormat format, Effort effort, const Listener *listener,
                  Error *error);
