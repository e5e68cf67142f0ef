#include "scene/image_view.h"

#include "base/limits.h"
#include "model/file_kind.h"
#include "scene/add_model.h"
#include "scene/bounds.h"
#include "scene/field.h"
#include "scene/pictures.h"

// More objects than this, and than there are images, make a field and not a wall.
enum { WALL_MOST = 60 };

static void add_materials(Scene *scene, const ImageView *view) {
    for (uint32_t i = 0; i < MAX(view->path_count, 1U); i++) {
        // A model's UVs may reach past the image, as the floor's do.
        Material material = picture_material(view->path_count ? view->paths[i] : NULL,
                                             view->mesh ? SHAPE_FLOOR : view->shape);
        if (view->sets) {
            const Sampling suits_shape = material.sampling;
            material = view->sets[i].material;
            material.sampling = suits_shape;
        }
        material.shading = view->shading;
        if (view->mesh) {
            material.uv_origin = model_uv_origin(view->mesh);
        }
        scene_add_material(scene, &material);
    }
}

// Several images lie side by side, as lanes to the horizon.
static void lay_floor(Scene *scene) {
    const uint32_t lanes = scene->materials->len;
    for (uint32_t i = 0; i < lanes; i++) {
        const float left = 2 * (float)i - (float)lanes;
        const Mesh mesh = mesh_of_floor(i == 0 ? -MESH_FLOOR_REACH : left,
                                        i + 1 == lanes ? MESH_FLOOR_REACH : left + 2);
        const Object object = object_default(scene_add_mesh(scene, &mesh), i);
        scene_add_object(scene, &object);
    }
    scene->camera = (Camera){.position = {0, 0.6F, 2}, .target = {0, 0, 0}, .fov = 50};
    scene->auto_frame = false;
}

// Rows that read like a page. Flat shapes stand still, since they would turn out of sight.
static void place_on_wall(Object *object, uint32_t index, uint32_t count, int32_t shape) {
    const uint32_t rows = MAX((uint32_t)lround(sqrt(count * 9.0 / 16)), 1U);
    const uint32_t columns = (count + rows - 1) / rows;
    const uint32_t row = index / columns;
    const uint32_t in_row = MIN(columns, count - row * columns);
    const bool flat = shape == SHAPE_QUAD || shape == SHAPE_PLANE;
    const float step = flat ? 1.06F : shape == SHAPE_CUBE ? 1.5F : 1.2F;
    const float down = step * ((float)row - (float)(rows - 1) / 2);
    object->position[0] = step * ((float)(index % columns) - (float)(in_row - 1) / 2);
    if (shape == SHAPE_PLANE) {
        object->position[2] = down;
    } else {
        object->position[1] = -down;
    }
    if (!flat) {
        object->rotation[0] = shape == SHAPE_TORUS ? 35 : 0;
        object->rotation[1] = shape == SHAPE_CUBE ? -28 : 0;
        object->spin[1] = 15;
    }
}

// One copy stands at the model's own coordinates. More are spaced by its size.
static bool add_model_copy(Scene *scene, const char *path, Object object, float spacing,
                           const Listener *listener, Error *error) {
    glm_vec3_scale(object.position, spacing, object.position);
    glm_vec3_scale(object.orbit_center, spacing, object.orbit_center);
    return scene_add_model(scene, path, &object, listener, error);
}

static bool measure_model(Scene *scene, const char *path, uint32_t material, float *size,
                          const Listener *listener, Error *error) {
    const Object object = object_default(0, material);
    if (!scene_add_model(scene, path, &object, listener, error)) {
        return false;
    }
    vec3 low;
    vec3 high;
    scene_bounds(scene, low, high);
    *size = glm_vec3_distance(low, high);
    g_array_set_size(scene->objects, 0);
    return true;
}

static bool add_objects(Scene *scene, const ImageView *view, const Listener *listener,
                        Error *error) {
    const uint32_t images = MAX(view->path_count, 1U);
    const uint32_t count = view->count ? view->count : images;
    const bool own_materials = view->mesh && !view->path_count;
    float size = 1;
    if (!scene_reserve_objects(scene, count, error) ||
        (view->mesh && !measure_model(scene, view->mesh, own_materials ? MODEL_OWN_MATERIALS : 0,
                                      &size, listener, error))) {
        return false;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t i = 0; i < count; i++) {
        Object object =
            object_default((uint32_t)view->shape, own_materials ? MODEL_OWN_MATERIALS : i % images);
        if (count > MAX(images, WALL_MOST)) {
            field_place(&object, i, count, random);
        } else {
            place_on_wall(&object, i, count, view->mesh ? SHAPE_QUAD : view->shape);
        }
        if (!view->mesh) {
            scene_add_object(scene, &object);
        } else if (!add_model_copy(scene, view->mesh, object, size, listener, error)) {
            return false;
        }
    }
    return true;
}

// A long lens shows the images large, and the outer ones much like those in the middle.
static Camera camera_for(const ImageView *view) {
    Camera camera = {.position = {0, 0.3F, 1}, .fov = 25};
    if (view->mesh) {
        camera = MODEL_CAMERA;
    } else if (view->shape == SHAPE_QUAD || view->shape == SHAPE_SPHERE) {
        camera.position[1] = 0;
    } else if (view->shape == SHAPE_PLANE) {
        camera.position[1] = 1.2F;
    }
    return camera;
}

Scene *scene_of_images(const ImageView *view, const Listener *listener, Error *error) {
    if (view->path_count > LIMIT_MATERIALS) {
        error_set(error, "%u images are over the limit of %d", view->path_count, LIMIT_MATERIALS);
        return NULL;
    }
    g_autoptr(Scene) scene = scene_create();
    scene->trail = view->trail;
    scene->shading = view->shading;
    add_materials(scene, view);
    scene->camera = camera_for(view);
    if (view->shape == SHAPE_FLOOR && !view->mesh) {
        lay_floor(scene);
    } else if (!add_objects(scene, view, listener, error)) {
        return NULL;
    }
    return g_steal_pointer(&scene);
}
