// How the panel offers each material setting: under which task, with what hint and widget, and
// when.
#pragma once

#include "stage/stage.h"
#include "ui/gui/widgets.h"

// In the panel's order.
typedef enum RowTask {
    TASK_SHOWING,
    TASK_MAPS,
    TASK_SAMPLING,
    TASK_MIPS,
    TASK_BLENDING,
    TASK_LIGHTING,
    TASK_MAPPING,
    TASK_COUNT,
} RowTask;

extern const char *const TASK_TITLES[TASK_COUNT];

// What a stage has or does, which decides whether a row changes anything.
typedef enum Trait {
    TRAIT_SCENE = 1 << 0,   // a 3D view
    TRAIT_SAMPLES = 1 << 1, // a texture is read through its material's sampler
    TRAIT_TEXTURE = 1 << 2,
    TRAIT_ALPHA = 1 << 3,
    TRAIT_CUTOUT = 1 << 4,
    TRAIT_PADS = 1 << 5, // any view but the image's, which keeps to the stored texels
    TRAIT_BUMPS = 1 << 6,
    TRAIT_PBR = 1 << 7,
    TRAIT_SIMPLE = 1 << 8,
    TRAIT_SKY = 1 << 9,
    TRAIT_PROFILE = 1 << 10,
    TRAIT_COLORS = 1 << 11, // of vertices
    TRAIT_HDR = 1 << 12,
} Trait;

uint32_t stage_traits(const Stage *stage);

typedef struct SettingRow {
    const char *key;
    RowTask task;
    uint32_t needs; // bits of Trait, all of which must hold
    const char *hint;
    Slide range; // zeroed for a row with no slider
} SettingRow;

// One for each setting that has steps.
const SettingRow *setting_row(const Setting *setting);
