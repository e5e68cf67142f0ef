// A crowd of moving objects, for the generated scenes.
#pragma once

#include "scene/object.h"

// Puts object `index` of `count` in its own cell of 3 x 3 x 3, where it tumbles and circles.
void field_place(Object *object, uint32_t index, uint32_t count, GRand *random);
