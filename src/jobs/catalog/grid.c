#include "jobs/catalog/grid.h"

#include "base/text.h"
#include "ui/theme.h"

#include <stdio.h>

#define INSET 6.0F // of the thumbnail in its tile
#define GAP 4.0F
#define CAPTION_HEIGHT 36.0F
#define BADGE_HEIGHT 18.0F

static const Color WELL = {22, 24, 30, 255}; // what a thumbnail lies in

static float tile_width(const TileGrid *grid) {
    return grid->side + 2 * INSET;
}

uint32_t grid_columns(const TileGrid *grid, Box frame) {
    return (uint32_t)fmaxf((frame.width - 2 * THEME_MARGIN + GAP) / (tile_width(grid) + GAP), 1);
}

float grid_row_height(const TileGrid *grid) {
    return tile_width(grid) + CAPTION_HEIGHT + GAP;
}

float grid_height(const TileGrid *grid, Box frame) {
    const uint32_t columns = grid_columns(grid, frame);
    const uint32_t rows = (grid->tiles->len + columns - 1) / columns;
    return (float)rows * grid_row_height(grid) + 2 * THEME_MARGIN;
}

Box grid_tile_box(const TileGrid *grid, Box frame, uint32_t index) {
    const uint32_t columns = grid_columns(grid, frame), row = index / columns;
    const float step = (frame.width - 2 * THEME_MARGIN) / (float)columns;
    return (Box){
        roundf(THEME_MARGIN + step * ((float)(index % columns) + 0.5F) - tile_width(grid) / 2),
        THEME_MARGIN + (float)row * grid_row_height(grid) - roundf(grid->scroll), tile_width(grid),
        tile_width(grid) + CAPTION_HEIGHT};
}

Demand grid_demand(const TileGrid *grid, Box frame, float scale) {
    const uint32_t columns = grid_columns(grid, frame);
    const float top = fmaxf(grid->scroll - THEME_MARGIN, 0) / grid_row_height(grid);
    const float bottom =
        fmaxf(grid->scroll - THEME_MARGIN + frame.height, 0) / grid_row_height(grid);
    const uint32_t first = MIN((uint32_t)top * columns, grid->tiles->len);
    return (Demand){.catalog = grid->catalog,
                    .tiles = grid->tiles,
                    .first = first,
                    .count = MIN((uint32_t)ceilf(bottom) * columns, grid->tiles->len) - first,
                    .side = (uint32_t)lroundf(grid->side * scale)};
}

const CatalogTile *grid_tile_at(const TileGrid *grid, Box frame, float x, float y) {
    const Demand sight = grid_demand(grid, frame, 1);
    for (uint32_t i = sight.first; box_contains(frame, x, y) && i < sight.first + sight.count;
         i++) {
        if (box_contains(grid_tile_box(grid, frame, i), x, y)) {
            return tile_at(grid->tiles, i);
        }
    }
    return NULL;
}

void tile_describe(const CatalogTile *tile, char *text, size_t size) {
    const Review *review = &tile->review;
    g_autofree char *memory = review->gpu_bytes > 0 ? size_text(review->gpu_bytes) : NULL;
    char what[32] = "";
    if (tile->kind == TILE_SET) {
        g_snprintf(what, sizeof what, "set of %u", tile->members->len);
    } else if (tile->kind == TILE_MODEL) {
        g_strlcpy(what, "model", sizeof what);
    } else if (review->size.width > 0) {
        g_snprintf(what, sizeof what, "%u×%u", review->size.width, review->size.height);
    }
    snprintf(text, size, "%s%s%s", what, memory ? " · " : "", memory ? memory : "");
}

static Box well_of(Box tile) {
    return (Box){tile.x + INSET, tile.y + INSET, tile.width - 2 * INSET, tile.width - 2 * INSET};
}

static void add_ground(const TileGrid *grid, const CatalogTile *tile, Box box, Overlay *overlay) {
    if (tile == grid->chosen) {
        overlay_box(overlay, box, THEME_RADIUS + 1, THEME_ACCENT);
        box = (Box){box.x + 2, box.y + 2, box.width - 4, box.height - 4};
    }
    if (tile == grid->chosen || tile == grid->pointed) {
        overlay_box(overlay, box, THEME_RADIUS - 1, THEME_RAISED);
    }
}

// A small image is enlarged by a whole number, so that its texels stay square and sharp.
static Patch patch_of(const Texture *thumbnail, Box well, float scale, TileKind kind) {
    const double room = round((double)well.width * scale);
    const double fit = room / MAX(thumbnail->width, thumbnail->height);
    const double zoom = fit >= 2 ? floor(fit) : fmin(fit, 1);
    const double width = fmax(round(thumbnail->width * zoom), 1);
    const double height = fmax(round(thumbnail->height * zoom), 1);
    return (Patch){.texture = thumbnail,
                   .place = {round((double)well.x * scale) + floor((room - width) / 2),
                             round((double)well.y * scale) + floor((room - height) / 2), width,
                             height},
                   .ground = kind == TILE_IMAGE ? NULL : &WELL,
                   .scale = scale};
}

