// A catalog with the user's place in it: the filter, the order, the scroll and the chosen tile.
#pragma once

#include "jobs/catalog/grid.h"
#include "jobs/catalog/sifting.h"

// Zeroed, it has no catalog yet.
typedef struct TileShelf {
    TileGrid grid;
    Sifting sifting;
    const char *wanted; // the path of the tile to choose, once there is a catalog; or NULL
} TileShelf;

void shelf_clear(TileShelf *shelf);
// Takes the reference. What the user had chosen stays, if it is still there.
void shelf_stock(TileShelf *shelf, Catalog *catalog, Box frame);
// Call it when the sifting, or what that reads, has changed.
void shelf_sift(TileShelf *shelf, Box frame);

// The place of the chosen tile among those that show; 0 if there is none.
uint32_t shelf_chosen_index(const TileShelf *shelf);
// Chooses the nearest that there is, and scrolls until it is in sight.
void shelf_choose(TileShelf *shelf, int64_t index, Box frame);
void shelf_scroll_to(TileShelf *shelf, float scroll, Box frame);
