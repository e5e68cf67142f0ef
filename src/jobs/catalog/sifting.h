// Which of a catalog's tiles show, and in what order.
#pragma once

#include "jobs/catalog/catalog.h"

// But for the name, the most come first.
typedef enum SortKey { SORT_NAME, SORT_SIZE, SORT_MEMORY, SORT_FINDINGS } SortKey;
typedef enum Sieve { SIEVE_ALL, SIEVE_IMAGES, SIEVE_SETS, SIEVE_MODELS, SIEVE_FAULTY } Sieve;

// In their enums' order, then NULL.
extern const char *const SORT_KEY_NAMES[], *const SIEVE_NAMES[];

// Zeroed, it gives all by name.
typedef struct Sifting {
    char filter[128]; // each of its words must be in a tile's place, in any letter case
    SortKey sort;
    Sieve sieve;
} Sifting;

// Whether a review may change the result.
static inline bool sifting_reads_reviews(const Sifting *sifting) {
    return sifting->sort != SORT_NAME || sifting->sieve == SIEVE_FAULTY;
}

// Replaces what `tiles` holds.
void catalog_sift(const Catalog *catalog, const Sifting *sifting, GPtrArray *tiles);
