#include "viewer/browse/shelf.h"

#include "os/file.h"
#include "ui/theme.h"

void shelf_clear(TileShelf *shelf) {
    g_clear_pointer(&shelf->grid.catalog, catalog_unref);
    g_clear_pointer(&shelf->grid.tiles, g_ptr_array_unref);
    *shelf = (TileShelf){.grid.side = shelf->grid.side};
}

uint32_t shelf_chosen_index(const TileShelf *shelf) {
    guint index = 0;
    return g_ptr_array_find(shelf->grid.tiles, shelf->grid.chosen, &index) ? index : 0;
}

void shelf_scroll_to(TileShelf *shelf, float scroll, Box frame) {
    shelf->grid.scroll = fmaxf(fminf(scroll, grid_height(&shelf->grid, frame) - frame.height), 0);
}

void shelf_choose(TileShelf *shelf, int64_t index, Box frame) {
    TileGrid *grid = &shelf->grid;
    grid->chosen = NULL;
    float scroll = 0;
    if (grid->tiles->len > 0) {
        const uint32_t nearest = (uint32_t)CLAMP(index, 0, grid->tiles->len - 1);
        const Box box = grid_tile_box(grid, frame, nearest);
        grid->chosen = tile_at(grid->tiles, nearest);
        const float below = fmaxf(box.y + box.height + THEME_MARGIN - frame.height, 0);
        scroll = grid->scroll + fminf(box.y - THEME_MARGIN, below);
    }
    shelf_scroll_to(shelf, scroll, frame);
}

void shelf_sift(TileShelf *shelf, Box frame) {
    TileGrid *grid = &shelf->grid;
    catalog_sift(grid->catalog, &shelf->sifting, grid->tiles);
    grid->chosen = grid->tiles->len > 0 ? tile_at(grid->tiles, shelf_chosen_index(shelf)) : NULL;
    grid->pointed = NULL;
    shelf_scroll_to(shelf, grid->scroll, frame);
}

// A folder's path may be spelt in another way than the file's own.
static const CatalogTile *find_tile(const Catalog *catalog, TileKind kind, const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    for (uint32_t i = 0; i < catalog->tiles->len; i++) {
        const CatalogTile *tile = tile_at(catalog->tiles, i);
        if (tile->kind == kind && g_str_has_suffix(tile->path, name) &&
            (tile->path == path || file_is_same(tile->path, path))) {
            return tile;
        }
    }
    return NULL;
}

void shelf_stock(TileShelf *shelf, Catalog *catalog, Box frame) {
    TileGrid *grid = &shelf->grid;
    Catalog *old = grid->catalog;
    grid->chosen = grid->chosen    ? find_tile(catalog, grid->chosen->kind, grid->chosen->path)
                   : shelf->wanted ? find_tile(catalog, TILE_IMAGE, shelf->wanted)
                                   : NULL;
    grid->catalog = catalog;
    grid->tiles = grid->tiles ? grid->tiles : g_ptr_array_new();
    if (old) {
        catalog_inherit(catalog, old);
        catalog_unref(old);
    }
    shelf_sift(shelf, frame);
    if (!old) {
        shelf_choose(shelf, shelf_chosen_index(shelf), frame);
    }
}
