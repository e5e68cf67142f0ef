#include "image/image.h"

#include "base/limits.h"
#include "os/memory.h"
#include "os/queue.h"

#include <stdlib.h>
#include <string.h>

const char *const USAGE_NAMES[] = {"color", "data", "normal", NULL};

uint32_t full_level_count(uint32_t width, uint32_t height) {
    return g_bit_storage(MAX(width, height));
}

uint32_t image_layer_count(const Image *image, uint32_t level) {
    return image->volume ? level_extent(image->layers, level) : image->layers;
}

size_t image_surface_size(const Image *image, uint32_t level) {
    const size_t across = format_blocks_across(image->format, level_extent(image->width, level));
    const size_t down = format_blocks_down(image->format, level_extent(image->height, level));
    return across * down * format_info(image->format)->block_bytes;
}

size_t image_level_size(const Image *image, uint32_t level) {
    return image_surface_size(image, level) * image_layer_count(image, level) * image->faces;
}

uint64_t image_size(const Image *image) {
    uint64_t size = 0;
    for (uint32_t level = 0; level < image->levels; level++) {
        size += image_level_size(image, level);
    }
    return size;
}

size_t image_texel_count(const Image *image, uint32_t level) {
    return image_level_size(image, level) / format_info(image->format)->block_bytes;
}

uint8_t *image_surface(const Image *image, uint32_t level, uint32_t layer, uint32_t face) {
    return image->data[level] +
           ((size_t)layer * image->faces + face) * image_surface_size(image, level);
}

// What an image grows to counts from the start, or it would be refused only after a long decoding.
static uint64_t working_size(Image image) {
    if (!format_is_compressed(image.format)) {
        image.format = working_format_for(image.format);
        image.levels = MAX(image.levels, full_level_count(image.width, image.height));
    }
    return image_size(&image);
}

bool image_check_limits(Image *image, Error *error) {
    static const char own_swizzles[][5] = {"r001", "rg01", "rgb1", "rgba"};
    image->levels = MAX(image->levels, 1U);
    image->faces = MAX(image->faces, 1U);
    image->layers = MAX(image->layers, 1U);
    if (!image->swizzle[0]) {
        memcpy(image->swizzle, own_swizzles[format_info(image->format)->channels - 1], 5);
    }
    if (image->width == 0 || image->height == 0) {
        return FAIL(error, "the image is %u x %u: it has no pixels", image->width, image->height);
    }
    if (image->width > LIMIT_IMAGE_SIDE || image->height > LIMIT_IMAGE_SIDE) {
        return FAIL(error, "the image is %u x %u, over the limit of %d pixels a side", image->width,
                    image->height, LIMIT_IMAGE_SIDE);
    }
    if (image->layers > LIMIT_IMAGE_LAYERS) {
        return FAIL(error, "the image has %u layers, over the limit of %d", image->layers,
                    LIMIT_IMAGE_LAYERS);
    }
    if (image->faces != 1 && (image->faces != CUBE_FACES || image->width != image->height)) {
        return FAIL(error, "a cube map needs 6 square faces, not %u of %u x %u", image->faces,
                    image->width, image->height);
    }
    const uint32_t depth = image->volume ? image->layers : 1;
    const uint32_t most = full_level_count(MAX(image->width, depth), image->height);
    if (image->levels > most) {
        return FAIL(error, "%u mip levels, but an image of %u x %u has at most %u", image->levels,
                    image->width, image->height, most);
    }
    const uint64_t bytes = working_size(*image);
    return limits_check_budget(bytes, "the image", error) && job_reserve(bytes, error);
}

bool image_allocate_level(Image *image, uint32_t level, Error *error) {
    image->data[level] = allocate_pixels(image_level_size(image, level));
    return image->data[level] ||
           FAIL(error, "out of memory for an image of %u x %u", image->width, image->height);
}

bool image_allocate(Image *image, Error *error) {
    memset(image->data, 0, sizeof image->data);
    if (!image_check_limits(image, error)) {
        return false;
    }
    for (uint32_t level = 0; level < image->levels; level++) {
        if (!image_allocate_level(image, level, error)) {
            image_clear(image);
            return false;
        }
    }
    return true;
}

