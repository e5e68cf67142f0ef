#include "terrain/painting.h"

#include "mip/resize.h"
#include "os/file.h"
#include "os/parallel.h"

#include <math.h>
#include <string.h>

// A texel is always worked out from what it was before the stroke and the most that the stroke has
// covered it. So a stroke doesn't depend on the frame rate, and faint ones don't round to nothing.
struct Painting {
    TerrainMaps *maps;
    Image before[TERRAIN_MAX_SPLATS];
    float *coverage[TERRAIN_MAX_SPLATS];
    Rect stroke[TERRAIN_MAX_SPLATS], changes[TERRAIN_MAX_SPLATS];
    uint32_t layer;
    bool smooths;
    Image blurred[TERRAIN_MAX_SPLATS]; // small copies of `before`, while a stroke smooths
    bool touching;
    double last_dab[2];
    History history;

    // The last time that the maps and their files were in step.
    uint64_t saved_state;
    Fingerprint base[TERRAIN_MAX_SPLATS];
    bool files_differ; // from `base`, so that no undo brings the two in step again
    uint64_t stamps[TERRAIN_MAX_SPLATS]; // at the last look
};

static void mark_saved(Painting *painting) {
    painting->saved_state = painting->history.state;
    painting->files_differ = false;
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        painting->base[i] = splat_fingerprint(&painting->maps->splats[i]);
    }
}

Painting *painting_create(TerrainMaps *maps, Error *error) {
    const Terrain *terrain = &maps->terrain;
    if (!splats_check_paintable(terrain, error)) {
        return NULL;
    }
    Painting *painting = g_new0(Painting, 1);
    painting->maps = maps;
    for (size_t i = 0; i < terrain->splat_count; i++) {
        const Image *splat = &maps->splats[i];
        painting->coverage[i] = g_try_new0(float, (size_t)splat->width * splat->height);
        if (!(painting->coverage[i] || FAIL(error, "%s: out of memory", terrain->splats[i])) ||
            !image_extract(splat, (ImagePart){0}, &painting->before[i], error)) {
            painting_destroy(painting);
            return NULL;
        }
    }
    mark_saved(painting);
    return painting;
}

