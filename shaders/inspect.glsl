// What the views other than `color` show, and what the pixel probe reads.
// FIRST_IMAGE is the first unit that has an image, which unit 0 need not.

// The frame encodes to sRGB, so a number that should arrive unchanged gets decoded first.
vec3 as_written(vec3 value) {
    return mix(value / 12.92, pow((max(value, 0.0) + 0.055) / 1.055, vec3(2.4)),
               greaterThan(value, vec3(0.04045)));
}

// What takes a unit's UV to its image's: a sixth across, in a strip of cube faces.
vec2 cell_size(int unit) {
#ifdef STRIP_UNITS
    if (((STRIP_UNITS >> unit) & 1) != 0) {
        return vec2(1.0 / 6.0, 1.0);
    }
#endif
    return vec2(1.0);
}

vec2 sampled_uv(int unit) {
    vec2 uv = places[unit].xy;
#ifdef DETILED_UNITS
    uv = ((DETILED_UNITS >> unit) & 1) != 0 ? strongest_cell_uv(uv) : uv;
#endif
#ifdef DETILED_LAYERS
    uv = unit == 0 && (DETILED_LAYERS & 1) != 0 ? strongest_cell_uv(uv) : uv;
#endif
    return cell_size(unit).x < 1.0 ? vec2((strip_cell + fract(uv.x)) / 6.0, uv.y) : uv;
}

Footprint sampled_footprint(int unit) {
    vec2 uv = places[unit].xy * cell_size(unit);
    return footprint(unit, dFdxFine(uv), dFdyFine(uv));
}

const vec3 UNTEXTURED = vec3(0.05);

vec3 legend_color(float rung) {
    return mix(view.mip_colors[int(rung)].rgb, view.mip_colors[int(ceil(rung))].rgb, fract(rung));
}

vec3 mip_color() {
#ifdef TEXTURED
    float last = float(min(textureQueryLevels(images[0]), MIP_COLORS) - 1);
    int levels_blended = first.units[0].levels_blended;
    // Derivatives are taken before any choice, since only then are they defined.
    float level = clamp(sampled_footprint(0).lod, 0.0, levels_blended > 0 ? last : 0.0);
    return legend_color(levels_blended == 1 ? ceil(level + 0.5) - 1.0 : level);
#else
    return UNTEXTURED;
#endif
}

// Texels a metre, from the areas that a pixel covers in the image and in the world. Where a texel
// is over twice as long as it is wide, the colour is hatched.
vec3 density_color(int unit) {
    vec2 texel = places[unit].xy * cell_size(unit) * unit_size(unit);
    vec2 texel_dx = dFdxFine(texel), texel_dy = dFdyFine(texel);
    vec3 world_dx = dFdxFine(from_eye), world_dy = dFdyFine(from_eye);
    float texels = abs(determinant(mat2(texel_dx, texel_dy)));
    float metres = length(cross(world_dx, world_dy));
    float rung = 0.5 * log2(max(texels, 1e-30) / max(metres, 1e-30)) - log2(float(LEAST_DENSITY));
    // A texel's two sides in the world, each times `texels`. Their squares over their area come to
    // s + 1 / s for a stretch of s.
    vec3 across = world_dx * texel_dy.y - world_dy * texel_dx.y;
    vec3 down = world_dy * texel_dx.x - world_dx * texel_dy.x;
    bool is_stretched = dot(across, across) + dot(down, down) >= 2.55 * texels * metres;
    bool is_on_line = int(gl_FragCoord.x + gl_FragCoord.y) % 8 < 2;
    return legend_color(clamp(rung, 0.0, float(MIP_COLORS - 1))) * (is_stretched && is_on_line ? 0.2 : 1.0);
}

// More numbers than one pixel holds, so the probe draws once for each page.
vec4 probe() {
    Matter matter = read_matter();
    float depth = 1.0 / gl_FragCoord.w; // along the line of sight
    vec4 page = view.probe_page == PROBE_SURFACE
                    ? vec4(sampled_uv(0), float(object_index), depth)
                    : vec4(matter.metallic, matter.roughness, matter.occlusion, 1.0);
#ifdef FIRST_IMAGE
    for (int unit = FIRST_IMAGE; unit < UNITS; unit++) {
        Footprint found = sampled_footprint(unit);
        bool is_asked = view.probe_page == PROBE_FIRST_UNIT + unit;
        page = is_asked ? vec4(sampled_uv(unit), found.lod, found.ratio) : page;
    }
#endif
    return page;
}

vec4 inspect(vec4 base) {
#if defined(SHOW_CHANNEL)
    vec3 grey = vec3(base[SHOW_CHANNEL]);
#ifdef CHANNEL_IS_DATA
    grey = as_written(grey);
#endif
    return vec4(grey, 1.0);
#elif defined(SHOW_MIP)
    return vec4(mip_color(), 1.0);
#elif defined(SHOW_UV)
    return vec4(as_written(vec3(fract(sampled_uv(0)), 0.0)), 1.0);
#elif defined(SHOW_NORMALS)
    return vec4(as_written(surface_normal() * 0.5 + 0.5), 1.0);
#elif defined(SHOW_MATTER)
    Matter matter = read_matter();
    vec3 views[4] = vec3[](as_written(vec3(matter.roughness)), as_written(vec3(matter.metallic)),
                           as_written(vec3(matter.occlusion)), matter.emission);
    return vec4(views[SHOW_MATTER], 1.0);
#elif defined(SHOW_DENSITY) && defined(FIRST_IMAGE)
    return vec4(density_color(FIRST_IMAGE), 1.0);
#elif defined(SHOW_DENSITY)
    return vec4(UNTEXTURED, 1.0);
#else
    return probe();
#endif
}
