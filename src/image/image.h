// Pixels, with what they mean. Rows are top first and tightly packed.
#pragma once

#include "base/error.h"
#include "image/format.h"
#include "image/profile.h"

enum { IMAGE_MAX_LEVELS = 16, CUBE_FACES = 6 };

// Colour is filtered in linear light and weighted by alpha; data and normals are not.
typedef enum Usage { USAGE_COLOR, USAGE_DATA, USAGE_NORMAL } Usage;
typedef enum ColorSpace { COLOR_SPACE_SRGB, COLOR_SPACE_LINEAR } ColorSpace;

extern const char *const USAGE_NAMES[]; // in the enum's order, then NULL

// How the file held the pixels. Zero for an image that was not decoded.
typedef struct Origin {
    const char *container;   // "PNG"
    char format[24];         // "B5G6R5", which decoding may have widened
    bool states_color_space; // otherwise it was assumed
    bool states_it_to_us;    // only in a note that mipwalk left, which no engine reads
    bool premultiplied;      // even if decoding has undone that
    // An engine uploads the levels of a DDS or KTX as they are, unless the file asks for mips.
    bool fixes_levels;
    bool is_reduced, is_draft; // decoded smaller than the file has it; see Allowance
    bool can_play;             // its frames can be read, as those of an animated PNG cannot
    bool is_basis;             // its blocks are for an engine to transcode, and were decoded
    bool lacks_blue;           // even if its pixels have been given one since
    bool is_called_color;      // by the file's masks, even if it has one channel of floats
    bool is_dxt5nm;            // BC3 normals with X in alpha and Y in green, as they are stored
    const char *warning;       // of what the file lacks or decoding left out; interned, or NULL
    uint32_t frames;           // of an animation, of which the image is the first; else 1
} Origin;

typedef struct Image {
    uint32_t width, height;
    uint32_t levels, faces, layers; // faces is 1, or 6 in the order +X -X +Y -Y +Z -Z
    bool volume;                    // the layers are slices, and halve with each level
    bool is_array;                  // even if it has one layer
    PixelFormat format;
    ColorSpace color_space;
    const Profile *profile; // what the colours are, in place of sRGB's; NULL for none
    Usage usage;
    bool premultiplied;
    // Where R, G, B and A come from: each one of "rgba01". Grey with alpha is "rrrg".
    char swizzle[5];
    // Blocks stored right to left or bottom first. Uncompressed pixels are turned on decoding.
    bool flip_x, flip_y;
    uint8_t *data[IMAGE_MAX_LEVELS]; // one malloc block a level: each layer, within it each face
    Origin origin;
} Image;

// The bytes that a caller has for an image, as RGBA with its mips. Zeroed, it has any number.
typedef struct Allowance {
    uint64_t most;  // it will drop the largest levels until the rest fit
    uint64_t draft; // so few will do for now, if that is much quicker
} Allowance;

// Allocates, uninitialised, the levels that the fields describe. A count of 0 becomes 1, and an
// empty swizzle the format's own. Checks the limits first. On failure nothing is left to free.
bool image_allocate(Image *image, Error *error);
// Allocates, uninitialised, one level that is NULL so far. Checks no limits.
bool image_allocate_level(Image *image, uint32_t level, Error *error);
// The checks of image_allocate alone, with its defaults filled in. In a job of the queue, both
// reserve the image's memory, and may wait for it.
bool image_check_limits(Image *image, Error *error);
// Frees the pixels and zeroes the image. Safe on a zeroed image.
void image_clear(Image *image);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Image, image_clear)

static inline uint32_t level_extent(uint32_t extent, uint32_t level) {
    return MAX(extent >> level, 1U);
}

// Otherwise an engine makes the mips.
static inline bool image_has_own_levels(const Image *image) {
    return image->levels > 1 || image->origin.fixes_levels;
}

// How many levels reach down to 1 x 1.
uint32_t full_level_count(uint32_t width, uint32_t height);
// The bytes of one face of one layer.
size_t image_surface_size(const Image *image, uint32_t level);
uint8_t *image_surface(const Image *image, uint32_t level, uint32_t layer, uint32_t face);

// How many layers a level has: fewer than level 0 in a volume.
uint32_t image_layer_count(const Image *image, uint32_t level);
// The bytes of one level, with every layer and face, and of all levels.
size_t image_level_size(const Image *image, uint32_t level);
uint64_t image_size(const Image *image);
// The texels of one uncompressed level, with every layer and face.
size_t image_texel_count(const Image *image, uint32_t level);

// One face of one layer with its levels, which owns no pixels. A volume's slice has only level 0,
// since the smaller ones mix slices.
Image image_surface_view(const Image *image, uint32_t layer, uint32_t face);

// Says what the pixels mean, without changing them: integer colour is sRGB, the rest is linear.
void image_set_usage(Image *image, Usage usage);

#define IMAGE_ALL UINT32_MAX

typedef struct ImagePart {
    uint32_t level, layer, face; // each an index, or IMAGE_ALL
} ImagePart;

// Copies a part into a new image. The error says what the image does have.
bool image_extract(const Image *image, ImagePart part, Image *copy, Error *error);
// The same in place, with no copy if the part is all there is. Leaves the image whole on failure.
bool image_keep(Image *image, ImagePart part, Error *error);
// Makes level 1 the new level 0. Dropping the only level clears the image.
void image_drop_largest_level(Image *image);
