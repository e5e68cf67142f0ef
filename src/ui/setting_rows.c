#include "ui/setting_rows.h"

const char *const TASK_TITLES[TASK_COUNT] = {
    "SHOW",         "MAPS",     "SHARPNESS AND SHIMMER", "MIPS",
    "TRANSPARENCY", "LIGHTING", "TILING AND SURFACE"};

// clang-format off
static const SettingRow ROWS[] = {
    {"filter", TASK_SAMPLING, TRAIT_SAMPLES,
     .hint = "How texels are blended: nearest is blocky, and trilinear is smooth at any distance"},
    {"anisotropy", TASK_SAMPLING, TRAIT_SAMPLES | TRAIT_SCENE,
     "More samples keep a surface sharp where it is seen at a slant", {1, 16, 1, .is_logarithmic = true}},
    {"lod_bias", TASK_SAMPLING, TRAIT_SAMPLES,
     "Added to the mip level: below 0 is sharper and shimmers, and above is softer",
     {-4, 4, .step = 0.1F}},
    {"mip_filter", TASK_MIPS, TRAIT_TEXTURE,
     .hint = "Builds the smaller levels anew: kaiser and lanczos are sharper than box"},
    {"keep_coverage", TASK_MIPS, TRAIT_TEXTURE | TRAIT_ALPHA,
     "Keeps a cut-out from thinning with distance, at this alpha cutoff; 0 is off",
     {0, 1, .step = 0.01F}},
    {"roughness_mips", TASK_MIPS, TRAIT_PBR | TRAIT_BUMPS | TRAIT_SCENE,
     .hint = "normal-aware turns the bumps that distance hides into roughness, which stops glitter"},
    {"blend", TASK_BLENDING, TRAIT_SCENE,
     .hint = "How the surface joins what lies behind it; auto goes by its alpha"},
    {"alpha_cutoff", TASK_BLENDING, TRAIT_SCENE | TRAIT_CUTOUT,
     "A cut-out leaves out what has less alpha than this", {0, 1, .step = 0.01F}},
    {"pad_edges", TASK_BLENDING, TRAIT_TEXTURE | TRAIT_ALPHA | TRAIT_PADS,
     .hint = "Keeps the colour under alpha 0 from showing as a halo; off is what an engine does"},
    {"cull", TASK_BLENDING, TRAIT_SCENE, .hint = "Which side of each triangle is left out"},
    {"shading", TASK_LIGHTING, TRAIT_SCENE, .hint = "pbr is physically based, and lit by the sky"},
    {"lit", TASK_LIGHTING, TRAIT_SCENE | TRAIT_SIMPLE,
     .hint = "Simple shading, lit or not; auto is on with a normal or height map"},
    {"metallic", TASK_LIGHTING, TRAIT_SCENE | TRAIT_PBR,
     "From 0, no metal, to 1; it multiplies its map", {0, 1, .step = 0.01F}},
    {"roughness", TASK_LIGHTING, TRAIT_SCENE | TRAIT_PBR,
     "From 0, a mirror, to 1; it multiplies its map", {0, 1, .step = 0.01F}},
    {"normal_green", TASK_LIGHTING, TRAIT_SCENE | TRAIT_BUMPS,
     .hint = "The normal map's convention: up is OpenGL's, and down is DirectX's"},
    {"bump_strength", TASK_LIGHTING, TRAIT_SCENE | TRAIT_BUMPS,
     "Scales the slope of the bumps", {0, 4, .step = 0.05F}},
    {"reflectivity", TASK_LIGHTING, TRAIT_SCENE | TRAIT_SIMPLE | TRAIT_SKY,
     "The share of the sky's reflection", {0, 1, .step = 0.01F}},
    {"tiling", TASK_MAPPING, TRAIT_SAMPLES | TRAIT_SCENE,
     "How many times the image repeats", {0.25F, 32, 0.25F, .is_logarithmic = true}},
    {"detile", TASK_MAPPING, TRAIT_SAMPLES | TRAIT_SCENE,
     .hint = "Hides the repetition: each hexagonal cell shows another part of the image"},
    {"wrap", TASK_MAPPING, TRAIT_SAMPLES, .hint = "What lies beyond the image's edges"},
    {"uv_origin", TASK_MAPPING, TRAIT_SAMPLES | TRAIT_SCENE,
     .hint = "The corner where tiling starts, and where a model's UVs are (0, 0)"},
    {"mapping", TASK_MAPPING, TRAIT_SAMPLES | TRAIT_SCENE,
     .hint = "affine leaves out the perspective correction, as early consoles did"},
    {"texturing", TASK_MAPPING, TRAIT_TEXTURE | TRAIT_SCENE,
     .hint = "Off leaves out the image and its layers"},
    {"vertex_colors", TASK_MAPPING, TRAIT_SCENE | TRAIT_COLORS, .hint = "Multiply by the mesh's colours"},
    {"profile", TASK_MAPPING, TRAIT_PROFILE,
     .hint = "Whether the file's colour profile converts it to sRGB; engines ignore it"},
};
// clang-format on

const SettingRow *setting_row(const Setting *setting) {
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        if (g_str_equal(ROWS[i].key, setting->key)) {
            return &ROWS[i];
        }
    }
    return NULL;
}

static uint32_t material_traits(const Material *material) {
    return (material_heeds_cutoff(material) ? TRAIT_CUTOUT : 0U) |
           (material_shows_bumps(material) ? TRAIT_BUMPS : 0U) |
           (material->shading == SHADING_PBR ? TRAIT_PBR : TRAIT_SIMPLE);
}

static uint32_t asset_traits(const Asset *asset) {
    if (asset->plate || asset->recipe.is_studio) {
        return 0;
    }
    return (asset->recipe.role != ROLE_ENVIRONMENT ? TRAIT_TEXTURE : 0U) |
           (asset->prepared.translucent ? TRAIT_ALPHA : 0U) |
           (asset->prepared.has_profile ? TRAIT_PROFILE : 0U) |
           (format_info(asset_texture(asset)->format)->is_float ? TRAIT_HDR : 0U);
}

uint32_t stage_traits(const Stage *stage) {
    const View view = stage->request.view;
    uint32_t traits =
        (view_is_flat(view) ? 0U : TRAIT_SCENE) | (view == VIEW_IMAGE ? 0U : TRAIT_PADS);
    for (const Variant *variant = stage->variants;
         variant < stage->variants + stage->request.variant_count; variant++) {
        const Scene *scene = variant->scene;
        traits |= variant->sky.cube ? TRAIT_SKY : 0U;
        for (uint32_t i = 0; i < scene->materials->len; i++) {
            traits |= material_traits(scene_material(scene, i));
        }
        for (uint32_t i = 0; i < scene->meshes->len; i++) {
            traits |= scene_mesh(scene, i)->streams[STREAM_COLORS] ? TRAIT_COLORS : 0U;
        }
    }
    GHashTableIter assets;
    g_hash_table_iter_init(&assets, stage->assets);
    for (void *asset; g_hash_table_iter_next(&assets, NULL, &asset);) {
        traits |= asset_traits(asset);
    }
    const bool samples = traits & TRAIT_TEXTURE && (!view_is_flat(view) || view == VIEW_TILED);
    return traits | (samples ? TRAIT_SAMPLES : 0U);
}
