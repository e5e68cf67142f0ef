// Puts models in a scene. Each file is read once, however often it stands there.
#pragma once

#include "scene/scene.h"

// Adds an object for each part of a glTF, GLB or OBJ model, placed and moved as `placement` is.
// The parts keep the model's own materials, unless `placement->material` is another than this.
#define MODEL_OWN_MATERIALS UINT32_MAX
bool scene_add_model(Scene *scene, const char *path, const Object *placement,
                     const Listener *listener, Error *error);

// The direction that a model is first seen from.
#define MODEL_CAMERA ((Camera){.position = {0.35F, 0.4F, 1}, .fov = 40})

// Gives tangents to the models' meshes that lack them and are drawn with bumps. It changes meshes
// that the scene's variants share, so no world may be made from one of those meanwhile.
bool scene_make_tangents(const Scene *scene, Error *error);
