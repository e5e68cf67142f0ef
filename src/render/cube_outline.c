#include "render/cube_outline.h"

static const float CORNER_X[CUBE_CORNERS] = {-0.5F, 0.5F, -0.5F, 0.5F, -0.5F, 0.5F, -0.5F, 0.5F};
static const float CORNER_Y[CUBE_CORNERS] = {-0.5F, -0.5F, 0.5F, 0.5F, -0.5F, -0.5F, 0.5F, 0.5F};
static const float CORNER_Z[CUBE_CORNERS] = {-0.5F, -0.5F, -0.5F, -0.5F, 0.5F, 0.5F, 0.5F, 0.5F};

static const uint8_t FACE_CORNERS[CUBE_FACES][4] = {{1, 3, 5, 7}, {0, 2, 4, 6}, {2, 3, 6, 7},
                                                    {0, 1, 4, 5}, {4, 5, 6, 7}, {0, 1, 2, 3}};

// Each edge's two corners, and the two faces that meet in it.
static const struct {
    uint8_t from, to, face, other_face;
} EDGES[] = {{0, 1, 3, 5}, {2, 3, 2, 5}, {4, 5, 3, 4}, {6, 7, 2, 4}, {0, 2, 1, 5}, {1, 3, 0, 5},
             {4, 6, 1, 4}, {5, 7, 0, 4}, {0, 4, 1, 3}, {1, 5, 0, 3}, {2, 6, 1, 2}, {3, 7, 0, 2}};

// The cube's axes are square to each other, so the eye's place along each is one dot product.
static void find_facing(const Transform *transform, const View *view, CubeOutline *outline) {
    vec4 along = {0};
    vec4 length2 = {0};
    float distance2 = 0;
    for (size_t row = 0; row < 3; row++) {
        const float to_eye = view->eye[row] - transform->rows[row][3];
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

static inline void project_corners(const Transform *transform, const vec4 row,
                                   float corners[CUBE_CORNERS]) {
    vec4 local;
    for (size_t i = 0; i < 4; i++) {
        local[i] = row[0] * transform->rows[0][i] + row[1] * transform->rows[1][i] +
                   row[2] * transform->rows[2][i];
    }
    for (size_t i = 0; i < CUBE_CORNERS; i++) {
        corners[i] = local[3] + row[3] + local[0] * CORNER_X[i] + local[1] * CORNER_Y[i] +
                     local[2] * CORNER_Z[i];
    }
}

typedef struct Range {
    float least, most;
} Range;

static inline Range range_of(const float values[CUBE_CORNERS], const uint8_t corners[4]) {
    const float a = values[corners[0]], b = values[corners[1]];
    const float c = values[corners[2]], d = values[corners[3]];
    return (Range){MIN(MIN(a, b), MIN(c, d)), MAX(MAX(a, b), MAX(c, d))};
}

static inline Range range_of_all(const float values[CUBE_CORNERS]) {
    const Range front = range_of(values, FACE_CORNERS[4]);
    const Range back = range_of(values, FACE_CORNERS[5]);
    return (Range){MIN(front.least, back.least), MAX(front.most, back.most)};
}

void cube_outline(const Transform *transform, const View *view, const ScreenSpace *screen,
                  CubeOutline *outline) {
    find_facing(transform, view, outline);
    float depths[CUBE_CORNERS];
    project_corners(transform, screen->w, depths);
    const Range depth = range_of_all(depths);
    outline->projected = depth.least > 2 * screen->near;
    if (!outline->projected) {
        return;
    }
    project_corners(transform, screen->x, outline->x);
    project_corners(transform, screen->y, outline->y);
    for (size_t i = 0; i < CUBE_CORNERS; i++) {
        const float inverse = 1 / depths[i];
        outline->x[i] = screen->middle[0] + outline->x[i] * inverse;
        outline->y[i] = screen->middle[1] + outline->y[i] * inverse;
    }
    outline->farthest = depth.most;
    // Rounding grows with the distance to the far corners, too.
    outline->margin = screen_margin(screen, 1 / depth.least) * depth.most / depth.least;
}

uint32_t cube_visible_faces(const CubeOutline *outline, const ScreenSpace *screen,
                            const CoverageMask *mask) {
    uint32_t visible = outline->nearly_facing;
    for (uint32_t left = outline->projected ? visible : 0; left; left &= left - 1) {
        const int face = __builtin_ctz(left);
        const Range x = range_of(outline->x, FACE_CORNERS[face]);
        const Range y = range_of(outline->y, FACE_CORNERS[face]);
        const float margin = outline->margin;
        const PixelBox box = pixel_box(x.least - margin, y.least - margin, x.most + margin,
                                       y.most + margin, screen->region);
        visible ^= (uint32_t)coverage_mask_covers(mask, box) << face;
    }
    return visible;
}

// The silhouette is made of the edges between a face that is seen and one that isn't.
void cube_cover(const CubeOutline *outline, const ScreenSpace *screen, CoverageMask *mask) {
    size_t silhouette[G_N_ELEMENTS(EDGES)];
    size_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(EDGES); i++) {
        silhouette[count] = i;
        count += (outline->facing >> EDGES[i].face ^ outline->facing >> EDGES[i].other_face) & 1;
    }
    const float inside_x = (outline->x[0] + outline->x[7]) / 2;
    const float inside_y = (outline->y[0] + outline->y[7]) / 2;
    const float margin = outline->margin;
    HalfPlane edges[G_N_ELEMENTS(EDGES)];
    for (size_t i = 0; i < count; i++) {
        const float x = outline->x[EDGES[silhouette[i]].from];
        const float y = outline->y[EDGES[silhouette[i]].from];
        const float dx = outline->x[EDGES[silhouette[i]].to] - x;
        const float dy = outline->y[EDGES[silhouette[i]].to] - y;
        const float inwards = copysignf(1, dy * (inside_x - x) - dx * (inside_y - y));
        const float a = inwards * dy;
        const float b = inwards * -dx;
        edges[i] = (HalfPlane){a, b, -a * x - b * y - margin * (fabsf(a) + fabsf(b))};
    }
    const Range x = range_of_all(outline->x);
    const Range y = range_of_all(outline->y);
    const PixelBox box = pixel_box(x.least + margin, y.least + margin, x.most - margin,
                                   y.most - margin, screen->region);
    if (count > 0 && !pixel_box_is_empty(box)) {
        coverage_mask_fill(mask, box, edges, count);
    }
}
