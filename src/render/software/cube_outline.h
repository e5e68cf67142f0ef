// A cube on the screen: which of its triangles may show, and which pixels are hidden.
#pragma once

#include "render/software/cube_corners.h"
#include "render/software/screen_space.h"

typedef struct CubeOutline {
    bool projected; // false if the cube reaches behind the near plane; only `facing` is set then
    Points corners;
    float left, top, right, bottom;
    float farthest; // depth
    float margin;
    // A bit for each face, +X -X +Y -Y +Z -Z. The second has those that are edge on too.
    uint32_t facing, nearly_facing;
} CubeOutline;

void cube_outline(const Transform *transform, const Viewpoint *viewpoint, const ScreenSpace *screen,
                  CubeOutline *outline);

// A bit for each triangle that is turned to the eye and may touch a pixel that isn't covered yet.
uint32_t cube_visible_triangles(const CubeOutline *outline, const ScreenSpace *screen,
                                const CoverageMask *mask);

// Covers the pixels that a projected cube certainly hides.
void cube_cover(const CubeOutline *outline, const ScreenSpace *screen, CoverageMask *mask);
