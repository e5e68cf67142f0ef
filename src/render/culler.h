// Draws the objects of a pass that a viewpoint may see, and as few others as possible. world.c
// chooses one for each pass. The batches must outlive the culler.
#pragma once

#include "render/batches.h"

typedef struct Culler Culler;

struct Culler {
    bool (*draw)(Culler *culler, const Viewpoint *viewpoint, Error *error);
    void (*destroy)(Culler *culler);
};
