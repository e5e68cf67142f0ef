// What the views other than `color` show, and what the pixel probe reads.

// The frame encodes to sRGB, so a number that should arrive unchanged gets decoded first.
vec3 as_written(vec3 value) {
    return mix(value / 12.92, pow((max(value, 0.0) + 0.055) / 1.055, vec3(2.4)),
               greaterThan(value, vec3(0.04045)));
}

// Where the first texture is sampled.
vec2 sampled_uv() {
    vec2 uv = places[0].xy;
#ifdef STRIP
    uv.x = (strip_cell + fract(uv.x)) / 6.0;
#endif
    return uv;
}

Footprint sampled_footprint() {
    vec2 uv = places[0].xy;
#ifdef STRIP
    uv.x /= 6.0;
#endif
    return footprint(0, dFdxFine(uv), dFdyFine(uv));
}

vec3 mip_color() {
#ifdef TEXTURED
    float last = float(min(textureQueryLevels(images[0]), MIP_COLORS) - 1);
    int levels_blended = first.units[0].levels_blended;
    // Derivatives are taken before any choice, since only then are they defined.
    float level = clamp(sampled_footprint().lod, 0.0, levels_blended > 0 ? last : 0.0);
    level = levels_blended == 1 ? ceil(level + 0.5) - 1.0 : level;
    return mix(view.mip_colors[int(level)].rgb, view.mip_colors[int(ceil(level))].rgb, fract(level));
#else
    return vec3(0.05);
#endif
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
    return vec4(as_written(vec3(fract(sampled_uv()), 0.0)), 1.0);
#elif defined(SHOW_NORMALS)
    return vec4(as_written(surface_normal() * 0.5 + 0.5), 1.0);
#else
    // More numbers than one pixel holds, so the probe draws twice.
    float depth = 1.0 / gl_FragCoord.w; // along the line of sight
    vec4 pages[2] = vec4[](vec4(sampled_uv(), float(object_index), depth), vec4(0.0));
#ifdef TEXTURED
    Footprint found = sampled_footprint();
    pages[1].xy = vec2(found.lod, found.ratio);
#endif
    return view.probe_page == 0 ? pages[0] : pages[1];
#endif
}
