// The built-in meshes. Each is made of sheets: grids over which u runs right and v runs down.
#include "material/shapes.h"

#include <cglm/cglm.h>

#define NAMES "quad", "plane", "cube", "sphere", "cylinder", "torus"
const char *const SHAPE_NAMES[] = {NAMES, NULL};
const char *const IMAGE_VIEW_SHAPE_NAMES[] = {NAMES, "floor", NULL};

enum { SEGMENTS = 48, RINGS = 24, FACE_UP = 2, FACE_DOWN = 3, FACE_FRONT = 4 };

// For each cube face, where it looks and where its image's right edge lies.
static const struct {
    vec3 normal, right;
} FACES[CUBE_FACES] = {
    {{1, 0, 0}, {0, 0, -1}}, {{-1, 0, 0}, {0, 0, 1}}, {{0, 1, 0}, {1, 0, 0}},
    {{0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {1, 0, 0}},  {{0, 0, -1}, {-1, 0, 0}},
};

static void add_vertex(Mesh *mesh, Vertex vertex) {
    if (mesh->vertex_count % 64 == 0) {
        mesh->vertices = g_renew(Vertex, mesh->vertices, mesh->vertex_count + 64);
    }
    mesh->vertices[mesh->vertex_count++] = vertex;
}

// Counter-clockwise.
static void add_quad(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t corners[] = {a, b, c, a, c, d};
    uint32_t *count = &mesh->index_counts[TOPOLOGY_TRIANGLES];
    if (*count % 384 == 0) {
        mesh->indices = g_renew(uint32_t, mesh->indices, *count + 384);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        mesh->indices[(*count)++] = corners[i];
    }
}

// Joins the vertices added last, which lie row by row from the top left.
static void join_grid(Mesh *mesh, uint32_t columns, uint32_t rows) {
    const uint32_t stride = columns + 1;
    const uint32_t first = mesh->vertex_count - stride * (rows + 1);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            const uint32_t top = first + row * stride + column;
            add_quad(mesh, top + stride, top + stride + 1, top + 1, top);
        }
    }
}

// The point (u, v) of a unit square that lies as a cube face does, `offset` out from the origin.
static Vertex flat_vertex(uint32_t face, float offset, float u, float v) {
    Vertex vertex = {.uv = {u, v}, .tangent[3] = 1};
    glm_vec3_copy((float *)FACES[face].normal, vertex.normal);
    glm_vec3_copy((float *)FACES[face].right, vertex.tangent);
    vec3 up;
    glm_vec3_cross(vertex.normal, vertex.tangent, up);
    glm_vec3_scale(vertex.normal, offset, vertex.position);
    glm_vec3_muladds(vertex.tangent, u - 0.5F, vertex.position);
    glm_vec3_muladds(up, 0.5F - v, vertex.position);
    return vertex;
}

