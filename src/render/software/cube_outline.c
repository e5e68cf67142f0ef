#include "render/software/cube_outline.h"

// Each edge's two corners, and the two faces that meet there.
static const struct {
    uint8_t from, to, face, other_face;
} EDGES[] = {{0, 1, 3, 5}, {2, 3, 2, 5}, {4, 5, 3, 4}, {6, 7, 2, 4}, {0, 2, 1, 5}, {1, 3, 0, 5},
             {4, 6, 1, 4}, {5, 7, 0, 4}, {0, 4, 1, 3}, {1, 5, 0, 3}, {2, 6, 1, 2}, {3, 7, 0, 2}};

// The cube's axes are square to each other, so the eye's place along each is one dot product.
static INLINED void find_facing(const Transform *transform, const Viewpoint *viewpoint,
                                CubeOutline *outline) {
    vec4 along = {0};
    vec4 length2 = {0};
    float distance2 = 0;
    for (size_t row = 0; row < 3; row++) {
        const float to_eye = viewpoint->eye[row] - transform->rows[row][3];
        distance2 += to_eye * to_eye;
        for (size_t axis = 0; axis < 4; axis++) {
            along[axis] += transform->rows[row][axis] * to_eye;
            length2[axis] += transform->rows[row][axis] * transform->rows[row][axis];
        }
    }
    outline->facing = outline->nearly_facing = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        // Snapping can turn the sliver of a face that is just past edge on round again.
        const float slack = 0.005F * sqrtf(length2[axis] * distance2);
        const float half = length2[axis] / 2;
        outline->facing |= (uint32_t)((along[axis] > half) | (-along[axis] > half) << 1)
                           << 2 * axis;
        outline->nearly_facing |=
            (uint32_t)((along[axis] >= half - slack) | (-along[axis] >= half - slack) << 1)
            << 2 * axis;
    }
}

static INLINED void project_corners(const Transform *transform, const vec4 row,
                                    float corners[CUBE_CORNERS]) {
    vec4 local;
    for (size_t i = 0; i < 4; i++) {
        local[i] = row[0] * transform->rows[0][i] + row[1] * transform->rows[1][i] +
                   row[2] * transform->rows[2][i];
    }
    FOR_EACH_LANE (i) {
        corners[i] = local[3] + row[3] + local[0] * CORNER_X[i] + local[1] * CORNER_Y[i] +
                     local[2] * CORNER_Z[i];
    }
}

typedef struct Range {
    float least, most;
} Range;

static INLINED Range range_of(const float v[CUBE_CORNERS]) {
    const float least[] = {MIN(v[0], v[4]), MIN(v[1], v[5]), MIN(v[2], v[6]), MIN(v[3], v[7])};
    const float most[] = {MAX(v[0], v[4]), MAX(v[1], v[5]), MAX(v[2], v[6]), MAX(v[3], v[7])};
    return (Range){.least = MIN(MIN(least[0], least[2]), MIN(least[1], least[3])),
                   .most = MAX(MAX(most[0], most[2]), MAX(most[1], most[3]))};
}

WIDE_FUNCTION(void, project,
              (const Transform *transform, const ScreenSpace *screen, CubeOutline *outline),
              (transform, screen, outline)) {
    float depths[CUBE_CORNERS];
    project_corners(transform, screen->w, depths);
    const Range depth = range_of(depths);
    outline->projected = depth.least > 2 * screen->near;
    if (!outline->projected) {
        return;
    }
    Points corners;
    project_corners(transform, screen->x, corners.x);
    project_corners(transform, screen->y, corners.y);
    FOR_EACH_LANE (i) {
        const float inverse = 1 / depths[i];
        corners.x[i] = screen->middle[0] + corners.x[i] * inverse;
        corners.y[i] = screen->middle[1] + corners.y[i] * inverse;
    }
    const Range x = range_of(corners.x);
    const Range y = range_of(corners.y);
    outline->corners = corners;
    outline->left = x.least;
    outline->top = y.least;
    outline->right = x.most;
    outline->bottom = y.most;
    outline->farthest = depth.most;
    // Rounding grows with the distance to the far corners, too.
    outline->margin = screen_margin(screen, 1 / depth.least) * depth.most / depth.least;
}

void cube_outline(const Transform *transform, const Viewpoint *viewpoint, const ScreenSpace *screen,
                  CubeOutline *outline) {
    find_facing(transform, viewpoint, outline);
    project(transform, screen, outline);
}

static PixelBox grown_box(const CubeOutline *outline, const ScreenSpace *screen, float growth) {
    const Rect region = screen->region;
    return (PixelBox){.left = (int16_t)first_pixel(outline->left - growth, region.x, region.width),
                      .top = (int16_t)first_pixel(outline->top - growth, region.y, region.height),
                      .right = (int16_t)last_pixel(outline->right + growth, region.x, region.width),
                      .bottom =
                          (int16_t)last_pixel(outline->bottom + growth, region.y, region.height)};
}

uint32_t cube_visible_triangles(const CubeOutline *outline, const ScreenSpace *screen,
                                const CoverageMask *mask) {
    uint8_t triangles[CUBE_TRIANGLES + 2] = {0};
    uint32_t count = 0;
    for (uint32_t face = 0; face < CUBE_FACES; face++) {
        triangles[count] = (uint8_t)(2 * face);
        triangles[count + 1] = (uint8_t)(2 * face + 1);
        count += 2 * (outline->nearly_facing >> face & 1);
    }
    uint32_t shown = (1U << count) - 1;
    if (outline->projected && count <= LANES) {
        const PixelBox box = grown_box(outline, screen, outline->margin);
        if (coverage_mask_covers(mask, box)) {
            return 0;
        }
        Points corners[3];
        for (size_t corner = 0; corner < 3; corner++) {
            for (size_t i = 0; i < LANES; i++) {
                corners[corner].x[i] = outline->corners.x[TRIANGLE_CORNERS[triangles[i]][corner]];
                corners[corner].y[i] = outline->corners.y[TRIANGLE_CORNERS[triangles[i]][corner]];
            }
        }
        shown = coverage_mask_shows(mask, box, corners, shown, outline->margin);
    }
    uint32_t visible = 0;
    for (uint32_t i = 0; i < count; i += 2) {
        visible |= (shown >> i & 3) << triangles[i];
    }
    return visible;
}

// The silhouette is made of the edges between a face that is seen and one that isn't: at most six.
void cube_cover(const CubeOutline *outline, const ScreenSpace *screen, CoverageMask *mask) {
    uint8_t silhouette[LANES] = {0};
    size_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(EDGES); i++) {
        silhouette[count] = (uint8_t)i;
        count += (outline->facing >> EDGES[i].face ^ outline->facing >> EDGES[i].other_face) & 1;
    }
    const Points *corners = &outline->corners;
    Points ends[2];
    for (size_t i = 0; i < LANES; i++) {
        ends[0].x[i] = corners->x[EDGES[silhouette[i]].from];
        ends[0].y[i] = corners->y[EDGES[silhouette[i]].from];
        ends[1].x[i] = corners->x[EDGES[silhouette[i]].to];
        ends[1].y[i] = corners->y[EDGES[silhouette[i]].to];
    }
    const vec2 inside = {(corners->x[0] + corners->x[7]) / 2, (corners->y[0] + corners->y[7]) / 2};
    const PixelBox box = grown_box(outline, screen, -outline->margin);
    if (count > 0 && !pixel_box_is_empty(box)) {
        coverage_mask_fill(mask, box, ends, count, inside, outline->margin);
    }
}
