#include "terrain/ground.h"

#include "terrain/texels.h"

#include <math.h>
#include <string.h>

// Only a map of floats can reach it: with infinity, or a value that marks missing data.
#define MOST_VALUE 32767.0F

static float corner_height(const Ground *ground, uint32_t column, uint32_t row) {
    return ground->heights[ground_corner_index(ground, column, row)];
}

static uint32_t cell_count(uint32_t texels, uint32_t chunks) {
    const uint32_t wanted = CLAMP(texels - 1, 1, (uint32_t)GROUND_MAX_CELLS);
    return (wanted + chunks - 1) / chunks * chunks;
}

static bool read_heights(Ground *ground, const Image *heightmap, float white, Error *error) {
    ground->lowest = INFINITY;
    ground->highest = -INFINITY;
    float *height = ground->heights;
    for (uint32_t row = 0; row <= ground->cells[1]; row++) {
        for (uint32_t column = 0; column <= ground->cells[0]; column++, height++) {
            const double x = (double)column * (heightmap->width - 1) / ground->cells[0];
            const double y = (double)row * (heightmap->height - 1) / ground->cells[1];
            const float value = texel_sample(heightmap, x, y).c[0];
            if (fabsf(value) >= MOST_VALUE) {
                return FAIL(error,
                            "the height at pixel %.0f, %.0f is out of range; fill the map's holes",
                            x, y);
            }
            *height = value * white;
            ground->lowest = MIN(ground->lowest, *height);
            ground->highest = MAX(ground->highest, *height);
        }
    }
    return true;
}

bool ground_create(const Terrain *terrain, const Image *heightmap, Ground *ground, Error *error) {
    *ground = (Ground){
        .size = {terrain->size[0], terrain->size[1]},
        .chunks = {terrain->chunks[0], terrain->chunks[1]},
        .cells = {cell_count(heightmap ? heightmap->width : 1, terrain->chunks[0]),
                  cell_count(heightmap ? heightmap->height : 1, terrain->chunks[1])},
    };
    ground->heights = g_try_new0(float, ground_corner_count(ground));
    if (!ground->heights) {
        return FAIL(error, "out of memory for the terrain's heights");
    }
    if (heightmap && !read_heights(ground, heightmap, terrain->height, error)) {
        ground_clear(ground);
        return false;
    }
    return true;
}

void ground_clear(Ground *ground) {
    g_free(ground->heights);
    *ground = (Ground){0};
}

// From metres to cells, along X (axis 0) or Z (axis 1).
static double to_cells(const Ground *ground, size_t axis, double metres) {
    return (metres / ground->size[axis] + 0.5) * ground->cells[axis];
}

static double height_in_cells(const Ground *ground, double u, double v) {
    const Between x = texels_around(u, ground->cells[0] + 1);
    const Between z = texels_around(v, ground->cells[1] + 1);
    const double right = corner_height(ground, x.second, z.first);
    const double below = corner_height(ground, x.first, z.second);
    if (x.share + z.share <= 1) {
        const double near = corner_height(ground, x.first, z.first);
        return near + (right - near) * x.share + (below - near) * z.share;
    }
    const double far = corner_height(ground, x.second, z.second);
    return far + (below - far) * (1 - x.share) + (right - far) * (1 - z.share);
}

float ground_height(const Ground *ground, float x, float z) {
    return (float)height_in_cells(ground, to_cells(ground, 0, x), to_cells(ground, 1, z));
}

// A quantity that changes steadily along a ray.
typedef struct Line {
    double start, slope;
} Line;

static double line_at(Line line, double t) {
    return line.start + line.slope * t;
}

// Narrows [span[0], span[1]] to where the line lies between `least` and `most`.
static void clip(Line line, double least, double most, double span[2]) {
    if (line.slope != 0) {
        const double a = (least - line.start) / line.slope;
        const double b = (most - line.start) / line.slope;
        span[0] = MAX(span[0], MIN(a, b));
        span[1] = MIN(span[1], MAX(a, b));
    } else if (line.start < least || line.start > most) {
        span[1] = -1;
    }
}

// The first place after `t` where the line is a whole number.
static double next_whole(Line line, double t) {
    if (line.slope == 0) {
        return INFINITY;
    }
    const double sign = line.slope > 0 ? 1 : -1;
    const double whole = sign * floor(sign * line_at(line, t) + 1.0001);
    return (whole - line.start) / line.slope;
}

