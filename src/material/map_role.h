// The words by which file names tell what a map is for: those of Poly Haven, ambientCG, Substance,
// Quixel, Unity, Unreal and Godot. docs/materials.md lists them.
#pragma once

#include "material/material.h"

enum { MAP_MOST_USES = 4 };

typedef enum MapKind {
    MAP_UNNAMED,
    MAP_FOR_SLOTS,
    MAP_PREVIEW,
    MAP_UNDRAWN, // such as a cavity map
} MapKind;

typedef struct MapUse {
    SlotKind slot;
    SlotChannel channel;
} MapUse;

// How readily a word means something else.
typedef enum Doubt {
    DOUBT_NONE,
    DOUBT_UNLESS_LAST, // "rough", in rough_stone.png
    DOUBT_ALWAYS,      // "metal", in rusty_metal.png
} Doubt;

typedef struct MapRole {
    MapKind kind;
    MapUse uses[MAP_MOST_USES];
    uint32_t use_count;
    NormalGreen green;
    Doubt doubt;
} MapRole;

// Both take lower-case letters with nothing between the words.

// "basecolor", "normalgl", "orm" or "metallicsmoothness". MAP_UNNAMED unless all of it is a role.
MapRole map_role_of(const char *phrase);
// Whether it tells only of a file's format or of its green, which it then sets.
bool map_word_qualifies(const char *word, NormalGreen *green);
