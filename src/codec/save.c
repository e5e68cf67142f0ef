#include "codec/save.h"

#include "codec/dds_writer.h"
#include "codec/ktx_writer.h"
#include "codec/png_writer.h"
#include "os/atomic_file.h"
#include "os/file.h"

static const struct {
    const char *name, *extension;
} CONTAINERS[] = {
    [CONTAINER_PNG] = {"PNG", ".png"},
    [CONTAINER_DDS] = {"DDS", ".dds"},
    [CONTAINER_KTX2] = {"KTX 2", ".ktx2"},
};

bool container_for_path(const char *path, Container *container, Error *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(CONTAINERS); i++) {
        if (file_has_extension(path, CONTAINERS[i].extension)) {
            *container = (Container)i;
            return true;
        }
    }
    return FAIL(error, "%s: cannot write this kind of file; end its name in .png, .dds or .ktx2",
                path);
}

const char *container_name(Container container) {
    return CONTAINERS[container].name;
}

bool container_holds(Container container, PixelFormat format) {
    if (container == CONTAINER_PNG) {
        return !format_is_compressed(format);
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
    if (options->container == CONTAINER_PNG) {
        return png_write_image(image, NULL, options->listener, stream, error);
    }
    g_assert(!image->volume && container_holds(options->container, image->format));
    return options->container == CONTAINER_DDS
               ? dds_write(image, stream, error)
               : ktx2_write(image, options->zstd, options->listener, stream, error);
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
    return atomic_file_commit(&file, error);
}
