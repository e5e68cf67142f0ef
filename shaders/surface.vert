#version 450 core
#define VARYING out
#include "surface.glsl"

layout(location = ATTRIBUTE_POSITION) in vec3 position;
layout(location = ATTRIBUTE_UV) in vec3 uv; // z is the cube's face
layout(location = ATTRIBUTE_NORMAL) in vec3 normal;
layout(location = ATTRIBUTE_TANGENT) in vec4 tangent;
layout(location = ATTRIBUTE_COLOR) in vec4 color;
layout(location = ATTRIBUTE_TRANSFORM) in vec4 rows[3];
layout(location = ATTRIBUTE_OBJECT) in uint object;

// A mirror is drawn with several programs, which must agree on its depth.
invariant gl_Position;

void place_in_world() {
#ifdef WORLD_SPACE
    world_position = position;
    world_normal = normal;
    world_tangent = tangent;
#else
    mat4x3 model = transpose(mat3x4(rows[0], rows[1], rows[2]));
    // Summed in the order of render/cube_triangles.c, so that both give the same pixels.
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

void main() {
    place_in_world();
    gl_Position = view.view_projection * vec4(world_position, 1.0);
#ifdef CLIPPED
    gl_ClipDistance[0] = dot(view.clip_plane, vec4(world_position, 1.0));
#endif

    mesh_uv = uv.xy;
#ifdef TERRAIN
    tiled_uv = uv.xy * surface.terrain_size; // metres
#else
    tiled_uv = map_uv(surface.uv_maps[0], uv.xy);
#endif
    strip_cell = uv.z;
    vertex_color = color;
    object_index = object;
}
