// What the grid lists: the images, texture sets and models of some folders, or a scene's images.
#pragma once

#include "gpu/texture.h"
#include "jobs/check/docket.h"

typedef enum TileKind { TILE_IMAGE, TILE_SET, TILE_MODEL } TileKind;
typedef enum WorkState { WORK_WAITS, WORK_RUNS, WORK_IS_DONE } WorkState;

// What `check` made of a file, or of all the files of a set or a model.
typedef struct Review {
    uint32_t findings, notes;
    uint32_t rules; // a bit for each that has a finding or a note
    Extent size;    // of the largest image
    uint64_t gpu_bytes;
} Review;
_Static_assert(RULE_COUNT <= 32, "a review has a bit for each rule");

void review_add(Review *sum, const Review *part);

typedef struct CatalogTile CatalogTile;
struct CatalogTile {
    // These never change, so any thread may read them.
    TileKind kind;
    const char *path;       // interned; of a set, its lead
    const char *base_color; // of a set, or NULL
    char *name, *place;     // the second has the folders too
    char *folded;           // the place, for matching a filter
    uint32_t order;         // by name
    uint64_t stamp;
    // A set has the tiles of its files, and an image those of its sets, of which variants share
    // some.
    GPtrArray *members, *sets; // each may be NULL

    // The rest is for the thread that draws.
    Texture *thumbnail;
    uint32_t thumbnail_side; // that was last asked for
    bool awaits_thumbnail;
    uint64_t wanted_at; // the last turn in which it was in or near the window
    WorkState review_state;
    Review review;
    char *failure;
};

typedef struct Catalog {
    char *title;
    GPtrArray *tiles;         // by name
    Docket *docket;           // of the images
    GHashTable *model_images; // of a scene, or NULL
    Trail *trail;             // whose change makes listing again worthwhile
    GPtrArray *problems;      // a line for each path that could not be listed
    GQueue pictured;          // the tiles that have thumbnails, the oldest first
} Catalog;

// Both on any thread; neither reads an image.

// Of the images and folders in `files`. One image alone stands for its folder, without subfolders.
Catalog *catalog_of_files(const GPtrArray *files);
// `path` is that of its file, or NULL for a generated one.
Catalog *catalog_of_scene(const Scene *scene, const char *path);

Catalog *catalog_ref(Catalog *catalog);
// The last reference to one with thumbnails must go on the thread that draws.
void catalog_unref(Catalog *catalog);

// Takes over the thumbnails and the reviews of the files that have not changed.
void catalog_inherit(Catalog *catalog, Catalog *old);
// Gives a set the sum of its files' reviews.
void tile_review_set(CatalogTile *set);

static inline CatalogTile *tile_at(const GPtrArray *tiles, uint32_t index) {
    return tiles->pdata[index];
}
