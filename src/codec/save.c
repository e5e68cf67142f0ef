#include "codec/save.h"

#include "codec/dds_writer.h"
#include "codec/exr_writer.h"
#include "codec/jpeg_writer.h"
#include "codec/ktx_writer.h"
#include "codec/png_writer.h"
#include "codec/tga_writer.h"
#include "codec/webp_writer.h"
#include "os/atomic_file.h"
#include "os/file.h"

enum { USUAL_JPEG_QUALITY = 90 };

#define BIT(format) (1U << FORMAT_##format)

static const struct {
    const char *name, *extensions[2];
    uint32_t formats; // of a picture: a bit for each that it holds
} CONTAINERS[] = {
    [CONTAINER_PNG] = {"PNG",
                       {".png"},
                       BIT(R8) | BIT(RGB8) | BIT(RGBA8) | BIT(R16) | BIT(RGB16) | BIT(RGBA16)},
    [CONTAINER_DDS] = {"DDS", {".dds"}, 0},
    [CONTAINER_KTX2] = {"KTX 2", {".ktx2"}, 0},
    [CONTAINER_TGA] = {"TGA", {".tga"}, BIT(R8) | BIT(RGB8) | BIT(RGBA8)},
    [CONTAINER_JPEG] = {"JPEG", {".jpg", ".jpeg"}, BIT(R8) | BIT(RGB8)},
    [CONTAINER_WEBP] = {"WebP", {".webp"}, BIT(RGB8) | BIT(RGBA8)},
    [CONTAINER_EXR] = {"OpenEXR",
                       {".exr"},
                       BIT(R16F) | BIT(RGB16F) | BIT(RGBA16F) | BIT(R32F) | BIT(RGB32F) |
                           BIT(RGBA32F)},
};

bool container_for_path(const char *path, Container *container, Error *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(CONTAINERS); i++) {
        const char *const *extensions = CONTAINERS[i].extensions;
        if (file_has_extension(path, extensions[0]) ||
            (extensions[1] && file_has_extension(path, extensions[1]))) {
            *container = (Container)i;
            return true;
        }
    }
    return FAIL(error,
                "%s: cannot write this kind of file; end its name in .png, .tga, .jpg, .webp, "
                ".exr, .dds or .ktx2",
                path);
}

const char *container_name(Container container) {
    return CONTAINERS[container].name;
}

const char *container_extension(Container container) {
    return CONTAINERS[container].extensions[0];
}

bool container_holds(Container container, PixelFormat format) {
    if (container_is_picture(container)) {
        return !format_is_compressed(format) && CONTAINERS[container].formats >> format & 1;
    }
    return container == CONTAINER_KTX2 || dds_holds(format);
}

// KTX 2 has numbers for primaries, and its formats know no curve but sRGB's.
bool container_holds_profile(Container container, const Profile *profile) {
    const bool has_number = profile->primaries.ktx2 && profile->curve == CURVE_SRGB;
    return container == CONTAINER_PNG || (container == CONTAINER_KTX2 && has_number);
}

static bool write_stream(const Image *image, const SaveOptions *options, FILE *stream,
                         Error *error) {
    g_assert(!image->profile || container_holds_profile(options->container, image->profile));
    g_assert(container_holds(options->container, image->format));
    g_assert(!image->volume || container_is_picture(options->container));
    const uint32_t quality = options->quality;
    switch (options->container) {
    case CONTAINER_PNG: return png_write_image(image, NULL, options->listener, stream, error);
    case CONTAINER_DDS: return dds_write(image, stream, error);
    case CONTAINER_KTX2: return ktx2_write(image, options->zstd, options->listener, stream, error);
    case CONTAINER_TGA: return tga_write(image, stream, error);
    case CONTAINER_JPEG:
        return jpeg_write_image(image, quality ? quality : USUAL_JPEG_QUALITY, stream, error);
    case CONTAINER_WEBP:
        return webp_write(image, quality ? quality : WEBP_QUALITY_LOSSLESS, stream, error);
    default: return exr_write(image, stream, error);
    }
}

bool image_save(const Image *image, const char *path, const SaveOptions *options, Error *error) {
    AtomicFile file;
    if (!atomic_file_open(&file, path, error)) {
        return false;
    }
    if (!write_stream(image, options, file.stream, error)) {
        atomic_file_discard(&file);
        return FAIL_IN(error, "%s", path);
    }
    return (options->existing == EXISTING_REFUSE ? atomic_file_commit_new
                                                 : atomic_file_commit)(&file, error);
}
