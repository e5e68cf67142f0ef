// What the views other than `color` show, and what the pixel probe reads.

// The frame encodes to sRGB, so a number that should arrive as it is gets decoded first.
vec3 as_written(vec3 value) {
    return mix(value / 12.92, pow((max(value, 0.0) + 0.055) / 1.055, vec3(2.4)),
               greaterThan(value, vec3(0.04045)));
}

// Where the first texture is sampled.
vec2 sampled_uv() {
#if defined(TERRAIN)
    return map_uv(surface.uv_maps[0], tiled_uv);
#elif defined(STRIP)
    return vec2((strip_cell + fract(tiled_uv.x)) / 6.0, tiled_uv.y);
#else
    return tiled_uv;
#endif
}

Footprint sampled_footprint() {
    vec2 size = vec2(textureSize(colors[0], 0));
#if defined(TERRAIN)
    size *= surface.uv_maps[0].xy;
#elif defined(STRIP)
    size.x /= 6.0;
#endif
    return footprint(dFdxFine(tiled_uv), dFdyFine(tiled_uv), size);
}

vec3 mip_color() {
#ifdef TEXTURED
    int last = min(textureQueryLevels(colors[0]), MIP_COLORS) - 1;
    float level = surface.levels_blended > 0 ? clamp(sampled_footprint().lod, 0.0, last) : 0.0;
    level = surface.levels_blended == 1 ? ceil(level + 0.5) - 1.0 : level;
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
    vec4 pages[2] = {vec4(sampled_uv(), float(object_index), 1.0), vec4(0.0)};
#ifdef TEXTURED
    Footprint found = sampled_footprint();
    pages[1].xy = vec2(found.lod, found.ratio);
#endif
    return view.probe_page == 0 ? pages[0] : pages[1];
#endif
}
