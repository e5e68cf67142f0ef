#include "jobs/catalog/sketch.h"

#include "image/convert.h"
#include "image/srgb.h"
#include "jobs/catalog/thumbnail.h"
#include "material/shapes.h"
#include "mip/resize.h"
#include "model/read.h"

#include <cglm/cglm.h>
#include <string.h>

enum { OVERSAMPLING = 2, MOST_TEXTURES = 32 };

typedef struct Sketch {
    Image picture;
    float *depths;
    mat3 turn;
    vec2 middle;
    float scale; // pixels to a unit of the model
} Sketch;

// What is drawn with one material.
typedef struct Coat {
    const Material *material;
    Image texture; // zeroed for none
    vec4 color;
} Coat;

typedef struct SketchCorner {
    vec3 place; // pixels, and a depth that grows towards the eye
    vec3 normal;
    vec2 uv;
} SketchCorner;

static void frame_parts(Sketch *sketch, const ModelPart *parts, uint32_t count) {
    mat4 turn = GLM_MAT4_IDENTITY_INIT;
    glm_rotate_x(turn, glm_rad(20), turn);
    glm_rotate_y(turn, glm_rad(-30), turn);
    glm_mat4_pick3(turn, sketch->turn);
    vec3 low = {FLT_MAX, FLT_MAX, FLT_MAX}, high = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (const ModelPart *part = parts; part < parts + count; part++) {
        for (uint32_t i = 0; i < part->mesh.vertex_count; i++) {
            vec3 place;
            glm_mat3_mulv(sketch->turn, part->mesh.vertices[i].position, place);
            glm_vec3_minv(low, place, low);
            glm_vec3_maxv(high, place, high);
        }
    }
    glm_vec2_lerp(low, high, 0.5F, sketch->middle);
    const float size = fmaxf(fmaxf(high[0] - low[0], high[1] - low[1]), 1e-20F);
    sketch->scale = 0.9F * (float)sketch->picture.width / size;
}

static SketchCorner place_corner(Sketch *sketch, const Material *material, Vertex vertex) {
    const float half = (float)sketch->picture.width / 2;
    const float(*transform)[3] = material->slots[SLOT_COLOR].transform;
    SketchCorner corner;
    glm_mat3_mulv(sketch->turn, vertex.position, corner.place);
    glm_mat3_mulv(sketch->turn, vertex.normal, corner.normal);
    corner.place[0] = half + (corner.place[0] - sketch->middle[0]) * sketch->scale;
    corner.place[1] = half - (corner.place[1] - sketch->middle[1]) * sketch->scale;
    for (size_t i = 0; i < 2; i++) {
        corner.uv[i] =
            transform[i][0] * vertex.uv[0] + transform[i][1] * vertex.uv[1] + transform[i][2];
    }
    corner.uv[1] = material->uv_origin == UV_ORIGIN_TOP_LEFT ? corner.uv[1] : 1 - corner.uv[1];
    return corner;
}

static size_t repeated(float coordinate, uint32_t extent) {
    const float share = isfinite(coordinate) ? coordinate - floorf(coordinate) : 0;
    return MIN((size_t)(share * (float)extent), extent - 1);
}

// False where the material has a hole.
static bool shade(const Coat *coat, SketchCorner point, uint8_t *pixel) {
    static const uint8_t WHITE[] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    const Image *texture = &coat->texture;
    const uint8_t *texel = WHITE;
    if (texture->data[0]) {
        const size_t row = repeated(point.uv[1], texture->height);
        texel =
            texture->data[0] + 4 * (row * texture->width + repeated(point.uv[0], texture->width));
    }
    if (coat->material->blend != BLEND_OPAQUE && texel[3] < UINT8_MAX / 4) {
        return false;
    }
    glm_vec3_normalize(point.normal);
    // A back face is lit as a front one.
    const float facing =
        glm_vec3_dot(point.normal, (vec3){-0.42F, 0.58F, 0.7F}) * glm_signf(point.normal[2]);
    const float light = 0.16F + 0.9F * glm_clamp_zo(isfinite(facing) ? facing : 0);
    for (size_t c = 0; c < 3; c++) {
        pixel[c] = linear_to_srgb8(srgb8_to_linear_table()[texel[c]] * coat->color[c] * light);
    }
    pixel[3] = UINT8_MAX;
    return true;
}

