#include "scene/pictures.h"

#include "base/text.h"

Material picture_material(const char *path, int32_t shape) {
    Material material = material_default();
    material.is_picture = true;
    material.profile = PROFILE_APPLY;
    if (path) {
        g_autofree char *name = g_path_get_basename(path);
        material.name = text_intern(name);
        material.slots[SLOT_COLOR].image = text_intern(path);
    }
    // At an edge, `repeat` blends in the opposite one. That is right only where the two meet.
    const bool is_flat = shape == SHAPE_QUAD || shape == SHAPE_PLANE || shape == SHAPE_CUBE;
    const bool is_rolled = shape == SHAPE_SPHERE || shape == SHAPE_CYLINDER;
    material.sampling.wrap_u = is_flat ? WRAP_CLAMP : WRAP_REPEAT;
    material.sampling.wrap_v = is_flat || is_rolled ? WRAP_CLAMP : WRAP_REPEAT;
    return material;
}

void scene_fit_pictures(Scene *scene, const float *aspects) {
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        Object *object = &g_array_index(scene->objects, Object, i);
        float aspect = aspects[object->material];
        if (!(aspect > 0)) {
            continue;
        }
        if (scene_material(scene, object->material)->cube_layout == CUBE_LAYOUT_STRIP) {
            aspect /= CUBE_FACES;
        }
        // A colour ramp one texel high must still be seen.
        aspect = glm_clamp(aspect, 1.0F / 8, 8);
        const float size = glm_vec3_max(object->scale);
        const float width = size * fminf(aspect, 1);
        const float height = size * fminf(1 / aspect, 1);
        if (object->mesh == SHAPE_QUAD || object->mesh == SHAPE_CUBE) {
            glm_vec3_copy((vec3){width, height, width}, object->scale);
        } else if (object->mesh == SHAPE_PLANE) {
            glm_vec3_copy((vec3){width, size, height}, object->scale);
        } else if (scene_mesh(scene, object->mesh)->endless) {
            object->scale[2] = 1 / aspect;
        }
    }
}
