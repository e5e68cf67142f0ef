// A glTF's accessors as columns.
#pragma once

#include "model/column.h"
#include "model/gltf/document.h"

// How many numbers an element may have.
typedef struct Widths {
    uint32_t least, most;
} Widths;

// The accessor whose index `reference` holds, with any sparse values put in. `column` is left alone
// if the reference is absent.
bool gltf_column(Gltf *gltf, Json reference, Widths widths, Column *column);

// From a "componentType". False for a number that is none.
bool gltf_number_type(uint32_t component_type, NumberType *type);
// Whether indices can have that type.
bool number_is_unsigned(NumberType type);
