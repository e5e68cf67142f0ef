// What the culling shaders share. Matches CullBlock in render/cull_gpu.c.
#include "view.glsl"

layout(std140, binding = BLOCK_CULL) uniform Cull {
    vec4 planes[6];
    ivec4 levels[PYRAMID_MAX_LEVELS]; // width, height, first cell
    vec2 frame_size;
    vec2 focal; // pixels for one unit at distance 1
    float near;
    float time;
    uint object_count;
    int phase;
    int level; // the one being built
} cull;

// A cell of level n holds the farthest depth among 2^(n+1) x 2^(n+1) pixels.
layout(std430, binding = STORAGE_PYRAMID) buffer Pyramid {
    float pyramid[];
};

int cell_index(int level, ivec2 cell) {
    ivec2 inside = clamp(cell, ivec2(0), cull.levels[level].xy - 1);
    return cull.levels[level].z + inside.y * cull.levels[level].x + inside.x;
}
