#version 450 core
// How much of an even white light one bounce off the facets returns, for each angle of view (across:
// the root of N.V) and roughness (up). Schlick's formula is linear in the reflectance head on, so
// two numbers serve every material: x is multiplied by it, and y is added.
#include "bindings.h"
#include "brdf.glsl"

layout(location = 0) out vec4 fragment;

const int SAMPLES = 256;

// One of the facets that the eye sees, for two numbers from 0 to 1 (Dupuy and Benyoub, 2023).
// Stretched until alpha is 1, the facets form a dome, which mirrors a ray evenly over a cap.
vec3 visible_facet(vec3 to_eye, float alpha, vec2 choice) {
    vec3 stretched = normalize(vec3(to_eye.xy * alpha, to_eye.z));
    float height = mix(1.0, -stretched.z, choice.y);
    float angle = 2.0 * PI * choice.x;
    vec3 facet = stretched + vec3(sqrt(1.0 - height * height) * vec2(cos(angle), sin(angle)), height);
    return normalize(vec3(facet.xy * alpha, facet.z));
}

void main() {
    vec2 place = floor(gl_FragCoord.xy) / float(BRDF_TABLE_SIDE - 1);
    float n_v = max(place.x * place.x, 1e-4);
    float alpha = max(place.y * place.y, 1e-6);
    vec3 to_eye = vec3(sqrt(1.0 - n_v * n_v), 0.0, n_v);
    // The choice of facets has allowed for those that are hidden from the eye.
    float seen = 2.0 * n_v / (n_v + sqrt(mix(n_v * n_v, 1.0, alpha * alpha)));
    vec2 sum = vec2(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        vec2 choice = vec2(fract(float(i) * 0.618034), (float(i) + 0.5) / float(SAMPLES));
        vec3 halfway = visible_facet(to_eye, alpha, choice);
        float n_l = max(reflect(-to_eye, halfway).z, 0.0);
        float unshadowed = 4.0 * n_v * n_l * facet_visibility(n_v, n_l, alpha) / seen;
        float grazing = grazing_share(dot(to_eye, halfway));
        sum += unshadowed * vec2(1.0 - grazing, grazing);
    }
    fragment = vec4(sum / float(SAMPLES), 0.0, 1.0);
}
