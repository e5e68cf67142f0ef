#include "terrain/bake_layers.h"

#include "os/parallel.h"
#include "terrain/load.h"

typedef struct Loading {
    BakeLayer *layer;
    LayerNeeds needs;
    double texels_per_tile[2];
    const Listener *listener;
    bool done;
    Error error;
} Loading;

static bool load_color(Loading *loading) {
    BakeLayer *baked = loading->layer;
    const TerrainLayer *layer = &baked->layer;
    Error *error = &loading->error;
    g_auto(Image) image = {0};
    if (!terrain_layer_load(layer->texture, loading->listener, &image, error)) {
        return false;
    }
    baked->sides[0] = image.width;
    baked->sides[1] = image.height;
    bool done = tile_decode(&image, &baked->tile, error);
    image_clear(&image);
    if (layer->detile || layer->triplanar) {
        done = done && swatch_create(&baked->tile, SWATCH_COLOR, loading->texels_per_tile,
                                     layer->triplanar, &baked->color, error);
        tile_clear(&baked->tile);
    } else {
        const double repeats[] = {1 / loading->texels_per_tile[0], 1 / loading->texels_per_tile[1]};
        done = done && tile_fit_to_bake(&baked->tile, repeats, error);
    }
    return done || FAIL_IN(error, "%s", layer->texture);
}

static bool load_relief(Loading *loading) {
    TerrainLayer layer = loading->layer->layer;
    layer.normal_map = loading->needs.normals ? layer.normal_map : NULL;
    if (!layer_has_relief(&layer)) {
        return true;
    }
    Error *error = &loading->error;
    g_auto(Image) image = {0};
    g_auto(Tile) tile = {0};
    if (!terrain_relief_load(&layer, loading->listener, &image, error)) {
        return false;
    }
    if (!loading->needs.colors) {
        loading->layer->sides[0] = image.width;
        loading->layer->sides[1] = image.height;
    }
    BakeLayer *baked = loading->layer;
    const double *texels = loading->texels_per_tile;
    return tile_decode(&image, &tile, error) &&
           (!layer.height_map || swatch_create(&tile, SWATCH_HEIGHTS, texels, layer.triplanar,
                                               &baked->heights, error)) &&
           (!layer.normal_map ||
            swatch_create(&tile, SWATCH_NORMALS, texels, layer.triplanar, &baked->normals, error));
}

static void load_some(void *context, size_t begin, size_t end) {
    for (Loading *loading = (Loading *)context + begin; begin < end; begin++, loading++) {
        loading->done = (!loading->needs.colors || load_color(loading)) && load_relief(loading);
    }
}

bool bake_layers_load(const Terrain *terrain, const Material *material, const BakePlan *plan,
                      LayerNeeds needs, const Listener *listener, BakeLayer *layers, Error *error) {
    g_autofree Loading *loadings = g_new(Loading, terrain->layer_count);
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        layers[i].layer = layer_settled(&terrain->layers[i], material);
        loadings[i] = (Loading){.layer = &layers[i],
                                .needs = needs,
                                .texels_per_tile = {plan_texels_per_tile(plan, terrain, i, 0),
                                                    plan_texels_per_tile(plan, terrain, i, 1)},
                                .listener = listener};
    }
    // Each holds its file in full for a moment, so no more than four are read at once.
    parallel_for(terrain->layer_count, terrain->layer_count > 4 ? 2 : 1, load_some, loadings);
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        if (!loadings[i].done) {
            *error = loadings[i].error;
            return false;
        }
    }
    return true;
}

void bake_layer_clear(BakeLayer *layer) {
    tile_clear(&layer->tile);
    swatch_clear(&layer->color);
    swatch_clear(&layer->heights);
    swatch_clear(&layer->normals);
}
