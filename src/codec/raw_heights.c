#include "codec/raw_heights.h"

#include "os/file.h"

#include <math.h>
#include <stdlib.h>

bool is_named_raw_heights(const char *path) {
    return file_has_extension(path, ".r16") || file_has_extension(path, ".raw");
}

// 0 if so many samples make no square.
static uint32_t side_of(size_t samples) {
    const size_t side = (size_t)llround(sqrt((double)samples));
    return side * side == samples ? (uint32_t)side : 0;
}

// From one height to the next the high byte hardly changes, while the low one is close to noise.
static bool looks_big_endian(const uint8_t *bytes, size_t size) {
    enum { NOISE = 32, CALMER = 8 };
    uint64_t steps[2] = {0};
    for (size_t i = 2; i < size; i += 2) {
        steps[0] += (uint32_t)abs(bytes[i] - bytes[i - 2]);
        steps[1] += (uint32_t)abs(bytes[i + 1] - bytes[i - 1]);
    }
    return steps[1] > NOISE * (size / 2) && steps[0] > 0 && steps[1] > CALMER * steps[0];
}

bool decode_raw_heights(Reader *file, Image *image, Error *error) {
    image->width = image->height = file->size % 2 == 0 ? side_of(file->size / 2) : 0;
    if (image->width == 0) {
        return FAIL(error, "%zu bytes are no square of 16-bit heights; %s", file->size,
                    side_of(file->size)
                        ? "they would be one of 8 or 32 bits, so export it with 16"
                        : "it is cut off, or has a header or unequal sides, so export it as PNG");
    }
    describe_channels(image, COMPONENT_U16, 1);
    state_usage(image, USAGE_DATA);
    if (!image_allocate(image, error)) {
        return false;
    }
    if (looks_big_endian(file->bytes, file->size)) {
        add_warning(image, "it looks big-endian, and is read as little-endian; export it with "
                           "the byte order of Windows");
    }
    return read_into(file, image->data[0], file->size);
}
