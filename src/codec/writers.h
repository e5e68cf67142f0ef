// What encode.c chooses from. A failed write shows in the stream's error flag.
#pragma once

#include "codec/encode.h"

#include <stdio.h>

bool dds_write(const Image *image, FILE *stream, Error *error);
// The stream must be seekable.
bool ktx2_write(const Image *image, const SaveOptions *options, FILE *stream, Error *error);
