#include "model/import_material.h"

#include "base/text.h"
#include "image/srgb.h"
#include "model/published.h"

#include <assimp/GltfMaterial.h>
#include <assimp/commonMetaData.h>
#include <assimp/material.h>
#include <math.h>
#include <string.h>

// glTF's sampler filters are OpenGL's numbers.
enum { NEAREST = 9728, LINEAR, NEAREST_MIP_NEAREST = 9984, LINEAR_MIP_NEAREST, NEAREST_MIP_LINEAR };

static int integer_or(const struct aiMaterial *source, const char *key, unsigned type,
                      unsigned index, int otherwise) {
    aiGetMaterialIntegerArray(source, key, type, index, &otherwise, NULL);
    return otherwise;
}

static float number_or(const struct aiMaterial *source, const char *key, unsigned type,
                       unsigned index, float otherwise) {
    float value = otherwise;
    aiGetMaterialFloatArray(source, key, type, index, &value, NULL);
    return isfinite(value) ? value : otherwise;
}

static const char *embedded_image(const Import *import, uint64_t index, GHashTable *images) {
    if (index >= import->model->mNumTextures) {
        return NULL;
    }
    g_autofree char *name = g_strdup_printf("%s#%u", import->path, (unsigned)index);
    const char *path = text_intern(name);
    if (!g_hash_table_contains(images, path)) {
        const struct aiTexture *file = import->model->mTextures[index]; // mWidth counts its bytes
        g_hash_table_insert(images, (char *)path, g_bytes_new(file->pcData, file->mWidth));
    }
    return path;
}

static const char *image_file(const Import *import, const char *name) {
    g_autofree char *folder = g_path_get_dirname(import->path);
    g_autofree char *unescaped = import->is_obj ? NULL : g_uri_unescape_string(name, NULL);
    const char *path = trail_resolve(import->trail, folder, unescaped ? unescaped : name);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        return path;
    }
    // Exporters write paths of the artist's own machine, and the image travels beside the model.
    g_autofree char *base = g_path_get_basename(path);
    const char *beside = trail_resolve(import->trail, folder, base);
    // The choice between the two is made again when a missing one appears.
    trail_follow(import->trail, path);
    if (g_file_test(beside, G_FILE_TEST_EXISTS)) {
        return beside;
    }
    trail_follow(import->trail, beside);
    return path;
}

static const char *image_path(const Import *import, const struct aiMaterial *source,
                              enum aiTextureType type, GHashTable *embedded_images) {
    struct aiString name;
    if (aiGetMaterialString(source, AI_MATKEY_TEXTURE(type, 0), &name) != AI_SUCCESS ||
        !name.length) {
        return NULL;
    }
    if (name.data[0] == '*') {
        return embedded_image(import, g_ascii_strtoull(name.data + 1, NULL, 10), embedded_images);
    }
    return image_file(import, name.data);
}

void import_note_images(const Import *import, uint32_t index) {
    const struct aiMaterial *source = import->model->mMaterials[index];
    for (uint32_t i = 0; i < source->mNumProperties; i++) {
        const struct aiMaterialProperty *property = source->mProperties[i];
        struct aiString name = {0};
        if (strcmp(property->mKey.data, _AI_MATKEY_TEXTURE_BASE) == 0) {
            aiGetMaterialString(source, AI_MATKEY_TEXTURE(property->mSemantic, property->mIndex),
                                &name);
        }
        if (name.length && name.data[0] != '*') {
            image_file(import, name.data);
        }
    }
}

static Wrap wrap_of(int mode) {
    return mode == aiTextureMapMode_Clamp    ? WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? WRAP_MIRROR
                                             : WRAP_REPEAT;
}

// Of our five, the one that magnifies as asked and comes nearest in how it minifies.
static Filter filter_of(int minify, int magnify) {
    const bool mips = minify != NEAREST && minify != LINEAR;
    const bool blocky = magnify ? magnify == NEAREST
                                : minify == NEAREST || minify == NEAREST_MIP_NEAREST ||
                                      minify == NEAREST_MIP_LINEAR;
    if (blocky) {
        return mips ? FILTER_NEAREST_MIPMAP : FILTER_NEAREST;
    }
    const bool one_level = minify == NEAREST_MIP_NEAREST || minify == LINEAR_MIP_NEAREST;
    return !mips ? FILTER_LINEAR : one_level ? FILTER_BILINEAR : FILTER_TRILINEAR;
}

static void read_sampling(const struct aiMaterial *source, Sampling *sampling) {
    const unsigned base = aiTextureType_DIFFUSE;
    sampling->wrap_u = wrap_of(integer_or(source, AI_MATKEY_MAPPINGMODE_U(base, 0), 0));
    sampling->wrap_v = wrap_of(integer_or(source, AI_MATKEY_MAPPINGMODE_V(base, 0), 0));
    sampling->filter = filter_of(integer_or(source, AI_MATKEY_GLTF_MAPPINGFILTER_MIN(base, 0), 0),
                                 integer_or(source, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(base, 0), 0));
}

