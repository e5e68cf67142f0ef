#include "terrain/bake.h"

#include "base/limits.h"
#include "image/convert.h"
#include "image/srgb.h"
#include "mip/chain.h"
#include "terrain/bake_row.h"
#include "terrain/blend.h"
#include "terrain/texels.h"

#include <string.h>

// Layers that are looked up need whole blocks, and a strip of those should fit the processor's
// cache.
enum { STRIP_WIDTH = 1024 };

// One thread's share of the work at one time: a strip of blocks, or with no blocks one whole row.
typedef struct Strip {
    const BakedImage *image;
    BakeRow rows[SPOTS_DOWN];
    size_t row_count;
    TileScratch *scratch;
    uint8_t *out;    // for the first row's first texel
    size_t out_rows; // the others lie past the band's end
    size_t out_row_size;
} Strip;

static void find_shares(const Strip *strip) {
    const BakeDesc *desc = &strip->image->baker->desc;
    for (size_t y = 0; y < strip->row_count; y++) {
        row_find_shares(&strip->rows[y], desc->maps, desc->plan.total);
    }
}

static void find_spots(const Strip *strip, const Float4 *corners, size_t x, Spots *spots) {
    const BakeDesc *desc = &strip->image->baker->desc;
    spots_find(&desc->maps->ground, corners, &desc->plan, strip->rows[0].x + (int32_t)x,
               strip->rows[0].y, spots);
}

// The block at `x` of the strip, with the shares that the layers' heights leave.
static void start_block(const Strip *strip, size_t x, Blending *blending) {
    const Baker *baker = strip->image->baker;
    blending->layers = baker->layers;
    blending->layer_count = baker->desc.maps->terrain.layer_count;
    find_spots(strip, baker->corners, x, &blending->spots);
    for (size_t layer = 0; layer < blending->layer_count; layer++) {
        for (size_t y = 0; y < SPOTS_DOWN; y++) {
            memcpy(&blending->shares[layer][y * SPOTS_ACROSS],
                   row_shares(&strip->rows[y], layer) + x, sizeof(float[SPOTS_ACROSS]));
        }
    }
    blend_by_height(blending);
}

static void bake_normals(const Strip *strip) {
    const size_t width = strip->rows[0].width;
    const Baker *baker = strip->image->baker;
    const Float4 *mesh_corners = strip->image->mesh_corners;
    const bool mesh_is_ground = mesh_corners == baker->corners;
    Spots frames = {0};
    FOR_EACH_SPOT (i) {
        frames.normal[1][i] = 1;
    }
    find_shares(strip);
    for (size_t x = 0; x < width; x += SPOTS_ACROSS) {
        Blending blending;
        start_block(strip, x, &blending);
        if (mesh_corners && !mesh_is_ground) {
            find_spots(strip, mesh_corners, x, &frames);
        }
        uint8_t rgb[3 * SPOTS];
        blend_normals(&blending, baker->desc.material.bump_strength,
                      mesh_is_ground ? &blending.spots : &frames, rgb);
        for (size_t y = 0; y < strip->out_rows; y++) {
            memcpy(strip->out + y * strip->out_row_size + 3 * x, &rgb[3 * y * SPOTS_ACROSS],
                   3 * MIN((size_t)SPOTS_ACROSS, width - x));
        }
    }
}

// Sets the rows' colours to those of the layers that are looked up, and leaves the others their
// shares.
static void look_up_block(const Strip *strip, size_t x) {
    Blending blending;
    Float4 colors[SPOTS];
    start_block(strip, x, &blending);
    blend_colors(&blending, colors);
    for (size_t y = 0; y < SPOTS_DOWN; y++) {
        memcpy(strip->rows[y].colors + x, &colors[y * SPOTS_ACROSS], sizeof(Float4[SPOTS_ACROSS]));
        for (size_t layer = 0; layer < blending.layer_count; layer++) {
            if (blending.layers[layer].tile.rgba) {
                memcpy(row_shares(&strip->rows[y], layer) + x,
                       &blending.shares[layer][y * SPOTS_ACROSS], sizeof(float[SPOTS_ACROSS]));
            }
        }
    }
}

