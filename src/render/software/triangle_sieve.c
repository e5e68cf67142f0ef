#include "render/software/triangle_sieve.h"

#include "os/parallel.h"
#include "os/simd.h"
#include "render/software/flush.h"
#include "render/software/screen_space.h"

enum {
    LEAST_TRIANGLES = 8192, // which repay a buffer and a draw call of their own
    GRAIN = 16384,
};

// The grid, in pixels, that a rasteriser puts corners on.
static const float SNAP = 1.0F / 256;

typedef struct Sieving {
    TriangleSieve *sieve;
    const Mesh *mesh;
    ScreenSpace screen; // from the mesh's coordinates
    float nearest;      // the depth below which a vertex keeps its triangles
    float rounding;     // pixels that the rasteriser may move any other by
    float culled_sign;  // of the area of a triangle that is culled; 0 if none is
    bool inside_out;
} Sieving;

void triangle_sieve_destroy(TriangleSieve *sieve) {
    g_free(sieve->pixels);
    g_free(sieve->indices);
    g_free(sieve->kept_counts);
}

bool batch_is_sieved(const Batches *batches, const Batch *batch, const Viewpoint *viewpoint) {
    const Mesh *mesh = scene_mesh(batches->scene, batch->form.mesh);
    // A later load may have split vertices for their tangents, which the buffers then lack.
    return viewpoint->target->samples <= 1 && mesh->from_model &&
           mesh->index_counts[TOPOLOGY_TRIANGLES] >= 3 * LEAST_TRIANGLES &&
           mesh->vertex_count == batch->draws.vertex_count;
}

static ScreenSpace screen_of_object(const Viewpoint *viewpoint, const Transform *transform,
                                    float radius) {
    ScreenSpace screen = screen_space(viewpoint);
    float *planes[] = {screen.x, screen.y, screen.w};
    for (size_t i = 0; i < G_N_ELEMENTS(planes); i++) {
        vec4 plane = {0, 0, 0, planes[i][3]};
        for (size_t row = 0; row < 3; row++) {
            glm_vec4_muladds((float *)transform->rows[row], planes[i][row], plane);
        }
        glm_vec4_copy(plane, planes[i]);
    }
    vec3 position = {transform->rows[0][3], transform->rows[1][3], transform->rows[2][3]};
    screen.rounding += 8 * FLT_EPSILON * screen.focal * (glm_vec3_norm(position) + radius);
    return screen;
}

// A pixel's centre is at whole numbers here. A vertex whose place is in doubt gets NaN.
static void project_vertices(void *context, size_t begin, size_t end) {
    const Sieving *work = context;
    const ScreenSpace screen = work->screen;
    const float nearest = work->nearest;
    vec2 *pixels = work->sieve->pixels;
    for (size_t i = begin; i < end; i++) {
        const float *position = work->mesh->vertices[i].position;
        const float depth = plane_distance(screen.w, position);
        const float scale = depth > nearest ? 1 / depth : NAN;
        pixels[i][0] = plane_distance(screen.x, position) * scale + screen.middle[0] - 0.5F;
        pixels[i][1] = plane_distance(screen.y, position) * scale + screen.middle[1] - 0.5F;
    }
}

