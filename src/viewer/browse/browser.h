// The grid in the window. It has two shelves: the user's folders, and the open scene's own images.
// Unlike a tool it needs no stage, since it may be all that the window has shown so far.
#pragma once

#include "os/errand.h"
#include "os/watch.h"
#include "viewer/browse/shelf.h"
#include "viewer/messages.h"

typedef enum ShelfKind { SHELF_FOLDERS, SHELF_TEXTURES, SHELF_COUNT } ShelfKind;

// A catalog that is being made.
typedef struct CatalogJob {
    Errand errand;
    ShelfKind kind;
    uint32_t edition;
    GPtrArray *files;
    Scene *scene;
    const char *scene_path;
    Catalog *catalog;
} CatalogJob;

typedef struct Browser {
    Messages *messages;
    Box frame; // that the tiles lie in, without the bars; the window keeps these two up to date
    float scale;
    bool is_shown;
    ShelfKind current;
    TileShelf shelves[SHELF_COUNT];
    bool is_stale[SHELF_COUNT];
    uint32_t editions[SHELF_COUNT]; // how often each has got something else to hold
    GPtrArray *files;               // borrowed; NULL for none
    const Stage *stage;             // NULL until the first load ends
    CatalogJob listing;
    Watch *watch;
    Supply *supply;

    bool wants_filter, has_filter; // to take the keyboard; whether it has
    bool opens_first;              // as soon as there is a catalog
    const CatalogTile *pressed;
    const CatalogTile *opened; // for the window to act on at once
    bool needs_frame;

    // News is shown at a pace that leaves the cores to the work.
    Delivery undelivered;
    int64_t draw_at, sift_at;
    uint32_t unchecked;
} Browser;

void browser_start(Browser *browser, Messages *messages);
void browser_clear(Browser *browser);

// The files that the user gave, or NULL if those are no images or folders.
void browser_set_files(Browser *browser, GPtrArray *files);
// Just before `next` takes the place of the last stage.
void browser_move_to(Browser *browser, const Stage *next);

void browser_show(Browser *browser, ShelfKind kind);
// The shelf that the user was at, as far as that still has anything.
ShelfKind browser_last_shelf(const Browser *browser);

static inline TileShelf *browser_shelf(Browser *browser) {
    return &browser->shelves[browser->current];
}

// Once a turn of the loop. Returns whether work is going on.
bool browser_update(Browser *browser, int64_t now);
bool browser_draw(Browser *browser, Canvas *canvas, Error *error);

// Chooses the next tile of the same kind on the shelf of folders, or NULL if there is no other.
const CatalogTile *browser_step(Browser *browser, int32_t direction);
// "textures   12 of 5000 items"; empty until there is a catalog.
void browser_describe(Browser *browser, char *text, size_t size);
