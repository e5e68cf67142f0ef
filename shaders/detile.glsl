// Hex tiling. The plane is cut into hexagonal cells, each of which shows the image under a random
// shift, and up to three cells overlap at a point.
//
// A plain average of them would be paler than the image. So what is blended is each one's difference
// from the image's mean, under weights whose squares sum to 1, which keeps the variance (Heitz and
// Neyret, 2018). That is linear, and so is right at every mip level. No cell is turned, so a normal
// map's slopes and a rock's strata keep their direction.
#include "blends.h"

// The cells' middles form a lattice of equilateral triangles. These are the corners of one.
struct Cells {
    vec2 base;     // of the rhombus that it is a half of
    float is_far;  // 1 for the half that lacks the base
    vec3 weights;
};

const Cells ONE_CELL = Cells(vec2(0.0), 0.0, vec3(1.0, 0.0, 0.0));

// Their squares sum to about 1, and the least of them come smoothly to nothing.
vec3 blend_weights(vec3 strengths) {
    return max(normalize(strengths) - LEAST_WEIGHT, 0.0) / (1.0 - LEAST_WEIGHT);
}

Cells cells_at(vec2 uv) {
    vec2 skewed = vec2(uv.x - uv.y * 0.57735027, uv.y * 1.1547005) * CELLS_A_TILE;
    vec2 base = floor(skewed), part = skewed - base;
    float beyond = part.x + part.y - 1.0;
    vec3 nearness = beyond > 0.0 ? vec3(beyond, 1.0 - part.yx) : vec3(-beyond, part);
    vec3 cubed = nearness * nearness * nearness; // the seventh power keeps the overlaps narrow
    return Cells(base, float(beyond > 0.0), blend_weights(cubed * cubed * nearness));
}

// In tiles. The cell at the origin, and so ONE_CELL, has none.
vec2 cell_shift(Cells cells, int corner) {
    vec2 middle = cells.base + (corner == 0 ? vec2(cells.is_far) : vec2(corner == 1, corner == 2));
    uvec2 whole = uvec2(ivec2(middle));
    uint hash = whole.x * 0x9E3779B1u + whole.y * 0x85EBCA77u;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6Du;
    hash = (hash ^ hash >> 12) * 0x297A2D39u;
    hash = (hash ^ hash >> 15) & CELL_SHIFT_BITS;
    return vec2(hash & 0xFFFFu, hash >> 16) / 65536.0;
}

// A set of small numbers is a bit for each. llvmpipe runs both sides of an `if`, and leaves out only
// the turns of a loop. So lookups that may not be needed are the turns of a loop over such a set.
int those_with_weight(vec3 weights) {
    return int(dot(vec3(greaterThan(weights, vec3(0.0))), vec3(1.0, 2.0, 4.0)));
}

int take_first(inout int set) {
    int first_one = max(findLSB(set), 0);
    set &= set - 1;
    return first_one;
}

// AMD's Windows driver can pick the wrong component by a variable index.
float component(vec3 values, int index) {
    return index == 0 ? values.x : index == 1 ? values.y : values.z;
}

// The UV at which the cell with the most weight reads the image.
vec2 strongest_cell_uv(vec2 uv) {
    Cells cells = cells_at(uv);
    vec3 weights = cells.weights;
    return uv + cell_shift(cells, weights.x >= max(weights.y, weights.z) ? 0 : weights.y >= weights.z ? 1 : 2);
}
