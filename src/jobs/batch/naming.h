// Finds the inputs of a batch, and names their outputs.
#pragma once

#include "jobs/batch/order.h"

// A Recipe for each file, with interned paths. `problems` gets a line, for g_free, for each input
// that has none. NULL if two inputs would get one output; `problems` then also names each such
// pair.
GArray *batch_recipes(const BatchOrder *order, GPtrArray *problems);
