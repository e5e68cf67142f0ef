#include "model/gltf/material.h"

#include "base/text.h"
#include "image/srgb.h"
#include "model/gltf/bytes.h"
#include "model/published.h"

#include <cglm/cglm.h>
#include <math.h>
#include <string.h>

// A sampler has OpenGL's numbers.
enum {
    NEAREST = 9728,
    LINEAR,
    NEAREST_MIP_NEAREST = 9984,
    LINEAR_MIP_NEAREST,
    NEAREST_MIP_LINEAR,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

typedef struct Making {
    Gltf *gltf;
    Material material;
    uint32_t uv_sets[SLOT_COUNT];
} Making;

static Wrap wrap_of(uint32_t mode) {
    return mode == CLAMP_TO_EDGE ? WRAP_CLAMP : mode == MIRRORED_REPEAT ? WRAP_MIRROR : WRAP_REPEAT;
}

// Of our five, the one that magnifies as asked and comes nearest in how it minifies.
static Filter filter_of(uint32_t minify, uint32_t magnify) {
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

static bool read_sampler(const Gltf *gltf, const Json *texture, Sampling *sampling) {
    GltfItem *sampler = NULL;
    uint32_t minify = 0, magnify = 0, wrap_u = 0, wrap_v = 0;
    if (!gltf_follow(gltf, json_member(texture, "sampler"), GLTF_SAMPLERS, &sampler)) {
        return false;
    }
    const bool is_read = !sampler || (gltf_count(gltf, &sampler->json, "minFilter", &minify) &&
                                      gltf_count(gltf, &sampler->json, "magFilter", &magnify) &&
                                      gltf_count(gltf, &sampler->json, "wrapS", &wrap_u) &&
                                      gltf_count(gltf, &sampler->json, "wrapT", &wrap_v));
    sampling->filter = filter_of(minify, magnify);
    sampling->wrap_u = wrap_of(wrap_u);
    sampling->wrap_v = wrap_of(wrap_v);
    return is_read;
}

// An extension's image is the one that is meant, and the texture's own only a fallback.
static bool read_source(Gltf *gltf, const Json *texture, const char **image) {
    static const char *const extensions[] = {"KHR_texture_basisu", "EXT_texture_webp",
                                             "EXT_texture_avif", "MSFT_texture_dds"};
    GltfItem *source = NULL;
    for (size_t i = 0; !source && i <= G_N_ELEMENTS(extensions); i++) {
        Json holder;
        const Json owner = i < G_N_ELEMENTS(extensions)
                               ? gltf_extension(texture, extensions[i], &holder)
                               : *texture;
        if (!gltf_follow(gltf, json_member(&owner, "source"), GLTF_IMAGES, &source)) {
            return false;
        }
    }
    if (!source) {
        import_leave_out(gltf->import, "textures that name no image");
    }
    return !source || (*image = gltf_image(gltf, source)) != NULL;
}

// KHR_texture_transform scales, then turns, then moves.
static bool read_transform(const Gltf *gltf, const Json *use, Slot *slot, uint32_t *uv_set) {
    Json holder;
    const Json transform = gltf_extension(use, "KHR_texture_transform", &holder);
    float offset[2] = {0, 0}, scale[2] = {1, 1}, angle = 0;
    if (!gltf_count(gltf, use, "texCoord", uv_set) ||
        !gltf_count(gltf, &transform, "texCoord", uv_set) ||
        !gltf_numbers(gltf, &transform, "offset", 2, offset) ||
        !gltf_numbers(gltf, &transform, "scale", 2, scale) ||
        !gltf_number(gltf, &transform, "rotation", &angle)) {
        return false;
    }
    const float rows[2][3] = {{cosf(angle) * scale[0], sinf(angle) * scale[1], offset[0]},
                              {-sinf(angle) * scale[0], cosf(angle) * scale[1], offset[1]}};
    memcpy(slot->transform, rows, sizeof rows);
    return true;
}

static bool read_slot(Making *making, const Json *owner, const char *key, SlotKind kind,
                      SlotChannel channel) {
    const Json use = json_member(owner, key);
    if (!use.node) {
        return true;
    }
    Gltf *gltf = making->gltf;
    Material *material = &making->material;
    Slot *slot = &material->slots[kind];
    // The base colour's sampler is the material's, for the maps that an option adds.
    *slot = (Slot){
        .channel = channel, .has_sampling = kind != SLOT_COLOR, .sampling = material->sampling};
    const GltfItem *texture = gltf_require(gltf, &use, "index", GLTF_TEXTURES);
    return texture && read_source(gltf, &texture->json, &slot->image) &&
           read_sampler(gltf, &texture->json,
                        slot->has_sampling ? &slot->sampling : &material->sampling) &&
           read_transform(gltf, &use, slot, &making->uv_sets[kind]);
}

static bool read_base(Making *making, const Json *owner, const char *factor, const char *texture) {
    float color[4] = {1, 1, 1, 1};
    if (!gltf_numbers(making->gltf, owner, factor, 4, color)) {
        return false;
    }
    for (size_t i = 0; i < 3; i++) {
        color[i] = linear_to_srgb(color[i]);
    }
    making->material.color = color_from_floats(color);
    return read_slot(making, owner, texture, SLOT_COLOR, SLOT_RGBA);
}

static bool read_metallic_roughness(Making *making, const Json *json) {
    Physical *physical = &making->material.physical;
    return read_base(making, json, "baseColorFactor", "baseColorTexture") &&
           gltf_number(making->gltf, json, "metallicFactor", &physical->metallic) &&
           gltf_number(making->gltf, json, "roughnessFactor", &physical->roughness) &&
           read_slot(making, json, "metallicRoughnessTexture", SLOT_METALLIC, SLOT_BLUE) &&
           read_slot(making, json, "metallicRoughnessTexture", SLOT_ROUGHNESS, SLOT_GREEN);
}

// A surface that is no metal, and reflects its specular colour.
static bool read_specular_gloss(Making *making, const Json *json) {
    Physical *physical = &making->material.physical;
    physical->metallic = 0;
    glm_vec3_one(physical->specular);
    const bool is_read =
        read_base(making, json, "diffuseFactor", "diffuseTexture") &&
        gltf_numbers(making->gltf, json, "specularFactor", 3, physical->specular) &&
        gltf_number(making->gltf, json, "glossinessFactor", &physical->gloss) &&
        read_slot(making, json, "specularGlossinessTexture", SLOT_SPECULAR, SLOT_RGBA) &&
        read_slot(making, json, "specularGlossinessTexture", SLOT_GLOSS, SLOT_ALPHA);
    physical->roughness = making->material.slots[SLOT_GLOSS].image ? 1 : 1 - physical->gloss;
    return is_read;
}

// KHR_materials_ior and KHR_materials_specular change what a non-metal reflects head on.
static bool read_reflectance(Making *making, const Json *json) {
    const Gltf *gltf = making->gltf;
    float *specular = making->material.physical.specular;
    Json holders[2];
    const Json refraction = gltf_extension(json, "KHR_materials_ior", &holders[0]);
    const Json tint = gltf_extension(json, "KHR_materials_specular", &holders[1]);
    float index = 1.5F, strength = 1;
    glm_vec3_one(specular);
    if (!gltf_number(gltf, &refraction, "ior", &index) ||
        !gltf_number(gltf, &tint, "specularFactor", &strength) ||
        !gltf_numbers(gltf, &tint, "specularColorFactor", 3, specular)) {
        return false;
    }
    if (json_member(&tint, "specularTexture").node) {
        import_leave_out(gltf->import, "specularTexture");
    }
    const float amplitude = (index - 1) / (fabsf(index) + 1);
    glm_vec3_scale(specular, strength * amplitude * amplitude, specular);
    return read_slot(making, &tint, "specularColorTexture", SLOT_SPECULAR, SLOT_RGBA);
}

static bool read_other_maps(Making *making, const Json *json) {
    const Gltf *gltf = making->gltf;
    Material *material = &making->material;
    Physical *physical = &material->physical;
    Json holder;
    const Json strength = gltf_extension(json, "KHR_materials_emissive_strength", &holder);
    const Json normals = json_member(json, "normalTexture");
    const Json occlusion = json_member(json, "occlusionTexture");
    return read_slot(making, json, "normalTexture", SLOT_NORMALS, SLOT_RGBA) &&
           gltf_number(gltf, &normals, "scale", &material->bump_strength) &&
           read_slot(making, json, "occlusionTexture", SLOT_OCCLUSION, SLOT_RED) &&
           gltf_number(gltf, &occlusion, "strength", &physical->occlusion_strength) &&
           read_slot(making, json, "emissiveTexture", SLOT_EMISSIVE, SLOT_RGBA) &&
           gltf_numbers(gltf, json, "emissiveFactor", 3, physical->emissive) &&
           gltf_number(gltf, &strength, "emissiveStrength", &physical->emissive_strength);
}

static bool read_coverage(const Gltf *gltf, const Json *json, Material *material) {
    static const char *const names[] = {"OPAQUE", "MASK", "BLEND", NULL};
    static const Blend blends[] = {BLEND_OPAQUE, BLEND_CUTOUT, BLEND_ALPHA};
    int32_t mode = 0;
    bool has_two_sides = false;
    const bool is_read = json_choice(json_member(json, "alphaMode"), names, &mode, gltf->error) &&
                         gltf_number(gltf, json, "alphaCutoff", &material->alpha_cutoff) &&
                         json_switch(json_member(json, "doubleSided"), &has_two_sides, gltf->error);
    material->blend = blends[mode];
    material->cull = has_two_sides ? CULL_NONE : CULL_BACK;
    return is_read;
}

// Nothing draws these, so a fault in how one is named does not keep the model from opening.
static void note_extension_images(Gltf *gltf, const Json *material) {
    const Json extensions = json_member(material, "extensions");
    JSON_FOR_EACH (extension, &extensions) {
        JSON_FOR_EACH (use, &extension) {
            GltfItem *texture = NULL;
            const char *image = NULL;
            if (gltf_follow(gltf, json_member(&use, "index"), GLTF_TEXTURES, &texture) && texture &&
                read_source(gltf, &texture->json, &image) && image) {
                import_note_spare(gltf->import, image);
            }
        }
    }
}

static bool is_published_terrain(const Gltf *gltf) {
    const Json asset = json_member(&gltf->root, "asset");
    const char *generator = cJSON_GetStringValue(json_member(&asset, "generator").node);
    return g_strcmp0(generator, TERRAIN_GENERATOR) == 0;
}

static bool add_material(Gltf *gltf, const Json *json) {
    Making making = {.gltf = gltf, .material = material_default()};
    Material *material = &making.material;
    Json holder;
    material->name = text_intern(gltf_name(json));
    material->physical.metallic = material->physical.roughness = 1;
    material->physical.is_unlit = gltf_extension(json, "KHR_materials_unlit", &holder).node != NULL;
    if (is_published_terrain(gltf)) {
        material->lit = material->physical.is_unlit ? LIT_OFF : LIT_ON;
        material->sampling.anisotropy = TERRAIN_ANISOTROPY;
    }
    const Json metallic = json_member(json, "pbrMetallicRoughness");
    const Json specular = gltf_extension(json, "KHR_materials_pbrSpecularGlossiness", &holder);
    return (specular.node
                ? read_specular_gloss(&making, &specular)
                : read_metallic_roughness(&making, &metallic) && read_reflectance(&making, json)) &&
           read_other_maps(&making, json) && read_coverage(gltf, json, material) &&
           import_add_part(gltf->import, material, making.uv_sets, gltf->error);
}

bool gltf_read_materials(Gltf *gltf) {
    JSON_FOR_EACH (material, &gltf->lists[GLTF_MATERIALS]) {
        if (!add_material(gltf, &material)) {
            return false;
        }
        note_extension_images(gltf, &material);
    }
    return add_material(gltf, &(Json){0});
}
