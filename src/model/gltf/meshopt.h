// EXT_meshopt_compression, through meshoptimizer.
#pragma once

#include "json/json.h"

typedef enum MeshoptMode { MESHOPT_ATTRIBUTES, MESHOPT_TRIANGLES, MESHOPT_INDICES } MeshoptMode;
typedef enum MeshoptFilter {
    MESHOPT_NO_FILTER,
    MESHOPT_OCTAHEDRAL,
    MESHOPT_QUATERNION,
    MESHOPT_EXPONENTIAL,
} MeshoptFilter;

typedef struct Meshopt {
    MeshoptMode mode;
    MeshoptFilter filter;
    uint32_t count, stride; // their product fits too
    const uint8_t *source;
    size_t source_size;
    uint8_t *target; // of count * stride bytes
} Meshopt;

// Reads the first four fields from a view's entry for the extension.
bool meshopt_read(const Json *extension, Meshopt *packed, Error *error);
// False if the source is damaged. Safe on any thread.
bool meshopt_unpack(const Meshopt *packed);
