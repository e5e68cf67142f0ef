// Ear clipping: a corner whose triangle holds no other corner is cut off, until three are left.
#include "model/obj/polygon.h"

#include "base/limits.h"

#include <math.h>

// A corner in the polygon's plane, where they run counter-clockwise.
typedef struct RingCorner {
    double x, y;
    uint32_t vertex;
    struct RingCorner *before, *after;
} RingCorner;

// Twice the area, along the triangle's normal.
static void find_area(const Vertex *vertices, const uint32_t triangle[3], double area[3]) {
    double edges[2][3];
    for (size_t i = 0; i < 6; i++) {
        edges[i / 3][i % 3] = (double)vertices[triangle[1 + i / 3]].position[i % 3] -
                              vertices[triangle[0]].position[i % 3];
    }
    for (size_t axis = 0; axis < 3; axis++) {
        const size_t next = (axis + 1) % 3, last = (axis + 2) % 3;
        area[axis] = edges[0][next] * edges[1][last] - edges[0][last] * edges[1][next];
    }
}

static bool fan_folds(const Vertex *vertices, const uint32_t *triangles, size_t count,
                      double normal[3]) {
    double area[3];
    for (size_t i = 0; i < count; i++) {
        find_area(vertices, triangles + 3 * i, area);
        for (size_t axis = 0; axis < 3; axis++) {
            normal[axis] += area[axis];
        }
    }
    for (size_t i = 0; i < count; i++) {
        find_area(vertices, triangles + 3 * i, area);
        if (area[0] * normal[0] + area[1] * normal[1] + area[2] * normal[2] < 0) {
            return true;
        }
    }
    return false;
}

// Positive for a turn to the left.
static double turn(const RingCorner *a, const RingCorner *b, const RingCorner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const RingCorner *a, const RingCorner *b) {
    return a->x == b->x && a->y == b->y;
}

static bool is_ear(const RingCorner *tip, uint64_t *tests) {
    const RingCorner *before = tip->before, *after = tip->after;
    if (turn(before, tip, after) <= 0) {
        return coincide(before, tip) || coincide(tip, after) || coincide(before, after);
    }
    for (const RingCorner *other = after->after; other != before; other = other->after) {
        ++*tests;
        // A bridge to a hole passes through the same two points twice.
        if (turn(after, before, other) >= 0 && turn(before, tip, other) >= 0 &&
            turn(tip, after, other) >= 0 && !coincide(other, before) && !coincide(other, tip) &&
            !coincide(other, after)) {
            return false;
        }
    }
    return true;
}

static bool clip_ears(RingCorner *tip, uint32_t count, uint32_t *triangles) {
    const uint64_t most_tests = 2ULL * LIMIT_CONCAVE_CORNERS * LIMIT_CONCAVE_CORNERS;
    uint64_t tests = 0;
    for (; count >= 3 && tests < most_tests; count--) {
        // One that crosses itself may have no ear, and loses whichever corner comes up.
        for (uint32_t tried = 0; count > 3 && tried < count && !is_ear(tip, &tests); tried++) {
            tip = tip->after;
            tests++;
        }
        *triangles++ = tip->before->vertex;
        *triangles++ = tip->vertex;
        *triangles++ = tip->after->vertex;
        tip->before->after = tip->after;
        tip->after->before = tip->before;
        tip = tip->before;
    }
    return count < 3;
}

bool polygon_mend_fan(const Vertex *vertices, uint32_t *triangles, uint32_t corner_count) {
    double normal[3] = {0, 0, 0};
    if (corner_count <= 3 || !fan_folds(vertices, triangles, corner_count - 2, normal)) {
        return true;
    }
    if (corner_count > LIMIT_CONCAVE_CORNERS) {
        return false;
    }
    size_t axis = fabs(normal[1]) > fabs(normal[0]);
    axis = fabs(normal[2]) > fabs(normal[axis]) ? 2 : axis;
    g_autofree RingCorner *ring = g_new(RingCorner, corner_count);
    for (size_t i = 0; i < corner_count; i++) {
        const uint32_t vertex = triangles[i < 2 ? i : 3 * (i - 2) + 2];
        const float *position = vertices[vertex].position;
        ring[i] = (RingCorner){.x = position[(axis + 1) % 3] * copysign(1, normal[axis]),
                               .y = position[(axis + 2) % 3],
                               .vertex = vertex,
                               .before = &ring[(i + corner_count - 1) % corner_count],
                               .after = &ring[(i + 1) % corner_count]};
    }
    return clip_ears(ring, corner_count, triangles);
}
