// A mesh as a glTF or FBX file has it, and where the file's nodes put it. All of it is borrowed.
#pragma once

#include "model/column.h"

#include <cglm/cglm.h>

// In glTF's order.
typedef enum PrimitiveMode {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_TRIANGLE_FAN,
} PrimitiveMode;

typedef enum Semantic {
    SEMANTIC_POSITION,
    SEMANTIC_NORMAL,
    SEMANTIC_TANGENT,
    SEMANTIC_COLOR, // linear, with or without alpha
    SEMANTIC_UV,    // these two are the sets that the part's UvPlan names
    SEMANTIC_SECOND_UV,
    SEMANTIC_COUNT,
} Semantic;

typedef struct VertexColumns {
    Column of[SEMANTIC_COUNT];
} VertexColumns;

// Four joints, and how much each moves the vertex.
typedef struct Influence {
    Column joints, weights;
} Influence;

enum { MOST_INFLUENCES = 8 };

// Each column but the indices has as many elements as the positions, and at most 4 numbers in one.
typedef struct Primitive {
    const char *name; // of its mesh, for errors
    uint32_t part;
    PrimitiveMode mode;
    Column indices; // absent: the vertices in their order. Not checked yet.
    VertexColumns vertices;
    VertexColumns *targets; // what each morph target adds
    uint32_t target_count;
    Influence *influences;
    uint32_t influence_count;
} Primitive;

typedef struct MorphWeight {
    uint32_t target;
    float weight;
} MorphWeight;

// A mesh in one pose, once for each matrix.
typedef struct Placement {
    const Primitive *primitives;
    uint32_t primitive_count;
    mat4 *matrices;
    uint32_t copies;
    const MorphWeight *morphs;
    uint32_t morph_count;
    // From the mesh into the model, by each joint. They replace `matrices` where a primitive has
    // influences.
    mat4 *joints;
    uint32_t joint_count;
} Placement;
