// Image to file: PNG, DDS or KTX 2.
#pragma once

#include "image/image.h"

typedef enum Container { CONTAINER_PNG, CONTAINER_DDS, CONTAINER_KTX2 } Container;

// From the path's extension, in any letter case. The error names the file and the choices.
bool container_for_path(const char *path, Container *container, Error *error);
// "DDS"
const char *container_name(Container container);
// For a format of writable_format.h.
bool container_holds(Container container, PixelFormat format);
// For a profile with no flaw.
bool container_holds_profile(Container container, const Profile *profile);

typedef struct SaveOptions {
    Container container;
    bool zstd; // KTX 2 only
    const Listener *listener;
} SaveOptions;

// Replaces the file atomically; errors name it. PNG gets the first surface (see png_writer.h). DDS
// and KTX 2 get every level, face and layer, with the colour space. A profile must be one that the
// container holds. The image is written as it is: build its mips first.
bool image_save(const Image *image, const char *path, const SaveOptions *options, Error *error);
