// KTX 2 files out. A failed write shows in the stream's error flag.
#pragma once

#include "image/image.h"

#include <stdio.h>

// For a format of writable_format.h. The stream must be seekable.
bool ktx2_write(const Image *image, bool zstd, const Listener *listener, FILE *stream,
                Error *error);
