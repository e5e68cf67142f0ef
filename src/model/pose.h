// From a primitive's columns to a part's vertices: morphed, skinned and moved into the model.
#pragma once

#include "model/model.h"
#include "model/primitive.h"

enum { POSE_AT_ONCE = 256 };

// What can be wrong with the numbers, as bits.
typedef enum PoseFault {
    POSE_BAD_POSITION = 1,
    POSE_BAD_JOINT = 2,
    POSE_BAD_UV = 4, // which became 0
} PoseFault;

typedef struct Pose {
    const Placement *placement;
    const Primitive *primitive;
    uint32_t copy;
} Pose;

// Writes `count` vertices, at most POSE_AT_ONCE, from the primitive's `first` to the part's `at`.
// Returns PoseFaults.
uint32_t pose_vertices(Pose pose, uint32_t first, uint32_t count, const ModelPart *part,
                       uint32_t at);

// Whether the pose turns the primitive inside out, judged at one vertex.
bool pose_mirrors(Pose pose, uint32_t vertex);
