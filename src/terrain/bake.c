#include "terrain/bake.h"

#include "base/limits.h"
#include "image/convert.h"
#include "image/srgb.h"
#include "mip/chain.h"
#include "terrain/blend.h"
#include "terrain/texels.h"

#include <string.h>

// One thread's memory for a row of `width` texels that starts at (x, y) of the whole bake.
typedef struct BakeRow {
    int32_t x, y;
    size_t width;
    size_t stride; // the width, rounded up to whole runs, and one more for loops to run over into
    float *shares; // a row for each layer
    Float4 *colors;
    TileScratch *scratch;
} BakeRow;

WIDE_IF_POSSIBLE
static void fill_between(Texel left, Texel right, float first, float step, int32_t count,
                         float *restrict channels, size_t stride) {
    for (size_t c = 0; c < 4; c++) {
        const float start = left.c[c], change = right.c[c] - start;
        float *out = channels + c * stride;
        // A whole number of vectors is quicker. What is too much, the next call writes over.
        for (int32_t done = 0; done < count; done += LANES) {
            FOR_EACH_LANE(i) {
                out[done + i] = start + change * (first + (float)(done + i) * step);
            }
        }
    }
}

// Samples an image that is stretched over the terrain, into a row of `channels` for each of its
// own.
static void sample_map(const Image *map, const uint32_t total[2], const BakeRow *row,
                       float *channels) {
    const double step = (double)map->width / total[0];
    const Between rows = texels_around((row->y + 0.5) * map->height / total[1] - 0.5, map->height);
    const int32_t last = (int32_t)map->width - 1, end = (int32_t)(row->stride - RUN);
    int32_t held = INT32_MIN;
    Texel right = {0};
    for (int32_t i = 0, count = 0; i < end; i += count) {
        const double place = (row->x + i + 0.5) * step - 0.5;
        const int32_t column = (int32_t)floor(place);
        const Texel left = column == held
                               ? right
                               : texel_between_rows(map, (uint32_t)CLAMP(column, 0, last), rows);
        held = column + 1;
        right = texel_between_rows(map, (uint32_t)CLAMP(held, 0, last), rows);
        count = (int32_t)CLAMP(ceil((held - place) / step), 1, end - i);
        fill_between(left, right, (float)(place - column), (float)step, count, channels + i,
                     row->stride);
    }
}

static float *shares_of(const BakeRow *row, size_t layer) {
    return row->shares + layer * row->stride;
}

// Where no layer has any weight, layer 0 shows.
WIDE_IF_POSSIBLE
static void weights_to_shares(const BakeRow *row, size_t layer_count) {
    for (size_t first = 0; first < row->width; first += RUN) {
        float sums[RUN] = {0}, *base = row->shares + first;
        for (size_t layer = 0; layer < layer_count; layer++) {
            float *weights = shares_of(row, layer) + first;
            FOR_EACH_SPOT (i) {
                weights[i] = MAX(weights[i], 0);
                sums[i] += weights[i];
            }
        }
        FOR_EACH_SPOT (i) {
            base[i] = sums[i] > 0 ? base[i] : 1;
            sums[i] = 1 / (sums[i] > 0 ? sums[i] : 1);
        }
        for (size_t layer = 0; layer < layer_count; layer++) {
            float *weights = shares_of(row, layer) + first;
            FOR_EACH_SPOT (i) {
                weights[i] *= sums[i];
            }
        }
    }
}

static void find_painted_shares(const Baker *baker, const BakeRow *row) {
    const TerrainMaps *maps = baker->desc.maps;
    const size_t with_maps = (size_t)4 * maps->terrain.splat_count;
    memset(shares_of(row, with_maps), 0,
           (TERRAIN_MAX_LAYERS - with_maps) * row->stride * sizeof(float));
    for (size_t i = 0; i < maps->terrain.splat_count; i++) {
        sample_map(&maps->splats[i], baker->desc.plan.total, row, shares_of(row, 4 * i));
    }
    weights_to_shares(row, maps->terrain.layer_count);
}

static void blend_run(const Baker *baker, const BakeRow *row, size_t first, Spots *spots,
                      Blending *blending) {
    const TerrainMaps *maps = baker->desc.maps;
    spots_find(&maps->ground, baker->corners, &baker->desc.plan, row->x + (int32_t)first, row->y,
               spots);
    blending->layers = baker->layers;
    blending->layer_count = maps->terrain.layer_count;
    blending->spots = spots;
    for (size_t layer = 0; layer < blending->layer_count; layer++) {
        blending->shares[layer] = shares_of(row, layer) + first;
    }
    blend_reliefs(blending);
}

static void bake_normals(const BakedImage *image, const BakeRow *row, uint8_t *out) {
    const Baker *baker = image->baker;
    Spots spots, frames = {0};
    Blending blending;
    FOR_EACH_SPOT (i) {
        frames.normal[1][i] = 1;
    }
    find_painted_shares(baker, row);
    for (size_t first = 0; first < row->width; first += RUN) {
        blend_run(baker, row, first, &spots, &blending);
        if (image->mesh_corners) {
            spots_find(&baker->desc.maps->ground, image->mesh_corners, &baker->desc.plan,
                       row->x + (int32_t)first, row->y, &frames);
        }
        uint8_t rgb[3 * RUN];
        blend_normals(&blending, baker->desc.material.bump_strength, &frames, rgb);
        memcpy(out + 3 * first, rgb, 3 * MIN((size_t)RUN, row->width - first));
    }
}

static bool shows_in_row(const BakeRow *row, size_t layer) {
    bool shows = false;
    for (size_t first = 0; !shows && first < row->width; first += RUN) {
        shows = run_has_weight(shares_of(row, layer) + first);
    }
    return shows;
}

