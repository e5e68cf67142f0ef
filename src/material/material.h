// How a surface looks. Plain data: every string is interned (text_intern), so a material is
// copied by assignment and never freed. Paths are ready to open; NULL means none.
#pragma once

#include "material/slot.h"

typedef enum UvOrigin { UV_ORIGIN_TOP_LEFT, UV_ORIGIN_BOTTOM_LEFT } UvOrigin;
typedef enum Mapping { MAPPING_PERSPECTIVE, MAPPING_AFFINE } Mapping;
typedef enum CubeLayout { CUBE_LAYOUT_SAME, CUBE_LAYOUT_STRIP } CubeLayout;
typedef enum Cull { CULL_BACK, CULL_FRONT, CULL_NONE } Cull;
typedef enum NormalGreen { NORMAL_GREEN_UP, NORMAL_GREEN_DOWN, NORMAL_GREEN_AUTO } NormalGreen;
typedef enum Shading { SHADING_SIMPLE, SHADING_PBR } Shading;
typedef enum RoughnessMips { ROUGHNESS_MIPS_PLAIN, ROUGHNESS_MIPS_NORMAL_AWARE } RoughnessMips;
typedef enum LayerOp { LAYER_MULTIPLY, LAYER_ADD, LAYER_SUBTRACT, LAYER_ALPHA } LayerOp;

// LIT_AUTO is lit when there is a normal map or a height map.
typedef enum Lit { LIT_AUTO, LIT_OFF, LIT_ON } Lit;

typedef enum Blend {
    BLEND_AUTO,
    BLEND_OPAQUE,
    BLEND_CUTOUT,
    BLEND_COVERAGE,
    BLEND_ALPHA,
    BLEND_PREMULTIPLIED,
    BLEND_ADDITIVE,
    BLEND_SUBTRACTIVE,
    BLEND_REVERSE_SUBTRACTIVE,
    BLEND_MULTIPLICATIVE,
} Blend;

// The three bits of each value pass less, equal and greater, which the shaders' alpha test uses.
typedef enum Comparison {
    COMPARE_NEVER,
    COMPARE_LESS,
    COMPARE_EQUAL,
    COMPARE_LEQUAL,
    COMPARE_GREATER,
    COMPARE_NOTEQUAL,
    COMPARE_GEQUAL,
    COMPARE_ALWAYS,
} Comparison;

// A fragment passes when (ref & mask) `compare` (stencil & mask). With `write`, a passing
// fragment stores the bits of `ref` that are in `mask`.
typedef struct Stencil {
    bool enabled;
    uint8_t ref, mask;
    Comparison compare;
    bool write;
} Stencil;

enum { MATERIAL_MAX_LAYERS = 7 };

typedef struct Layer {
    const char *texture;
    LayerOp op;
    float tiling[2]; // its own: the material's tiling doesn't apply
} Layer;

// The share of light that most non-metals reflect head on.
#define PLAIN_SPECULAR 0.04F

// What `pbr` shading needs beyond the base colour. Each number multiplies its slot's image, and
// colours are linear.
typedef struct Physical {
    float metallic, roughness, occlusion_strength;
    float gloss; // counts only with a gloss map
    float emissive[3], emissive_strength;
    float specular[3]; // what the surface reflects head on, as far as it is no metal
    RoughnessMips roughness_mips;
    bool is_unlit; // drawn as its base colour, whatever the shading
    // A key has given that slot's number, so a map that comes later leaves it alone.
    bool has_number[SLOT_COUNT];
    const char *first_key; // of these or of their maps, that a user has set; NULL for none
} Physical;

typedef struct Material {
    const char *name;
    Slot slots[SLOT_COUNT];
    Color color;
    bool texturing;     // false: `texture` and `layers` are left out
    bool vertex_colors; // multiply by the mesh's colours
    Sampling sampling;  // of the layers, and of the tiled slots that have none of their own
    float tiling[2];
    float uv_offset[2], uv_scroll[2]; // added after the tiling; the second for each second
    bool detile;                      // hexagonal cells each show another part of the tiled slots
    bool detile_given;                // on a terrain, that then overrules its layers
    UvOrigin uv_origin;
    Mapping mapping;
    CubeLayout cube_layout;
    Cull cull;
    Blend blend;
    float alpha_cutoff;
    Comparison alpha_compare;
    MipFilter mip_filter;
    bool mip_filter_given; // replaces the levels of a DDS or KTX file too
    float keep_coverage;   // 0 for none
    bool pad_edges;
    ProfileUse profile;
    Layer layers[MATERIAL_MAX_LAYERS];
    uint32_t layer_count;
    Shading shading;
    Lit lit;
    NormalGreen normal_green;
    float bump_strength;
    float reflectivity;
    Physical physical;
    bool mirror;
    bool is_water; // a mirror of that kind
    Stencil stencil;
    bool terrain; // the base colour is the scene's terrain layers, blended under its splat maps
    bool has_bumpy_layers; // one of those has a normal map
    bool is_picture;       // made to show one of the user's images, and read from no scene or model
} Material;

// White, untextured, with every key at its default.
Material material_default(void);

// Whether it has a normal map, or a height map to make one from.
static inline bool material_has_bumps(const Material *material) {
    return material->slots[SLOT_NORMALS].image || material->slots[SLOT_HEIGHT].image;
}

// The same, or one of its terrain's layers has a normal map.
static inline bool material_shows_bumps(const Material *material) {
    return material_has_bumps(material) || material->has_bumpy_layers;
}

// The slot that its normals come from.
static inline SlotKind material_bump_slot(const Material *material) {
    return material->slots[SLOT_NORMALS].image ? SLOT_NORMALS : SLOT_HEIGHT;
}

// The slot that its roughness comes from.
static inline SlotKind material_roughness_slot(const Material *material) {
    return material->slots[SLOT_ROUGHNESS].image ? SLOT_ROUGHNESS : SLOT_GLOSS;
}

// At most one of these two holds.
bool material_is_pbr(const Material *material);
bool material_is_lit(const Material *material);

// Whether the directional light, and so a shadow, shows on it.
static inline bool material_takes_light(const Material *material) {
    return material_is_pbr(material) || material_is_lit(material);
}

// Whether a roughness map is to be made from its bumps, which then holds its roughness number too.
bool material_widens_roughness(const Material *material);

// Puts an image, or NULL, in a slot. The number that goes with the slot gets its default for that.
void material_set_image(Material *material, SlotKind kind, const char *image, SlotChannel channel);

// Detiling reads all round the image, so a wrap that ends at its edge becomes `repeat`.
void material_wrap_for_detiling(Material *material);

// A terrain's layers have places of their own.
static inline bool material_scrolls(const Material *material) {
    return (material->uv_scroll[0] != 0 || material->uv_scroll[1] != 0) && !material->terrain;
}

static inline bool material_heeds_cutoff(const Material *material) {
    return material->blend == BLEND_CUTOUT || material->blend == BLEND_COVERAGE;
}

static inline bool material_reflects(const Material *material) {
    return material->reflectivity > 0 || material->mirror;
}

// The image to load for a slot: NULL if there is none, or if an earlier slot takes its place.
const char *material_image(const Material *material, SlotKind kind);
// The sampler that a slot is read through.
const Sampling *material_sampling(const Material *material, SlotKind kind);
