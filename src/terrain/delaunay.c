// Bowyer and Watson's way: the triangles whose circles hold the new point go, and a fan from that
// point fills the hole.
#include "terrain/delaunay.h"

// An edge of the hole.
typedef struct RimEdge {
    uint32_t from, to, outside;
} RimEdge;

Delaunay delaunay_create(GridPoint far) {
    const GridPoint points[] = {{0, 0}, {far.x, 0}, {0, far.y}, far};
    const GridTriangle triangles[] = {
        {.corners = {0, 1, 2}, .neighbours = {NO_TRIANGLE, 1, NO_TRIANGLE}},
        {.corners = {3, 2, 1}, .neighbours = {NO_TRIANGLE, 0, NO_TRIANGLE}}};
    const uint32_t both[] = {0, 1};
    Delaunay mesh = {.points = g_array_new(FALSE, FALSE, sizeof(GridPoint)),
                     .triangles = g_array_new(FALSE, TRUE, sizeof(GridTriangle)),
                     .changed = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                     .rim = g_array_new(FALSE, FALSE, sizeof(RimEdge))};
    g_array_append_vals(mesh.points, points, G_N_ELEMENTS(points));
    g_array_append_vals(mesh.triangles, triangles, G_N_ELEMENTS(triangles));
    g_array_append_vals(mesh.changed, both, G_N_ELEMENTS(both));
    return mesh;
}

void delaunay_clear(Delaunay *mesh) {
    g_array_unref(mesh->points);
    g_array_unref(mesh->triangles);
    g_array_unref(mesh->changed);
    g_array_unref(mesh->rim);
}

static bool circle_holds(const Delaunay *mesh, const GridTriangle *triangle, GridPoint point) {
    int64_t determinant = 0;
    for (size_t i = 0; i < 3; i++) {
        const GridPoint own = delaunay_point(mesh, triangle->corners[i]);
        const int64_t x = own.x - point.x, y = own.y - point.y;
        determinant +=
            (x * x + y * y) * grid_area(point, delaunay_point(mesh, triangle->corners[(i + 1) % 3]),
                                        delaunay_point(mesh, triangle->corners[(i + 2) % 3]));
    }
    return determinant > 0;
}

static uint32_t changed_at(const Delaunay *mesh, uint32_t index) {
    return g_array_index(mesh->changed, uint32_t, index);
}

static void doom(Delaunay *mesh, uint32_t triangle) {
    delaunay_triangle(mesh, triangle)->is_doomed = true;
    g_array_append_val(mesh->changed, triangle);
}

// Lists the hole's triangles in `changed`, and its edges in `rim`, but for one that the point lies
// on.
static void dig_hole(Delaunay *mesh, uint32_t first, GridPoint point) {
    g_array_set_size(mesh->changed, 0);
    g_array_set_size(mesh->rim, 0);
    doom(mesh, first);
    for (uint32_t i = 0; i < mesh->changed->len; i++) {
        const GridTriangle *triangle = delaunay_triangle(mesh, changed_at(mesh, i));
        for (size_t side = 0; side < 3; side++) {
            const RimEdge edge = {triangle->corners[side], triangle->corners[(side + 1) % 3],
                                  triangle->neighbours[side]};
            const GridTriangle *other =
                edge.outside == NO_TRIANGLE ? NULL : delaunay_triangle(mesh, edge.outside);
            if (other && other->is_doomed) {
                continue;
            }
            if (other && circle_holds(mesh, other, point)) {
                doom(mesh, edge.outside);
            } else if (grid_area(delaunay_point(mesh, edge.from), delaunay_point(mesh, edge.to),
                                 point) > 0) {
                g_array_append_val(mesh->rim, edge);
            }
        }
    }
}

// Makes `triangle` the neighbour of `other` over that one's edge from the point `from`.
static void link_back(const Delaunay *mesh, uint32_t other, uint32_t from, uint32_t triangle) {
    for (size_t side = 0; other != NO_TRIANGLE && side < 3; side++) {
        if (delaunay_triangle(mesh, other)->corners[side] == from) {
            delaunay_triangle(mesh, other)->neighbours[side] = triangle;
        }
    }
}

void delaunay_add(Delaunay *mesh, uint32_t triangle, GridPoint point) {
    dig_hole(mesh, triangle, point);
    const uint32_t added = mesh->points->len;
    g_array_append_val(mesh->points, point);
    // The fan takes the hole's places, and one or two more.
    while (mesh->changed->len < mesh->rim->len) {
        g_array_append_val(mesh->changed, mesh->triangles->len);
        g_array_set_size(mesh->triangles, mesh->triangles->len + 1);
    }
    const RimEdge *rim = &g_array_index(mesh->rim, RimEdge, 0);
    for (uint32_t i = 0; i < mesh->rim->len; i++) {
        GridTriangle made = {.corners = {rim[i].from, rim[i].to, added},
                             .neighbours = {rim[i].outside, NO_TRIANGLE, NO_TRIANGLE}};
        for (uint32_t other = 0; other < mesh->rim->len; other++) {
            made.neighbours[1] =
                rim[other].from == rim[i].to ? changed_at(mesh, other) : made.neighbours[1];
            made.neighbours[2] =
                rim[other].to == rim[i].from ? changed_at(mesh, other) : made.neighbours[2];
        }
        *delaunay_triangle(mesh, changed_at(mesh, i)) = made;
        link_back(mesh, rim[i].outside, rim[i].to, changed_at(mesh, i));
    }
}
