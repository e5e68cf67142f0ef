// Where tiles lie in a frame, and how they are drawn. Places are in the overlay's units.
#pragma once

#include "jobs/catalog/supply.h"
#include "ui/canvas.h"

#define GRID_USUAL_SIDE 128.0F

typedef struct TileGrid {
    Catalog *catalog;
    GPtrArray *tiles; // those of them that show, in their order
    float side;       // of a thumbnail
    float scroll;
    const CatalogTile *chosen, *pointed; // each may be NULL
} TileGrid;

uint32_t grid_columns(const TileGrid *grid, Box frame);
float grid_row_height(const TileGrid *grid);
float grid_height(const TileGrid *grid, Box frame);
// With its name, where it is on the screen.
Box grid_tile_box(const TileGrid *grid, Box frame, uint32_t index);
// NULL between tiles.
const CatalogTile *grid_tile_at(const TileGrid *grid, Box frame, float x, float y);

// For a canvas of that frame and scale.
Demand grid_demand(const TileGrid *grid, Box frame, float scale);
bool grid_draw(const TileGrid *grid, Canvas *canvas, Error *error);

// "512 × 512 · 1.3 MiB", as far as that is known.
void tile_describe(const CatalogTile *tile, char *text, size_t size);
