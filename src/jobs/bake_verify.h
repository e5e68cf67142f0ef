// Draws a terrain live and from its baked file, and measures the difference.
#pragma once

#include "scene/scene.h"
#include "terrain/export.h"

enum { VERIFY_VIEWS = 3 };

typedef struct Difference {
    const char *view;
    uint64_t pixels; // that show the terrain; with none, nothing below is set
    double mean;     // over those pixels' sRGB channels, out of 255
    uint32_t worst;
} Difference;

// Reads the file back as a viewer would. `scene` gives the camera and the light, but its objects
// are left out. Makes an OpenGL context of its own. The bake is of colours or normals.
bool bake_verify(const Scene *scene, const Baker *baker, const BakeOutput *output,
                 Difference differences[VERIFY_VIEWS], Error *error);
