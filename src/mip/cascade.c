// Each level comes from the unrounded floats of the one before, so rounding never adds up. Keeping
// whole levels as floats would take four times the memory and most of the time. Instead a pass
// works in bands: it asks for rows of its last level, each of which asks for the rows that it needs
// from the level before, and so on up. Only the last few rows of each level are kept, in cache, and
// only the pass's last level is kept whole, for the next pass.
#include "mip/cascade.h"

#include "os/parallel.h"

#include <stdatomic.h>

enum {
    // Deeper passes keep less, but neighbouring bands filter more rows twice.
    BOX_PASS_LEVELS = 4,
    SINC_PASS_LEVELS = 3,
    BANDS_PER_THREAD = 4,
    SMALLEST_BAND = 8, // in rows of the pass's last level
};

typedef struct Descent {
    const Cascade *cascade;
    uint32_t layer, face;
    uint32_t first, last; // levels
    float *input;         // all of level `first`; NULL for level 0, which is decoded
    float *output;        // all of level `last`
    atomic_bool out_of_memory;
} Descent;

// The most recently used rows of one level, then a spare for their vertical blend.
typedef struct RowCache {
    float *rows;
    uint32_t places;
    uint32_t held[TAPS_MAX];
    uint64_t used[TAPS_MAX]; // 0 while the place is empty
} RowCache;

typedef struct CascadeBand {
    const Descent *pass;
    uint32_t begin, end; // rows of the last level
    uint64_t clock;
    RowCache caches[IMAGE_MAX_LEVELS];
} CascadeBand;

static uint32_t level_width(const Descent *pass, uint32_t level) {
    return level_extent(pass->cascade->coding.image->width, level);
}

static uint32_t level_height(const Descent *pass, uint32_t level) {
    return level_extent(pass->cascade->coding.image->height, level);
}

static uint8_t *stored_row(const Descent *pass, uint32_t level, uint32_t y) {
    const Image *image = pass->cascade->coding.image;
    return image_surface(image, level, pass->layer, pass->face) +
           (size_t)y * level_width(pass, level) * texel_size(image->format);
}

static bool is_plain_box(const Descent *pass, uint32_t source_level) {
    return pass->cascade->across[source_level].count == 2 &&
           level_width(pass, source_level) % 2 == 0 && level_height(pass, source_level) % 2 == 0;
}

static bool skips_decoding(const Descent *pass, uint32_t source_level) {
    const Coding *coding = &pass->cascade->coding;
    return source_level == 0 && pass->cascade->kernel->halve_bytes && is_plain_box(pass, 0) &&
           coding->image->format == FORMAT_RGBA8 && image_is_srgb_color(coding->image) &&
           coding->weighted;
}

static void fill_margins(Row row, uint32_t margin, Wrap wrap) {
    for (uint32_t i = 0; i < margin; i++) {
        const uint32_t left = wrap_index(-1 - (int32_t)i, row.width, wrap);
        const uint32_t right = wrap_index((int32_t)(row.width + i), row.width, wrap);
        for (size_t c = 0; c < 4; c++) {
            float *plane = row_plane(row, c);
            *(plane - 1 - i) = plane[left];
            plane[row.width + i] = plane[right];
        }
    }
}

static Row fetch_row(CascadeBand *band, uint32_t level, uint32_t y);

static void filter_row(CascadeBand *band, uint32_t source_level, uint32_t y, Row target) {
    const Descent *pass = band->pass;
    const Cascade *cascade = pass->cascade;
    const Taps *down = &cascade->down[source_level];
    Row rows[TAPS_MAX];
    float weights[TAPS_MAX];
    uint32_t count = 0;
    for (uint32_t t = 0; t < down->count; t++) {
        weights[count] = *tap_weight(down, y, t);
        if (weights[count] != 0) {
            const uint32_t source_y = wrap_index((int32_t)(2 * y + t) + down->first,
                                                 level_height(pass, source_level), cascade->wrap_v);
            rows[count++] = fetch_row(band, source_level, source_y);
        }
    }
    const RowCache *cache = &band->caches[source_level];
    const Row blended = row_at(cache->rows, level_width(pass, source_level), cache->places);
    const Taps *across = &cascade->across[source_level];
    cascade->kernel->blend(rows, weights, count, blended);
    fill_margins(blended, across->count, cascade->wrap_u);
    cascade->kernel->shrink(across, blended, target);
}

