// ETC1S under BasisLZ supercompression, as a KTX 2 file holds it.
#pragma once

#include "codec/reader.h"
#include "image/image.h"

typedef struct Etc1sFile {
    Reader global_data;
    Reader levels[IMAGE_MAX_LEVELS];
    uint32_t slices_per_surface; // 1, or 2 where the second is alpha
} Etc1sFile;

// Allocates and fills the levels of an RGBA8 image that has passed image_check_limits.
bool etc1s_decode(const Etc1sFile *file, Image *image, Error *error);
