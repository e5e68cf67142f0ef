#include "model/fbx/material.h"

#include "base/text.h"
#include "model/sound.h"

#include <assimp/commonMetaData.h>
#include <string.h>

typedef struct FbxMaking {
    Import *import;
    const AssimpScene *scene;
    const char **embedded; // the name of each of the scene's own images, once it is used
    bool is_blenders;      // which keeps roughness as shininess, and metal as reflection
    const struct aiMaterial *source;
    Material material;
    uint32_t uv_sets[SLOT_COUNT];
} FbxMaking;

// An embedded image goes by its number, or by the path that it once had.
static const char *find_image(const FbxMaking *making, enum aiTextureType type) {
    struct aiString name = {0};
    assimp_text(making->source, AI_MATKEY_TEXTURE(type, 0), &name);
    for (uint32_t i = 0; name.length > 0 && i < making->scene->mNumTextures; i++) {
        const struct aiTexture *file = making->scene->mTextures[i]; // mWidth counts its bytes
        if (name.data[0] == '*' ? g_ascii_strtoull(name.data + 1, NULL, 10) != i
                                : strcmp(name.data, file->mFilename.data) != 0) {
            continue;
        }
        if (!making->embedded[i]) {
            making->embedded[i] =
                import_embedded_image(making->import, i, g_bytes_new(file->pcData, file->mWidth));
        }
        return making->embedded[i];
    }
    return name.length > 0 ? import_image_file(making->import, name.data) : NULL;
}

static void read_slot(FbxMaking *making, SlotKind kind, enum aiTextureType type) {
    Slot *slot = &making->material.slots[kind];
    const char *image = find_image(making, type);
    if (!image || slot->image) {
        return;
    }
    float place[] = {0, 0, 1, 1}, set = 0; // as the start of an aiUVTransform
    assimp_numbers(making->source, AI_MATKEY_UVTRANSFORM(type, 0), 4, place);
    assimp_numbers(making->source, AI_MATKEY_UVWSRC(type, 0), 1, &set);
    uv_settle(place);
    uv_settle(place + 2);
    *slot = (Slot){.image = image, .transform = {{place[2], 0, place[0]}, {0, place[3], place[1]}}};
    making->uv_sets[kind] = set >= 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? (uint32_t)set : 0;
}

static void read_slots(FbxMaking *making) {
    static const struct {
        SlotKind kind;
        enum aiTextureType type;
    } maps[] = {{SLOT_COLOR, aiTextureType_BASE_COLOR},
                {SLOT_COLOR, aiTextureType_DIFFUSE},
                {SLOT_NORMALS, aiTextureType_NORMALS},
                {SLOT_NORMALS, aiTextureType_NORMAL_CAMERA},
                {SLOT_OPACITY, aiTextureType_OPACITY},
                {SLOT_METALLIC, aiTextureType_METALNESS},
                {SLOT_ROUGHNESS, aiTextureType_DIFFUSE_ROUGHNESS},
                {SLOT_OCCLUSION, aiTextureType_AMBIENT_OCCLUSION},
                {SLOT_EMISSIVE, aiTextureType_EMISSION_COLOR},
                {SLOT_EMISSIVE, aiTextureType_EMISSIVE},
                {SLOT_SPECULAR, aiTextureType_SPECULAR}};
    for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
        read_slot(making, maps[i].kind, maps[i].type);
    }
    read_slot(making, making->is_blenders ? SLOT_ROUGHNESS : SLOT_GLOSS, aiTextureType_SHININESS);
    const char *bump = find_image(making, aiTextureType_HEIGHT);
    if (bump && !making->material.slots[SLOT_NORMALS].image) {
        import_warn_of_bump(making->import, bump);
    }
    if (find_image(making, aiTextureType_DISPLACEMENT)) {
        import_leave_out(making->import, "displacement maps");
    }
    if (find_image(making, aiTextureType_REFLECTION)) {
        import_leave_out(making->import, "reflection maps");
    }
}

static void read_numbers(FbxMaking *making) {
    Material *material = &making->material;
    Physical *physical = &material->physical;
    float color[] = {1, 1, 1, 1};
    assimp_numbers(making->source, AI_MATKEY_COLOR_DIFFUSE, 3, color);
    assimp_numbers(making->source, AI_MATKEY_OPACITY, 1, &color[3]);
    // Exporters disagree on which end is clear, and nobody means a whole material to vanish.
    color[3] = color[3] > 0 ? color[3] : 1;
    material->color = color_from_floats(color);
    if (making->is_blenders) {
        assimp_numbers(making->source, AI_MATKEY_REFLECTIVITY, 1, &physical->metallic);
    }
    assimp_numbers(making->source, AI_MATKEY_METALLIC_FACTOR, 1, &physical->metallic);
    assimp_numbers(making->source, AI_MATKEY_ROUGHNESS_FACTOR, 1, &physical->roughness);
    assimp_numbers(making->source, AI_MATKEY_COLOR_EMISSIVE, 3, physical->emissive);
    import_settle_classic(material);
}

static bool is_from_blender(const AssimpScene *scene) {
    const struct aiMetadataEntry *writer = assimp_metadata(scene, AI_METADATA_SOURCE_GENERATOR);
    return writer && writer->mType == AI_AISTRING &&
           g_str_has_prefix(((const struct aiString *)writer->mData)->data, "Blender");
}

bool fbx_read_materials(Import *import, const AssimpScene *scene, Error *error) {
    g_autofree const char **embedded = g_new0(const char *, scene->mNumTextures + 1);
    bool is_read = true;
    for (uint32_t i = 0; is_read && i < scene->mNumMaterials; i++) {
        FbxMaking making = {.import = import,
                            .scene = scene,
                            .embedded = embedded,
                            .is_blenders = is_from_blender(scene),
                            .source = scene->mMaterials[i],
                            .material = material_default()};
        struct aiString name = {0};
        assimp_text(making.source, AI_MATKEY_NAME, &name);
        making.material.name = text_intern(name.data);
        making.material.uv_origin = UV_ORIGIN_BOTTOM_LEFT;
        read_slots(&making);
        read_numbers(&making);
        is_read = import_add_part(import, &making.material, making.uv_sets, error);
    }
    return is_read;
}
