// assimp, loaded for the first FBX file: linking it would add milliseconds to every start.
#pragma once

#include "base/error.h"

#include <assimp/scene.h>

typedef struct aiScene AssimpScene;

// Checked, and with one kind of face in each mesh: triangles, lines or points. NULL on failure.
AssimpScene *assimp_read_fbx(GBytes *file, Error *error);
void assimp_release(AssimpScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssimpScene, assimp_release)

// The key is one of assimp's AI_MATKEY macros, which give three arguments. Both leave the result
// alone if the material lacks the key.
void assimp_numbers(const struct aiMaterial *material, const char *key, unsigned type,
                    unsigned index, unsigned count, float *values);
void assimp_text(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                 struct aiString *text);

// One of the file's own settings or facts, or NULL.
const struct aiMetadataEntry *assimp_metadata(const AssimpScene *scene, const char *key);
