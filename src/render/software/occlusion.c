#include "render/software/occlusion.h"

#include "os/parallel.h"
#include "render/software/cube_outline.h"

#include <stdatomic.h>

enum {
    MOST_BANDS = 16,
    CANDIDATES_A_BAND = 1024, // fewer are not worth waking a thread for
    MOST_WAITING = 8192,      // a cube that finds no room to wait in hides nothing
    NONE = 0,                 // ends a list of occluders, which are numbered from 1
    AT_ONCE = 256,
};

typedef struct Occluder {
    CubeOutline outline;
    uint32_t next;
} Occluder;

struct Band {
    ScreenSpace screen; // its region is the band
    CoverageMask mask;
    Occluder occluders[MOST_WAITING + 1];
    uint32_t used, first_free;
    uint32_t waiting[DEPTH_SLICES + 1]; // by the first slice that lies wholly behind them
};

typedef struct Visit {
    Occlusion *occlusion;
    const DepthOrder *order;
    const Viewpoint *viewpoint;
} Visit;

// A cube that the mirror's plane cuts open hides nothing.
static bool is_whole(const Transform *transform, const Viewpoint *viewpoint) {
    const float *plane = viewpoint->planes[PLANE_MIRROR];
    vec4 along = {0, 0, 0, plane[3]};
    for (size_t row = 0; row < 3; row++) {
        for (size_t i = 0; i < 4; i++) {
            along[i] += plane[row] * transform->rows[row][i];
        }
    }
    return along[3] > 0.51F * (fabsf(along[0]) + fabsf(along[1]) + fabsf(along[2]));
}

static void add_occluder(Band *band, const CubeOutline *outline, uint32_t slice) {
    uint32_t number = band->first_free;
    if (number != NONE) {
        band->first_free = band->occluders[number].next;
    } else if (band->used < MOST_WAITING) {
        number = ++band->used;
    } else {
        return;
    }
    const uint32_t behind =
        MAX(depth_slice(outline->farthest * 1.0001F, band->screen.near), slice) + 1;
    band->occluders[number] = (Occluder){.outline = *outline, .next = band->waiting[behind]};
    band->waiting[behind] = number;
}

static void cover_with_occluders(Band *band, uint32_t slice) {
    for (uint32_t number = band->waiting[slice], next = NONE; number != NONE; number = next) {
        Occluder *occluder = &band->occluders[number];
        cube_cover(&occluder->outline, &band->screen, &band->mask);
        next = occluder->next;
        occluder->next = band->first_free;
        band->first_free = number;
    }
}

static uint32_t parts_shown(const Visit *visit, Band *band, uint32_t object, uint32_t slice) {
    const Batches *batches = visit->occlusion->batches;
    const Viewpoint *viewpoint = visit->viewpoint;
    const Batch *batch = batch_of_object(batches, object);
    if (!batch_drawn_loose(batch, viewpoint)) {
        return 1;
    }
    const Transform transform =
        object_transform(scene_object(batches->scene, object), viewpoint->frame->time);
    CubeOutline outline;
    cube_outline(&transform, viewpoint, &band->screen, &outline);
    const uint32_t triangles = cube_visible_triangles(&outline, &band->screen, &band->mask);
    const bool shows = triangles && outline.projected;
    const bool hides = shows && batch->surface->finish.blend == BLEND_OPAQUE;
    if (hides && (!viewpoint->reflected || is_whole(&transform, viewpoint))) {
        add_occluder(band, &outline, slice);
    }
    return triangles;
}

