#version 450 core
// A work group takes one cluster: up to CLUSTER_SIZE objects of one batch. Each thread moves and
// tests an object, and those that may be seen become the instances of the cluster's draw command.
#include "cull.glsl"
#include "motion.glsl"

layout(local_size_x = CLUSTER_SIZE) in;

// Matches Cluster in render/blocks.h.
struct Cluster {
    vec3 box_center; // of its mesh
    uint first;
    vec3 box_reach;
    uint count;
};

layout(std430, binding = STORAGE_CLUSTERS) readonly buffer Clusters {
    Cluster clusters[];
};
layout(std430, binding = STORAGE_WAS_VISIBLE) buffer WasVisible {
    uint was_visible[];
};

#include "occlusion.glsl"

const uint WORDS = uint(CLUSTER_SIZE) / 32u;
shared uint drawn[WORDS]; // a bit for each thread

bool should_draw(uint id, Cluster cluster, out vec3 position) {
    position = vec3(0.0);
    if (cull.phase == PHASE_SEEN_BEFORE && was_visible[id] == 0u) {
        return false;
    }
    position = object_position(id);
    bool visible = in_frustum(position, objects[id].radius);
    if (cull.phase != PHASE_NEWLY_SEEN) {
        return visible;
    }
    visible = visible && !is_hidden(id, position, cluster.box_center, cluster.box_reach);
    bool is_new = visible && was_visible[id] == 0u;
    was_visible[id] = uint(visible);
    return is_new;
}

void main() {
    Cluster cluster = clusters[gl_WorkGroupID.x];
    uint thread = gl_LocalInvocationID.x;
    if (thread < WORDS) {
        drawn[thread] = 0u;
    }
    memoryBarrierShared();
    barrier();

    vec3 position = vec3(0.0);
    bool draw = thread < cluster.count && should_draw(cluster.first + thread, cluster, position);
    uint bit = 1u << (thread % 32u);
    if (draw) {
        atomicOr(drawn[thread / 32u], bit);
    }
    memoryBarrierShared();
    barrier();

    // Counting the bits before its own keeps the scene's order. With a shared counter the order
    // would change from frame to frame, and surfaces at one depth would flicker.
    int before = bitCount(drawn[thread / 32u] & (bit - 1u));
    for (uint word = 0u; word < thread / 32u; word++) {
        before += bitCount(drawn[word]);
    }
    if (draw) {
        write_instance(cluster.first + uint(before), cluster.first + thread, position);
    }
    if (thread == uint(CLUSTER_SIZE - 1)) {
        commands[gl_WorkGroupID.x].instance_count = uint(before) + uint(draw);
    }
}
