// Whether what is drawn already hides an object. Each test errs towards drawing.

// A small object is tested at each of its pixels, up to this many.
const int MOST_PIXELS = 256;
// How far a rasteriser may move an edge, in pixels: OpenGL promises a grid of sixteenths.
const float SNAP = 0.1;

// Of the pixels from `first` to `last`, the farthest depth, or one that is farther still.
float farthest_depth(ivec2 first, ivec2 last) {
    // At this level they lie within 3 x 3 cells.
    int level = max(findMSB(max(last.x - first.x, last.y - first.y)) - 1, 0);
    float farthest = 1.0;
    for (int y = first.y >> (level + 1); y <= last.y >> (level + 1); y++) {
        for (int x = first.x >> (level + 1); x <= last.x >> (level + 1); x++) {
            farthest = min(farthest, pyramid[cell_index(level, ivec2(x, y))]);
        }
    }
    return farthest;
}

#ifndef MULTISAMPLED
// Whether the ray through any of the pixels meets a box in front of what is drawn there. One
// gap in a pyramid's cell lets a whole crowd through; this lets through only what shows in the gap.
bool box_shows(vec3 center, mat3 rotation, vec3 reach, ivec2 first, ivec2 last, float nearest) {
    // In the box's own axes. The length along a ray is its distance along the line of sight.
    vec3 eye = (view.eye.xyz - center) * rotation;
    mat3 rays = transpose(rotation) * mat3(view.ray_right.xyz, view.ray_up.xyz, view.ray_forward.xyz);
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            float depth = texelFetch(depths, ivec2(x, y), 0).r;
            if (depth * nearest > view.near) {
                continue;
            }
            vec3 ray = rays * vec3((vec2(x, y) + 0.5) / view.frame_size * 2.0 - 1.0, 1.0);
            vec3 per_unit = 1.0 / mix(ray, vec3(1e-12), lessThan(abs(ray), vec3(1e-12)));
            vec3 enters = -eye * per_unit - reach * abs(per_unit);
            vec3 leaves = -eye * per_unit + reach * abs(per_unit);
            float entry = max(max(enters.x, enters.y), enters.z);
            if (entry <= min(min(leaves.x, leaves.y), leaves.z) && depth * entry <= view.near) {
                return true;
            }
        }
    }
    return false;
}
#endif

bool is_hidden(uint id, vec3 position, vec3 box_center, vec3 box_reach) {
    vec4 clip = view.view_projection * vec4(position, 1.0);
    // Floats are coarse far from the origin, and the vertex shader rounds in its own way.
    float slack = SNAP * abs(clip.w) / view.focal + 1e-6 * (length(position) + length(view.eye.xyz));
    float radius = objects[id].radius + slack;
    float nearest = clip.w - radius;
    float farthest = clip.w + radius;
    if (nearest <= view.near) {
        return false;
    }
    // The pixels of the box round the sphere: each side reaches furthest at one of its two ends.
    vec2 middle = 0.5 * view.frame_size;
    vec2 low = clip.xy * middle - radius * view.focal;
    vec2 high = clip.xy * middle + radius * view.focal;
    ivec2 first = ivec2(clamp(middle + min(low / nearest, low / farthest), vec2(0.0), view.frame_size - 1.0));
    ivec2 last = ivec2(clamp(middle + max(high / nearest, high / farthest), vec2(0.0), view.frame_size - 1.0));
    if (view.near / nearest < farthest_depth(first, last)) {
        return true;
    }
#ifndef MULTISAMPLED
    ivec2 size = last - first + 1;
    if (size.x * size.y <= MOST_PIXELS) {
        mat3 rotation = object_rotation(id);
        vec3 scale = objects[id].scale;
        return !box_shows(position + rotation * (box_center * scale), rotation,
                          box_reach * abs(scale) + slack, first, last, nearest);
    }
#endif
    return false;
}