static void add_square(Mesh *mesh, uint32_t face, float offset, float strip_part) {
    static const float corners[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    const uint32_t first = mesh->vertex_count;
    for (size_t i = 0; i < 4; i++) {
        Vertex vertex = flat_vertex(face, offset, corners[i][0], corners[i][1]);
        vertex.face = strip_part;
        add_vertex(mesh, vertex);
    }
    add_quad(mesh, first, first + 1, first + 2, first + 3);
}

// The angle about Y, from +Z, of a column. The image's middle faces +Z, and both its ends meet at
// exactly one angle, so that the seam has no crack.
static float column_angle(uint32_t column) {
    return ((float)(column % SEGMENTS) / SEGMENTS - 0.5F) * 2 * GLM_PIf;
}

// A point of an outline that is turned about Y. `slope` is the angle of its normal over the level.
typedef struct Outline {
    float radius, y, slope;
} Outline;

static Outline sphere_outline(float v) {
    const float latitude = (0.5F - v) * GLM_PIf;
    return (Outline){fmaxf(0.5F * cosf(latitude), 0), 0.5F * sinf(latitude), latitude};
}

static Outline cylinder_outline(float v) {
    return (Outline){0.5F, 0.5F - v, 0};
}

// From the inside of the ring, over its top and round to the inside again.
static Outline torus_outline(float v) {
    const float tube = 0.15F;
    const float angle = (0.5F - fmodf(v, 1)) * 2 * GLM_PIf;
    return (Outline){0.5F - tube + tube * cosf(angle), tube * sinf(angle), angle};
}

static void add_turned(Mesh *mesh, Outline (*outline)(float v), uint32_t rows) {
    for (uint32_t row = 0; row <= rows; row++) {
        const float v = (float)row / (float)rows;
        const Outline at = outline(v);
        for (uint32_t column = 0; column <= SEGMENTS; column++) {
            const float x = sinf(column_angle(column));
            const float z = cosf(column_angle(column));
            add_vertex(mesh, (Vertex){
                                 .position = {x * at.radius, at.y, z * at.radius},
                                 .uv = {(float)column / SEGMENTS, v},
                                 .normal = {x * cosf(at.slope), sinf(at.slope), z * cosf(at.slope)},
                                 .tangent = {z, 0, -x, 1},
                             });
        }
    }
    join_grid(mesh, SEGMENTS, rows);
}

// The disc inside the cube's top or bottom face.
static void add_cap(Mesh *mesh, uint32_t face) {
    const uint32_t center = mesh->vertex_count;
    add_vertex(mesh, flat_vertex(face, 0.5F, 0.5F, 0.5F));
    for (uint32_t i = 0; i <= SEGMENTS; i++) {
        const float angle = column_angle(i);
        add_vertex(mesh, flat_vertex(face, 0.5F, 0.5F + sinf(angle) / 2, 0.5F + cosf(angle) / 2));
    }
    for (uint32_t rim = center + 1; rim < center + SEGMENTS; rim += 2) {
        add_quad(mesh, center, rim, rim + 1, rim + 2);
    }
}

// Vertex colours make the RGB cube: red grows along +X, green along +Y and blue along +Z.
static Mesh finish(Mesh mesh) {
    mesh.streams[STREAM_COLORS] = g_new(float, 4 * (size_t)mesh.vertex_count);
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        float *color = &mesh.streams[STREAM_COLORS][4 * i];
        glm_vec3_adds(mesh.vertices[i].position, 0.5F, color);
        glm_vec3_clamp(color, 0, 1);
        color[3] = 1;
    }
    mesh_measure(&mesh);
    return mesh;
}

Mesh mesh_of_shape(Shape shape) {
    Mesh mesh = {0};
    switch (shape) {
    case SHAPE_QUAD: add_square(&mesh, FACE_FRONT, 0, 0); break;
    case SHAPE_PLANE: add_square(&mesh, FACE_UP, 0, 0); break;
    case SHAPE_SPHERE: add_turned(&mesh, sphere_outline, RINGS); break;
    case SHAPE_TORUS: add_turned(&mesh, torus_outline, RINGS); break;
    case SHAPE_CYLINDER:
        add_turned(&mesh, cylinder_outline, 1);
        add_cap(&mesh, FACE_UP);
        add_cap(&mesh, FACE_DOWN);
        break;
    default:
        for (uint32_t face = 0; face < CUBE_FACES; face++) {
            add_square(&mesh, face, 0.5F, (float)face);
        }
    }
    return finish(mesh);
}

// Cells grow with distance. Across one huge triangle, a float could not hold the texture
// coordinates near the camera to a fraction of a texel.
Mesh mesh_of_floor(float left, float right) {
    static const float lines[] = {-MESH_FLOOR_REACH, -512, -64, -8, 0, 8, 64, 512,
                                  MESH_FLOOR_REACH};
    enum { CELLS = G_N_ELEMENTS(lines) - 1 };
    Mesh mesh = {.endless = true};
    for (size_t row = 0; row <= CELLS; row++) {
        for (size_t column = 0; column <= CELLS; column++) {
            const float x = glm_clamp(lines[column], left, right);
            add_vertex(&mesh, flat_vertex(FACE_UP, 0, x + 0.5F, lines[row] + 0.5F));
        }
    }
    join_grid(&mesh, CELLS, CELLS);
    return finish(mesh);
}
