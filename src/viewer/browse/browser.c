#include "viewer/browse/browser.h"

#include "ui/theme.h"

#include <stdio.h>

enum { DRAW_MICROSECONDS = 80000, SIFT_MICROSECONDS = 500000 };

void browser_start(Browser *browser, Messages *messages) {
    *browser = (Browser){.messages = messages, .scale = 1, .supply = supply_create()};
    for (ShelfKind kind = 0; kind < SHELF_COUNT; kind++) {
        browser->shelves[kind].grid.side = GRID_USUAL_SIDE;
    }
}

static void clear_listing(CatalogJob *listing) {
    g_clear_pointer(&listing->files, g_ptr_array_unref);
    g_clear_pointer(&listing->scene, scene_destroy);
    g_clear_pointer(&listing->catalog, catalog_unref);
}

void browser_clear(Browser *browser) {
    supply_destroy(browser->supply);
    errand_clear(&browser->listing.errand);
    clear_listing(&browser->listing);
    g_clear_pointer(&browser->watch, watch_destroy);
    for (ShelfKind kind = 0; kind < SHELF_COUNT; kind++) {
        shelf_clear(&browser->shelves[kind]);
    }
}

static void empty_shelf(Browser *browser, ShelfKind kind) {
    shelf_clear(&browser->shelves[kind]);
    browser->editions[kind]++;
    browser->is_stale[kind] = browser->needs_frame = true;
    browser->pressed = NULL;
}

void browser_set_files(Browser *browser, GPtrArray *files) {
    empty_shelf(browser, SHELF_FOLDERS);
    browser->files = files;
    browser->current = files ? SHELF_FOLDERS : SHELF_TEXTURES;
    browser->shelves[SHELF_FOLDERS].wanted = files && files->len == 1 ? files->pdata[0] : NULL;
}

void browser_move_to(Browser *browser, const Stage *next) {
    const Stage *old = browser->stage;
    if (!old || !subject_equal(&old->content->subject, &next->content->subject)) {
        empty_shelf(browser, SHELF_TEXTURES);
        browser->current = browser->is_shown || !browser->files ? browser->current : SHELF_FOLDERS;
    }
    browser->is_stale[SHELF_TEXTURES] = true;
    browser->shelves[SHELF_TEXTURES].wanted = next->variants[0].image;
    browser->stage = next;
}

ShelfKind browser_last_shelf(const Browser *browser) {
    return browser->files ? browser->current : SHELF_TEXTURES;
}

void browser_show(Browser *browser, ShelfKind kind) {
    browser->is_shown = browser->needs_frame = true;
    browser->current = kind;
    browser->shelves[kind].grid.pointed = browser->pressed = NULL;
}

static void make_catalog(G_GNUC_UNUSED void *unused, void *item) {
    CatalogJob *listing = item;
    listing->catalog = listing->files ? catalog_of_files(listing->files)
                                      : catalog_of_scene(listing->scene, listing->scene_path);
}

static void start_listing(Browser *browser) {
    CatalogJob *listing = &browser->listing;
    listing->kind = browser->current;
    listing->edition = browser->editions[listing->kind];
    if (listing->kind == SHELF_FOLDERS) {
        listing->files = g_ptr_array_ref(browser->files);
    } else if (browser->stage) {
        listing->scene = scene_variant(browser->stage->variants[0].scene);
        listing->scene_path = browser->stage->content->path;
    } else {
        return;
    }
    browser->is_stale[listing->kind] = false;
    errand_start(&listing->errand, PRIORITY_HIGH, make_catalog, listing);
}

static void finish_listing(Browser *browser) {
    CatalogJob *listing = &browser->listing;
    TileShelf *shelf = &browser->shelves[listing->kind];
    if (listing->edition == browser->editions[listing->kind]) {
        messages_complain_of_all(browser->messages, listing->catalog->problems);
        if (listing->kind == SHELF_FOLDERS) {
            browser->watch =
                browser->watch ? browser->watch : watch_create(&browser->messages->listener);
            watch_set(browser->watch, listing->catalog->trail->sources);
        }
        shelf_stock(shelf, g_steal_pointer(&listing->catalog), browser->frame);
        browser->pressed = NULL;
        browser->undelivered = (Delivery){.changes_sight = true, .has_reviews = true};
        browser->draw_at = browser->sift_at = 0;
        browser->opened = browser->opens_first ? shelf->grid.chosen : NULL;
        browser->opens_first = false;
    }
    clear_listing(listing);
}

