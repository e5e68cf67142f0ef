#include "viewer/inspect/inspector.h"

#include <string.h>

Arrangement inspector_arrangement(const Inspector *inspector, uint32_t variant) {
    const ToolHost *host = inspector->host;
    return shot_arrangement(host->shot, host->stage, variant, host->size->width,
                            host->size->height);
}

Plate *inspector_other(const Inspector *inspector) {
    const Stage *stage = inspector->host->stage;
    return stage->request.variant_count > 1 ? stage->variants[1].plate : inspector->previous;
}

void inspector_pair(Inspector *inspector, Pairing pairing) {
    if (!inspector_other(inspector) && pairing != PAIRING_USUAL) {
        messages_notice(inspector->host->messages,
                        "Open a second file first; the one before it is then the other");
        return;
    }
    inspector->pairing = pairing;
    inspector_update(inspector);
}

void inspector_show_surface(Inspector *inspector, ImagePart surface) {
    ToolHost *host = inspector->host;
    host->shot->inspection.surface = surface;
    host->needs_frame = true;
    // A request's face and layer are those of every texture.
    const Image *image = &host->stage->variants[0].plate->stored.numbers;
    if (host->stage->content->picture_count == 1) {
        host->plan->request.face = MIN(surface.face, image->faces - 1);
        host->plan->request.layer = MIN(surface.layer, image->layers - 1);
    }
}

void inspector_zoom_to(Inspector *inspector, double scale) {
    FlatCamera *camera = &inspector->host->shot->flat;
    const double factor = scale / inspector_arrangement(inspector, 0).scale;
    *camera = (FlatCamera){camera->zoom + log2(factor),
                           {camera->pan[0] * factor, camera->pan[1] * factor}};
    inspector->host->needs_frame = true;
}

static void forget_difference(DifferenceJob *job) {
    g_clear_pointer(&job->first, plate_unref);
    g_clear_pointer(&job->other, plate_unref);
    g_clear_pointer(&job->difference, plate_unref);
}

static void make_difference(G_GNUC_UNUSED void *unused, void *item) {
    DifferenceJob *job = item;
    job->difference = plate_of_difference(job->first, job->other, &job->error);
}

// NULL until it has been made.
static Plate *find_difference(Inspector *inspector, Plate *first, Plate *other) {
    DifferenceJob *job = &inspector->differing;
    if (job->errand.is_running) {
        return NULL;
    }
    if (job->first != first || job->other != other) {
        forget_difference(job);
        job->first = plate_ref(first);
        job->other = plate_ref(other);
        errand_start(&job->errand, PRIORITY_HIGH, make_difference, job);
        return NULL;
    }
    if (!job->difference) {
        messages_notice(inspector->host->messages, "%s", job->error.text);
        inspector->pairing = PAIRING_USUAL;
    }
    return job->difference;
}

static Plate *choose_stand_in(Inspector *inspector) {
    Plate *first = inspector->host->stage->variants[0].plate, *other = inspector_other(inspector);
    inspector->pairing = other ? inspector->pairing : PAIRING_USUAL;
    switch (inspector->pairing) {
    case PAIRING_FIRST: return first;
    case PAIRING_OTHER: return other;
    case PAIRING_DIFFERENCE: return find_difference(inspector, first, other);
    default: return NULL;
    }
}

static void count_texels(G_GNUC_UNUSED void *unused, void *item) {
    HistogramJob *job = item;
    histogram_of(&job->plate->stored, job->surface, &job->histogram);
}

static void update_histogram(Inspector *inspector) {
    HistogramJob *job = &inspector->counting;
    const ToolHost *host = inspector->host;
    Plate *plate = shot_plate(host->shot, host->stage, 0);
    const ImagePart surface = inspector_arrangement(inspector, 0).surface;
    const bool is_wanted =
        job->plate == plate && memcmp(&job->surface, &surface, sizeof surface) == 0;
    inspector->histogram = is_wanted && !job->errand.is_running ? &job->histogram : NULL;
    if (!is_wanted && !job->errand.is_running && host->panel->open) {
        g_clear_pointer(&job->plate, plate_unref);
        job->plate = plate_ref(plate);
        job->surface = surface;
        errand_start(&job->errand, PRIORITY_NORMAL, count_texels, job);
    }
}

void inspector_update(Inspector *inspector) {
    ToolHost *host = inspector->host;
    errand_has_ended(&inspector->differing.errand);
    errand_has_ended(&inspector->counting.errand);
    Plate *stand_in = inspector_is_on(inspector) ? choose_stand_in(inspector) : NULL;
    host->needs_frame |= stand_in != host->shot->stand_in;
    host->shot->stand_in = stand_in;
    if (inspector_is_on(inspector)) {
        update_histogram(inspector);
    }
}

void inspector_clear(Inspector *inspector) {
    errand_clear(&inspector->differing.errand);
    errand_clear(&inspector->counting.errand);
    forget_difference(&inspector->differing);
    g_clear_pointer(&inspector->counting.plate, plate_unref);
    g_clear_pointer(&inspector->latest, plate_unref);
    g_clear_pointer(&inspector->previous, plate_unref);
}
