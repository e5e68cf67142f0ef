#version 450 core
// Gives each blended object a key to be sorted by.
#include "motion.glsl"
#include "sort.glsl"

layout(local_size_x = PLACE_GROUP_SIZE) in;

void main() {
    uint id = gl_GlobalInvocationID.x;
    uint order = UNSEEN;
    if (id < sort.object_count) {
        vec3 position = object_position(id);
        if (in_frustum(position, objects[id].radius)) {
            // A model's mesh may lie far from its object's position.
            vec3 middle = position + object_rotation(id) * (sort.box_center * objects[id].scale);
            // Bits that sort as the float does.
            uint bits = floatBitsToUint(-(view.view_projection * vec4(middle, 1.0)).w);
            order = min(bits >> 31 != 0u ? ~bits : bits | (1u << 31), UNSEEN - 1u);
        }
    }
    keys[id] = uvec2(order, id);
}
