#version 450 core
// Turns sorted keys into the instances of one draw command.
#include "motion.glsl"
#include "sort.glsl"

layout(local_size_x = PLACE_GROUP_SIZE) in;

bool is_seen(uint unit) {
    return unit < sort.object_count && keys[unit].x != UNSEEN;
}

void main() {
    uint unit = gl_GlobalInvocationID.x;
    if (is_seen(unit)) {
        write_instance(unit, keys[unit].y, object_position(keys[unit].y));
        if (!is_seen(unit + 1u)) {
            commands[0].instance_count = unit + 1u;
        }
    } else if (unit == 0u) {
        commands[0].instance_count = 0u;
    }
}
