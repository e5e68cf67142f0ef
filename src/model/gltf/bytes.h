// The bytes of a glTF: its URIs, its buffers, and the views into those.
#pragma once

#include "model/gltf/document.h"

typedef struct BufferView {
    GBytes *buffer; // borrowed; NULL if the view was compressed
    const uint8_t *data;
    uint32_t size;
    uint32_t stride; // 0 for tightly packed
} BufferView;

// Notes every file that the document names in the trail, used or not.
void gltf_note_files(const Gltf *gltf);
// Decodes the views that have EXT_meshopt_compression, on all cores. Call it before gltf_view.
bool gltf_unpack_views(Gltf *gltf);

// Reads the view's buffer if this is its first use. NULL on failure.
const BufferView *gltf_view(Gltf *gltf, GltfItem *view);
// What a slot's `image` holds for an item of "images". NULL on failure.
const char *gltf_image(Gltf *gltf, GltfItem *image);
