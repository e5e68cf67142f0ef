// Joins an OBJ file's blocks, in their order, into one group of vertices and indices for each
// material that it uses.
#pragma once

#include "model/import.h"
#include "model/obj/block.h"

// An array whose growth is charged to the import.
typedef struct Pile {
    void *items;
    size_t count, room;
} Pile;

// One vertex of one group.
typedef struct KeyLink {
    uint32_t group;
    uint32_t number; // from 1; 0 is none
} KeyLink;

// In place of a normal's index, with the number of a smoothing group.
#define KEY_SMOOTH 0x80000000U

// A vertex, as indices from 1. Corners with the same indices share one.
typedef struct VertexKey {
    uint32_t of[OBJ_INDEXED_COUNT];
    KeyLink older; // with the same position
} VertexKey;

// A face of four corners or more, which has been cut into a fan.
typedef struct Fan {
    uint32_t first_index, corner_count;
} Fan;

typedef struct ObjGroup {
    char *material;               // NULL before any `usemtl`
    Pile keys;                    // of VertexKey
    Pile indices[TOPOLOGY_COUNT]; // of uint32_t
    Pile fans;                    // of Fan
    uint32_t part;                // in the model, once the materials are read
} ObjGroup;

typedef struct Gathered {
    Import *import;
    Pile values[OBJ_ATTRIBUTE_COUNT]; // of floats
    Pile newest;                      // of KeyLink, for each position
    GArray *groups;                   // of ObjGroup
    GHashTable *group_numbers;        // by material
    GPtrArray *libraries;             // the rest of each `mtllib` line
    // A face may come before its vertices, so these are checked at the end.
    uint32_t highest[OBJ_INDEXED_COUNT], highest_lines[OBJ_INDEXED_COUNT];
    uint32_t line_count, group, smoothing;
    bool starts_mesh, has_smoothing;
    size_t most_positions;
} Gathered;

static inline ObjGroup *gathered_group(const Gathered *gathered, uint32_t index) {
    return &g_array_index(gathered->groups, ObjGroup, index);
}

static inline VertexKey *gathered_key(const Gathered *gathered, KeyLink link) {
    return (VertexKey *)gathered_group(gathered, link.group)->keys.items + link.number - 1;
}

static inline size_t gathered_count(const Gathered *gathered, ObjAttribute attribute) {
    return gathered->values[attribute].count / attribute_floats(attribute);
}

Gathered gather_start(Import *import, size_t file_size);
void gather_clear(Gathered *gathered);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gathered, gather_clear)

bool gather_block(Gathered *gathered, const Block *block, Error *error);
// Checks the indices, and puts each group's all in its first pile.
bool gather_finish(Gathered *gathered, Error *error);
