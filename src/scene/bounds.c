#include "scene/bounds.h"

// The middle of an endless floor stands for all of it.
static void box_of(const Scene *scene, uint32_t index, vec3 box[2]) {
    static const Mesh middle = {.low = {-1.5F, 0, -1.5F}, .high = {1.5F, 0, 1.5F}};
    const Object *object = scene_object(scene, index);
    const Mesh *mesh = scene_mesh(scene, object->mesh);
    object_bounds(object, mesh->endless ? &middle : mesh, box[0], box[1]);
}

// A terrain is what its scene is about, however flat.
static bool is_level_sheet(const Scene *scene, uint32_t index, vec3 box[2]) {
    const float least_width = fminf(box[1][0] - box[0][0], box[1][2] - box[0][2]);
    return box[1][1] - box[0][1] < least_width / 20 &&
           !scene_material(scene, scene_object(scene, index)->material)->terrain;
}

static bool is_sheet_over(const Scene *scene, uint32_t index, vec3 box[2], float size) {
    return glm_aabb_size(box) > size && is_level_sheet(scene, index, box);
}

// Of the objects, but for level sheets whose diagonal is over `longest_sheet`. False if none is
// left.
static bool gather(const Scene *scene, float longest_sheet, vec3 all[2]) {
    glm_aabb_invalidate(all);
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        vec3 box[2];
        box_of(scene, i, box);
        if (!is_sheet_over(scene, i, box, longest_sheet)) {
            glm_aabb_merge(all, box, all);
        }
    }
    return glm_aabb_isvalid(all);
}

// The diagonal from which a level sheet is a backdrop.
static float backdrop_size(const Scene *scene) {
    const float dwarfing = 4;
    vec3 standing[2];
    return gather(scene, 0, standing) ? dwarfing * glm_aabb_size(standing) : INFINITY;
}

static void bounds_within(const Scene *scene, float longest_sheet, vec3 low, vec3 high) {
    vec3 all[2];
    if (!gather(scene, longest_sheet, all)) {
        glm_vec3_fill(all[0], -0.5F);
        glm_vec3_fill(all[1], 0.5F);
    }
    glm_vec3_copy(all[0], low);
    glm_vec3_copy(all[1], high);
}

void scene_bounds(const Scene *scene, vec3 low, vec3 high) {
    bounds_within(scene, INFINITY, low, high);
}

void scene_subject_bounds(const Scene *scene, vec3 low, vec3 high) {
    const float size = backdrop_size(scene);
    bounds_within(scene, size, low, high);
    const float middle = (low[1] + high[1]) / 2;
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        vec3 box[2];
        box_of(scene, i, box);
        // One that is well above the middle is a ceiling.
        if (is_sheet_over(scene, i, box, size) && box[0][1] < glm_lerp(middle, high[1], 0.5F)) {
            low[1] = fmaxf(low[1], box[0][1]);
        }
    }
}

bool scene_is_backdrop(const Scene *scene, uint32_t index, float *known_size) {
    vec3 box[2];
    box_of(scene, index, box);
    if (!is_level_sheet(scene, index, box)) {
        return false;
    }
    *known_size = *known_size > 0 ? *known_size : backdrop_size(scene);
    return glm_aabb_size(box) > *known_size;
}
