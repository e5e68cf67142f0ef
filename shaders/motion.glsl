// Where an object is at a time. scene/object.c does the same on the CPU.
// Angles are integers, with 2^32 to a turn.
#include "time.glsl"

// Matches MovingObject in render/blocks.h.
struct Object {
    vec3 position;
    float radius;
    uvec4 speed_low, speed_high; // about X, Y, Z and the orbit's axis, in 2^-64 turns a tick
    uvec3 rotation;
    uint index;
    vec3 scale;
    uint material;
    vec3 orbit_center;
    vec3 orbit_axis;
};

// Matches Instance in render/blocks.h. A vec4 would pad the struct to 64 bytes.
struct Instance {
    vec2 rows[6];
    uint object, material;
};

struct DrawCommand {
    uint index_count, instance_count, first_index;
    int base_vertex;
    uint base_instance;
};

layout(std430, binding = STORAGE_OBJECTS) readonly buffer Objects {
    Object objects[];
};
layout(std430, binding = STORAGE_INSTANCES) writeonly buffer Instances {
    Instance instances[];
};
layout(std430, binding = STORAGE_COMMANDS) writeonly buffer Commands {
    DrawCommand commands[];
};

// GLSL promises no accuracy for sin and cos. This takes out the nearest quarter turn, so that a
// right angle is exact, and Taylor's series does the rest to within 4e-7.
vec2 sine_and_cosine(uint angle) {
    uint quadrant = (angle + (1u << 29)) >> 30;
    float x = float(int(angle - (quadrant << 30))) * (6.28318531 / 4294967296.0);
    float x2 = x * x;
    vec2 both = vec2(x + x * x2 * (-1.0 / 6.0 + x2 * (1.0 / 120.0 - x2 / 5040.0)),
                     1.0 + x2 * (-0.5 + x2 * (1.0 / 24.0 + x2 * (-1.0 / 720.0 + x2 / 40320.0))));
    both = (quadrant & 1u) != 0u ? vec2(both.y, -both.x) : both;
    return (quadrant & 2u) != 0u ? -both : both;
}

vec3 object_position(uint id) {
    uint angle = turned(objects[id].speed_low.w, objects[id].speed_high.w);
    if (angle == 0u) {
        return objects[id].position;
    }
    vec2 turn = sine_and_cosine(angle);
    vec3 axis = objects[id].orbit_axis;
    vec3 arm = objects[id].position - objects[id].orbit_center;
    return objects[id].orbit_center + arm * turn.y + cross(axis, arm) * turn.x +
           axis * (dot(axis, arm) * (1.0 - turn.y));
}

// Turns about X, then Y, then Z.
mat3 object_rotation(uint id) {
    uvec3 low = objects[id].speed_low.xyz;
    uvec3 high = objects[id].speed_high.xyz;
    vec2 x = sine_and_cosine(objects[id].rotation.x + turned(low.x, high.x));
    vec2 y = sine_and_cosine(objects[id].rotation.y + turned(low.y, high.y));
    vec2 z = sine_and_cosine(objects[id].rotation.z + turned(low.z, high.z));
    vec3 s = vec3(x.x, y.x, z.x);
    vec3 c = vec3(x.y, y.y, z.y);
    return mat3(c.y * c.z, c.y * s.z, -s.y,
                s.x * s.y * c.z - c.x * s.z, s.x * s.y * s.z + c.x * c.z, s.x * c.y,
                c.x * s.y * c.z + s.x * s.z, c.x * s.y * s.z - s.x * c.z, c.x * c.y);
}

void write_instance(uint at, uint id, vec3 position) {
    mat3 rows = transpose(object_rotation(id));
    for (int i = 0; i < 3; i++) {
        vec3 row = rows[i] * objects[id].scale;
        instances[at].rows[2 * i] = row.xy;
        instances[at].rows[2 * i + 1] = vec2(row.z, position[i]);
    }
    instances[at].object = objects[id].index;
    instances[at].material = objects[id].material;
}
