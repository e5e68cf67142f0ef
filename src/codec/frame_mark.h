// The pictures that mipwalk draws are PNGs with a text chunk that says so, by which it knows them
// from the user's own.
#pragma once

#include "image/image.h"

#include <stdio.h>

// Errors don't name the file.
bool frame_write(const Image *frame, FILE *stream, Error *error);
// Replaces the file atomically. Errors name it.
bool frame_save(const Image *frame, const char *path, Error *error);

// Whether the file is one that these wrote, or a clip of codec/clip/.
bool file_is_frame(const char *path);
