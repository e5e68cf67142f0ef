// What the name of a file, its folders and the files beside it say that it is for.
#pragma once

#include "check/purpose.h"

typedef struct NameHint {
    Purpose purpose; // with no role if the name has no word for one
    // The word cannot well mean anything else, so content that contradicts it is a fault. Any other
    // word counts only where the content bears it out.
    bool is_firm;
    bool says_bump;    // by which some mean heights, and others normals
    bool is_interface; // it lies in a folder of sprites, or is one state of a button
    NormalGreen green; // that the name says it has
} NameHint;

// The paths are interned, and should be all the images of their folders. The first `count` of them
// get a hint. Only the folders below its root, which is absolute, speak for a path; or its own
// folder, if it lies elsewhere. Free the result with g_free.
NameHint *name_hints_find(const char *const *paths, uint32_t path_count, const char *const *roots,
                          uint32_t count);

// The name of a normal map with its word for green, such as DX, turned into the other one. Free it
// with g_free.
char *name_with_other_green(const char *name, NormalGreen green);
