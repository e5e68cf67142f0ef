#include "jobs/catalog/sifting.h"

#include "base/text.h"

#include <string.h>

const char *const SORT_KEY_NAMES[] = {"by name", "by size", "by memory", "by findings", NULL};
const char *const SIEVE_NAMES[] = {"everything", "images", "texture sets",
                                   "models",     "faulty", NULL};

static bool passes(const CatalogTile *tile, Sieve sieve, char **words) {
    bool kept = sieve == SIEVE_FAULTY ? tile->failure || tile->review.findings > 0
                                      : sieve == SIEVE_ALL || tile->kind == sieve - SIEVE_IMAGES;
    for (char **word = words; kept && *word; word++) {
        kept = strstr(tile->folded, *word) != NULL;
    }
    return kept;
}

static uint64_t weight_of(const CatalogTile *tile, SortKey key) {
    const Review *review = &tile->review;
    switch (key) {
    case SORT_SIZE: return (uint64_t)review->size.width * review->size.height;
    case SORT_MEMORY: return review->gpu_bytes;
    case SORT_FINDINGS:
        return tile->failure ? UINT64_MAX : (uint64_t)review->findings << 32 | review->notes;
    default: return 0;
    }
}

static int compare_tiles(const void *a, const void *b, void *key) {
    const CatalogTile *first = *(CatalogTile *const *)a, *second = *(CatalogTile *const *)b;
    const uint64_t one = weight_of(first, *(SortKey *)key),
                   other = weight_of(second, *(SortKey *)key);
    if (one != other) {
        return one > other ? -1 : 1;
    }
    return (first->order > second->order) - (first->order < second->order);
}

void catalog_sift(const Catalog *catalog, const Sifting *sifting, GPtrArray *tiles) {
    g_autofree char *folded = text_folded(sifting->filter);
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);
    g_ptr_array_set_size(tiles, 0);
    for (uint32_t i = 0; i < catalog->tiles->len; i++) {
        if (passes(tile_at(catalog->tiles, i), sifting->sieve, words)) {
            g_ptr_array_add(tiles, catalog->tiles->pdata[i]);
        }
    }
    g_ptr_array_sort_with_data(tiles, compare_tiles, &(SortKey){sifting->sort});
}