// Twice the area of a triangle, which is negative if it looks counter-clockwise.
static INLINED float signed_area(const float *a, const float *b, const float *c) {
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

static INLINED bool is_dropped(const Sieving *work, const float *a, const float *b,
                               const float *c) {
    const Rect region = work->screen.region;
    const float first[] = {(float)region.x, (float)region.y};
    const float last[] = {first[0] + (float)region.width - 1, first[1] + (float)region.height - 1};
    vec2 centre;    // the first pixel in its box
    float size = 0; // the box's width and height together
    bool has_none = false, has_more = false;
    for (size_t axis = 0; axis < 2; axis++) {
        const float low = MIN(MIN(a[axis], b[axis]), c[axis]) - work->rounding;
        const float high = MAX(MAX(a[axis], b[axis]), c[axis]) + work->rounding;
        centre[axis] = ceilf(MAX(low, first[axis]));
        has_none |= centre[axis] > MIN(high, last[axis]);
        has_more |= centre[axis] + 1 <= high;
        size += high - low;
    }
    // The most that moving each corner by the rounding could change an area within the box.
    const float doubt = 2 * work->rounding * size;
    const float area = signed_area(a, b, c);
    if (area * work->culled_sign > doubt) {
        return true;
    }
    const float parts[] = {signed_area(centre, a, b), signed_area(centre, b, c),
                           signed_area(centre, c, a)};
    // No more branches, since these could not be predicted.
    const bool passes_by = (MIN(MIN(parts[0], parts[1]), parts[2]) < -doubt) &
                           (MAX(MAX(parts[0], parts[1]), parts[2]) > doubt);
    return isfinite(area) & (has_none | (passes_by & !has_more));
}

// Each range keeps its indices at its own start.
WIDE_FUNCTION(void, sieve_triangles, (void *context, size_t begin, size_t end),
              (context, begin, end)) {
    const Sieving work = *(const Sieving *)context;
    vec2 *pixels = work.sieve->pixels;
    uint32_t *const first = work.sieve->indices + 3 * begin, *kept = first;
    for (const uint32_t *corners = work.mesh->indices + 3 * begin;
         corners < work.mesh->indices + 3 * end; corners += 3) {
        const uint32_t a = corners[0], b = corners[1 + work.inside_out],
                       c = corners[2 - work.inside_out];
        kept[0] = a;
        kept[1] = b;
        kept[2] = c;
        kept += is_dropped(&work, pixels[a], pixels[b], pixels[c]) ? 0 : 3;
    }
    work.sieve->kept_counts[begin / GRAIN] = (uint32_t)(kept - first);
}

static void make_room(TriangleSieve *sieve, const Mesh *mesh) {
    if (mesh->vertex_count > sieve->vertex_room) {
        sieve->vertex_room = mesh->vertex_count;
        sieve->pixels = g_renew(vec2, sieve->pixels, sieve->vertex_room);
    }
    if (mesh->index_counts[TOPOLOGY_TRIANGLES] > sieve->index_room) {
        sieve->index_room = mesh->index_counts[TOPOLOGY_TRIANGLES];
        sieve->indices = g_renew(uint32_t, sieve->indices, sieve->index_room);
        sieve->kept_counts =
            g_renew(uint32_t, sieve->kept_counts, sieve->index_room / 3 / GRAIN + 1);
    }
}

// In pieces, each flushed: llvmpipe then rasterises one while it sets up the next, and holds
// little.
static bool draw_kept(const TriangleSieve *sieve, size_t count, Batches *batches,
                      const Viewpoint *viewpoint, Pipeline pipeline, const Instance *instance,
                      Error *error) {
    bool drawn = true;
    uint32_t gathered = 0;
    for (size_t first = 0; drawn && first < count; first += GRAIN) {
        const uint32_t more = sieve->kept_counts[first / GRAIN];
        memmove(sieve->indices + gathered, sieve->indices + 3 * first, more * sizeof(uint32_t));
        gathered += more;
        if (gathered >= 3 * LEAST_TRIANGLES || (gathered > 0 && first + GRAIN >= count)) {
            Buffer indices =
                buffer_create(gathered * sizeof(uint32_t), sieve->indices, "sieved triangles");
            drawn = batches_draw_triangles(batches, viewpoint, pipeline, instance, indices,
                                           gathered / 3, error);
            buffer_destroy(&indices);
            start_rasterising();
            gathered = 0;
        }
    }
    return drawn;
}

bool triangle_sieve_draw(TriangleSieve *sieve, Batches *batches, const Viewpoint *viewpoint,
                         uint32_t object, Error *error) {
    const Batch *batch = batch_of_object(batches, object);
    const Mesh *mesh = scene_mesh(batches->scene, batch->form.mesh);
    const Instance instance = batches_instance(batches, object, viewpoint->frame->time);
    const Pipeline pipeline = batch_pipeline(batch, viewpoint, PASS_SOLID);
    const bool culls_clockwise = (pipeline.cull == CULL_BACK) != pipeline.clockwise;
    const float radius = object_radius(scene_object(batches->scene, object), mesh);
    Sieving work = {.sieve = sieve,
                    .mesh = mesh,
                    .screen = screen_of_object(viewpoint, &instance.transform, radius),
                    .culled_sign = pipeline.cull == CULL_NONE ? 0
                                   : culls_clockwise          ? 1
                                                              : -1,
                    .inside_out = batch->form.inside_out};
    vec3 middle, half_size;
    mesh_box(mesh, middle, half_size);
    work.nearest = fmaxf(2 * viewpoint->near, plane_distance(work.screen.w, middle) / 2);
    work.rounding = SNAP + work.screen.rounding / work.nearest;
    const size_t count = mesh->index_counts[TOPOLOGY_TRIANGLES] / 3;
    make_room(sieve, mesh);
    parallel_for(mesh->vertex_count, GRAIN, project_vertices, &work);
    parallel_for(count, GRAIN, sieve_triangles, &work);
    return draw_kept(sieve, count, batches, viewpoint, pipeline, &instance, error);
}