void painting_destroy(Painting *painting) {
    if (!painting) {
        return;
    }
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        image_clear(&painting->before[i]);
        image_clear(&painting->blurred[i]);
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

// Returns whether the texel changed.
static bool paint_texel(Painting *painting, const Brush *brush, uint32_t index, uint32_t x,
                        uint32_t y, float coverage) {
    const Terrain *terrain = &painting->maps->terrain;
    Image *splat = &painting->maps->splats[index];
    Shares shares = shares_at(terrain, painting->before, splat, x, y), goal = {0};
    if (brush->smooths) {
        goal = shares_at(terrain, painting->blurred, splat, x, y);
    } else {
        goal.of[brush->layer] = 1;
    }
    if (brush->mask && !brush->smooths) {
        coverage *= rules_allow(brush->mask, painting->maps, brush->layer,
                                (float)texel_metres(terrain, 0, x, splat->width),
                                (float)texel_metres(terrain, 1, y, splat->height));
    }
    for (size_t layer = 0; layer < terrain->layer_count; layer++) {
        shares.of[layer] = shares.of[layer] * (1 - coverage) + goal.of[layer] * coverage;
    }
    return coverage > 0 && shares_store(&shares, terrain, index, splat, x, y);
}

// Scaled down and read back between its texels, a map is blurred over two thirds of the brush's
// radius.
static bool blur_before(Painting *painting, float radius) {
    const Terrain *terrain = &painting->maps->terrain;
    for (size_t i = 0; i < terrain->splat_count; i++) {
        const Image *map = &painting->before[i];
        const uint32_t width =
            (uint32_t)CLAMP(3.0 * terrain->size[0] / radius, 1, MAX(map->width / 2, 1));
        const uint32_t height =
            (uint32_t)CLAMP(3.0 * terrain->size[1] / radius, 1, MAX(map->height / 2, 1));
        Image *small = &painting->blurred[i];
        Error unused; // only memory can run out, and the stroke then paints nothing
        if (!small->data[0] &&
            !(image_extract(map, (ImagePart){0}, small, &unused) &&
              image_resize(small, width, height, &(MipOptions){.naive_alpha = true}, &unused))) {
            image_clear(small);
            return false;
        }
    }
    return true;
}

static int32_t texels_before(double metres, double size, uint32_t extent) {
    return (int32_t)CLAMP(round((metres / size + 0.5) * extent), 0, extent);
}

static Rect texels_under(const Terrain *terrain, const Image *splat, double x, double z,
                         double radius) {
    const int32_t left = texels_before(x - radius, terrain->size[0], splat->width);
    const int32_t top = texels_before(z - radius, terrain->size[1], splat->height);
    return (Rect){left, top, texels_before(x + radius, terrain->size[0], splat->width) - left,
                  texels_before(z + radius, terrain->size[1], splat->height) - top};
}

// One touch of the brush, at the painting's `last_dab`, on one splat map.
typedef struct Dab {
    Painting *painting;
    const Brush *brush;
    uint32_t index;
    Rect box, changed;
    GMutex mutex; // for `changed`
} Dab;

static void dab_rows(void *context, size_t begin, size_t end) {
    Dab *dab = context;
    Painting *painting = dab->painting;
    const Image *splat = &painting->maps->splats[dab->index];
    const double width = painting->maps->terrain.size[0], depth = painting->maps->terrain.size[1];
    const double texel = width / splat->width, left = -width / 2 - painting->last_dab[0];
    Rect changed = {0};
    const uint32_t first_x = (uint32_t)dab->box.x, first_y = (uint32_t)dab->box.y;
    for (uint32_t y = first_y + (uint32_t)begin; y < first_y + end; y++) {
        const double z = ((y + 0.5) / splat->height - 0.5) * depth - painting->last_dab[1];
        for (uint32_t x = first_x; x < first_x + (uint32_t)dab->box.width; x++) {
            const float coverage = brush_coverage(dab->brush, left + (x + 0.5) * texel, z, texel);
            float *most = &painting->coverage[dab->index][(size_t)y * splat->width + x];
            if (coverage > *most && paint_texel(painting, dab->brush, dab->index, x, y, coverage)) {
                *most = coverage;
                changed = rect_union(changed, (Rect){(int32_t)x, (int32_t)y, 1, 1});
            }
        }
    }
    g_mutex_lock(&dab->mutex);
    dab->changed = rect_union(dab->changed, changed);
    g_mutex_unlock(&dab->mutex);
}

static void note_change(Painting *painting, size_t splat, Rect changed) {
    painting->stroke[splat] = rect_union(painting->stroke[splat], changed);
    painting->changes[splat] = rect_union(painting->changes[splat], changed);
}

static void dab_at(Painting *painting, const Brush *brush, double x, double z) {
    const Terrain *terrain = &painting->maps->terrain;
    painting->last_dab[0] = x;
    painting->last_dab[1] = z;
    for (uint32_t i = 0; i < terrain->splat_count; i++) {
        Dab dab = {.painting = painting,
                   .brush = brush,
                   .index = i,
                   .box = texels_under(terrain, &painting->maps->splats[i], x, z, brush->radius)};
        g_mutex_init(&dab.mutex);
        parallel_for((size_t)dab.box.height, 32, dab_rows, &dab);
        g_mutex_clear(&dab.mutex);
        note_change(painting, i, dab.changed);
    }
}

void painting_stroke_to(Painting *painting, const Brush *brush, float x, float z) {
    if (brush->layer != painting->layer || brush->smooths != painting->smooths) {
        painting_end_stroke(painting);
        painting->layer = brush->layer;
        painting->smooths = brush->smooths;
    }
    if (brush->smooths && !blur_before(painting, brush->radius)) {
        return;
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
    return !rect_is_empty(painting->stroke[0]) || !rect_is_empty(painting->stroke[1]);
}

// Takes the maps, as they now are within `stroke`, for the start of the next stroke.
static void settle(Painting *painting) {
    for (size_t i = 0; i < painting->maps->terrain.splat_count; i++) {
        const Rect rect = painting->stroke[i];
        Image *before = &painting->before[i];
        texels_copy(before, rect.x, rect.y, &painting->maps->splats[i], rect);
        for (int32_t y = rect.y; y < rect.y + rect.height; y++) {
            memset(&painting->coverage[i][(size_t)y * before->width + (size_t)rect.x], 0,
                   (size_t)rect.width * sizeof(float));
        }
        painting->stroke[i] = (Rect){0};
    }
}

void painting_end_stroke(Painting *painting) {
    painting_lift(painting);
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        image_clear(&painting->blurred[i]);
    }
    if (stroke_has_painted(painting)) {
        history_record(&painting->history, painting->before, painting->stroke);
        settle(painting);
    }
}

bool painting_travel(Painting *painting, Travel travel) {
    painting_end_stroke(painting);
    Rect changed[TERRAIN_MAX_SPLATS] = {0};
    const bool moved = history_travel(&painting->history, travel, painting->maps->splats, changed);
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        note_change(painting, i, changed[i]);
    }
    settle(painting);
    return moved;
}

