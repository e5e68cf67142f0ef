// What the culling shaders share. Matches CullBlock in render/blocks.h.
#include "view.glsl"

layout(std140, binding = BLOCK_DISPATCH) uniform Cull {
    ivec4 levels[PYRAMID_MAX_LEVELS]; // width, height, first cell
    int phase;
    int level; // the one being built
} cull;

#ifdef MULTISAMPLED
layout(binding = UNIT_DEPTH) uniform sampler2DMS depths;
#else
layout(binding = UNIT_DEPTH) uniform sampler2D depths;
#endif

// A cell of level n holds the farthest depth among 2^(n+1) x 2^(n+1) pixels.
layout(std430, binding = STORAGE_PYRAMID) buffer Pyramid {
    float pyramid[];
};

int cell_index(int level, ivec2 cell) {
    ivec2 inside = clamp(cell, ivec2(0), cull.levels[level].xy - 1);
    return cull.levels[level].z + inside.y * cull.levels[level].x + inside.x;
}
