// Shadows from the directional light. render/shadows.c has drawn the depth of what that light sees.

#ifdef SHADOWS
layout(binding = UNIT_SHADOW_MAP) uniform sampler2DShadow shadow_map;
#endif

// How much of the light reaches this fragment, from 0 to 1. `normal` is the mesh's, with no bumps.
float light_reaching(vec3 normal) {
#ifdef SHADOWS
    // A slanted surface is nearer the light on one side of a texel than on the other, and would
    // shade itself in stripes. So the point that is looked up hovers over it.
    float facing = dot(normal, view.light.xyz);
    float slant = sqrt(max(1.0 - facing * facing, 0.0)) * (facing < 0.0 ? -1.0 : 1.0);
    vec3 hovering = covered_position + (2.0 * slant * normal + view.light.xyz) * view.shadow_texel;
    vec3 place = (view.to_shadow_map * vec4(hovering, 1.0)).xyz;
    place.z = max(place.z, 0.0); // a floor may go on past the map's far end

    // Each lookup compares four texels and blends the answers. Four of those cover 3 x 3.
    vec2 aside = vec2(0.5, -0.5) / vec2(textureSize(shadow_map, 0));
    return 0.25 * (textureLod(shadow_map, place + vec3(aside.xx, 0.0), 0.0) +
                   textureLod(shadow_map, place + vec3(aside.xy, 0.0), 0.0) +
                   textureLod(shadow_map, place + vec3(aside.yx, 0.0), 0.0) +
                   textureLod(shadow_map, place + vec3(aside.yy, 0.0), 0.0));
#else
    return 1.0;
#endif
}
