#include "codec/exr_writer.h"

#include "os/parallel.h"

#include <errno.h>
#include <exr_shim.h>

bool exr_write(const Image *image, FILE *stream, Error *error) {
    const FormatInfo *format = format_info(image->format);
    g_assert(format->is_float && !format_is_compressed(image->format) && format->channels != 2);
    const ExrTexels texels = {.data = image->data[0],
                              .width = image->width,
                              .height = image->height,
                              .is_half = format_component(image->format) == COMPONENT_HALF,
                              .channels = format->channels,
                              .names = {format->channels == 1 ? "Y" : "R", "G", "B", "A"}};
    ExrFailure failure;
    openexr_use_threads((uint32_t)parallel_thread_count());
    const bool done = openexr_write(&texels, stream, &failure);
    if (ferror(stream)) {
        return FAIL(error, "cannot write: %s", g_strerror(errno));
    }
    return done || FAIL(error, "cannot write: %s", failure.text);
}
