// Tells models from scene files and images.
#pragma once

#include "material/material.h"

typedef enum FileKind { FILE_KIND_IMAGE, FILE_KIND_SCENE, FILE_KIND_MODEL } FileKind;

// By content where that tells, else by extension. Whatever is neither is left to the decoders.
FileKind file_kind(const char *path);

typedef enum ModelFormat { MODEL_NONE, MODEL_GLTF, MODEL_OBJ, MODEL_FBX } ModelFormat;

// In the same way. A GLB is MODEL_GLTF.
ModelFormat model_format(const char *path);

// The corner that (0, 0) means in this model's format.
UvOrigin model_uv_origin(const char *path);