void image_clear(Image *image) {
    for (uint32_t level = 0; level < IMAGE_MAX_LEVELS; level++) {
        free(image->data[level]);
    }
    *image = (Image){0};
}

Image image_surface_view(const Image *image, uint32_t layer, uint32_t face) {
    Image view = *image;
    view.layers = view.faces = 1;
    view.levels = image->volume ? 1 : image->levels;
    view.volume = false;
    for (uint32_t level = 0; level < view.levels; level++) {
        view.data[level] = image_surface(image, level, layer, face);
    }
    return view;
}

void image_set_usage(Image *image, Usage usage) {
    const bool is_srgb = usage == USAGE_COLOR && !format_info(image->format)->is_float;
    image->usage = usage;
    image->color_space = is_srgb ? COLOR_SPACE_SRGB : COLOR_SPACE_LINEAR;
}

static bool check_index(uint32_t index, uint32_t count, const char *what, Error *error) {
    if (index == IMAGE_ALL || index < count) {
        return true;
    }
    return count == 1 ? FAIL(error, "there is no %s %u; the image has only %s 0", what, index, what)
                      : FAIL(error, "there is no %s %u; the image has %ss 0 to %u", what, index,
                             what, count - 1);
}

static uint32_t first_of(uint32_t index) {
    return index == IMAGE_ALL ? 0 : index;
}

bool image_extract(const Image *image, ImagePart part, Image *copy, Error *error) {
    const uint32_t top = first_of(part.level);
    if (!check_index(part.level, image->levels, "level", error) ||
        !check_index(part.layer, image_layer_count(image, top), "layer", error) ||
        !check_index(part.face, image->faces, "face", error)) {
        return false;
    }
    Image result = *image;
    result.width = level_extent(image->width, top);
    result.height = level_extent(image->height, top);
    result.layers = part.layer == IMAGE_ALL ? image_layer_count(image, top) : 1;
    result.faces = part.face == IMAGE_ALL ? image->faces : 1;
    result.volume = image->volume && part.layer == IMAGE_ALL;
    result.is_array = image->is_array && part.layer == IMAGE_ALL;
    if (part.level != IMAGE_ALL) {
        result.levels = 1;
    } else if (!result.volume) {
        result.levels = MIN(image->levels, full_level_count(result.width, result.height));
    }
    if (!image_allocate(&result, error)) {
        return false;
    }
    for (uint32_t level = 0; level < result.levels; level++) {
        // A slice of a volume goes on in the slice of each smaller level that covers it.
        const uint32_t first = MIN(first_of(part.layer) >> (image->volume ? level : 0),
                                   image_layer_count(image, top + level) - 1);
        for (uint32_t layer = 0; layer < image_layer_count(&result, level); layer++) {
            memcpy(image_surface(&result, level, layer, 0),
                   image_surface(image, top + level, first + layer, first_of(part.face)),
                   image_surface_size(&result, level) * result.faces);
        }
    }
    *copy = result;
    return true;
}

static bool is_all(uint32_t index, uint32_t count) {
    return index == IMAGE_ALL || (index == 0 && count == 1);
}

bool image_keep(Image *image, ImagePart part, Error *error) {
    if (is_all(part.level, image->levels) && is_all(part.layer, image->layers) &&
        is_all(part.face, image->faces)) {
        image->volume &= image->layers > 1;
        image->is_array &= part.layer == IMAGE_ALL;
        return true;
    }
    Image copy;
    if (!image_extract(image, part, &copy, error)) {
        return false;
    }
    image_clear(image);
    *image = copy;
    return true;
}

void image_drop_largest_level(Image *image) {
    if (image->levels <= 1) {
        image_clear(image);
        return;
    }
    free(image->data[0]);
    image->levels--;
    memmove(image->data, image->data + 1, image->levels * sizeof image->data[0]);
    image->data[image->levels] = NULL;
    image->width = level_extent(image->width, 1);
    image->height = level_extent(image->height, 1);
    image->layers = image_layer_count(image, 1);
}