static uint8_t to_byte(float value) {
    return (uint8_t)lroundf(fminf(fmaxf(value, 0), 1) * 255);
}

// glTF's factor is linear. OBJ's is sRGB, and beside a texture it is only an exporter's stand-in.
static Color base_color(const struct aiMaterial *source, bool is_obj, bool textured) {
    struct aiColor4D color = {1, 1, 1, 1};
    if (!is_obj || !textured) {
        aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    }
    if (is_obj) {
        color.a = number_or(source, AI_MATKEY_OPACITY, 1);
    } else {
        color = (struct aiColor4D){linear_to_srgb(color.r), linear_to_srgb(color.g),
                                   linear_to_srgb(color.b), color.a};
    }
    return (Color){to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)};
}

static Blend gltf_blend(const struct aiMaterial *source) {
    struct aiString mode = {0};
    aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    return strcmp(mode.data, "MASK") == 0    ? BLEND_CUTOUT
           : strcmp(mode.data, "BLEND") == 0 ? BLEND_ALPHA
                                             : BLEND_OPAQUE;
}

static bool is_published_terrain(const struct aiScene *model) {
    const struct aiMetadata *facts = model->mMetaData;
    for (uint32_t i = 0; facts && i < facts->mNumProperties; i++) {
        if (strcmp(facts->mKeys[i].data, AI_METADATA_SOURCE_GENERATOR) == 0 &&
            facts->mValues[i].mType == AI_AISTRING) {
            const struct aiString *generator = facts->mValues[i].mData;
            return strcmp(generator->data, TERRAIN_GENERATOR) == 0;
        }
    }
    return false;
}

Material import_material(const Import *import, uint32_t index, GHashTable *embedded_images,
                         const Listener *listener) {
    const struct aiMaterial *source = import->model->mMaterials[index];
    Material material = material_default();
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    material.name = text_intern(name.data);
    material.slots[SLOT_COLOR].image =
        image_path(import, source, aiTextureType_DIFFUSE, embedded_images);
    material.color = base_color(source, import->is_obj, material.slots[SLOT_COLOR].image != NULL);
    read_sampling(source, &material.sampling);
    material.uv_origin = import->is_obj ? UV_ORIGIN_BOTTOM_LEFT : UV_ORIGIN_TOP_LEFT;
    material.cull = integer_or(source, AI_MATKEY_TWOSIDED, 0) ? CULL_NONE : CULL_BACK;
    material.blend = import->is_obj ? BLEND_AUTO : gltf_blend(source);
    material.alpha_cutoff = number_or(source, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F);
    material.slots[SLOT_NORMALS].image =
        image_path(import, source, aiTextureType_NORMALS, embedded_images);
    if (material.slots[SLOT_NORMALS].image) {
        material.lit = LIT_OFF; // a model is unlit until that is asked for
        material.bump_strength =
            number_or(source, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1);
    }
    if (is_published_terrain(import->model)) {
        const int shading = integer_or(source, AI_MATKEY_SHADING_MODEL, 0);
        material.lit = shading == aiShadingMode_Unlit ? LIT_OFF : LIT_ON;
        material.sampling.anisotropy = TERRAIN_ANISOTROPY;
    }
    // The format says that `bump` holds heights, but Blender names a normal map there.
    const char *bump = image_path(import, source, aiTextureType_HEIGHT, embedded_images);
    if (bump && !material.slots[SLOT_NORMALS].image) {
        listener_warn(listener,
                      "%s: %s may hold normals or heights; to see it, give it as --normal-map or "
                      "--height-map",
                      import->path, bump);
    }
    return material;
}

// assimp turns a glTF's v upside down, and restates KHR_texture_transform to suit that, with the
// rotation about the image's middle. Both are undone here.
UvSource import_uv_source(const Import *import, uint32_t material) {
    if (import->is_obj) {
        return (UvSource){.rows = {{1, 0, 0}, {0, 1, 0}}};
    }
    const struct aiMaterial *source = import->model->mMaterials[material];
    const unsigned base = aiTextureType_DIFFUSE;
    struct aiUVTransform transform = {.mScaling = {1, 1}};
    aiGetMaterialUVTransform(source, AI_MATKEY_UVTRANSFORM(base, 0), &transform);
    const float x = transform.mScaling.x;
    const float y = transform.mScaling.y;
    const float c = cosf(-transform.mRotation);
    const float s = sinf(-transform.mRotation);
    const float u = transform.mTranslation.x - x / 2 * (s - c + 1);
    const float v = y / 2 * (s + c - 1) + 1 - y - transform.mTranslation.y;
    return (UvSource){
        .set = (uint32_t)integer_or(source, AI_MATKEY_UVWSRC(base, 0), 0),
        .rows = {{c * x, -s * y, u + s * y}, {-s * x, -c * y, v + c * y}},
    };
}