Rect painting_take_changes(Painting *painting, uint32_t splat) {
    const Rect changes = painting->changes[splat];
    painting->changes[splat] = (Rect){0};
    return changes;
}

bool painting_is_unsaved(const Painting *painting) {
    return stroke_has_painted(painting) || painting->history.state != painting->saved_state ||
           painting->files_differ;
}

const Fingerprint *painting_base(const Painting *painting) {
    return painting->base;
}

// A map that cannot be read stays zeroed.
static TerrainMaps *read_files(const Terrain *terrain) {
    TerrainMaps *files = g_new0(TerrainMaps, 1);
    files->terrain = *terrain;
    for (uint32_t i = 0; i < terrain->splat_count; i++) {
        if (!terrain_splat_load(files, i, NULL, &(Error){0})) {
            image_clear(&files->splats[i]);
        }
    }
    return files;
}

const char *painting_look_at_files(Painting *painting) {
    const Terrain *terrain = &painting->maps->terrain;
    for (size_t i = 0; i < terrain->splat_count; i++) {
        painting->stamps[i] = file_stamp(terrain->splats[i]);
    }
    g_autoptr(TerrainMaps) files = read_files(terrain);
    const char *changed = NULL;
    painting->files_differ = false;
    for (size_t i = 0; i < terrain->splat_count; i++) {
        const bool differs =
            !fingerprint_equal(splat_fingerprint(&files->splats[i]), painting->base[i]);
        const bool exists = painting->stamps[i] != 0;
        painting->files_differ |= differs;
        if (differs && exists && !changed) {
            changed = terrain->splats[i];
        }
    }
    return changed;
}

bool painting_save(Painting *painting, Error *error) {
    painting_end_stroke(painting);
    if (!splats_save(painting->maps, painting->stamps, error)) {
        return false;
    }
    mark_saved(painting);
    return true;
}

// Whatever differs from the pixels before the stroke becomes one step of undo.
static void record_outside_change(Painting *painting) {
    for (size_t i = 0; i < painting->maps->terrain.splat_count; i++) {
        const Image *splat = &painting->maps->splats[i];
        if (memcmp(splat->data[0], painting->before[i].data[0], image_surface_size(splat, 0)) !=
            0) {
            note_change(painting, i, rect_of_image(splat));
        }
    }
    painting_end_stroke(painting);
}

bool painting_apply_rules(Painting *painting, const Rules *rules) {
    painting_end_stroke(painting);
    const uint64_t state = painting->history.state;
    rules_paint(rules, painting->maps, painting->before);
    record_outside_change(painting);
    return painting->history.state != state;
}

static void replace_pixels(Painting *painting, const Image *splats) {
    g_assert(splats_are_alike(painting->maps->splats, splats));
    painting_end_stroke(painting);
    for (size_t i = 0; i < painting->maps->terrain.splat_count; i++) {
        texels_copy(&painting->maps->splats[i], 0, 0, &splats[i], rect_of_image(&splats[i]));
    }
    record_outside_change(painting);
}

bool painting_revert(Painting *painting) {
    g_autoptr(TerrainMaps) files = read_files(&painting->maps->terrain);
    if (!splats_are_alike(painting->maps->splats, files->splats)) {
        return false;
    }
    replace_pixels(painting, files->splats);
    mark_saved(painting);
    return true;
}

void painting_restore(Painting *painting, const Image *splats, const Fingerprint *base) {
    painting->files_differ |= memcmp(painting->base, base, sizeof painting->base) != 0;
    memcpy(painting->base, base, sizeof painting->base);
    replace_pixels(painting, splats);
}

bool painting_can_adopt(const Painting *painting, const TerrainMaps *reloaded) {
    const TerrainMaps *maps = painting->maps;
    bool same = splats_are_alike(maps->splats, reloaded->splats);
    for (size_t i = 0; i < maps->terrain.splat_count; i++) {
        same &= maps->terrain.splats[i] == reloaded->terrain.splats[i];
    }
    return same;
}

bool painting_adopt(Painting *painting, TerrainMaps *reloaded, bool is_stale) {
    if (!painting_can_adopt(painting, reloaded)) {
        return false;
    }
    const TerrainMaps *ours = painting->maps;
    painting->maps = reloaded;
    if (!is_stale && !painting_is_unsaved(painting)) {
        record_outside_change(painting);
        mark_saved(painting);
        return true;
    }
    if (!is_stale) {
        painting->files_differ = !splats_match(reloaded->splats, painting->base);
    }
    for (size_t i = 0; i < reloaded->terrain.splat_count; i++) {
        painting->changes[i] = rect_of_image(&ours->splats[i]);
        texels_copy(&reloaded->splats[i], 0, 0, &ours->splats[i], painting->changes[i]);
    }
    return true;
}
