#include "model/gltf/meshopt.h"

#include <meshoptimizer.h>

enum { MOST_STRIDE = 256 };

// The extension's rules, which the library only asserts.
static bool is_possible(const Meshopt *packed) {
    const uint32_t stride = packed->stride;
    if (packed->mode != MESHOPT_ATTRIBUTES) {
        const bool is_whole = packed->mode == MESHOPT_INDICES || packed->count % 3 == 0;
        return (stride == 2 || stride == 4) && is_whole && packed->filter == MESHOPT_NO_FILTER;
    }
    switch (packed->filter) {
    case MESHOPT_OCTAHEDRAL: return stride == 4 || stride == 8;
    case MESHOPT_QUATERNION: return stride == 8;
    default: return stride % 4 == 0;
    }
}

bool meshopt_read(const Json *extension, Meshopt *packed, Error *error) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    int32_t mode = 0, filter = MESHOPT_NO_FILTER;
    packed->stride = 1;
    if (!json_require(*extension, "mode", error) || !json_require(*extension, "count", error) ||
        !json_choice(json_member(extension, "mode"), modes, &mode, error) ||
        !json_choice(json_member(extension, "filter"), filters, &filter, error) ||
        !json_count(json_member(extension, "byteStride"), 1, MOST_STRIDE, &packed->stride, error) ||
        !json_count(json_member(extension, "count"), 1, UINT32_MAX / packed->stride, &packed->count,
                    error)) {
        return false;
    }
    packed->mode = (MeshoptMode)mode;
    packed->filter = (MeshoptFilter)filter;
    return is_possible(packed) ||
           JSON_FAIL(*extension, error, "its mode, filter, count and byteStride do not agree");
}

bool meshopt_unpack(const Meshopt *packed) {
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *,
                                   size_t) = {[MESHOPT_ATTRIBUTES] = meshopt_decodeVertexBuffer,
                                              [MESHOPT_TRIANGLES] = meshopt_decodeIndexBuffer,
                                              [MESHOPT_INDICES] = meshopt_decodeIndexSequence};
    static void (*const filters[])(void *, size_t,
                                   size_t) = {[MESHOPT_OCTAHEDRAL] = meshopt_decodeFilterOct,
                                              [MESHOPT_QUATERNION] = meshopt_decodeFilterQuat,
                                              [MESHOPT_EXPONENTIAL] = meshopt_decodeFilterExp};
    if (decoders[packed->mode](packed->target, packed->count, packed->stride, packed->source,
                               packed->source_size) != 0) {
        return false;
    }
    if (packed->filter != MESHOPT_NO_FILTER) {
        filters[packed->filter](packed->target, packed->count, packed->stride);
    }
    return true;
}
