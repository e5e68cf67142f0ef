// Greedy insertion (Garland and Heckbert, 1995): a chunk starts as two triangles, and gains the
// corners that lie furthest from them. Edge collapses, as in meshoptimizer, only estimate the
// error.
#include "terrain/simplify.h"

#include "os/parallel.h"
#include "terrain/delaunay.h"

#include <math.h>

// The corner in a triangle that lies furthest from it.
typedef struct Worst {
    GridPoint point;
    double error;
} Worst;

typedef struct Fitting {
    const Ground *ground;
    double most_error;
    GridPoint origin, far; // of the chunk in the ground's grid; and its last corner, from there
    bool *is_needed;       // for each of its corners, of which only those on its edges are set
    Delaunay mesh;
    GArray *worst; // for each triangle
} Fitting;

static size_t index_in_ground(const Fitting *fitting, GridPoint point) {
    return ground_corner_index(fitting->ground, (uint32_t)(fitting->origin.x + point.x),
                               (uint32_t)(fitting->origin.y + point.y));
}

static double height_at(const Fitting *fitting, GridPoint point) {
    return fitting->ground->heights[index_in_ground(fitting, point)];
}

static bool *need_of(const Fitting *fitting, GridPoint point) {
    return &fitting->is_needed[(size_t)point.y * (size_t)(fitting->far.x + 1) + (size_t)point.x];
}

// Douglas and Peucker's splitting of a line. It reads only the edge's own heights, so the chunks on
// both sides choose alike.
static void choose_on_edge(const Fitting *fitting, GridPoint from, GridPoint to) {
    const GridPoint step = {to.x > from.x, to.y > from.y};
    const int32_t length = to.x - from.x + to.y - from.y;
    const double start = height_at(fitting, from), rise = height_at(fitting, to) - start;
    Worst worst = {0};
    for (int32_t i = 1; i < length; i++) {
        const GridPoint point = {from.x + step.x * i, from.y + step.y * i};
        const double error = fabs(start + rise * i / length - height_at(fitting, point));
        worst = error > worst.error ? (Worst){point, error} : worst;
    }
    if (worst.error > fitting->most_error) {
        *need_of(fitting, worst.point) = true;
        choose_on_edge(fitting, from, worst.point);
        choose_on_edge(fitting, worst.point, to);
    }
}

// Visits the grid's points in a triangle and on its edges.
typedef struct Scan {
    GridPoint corners[3], low, high;
    GridPoint point;
    int64_t shares[3], area; // of each corner at that point; and their sum
} Scan;

static Scan scan_of(const Delaunay *mesh, uint32_t triangle) {
    Scan scan = {.low = {INT32_MAX, INT32_MAX}};
    for (size_t i = 0; i < 3; i++) {
        const GridPoint corner =
            delaunay_point(mesh, delaunay_triangle(mesh, triangle)->corners[i]);
        scan.corners[i] = corner;
        scan.low = (GridPoint){MIN(scan.low.x, corner.x), MIN(scan.low.y, corner.y)};
        scan.high = (GridPoint){MAX(scan.high.x, corner.x), MAX(scan.high.y, corner.y)};
    }
    scan.area = grid_area(scan.corners[0], scan.corners[1], scan.corners[2]);
    scan.point = (GridPoint){scan.low.x - 1, scan.low.y};
    return scan;
}

static inline bool scan_next(Scan *scan) {
    do {
        if (++scan->point.x > scan->high.x) {
            scan->point = (GridPoint){scan->low.x, scan->point.y + 1};
        }
        if (scan->point.y > scan->high.y) {
            return false;
        }
        scan->shares[0] = grid_area(scan->corners[1], scan->corners[2], scan->point);
        scan->shares[1] = grid_area(scan->corners[2], scan->corners[0], scan->point);
        scan->shares[2] = scan->area - scan->shares[0] - scan->shares[1];
    } while ((scan->shares[0] | scan->shares[1] | scan->shares[2]) < 0);
    return true;
}

static Worst find_worst(const Fitting *fitting, uint32_t triangle) {
    Scan scan = scan_of(&fitting->mesh, triangle);
    double heights[3];
    for (size_t i = 0; i < 3; i++) {
        heights[i] = height_at(fitting, scan.corners[i]) / (double)scan.area;
    }
    Worst worst = {0};
    while (scan_next(&scan)) {
        const GridPoint point = scan.point;
        const int64_t *shares = scan.shares;
        double error = fabs(heights[0] * (double)shares[0] + heights[1] * (double)shares[1] +
                            heights[2] * (double)shares[2] - height_at(fitting, point));
        if (point.x == 0 || point.y == 0 || point.x == fitting->far.x ||
            point.y == fitting->far.y) {
            error = *need_of(fitting, point) ? MAX(error, 2 * fitting->most_error) : 0;
        }
        const bool is_corner = MAX(shares[0], MAX(shares[1], shares[2])) == scan.area;
        worst = error > worst.error && !is_corner ? (Worst){point, error} : worst;
    }
    return worst;
}

static void measure_changes(Fitting *fitting) {
    const GArray *changed = fitting->mesh.changed;
    g_array_set_size(fitting->worst, fitting->mesh.triangles->len);
    for (uint32_t i = 0; i < changed->len; i++) {
        const uint32_t triangle = g_array_index(changed, uint32_t, i);
        g_array_index(fitting->worst, Worst, triangle) = find_worst(fitting, triangle);
    }
}

