#version 450 core
// Builds one level of the depth pyramid. Depth is reversed, so the farthest is the least.
#include "cull.glsl"

layout(local_size_x = PYRAMID_GROUP_SIDE, local_size_y = PYRAMID_GROUP_SIDE) in;

float finer_depth(ivec2 at) {
    if (cull.level > 0) {
        return pyramid[cell_index(cull.level - 1, at)];
    }
    float farthest = 1.0;
    // With one sample, `i` is the level 0 of a plain texture.
    for (int i = 0; i < view.samples; i++) {
        farthest = min(farthest, texelFetch(depths, min(at, ivec2(view.frame_size) - 1), i).r);
    }
    return farthest;
}

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(cell, cull.levels[cull.level].xy))) {
        float farthest = 1.0;
        for (int i = 0; i < 4; i++) {
            farthest = min(farthest, finer_depth(2 * cell + ivec2(i % 2, i / 2)));
        }
        pyramid[cell_index(cull.level, cell)] = farthest;
    }
}
