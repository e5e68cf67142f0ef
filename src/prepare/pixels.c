#include "prepare/pixels.h"

#include "codec/blocks/decompress.h"
#include "codec/decode.h"
#include "image/convert.h"
#include "image/orient.h"

bool pixels_from_image(Image *image, Error *error) {
    if (format_is_compressed(image->format) && !image_decompress(image, error)) {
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

bool pixels_load_data(const char *path, const Listener *listener, Image *image, Error *error) {
    if (!pixels_load(path, image, error)) {
        return false;
    }
    origin_warn(&image->origin, path, listener);
    if (image->faces * image->layers * image->origin.frames > 1) {
        listener_warn(listener, "%s: only its first face, layer or frame is read", path);
    }
    image_set_usage(image, USAGE_DATA);
    image->premultiplied = false;
    if (!image_keep(image, (ImagePart){0}, error)) {
        image_clear(image);
        return FAIL_IN(error, "%s", path);
    }
    return true;
}

bool pixels_sample_rows(const Image *image, Image *sample) {
    enum { MOST_SAMPLED_ROWS = 32 };
    const size_t all = format_blocks_down(image->format, image->height);
    const size_t rows = MIN(all, (size_t)MOST_SAMPLED_ROWS),
                 row_bytes = image_surface_size(image, 0) / all;
    *sample = (Image){
        .width = image->width,
        .height = MIN((uint32_t)rows * format_info(image->format)->block_height, image->height),
        .format = image->format,
        .color_space = COLOR_SPACE_LINEAR};
    memcpy(sample->swizzle, image->swizzle, sizeof sample->swizzle);
    Error unused; // the image itself will meet it
    if (!image_allocate(sample, &unused)) {
        return false;
    }
    for (size_t i = 0; i < rows; i++) {
        memcpy(sample->data[0] + i * row_bytes,
               image->data[0] + (2 * i + 1) * all / (2 * rows) * row_bytes, row_bytes);
    }
    return pixels_from_image(sample, &unused);
}
