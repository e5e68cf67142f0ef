// Where an object is at a time. scene/object.c does the same on the CPU.

// Matches MovingObject in render/cull_gpu.c. Arrays of floats pack tightly, where vec3 would not.
struct Object {
    float position[3], scale[3], rotation[3], spin[3], orbit_center[3], orbit_axis[3];
    float orbit_speed;
    float radius;
    uint batch, index;
};

vec3 vector(float xyz[3]) {
    return vec3(xyz[0], xyz[1], xyz[2]);
}

// A GPU's sine is accurate only near 0.
vec3 reduced_radians(vec3 angles) {
    return radians(angles - 360.0 * round(angles / 360.0));
}

vec3 object_position(Object object, float time) {
    if (object.orbit_speed == 0.0) {
        return vector(object.position);
    }
    float angle = reduced_radians(vec3(object.orbit_speed * time)).x;
    vec3 axis = vector(object.orbit_axis);
    vec3 arm = vector(object.position) - vector(object.orbit_center);
    vec3 along = axis * dot(axis, arm);
    return vector(object.orbit_center) + along + (arm - along) * cos(angle) +
           cross(axis, arm) * sin(angle);
}

// Scale, then turns about X, Y and Z.
mat3 object_basis(Object object, float time) {
    vec3 angles = reduced_radians(vector(object.rotation) + vector(object.spin) * time);
    vec3 s = sin(angles);
    vec3 c = cos(angles);
    mat3 turn = mat3(c.z, s.z, 0.0, -s.z, c.z, 0.0, 0.0, 0.0, 1.0) *
                mat3(c.y, 0.0, -s.y, 0.0, 1.0, 0.0, s.y, 0.0, c.y) *
                mat3(1.0, 0.0, 0.0, 0.0, c.x, s.x, 0.0, -s.x, c.x);
    return mat3(turn[0] * object.scale[0], turn[1] * object.scale[1], turn[2] * object.scale[2]);
}
