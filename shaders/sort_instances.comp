#version 450 core
// Turns sorted keys into the instances of one draw command.
#include "motion.glsl"
#include "sort.glsl"

layout(local_size_x = PLACE_GROUP_SIZE) in;

bool is_seen(uint slot) {
    return slot < sort.object_count && keys[slot].x != UNSEEN;
}

void main() {
    uint slot = gl_GlobalInvocationID.x;
    if (is_seen(slot)) {
        write_instance(slot, keys[slot].y, object_position(keys[slot].y));
        if (!is_seen(slot + 1u)) {
            commands[0].instance_count = slot + 1u;
        }
    } else if (slot == 0u) {
        commands[0].instance_count = 0u;
    }
}
