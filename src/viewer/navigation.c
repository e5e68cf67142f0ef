#include "viewer/navigation.h"

#include "scene/bounds.h"

static void describe(Viewer *viewer, const Scene *scene, Sighting *sighting) {
    Object object = *scene_object(scene, sighting->object);
    const Mesh *mesh = scene_mesh(scene, object.mesh);
    sighting->is_backdrop = scene_is_backdrop(scene, sighting->object, &viewer->backdrop_size);
    sighting->is_ground =
        sighting->is_backdrop || mesh->endless || scene_material(scene, object.material)->terrain;
    sighting->spins = !viewer->paused && !glm_vec3_eq(object.spin, 0);
    sighting->passes = !viewer->paused && object.orbit_speed != 0;
    object_position(scene_object(scene, sighting->object), viewer->shot.frame.time,
                    object.position);
    object.orbit_speed = 0;
    object_bounds(&object, mesh, sighting->box[0], sighting->box[1]);
}

// The scene is asked, by drawing it, so that the holes of a fence are holes to the camera too.
bool navigation_sight(void *context, uint32_t x, uint32_t y, Sighting *sighting) {
    Viewer *viewer = context;
    if (!viewer->stage) {
        return false;
    }
    const Stage *stage = viewer->stage;
    const Variant *variant =
        &stage->variants[canvas_variant_at(&viewer->canvas, stage, &viewer->shot, x)];
    Explanation found;
    Error error;
    if (!frame_find_surface(variant->world, &viewer->shot.frame, viewer->size.width,
                            viewer->size.height, x, y, &found, &error)) {
        messages_complain(&viewer->messages, error.text);
        return false;
    }
    if (found.hit) {
        *sighting = (Sighting){.depth = found.depth, .object = found.object};
        describe(viewer, variant->scene, sighting);
    }
    return found.hit;
}

void navigation_frame_subject(Viewer *viewer) {
    controls_settle(&viewer->controls, &viewer->shot);
    Camera camera = viewer->shot.frame.camera;
    vec3 low, high;
    scene_subject_bounds(viewer->stage->content->scene, low, high);
    camera_frame(&camera, window_aspect(viewer->size), low, high);
    controls_glide_to(&viewer->controls, &camera, PIVOT_CHOSEN);
    viewer->shot.flat = (FlatCamera){0};
}

static Pivot pivot_at_home(const Stage *stage) {
    const bool is_framed = stage->content->scene->auto_frame && !stage->request.has_target;
    return is_framed ? PIVOT_CHOSEN : PIVOT_GIVEN;
}

void navigation_go_home(Viewer *viewer) {
    // The window may have changed its shape since.
    viewer->home.camera = stage_frame(viewer->stage, window_aspect(viewer->size)).camera;
    controls_glide_to(&viewer->controls, &viewer->home.camera, pivot_at_home(viewer->stage));
    viewer->shot.flat = (FlatCamera){0};
}

void navigation_start_at_home(Viewer *viewer) {
    viewer->shot.frame.camera = viewer->home.camera;
    controls_start_from(&viewer->controls, &viewer->home.camera, pivot_at_home(viewer->stage));
}

void navigation_set_time(Viewer *viewer, double time) {
    Controls *controls = &viewer->controls;
    Frame *frame = &viewer->shot.frame;
    const Scene *scene = viewer->stage->content->scene;
    if (controls->follows && controls->followed < scene->objects->len) {
        vec3 before, after;
        object_position(scene_object(scene, controls->followed), frame->time, before);
        object_position(scene_object(scene, controls->followed), time, after);
        glm_vec3_sub(after, before, after);
        dolly_carry(&controls->dolly, after, &frame->camera);
    }
    frame->time = time;
}
