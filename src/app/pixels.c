#include "app/pixels.h"

#include "codec/decode.h"
#include "gpu/decompress.h"
#include "image/convert.h"
#include "image/orient.h"
#include "platform/headless.h"

typedef struct Decompression {
    Image *image;
    Error *error;
    bool done;
} Decompression;

static void *decompress_in_new_context(void *context) {
    Decompression *job = context;
    Headless *headless = headless_create(job->error);
    job->done = headless && gpu_decompress(job->image, job->error);
    headless_destroy(headless);
    return NULL;
}

// A thread of its own leaves alone whatever context is current on the caller's.
static bool decompress(Image *image, Error *error) {
    Decompression job = {.image = image, .error = error};
    GThread *thread = g_thread_try_new("decompress", decompress_in_new_context, &job, NULL);
    if (thread) {
        g_thread_join(thread);
    } else {
        error_set(error, "out of memory");
    }
    return job.done || FAIL_IN(error, "cannot decompress %s", format_info(image->format)->name);
}

bool pixels_from_image(Image *image, Error *error) {
    if (format_is_compressed(image->format) && !decompress(image, error)) {
        return false;
    }
    image_flip(image, image->flip_x, image->flip_y);
    image->flip_x = image->flip_y = false;
    return image_to_working_format(image, error);
}

bool pixels_load(const char *path, Image *image, Error *error) {
    if (!image_load(path, image, error)) {
        return false;
    }
    if (!pixels_from_image(image, error)) {
        image_clear(image);
        return FAIL_IN(error, "%s", path);
    }
    return true;
}
