#include "terrain/bake.h"

#include "base/limits.h"
#include "codec/decode.h"
#include "image/convert.h"
#include "image/srgb.h"
#include "terrain/texels.h"

#include <string.h>

// Takes the mip level that a GPU would sample for texels of the bake's size.
static bool load_light_map(Baker *baker, Error *error) {
    const char *path = baker->material.slots[SLOT_LIGHT].image;
    g_auto(Image) image = {0};
    if (!terrain_layer_load(path, &image, error)) {
        return false;
    }
    origin_warn(&image.origin, path, baker->listener);
    const uint32_t *total = baker->plan.total;
    const double finer = MAX((double)image.width / total[0], (double)image.height / total[1]);
    const uint32_t level = (uint32_t)MAX(floor(log2(finer) + 0.25), 0);
    const MipOptions mips = {.wrap_u = WRAP_CLAMP, .wrap_v = WRAP_CLAMP};
    const PixelFormat format = image.format == FORMAT_RGBA32F ? FORMAT_RGBA32F : FORMAT_RGBA16;
    return ((level == 0 || mip_build_chain(&image, &mips, error)) &&
            image_extract(&image, (ImagePart){.level = MIN(level, image.levels - 1)},
                          &baker->light_map, error) &&
            image_convert(&baker->light_map, format, COLOR_SPACE_LINEAR, error)) ||
           FAIL_IN(error, "%s", path);
}

Baker *baker_create(const TerrainMaps *maps, const Material *material, const BakePlan *plan,
                    const Listener *listener, Error *error) {
    g_autoptr(Baker) baker = g_new(Baker, 1);
    *baker = (Baker){.maps = maps, .material = *material, .plan = *plan, .listener = listener};
    const Terrain *terrain = &maps->terrain;
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        g_auto(Image) image = {0};
        if (!terrain_layer_load(terrain->layers[i].texture, &image, error)) {
            return NULL;
        }
        origin_warn(&image.origin, terrain->layers[i].texture, listener);
        baker->layer_sides[i][0] = image.width;
        baker->layer_sides[i][1] = image.height;
        const double repeats[] = {1 / plan_texels_per_tile(plan, terrain, i, 0),
                                  1 / plan_texels_per_tile(plan, terrain, i, 1)};
        if (!tile_create(&image, repeats, &baker->tiles[i], error)) {
            error_prefix(error, "%s", terrain->layers[i].texture);
            return NULL;
        }
    }
    const uint8_t color[] = {material->color.r, material->color.g, material->color.b};
    for (size_t c = 0; c < 3; c++) {
        baker->tint[c] = srgb8_to_linear_table()[color[c]];
    }
    if (material->slots[SLOT_LIGHT].image && !load_light_map(baker, error)) {
        return NULL;
    }
    return g_steal_pointer(&baker);
}

void baker_destroy(Baker *baker) {
    if (!baker) {
        return;
    }
    for (size_t i = 0; i < TERRAIN_MAX_LAYERS; i++) {
        tile_clear(&baker->tiles[i]);
    }
    image_clear(&baker->light_map);
    g_free(baker);
}

// One thread's memory for a row of `width` texels that starts at (x, y) of the whole bake.
typedef struct BakeRow {
    int32_t x, y;
    size_t width;
    float *weights; // a row for each layer, then one for their sums
    float *rgb;
    TileScratch *scratch;
} BakeRow;

// Samples an image that is stretched over the terrain, into a row of `channels` for each of its
// own.
static void sample_map(const Image *map, const uint32_t total[2], const BakeRow *row,
                       float *channels) {
    const double step = (double)map->width / total[0];
    const Between rows = texels_around((row->y + 0.5) * map->height / total[1] - 0.5, map->height);
    uint32_t held = UINT32_MAX;
    Texel left = {0}, right = {0};
    for (size_t i = 0; i < row->width; i++) {
        const Between columns = texels_around((row->x + (int32_t)i + 0.5) * step - 0.5, map->width);
        if (columns.first != held) {
            held = columns.first;
            left = texel_between_rows(map, columns.first, rows);
            right = texel_between_rows(map, columns.second, rows);
        }
        const Texel texel = texel_mix(left, right, columns.share);
        for (size_t c = 0; c < 4; c++) {
            channels[c * row->width + i] = texel.c[c];
        }
    }
}

// Adds a layer's weights to the sums, and tells whether it shows anywhere in the row.
static bool add_weights(const float *weights, size_t count, float *restrict sums) {
    uint32_t shown = 0;
    for (size_t i = 0; i < count; i++) {
        sums[i] += weights[i];
        shown |= weights[i] > 0;
    }
    return shown;
}

static void apply_light_map(const Baker *baker, const BakeRow *row) {
    float *light = row->weights; // the layers are done with them
    sample_map(&baker->light_map, baker->plan.total, row, light);
    for (size_t i = 0; i < row->width; i++) {
        for (size_t c = 0; c < 3; c++) {
            row->rgb[i * 3 + c] *= light[c * row->width + i];
        }
    }
}

