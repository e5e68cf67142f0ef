// What one draw call binds: a program, textures, samplers and a range of the materials' buffer.
// Materials that differ only in numbers share a surface. So do blended ones whose textures fit the
// same array textures, since blended objects cannot be regrouped by texture.
#pragma once

#include "render/finish.h"
#include "render/layer_stacks.h"
#include "render/viewpoint.h"

// Each is NULL until first needed.
typedef struct SurfacePrograms {
    const Program *of[EFFECT_COUNT];
} SurfacePrograms;

typedef struct Surface {
    Finish finish; // of its first material, for all that they share
    uint32_t material_count;
    bool all_white;
    bool takes_shadows;
    bool may_be_reflected;
    Sky sky;
    Texture *arrays[MOST_UNITS]; // all NULL if its materials have the same textures
    bool has_arrays;
    LayerStacks terrain;          // if it shows a terrain's layers
    Sampler samplers[MOST_UNITS]; // borrowed from Surfaces
    Buffer materials;             // a MaterialBlock for each
    bool lacks_normals;           // on one of the meshes that it is drawn on
    SurfacePrograms programs, line_programs;
} Surface;

// Where a material went.
typedef struct SurfacePlace {
    uint32_t surface, index;
} SurfacePlace;

typedef struct Surfaces {
    GArray *list;         // of Surface, in the order of their first materials
    SurfacePlace *places; // by place_number; set for those that an object uses
    Buffer materials;
    GHashTable *samplers; // one for each different Sampling
} Surfaces;

Surfaces surfaces_create(const WorldDesc *desc);
void surfaces_destroy(Surfaces *surfaces);
// Fails, naming the material, if a surface reads more textures than a fragment shader can.
bool surfaces_check_units(const Surfaces *surfaces, Error *error);

static inline uint32_t place_number(uint32_t material, bool for_model) {
    return 2 * material + for_model;
}

static inline const SurfacePlace *surface_place(const Surfaces *surfaces, const Scene *scene,
                                                const Object *object) {
    const bool for_model = scene_mesh(scene, object->mesh)->from_model;
    return &surfaces->places[place_number(object->material, for_model)];
}

static inline bool surface_blends(const Surface *surface) {
    return surface->finish.blend >= BLEND_ALPHA;
}

void surface_bind(const Surface *surface);
