#include "scene/load.h"

#include "model/file_kind.h"
#include "os/file.h"
#include "scene/add_model.h"
#include "scene/read.h"

#include <string.h>

static Scene *scene_of_text(char *text, size_t size, const char *path, Trail *trail,
                            const Listener *listener, Error *error) {
    g_autoptr(Scene) scene = scene_create();
    scene->trail = trail;
    g_autofree char *folder = g_path_get_dirname(path);
    if (!read_scene(scene, text, size, folder, listener, error)) {
        error_prefix(error, "%s", path);
        return NULL;
    }
    return g_steal_pointer(&scene);
}

Scene *scene_parse(const char *text, size_t size, const char *path, const Listener *listener,
                   Error *error) {
    g_autoptr(GString) copy = g_string_new_len(text, (gssize)size);
    return scene_of_text(copy->str, size, path, NULL, listener, error);
}

static Scene *scene_of_model(const char *path, Trail *trail, const Listener *listener,
                             Error *error) {
    g_autoptr(Scene) scene = scene_create();
    scene->trail = trail;
    scene->shading = SHADING_PBR;
    // A scene's field of view, so that the same camera options frame a terrain and its GLB alike.
    memcpy(scene->camera.position, MODEL_CAMERA.position, sizeof scene->camera.position);
    const Object placement = object_default(0, MODEL_OWN_MATERIALS);
    return scene_add_model(scene, path, &placement, listener, error) ? g_steal_pointer(&scene)
                                                                     : NULL;
}

Scene *scene_load(const char *path, const Listener *listener, Error *error) {
    return scene_load_noting(path, NULL, listener, error);
}

Scene *scene_load_noting(const char *path, Trail *trail, const Listener *listener, Error *error) {
    trail_follow(trail, path);
    if (file_kind(path) == FILE_KIND_MODEL) {
        return scene_of_model(path, trail, listener, error);
    }
    GBytes *bytes = file_read(path, error);
    if (!bytes) {
        return NULL;
    }
    // As the only holder we get the block itself, with its zero byte, and no copy is made.
    size_t size = 0;
    g_autofree char *text = g_bytes_unref_to_data(bytes, &size);
    return scene_of_text(text, size, path, trail, listener, error);
}