static void add_badge(const CatalogTile *tile, Box well, Overlay *overlay) {
    const Review *review = &tile->review;
    const uint32_t count = review->findings ? review->findings : review->notes;
    if (tile->failure || count == 0) {
        return;
    }
    char number[16];
    g_snprintf(number, sizeof number, "%u", count);
    const float width =
        fmaxf(overlay_text_width(overlay, THEME_SMALL_FONT, number) + 10, BADGE_HEIGHT);
    const Box badge = {well.x + well.width - width - 4, well.y + 4, width, BADGE_HEIGHT};
    overlay_box(overlay, (Box){badge.x - 1, badge.y - 1, badge.width + 2, badge.height + 2},
                BADGE_HEIGHT, THEME_CARD);
    overlay_box(overlay, badge, BADGE_HEIGHT, review->findings ? THEME_BADGE : THEME_RAISED);
    overlay_text(overlay, badge.x + width / 2, badge.y + BADGE_HEIGHT / 2,
                 (TextStyle){THEME_SMALL_FONT, THEME_TEXT, ALIGN_CENTER, 0}, number);
}

static void add_words(const CatalogTile *tile, Box box, Overlay *overlay) {
    const Box well = well_of(box);
    const float middle = box.x + box.width / 2, top = well.y + well.height;
    char facts[96] = "cannot be read";
    if (tile->failure) {
        overlay_box(overlay, well, 3, THEME_ALARM);
        overlay_text(overlay, middle, well.y + well.height / 2,
                     (TextStyle){32, THEME_TEXT, ALIGN_CENTER, 0}, "!");
    } else {
        tile_describe(tile, facts, sizeof facts);
    }
    add_badge(tile, well, overlay);
    overlay_text(overlay, middle, top + 14,
                 (TextStyle){12, THEME_TEXT, ALIGN_CENTER, well.width + 4}, tile->name);
    overlay_text(overlay, middle, top + 30,
                 (TextStyle){THEME_SMALL_FONT, tile->failure ? THEME_FAULT : THEME_DIM,
                             ALIGN_CENTER, well.width + 4},
                 facts);
}

static bool draw_thumbnails(const TileGrid *grid, const Demand *sight, Canvas *canvas,
                            Error *error) {
    patcher_begin(canvas->patcher, canvas->target, target_rect(canvas->target));
    bool drawn = true;
    for (uint32_t i = sight->first; drawn && i < sight->first + sight->count; i++) {
        const CatalogTile *tile = tile_at(grid->tiles, i);
        if (tile->thumbnail) {
            const Box well = well_of(grid_tile_box(grid, canvas_box(canvas), i));
            const Patch patch = patch_of(tile->thumbnail, well, canvas->scale, tile->kind);
            drawn = patcher_draw(canvas->patcher, &patch, &(FrameStats){0}, error);
        }
    }
    return patcher_end(canvas->patcher, drawn, error);
}

// Three passes, since the thumbnails lie between the overlay's boxes and its words.
bool grid_draw(const TileGrid *grid, Canvas *canvas, Error *error) {
    Overlay *overlay = canvas_overlay(canvas, error);
    if (!overlay || !canvas_patcher(canvas, error)) {
        return false;
    }
    const Box frame = canvas_box(canvas);
    const Demand sight = grid_demand(grid, frame, canvas->scale);
    const uint32_t end = sight.first + sight.count;
    target_fill(canvas->target, target_rect(canvas->target), THEME_GROUND);
    for (uint32_t i = sight.first; i < end; i++) {
        const CatalogTile *tile = tile_at(grid->tiles, i);
        const Box box = grid_tile_box(grid, frame, i), well = well_of(box);
        add_ground(grid, tile, box, overlay);
        const Texture *thumbnail = tile->thumbnail;
        if (!thumbnail || MIN(thumbnail->width, thumbnail->height) != sight.side) {
            overlay_box(overlay, well, 0, WELL);
        }
    }
    if (!overlay_draw(overlay, canvas->target, error) ||
        !draw_thumbnails(grid, &sight, canvas, error)) {
        return false;
    }
    for (uint32_t i = sight.first; i < end; i++) {
        add_words(tile_at(grid->tiles, i), grid_tile_box(grid, frame, i), overlay);
    }
    return overlay_draw(overlay, canvas->target, error);
}
