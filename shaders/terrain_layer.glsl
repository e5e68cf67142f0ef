// One layer of a terrain at one point: seen from above or from three sides, and tiled or detiled.
// DETILED_LAYERS and TRIPLANAR_LAYERS have a bit for each layer that is. terrain/layer_lookup.c does
// the same on the CPU.

// A layer's image. Those of one size and format are the slices of one stack (render/layer_stacks.h).
struct LayerSheet {
    vec3 mean;
    float slice;
    float tiles_a_metre;
    int stack_members; // in the place of each stack's number: a bit for each layer in it
};

// The layers' colours come first, and then their reliefs (mip/relief.h).
const int COLOR_SHEETS = 0, RELIEF_SHEETS = TERRAIN_LAYERS;

layout(std140, binding = BLOCK_TERRAIN) uniform Terrain {
    LayerSheet sheets[2 * TERRAIN_LAYERS];
    float first_tile_metres;
    float bump_strength;
} terrain;

// Where a fragment lies. Its derivatives are taken once, since in a loop they are not defined.
struct Spot {
    vec3 metres, metres_dx, metres_dy; // from the terrain's corner, and down from a height of 0
    vec3 planes; // the weights of the views along X, Y and Z, whose squares sum to 1
};

Spot this_spot() {
    vec3 metres = vec3(places[0].xy * terrain.first_tile_metres, -world_position.y).xzy;
    vec3 facing = max(abs(normalize(world_normal)) - PLANE_CUTOFF, 0.0);
    return Spot(metres, dFdx(metres), dFdy(metres), blend_weights(facing * facing));
}

// An image stands upright on the sides.
vec2 seen_along(int axis, vec3 metres) {
    return axis == 0 ? metres.zy : axis == 1 ? metres.xz : metres.xy;
}

// Which way in the world a normal leans, from its lean to the image's right and top.
vec3 lean_along(int axis, vec2 lean) {
    return axis == 0 ? vec3(0.0, lean.yx) : axis == 1 ? vec3(lean.x, 0.0, -lean.y) : vec3(lean, 0.0);
}

// The difference from the sheet's mean; and in w, how much a relief's heights vary within the pixel.
vec4 sample_plane(sampler2DArray stack, int layer, LayerSheet sheet, Spot spot, int axis) {
    vec2 uv = seen_along(axis, spot.metres) * sheet.tiles_a_metre;
    vec2 uv_dx = seen_along(axis, spot.metres_dx) * sheet.tiles_a_metre;
    vec2 uv_dy = seen_along(axis, spot.metres_dy) * sheet.tiles_a_metre;
    Cells cells = ONE_CELL;
#ifdef DETILED_LAYERS
    if (((DETILED_LAYERS >> layer) & 1) != 0) {
        cells = cells_at(uv);
    }
#endif
    vec4 sum = vec4(0.0);
    int corners = those_with_weight(cells.weights);
    do {
        int corner = take_first(corners);
        vec4 texel = sample_slice(stack, vec3(uv + cell_shift(cells, corner), sheet.slice), uv_dx, uv_dy);
        float variance = max(0.25 * texel.a - (texel.b - 0.5) * (texel.b - 0.5), 0.0);
        sum += vec4(texel.rgb - sheet.mean, variance) * component(cells.weights, corner);
    } while (corners != 0);
    return sum;
}

// The planes blend as the cells do, so a cliff keeps its contrast. `lean` is for a relief.
vec4 sample_layer(sampler2DArray stack, int sheets, int layer, Spot spot, out vec3 lean) {
    LayerSheet sheet = terrain.sheets[sheets + layer];
    vec3 planes = vec3(0.0, 1.0, 0.0);
#ifdef TRIPLANAR_LAYERS
    planes = ((TRIPLANAR_LAYERS >> layer) & 1) != 0 ? spot.planes : planes;
#endif
    vec4 sum = vec4(sheet.mean, 0.0);
    lean = vec3(0.0);
    int axes = those_with_weight(planes);
    do {
        int axis = take_first(axes);
        float weight = component(planes, axis);
        vec4 apart = sample_plane(stack, layer, sheet, spot, axis);
        sum += apart * weight;
        lean += lean_along(axis, ((sheet.mean.xy + apart.xy) * 255.0 - 128.0) / 127.0) * weight;
    } while (axes != 0);
    return sum;
}
