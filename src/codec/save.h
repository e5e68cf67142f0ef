// Image to file, and the one table of the kinds of file that mipwalk writes.
#pragma once

#include "image/image.h"
#include "os/atomic_file.h"

typedef enum Container {
    CONTAINER_PNG,
    CONTAINER_DDS,
    CONTAINER_KTX2,
    CONTAINER_TGA,
    CONTAINER_JPEG,
    CONTAINER_WEBP,
    CONTAINER_EXR,
} Container;

// From the path's extension, in any letter case. The error names the file and the choices.
bool container_for_path(const char *path, Container *container, Error *error);
// "DDS"
const char *container_name(Container container);
// ".dds"
const char *container_extension(Container container);
bool container_holds(Container container, PixelFormat format);
// For a profile with no flaw.
bool container_holds_profile(Container container, const Profile *profile);

// It holds one level of one face and layer, and not a whole texture.
static inline bool container_is_picture(Container container) {
    return container != CONTAINER_DDS && container != CONTAINER_KTX2;
}

typedef struct SaveOptions {
    Container container;
    bool zstd;        // KTX 2 only
    uint32_t quality; // of a JPEG or WebP, from 1 to 100; 0 for 90 and lossless
    Existing existing;
    const Listener *listener;
} SaveOptions;

// Replaces the file atomically; errors name it. A picture gets the first surface. DDS and KTX 2 get
// every level, face and layer, with the colour space. The format and any profile must be ones that
// the container holds. The image is written as it is: build its mips first.
bool image_save(const Image *image, const char *path, const SaveOptions *options, Error *error);