static void add_layers(const Baker *baker, const BakeRow *row) {
    find_painted_shares(baker, row);
    memset(row->colors, 0, row->stride * sizeof *row->colors);
    for (size_t first = 0; baker->corners && first < row->width; first += RUN) {
        Spots spots;
        Blending blending;
        blend_run(baker, row, first, &spots, &blending);
        blend_colors(&blending, row->colors + first);
    }
    for (size_t i = 0; i < baker->desc.maps->terrain.layer_count; i++) {
        if (baker->layers[i].tile.rgba && shows_in_row(row, i)) {
            tile_add_row(&baker->layers[i].tile, row->x, row->y, (uint32_t)row->width,
                         shares_of(row, i), row->scratch, row->colors);
        }
    }
}

static void bake_colors(const Baker *baker, const BakeRow *row, uint8_t *out) {
    add_layers(baker, row);
    if (baker->light_map.data[0]) {
        const float *light = row->shares; // the layers are done with them
        sample_map(&baker->light_map, baker->desc.plan.total, row, row->shares);
        for (size_t i = 0; i < row->width; i++) {
            row->colors[i] *=
                (Float4){light[i], light[row->stride + i], light[2 * row->stride + i]};
        }
    }
    for (size_t i = 0; i < row->width; i++) {
        const Float4 color = row->colors[i] * baker->tint;
        for (size_t c = 0; c < 3; c++) {
            out[i * 3 + c] = linear_to_srgb8(color[c]);
        }
    }
}

static Usage usage_of(BakedMap map) {
    return map == BAKED_NORMALS                       ? USAGE_NORMAL
           : map == BAKED_COLOR || map == BAKED_LIGHT ? USAGE_COLOR
                                                      : USAGE_DATA;
}

static void bake_grey(const BakedImage *image, const BakeRow *row, uint8_t *out) {
    sample_map(&image->baker->light_map, image->baker->desc.plan.total, row, row->shares);
    const bool is_color = usage_of(image->map) == USAGE_COLOR;
    for (size_t i = 0; i < row->width; i++) {
        const float grey = row->shares[i];
        memset(out + 3 * i,
               is_color ? linear_to_srgb8(grey) : (int)lrintf(clamp_unit(grey) * UINT8_MAX), 3);
    }
}

static void count_rows(Baker *baker, uint32_t count) {
    const BakePlan *plan = &baker->desc.plan;
    const uint32_t *chunks = baker->desc.maps->terrain.chunks;
    const double all = (double)plan->image[1] * (plan->per_chunk ? chunks[0] * chunks[1] : 1) *
                       (baker->desc.adds_normals ? 2 : 1);
    const uint64_t done = atomic_fetch_add(&baker->rows_done, count) + count;
    listener_progress(baker->desc.listener, "baking", (double)done / all);
}

static bool fill_rows(void *context, uint32_t first, uint32_t count, uint8_t *rows) {
    const BakedImage *image = context;
    Baker *baker = image->baker;
    const BakePlan *plan = &baker->desc.plan;
    const size_t width = plan->image[0], stride = (width + RUN - 1) / RUN * RUN + RUN;
    uint32_t widest = 0;
    for (size_t i = 0; i < TERRAIN_MAX_LAYERS; i++) {
        widest = MAX(widest, baker->layers[i].tile.width);
    }
    g_autofree TileScratch *scratch = tile_scratch_create(widest);
    g_autofree float *shares = g_try_new(float, TERRAIN_MAX_LAYERS *stride);
    g_autofree Float4 *colors = g_try_new(Float4, stride);
    if (!scratch || !shares || !colors) {
        return false;
    }
    const int32_t gutter = (int32_t)plan->gutter;
    BakeRow row = {
        .x = (int32_t)(image->column * (plan->image[0] - 2 * plan->gutter)) - gutter,
        .y = (int32_t)(image->row * (plan->image[1] - 2 * plan->gutter) + first) - gutter,
        .width = width,
        .stride = stride,
        .shares = shares,
        .colors = colors,
        .scratch = scratch,
    };
    for (uint8_t *out = rows; out < rows + count * width * 3; out += width * 3, row.y++) {
        switch (image->map) {
        case BAKED_COLOR: bake_colors(baker, &row, out); break;
        case BAKED_NORMALS: bake_normals(image, &row, out); break;
        default: bake_grey(image, &row, out); break;
        }
    }
    count_rows(baker, count);
    return true;
}

RowSource baked_rows(BakedImage *image) {
    const BakePlan *plan = &image->baker->desc.plan;
    return (RowSource){
        .width = plan->image[0], .height = plan->image[1], .fill = fill_rows, .context = image};
}

bool bake_texture(BakedImage *baked, Image *image, Error *error) {
    const RowSource rows = baked_rows(baked);
    const MipOptions mips = {
        .wrap_u = WRAP_CLAMP, .wrap_v = WRAP_CLAMP, .listener = baked->baker->desc.listener};
    *image = (Image){.width = rows.width, .height = rows.height, .format = FORMAT_RGB8};
    image_set_usage(image, usage_of(baked->map));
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
    material->lit = material_takes_light(material) ? LIT_ON : LIT_OFF;
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        if (slot_info(kind)->lie == SLOT_TILED) {
            material->slots[kind].image = NULL; // a bake has no tiles
        }
    }
    material->detile = material->has_bumpy_layers = false;
    material->bump_strength = 1;
    material->normal_green = NORMAL_GREEN_UP;
    material->tiling[0] = material->tiling[1] = 1;
    material->uv_origin = UV_ORIGIN_TOP_LEFT;
    material->sampling.wrap_u = material->sampling.wrap_v = WRAP_CLAMP;
}