static void bake_row(const Baker *baker, const BakeRow *row, uint8_t *out) {
    const Terrain *terrain = &baker->maps->terrain;
    const size_t width = row->width;
    float *sums = row->weights + TERRAIN_MAX_LAYERS * width;
    memset(row->weights, 0, (TERRAIN_MAX_LAYERS + 1) * width * sizeof(float));
    memset(row->rgb, 0, 3 * width * sizeof(float));
    for (size_t i = 0; i < terrain->splat_count; i++) {
        sample_map(&baker->maps->splats[i], baker->plan.total, row, row->weights + 4 * i * width);
    }
    // Layer 0 goes last, when it is known where no other has any weight.
    for (uint32_t layer = terrain->layer_count; layer-- > 0;) {
        float *weights = row->weights + layer * width;
        for (size_t i = 0; layer == 0 && i < width; i++) {
            weights[i] = sums[i] > 0 ? weights[i] : 1;
        }
        if (add_weights(weights, width, sums)) {
            tile_add_row(&baker->tiles[layer], row->x, row->y, (uint32_t)width, weights,
                         row->scratch, row->rgb);
        }
    }
    if (baker->material.slots[SLOT_LIGHT].image) {
        apply_light_map(baker, row);
    }
    for (size_t i = 0; i < width; i++) {
        const float scale = 1 / sums[i];
        for (size_t c = 0; c < 3; c++) {
            out[i * 3 + c] = linear_to_srgb8(row->rgb[i * 3 + c] * scale * baker->tint[c]);
        }
    }
}

static void count_rows(Baker *baker, uint32_t count) {
    const BakePlan *plan = &baker->plan;
    const uint32_t *chunks = baker->maps->terrain.chunks;
    const double all = (double)plan->image[1] * (plan->per_chunk ? chunks[0] * chunks[1] : 1);
    const uint64_t done = atomic_fetch_add(&baker->rows_done, count) + count;
    listener_progress(baker->listener, "baking", (double)done / all);
}

static bool fill_rows(void *context, uint32_t first, uint32_t count, uint8_t *rows) {
    const BakedImage *image = context;
    Baker *baker = image->baker;
    const BakePlan *plan = &baker->plan;
    const size_t width = plan->image[0];
    uint32_t widest = 0;
    for (size_t i = 0; i < TERRAIN_MAX_LAYERS; i++) {
        widest = MAX(widest, baker->tiles[i].width);
    }
    g_autofree TileScratch *scratch = tile_scratch_create(widest);
    g_autofree float *weights = g_try_new(float, (TERRAIN_MAX_LAYERS + 1) * width);
    g_autofree float *rgb = g_try_new(float, 3 * width);
    if (!scratch || !weights || !rgb) {
        return false;
    }
    const int32_t gutter = (int32_t)plan->gutter;
    BakeRow row = {
        .x = (int32_t)(image->column * (plan->image[0] - 2 * plan->gutter)) - gutter,
        .y = (int32_t)(image->row * (plan->image[1] - 2 * plan->gutter) + first) - gutter,
        .width = width,
        .weights = weights,
        .rgb = rgb,
        .scratch = scratch,
    };
    for (size_t i = 0; i < count; i++, row.y++) {
        bake_row(baker, &row, rows + i * width * 3);
    }
    count_rows(baker, count);
    return true;
}

RowSource baked_rows(BakedImage *image) {
    const BakePlan *plan = &image->baker->plan;
    return (RowSource){
        .width = plan->image[0], .height = plan->image[1], .fill = fill_rows, .context = image};
}

bool bake_texture(Baker *baker, Image *image, Error *error) {
    BakedImage whole = {.baker = baker};
    const RowSource rows = baked_rows(&whole);
    const MipOptions mips = {
        .wrap_u = WRAP_CLAMP, .wrap_v = WRAP_CLAMP, .listener = baker->listener};
    *image = (Image){.width = rows.width, .height = rows.height, .format = FORMAT_RGB8};
    // Refused now, not after the work, if the image won't fit in the format that mips need.
    if (!limits_check_budget((uint64_t)rows.width * rows.height * 4 * 4 / 3,
                             "the bake with its mips", error) ||
        !image_allocate(image, error) ||
        !row_source_fill(&rows, 0, rows.height, image->data[0], error) ||
        !image_to_working_format(image, error) || !mip_build_chain(image, &mips, error)) {
        image_clear(image);
        return false;
    }
    return true;
}

void material_use_bake(Material *material) {
    material->terrain = false;
    material->layer_count = 0;
    material->lit = material_is_lit(material) ? LIT_ON : LIT_OFF;
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        if (slot_info(kind)->lie == SLOT_TILED) {
            material->slots[kind].image = NULL; // a bake has no tiles
        }
    }
    material->tiling[0] = material->tiling[1] = 1;
    material->uv_origin = UV_ORIGIN_TOP_LEFT;
    material->sampling.wrap_u = material->sampling.wrap_v = WRAP_CLAMP;
}
