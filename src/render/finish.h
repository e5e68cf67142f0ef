// One material on one kind of mesh: which image each texture unit holds, and the numbers that the
// shaders read.
#pragma once

#include "render/blocks.h"
#include "render/world_desc.h"

enum { MOST_UNITS = SLOT_COUNT + MATERIAL_MAX_LAYERS + TERRAIN_MAX_SPLATS, NO_UNIT = UINT8_MAX };

typedef enum UnitUse {
    UNIT_FOR_SLOT,
    UNIT_FOR_LAYER,
    UNIT_FOR_TERRAIN_LAYER,
    UNIT_FOR_SPLAT
} UnitUse;

typedef struct TextureUnit {
    const Texture *texture; // only unit 0 may have none
    const Sampling *sampling;
    const Slot *slot; // that places it; NULL unless it is for a slot
    UnitUse use;
    uint32_t index; // a SlotKind, or which layer or splat map
} TextureUnit;

typedef struct Finish {
    const Material *material;
    const Terrain *terrain;
    bool for_model; // a model's UVs follow the material's uv_origin, and a shape's don't
    Blend blend;    // never BLEND_AUTO
    bool reads_stream[STREAM_COUNT];
    // Only the images that are there get a unit, in the order that shaders/material.glsl counts on:
    // the base colour and its layers (or a terrain's first layer), the other slots, and the splat
    // maps.
    uint32_t unit_count;
    TextureUnit units[MOST_UNITS];
    uint8_t slot_units[SLOT_COUNT]; // or NO_UNIT; the slots of a packed image share one
} Finish;

Finish finish_of(const WorldDesc *desc, uint32_t material_index, bool for_model);

// How many of the units have that use.
uint32_t finish_count_units(const Finish *finish, UnitUse use);
// The unit that holds a slot's image, or NULL.
static inline const TextureUnit *finish_unit_of(const Finish *finish, SlotKind kind) {
    return finish->slot_units[kind] == NO_UNIT ? NULL : &finish->units[finish->slot_units[kind]];
}
// The channel that a slot with an image reads; SLOT_RGBA only if it reads all four.
SlotChannel finish_slot_channel(const Finish *finish, SlotKind kind);
// The channel that a unit gives as grey; SLOT_RGBA if it gives all four.
SlotChannel finish_unit_channel(const Finish *finish, uint32_t unit);

static inline size_t material_block_size(const Finish *finish) {
    return sizeof(MaterialBlock) + finish->unit_count * sizeof(UnitBlock);
}

// Fills a zeroed block of material_block_size, all but the units' `array_layer`.
void finish_write_block(const Finish *finish, MaterialBlock *block);
