#include "terrain/shares.h"

Shares shares_at(const Terrain *terrain, const Image *splats, const Image *grid, uint32_t x,
                 uint32_t y) {
    Shares shares = {0};
    for (size_t i = 0; i < terrain->splat_count; i++) {
        const Image *map = &splats[i];
        const Texel texel = map->width == grid->width && map->height == grid->height
                                ? texel_at(map, x, y)
                                : texel_sample(map, (x + 0.5) * map->width / grid->width - 0.5,
                                               (y + 0.5) * map->height / grid->height - 0.5);
        memcpy(&shares.of[4 * i], texel.c, sizeof texel.c);
    }
    float sum = 0;
    for (size_t i = 0; i < terrain->layer_count; i++) {
        sum += shares.of[i];
    }
    for (size_t i = 0; i < terrain->layer_count; i++) {
        shares.of[i] = sum > 1e-6F ? shares.of[i] / sum : (float)(i == 0);
    }
    return shares;
}

bool shares_store(const Shares *shares, const Terrain *terrain, uint32_t index, Image *splat,
                  uint32_t x, uint32_t y) {
    const size_t at = (size_t)y * splat->width + x;
    const uint32_t end = MIN(4 * index + 4, terrain->layer_count);
    bool changed = false;
    for (uint32_t layer = 4 * index; layer < end; layer++) {
        const float old = channel_load(splat->format, splat->data[0], at, layer % 4);
        channel_store(splat->format, splat->data[0], at, layer % 4, shares->of[layer]);
        changed |= channel_load(splat->format, splat->data[0], at, layer % 4) != old;
    }
    return changed;
}