static void finish_row(const Baker *baker, const BakeRow *row, TileScratch *scratch, uint8_t *out) {
    for (size_t i = 0; i < baker->desc.maps->terrain.layer_count; i++) {
        if (baker->layers[i].tile.rgba && row_shows_layer(row, i)) {
            tile_add_row(&baker->layers[i].tile, row->x, row->y, (uint32_t)row->width,
                         row_shares(row, i), scratch, row->colors);
        }
    }
    if (baker->light_map.data[0]) {
        const float *light = row->shares; // the layers are done with them
        row_sample_map(row, &baker->light_map, baker->desc.plan.total, row->shares);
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

static void bake_colors(const Strip *strip) {
    const Baker *baker = strip->image->baker;
    const size_t width = strip->rows[0].width;
    find_shares(strip);
    if (!baker->corners) {
        memset(strip->rows[0].colors, 0, width * sizeof(Float4));
    }
    for (size_t x = 0; baker->corners && x < width; x += SPOTS_ACROSS) {
        look_up_block(strip, x);
    }
    for (size_t y = 0; y < strip->out_rows; y++) {
        finish_row(baker, &strip->rows[y], strip->scratch, strip->out + y * strip->out_row_size);
    }
}

static Usage usage_of(BakedMap map) {
    return map == BAKED_NORMALS                       ? USAGE_NORMAL
           : map == BAKED_COLOR || map == BAKED_LIGHT ? USAGE_COLOR
                                                      : USAGE_DATA;
}

static void bake_grey(const Strip *strip) {
    const Baker *baker = strip->image->baker;
    const BakeRow *row = &strip->rows[0];
    row_sample_map(row, &baker->light_map, baker->desc.plan.total, row->shares);
    const bool is_color = usage_of(strip->image->map) == USAGE_COLOR;
    for (size_t i = 0; i < row->width; i++) {
        const float grey = row->shares[i];
        memset(strip->out + 3 * i,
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

// The strip at (x, y) of the image, `width` texels wide.
static void bake_strip(Strip *strip, size_t x, size_t y, size_t width) {
    const BakedImage *image = strip->image;
    const BakePlan *plan = &image->baker->desc.plan;
    const int32_t gutter = (int32_t)plan->gutter;
    for (size_t i = 0; i < strip->row_count; i++) {
        BakeRow *row = &strip->rows[i];
        row->x = (int32_t)(image->column * (plan->image[0] - 2 * plan->gutter) + x) - gutter;
        row->y = (int32_t)(image->row * (plan->image[1] - 2 * plan->gutter) + y + i) - gutter;
        row->width = width;
    }
    switch (image->map) {
    case BAKED_COLOR: bake_colors(strip); break;
    case BAKED_NORMALS: bake_normals(strip); break;
    default: bake_grey(strip); break;
    }
}

static bool fill_rows(void *context, uint32_t first, uint32_t count, uint8_t *rows) {
    const BakedImage *image = context;
    Baker *baker = image->baker;
    const size_t width = baker->desc.plan.image[0];
    const size_t step = baker->corners ? MIN(width, (size_t)STRIP_WIDTH) : width;
    const size_t stride = (step + SPOTS_ACROSS - 1) / SPOTS_ACROSS * SPOTS_ACROSS + LANES;
    const size_t row_count = baker->corners ? SPOTS_DOWN : 1;
    uint32_t widest = 0;
    for (size_t i = 0; i < TERRAIN_MAX_LAYERS; i++) {
        widest = MAX(widest, baker->layers[i].tile.width);
    }
    g_autofree TileScratch *scratch = tile_scratch_create(widest);
    g_autofree float *shares =
        g_try_malloc_n(row_count * stride, sizeof(float[TERRAIN_MAX_LAYERS]));
    g_autofree Float4 *colors = g_try_new(Float4, row_count * stride);
    if (!scratch || !shares || !colors) {
        return false;
    }
    Strip strip = {
        .image = image, .row_count = row_count, .scratch = scratch, .out_row_size = 3 * width};
    for (size_t y = 0; y < row_count; y++) {
        strip.rows[y] = (BakeRow){.stride = stride,
                                  .shares = shares + y * stride * TERRAIN_MAX_LAYERS,
                                  .colors = colors + y * stride};
    }
    for (size_t x = 0; x < width; x += step) {
        for (size_t y = 0; y < count; y += row_count) {
            strip.out = rows + 3 * (y * width + x);
            strip.out_rows = MIN(row_count, count - y);
            bake_strip(&strip, x, first + y, MIN(step, width - x));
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
