#include "scene/object.h"

Object object_default(uint32_t mesh, uint32_t material) {
    return (Object){
        .scale = {1, 1, 1}, .orbit_axis = {0, 1, 0}, .mesh = mesh, .material = material};
}

// In radians. Whole turns go first, in double precision, so that motion stays smooth for days.
static float angle_at(float degrees, float speed, double time) {
    return (float)(fmod(degrees + speed * time, 360) * (G_PI / 180));
}

void object_position(const Object *object, double time, vec3 position) {
    glm_vec3_copy((float *)object->position, position);
    if (object->orbit_speed == 0) {
        return;
    }
    glm_vec3_sub(position, (float *)object->orbit_center, position);
    glm_vec3_rotate(position, angle_at(0, object->orbit_speed, time), (float *)object->orbit_axis);
    glm_vec3_add(position, (float *)object->orbit_center, position);
}

Transform object_transform(const Object *object, double time) {
    vec3 angles;
    for (size_t axis = 0; axis < 3; axis++) {
        angles[axis] = angle_at(object->rotation[axis], object->spin[axis], time);
    }
    mat4 turn; // Rz * Ry * Rx
    glm_euler_zyx(angles, turn);
    vec3 position;
    object_position(object, time, position);

    Transform transform;
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            transform.rows[row][column] = turn[column][row] * object->scale[column];
        }
        transform.rows[row][3] = position[row];
    }
    return transform;
}

float object_radius(const Object *object, const Mesh *mesh) {
    vec3 corner;
    for (size_t axis = 0; axis < 3; axis++) {
        corner[axis] = fmaxf(fabsf(mesh->low[axis]), fabsf(mesh->high[axis])) * object->scale[axis];
    }
    return glm_vec3_norm(corner);
}

// The box round the turned mesh, about the object's position.
static void turned_bounds(const Object *object, const Mesh *mesh, vec3 low, vec3 high) {
    const bool spins = object->spin[1] != 0;
    if (object->spin[0] != 0 || object->spin[2] != 0 || (spins && object->rotation[2] != 0)) {
        glm_vec3_fill(high, object_radius(object, mesh));
        glm_vec3_negate_to(high, low);
        return;
    }
    const Transform transform = object_transform(object, 0);
    glm_vec3_fill(low, FLT_MAX);
    glm_vec3_fill(high, -FLT_MAX);
    for (uint32_t corner = 0; corner < 8; corner++) {
        vec3 local;
        vec3 turned;
        for (uint32_t axis = 0; axis < 3; axis++) {
            local[axis] = corner >> axis & 1 ? mesh->high[axis] : mesh->low[axis];
        }
        for (size_t axis = 0; axis < 3; axis++) {
            turned[axis] = glm_vec3_dot((float *)transform.rows[axis], local);
        }
        if (spins) { // the corner sweeps a level circle
            const float reach = hypotf(turned[0], turned[2]);
            glm_vec3_minv(low, (vec3){-reach, turned[1], -reach}, low);
            turned[0] = turned[2] = reach;
        }
        glm_vec3_minv(low, turned, low);
        glm_vec3_maxv(high, turned, high);
    }
}

void object_bounds(const Object *object, const Mesh *mesh, vec3 low, vec3 high) {
    turned_bounds(object, mesh, low, high);
    vec3 center;
    glm_vec3_copy((float *)object->position, center);
    float radius = 0;
    if (object->orbit_speed != 0) {
        vec3 arm;
        glm_vec3_sub(center, (float *)object->orbit_center, arm);
        const float along = glm_vec3_dot(arm, (float *)object->orbit_axis);
        glm_vec3_muladds((float *)object->orbit_axis, -along, arm);
        glm_vec3_sub(center, arm, center);
        radius = glm_vec3_norm(arm);
    }
    for (size_t axis = 0; axis < 3; axis++) {
        const float reach = radius * sqrtf(fmaxf(1 - glm_pow2(object->orbit_axis[axis]), 0));
        low[axis] += center[axis] - reach;
        high[axis] += center[axis] + reach;
    }
}
