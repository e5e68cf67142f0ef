// Flips and turns uncompressed images: every level, face and layer.
#pragma once

#include "image/image.h"

// Mirrors left to right and top to bottom, in place.
void image_flip(Image *image, bool flip_x, bool flip_y);

// Turns it upside down. A cube map's top and bottom faces change places too.
void image_turn_over(Image *image);

// Turns the image upright from an orientation as EXIF and TIFF number them, 1 to 8. Other numbers
// leave it as it is.
bool image_apply_orientation(Image *image, uint32_t orientation, Error *error);
