#version 450 core
// Steps of Batcher's bitonic sort, which merges rising and falling runs into runs twice as long.
// Each thread orders one pair. Steps whose pairs lie within a tile run together in shared memory.
#include "sort.glsl"

layout(local_size_x = SORT_GROUP_SIZE) in;

const uint TILE = uint(SORT_TILE);
shared uvec2 tile[TILE];

// The lower of the two places that a thread compares.
uint pair_start(uint thread, uint stride) {
    return 2u * thread - (thread & (stride - 1u));
}

void order_pair(inout uvec2 first, inout uvec2 second, uint place, uint run) {
    bool falls = first.x > second.x || (first.x == second.x && first.y > second.y);
    if (falls == ((place & run) == 0u)) {
        uvec2 kept = first;
        first = second;
        second = kept;
    }
}

void main() {
    if (sort.stride >= TILE) {
        uint place = pair_start(gl_GlobalInvocationID.x, sort.stride);
        order_pair(keys[place], keys[place + sort.stride], place, sort.first_run);
    } else {
        uint start = gl_WorkGroupID.x * TILE;
        uint thread = gl_LocalInvocationID.x;
        tile[2u * thread] = keys[start + 2u * thread];
        tile[2u * thread + 1u] = keys[start + 2u * thread + 1u];
        for (uint run = sort.first_run; run <= sort.last_run; run *= 2u) {
            for (uint stride = min(run, TILE) / 2u; stride > 0u; stride /= 2u) {
                memoryBarrierShared();
                barrier();
                uint place = pair_start(thread, stride);
                order_pair(tile[place], tile[place + stride], start + place, run);
            }
        }
        // The last step's pair is this thread's own, and needs no barrier.
        keys[start + 2u * thread] = tile[2u * thread];
        keys[start + 2u * thread + 1u] = tile[2u * thread + 1u];
    }
}
