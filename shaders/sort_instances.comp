#version 450 core
// Turns sorted keys into the instances of one draw command.
#include "motion.glsl"
#include "sort.glsl"

layout(local_size_x = PLACE_GROUP_SIZE) in;

bool is_seen(uint at) {
    return at < sort.object_count && keys[at].x != UNSEEN;
}

void main() {
    uint at = gl_GlobalInvocationID.x;
    if (is_seen(at)) {
        write_instance(at, keys[at].y, object_position(keys[at].y));
        if (!is_seen(at + 1u)) {
            commands[0].instance_count = at + 1u;
        }
    } else if (at == 0u) {
        commands[0].instance_count = 0u;
    }
}
