// Where a mirror, or water, lies in the world and in the frame.
#pragma once

#include "render/batches.h"

typedef struct Pane {
    vec4 plane;  // faces the eye
    Rect region; // the pixels that it may cover
} Pane;

// For a quad or a plane. False if the viewpoint does not see it.
bool pane_find(const Batches *batches, uint32_t object, const Viewpoint *viewpoint, Pane *pane);
