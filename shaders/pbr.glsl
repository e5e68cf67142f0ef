// The light that a physically based surface sends to the eye, from the sky and from the directional
// light. render/sky_light.c makes the three textures, and docs/shading.md gives the reasons.

layout(binding = UNIT_SKY_SPECULAR) uniform samplerCubeArray sky_specular;
layout(binding = UNIT_SKY_IRRADIANCE) uniform samplerCubeArray sky_irradiance; // over pi
layout(binding = UNIT_BRDF_TABLE) uniform sampler2D brdf_table;

// A light with no size would make no highlight at all on a perfect mirror.
const float LEAST_ROUGHNESS = 0.045;

// The shares of an even light that come back to the eye. For white they add up to 1.
struct Reflectance {
    vec3 once;  // off one facet
    vec3 again; // off several, which is what keeps a rough metal bright
    vec3 diffuse;
};

// `table` holds what one bounce returns: x for each unit of `head_on`, and y regardless.
Reflectance reflectance_of(vec3 head_on, vec3 body, vec2 table) {
    vec3 once = head_on * table.x + table.y;
    float missed = 1.0 - table.x - table.y;
    vec3 mean = mix(head_on, vec3(1.0), 1.0 / 21.0); // of Schlick's curve, over all directions
    vec3 again = once * mean * missed / (1.0 - mean * missed);
    vec3 both = once + again;
    return Reflectance(once, again, body * (1.0 - max(both.r, max(both.g, both.b))));
}

Reflectance surface_reflectance(vec3 color, Matter matter, float n_v) {
    const float side = float(BRDF_TABLE_SIDE);
    vec2 place = (vec2(sqrt(n_v), matter.roughness) * (side - 1.0) + 0.5) / side;
    vec2 table = textureLod(brdf_table, place, 0.0).xy;
    Reflectance plain = reflectance_of(matter.specular, color, table);
    Reflectance metal = reflectance_of(min(color, 1.0), vec3(0.0), table);
    return Reflectance(mix(plain.once, metal.once, matter.metallic),
                       mix(plain.again, metal.again, matter.metallic),
                       mix(plain.diffuse, metal.diffuse, matter.metallic));
}

// The sky as a surface of that roughness mirrors it. Past the last level lies the irradiance.
vec3 mirrored_sky(vec3 normal, vec3 to_eye, float roughness, vec3 irradiance) {
    // A rough surface's lobe leans from the mirror's direction towards the normal.
    float alpha = roughness * roughness;
    vec3 direction = mix(normal, reflect(-to_eye, normal), (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha));
    float level = log2(1.0 + roughness / SKY_ROUGHNESS_SCALE) / log2(SKY_ROUGHNESS_GROWTH);
    const float last = SKY_ROUGHNESS_SCALE * (pow(SKY_ROUGHNESS_GROWTH, float(SKY_LEVELS - 1)) - 1.0);
    return mix(textureLod(sky_specular, in_sky(direction), level).rgb, irradiance,
               max(roughness - last, 0.0) / (1.0 - last));
}

// Occlusion is baked for diffuse light. A narrow lobe that leaves along the normal escapes more.
float specular_occlusion(Matter matter, float n_v) {
    float power = exp2(-16.0 * matter.roughness - 1.0);
    return clamp(pow(n_v + matter.occlusion, power) - 1.0 + matter.occlusion, 0.0, 1.0);
}

vec3 from_sky(Reflectance shares, Matter matter, vec3 normal, vec3 to_eye, float n_v) {
    vec3 irradiance = textureLod(sky_irradiance, in_sky(normal), 0.0).rgb;
    vec3 mirrored = mirrored_sky(normal, to_eye, matter.roughness, irradiance);
#ifdef OCCLUSION_MAP
    mirrored *= specular_occlusion(matter, n_v);
    irradiance *= matter.occlusion;
#endif
    return shares.once * mirrored + (shares.again + shares.diffuse) * irradiance;
}

vec3 from_light(Reflectance shares, vec3 color, Matter matter, vec3 normal, vec3 to_eye, float n_v) {
    vec3 to_light = view.light.xyz;
    vec3 halfway = normalize(to_eye + to_light + 1e-6 * normal); // even if the two are opposite
    float n_l = max(dot(normal, to_light), 0.0);
    float roughness = max(matter.roughness, LEAST_ROUGHNESS);
    float alpha = roughness * roughness;
    vec3 head_on = mix(matter.specular, color, matter.metallic);
    vec3 fresnel = mix(head_on, vec3(1.0), grazing_share(dot(to_eye, halfway)));
    vec3 once = fresnel * facet_density(normal, halfway, alpha) * facet_visibility(n_v, n_l, alpha);
    return (once + (shares.again + shares.diffuse) / PI) * n_l * view.light_intensity;
}

vec3 reflected_light(vec3 color, Matter matter, vec3 normal, vec3 to_eye, float unshadowed) {
    // A normal map, or a coarse mesh, can turn a normal away from the eye.
    float n_v = clamp(dot(normal, to_eye), 1e-4, 1.0);
    Reflectance shares = surface_reflectance(color, matter, n_v);
    return from_sky(shares, matter, normal, to_eye, n_v) +
           from_light(shares, color, matter, normal, to_eye, n_v) * unshadowed;
}
