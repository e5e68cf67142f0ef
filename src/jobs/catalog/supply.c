#include "jobs/catalog/supply.h"

#include "jobs/catalog/sketch.h"
#include "jobs/catalog/thumbnail.h"
#include "model/model.h"
#include "os/parallel.h"
#include "os/queue.h"
#include "scene/load.h"

enum { THUMBNAIL_BYTES = 96 << 20, THUMBNAILS_A_CORE = 2, REVIEWS_A_CORE = 4 };

typedef struct TileJob {
    Catalog *catalog; // keeps the tile alive
    CatalogTile *tile;
    uint32_t side; // 0 for a review
    Image thumbnail;
    Review review;
    char *failure;
} TileJob;

struct Supply {
    JobGroup *thumbnails, *reviews;
    GPtrArray *jobs; // all that have not been collected
    uint32_t thumbnail_count;
    uint64_t turn; // even; a tile in sight gets it, and one near it gets one less
};

static void destroy_job(void *pointer) {
    TileJob *job = pointer;
    image_clear(&job->thumbnail);
    g_free(job->failure);
    catalog_unref(job->catalog);
    g_free(job);
}

Supply *supply_create(void) {
    Supply *supply = g_new(Supply, 1);
    // Thumbnails must not wait for a whole folder that is loading behind the grid.
    *supply = (Supply){.thumbnails = job_group_create(PRIORITY_HIGH, NULL),
                       .reviews = job_group_create(PRIORITY_LOW, NULL),
                       .jobs = g_ptr_array_new_with_free_func(destroy_job)};
    job_group_spare_a_core(supply->reviews, true);
    return supply;
}

void supply_destroy(Supply *supply) {
    job_group_cancel(supply->reviews);
    job_group_destroy(supply->thumbnails);
    job_group_destroy(supply->reviews);
    g_ptr_array_unref(supply->jobs);
    g_free(supply);
}

bool supply_is_busy(const Supply *supply) {
    return supply->jobs->len > 0;
}

static bool make_thumbnail(TileJob *job, Error *error) {
    const CatalogTile *tile = job->tile;
    switch (tile->kind) {
    case TILE_SET: return sketch_ball(tile->base_color, job->side, &job->thumbnail, error);
    case TILE_MODEL: return sketch_model(tile->path, job->side, &job->thumbnail, error);
    default:
        return thumbnail_of_image(tile->path,
                                  model_images_embedded(job->catalog->model_images, tile->path),
                                  job->side, &job->thumbnail, &job->review.size, error);
    }
}

static void add_assessment(Review *review, const Assessment *assessment) {
    Review part = {.size = assessment->size, .gpu_bytes = assessment->gpu_bytes};
    for (uint32_t i = 0; i < assessment->findings->len; i++) {
        const Finding *finding = finding_at(assessment->findings, i);
        part.findings += finding->standing == STANDING_FINDING;
        part.notes += finding->standing == STANDING_NOTE;
        part.rules |= 1U << finding->rule;
    }
    review_add(review, &part);
}

static bool review_image(const Dossier *dossier, Review *review, Error *error) {
    Assessment assessment;
    if (!check_texture(dossier, NULL, &assessment, error)) {
        return false;
    }
    add_assessment(review, &assessment);
    g_array_unref(assessment.findings);
    return true;
}

// A texture that cannot be read counts as one finding, since the model still opens.
static bool review_model(const char *path, Review *review, Error *error) {
    g_autoptr(Scene) scene = scene_load(path, NULL, error);
    g_autoptr(Docket) docket = scene ? docket_create(NULL, scene, path) : NULL;
    for (uint32_t i = 0; docket && i < docket->roster.entries->len; i++) {
        const RosterEntry *entry = roster_at(&docket->roster, i);
        if (entry->kind == ENTRY_IMAGE) {
            review->findings += !review_image(&entry->dossier, review, error);
        } else {
            add_assessment(review, &entry->assessment);
        }
    }
    return scene != NULL;
}

static bool make_review(TileJob *job, Error *error) {
    job_expect_copies(2);
    if (job->tile->kind == TILE_MODEL) {
        return review_model(job->tile->path, &job->review, error);
    }
    const Dossier *dossier = docket_find(job->catalog->docket, job->tile->path);
    return !dossier || review_image(dossier, &job->review, error);
}

static void run_tile_job(G_GNUC_UNUSED void *unused, void *item) {
    TileJob *job = item;
    Error error;
    if (!(job->side ? make_thumbnail : make_review)(job, &error)) {
        job->failure = g_strdup(error.text);
    }
    job_release();
}

static void start_job(Supply *supply, Catalog *catalog, CatalogTile *tile, uint32_t side) {
    TileJob *job = g_new(TileJob, 1);
    *job = (TileJob){.catalog = catalog_ref(catalog), .tile = tile, .side = side};
    g_ptr_array_add(supply->jobs, job);
    job_group_add(side ? supply->thumbnails : supply->reviews, run_tile_job, job);
}

