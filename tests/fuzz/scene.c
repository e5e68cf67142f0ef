// Any text either fails with a reason or gives a scene that can be drawn.
#include "base/text.h"
#include "scene/add_model.h"
#include "scene/bounds.h"
#include "scene/load.h"
#include "target.h"

#include <math.h>

// The linker sends two functions here, so that no path in the text is ever opened.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
bool __wrap_scene_add_model(G_GNUC_UNUSED Scene *scene, const char *path,
                            G_GNUC_UNUSED const Object *placement,
                            G_GNUC_UNUSED const Listener *listener, Error *error) {
    return g_str_has_suffix(path, ".glb") || FAIL(error, "%s: no such model", path);
}

const char *__wrap_path_resolve(G_GNUC_UNUSED const char *folder, const char *name) {
    return text_intern(name);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // As file_read gives it: with a zero after the end.
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    Error error = {""};
    g_autoptr(Scene) scene = scene_parse(text->str, size, "nowhere/scene.json", NULL, &error);
    if (!scene) {
        g_assert_true(error.text[0]);
        return 0;
    }
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        g_assert_cmpuint(scene_object(scene, i)->material, <, scene->materials->len);
        g_assert_cmpuint(scene_object(scene, i)->mesh, <, scene->meshes->len);
    }
    vec3 low, high;
    scene_bounds(scene, low, high);
    for (int i = 0; i < 3; i++) {
        g_assert_true(isfinite(high[i] - low[i]) && isfinite(scene->light.direction[i]));
        g_assert_true(isfinite(scene->camera.position[i] - scene->camera.target[i]));
    }
    return 0;
}