static void show_reviews(Browser *browser) {
    TileShelf *shelf = browser_shelf(browser);
    const GPtrArray *all = shelf->grid.catalog->tiles;
    browser->unchecked = 0;
    for (uint32_t i = 0; i < all->len; i++) {
        browser->unchecked += tile_at(all, i)->review_state != WORK_IS_DONE;
    }
    if (sifting_reads_reviews(&shelf->sifting)) {
        shelf_sift(shelf, browser->frame);
        browser->needs_frame = true;
    }
}

static void show_news(Browser *browser, int64_t now) {
    Delivery *news = &browser->undelivered;
    const bool is_last = !supply_is_busy(browser->supply);
    if (news->has_reviews && (now >= browser->sift_at || is_last)) {
        show_reviews(browser);
        news->has_reviews = false;
        browser->sift_at = now + SIFT_MICROSECONDS;
    }
    if (news->changes_sight && (now >= browser->draw_at || is_last)) {
        browser->needs_frame = true;
        news->changes_sight = false;
        browser->draw_at = now + DRAW_MICROSECONDS;
    }
}

bool browser_update(Browser *browser, int64_t now) {
    const Delivery delivery = supply_collect(browser->supply, 0);
    browser->undelivered.changes_sight |= delivery.changes_sight;
    browser->undelivered.has_reviews |= delivery.has_reviews;
    browser->is_stale[SHELF_FOLDERS] |= browser->watch && watch_changed(browser->watch);
    if (errand_has_ended(&browser->listing.errand)) {
        finish_listing(browser);
    }
    if (!browser->is_shown) {
        return false;
    }
    if (browser->is_stale[browser->current] && !browser->listing.errand.is_running) {
        start_listing(browser);
    }
    TileShelf *shelf = browser_shelf(browser);
    if (shelf->grid.catalog && !browser->opened) {
        shelf_scroll_to(shelf, shelf->grid.scroll, browser->frame); // the window may have grown
        const Demand demand = grid_demand(&shelf->grid, browser->frame, browser->scale);
        supply_order(browser->supply, &demand);
        show_news(browser, now);
    }
    return supply_is_busy(browser->supply) || browser->listing.errand.is_running;
}

bool browser_draw(Browser *browser, Canvas *canvas, Error *error) {
    const TileGrid *grid = &browser_shelf(browser)->grid;
    if (grid->catalog && grid->tiles->len > 0) {
        return grid_draw(grid, canvas, error);
    }
    Overlay *overlay = canvas_overlay(canvas, error);
    if (!overlay) {
        return false;
    }
    const Box frame = canvas_box(canvas);
    target_fill(canvas->target, target_rect(canvas->target), THEME_GROUND);
    overlay_text(overlay, frame.width / 2, frame.height / 2,
                 theme_text(THEME_DIM, ALIGN_CENTER, frame.width),
                 !grid->catalog ? "Listing…"
                 : grid->catalog->tiles->len > 0
                     ? "Nothing matches"
                     : "There are no images here. Drop a folder on the window.");
    return overlay_draw(overlay, canvas->target, error);
}

const CatalogTile *browser_step(Browser *browser, int32_t direction) {
    TileShelf *shelf = &browser->shelves[SHELF_FOLDERS];
    const CatalogTile *from = shelf->grid.chosen;
    const uint32_t count = from ? shelf->grid.tiles->len : 0;
    const uint32_t start = from ? shelf_chosen_index(shelf) : 0;
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t index = (start + (direction > 0 ? i : count - i)) % count;
        const CatalogTile *tile = tile_at(shelf->grid.tiles, index);
        if (tile->kind == from->kind && !tile->failure) {
            shelf_choose(shelf, index, browser->frame);
            return tile;
        }
    }
    return NULL;
}

void browser_describe(Browser *browser, char *text, size_t size) {
    const TileGrid *grid = &browser_shelf(browser)->grid;
    if (!grid->catalog) {
        g_strlcpy(text, "", size);
        return;
    }
    const uint32_t all = grid->catalog->tiles->len;
    char part[32] = "";
    if (grid->tiles->len < all) {
        g_snprintf(part, sizeof part, "%u of ", grid->tiles->len);
    }
    snprintf(text, size, "%s   %s%u item%s", grid->catalog->title, part, all, all == 1 ? "" : "s");
}
