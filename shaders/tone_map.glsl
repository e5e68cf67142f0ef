// From light of any brightness to what a screen can show. docs/shading.md compares the curves.

// Khronos PBR Neutral. Colours pass unchanged, less the 4% that a non-metal reflects, until their
// largest channel nears 1. That channel is then bent towards 1, and the others towards it.
vec3 neutral_curve(vec3 light) {
    const float reflected = 0.04, knee = 0.76, desaturation = 0.15;
    float least = min(light.r, min(light.g, light.b));
    light -= least < 2.0 * reflected ? least - least * least / (4.0 * reflected) : reflected;
    float peak = max(knee, max(light.r, max(light.g, light.b)));
    float bent = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(bent), light * (bent / peak), 1.0 / (desaturation * (peak - bent) + 1.0));
}

// Krzysztof Narkowicz's rational fit of the ACES filmic curve.
vec3 aces_curve(vec3 x) {
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

vec3 tone_map(vec3 light) {
    light = clamp(light, 0.0, 1e4);
#if defined(TONE_NEUTRAL)
    light = neutral_curve(light);
#elif defined(TONE_ACES)
    light = aces_curve(light);
#endif
    return min(light, 1.0);
}