// Twice the signed area of the triangle that a point makes with an edge.
static float edge_weight(const float *from, const float *to, float x, float y) {
    return (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
}

static void fill_triangle(const Sketch *sketch, const Coat *coat, SketchCorner corners[3]) {
    const float *a = corners[0].place, *b = corners[1].place, *c = corners[2].place;
    const float area = edge_weight(a, b, c[0], c[1]), last = (float)sketch->picture.width - 1;
    if (!isnormal(area)) {
        return;
    }
    int32_t low[2], high[2];
    for (size_t i = 0; i < 2; i++) {
        low[i] = (int32_t)glm_clamp(ceilf(fminf(a[i], fminf(b[i], c[i])) - 0.5F), 0, last);
        high[i] = (int32_t)glm_clamp(floorf(fmaxf(a[i], fmaxf(b[i], c[i])) - 0.5F), 0, last);
    }
    for (int32_t row = low[1]; row <= high[1]; row++) {
        for (int32_t column = low[0]; column <= high[0]; column++) {
            const float x = (float)column + 0.5F, y = (float)row + 0.5F;
            vec3 shares = {edge_weight(b, c, x, y) / area, edge_weight(c, a, x, y) / area,
                           edge_weight(a, b, x, y) / area};
            SketchCorner point = {0};
            for (size_t i = 0; i < 3; i++) {
                glm_vec3_muladds(corners[i].place, shares[i], point.place);
                glm_vec3_muladds(corners[i].normal, shares[i], point.normal);
                glm_vec2_muladds(corners[i].uv, shares[i], point.uv);
            }
            const size_t at = (size_t)row * sketch->picture.width + (size_t)column;
            if (glm_vec3_min(shares) >= 0 && point.place[2] > sketch->depths[at] &&
                shade(coat, point, sketch->picture.data[0] + 4 * at)) {
                sketch->depths[at] = point.place[2];
            }
        }
    }
}

static void draw_mesh(Sketch *sketch, const Mesh *mesh, const Coat *coat) {
    for (uint32_t first = 0; first + 3 <= mesh->index_counts[TOPOLOGY_TRIANGLES]; first += 3) {
        SketchCorner corners[3];
        for (size_t i = 0; i < 3; i++) {
            Vertex vertex = mesh->vertices[mesh->indices[first + i]];
            if (glm_vec3_eq(vertex.normal, 0)) {
                mesh_face_normal(mesh, first, vertex.normal);
            }
            corners[i] = place_corner(sketch, coat->material, vertex);
        }
        fill_triangle(sketch, coat, corners);
    }
}

// A texture that cannot be read leaves its material plain, as in the window.
static bool sketch_parts(const ModelPart *parts, uint32_t count, GHashTable *images, uint32_t side,
                         Image *thumbnail, Error *error) {
    Sketch sketch = {.picture = {.width = OVERSAMPLING * side,
                                 .height = OVERSAMPLING * side,
                                 .format = FORMAT_RGBA8}};
    if (!image_allocate(&sketch.picture, error)) {
        return false;
    }
    const size_t pixels = image_texel_count(&sketch.picture, 0);
    g_autofree float *depths = sketch.depths = g_new(float, pixels);
    memset(sketch.picture.data[0], 0, 4 * pixels);
    for (size_t i = 0; i < pixels; i++) {
        depths[i] = -INFINITY;
    }
    frame_parts(&sketch, parts, count);
    uint32_t decoded = 0;
    for (const ModelPart *part = parts; part < parts + count; part++) {
        Coat coat = {.material = &part->material};
        const char *image = part->material.slots[SLOT_COLOR].image;
        color_to_linear(part->material.color, coat.color);
        if (image && decoded++ < MOST_TEXTURES) {
            thumbnail_of_image(image, model_images_embedded(images, image), OVERSAMPLING * side,
                               &coat.texture, &(Extent){0}, &(Error){0});
        }
        draw_mesh(&sketch, &part->mesh, &coat);
        image_clear(&coat.texture);
    }
    if (!image_resize(&sketch.picture, side, side, &(MipOptions){0}, error)) {
        image_clear(&sketch.picture);
        return false;
    }
    *thumbnail = sketch.picture;
    return true;
}

bool sketch_model(const char *path, uint32_t side, Image *thumbnail, Error *error) {
    g_auto(Model) model = {0};
    return model_read(path, NULL, NULL, &model, error) &&
           (sketch_parts(model_part(&model, 0), model.parts->len, model.images, side, thumbnail,
                         error) ||
            FAIL_IN(error, "%s", path));
}

bool sketch_ball(const char *base_color, uint32_t side, Image *thumbnail, Error *error) {
    ModelPart ball = {.mesh = mesh_of_shape(SHAPE_SPHERE), .material = material_default()};
    ball.material.blend = BLEND_OPAQUE;
    material_set_image(&ball.material, SLOT_COLOR, base_color, SLOT_RGBA);
    const bool drawn = sketch_parts(&ball, 1, NULL, side, thumbnail, error);
    mesh_clear(&ball.mesh);
    return drawn;
}