static void order_thumbnail(Supply *supply, const Demand *demand, uint32_t index, bool is_seen) {
    CatalogTile *tile = tile_at(demand->tiles, index);
    tile->wanted_at = supply->turn - !is_seen;
    if (tile->thumbnail_side != demand->side && !tile->awaits_thumbnail && !tile->failure &&
        supply->thumbnail_count < THUMBNAILS_A_CORE * parallel_thread_count()) {
        tile->thumbnail_side = demand->side;
        tile->awaits_thumbnail = true;
        supply->thumbnail_count++;
        start_job(supply, demand->catalog, tile, demand->side);
    }
}

// Returns whether there is room for more.
static bool order_reviews(Supply *supply, Catalog *catalog, CatalogTile *const *tiles,
                          uint32_t count) {
    const size_t most = REVIEWS_A_CORE * parallel_thread_count();
    for (uint32_t i = 0; i < count && supply->jobs->len < most; i++) {
        if (tiles[i]->review_state == WORK_WAITS) {
            tiles[i]->review_state = WORK_RUNS;
            start_job(supply, catalog, tiles[i], 0);
        }
    }
    return supply->jobs->len < most;
}

static void drop_old_thumbnails(const Supply *supply, const Demand *demand) {
    GQueue *pictured = &demand->catalog->pictured;
    const uint32_t most = THUMBNAIL_BYTES / (4 * demand->side * demand->side);
    for (uint32_t left = pictured->length; left > 0 && pictured->length > most; left--) {
        CatalogTile *tile = g_queue_pop_head(pictured);
        if (tile->wanted_at + 1 >= supply->turn || tile->awaits_thumbnail) {
            g_queue_push_tail(pictured, tile);
        } else {
            g_clear_pointer(&tile->thumbnail, texture_destroy);
            tile->thumbnail_side = 0;
        }
    }
}

void supply_order(Supply *supply, const Demand *demand) {
    const uint32_t end = demand->first + demand->count;
    const uint32_t near = demand->is_for_a_picture ? 0 : demand->count;
    supply->turn += 2;
    for (uint32_t i = demand->first; i < end; i++) {
        order_thumbnail(supply, demand, i, true);
    }
    for (uint32_t i = 0; i < near; i++) {
        if (end + i < demand->tiles->len) {
            order_thumbnail(supply, demand, end + i, false);
        }
        if (i < demand->first) {
            order_thumbnail(supply, demand, demand->first - 1 - i, false);
        }
    }
    drop_old_thumbnails(supply, demand);
    Catalog *catalog = demand->catalog;
    bool has_room = supply->thumbnail_count == 0;
    for (uint32_t i = demand->first; has_room && i < end; i++) {
        CatalogTile *tile = tile_at(demand->tiles, i);
        has_room = tile->members
                       ? order_reviews(supply, catalog, (CatalogTile **)tile->members->pdata,
                                       tile->members->len)
                       : order_reviews(supply, catalog, &tile, 1);
    }
    if (has_room && !demand->is_for_a_picture) {
        order_reviews(supply, catalog, (CatalogTile **)catalog->tiles->pdata, catalog->tiles->len);
    }
}

static void take_thumbnail(TileJob *job) {
    CatalogTile *tile = job->tile;
    tile->awaits_thumbnail = false;
    if (tile->review_state != WORK_IS_DONE && job->review.size.width > 0) {
        tile->review.size = job->review.size;
    }
    Error error;
    Texture *texture =
        job->failure ? NULL : texture_create(&job->thumbnail, false, tile->path, NULL, &error);
    if (!texture) {
        job->failure = job->failure ? job->failure : g_strdup(error.text);
        return;
    }
    if (!tile->thumbnail) {
        g_queue_push_tail(&job->catalog->pictured, tile);
    }
    texture_destroy(tile->thumbnail);
    tile->thumbnail = texture;
}

static void take_review(const TileJob *job) {
    CatalogTile *tile = job->tile;
    const Extent known = tile->review.size;
    tile->review = job->review;
    tile->review.size = job->review.size.width > 0 ? job->review.size : known;
    tile->review_state = WORK_IS_DONE;
    for (uint32_t i = 0; tile->sets && i < tile->sets->len; i++) {
        tile_review_set(tile_at(tile->sets, i));
    }
}

static bool is_in_sight(const Supply *supply, const CatalogTile *tile) {
    bool is_seen = tile->wanted_at == supply->turn;
    for (uint32_t i = 0; tile->sets && i < tile->sets->len; i++) {
        is_seen |= tile_at(tile->sets, i)->wanted_at == supply->turn;
    }
    return is_seen;
}

Delivery supply_collect(Supply *supply, double seconds) {
    Delivery delivery = {0};
    JobGroup *awaited = supply->thumbnail_count > 0 ? supply->thumbnails : supply->reviews;
    for (;; seconds = 0) {
        TileJob *job = job_group_take(awaited, seconds);
        job = job ? job : job_group_take(supply->reviews, 0);
        if (!job) {
            return delivery;
        }
        CatalogTile *tile = job->tile;
        if (job->side) {
            supply->thumbnail_count--;
            take_thumbnail(job);
        } else {
            take_review(job);
        }
        tile->failure = tile->failure ? tile->failure : g_steal_pointer(&job->failure);
        delivery.has_reviews |= !job->side;
        delivery.changes_sight |= is_in_sight(supply, tile);
        g_ptr_array_remove_fast(supply->jobs, job);
    }
}
