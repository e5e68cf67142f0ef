#include "terrain/painting.h"

#include "os/parallel.h"
#include "terrain/splat_file.h"

#include <math.h>
#include <string.h>

// A texel is always worked out from what it was before the stroke and the most that the stroke has
// covered it. So a stroke doesn't depend on the frame rate, and faint ones don't round to nothing.
struct Painting {
    TerrainMaps *maps;
    Image before[TERRAIN_MAX_SPLATS];
    float *coverage[TERRAIN_MAX_SPLATS];
    TexelRect stroke[TERRAIN_MAX_SPLATS], changes[TERRAIN_MAX_SPLATS];
    uint32_t layer;
    bool touching;
    double last_dab[2];
    History history;
    uint64_t saved_state;
};

static TexelRect whole(const Image *image) {
    return (TexelRect){0, 0, image->width, image->height};
}

Painting *painting_create(TerrainMaps *maps, Error *error) {
    const Terrain *terrain = &maps->terrain;
    if (terrain->splat_count == 0 || terrain->splats[0] == terrain->splats[1]) {
        error_set(error, "painting needs a file of its own in terrain.splat for every four layers");
        return NULL;
    }
    Painting *painting = g_new0(Painting, 1);
    painting->maps = maps;
    for (size_t i = 0; i < terrain->splat_count; i++) {
        const Image *splat = &maps->splats[i];
        painting->coverage[i] = g_try_new0(float, (size_t)splat->width * splat->height);
        if (!(painting->coverage[i] || FAIL(error, "%s: out of memory", terrain->splats[i])) ||
            !splat_check_writable(terrain->splats[i], error) ||
            !image_extract(splat, (ImagePart){0}, &painting->before[i], error)) {
            painting_destroy(painting);
            return NULL;
        }
    }
    return painting;
}

void painting_destroy(Painting *painting) {
    if (!painting) {
        return;
    }
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        image_clear(&painting->before[i]);
        g_free(painting->coverage[i]);
    }
    history_forget(&painting->history);
    g_free(painting);
}

bool painting_check_layer(const Painting *painting, uint32_t layer, Error *error) {
    const Terrain *terrain = &painting->maps->terrain;
    if (layer >= terrain->layer_count) {
        return FAIL(error, "the terrain's last layer is %u", terrain->layer_count);
    }
    return layer / 4 < terrain->splat_count ||
           FAIL(error, "layer %u needs a second file in terrain.splat", layer + 1);
}

// Every layer's share before the stroke, at a texel of `splat`. The maps may differ in size.
static void shares_before(const Painting *painting, const Image *splat, uint32_t x, uint32_t y,
                          float shares[TERRAIN_MAX_LAYERS]) {
    const Terrain *terrain = &painting->maps->terrain;
    for (size_t i = 0; i < terrain->splat_count; i++) {
        const Image *map = &painting->before[i];
        const Texel texel = map->width == splat->width && map->height == splat->height
                                ? texel_at(map, x, y)
                                : texel_sample(map, (x + 0.5) * map->width / splat->width - 0.5,
                                               (y + 0.5) * map->height / splat->height - 0.5);
        memcpy(&shares[4 * i], texel.c, sizeof texel.c);
    }
    float sum = 0;
    for (size_t i = 0; i < terrain->layer_count; i++) {
        sum += shares[i];
    }
    for (size_t i = 0; i < terrain->layer_count; i++) {
        shares[i] = sum > 1e-6F ? shares[i] / sum : (float)(i == 0);
    }
}

// Channels that weigh no layer keep their values. Returns whether the texel changed.
static bool paint_texel(Painting *painting, uint32_t index, uint32_t x, uint32_t y,
                        float coverage) {
    Image *splat = &painting->maps->splats[index];
    float shares[TERRAIN_MAX_LAYERS] = {0};
    shares_before(painting, splat, x, y, shares);
    const size_t at = (size_t)y * splat->width + x;
    const uint32_t end = MIN(4 * index + 4, painting->maps->terrain.layer_count);
    bool changed = false;
    for (uint32_t layer = 4 * index; layer < end; layer++) {
        const float old = channel_load(splat->format, splat->data[0], at, layer % 4);
        channel_store(splat->format, splat->data[0], at, layer % 4,
                      shares[layer] * (1 - coverage) + (layer == painting->layer ? coverage : 0));
        changed |= channel_load(splat->format, splat->data[0], at, layer % 4) != old;
    }
    return changed;
}

static uint32_t texels_before(double metres, double size, uint32_t extent) {
    return (uint32_t)CLAMP(round((metres / size + 0.5) * extent), 0, extent);
}

// One touch of the brush, at the painting's `last_dab`, on one splat map.
typedef struct Dab {
    Painting *painting;
    const Brush *brush;
    uint32_t index;
    TexelRect box, changed;
    GMutex mutex; // for `changed`
} Dab;

static void dab_rows(void *context, size_t begin, size_t end) {
    Dab *dab = context;
    Painting *painting = dab->painting;
    const Image *splat = &painting->maps->splats[dab->index];
    const double width = painting->maps->terrain.size[0], depth = painting->maps->terrain.size[1];
    const double texel = width / splat->width, left = -width / 2 - painting->last_dab[0];
    TexelRect changed = {0};
    for (uint32_t y = dab->box.top + (uint32_t)begin; y < dab->box.top + end; y++) {
        const double z = ((y + 0.5) / splat->height - 0.5) * depth - painting->last_dab[1];
        for (uint32_t x = dab->box.left; x < dab->box.right; x++) {
            const float coverage = brush_coverage(dab->brush, left + (x + 0.5) * texel, z, texel);
            float *most = &painting->coverage[dab->index][(size_t)y * splat->width + x];
            if (coverage > *most && paint_texel(painting, dab->index, x, y, coverage)) {
                *most = coverage;
                changed = texel_rect_union(changed, (TexelRect){x, y, x + 1, y + 1});
            }
        }
    }
    g_mutex_lock(&dab->mutex);
    dab->changed = texel_rect_union(dab->changed, changed);
    g_mutex_unlock(&dab->mutex);
}

