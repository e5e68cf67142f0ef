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
