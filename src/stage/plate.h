// One file in the image view: its stored numbers, and a texture for each surface that has been
// drawn. The textures are made from those numbers, so what is read out is what is seen.
#pragma once

#include "prepare/stored_image.h"
#include "render/patch.h"

typedef struct Plate {
    const char *name; // interned
    StoredImage stored;
    bool is_difference;
    bool has_plain_mips;          // that were built here, and so may stand in for a shrunk level
    GHashTable *textures, *marks; // by surface
} Plate;

// Both on any thread. The first is as stored_image_load.
Plate *plate_load(const Recipe *recipe, GBytes *embedded, Error *error);
Plate *plate_of_difference(const Plate *a, const Plate *b, Error *error);

Plate *plate_ref(Plate *plate);
// The last reference to one that has been drawn must go on the thread that draws.
void plate_unref(Plate *plate);

static inline bool plate_has_alpha(const Plate *plate) {
    return plate->stored.summary.alpha != ALPHA_USE_NONE || plate->is_difference;
}

// Fills in the patch's textures and their meaning, for its place and channel.
bool plate_dress(Plate *plate, ImagePart surface, Patch *patch, Error *error);