static void dab_at(Painting *painting, const Brush *brush, double x, double z) {
    const Terrain *terrain = &painting->maps->terrain;
    painting->last_dab[0] = x;
    painting->last_dab[1] = z;
    for (uint32_t i = 0; i < terrain->splat_count; i++) {
        const Image *splat = &painting->maps->splats[i];
        Dab dab = {painting, brush, i,
                   .box = {texels_before(x - brush->radius, terrain->size[0], splat->width),
                           texels_before(z - brush->radius, terrain->size[1], splat->height),
                           texels_before(x + brush->radius, terrain->size[0], splat->width),
                           texels_before(z + brush->radius, terrain->size[1], splat->height)}};
        g_mutex_init(&dab.mutex);
        parallel_for(dab.box.bottom - dab.box.top, 32, dab_rows, &dab);
        g_mutex_clear(&dab.mutex);
        painting->stroke[i] = texel_rect_union(painting->stroke[i], dab.changed);
        painting->changes[i] = texel_rect_union(painting->changes[i], dab.changed);
    }
}

void painting_stroke_to(Painting *painting, const Brush *brush, float x, float z) {
    if (brush->layer != painting->layer) {
        painting_end_stroke(painting);
        painting->layer = brush->layer;
    }
    if (!painting->touching) {
        painting->touching = true;
        dab_at(painting, brush, x, z);
        return;
    }
    // Round dabs must merge into a smooth line; a tip's must stay apart enough to show its shape.
    const double spacing = brush->radius * (brush->tip ? 0.75 : 0.125);
    const double from_x = painting->last_dab[0], from_z = painting->last_dab[1];
    const double dabs = hypot(x - from_x, z - from_z) / spacing;
    for (uint32_t i = 1; i <= dabs; i++) {
        dab_at(painting, brush, from_x + (x - from_x) * i / dabs, from_z + (z - from_z) * i / dabs);
    }
}

void painting_lift(Painting *painting) {
    painting->touching = false;
}

static bool stroke_has_painted(const Painting *painting) {
    return !texel_rect_is_empty(painting->stroke[0]) || !texel_rect_is_empty(painting->stroke[1]);
}

// Takes the maps, as they now are within `stroke`, for the start of the next stroke.
static void settle(Painting *painting) {
    for (size_t i = 0; i < painting->maps->terrain.splat_count; i++) {
        const TexelRect rect = painting->stroke[i];
        Image *before = &painting->before[i];
        texels_copy(before, rect.left, rect.top, &painting->maps->splats[i], rect);
        for (size_t y = rect.top; y < rect.bottom; y++) {
            memset(&painting->coverage[i][y * before->width + rect.left], 0,
                   (rect.right - rect.left) * sizeof(float));
        }
        painting->changes[i] = texel_rect_union(painting->changes[i], rect);
        painting->stroke[i] = (TexelRect){0};
    }
}

void painting_end_stroke(Painting *painting) {
    painting_lift(painting);
    if (stroke_has_painted(painting)) {
        history_record(&painting->history, painting->before, painting->stroke);
        settle(painting);
    }
}

bool painting_travel(Painting *painting, Travel travel) {
    painting_end_stroke(painting);
    const bool moved =
        history_travel(&painting->history, travel, painting->maps->splats, painting->stroke);
    settle(painting);
    return moved;
}

TexelRect painting_take_changes(Painting *painting, uint32_t splat) {
    const TexelRect changes = painting->changes[splat];
    painting->changes[splat] = (TexelRect){0};
    return changes;
}

bool painting_is_unsaved(const Painting *painting) {
    return stroke_has_painted(painting) || painting->history.state != painting->saved_state;
}

bool painting_save(Painting *painting, Error *error) {
    painting_end_stroke(painting);
    if (!splats_save(painting->maps, error)) {
        return false;
    }
    painting->saved_state = painting->history.state;
    return true;
}

static bool has_same_splat_files(const TerrainMaps *a, const TerrainMaps *b) {
    bool same = a->terrain.splat_count == b->terrain.splat_count;
    for (size_t i = 0; same && i < a->terrain.splat_count; i++) {
        same = a->terrain.splats[i] == b->terrain.splats[i] &&
               a->splats[i].width == b->splats[i].width &&
               a->splats[i].height == b->splats[i].height &&
               a->splats[i].format == b->splats[i].format;
    }
    return same;
}

bool painting_adopt(Painting *painting, TerrainMaps *reloaded, bool is_stale) {
    if (!has_same_splat_files(painting->maps, reloaded)) {
        return false;
    }
    const bool keep_ours = is_stale || painting_is_unsaved(painting);
    for (size_t i = 0; i < reloaded->terrain.splat_count; i++) {
        const Image *ours = &painting->maps->splats[i];
        Image *read = &reloaded->splats[i];
        if (keep_ours) {
            texels_copy(read, 0, 0, ours, whole(ours));
            painting->changes[i] = whole(ours);
        } else if (memcmp(read->data[0], ours->data[0], image_surface_size(ours, 0)) != 0) {
            painting->stroke[i] = whole(ours);
        }
    }
    painting->maps = reloaded;
    if (!keep_ours && stroke_has_painted(painting)) {
        painting_end_stroke(painting);
        painting->saved_state = painting->history.state;
    }
    return true;
}