// Rows near a band's ends are also filtered by its neighbours, but only one band stores each.
static bool band_stores(const CascadeBand *band, uint32_t level, uint32_t y) {
    const Descent *pass = band->pass;
    const uint32_t last_y = MIN(y >> (pass->last - level), level_height(pass, pass->last) - 1);
    return last_y >= band->begin && last_y < band->end;
}

static void make_row(CascadeBand *band, uint32_t level, uint32_t y, Row row) {
    const Descent *pass = band->pass;
    const Cascade *cascade = pass->cascade;
    if (level == 0) {
        cascade->kernel->decode(&cascade->coding, stored_row(pass, 0, y), row);
        return;
    }
    if (skips_decoding(pass, level - 1)) {
        cascade->kernel->halve_bytes(stored_row(pass, 0, 2 * y), stored_row(pass, 0, 2 * y + 1),
                                     row);
    } else if (cascade->kernel->halve_rows && is_plain_box(pass, level - 1)) {
        const Row upper = fetch_row(band, level - 1, 2 * y);
        cascade->kernel->halve_rows(upper, fetch_row(band, level - 1, 2 * y + 1), row);
    } else {
        filter_row(band, level - 1, y, row);
    }
    if (band_stores(band, level, y)) {
        cascade->kernel->encode(&cascade->coding, row, stored_row(pass, level, y));
    }
}

// The row stays valid until as many others of its level have been fetched as the filter has taps.
static Row fetch_row(CascadeBand *band, uint32_t level, uint32_t y) {
    const Descent *pass = band->pass;
    const uint32_t width = level_width(pass, level);
    if (level == pass->first && pass->input) {
        return row_at(pass->input, width, y);
    }
    RowCache *cache = &band->caches[level];
    uint32_t oldest = 0;
    for (uint32_t place = 0; place < cache->places; place++) {
        if (cache->used[place] && cache->held[place] == y) {
            cache->used[place] = ++band->clock;
            return row_at(cache->rows, width, place);
        }
        oldest = cache->used[place] < cache->used[oldest] ? place : oldest;
    }
    cache->held[oldest] = y;
    cache->used[oldest] = ++band->clock;
    const Row row = row_at(cache->rows, width, oldest);
    make_row(band, level, y, row);
    return row;
}

static void run_band(void *context, size_t begin, size_t end) {
    Descent *pass = context;
    CascadeBand band = {.pass = pass, .begin = (uint32_t)begin, .end = (uint32_t)end};
    bool allocated = true;
    for (uint32_t level = pass->first; level < pass->last; level++) {
        if (!skips_decoding(pass, level)) {
            RowCache *cache = &band.caches[level];
            cache->places = pass->cascade->down[level].count;
            cache->rows = allocate_rows(level_width(pass, level), cache->places + 1);
            allocated = allocated && cache->rows;
        }
    }
    if (!allocated) {
        pass->out_of_memory = true;
    }
    for (uint32_t y = band.begin; allocated && y < band.end; y++) {
        make_row(&band, pass->last, y, row_at(pass->output, level_width(pass, pass->last), y));
    }
    for (uint32_t level = pass->first; level < pass->last; level++) {
        free(band.caches[level].rows);
    }
}

bool cascade_run(const Cascade *cascade, uint32_t layer, uint32_t face) {
    const uint32_t smallest = cascade->coding.image->levels - 1;
    const uint32_t depth = cascade->down[0].first == 0 ? BOX_PASS_LEVELS : SINC_PASS_LEVELS;
    const size_t bands = parallel_thread_count() * BANDS_PER_THREAD;
    Descent pass = {.cascade = cascade, .layer = layer, .face = face};
    while (pass.first < smallest && !pass.out_of_memory) {
        pass.last = MIN(pass.first + depth, smallest);
        const uint32_t rows = level_height(&pass, pass.last);
        pass.output = allocate_rows(level_width(&pass, pass.last), rows);
        if (pass.output) {
            parallel_for(rows, MAX((rows + bands - 1) / bands, SMALLEST_BAND), run_band, &pass);
        } else {
            pass.out_of_memory = true;
        }
        free(pass.input);
        pass.input = pass.output;
        pass.first = pass.last;
    }
    free(pass.input);
    return !pass.out_of_memory;
}
