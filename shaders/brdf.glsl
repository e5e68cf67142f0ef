// The microfacet model of glTF. docs/shading.md gives each formula its reason.
// `alpha` is roughness squared. N is the normal, V points to the eye, L to the light, and H lies
// halfway between those two.

const float PI = 3.14159265;

// GGX: how many facets face along H. The sine comes from a cross product, since 1 - cos^2 has too
// few digits in a sharp highlight.
float facet_density(vec3 normal, vec3 halfway, float alpha) {
    vec3 sine = cross(normal, halfway);
    float lean = alpha * dot(normal, halfway);
    float root = alpha / (dot(sine, sine) + lean * lean);
    return root * root / PI;
}

// Height-correlated Smith: the share of them that both eye and light see, over 4 (N.V) (N.L).
float facet_visibility(float n_v, float n_l, float alpha) {
    float squared = alpha * alpha;
    return 0.5 / (n_l * sqrt(mix(n_v * n_v, 1.0, squared)) + n_v * sqrt(mix(n_l * n_l, 1.0, squared)));
}

// Schlick: how far a facet's reflectance has gone from its value head on to 1.
float grazing_share(float v_h) {
    float x = 1.0 - clamp(v_h, 0.0, 1.0);
    return x * x * x * x * x;
}
