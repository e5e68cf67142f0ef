// Makes a catalog's thumbnails and checks its files on the queue, those in sight first. All of it
// is for the thread that draws.
#pragma once

#include "jobs/catalog/catalog.h"

typedef struct Supply Supply;

Supply *supply_create(void);
// Waits for the jobs that are running.
void supply_destroy(Supply *supply);

// What the user is looking at.
typedef struct Demand {
    Catalog *catalog;
    const GPtrArray *tiles; // those of them that show, in their order
    uint32_t first, count;  // of those, the ones in sight
    uint32_t side;          // of a thumbnail, in pixels
    bool is_for_a_picture;  // so nothing out of sight is wanted
} Demand;

// Starts a few more jobs. Few wait at a time, so that scrolling changes what comes next.
void supply_order(Supply *supply, const Demand *demand);

typedef struct Delivery {
    bool changes_sight; // a tile that was in sight has changed
    bool has_reviews;
} Delivery;

// Takes in what has been made, first waiting up to `seconds` for some.
Delivery supply_collect(Supply *supply, double seconds);

bool supply_is_busy(const Supply *supply);
