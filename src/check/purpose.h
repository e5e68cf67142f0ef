// What a texture is for, and how that is known. A rule speaks only where the purpose calls for it.
#pragma once

#include "material/map_role.h"

typedef enum TextureRole {
    TEXTURE_UNKNOWN,
    TEXTURE_COLOR,
    TEXTURE_SPRITE, // drawn flat, at about its own size
    TEXTURE_EMISSIVE,
    TEXTURE_SPECULAR,
    TEXTURE_LIGHT,
    TEXTURE_SKY,
    TEXTURE_NORMAL,
    TEXTURE_HEIGHT,
    TEXTURE_OCCLUSION,
    TEXTURE_ROUGHNESS,
    TEXTURE_GLOSS,
    TEXTURE_METALLIC,
    TEXTURE_OPACITY,
    TEXTURE_PACKED,
    TEXTURE_MASK,
    TEXTURE_SPLAT,
    TEXTURE_LUT,
    TEXTURE_DATA,
} TextureRole;

// The strongest last.
typedef enum RoleSource {
    SOURCE_DEFAULT,
    SOURCE_CONTENT,
    SOURCE_FILE,
    SOURCE_NAME,
    SOURCE_SET,
    SOURCE_SCENE,
    SOURCE_MODEL,
    SOURCE_CONFIG,
    SOURCE_OPTION,
} RoleSource;

typedef enum AlphaJob {
    ALPHA_JOB_UNKNOWN,
    ALPHA_JOB_CUTOUT,
    ALPHA_JOB_BLEND,
    ALPHA_JOB_PREMULTIPLIED,
    ALPHA_JOB_DATA,    // it holds another map
    ALPHA_JOB_IGNORED, // nothing reads it
} AlphaJob;

// Each starts with its enum's second value, but for the sources, and ends with NULL.
extern const char *const TEXTURE_ROLE_NAMES[], *const ROLE_SOURCE_NAMES[], *const ALPHA_JOB_NAMES[];

static inline const char *texture_role_name(TextureRole role) {
    return TEXTURE_ROLE_NAMES[role - 1];
}

// A height or occlusion map that lies as a normal map does.
typedef struct Guide {
    const char *path; // interned; NULL for none
    SlotChannel channel;
} Guide;

// Zeroed, it says nothing.
typedef struct Purpose {
    Guide guide;
    TextureRole role;
    RoleSource source;
    AlphaJob alpha;
    float alpha_cutoff; // of ALPHA_JOB_CUTOUT; 0 where none is given
    Wrap wraps[2];
    NormalGreen green;                  // that its reader expects
    SlotChannel occlusion_in, metal_in; // of a packed map; SLOT_RGBA where it has none
    bool repeats[2];                    // its opposite edges meet on a surface
    bool is_on_surface;                 // and is seen from afar
    bool skips_mips;                    // its sampler reads only level 0
    bool keeps_coverage;                // its reader builds such mips
    bool is_sure;                       // no other reading of its name is likely
    bool is_albedo;                     // the base colour of a lit material
} Purpose;

Usage texture_role_usage(TextureRole role);

bool purposes_equal(const Purpose *a, const Purpose *b);

// Takes the uses that one material or one name has for an image.
Purpose purpose_of_uses(const MapUse *uses, uint32_t count);

static inline bool purpose_may_have_opacity(const Purpose *purpose) {
    return texture_role_usage(purpose->role) == USAGE_COLOR &&
           purpose->alpha <= ALPHA_JOB_PREMULTIPLIED;
}
