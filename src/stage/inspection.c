#include "stage/inspection.h"

#include "mip/cube.h"

const char *const UNFOLD_NAMES[] = {"none", "levels", "faces", "layers", NULL};

static uint32_t count_along(const Image *image, ImagePart surface, Unfold unfold) {
    switch (unfold) {
    case UNFOLD_LEVELS: return image->levels;
    case UNFOLD_FACES: return image->faces;
    case UNFOLD_LAYERS: return image_layer_count(image, surface.level);
    default: return 1;
    }
}

static ImagePart nearest_surface(const Image *image, ImagePart wanted) {
    const uint32_t level = MIN(wanted.level, image->levels - 1);
    return (ImagePart){.level = level,
                       .layer = MIN(wanted.layer, image_layer_count(image, level) - 1),
                       .face = MIN(wanted.face, image->faces - 1)};
}

ImagePart arrangement_surface(const Arrangement *arrangement, uint32_t index) {
    ImagePart surface = arrangement->surface;
    if (arrangement->unfold == UNFOLD_LEVELS) {
        surface.level = index;
        surface.layer >>= arrangement->image->volume ? index : 0;
    }
    surface.face = arrangement->unfold == UNFOLD_FACES ? index : surface.face;
    surface.layer = arrangement->unfold == UNFOLD_LAYERS ? index : surface.layer;
    return nearest_surface(arrangement->image, surface);
}

// In texels, from the top left of the whole.
static FlatPlace layout_place(const Arrangement *arrangement, uint32_t index) {
    const Image *image = arrangement->image;
    const uint32_t level = arrangement_surface(arrangement, index).level;
    FlatPlace place = {.width = level_extent(image->width, level),
                       .height = level_extent(image->height, level)};
    if (arrangement->unfold == UNFOLD_FACES) {
        uint32_t cell[2];
        cube_cross_cell(index, cell);
        place.x = cell[0] * place.width;
        place.y = cell[1] * place.height;
    } else if (arrangement->unfold == UNFOLD_LAYERS) {
        const double gap = fmax(place.width, place.height) / 32;
        const double square = ceil(sqrt(arrangement->count * place.height / place.width));
        const uint32_t columns = (uint32_t)CLAMP(square, 1, arrangement->count);
        const uint32_t row = index / columns;
        place.x = (index % columns) * (place.width + gap);
        place.y = row * (place.height + gap);
    } else if (index > 0) {
        // The smaller levels stand in a column on the right of level 0.
        const double gap = fmax(image->width, image->height) / 64.0;
        place.x = image->width + gap;
        for (uint32_t above = 1; above < level; above++) {
            place.y += level_extent(image->height, above) + gap;
        }
    }
    return place;
}

static Arrangement fitted(const Image *image, const Inspection *inspection, uint32_t width,
                          uint32_t height, double whole[2]) {
    Arrangement arrangement = {.image = image,
                               .surface = nearest_surface(image, inspection->surface)};
    arrangement.count = count_along(image, arrangement.surface, inspection->unfold);
    arrangement.unfold = arrangement.count > 1 ? inspection->unfold : UNFOLD_NONE;
    if (arrangement.unfold == UNFOLD_LEVELS) {
        arrangement.surface = nearest_surface(image, (ImagePart){.layer = inspection->surface.layer,
                                                                 .face = arrangement.surface.face});
    }
    whole[0] = whole[1] = 0;
    for (uint32_t i = 0; i < arrangement.count; i++) {
        const FlatPlace place = layout_place(&arrangement, i);
        whole[0] = fmax(whole[0], place.x + place.width);
        whole[1] = fmax(whole[1], place.y + place.height);
    }
    // Every level takes the room of level 0, so that stepping through them stays on one spot. That
    // one's texels are of a whole number of pixels, and so all the same size.
    const double shrinking =
        (double)image->width / level_extent(image->width, arrangement.surface.level);
    const double of_level_0 = fmin(width / whole[0], height / whole[1]) / shrinking;
    arrangement.scale = (of_level_0 > 1 ? floor(of_level_0) : of_level_0) * shrinking;
    return arrangement;
}

Arrangement arrange(const Image *image, const Image *like, const Inspection *inspection,
                    FlatCamera camera, uint32_t width, uint32_t height) {
    double whole[2];
    Arrangement arrangement = fitted(image, inspection, width, height, whole);
    if (like) {
        double other[2];
        arrangement.scale =
            fitted(like, inspection, width, height, other).scale * other[0] / whole[0];
    }
    arrangement.scale *= exp2(camera.zoom);
    arrangement.corner[0] = width / 2.0 + camera.pan[0] - whole[0] / 2 * arrangement.scale;
    arrangement.corner[1] = height / 2.0 + camera.pan[1] - whole[1] / 2 * arrangement.scale;
    return arrangement;
}

FlatPlace arrangement_place(const Arrangement *arrangement, uint32_t index) {
    const FlatPlace part = layout_place(arrangement, index);
    // Each edge is rounded by itself, so that the faces of a cross meet.
    const double left = floor(arrangement->corner[0] + part.x * arrangement->scale + 0.25);
    const double top = floor(arrangement->corner[1] + part.y * arrangement->scale + 0.25);
    const double right =
        floor(arrangement->corner[0] + (part.x + part.width) * arrangement->scale + 0.25);
    const double bottom =
        floor(arrangement->corner[1] + (part.y + part.height) * arrangement->scale + 0.25);
    return (FlatPlace){left, top, fmax(right - left, 1), fmax(bottom - top, 1)};
}

bool spot_in_place(const Image *image, ImagePart surface, FlatPlace place, double x, double y,
                   TexelSpot *spot) {
    const double u = (floor(x) + 0.5 - place.x) / place.width;
    const double v = (floor(y) + 0.5 - place.y) / place.height;
    if (u < 0 || u >= 1 || v < 0 || v >= 1) {
        return false;
    }
    *spot = (TexelSpot){.surface = surface,
                        .texel = {(int32_t)(u * level_extent(image->width, surface.level)),
                                  (int32_t)(v * level_extent(image->height, surface.level))},
                        .uv = {u, v}};
    return true;
}

bool arrangement_find(const Arrangement *arrangement, double x, double y, TexelSpot *spot) {
    bool found = false;
    for (uint32_t i = 0; !found && i < arrangement->count; i++) {
        found = spot_in_place(arrangement->image, arrangement_surface(arrangement, i),
                              arrangement_place(arrangement, i), x, y, spot);
    }
    return found;
}

TexelValue spot_value(const StoredImage *stored, const TexelSpot *spot) {
    const size_t width = level_extent(stored->numbers.width, spot->surface.level);
    return stored_image_value(stored, spot->surface,
                              (size_t)spot->texel[1] * width + (size_t)spot->texel[0]);
}
