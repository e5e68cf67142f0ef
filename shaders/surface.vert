#version 450 core
#define VARYING out
#include "surface.glsl"

layout(location = ATTRIBUTE_POSITION) in vec3 position;
layout(location = ATTRIBUTE_UV) in vec3 uv; // z is the cube's face
layout(location = ATTRIBUTE_NORMAL) in vec3 normal;
layout(location = ATTRIBUTE_TANGENT) in vec4 tangent;
layout(location = ATTRIBUTE_COLOR) in vec4 color;
layout(location = ATTRIBUTE_MATERIAL) in uint material_index; // among those of the draw
#ifndef WORLD_SPACE
layout(location = ATTRIBUTE_ROW_X) in vec4 row_x;
layout(location = ATTRIBUTE_ROW_Y) in vec4 row_y;
layout(location = ATTRIBUTE_ROW_Z) in vec4 row_z;
layout(location = ATTRIBUTE_OBJECT) in uint object;
#endif

#ifdef MANY_MATERIALS
layout(std430, binding = STORAGE_MATERIALS) readonly buffer Materials {
    Material materials[];
};
#define material materials[material_index]
#else
#define material first
#endif

// A mirror's glass is drawn three times, by one program, and must come to the same depth.
invariant gl_Position;

void place_in_world() {
#ifdef WORLD_SPACE
    world_position = position;
    world_normal = normal;
    world_tangent = tangent;
    object_index = 0u;
#else
    object_index = object;
    mat4x3 model = transpose(mat3x4(row_x, row_y, row_z));
    // Summed in the order of render/software/cube_triangles.c, so that both give the same pixels.
    precise vec3 placed =
        model[0] * position.x + model[1] * position.y + model[2] * position.z + model[3];
    world_position = placed;

    // The cofactors keep normals upright under any scale, and exist where the inverse doesn't.
    mat3 cofactors =
        mat3(cross(model[1], model[2]), cross(model[2], model[0]), cross(model[0], model[1]));
    float handedness = dot(model[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    world_normal = normalize(cofactors * normal) * handedness;
    world_tangent = vec4(normalize(mat3(model) * tangent.xyz), tangent.w * handedness);
#endif
}

void read_material() {
    for (int slot = 0; slot < SLOTS; slot++) {
        vec4 matrix = material.slots[slot].uv_matrix;
        vec2 mapped = matrix.xy * uv.x + matrix.zw * uv.y + material.slots[slot].uv_offset;
        places[slot] = SlotPlace(vec3(mapped, material.slots[slot].layer));
    }
    material_color = material.color;
    normal_scale = material.normal_scale;
    alpha_cutoff = material.alpha_cutoff;
    alpha_compare = material.alpha_compare;
    reflectivity = material.reflectivity;
    tiles_across = material.slots[0].uv_matrix.x;
}

void main() {
    place_in_world();
    gl_Position = view.view_projection * vec4(world_position, 1.0);
#ifdef CLIPPED
    gl_ClipDistance[0] = dot(view.planes[PLANE_MIRROR], vec4(world_position, 1.0));
#endif

    read_material();
    strip_cell = uv.z;
    vertex_color = color;
}
