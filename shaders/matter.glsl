// What a surface is made of at one fragment, beyond its base colour: each number times its map.

struct Matter {
    float metallic, roughness;
    float occlusion; // 1 in the open
    vec3 emission;
    vec3 specular; // what it reflects head on, as far as it is no metal
};

// Maps that are packed in one image have one unit, and share a lookup.
struct LastLookup {
    int unit;
    vec4 texel;
};

float packed_value(int unit, vec4 channel, inout LastLookup last) {
    if (unit != last.unit) {
        last = LastLookup(unit, sample_map(unit));
    }
    return dot(last.texel, channel);
}

Matter read_matter() {
    vec4 factors = material_factors;
    Matter matter = Matter(factors.x, factors.y, 1.0, material_emission, material_specular);
    LastLookup last = LastLookup(-1, vec4(0.0));
#ifdef METALLIC_MAP
    matter.metallic *= packed_value(METALLIC_MAP, first.metallic_channel, last);
#endif
#ifdef ROUGHNESS_MAP
    float stored = packed_value(ROUGHNESS_MAP, first.roughness_channel, last);
#ifdef ROUGHNESS_IS_GLOSS
    stored = 1.0 - factors.z * stored;
#endif
    matter.roughness *= stored;
#endif
#ifdef OCCLUSION_MAP
    matter.occlusion = mix(1.0, packed_value(OCCLUSION_MAP, first.occlusion_channel, last), factors.w);
#endif
#ifdef EMISSIVE_MAP
    matter.emission *= sample_map(EMISSIVE_MAP).rgb;
#endif
#ifdef SPECULAR_MAP
    matter.specular *= sample_map(SPECULAR_MAP).rgb;
#endif
    matter.metallic = clamp(matter.metallic, 0.0, 1.0);
    matter.roughness = clamp(matter.roughness, 0.0, 1.0);
    matter.occlusion = clamp(matter.occlusion, 0.0, 1.0);
    matter.specular = clamp(matter.specular, 0.0, 1.0);
    return matter;
}