static double largest_error(const Fitting *fitting) {
    double largest = 0;
    for (uint32_t i = 0; i < fitting->worst->len; i++) {
        largest = MAX(largest, g_array_index(fitting->worst, Worst, i).error);
    }
    return largest;
}

// Each round takes the errors near the largest, which is nearly the order of a priority queue.
static void refine(Fitting *fitting) {
    measure_changes(fitting);
    for (double largest; (largest = largest_error(fitting)) > fitting->most_error;) {
        const double threshold = MAX(0.8 * largest, fitting->most_error);
        for (uint32_t i = 0; i < fitting->worst->len; i++) {
            const Worst worst = g_array_index(fitting->worst, Worst, i);
            if (worst.error > threshold) {
                delaunay_add(&fitting->mesh, i, worst.point);
                measure_changes(fitting);
            }
        }
    }
}

static Mesh mesh_of(const Fitting *fitting) {
    const Delaunay *fitted = &fitting->mesh;
    Mesh mesh = {.vertices = g_new(Vertex, fitted->points->len),
                 .indices = g_new(uint32_t, (size_t)3 * fitted->triangles->len),
                 .vertex_count = fitted->points->len,
                 .index_counts[TOPOLOGY_TRIANGLES] = 3 * fitted->triangles->len};
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        const GridPoint point = delaunay_point(fitted, i);
        mesh.vertices[i] = ground_vertex(fitting->ground, (uint32_t)(fitting->origin.x + point.x),
                                         (uint32_t)(fitting->origin.y + point.y));
    }
    // The grid's rows run towards +Z, so from above its triangles are clockwise.
    for (uint32_t i = 0; i < 3 * fitted->triangles->len; i++) {
        mesh.indices[i] = delaunay_triangle(fitted, i / 3)->corners[2 - i % 3];
    }
    mesh_measure(&mesh);
    return mesh;
}

// An edge that two chunks share is left to the later one, which another thread may be working on.
static void interpolate_corners(const Fitting *fitting, const Mesh *mesh, Float4 *corners) {
    const uint32_t *cells = fitting->ground->cells;
    const GridPoint last = {
        fitting->far.x - (fitting->origin.x + fitting->far.x < (int32_t)cells[0]),
        fitting->far.y - (fitting->origin.y + fitting->far.y < (int32_t)cells[1])};
    for (uint32_t triangle = 0; triangle < fitting->mesh.triangles->len; triangle++) {
        for (Scan scan = scan_of(&fitting->mesh, triangle); scan_next(&scan);) {
            Float4 sum = {0};
            for (size_t i = 0; i < 3; i++) {
                const Vertex *vertex =
                    &mesh->vertices[delaunay_triangle(&fitting->mesh, triangle)->corners[i]];
                sum += (Float4){vertex->normal[0], vertex->normal[1], vertex->normal[2],
                                vertex->position[1]} *
                       (float)scan.shares[i];
            }
            if (scan.point.x <= last.x && scan.point.y <= last.y) {
                corners[index_in_ground(fitting, scan.point)] = sum / (float)scan.area;
            }
        }
    }
}

typedef struct Simplifying {
    const Ground *ground;
    float most_error;
    SimpleGround *simple;
} Simplifying;

static void simplify_chunks(void *context, size_t begin, size_t end) {
    const Simplifying *job = context;
    const Ground *ground = job->ground;
    const GridPoint far = {(int32_t)(ground->cells[0] / ground->chunks[0]),
                           (int32_t)(ground->cells[1] / ground->chunks[1])};
    for (size_t chunk = begin; chunk < end; chunk++) {
        g_autofree bool *is_needed = g_new0(bool, (size_t)(far.x + 1) * (size_t)(far.y + 1));
        g_autoptr(GArray) worst = g_array_new(FALSE, FALSE, sizeof(Worst));
        Fitting fitting = {.ground = ground,
                           .most_error = job->most_error,
                           .origin = {(int32_t)(chunk % ground->chunks[0]) * far.x,
                                      (int32_t)(chunk / ground->chunks[0]) * far.y},
                           .far = far,
                           .is_needed = is_needed,
                           .mesh = delaunay_create(far),
                           .worst = worst};
        choose_on_edge(&fitting, (GridPoint){0, 0}, (GridPoint){far.x, 0});
        choose_on_edge(&fitting, (GridPoint){0, 0}, (GridPoint){0, far.y});
        choose_on_edge(&fitting, (GridPoint){far.x, 0}, far);
        choose_on_edge(&fitting, (GridPoint){0, far.y}, far);
        refine(&fitting);
        job->simple->chunks[chunk] = mesh_of(&fitting);
        interpolate_corners(&fitting, &job->simple->chunks[chunk], job->simple->corners);
        delaunay_clear(&fitting.mesh);
    }
}

SimpleGround ground_simplify(const Ground *ground, float most_error) {
    const uint32_t count = ground->chunks[0] * ground->chunks[1];
    SimpleGround simple = {.chunks = g_new(Mesh, count),
                           .chunk_count = count,
                           .corners = g_new(Float4, ground_corner_count(ground))};
    parallel_for(count, 1, simplify_chunks, &(Simplifying){ground, most_error, &simple});
    return simple;
}

void simple_ground_clear(SimpleGround *simple) {
    for (uint32_t i = 0; i < simple->chunk_count; i++) {
        mesh_clear(&simple->chunks[i]);
    }
    g_free(simple->chunks);
    g_free(simple->corners);
    *simple = (SimpleGround){0};
}
