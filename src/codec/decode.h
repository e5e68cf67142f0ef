// Bytes to image, by content; only raw heights go by their extension. Safe on several threads at
// once.
#pragma once

#include "codec/reel.h"

// The image comes in the file's own format, with its own levels, faces and layers, the right way
// up. A file that doesn't state its colour space is taken as colour. Errors don't name the file.
bool image_decode(const uint8_t *bytes, size_t size, Image *image, Error *error);

// The same for the file at `path`, which may be raw heights. `embedded` is that file, if a model
// holds it, or NULL. Where the format allows it, levels that are over the allowance are never
// decoded. Returns the file's bytes, for the caller to unref, or NULL. Errors name the file.
GBytes *image_read(const char *path, GBytes *embedded, Allowance allowance, Image *image,
                   Error *error);

// For codec/animation.h, and a file whose image says that it can play. `container` gets its kind.
Reel *image_open_reel(GBytes *bytes, const char **container, Error *error);

// Reads and decodes. Errors name the file.
bool image_load(const char *path, Image *image, Error *error);

// Decoders have no listener, so whoever knows the file's path passes their warning on.
void origin_warn(const Origin *origin, const char *path, const Listener *listener);

// Whether a file found in a folder is worth opening: it starts like an image or is named like one.
bool file_looks_like_image(const char *path);
// "GIMP XCF", for such a file that neither is nor is named like a kind that mipwalk reads; else
// NULL.
const char *file_foreign_kind(const char *path);
