#include "terrain/canvas.h"

#include "terrain/splat_file.h"

#include <math.h>
#include <string.h>

// A texel is always worked out from what it was before the stroke and the most that the stroke has
// covered it. So a stroke doesn't depend on the frame rate, and faint ones don't round to nothing.
struct Canvas {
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

Canvas *canvas_create(TerrainMaps *maps, Error *error) {
    const Terrain *terrain = &maps->terrain;
    if (terrain->splat_count == 0 || terrain->splats[0] == terrain->splats[1]) {
        error_set(error, "painting needs a file of its own in terrain.splat for every four layers");
        return NULL;
    }
    Canvas *canvas = g_new0(Canvas, 1);
    canvas->maps = maps;
    for (size_t i = 0; i < terrain->splat_count; i++) {
        const Image *splat = &maps->splats[i];
        canvas->coverage[i] = g_try_new0(float, (size_t)splat->width * splat->height);
        if (!(canvas->coverage[i] || FAIL(error, "%s: out of memory", terrain->splats[i])) ||
            !splat_check_writable(terrain->splats[i], error) ||
            !image_extract(splat, (ImagePart){0}, &canvas->before[i], error)) {
            canvas_destroy(canvas);
            return NULL;
        }
    }
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas) {
        return;
    }
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        image_clear(&canvas->before[i]);
        g_free(canvas->coverage[i]);
    }
    history_forget(&canvas->history);
    g_free(canvas);
}

bool canvas_check_layer(const Canvas *canvas, uint32_t layer, Error *error) {
    const Terrain *terrain = &canvas->maps->terrain;
    if (layer >= terrain->layer_count) {
        return FAIL(error, "the terrain's last layer is %u", terrain->layer_count);
    }
    return layer / 4 < terrain->splat_count ||
           FAIL(error, "layer %u needs a second file in terrain.splat", layer + 1);
}