// Three loops over a few candidates of one slice: the first has no branch to mispredict, and the
// objects that pass the second are on their way from memory meanwhile.
static void visit_candidates(const Visit *visit, Band *band, uint32_t begin, uint32_t end,
                             uint32_t slice) {
    const Batches *batches = visit->occlusion->batches;
    const Candidate *candidates = visit->order->candidates;
    const int32_t top = band->screen.region.y;
    const int32_t bottom = top + band->screen.region.height - 1;
    uint32_t kept[AT_ONCE];
    uint32_t in_band = 0;
    for (uint32_t i = begin; i < end; i++) {
        kept[in_band] = i;
        in_band += (candidates[i].box.top <= bottom) & (candidates[i].box.bottom >= top);
    }
    uint32_t uncovered = 0;
    for (uint32_t i = 0; i < in_band; i++) {
        Candidate candidate = candidates[kept[i]];
        candidate.box.top = (int16_t)MAX(candidate.box.top, top);
        candidate.box.bottom = (int16_t)MIN(candidate.box.bottom, bottom);
        if (!coverage_mask_covers(&band->mask, candidate.box)) {
            object_prefetch(scene_object(batches->scene, candidate.object));
            __builtin_prefetch(&batches->of_object[candidate.object]);
            kept[uncovered++] = kept[i];
        }
    }
    for (uint32_t i = 0; i < uncovered; i++) {
        const uint32_t parts = parts_shown(visit, band, candidates[kept[i]].object, slice);
        if (parts) {
            atomic_fetch_or_explicit(&visit->occlusion->shown[kept[i]], (uint16_t)parts,
                                     memory_order_relaxed);
        }
    }
}

static void visit_bands(void *context, size_t begin, size_t end) {
    const Visit *visit = context;
    const uint32_t *starts = visit->order->starts;
    for (size_t i = begin; i < end; i++) {
        Band *band = &visit->occlusion->bands[i];
        coverage_mask_reset(&band->mask, band->screen.region);
        band->used = band->first_free = NONE;
        memset(band->waiting, 0, sizeof band->waiting);
        for (uint32_t slice = 0; starts[slice] < starts[DEPTH_SLICES]; slice++) {
            cover_with_occluders(band, slice);
            for (uint32_t at = starts[slice]; at < starts[slice + 1]; at += AT_ONCE) {
                visit_candidates(visit, band, at, MIN(at + AT_ONCE, starts[slice + 1]), slice);
            }
        }
    }
}

void occlusion_update(Occlusion *occlusion, const DepthOrder *order, const Viewpoint *viewpoint,
                      const ScreenSpace *screen) {
    const uint32_t candidates = order->starts[DEPTH_SLICES];
    if (candidates == 0) {
        return;
    }
    memset((void *)occlusion->shown, 0, candidates * sizeof *occlusion->shown);
    const Rect all = screen->region;
    const int32_t count =
        MIN((int32_t)CLAMP(candidates / CANDIDATES_A_BAND, 1, occlusion->band_count), all.height);
    for (int32_t i = 0; i < count; i++) {
        ScreenSpace *band = &occlusion->bands[i].screen;
        *band = *screen;
        band->region.y = all.y + all.height * i / count;
        band->region.height = all.y + all.height * (i + 1) / count - band->region.y;
    }
    parallel_for((size_t)count, 1, visit_bands,
                 &(Visit){.occlusion = occlusion, .order = order, .viewpoint = viewpoint});
}

Occlusion occlusion_create(const Batches *batches, uint32_t object_count) {
    const uint32_t most = (uint32_t)MIN(parallel_thread_count(), (size_t)MOST_BANDS);
    const uint32_t band_count = CLAMP(object_count / CANDIDATES_A_BAND, 1, most);
    return (Occlusion){.batches = batches,
                       .bands = g_new0(Band, band_count),
                       .band_count = band_count,
                       .shown = g_malloc_n(object_count, sizeof(_Atomic uint16_t))};
}

void occlusion_destroy(Occlusion *occlusion) {
    for (uint32_t i = 0; i < occlusion->band_count; i++) {
        coverage_mask_destroy(&occlusion->bands[i].mask);
    }
    g_free(occlusion->bands);
    g_free((void *)occlusion->shown);
}
