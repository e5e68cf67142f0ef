// What `mipwalk info` says of a model.
#pragma once

#include "model/model.h"
#include "prepare/summary.h"

// One image file, however many slots it is in.
typedef struct ModelTexture {
    const char *image;
    GBytes *embedded; // borrowed from the model, or NULL
    Summary summary;
    char *failure; // why it has no summary, or NULL
} ModelTexture;

typedef struct ModelSummary {
    Model model;
    GArray *textures;  // of ModelTexture, in the order of their first use
    GHashTable *index; // from an image to its place in `textures`
    uint64_t vertices, elements[TOPOLOGY_COUNT];
    uint64_t mesh_bytes, texture_bytes; // on the GPU
} ModelSummary;

// Reads the model, and its images on all cores. A bad image is no failure. Clear it either way.
bool model_summary_load(const char *path, const Listener *listener, ModelSummary *summary,
                        Error *error);
void model_summary_clear(ModelSummary *summary);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ModelSummary, model_summary_clear)

// NULL for a slot with no image.
const ModelTexture *model_summary_texture(const ModelSummary *summary, const Slot *slot);
