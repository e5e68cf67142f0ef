#include "image/orient.h"

#include "os/parallel.h"

#include <string.h>

enum { ROWS_PER_TASK = 32 };

typedef struct Plane {
    uint8_t *data;
    const uint8_t *source; // of a transposition
    size_t width, height, texel_bytes;
} Plane;

static Plane surface_at(const Image *image, uint32_t level, uint32_t index) {
    return (Plane){.data = image->data[level] + index * image_surface_size(image, level),
                   .width = level_extent(image->width, level),
                   .height = level_extent(image->height, level),
                   .texel_bytes = format_info(image->format)->block_bytes};
}

static void swap_bytes(uint8_t *restrict a, uint8_t *restrict b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t byte = a[i];
        a[i] = b[i];
        b[i] = byte;
    }
}

// With a constant size the copies become single moves, so photographs get loops of their own.
static inline void reverse_row(uint8_t *row, size_t width, size_t texel) {
    enum { LARGEST_TEXEL = 16 };
    for (size_t x = 0; x < width / 2; x++) {
        uint8_t left[LARGEST_TEXEL];
        memcpy(left, row + x * texel, texel);
        memcpy(row + x * texel, row + (width - 1 - x) * texel, texel);
        memcpy(row + (width - 1 - x) * texel, left, texel);
    }
}

static void reverse_rows(void *context, size_t begin, size_t end) {
    const Plane *surface = context;
    const size_t texel = surface->texel_bytes;
    for (size_t y = begin; y < end; y++) {
        uint8_t *row = surface->data + y * surface->width * texel;
        switch (texel) {
        case 3: reverse_row(row, surface->width, 3); break;
        case 4: reverse_row(row, surface->width, 4); break;
        default: reverse_row(row, surface->width, texel);
        }
    }
}

static void swap_rows(void *context, size_t begin, size_t end) {
    const Plane *surface = context;
    const size_t row = surface->width * surface->texel_bytes;
    for (size_t y = begin; y < end; y++) {
        swap_bytes(surface->data + y * row, surface->data + (surface->height - 1 - y) * row, row);
    }
}

void image_flip(Image *image, bool flip_x, bool flip_y) {
    for (uint32_t level = 0; level < image->levels; level++) {
        for (uint32_t i = 0; i < image_layer_count(image, level) * image->faces; i++) {
            Plane surface = surface_at(image, level, i);
            parallel_for(flip_x ? surface.height : 0, ROWS_PER_TASK, reverse_rows, &surface);
            parallel_for(flip_y ? surface.height / 2 : 0, ROWS_PER_TASK, swap_rows, &surface);
        }
    }
}

void image_turn_over(Image *image) {
    enum { FACE_TOP = 2, FACE_BOTTOM = 3 };
    image_flip(image, false, true);
    for (uint32_t level = 0; image->faces == CUBE_FACES && level < image->levels; level++) {
        for (uint32_t layer = 0; layer < image->layers; layer++) {
            swap_bytes(image_surface(image, level, layer, FACE_TOP),
                       image_surface(image, level, layer, FACE_BOTTOM),
                       image_surface_size(image, level));
        }
    }
}

// In squares, so that what is read and what is written both stay in the cache.
static inline void transpose_band(Plane surface, size_t begin, size_t end, size_t texel) {
    for (size_t left = 0; left < surface.width; left += ROWS_PER_TASK) {
        const size_t right = MIN(left + ROWS_PER_TASK, surface.width);
        for (size_t y = begin; y < end; y++) {
            for (size_t x = left; x < right; x++) {
                memcpy(surface.data + (y * surface.width + x) * texel,
                       surface.source + (x * surface.height + y) * texel, texel);
            }
        }
    }
}

static void transpose_rows(void *context, size_t begin, size_t end) {
    const Plane *surface = context;
    switch (surface->texel_bytes) {
    case 3: transpose_band(*surface, begin, end, 3); break;
    case 4: transpose_band(*surface, begin, end, 4); break;
    default: transpose_band(*surface, begin, end, surface->texel_bytes);
    }
}

static bool transpose(Image *image, Error *error) {
    Image result = *image;
    result.width = image->height;
    result.height = image->width;
    if (!image_allocate(&result, error)) {
        return false;
    }
    for (uint32_t level = 0; level < image->levels; level++) {
        for (uint32_t i = 0; i < image_layer_count(image, level) * image->faces; i++) {
            Plane surface = surface_at(&result, level, i);
            surface.source = surface_at(image, level, i).data;
            parallel_for(surface.height, ROWS_PER_TASK, transpose_rows, &surface);
        }
    }
    image_clear(image);
    *image = result;
    return true;
}

bool image_apply_orientation(Image *image, uint32_t orientation, Error *error) {
    if (orientation < 2 || orientation > 8) {
        return true;
    }
    if (orientation >= 5 && !transpose(image, error)) {
        return false;
    }
    // Once transposed, 5 to 8 need the same flips as 1 to 4: none, X, both, Y.
    const uint32_t flips = (orientation - 1) % 4;
    image_flip(image, flips == 1 || flips == 2, flips >= 2);
    return true;
}
