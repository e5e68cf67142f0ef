// A stage as it would look with its terrain baked.
#pragma once

#include "stage/stage.h"

// Zeroed at first.
typedef struct BakedView {
    Texture *texture;
    Texture *normals; // NULL unless a layer has bumps
    // Owns its variants' scenes, texture lists and worlds, and borrows the rest from the live
    // stage.
    Stage stage;
} BakedView;

// Makes whatever is missing, and returns the stage to draw. `size` is as for `mipwalk bake`.
const Stage *baked_view_prepare(BakedView *view, const Stage *live, uint32_t size,
                                Programs *programs, Error *error);

// Whether a bake of the one stage would do for the other, which has the same files.
bool baked_view_suits(const Stage *live, const Stage *next);

// Before the live stage goes. The baked image stays, for a stage with other settings.
void baked_view_release_stage(BakedView *view);
// When the terrain has changed.
void baked_view_clear(BakedView *view);