// Every layer's share before the stroke, at (u, v) of the terrain. The maps may differ in size.
static void shares_before(const Canvas *canvas, double u, double v,
                          float shares[TERRAIN_MAX_LAYERS]) {
    const Terrain *terrain = &canvas->maps->terrain;
    for (size_t i = 0; i < terrain->splat_count; i++) {
        const Image *map = &canvas->before[i];
        const Texel texel = texel_sample(map, u * map->width - 0.5, v * map->height - 0.5);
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
static bool paint_texel(Canvas *canvas, uint32_t index, uint32_t x, uint32_t y, float coverage) {
    Image *splat = &canvas->maps->splats[index];
    float shares[TERRAIN_MAX_LAYERS] = {0};
    shares_before(canvas, (x + 0.5) / splat->width, (y + 0.5) / splat->height, shares);
    const size_t at = (size_t)y * splat->width + x;
    const uint32_t end = MIN(4 * index + 4, canvas->maps->terrain.layer_count);
    bool changed = false;
    for (uint32_t layer = 4 * index; layer < end; layer++) {
        const float old = channel_load(splat->format, splat->data[0], at, layer % 4);
        channel_store(splat->format, splat->data[0], at, layer % 4,
                      shares[layer] * (1 - coverage) + (layer == canvas->layer ? coverage : 0));
        changed |= channel_load(splat->format, splat->data[0], at, layer % 4) != old;
    }
    return changed;
}

static uint32_t texels_before(double metres, double size, uint32_t extent) {
    return (uint32_t)CLAMP(round((metres / size + 0.5) * extent), 0, extent);
}

static void dab(Canvas *canvas, const Brush *brush, uint32_t index) {
    const Image *splat = &canvas->maps->splats[index];
    const double width = canvas->maps->terrain.size[0], depth = canvas->maps->terrain.size[1];
    const double center_x = canvas->last_dab[0], center_z = canvas->last_dab[1];
    const TexelRect box = {texels_before(center_x - brush->radius, width, splat->width),
                           texels_before(center_z - brush->radius, depth, splat->height),
                           texels_before(center_x + brush->radius, width, splat->width),
                           texels_before(center_z + brush->radius, depth, splat->height)};
    TexelRect changed = {0};
    for (uint32_t y = box.top; y < box.bottom; y++) {
        const double z = ((y + 0.5) / splat->height - 0.5) * depth - center_z;
        for (uint32_t x = box.left; x < box.right; x++) {
            const float coverage =
                brush_coverage(brush, ((x + 0.5) / splat->width - 0.5) * width - center_x, z,
                               width / splat->width);
            float *most = &canvas->coverage[index][(size_t)y * splat->width + x];
            if (coverage > *most && paint_texel(canvas, index, x, y, coverage)) {
                *most = coverage;
                changed = texel_rect_union(changed, (TexelRect){x, y, x + 1, y + 1});
            }
        }
    }
    canvas->stroke[index] = texel_rect_union(canvas->stroke[index], changed);
    canvas->changes[index] = texel_rect_union(canvas->changes[index], changed);
}

static void dab_at(Canvas *canvas, const Brush *brush, double x, double z) {
    canvas->last_dab[0] = x;
    canvas->last_dab[1] = z;
    for (uint32_t i = 0; i < canvas->maps->terrain.splat_count; i++) {
        dab(canvas, brush, i);
    }
}

void canvas_paint(Canvas *canvas, const Brush *brush, float x, float z) {
    if (brush->layer != canvas->layer) {
        canvas_end_stroke(canvas);
        canvas->layer = brush->layer;
    }
    if (!canvas->touching) {
        canvas->touching = true;
        dab_at(canvas, brush, x, z);
        return;
    }
    // Round dabs must merge into a smooth line; a tip's must stay apart enough to show its shape.
    const double spacing = brush->radius * (brush->tip ? 0.75 : 0.125);
    const double from_x = canvas->last_dab[0], from_z = canvas->last_dab[1];
    const double dabs = hypot(x - from_x, z - from_z) / spacing;
    for (uint32_t i = 1; i <= dabs; i++) {
        dab_at(canvas, brush, from_x + (x - from_x) * i / dabs, from_z + (z - from_z) * i / dabs);
    }
}

void canvas_lift(Canvas *canvas) {
    canvas->touching = false;
}

static bool stroke_has_painted(const Canvas *canvas) {
    return !texel_rect_is_empty(canvas->stroke[0]) || !texel_rect_is_empty(canvas->stroke[1]);
}

// Takes the maps, as they now are within `stroke`, for the start of the next stroke.
static void settle(Canvas *canvas) {
    for (size_t i = 0; i < canvas->maps->terrain.splat_count; i++) {
        const TexelRect rect = canvas->stroke[i];
        Image *before = &canvas->before[i];
        texels_copy(before, rect.left, rect.top, &canvas->maps->splats[i], rect);
        for (size_t y = rect.top; y < rect.bottom; y++) {
            memset(&canvas->coverage[i][y * before->width + rect.left], 0,
                   (rect.right - rect.left) * sizeof(float));
        }
        canvas->changes[i] = texel_rect_union(canvas->changes[i], rect);
        canvas->stroke[i] = (TexelRect){0};
    }
}

void canvas_end_stroke(Canvas *canvas) {
    canvas_lift(canvas);
    if (stroke_has_painted(canvas)) {
        history_record(&canvas->history, canvas->before, canvas->stroke);
        settle(canvas);
    }
}

bool canvas_travel(Canvas *canvas, Travel travel) {
    canvas_end_stroke(canvas);
    const bool moved =
        history_travel(&canvas->history, travel, canvas->maps->splats, canvas->stroke);
    settle(canvas);
    return moved;
}

TexelRect canvas_take_changes(Canvas *canvas, uint32_t splat) {
    const TexelRect changes = canvas->changes[splat];
    canvas->changes[splat] = (TexelRect){0};
    return changes;
}

bool canvas_is_unsaved(const Canvas *canvas) {
    return stroke_has_painted(canvas) || canvas->history.state != canvas->saved_state;
}

bool canvas_save(Canvas *canvas, Error *error) {
    canvas_end_stroke(canvas);
    if (!splats_save(canvas->maps, error)) {
        return false;
    }
    canvas->saved_state = canvas->history.state;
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

bool canvas_adopt(Canvas *canvas, TerrainMaps *reloaded) {
    if (!has_same_splat_files(canvas->maps, reloaded)) {
        return false;
    }
    const bool unsaved = canvas_is_unsaved(canvas);
    for (size_t i = 0; i < reloaded->terrain.splat_count; i++) {
        const Image *ours = &canvas->maps->splats[i];
        Image *read = &reloaded->splats[i];
        if (unsaved) {
            texels_copy(read, 0, 0, ours, whole(ours));
            canvas->changes[i] = whole(ours);
        } else if (memcmp(read->data[0], ours->data[0], image_surface_size(ours, 0)) != 0) {
            canvas->stroke[i] = whole(ours);
        }
    }
    canvas->maps = reloaded;
    if (!unsaved && stroke_has_painted(canvas)) {
        canvas_end_stroke(canvas);
        canvas->saved_state = canvas->history.state;
    }
    return true;
}
