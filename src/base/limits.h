// What mipwalk refuses before it allocates. docs/limits.md lists these for users.
#pragma once

#include "base/error.h"

#include <stdint.h>

enum {
    LIMIT_IMAGE_SIDE = 32768,
    LIMIT_IMAGE_LAYERS = 2048,
    LIMIT_FRAME_SIDE = 16384,
    LIMIT_OBJECTS = 2000000,
    LIMIT_MATERIALS = 65536,
    LIMIT_MODEL_PIECES = 1 << 24, // primitives, times the nodes that pose them
    LIMIT_MESH_SIZE = 1 << 30,    // vertices or indices; 32 bits then count all of a mesh's
    LIMIT_MORPH_TARGETS = 256,    // of one mesh, with a weight that is not 0
    LIMIT_OBJ_LINE = 1 << 20,
    LIMIT_CONCAVE_CORNERS = 16384,
    LIMIT_JSON_DEPTH = 32,
    LIMIT_DEFAULT_BUDGET_MIB = 4096,
};

// The most bytes that one file, or one decoded image, may take, and that background work
// reserves at once. Set it before threads start.
void limits_set_budget(uint64_t bytes);
uint64_t limits_budget(void);

// Fails, naming --max-memory, when `bytes` is over the budget. `what` reads like "the image".
bool limits_check_budget(uint64_t bytes, const char *what, Error *error);
