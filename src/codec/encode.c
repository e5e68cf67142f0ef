#include "codec/encode.h"

#include "codec/png_writer.h"
#include "codec/writers.h"
#include "os/atomic_file.h"
#include "os/file.h"

bool container_for_path(const char *path, Container *container, Error *error) {
    static const char *const extensions[] = {
        [CONTAINER_PNG] = ".png", [CONTAINER_DDS] = ".dds", [CONTAINER_KTX2] = ".ktx2"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        if (file_has_extension(path, extensions[i])) {
            *container = (Container)i;
            return true;
        }
    }
    return FAIL(error, "%s: cannot write this kind of file; end its name in .png, .dds or .ktx2",
                path);
}

static bool format_is_writable(PixelFormat format) {
    return format == FORMAT_RGBA8 || format == FORMAT_RGB8 || format == FORMAT_BC1 ||
           format == FORMAT_BC3 || format == FORMAT_BC4 || format == FORMAT_BC5;
}

static bool write_stream(const Image *image, const SaveOptions *options, FILE *stream,
                         Error *error) {
    if (options->container == CONTAINER_PNG) {
        return png_write_image(image, NULL, options->listener, stream, error);
    }
    if (!format_is_writable(image->format) || image->volume) {
        return FAIL(error, "cannot write %s",
                    image->volume ? "a volume" : format_info(image->format)->name);
    }
    return options->container == CONTAINER_DDS ? dds_write(image, stream, error)
                                               : ktx2_write(image, options, stream, error);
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
