// Holds a C struct against the driver's offsets for the matching shader block.
#pragma once

#include "gpu/program.h"

#include <stddef.h>

typedef struct LayoutField {
    const char *name; // in OpenGL's spelling: "View.eye", "objects[0].scale"
    size_t offset;
    size_t stride; // of an array of numbers or vectors; else 0
} LayoutField;

typedef struct Layout {
    const char *block;
    bool is_storage;
    // Of a uniform block. Of a storage block, which is one open array, of an element.
    size_t size;
    const LayoutField *fields; // ends with a NULL name
} Layout;

// Fails if the program lacks the block, or reports a member that is elsewhere or not listed.
bool layout_check(const Layout *layout, const Program *program, Error *error);
