#include "app/pixels.h"

#include "codec/decode.h"
#include "image/convert.h"

bool pixels_from_image(Image *image, Error *error) {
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
