// Scene and model files. Errors name the file and the place in it. Safe off the main thread.
#pragma once

#include "scene/scene.h"

typedef enum FileKind { FILE_KIND_IMAGE, FILE_KIND_SCENE, FILE_KIND_MODEL } FileKind;

// By content where that tells, else by extension. Whatever is neither is left to the decoders.
FileKind file_kind(const char *path);

// Reads models too, but no images. A terrain gets its material here, and its chunks from terrain/.
Scene *scene_load(const char *path, const Listener *listener, Error *error);
// As scene_load, for the text of a scene file. `path` names it in errors and anchors its paths.
Scene *scene_parse(const char *text, size_t size, const char *path, const Listener *listener,
                   Error *error);

// Adds an object for each part of a glTF, GLB or OBJ model, placed and moved as `placement` is.
// The parts keep the model's own materials, unless `placement->material` is another than this.
#define MODEL_OWN_MATERIALS UINT32_MAX
bool scene_add_model(Scene *scene, const char *path, const Object *placement,
                     const Listener *listener, Error *error);

// The corner that (0, 0) means in this model's format.
UvOrigin model_uv_origin(const char *path);

// The direction that a model is first seen from.
#define MODEL_CAMERA ((Camera){.position = {0.35F, 0.4F, 1}, .fov = 40})
