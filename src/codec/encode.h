// From plain texels to a format that is written.
#pragma once

#include "image/image.h"

// Turns an RGBA8 image into one of writable_format.h that has an encoder, in place and on all
// cores. One channel is grey.
bool image_encode(Image *image, PixelFormat format, const Listener *listener, Error *error);
