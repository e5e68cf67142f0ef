// A cube on the screen: which of its faces may show, and which pixels it hides.
#pragma once

#include "render/screen_space.h"

// Bits 0, 1 and 2 of a corner's number say whether it is on the + side of X, Y and Z.
enum { CUBE_CORNERS = 8 };

typedef struct CubeOutline {
    bool projected; // false if it reaches behind the near plane; only `facing` is set then
    float x[CUBE_CORNERS], y[CUBE_CORNERS];
    float farthest; // depth
    float margin;
    // A bit for each face, +X -X +Y -Y +Z -Z. The second has those that are edge on too.
    uint32_t facing, nearly_facing;
} CubeOutline;

void cube_outline(const Transform *transform, const View *view, const ScreenSpace *screen,
                  CubeOutline *outline);

// The faces that are turned to the eye and may touch a pixel that isn't covered yet.
uint32_t cube_visible_faces(const CubeOutline *outline, const ScreenSpace *screen,
                            const CoverageMask *mask);

// Covers the pixels that a projected cube certainly hides.
void cube_cover(const CubeOutline *outline, const ScreenSpace *screen, CoverageMask *mask);
