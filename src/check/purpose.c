#include "check/purpose.h"

const char *const TEXTURE_ROLE_NAMES[] = {"color", "sprite",   "emissive", "specular",  "light",
                                          "sky",   "normal",   "height",   "occlusion", "roughness",
                                          "gloss", "metallic", "opacity",  "packed",    "mask",
                                          "splat", "lut",      "data",     NULL};
_Static_assert(G_N_ELEMENTS(TEXTURE_ROLE_NAMES) == TEXTURE_DATA + 1, "each role has a name");
const char *const ROLE_SOURCE_NAMES[] = {"default", "content", "file",   "name",   "set",
                                         "scene",   "model",   "config", "option", NULL};
const char *const ALPHA_JOB_NAMES[] = {"cutout", "blend", "premultiplied", "data", "ignored", NULL};

static const TextureRole SLOT_ROLES[] = {
    [SLOT_COLOR] = TEXTURE_COLOR,         [SLOT_NORMALS] = TEXTURE_NORMAL,
    [SLOT_HEIGHT] = TEXTURE_HEIGHT,       [SLOT_LIGHT] = TEXTURE_LIGHT,
    [SLOT_OPACITY] = TEXTURE_OPACITY,     [SLOT_METALLIC] = TEXTURE_METALLIC,
    [SLOT_ROUGHNESS] = TEXTURE_ROUGHNESS, [SLOT_GLOSS] = TEXTURE_GLOSS,
    [SLOT_OCCLUSION] = TEXTURE_OCCLUSION, [SLOT_EMISSIVE] = TEXTURE_EMISSIVE,
    [SLOT_SPECULAR] = TEXTURE_SPECULAR};
_Static_assert(G_N_ELEMENTS(SLOT_ROLES) == SLOT_COUNT, "each slot has a role");

Usage texture_role_usage(TextureRole role) {
    return role <= TEXTURE_SKY ? USAGE_COLOR : role == TEXTURE_NORMAL ? USAGE_NORMAL : USAGE_DATA;
}

bool purposes_equal(const Purpose *a, const Purpose *b) {
    bool equal = a->role == b->role && a->alpha == b->alpha && a->alpha_cutoff == b->alpha_cutoff &&
                 a->green == b->green && a->skips_mips == b->skips_mips &&
                 a->keeps_coverage == b->keeps_coverage && a->occlusion_in == b->occlusion_in &&
                 a->metal_in == b->metal_in;
    for (size_t axis = 0; axis < 2; axis++) {
        equal &= a->wraps[axis] == b->wraps[axis] && a->repeats[axis] == b->repeats[axis];
    }
    return equal;
}

Purpose purpose_of_uses(const MapUse *uses, uint32_t count) {
    Purpose purpose = {0};
    for (const MapUse *use = uses; use < uses + count; use++) {
        const TextureRole role = SLOT_ROLES[use->slot];
        if (use->channel == SLOT_ALPHA) {
            const bool is_own_opacity = role == TEXTURE_OPACITY && uses[0].slot == SLOT_COLOR;
            purpose.alpha = is_own_opacity ? ALPHA_JOB_UNKNOWN : ALPHA_JOB_DATA;
            continue;
        }
        const bool are_both_data = texture_role_usage(role) == USAGE_DATA &&
                                   texture_role_usage(purpose.role) == USAGE_DATA;
        purpose.role = are_both_data ? TEXTURE_PACKED : purpose.role ? purpose.role : role;
        purpose.occlusion_in = role == TEXTURE_OCCLUSION ? use->channel : purpose.occlusion_in;
        purpose.metal_in = role == TEXTURE_METALLIC ? use->channel : purpose.metal_in;
    }
    if (!purpose.role) {
        purpose.role = SLOT_ROLES[uses[0].slot];
    }
    return purpose;
}
