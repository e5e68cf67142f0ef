#version 450 core
#define VARYING out
#include "surface.glsl"
#include "time.glsl"

layout(location = ATTRIBUTE_POSITION) in vec3 position;
layout(location = ATTRIBUTE_UV) in vec3 uv; // z is the cube's face
layout(location = ATTRIBUTE_NORMAL) in vec3 normal;
layout(location = ATTRIBUTE_TANGENT) in vec4 tangent;
// For each instance
layout(location = ATTRIBUTE_MATERIAL) in uint material_index; // among those of the draw
layout(location = ATTRIBUTE_ROW_X) in vec4 row_x;
layout(location = ATTRIBUTE_ROW_Y) in vec4 row_y;
layout(location = ATTRIBUTE_ROW_Z) in vec4 row_z;
layout(location = ATTRIBUTE_OBJECT) in uint object;
// For each vertex, in the optional streams
layout(location = ATTRIBUTE_COLOR) in vec4 color;
layout(location = ATTRIBUTE_SECOND_UV) in vec2 second_uv;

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

#ifdef WORLD_SPACE
#include "software_place.glsl"
#else
void place_in_world() {
    object_index = object;
    mat4x3 model = transpose(mat3x4(row_x, row_y, row_z));
    // `precise` fixes the order of the sum, so that the CPU can come to the same pixels.
    precise vec3 placed =
        model[0] * position.x + model[1] * position.y + model[2] * position.z + model[3];
    world_position = placed;

    // The cofactors keep normals upright under any scale, and exist where the inverse doesn't.
    mat3 cofactors =
        mat3(cross(model[1], model[2]), cross(model[2], model[0]), cross(model[0], model[1]));
    float handedness = dot(model[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    world_normal = normalize(cofactors * normal) * handedness;
#ifdef LACKS_NORMALS
    world_normal = normal == vec3(0.0) ? normal : world_normal;
#endif
    world_tangent = vec4(normalize(mat3(model) * tangent.xyz), tangent.w * handedness);
}
#endif

void read_material() {
    for (int unit = 0; unit < UNITS; unit++) {
#ifdef SECOND_UVS
        vec2 own = material.units[unit].uv_set == 0 ? uv.xy : second_uv;
#else
        vec2 own = uv.xy;
#endif
        vec4 matrix = material.units[unit].uv_matrix;
        vec2 mapped = matrix.xy * own.x + matrix.zw * own.y + material.units[unit].uv_offset;
#ifdef SCROLLS
        uvec4 speed = material.units[unit].scroll;
        ivec2 part = ivec2(turned(speed.x, speed.z), turned(speed.y, speed.w));
        mapped += vec2(part) / 4294967296.0 * material.units[unit].scroll_turn;
#endif
        places[unit] = UnitPlace(vec3(mapped, material.units[unit].array_layer));
    }
    material_color = material.color;
    normal_scale = material.normal_scale;
    alpha_cutoff = material.alpha_cutoff;
    alpha_compare = material.alpha_compare;
    reflectivity = material.reflectivity;
    bool is_shifted = material.units[0].uv_offset.x != 0.0 || material.units[0].scroll.xz != uvec2(0u);
    repeats_across = int(is_shifted || material.units[0].uv_matrix.x != 1.0);
#ifdef MANY_MATERIALS
    material_factors = material.factors;
    material_emission = material.emission;
    material_specular = material.specular;
#endif
}

void main() {
    place_in_world();
    gl_Position = view.view_projection * vec4(world_position, 1.0);
#ifdef CLIPPED
    gl_ClipDistance[0] = dot(view.planes[PLANE_MIRROR], vec4(world_position, 1.0));
#endif

    covered_position = world_position;
    from_eye = world_position - view.eye.xyz;
    read_material();
    strip_cell = uv.z;
    vertex_color = color;
}
