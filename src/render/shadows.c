// One map covers all that casts a shadow, wherever it moves. So it stands still while the camera
// and the objects do not, and the edges of shadows never crawl.
#include "render/shadows.h"

#include "gpu/context.h"
#include "scene/bounds.h"

struct Shadows {
    Batches *batches;
    DrawKey *casters; // the closed ones first, and then by batch
    uint32_t caster_count, closed_count;
    vec3 box[2]; // round them
    Target *map;
    Sampler sampler;
};

// Light passes through glows and tints. What a stencil hides is not there for the light to meet.
static bool blocks_light(const Batch *batch) {
    const Finish *finish = &batch->surface->finish;
    const Stencil stencil = finish->material->stencil;
    return batch->draws.of[TOPOLOGY_TRIANGLES].index_count > 0 &&
           finish->blend <= BLEND_PREMULTIPLIED && !finish->material->is_water &&
           (!stencil.enabled || stencil.compare == COMPARE_ALWAYS);
}

// Its far side adds nothing to its shadow. A leaf, or a model's wall, may have only that side.
static bool is_closed(const Batch *batch) {
    const uint32_t mesh = batch->form.mesh;
    return mesh < SHAPE_COUNT && mesh != SHAPE_QUAD && mesh != SHAPE_PLANE &&
           batch->surface->finish.blend == BLEND_OPAQUE;
}

// A floor that dwarfs what stands on it would take all of the map's texels.
static void find_casters(Shadows *shadows) {
    const Scene *scene = shadows->batches->scene;
    g_autofree DrawKey *spare = g_new(DrawKey, scene->objects->len);
    shadows->casters = g_new(DrawKey, scene->objects->len);
    glm_aabb_invalidate(shadows->box);
    float backdrop_size = 0;
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        const Object *object = scene_object(scene, i);
        const Mesh *mesh = scene_mesh(scene, object->mesh);
        const Batch *batch = batch_of_object(shadows->batches, i);
        if (blocks_light(batch) && !mesh->endless && !scene_is_backdrop(scene, i, &backdrop_size)) {
            vec3 box[2];
            object_bounds(object, mesh, box[0], box[1]);
            glm_aabb_merge(shadows->box, box, shadows->box);
            shadows->casters[shadows->caster_count++] = (DrawKey){
                .order = (is_closed(batch) ? 0 : 1U << 31) | shadows->batches->of_object[i],
                .item = i};
            shadows->closed_count += is_closed(batch);
        }
    }
    draw_keys_sort(shadows->casters, spare, shadows->caster_count);
    if (shadows->caster_count == 0 || !(glm_aabb_size(shadows->box) > 0)) {
        glm_vec3_fill(shadows->box[0], -1);
        glm_vec3_fill(shadows->box[1], 1);
    }
}

Shadows *shadows_create(Batches *batches, Error *error) {
    // At a GPU's size, a software rasteriser would spend a fifth of the frame on the map.
    const uint32_t side = gpu_info()->is_software ? 1024 : 2048;
    const TargetDesc size = {.width = side, .height = side, .format = TARGET_DEPTH};
    Target *map = target_create(size, error);
    if (!map) {
        return NULL;
    }
    Shadows *shadows = g_new(Shadows, 1);
    *shadows = (Shadows){
        .batches = batches, .map = map, .sampler = sampler_create_comparing("shadow map")};
    find_casters(shadows);
    return shadows;
}

void shadows_destroy(Shadows *shadows) {
    if (shadows) {
        target_destroy(shadows->map);
        sampler_destroy(&shadows->sampler);
        g_free(shadows->casters);
        g_free(shadows);
    }
}

// The light's rays are parallel, so its projection is a box: the least one that lies along them
// and holds the casters. It goes to the map's UV, and to a depth that is 1 nearest the light.
static void fit_map(Shadows *shadows, Viewpoint *viewpoint) {
    Camera light = {0};
    memcpy(light.position, viewpoint->frame->light.direction, sizeof(vec3));
    CameraAxes axes = camera_axes(&light);
    glm_vec3_negate(axes.forward);
    float *rows[] = {axes.right, axes.up, axes.forward};
    vec3 middle, size, spans;
    glm_aabb_center(shadows->box, middle);
    glm_vec3_sub(shadows->box[1], shadows->box[0], size);
    glm_mat4_identity(viewpoint->to_shadow_map);
    for (size_t row = 0; row < 3; row++) {
        vec3 reach;
        glm_vec3_abs(rows[row], reach);
        // The margin also gives a flat caster some depth.
        spans[row] = glm_vec3_dot(reach, size) + 0.01F * glm_vec3_norm(size);
        for (size_t column = 0; column < 3; column++) {
            viewpoint->to_shadow_map[column][row] = rows[row][column] / spans[row];
        }
        viewpoint->to_shadow_map[3][row] = 0.5F - glm_vec3_dot(rows[row], middle) / spans[row];
    }
    viewpoint->shadow_texel = fmaxf(spans[0], spans[1]) / (float)shadows->map->width;
}

bool shadows_draw(Shadows *shadows, Viewpoint *viewpoint, Error *error) {
    fit_map(shadows, viewpoint);
    Viewpoint light = *viewpoint;
    light.target = shadows->map;
    light.effect = EFFECT_SHADOW;
    mat4 uv_to_clip = {{2, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 1, 0}, {-1, -1, 0, 1}};
    glm_mat4_mul(uv_to_clip, light.to_shadow_map, light.view_projection);
    const Pipeline near_side = {
        .depth_test = true, .depth_write = true, .depth_compare = COMPARE_GEQUAL, .no_color = true};
    Pipeline both_sides = near_side;
    both_sides.cull = CULL_NONE;
    const uint32_t closed = shadows->closed_count;

    gpu_group_begin("shadow map");
    target_bind(shadows->map);
    target_clear_depth(shadows->map, 0);
    shadows->batches->bound = NULL;
    const bool drawn =
        viewpoint_upload(&light, error) &&
        batches_draw(shadows->batches, &light, PASS_SOLID, &near_side, shadows->casters, closed,
                     error) &&
        batches_draw(shadows->batches, &light, PASS_SOLID, &both_sides, shadows->casters + closed,
                     shadows->caster_count - closed, error);
    gpu_group_end();
    target_bind_depth_texture(shadows->map, UNIT_SHADOW_MAP, shadows->sampler);
    return drawn;
}
