#version 450 core
// Moves one object, tests it, and adds it to its batch's indirect draw if it may be seen.
#include "cull.glsl"
#include "motion.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;

struct Instance {
    float rows[12];
    uint object;
};

struct DrawCommand {
    uint index_count, instance_count, first_index, base_vertex, base_instance;
};

layout(std430, binding = STORAGE_OBJECTS) readonly buffer Objects {
    Object objects[];
};
layout(std430, binding = STORAGE_INSTANCES) writeonly buffer Instances {
    Instance instances[];
};
layout(std430, binding = STORAGE_COMMANDS) buffer Commands {
    DrawCommand commands[];
};
layout(std430, binding = STORAGE_WAS_VISIBLE) buffer WasVisible {
    uint was_visible[];
};

bool in_frustum(vec3 center, float radius) {
    bool inside = true;
    for (int i = 0; i < 6; i++) {
        inside = inside && dot(cull.planes[i], vec4(center, 1.0)) >= -radius;
    }
    return inside;
}

bool is_hidden(vec3 center, float radius) {
    vec4 clip = view.view_projection * vec4(center, 1.0);
    float nearest = clip.w - radius;
    float farthest = clip.w + radius;
    if (nearest <= cull.near) {
        return false;
    }
    // The pixels of the box round the sphere: each side reaches furthest at one of its two ends.
    vec2 middle = 0.5 * cull.frame_size;
    vec2 low = clip.xy * middle - radius * cull.focal;
    vec2 high = clip.xy * middle + radius * cull.focal;
    ivec2 first = ivec2(clamp(middle + min(low / nearest, low / farthest), vec2(0.0), cull.frame_size - 1.0));
    ivec2 last = ivec2(clamp(middle + max(high / nearest, high / farthest), vec2(0.0), cull.frame_size - 1.0));

    // At this level they lie within 3 x 3 cells.
    int level = max(findMSB(max(last.x - first.x, last.y - first.y)) - 1, 0);
    first >>= level + 1;
    last >>= level + 1;
    float behind = 1.0;
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            behind = min(behind, pyramid[cell_index(level, ivec2(x, y))]);
        }
    }
    return cull.near / nearest < behind;
}

void add_instance(Object object, vec3 position) {
    uint slot = commands[object.batch].base_instance +
                atomicAdd(commands[object.batch].instance_count, 1u);
    mat3 basis = object_basis(object, cull.time);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            instances[slot].rows[4 * row + column] = basis[column][row];
        }
        instances[slot].rows[4 * row + 3] = position[row];
    }
    instances[slot].object = object.index;
}

void main() {
    uint id = gl_GlobalInvocationID.x;
    if (id >= cull.object_count || (cull.phase == PHASE_SEEN_BEFORE && was_visible[id] == 0u)) {
        return;
    }
    Object object = objects[id];
    vec3 position = object_position(object, cull.time);
    bool draw = in_frustum(position, object.radius);
    if (cull.phase == PHASE_NEWLY_SEEN) {
        bool visible = draw && !is_hidden(position, object.radius);
        draw = visible && was_visible[id] == 0u;
        was_visible[id] = uint(visible);
    }
    if (draw) {
        add_instance(object, position);
    }
}