// The triangles' edges are where u, v or u + v is whole. From one crossing to the next the ray's
// height above the ground is linear, so a change of sign gives the hit exactly.
bool ground_pick(const Ground *ground, const float origin[3], const float direction[3],
                 float hit[3]) {
    const Line u = {to_cells(ground, 0, origin[0]),
                    (double)direction[0] / ground->size[0] * ground->cells[0]};
    const Line v = {to_cells(ground, 1, origin[2]),
                    (double)direction[2] / ground->size[1] * ground->cells[1]};
    const Line diagonal = {u.start + v.start, u.slope + v.slope};
    const Line y = {origin[1], direction[1]};
    double span[2] = {0, INFINITY};
    clip(u, 0, ground->cells[0], span);
    clip(v, 0, ground->cells[1], span);
    clip(y, ground->lowest - 1.0, ground->highest + 1.0, span);

    double t = span[0];
    double last_t = t;
    double last_above = NAN;
    while (t <= span[1] && isfinite(span[1])) {
        const double above = line_at(y, t) - height_in_cells(ground, line_at(u, t), line_at(v, t));
        if (above == 0 || above * last_above < 0) {
            const double at = above == 0 ? t : t - (t - last_t) * above / (above - last_above);
            for (size_t i = 0; i < 3; i++) {
                hit[i] = (float)(origin[i] + direction[i] * at);
            }
            return true;
        }
        last_t = t;
        last_above = above;
        t = fmin(fmin(next_whole(u, t), next_whole(v, t)), fmin(next_whole(diagonal, t), span[1]));
        if (t <= last_t) {
            break;
        }
    }
    return false;
}

// From cells to metres. The result is a multiple of a step so coarse that the difference of any
// two is exact in a float: chunks can then be placed by their centres and still meet.
static float to_metres(const Ground *ground, size_t axis, double cells) {
    const double step = ldexp(1, ilogbf(ground->size[axis]) - 22);
    return (float)(round((cells / ground->cells[axis] - 0.5) * ground->size[axis] / step) * step);
}

void ground_chunk_center(const Ground *ground, uint32_t column, uint32_t row, float center[3]) {
    center[0] = to_metres(ground, 0, (column + 0.5) * ground->cells[0] / ground->chunks[0]);
    center[1] = 0;
    center[2] = to_metres(ground, 1, (row + 0.5) * ground->cells[1] / ground->chunks[1]);
}

Vertex ground_vertex(const Ground *ground, uint32_t column, uint32_t row) {
    const uint32_t left = column - (column > 0), right = MIN(column + 1, ground->cells[0]);
    const uint32_t top = row - (row > 0), bottom = MIN(row + 1, ground->cells[1]);
    const double slope_x =
        ((double)corner_height(ground, right, row) - corner_height(ground, left, row)) /
        (right - left) * ground->cells[0] / ground->size[0];
    const double slope_z =
        ((double)corner_height(ground, column, bottom) - corner_height(ground, column, top)) /
        (bottom - top) * ground->cells[1] / ground->size[1];
    const double along_x = hypot(1, slope_x);
    const double length = hypot(along_x, slope_z);
    return (Vertex){
        .position = {to_metres(ground, 0, column), corner_height(ground, column, row),
                     to_metres(ground, 1, row)},
        .uv = {(float)column / (float)ground->cells[0], (float)row / (float)ground->cells[1]},
        .normal = {(float)(-slope_x / length), (float)(1 / length), (float)(-slope_z / length)},
        .tangent = {(float)(1 / along_x), (float)(slope_x / along_x), 0, 1},
    };
}

Float4 *ground_corners(const Ground *ground) {
    Float4 *corners = g_new(Float4, ground_corner_count(ground));
    for (uint32_t row = 0; row <= ground->cells[1]; row++) {
        for (uint32_t column = 0; column <= ground->cells[0]; column++) {
            const Vertex vertex = ground_vertex(ground, column, row);
            corners[ground_corner_index(ground, column, row)] =
                (Float4){vertex.normal[0], vertex.normal[1], vertex.normal[2], vertex.position[1]};
        }
    }
    return corners;
}

bool ground_chunk_mesh(const Ground *ground, uint32_t column, uint32_t row, Mesh *mesh,
                       Error *error) {
    const uint32_t across = ground->cells[0] / ground->chunks[0];
    const uint32_t down = ground->cells[1] / ground->chunks[1];
    *mesh = (Mesh){.vertex_count = (across + 1) * (down + 1),
                   .index_counts[TOPOLOGY_TRIANGLES] = across * down * 6};
    mesh->vertices = g_try_new(Vertex, mesh->vertex_count);
    mesh->indices = g_try_new(uint32_t, mesh->index_counts[TOPOLOGY_TRIANGLES]);
    if (!mesh->vertices || !mesh->indices) {
        mesh_clear(mesh);
        return FAIL(error, "out of memory for the terrain's mesh");
    }
    uint32_t *index = mesh->indices;
    for (uint32_t z = 0; z <= down; z++) {
        for (uint32_t x = 0; x <= across; x++) {
            const uint32_t here = z * (across + 1) + x;
            mesh->vertices[here] = ground_vertex(ground, column * across + x, row * down + z);
            if (x < across && z < down) {
                const uint32_t below = here + across + 1;
                const uint32_t cell[] = {here, below, here + 1, here + 1, below, below + 1};
                memcpy(index, cell, sizeof cell);
                index += G_N_ELEMENTS(cell);
            }
        }
    }
    mesh_measure(mesh);
    return true;
}
