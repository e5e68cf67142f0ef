#include "model/fbx/assimp.h"

#include "base/text.h"
#include "os/library.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>

#define FOR_EACH_FUNCTION(DO)                                                                      \
    DO(ImportFileFromMemory)                                                                       \
    DO(ReleaseImport) DO(GetErrorString) DO(GetMaterialFloatArray) DO(GetMaterialString)

// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is declared here
#define DECLARE(name) __typeof__(ai##name) *name;
static struct { FOR_EACH_FUNCTION(DECLARE) } assimp;

// Returns NULL, or an Error that lasts.
static void *load_library(G_GNUC_UNUSED void *unused) {
    static Error failure;
    Library *library = library_open("assimp", MIPWALK_ASSIMP_MAJOR, &failure);
    if (!library) {
        return &failure;
    }
    bool is_whole = true;
#define FIND(name)                                                                                 \
    assimp.name = (__typeof__(assimp.name))library_function(library, "ai" #name);                  \
    is_whole &= assimp.name != NULL;
    FOR_EACH_FUNCTION(FIND)
    error_set(&failure, "the one here lacks a function");
    return is_whole ? NULL : &failure;
}

AssimpScene *assimp_read_fbx(GBytes *file, Error *error) {
    static GOnce once = G_ONCE_INIT;
    static GMutex lock; // assimp keeps its last error in a global
    const Error *failure = g_once(&once, load_library, NULL);
    size_t size = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    if (failure) {
        error_set(error, "FBX files need the library assimp: %s", failure->text);
        return NULL;
    }
    if (size > UINT_MAX) {
        error_set(error, "it is over the limit of 4 GiB for an FBX file");
        return NULL;
    }
    const size_t mark = text_mark_size(bytes);
    g_mutex_lock(&lock);
    const struct aiScene *scene =
        assimp.ImportFileFromMemory(bytes + mark, (unsigned)(size - mark),
                                    aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                        aiProcess_SortByPType | aiProcess_JoinIdenticalVertices,
                                    "fbx");
    if (!scene) {
        g_autofree char *cause = g_strdelimit(g_strdup(assimp.GetErrorString()), "\r\n", ' ');
        error_set(error, "cannot read it as FBX: %s", cause);
    }
    g_mutex_unlock(&lock);
    return (AssimpScene *)scene;
}

void assimp_release(AssimpScene *scene) {
    assimp.ReleaseImport(scene);
}

void assimp_numbers(const struct aiMaterial *material, const char *key, unsigned type,
                    unsigned index, unsigned count, float *values) {
    assimp.GetMaterialFloatArray(material, key, type, index, values, &count);
}

void assimp_text(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                 struct aiString *text) {
    assimp.GetMaterialString(material, key, type, index, text);
}

const struct aiMetadataEntry *assimp_metadata(const AssimpScene *scene, const char *key) {
    const struct aiMetadata *all = scene->mMetaData;
    for (uint32_t i = 0; all && i < all->mNumProperties; i++) {
        if (g_str_equal(all->mKeys[i].data, key)) {
            return &all->mValues[i];
        }
    }
    return NULL;
}
