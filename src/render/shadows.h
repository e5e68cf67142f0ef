// Shadows from the directional light: the depth of the scene as that light sees it.
#pragma once

#include "render/batches.h"

typedef struct Shadows Shadows;

// The batches must outlive the result.
Shadows *shadows_create(Batches *batches, Error *error);
// Does nothing to NULL.
void shadows_destroy(Shadows *shadows);

// Draws and binds the map, and tells the viewpoint where it lies. Leaves another target bound.
bool shadows_draw(Shadows *shadows, Viewpoint *viewpoint, Error *error);
