#include "check/casting.h"

#include "mip/cube.h"

enum { LARGEST_ICON = 96, LARGEST_PIXEL_ART = 16 };

const char *casting_other_normal_order(const Image *image) {
    // The two of each pair differ by X and Y changing places, which only the slopes can tell.
    static const char *const ORDERS[][2] = {{"bgr", "gbr"}, {"rbg", "brg"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ORDERS); i++) {
        const NormalSurvey first = survey_normals_in(image, ORDERS[i][0]);
        if (first.is_normal_map && first.undoing == UNDO_NOTHING) {
            const NormalSurvey second = survey_normals_in(image, ORDERS[i][1]);
            return ORDERS[i][fabs(second.integrability) > fabs(first.integrability) + 0.3];
        }
    }
    return NULL;
}

static bool has_bumps(const Glance *glance) {
    return glance->normals.is_normal_map && glance->normals.has_bumps;
}

static bool bears_out(TextureRole role, const Image *image, const Glance *glance) {
    switch (role) {
    case TEXTURE_NORMAL:
        return glance_allows_normals(glance) ||
               (glance->holds_unit_vectors && !glance->is_picture) ||
               casting_other_normal_order(image);
    case TEXTURE_HEIGHT:
    case TEXTURE_OCCLUSION:
    case TEXTURE_ROUGHNESS:
    case TEXTURE_GLOSS:
    case TEXTURE_METALLIC:
    case TEXTURE_OPACITY: return glance->is_grey && !glance->has_holes;
    case TEXTURE_PACKED: return !glance->is_picture && !has_bumps(glance);
    case TEXTURE_SKY: return !glance->has_holes;
    case TEXTURE_LUT:
    case TEXTURE_SPLAT: return true;
    default: return !has_bumps(glance);
    }
}

static bool name_holds(const NameHint *name, const Image *image, const Glance *glance) {
    const TextureRole role = name->purpose.role;
    // No surface has holes in its normal map, but a button in its normal state may.
    const bool may_be_a_state =
        role == TEXTURE_NORMAL && glance->has_holes && !name->purpose.is_on_surface;
    if (role && name->is_firm && !may_be_a_state) {
        return true;
    }
    // In a folder of sprites, only what is plainly a map is one.
    const bool is_heard = !name->is_interface || role == TEXTURE_NORMAL || role >= TEXTURE_MASK;
    return role && is_heard && bears_out(role, image, glance);
}

// With holes, and either pixel art, or small and cut to the size of what it shows.
static bool is_drawn_texel_for_texel(const Image *image, const Glance *glance) {
    const bool is_cut_to_size = MAX(image->width, image->height) <= LARGEST_ICON &&
                                (image->width % 4 != 0 || image->height % 4 != 0);
    return glance->has_holes &&
           (is_cut_to_size || MIN(image->width, image->height) <= LARGEST_PIXEL_ART);
}

static Purpose by_content(const NameHint *name, const Image *image, const Glance *glance) {
    if (image->usage == USAGE_NORMAL) {
        return (Purpose){.role = TEXTURE_NORMAL, .source = SOURCE_FILE, .is_sure = true};
    }
    if (looks_like_lut(image)) {
        return (Purpose){.role = TEXTURE_LUT, .source = SOURCE_CONTENT};
    }
    // A blue glow may happen to be of unit length.
    const bool is_surface = fabs(glance->normals.integrability) >= SURE_INTEGRABILITY;
    if (glance->normals.is_normal_map && (is_surface || !glance->has_holes)) {
        return (Purpose){.role = TEXTURE_NORMAL, .source = SOURCE_CONTENT, .is_sure = is_surface};
    }
    if (image->faces > 1) {
        return (Purpose){.role = TEXTURE_SKY, .source = SOURCE_FILE};
    }
    if (image->usage == USAGE_DATA) {
        return (Purpose){.role = TEXTURE_DATA, .source = SOURCE_FILE};
    }
    if (name->is_interface) {
        return (Purpose){.role = TEXTURE_SPRITE, .source = SOURCE_NAME};
    }
    if (is_drawn_texel_for_texel(image, glance)) {
        return (Purpose){.role = TEXTURE_SPRITE, .source = SOURCE_CONTENT};
    }
    const bool is_hdr_panorama = image->format == FORMAT_RGBA32F && has_panorama_shape(image);
    return is_hdr_panorama || (!glance->has_holes && looks_like_panorama(image))
               ? (Purpose){.role = TEXTURE_SKY,
                           .source = SOURCE_CONTENT,
                           .is_sure = is_hdr_panorama}
               : (Purpose){.role = TEXTURE_COLOR, .source = SOURCE_DEFAULT};
}

static Purpose by_evidence(const NameHint *name, const Purpose *use, const Image *image,
                           const Glance *glance) {
    if (use && use->role) {
        return *use;
    }
    Purpose purpose = name->purpose;
    if (name->says_bump && glance->normals.is_normal_map) {
        purpose.role = TEXTURE_NORMAL;
    } else if (!name_holds(name, image, glance)) {
        purpose = by_content(name, image, glance);
    }
    // Either the name or the content may mislead, but hardly both.
    purpose.is_sure |= purpose.role == TEXTURE_NORMAL && purpose.source >= SOURCE_NAME;
    // The model has a use for it that mipwalk does not know.
    if (use) {
        purpose.is_on_surface = true;
        purpose.alpha = ALPHA_JOB_IGNORED;
    }
    return purpose;
}

static void apply_policy(const Policy *policy, Purpose *purpose) {
    static const TextureRole PLAIN_ROLES[] = {[USAGE_COLOR] = TEXTURE_COLOR,
                                              [USAGE_DATA] = TEXTURE_DATA,
                                              [USAGE_NORMAL] = TEXTURE_NORMAL};
    const TextureRole found = purpose->role;
    if (policy->role) {
        purpose->role = policy->role;
        purpose->source = SOURCE_CONFIG;
    }
    if (policy->usage) {
        const Usage usage = policy->usage - 1;
        purpose->role =
            texture_role_usage(purpose->role) == usage ? purpose->role : PLAIN_ROLES[usage];
        purpose->source = SOURCE_OPTION;
    }
    purpose->is_sure |= purpose->source >= SOURCE_CONFIG;
    purpose->is_albedo &= purpose->role == found;
    purpose->alpha = policy->alpha ? policy->alpha : purpose->alpha;
    if (purpose->alpha_cutoff == 0) {
        purpose->alpha_cutoff = policy->has_cutoff ? policy->alpha_cutoff : 0.5F;
    }
    if (policy->green) {
        purpose->green = policy->green == WANTED_GREEN_UP ? NORMAL_GREEN_UP : NORMAL_GREEN_DOWN;
    }
    for (size_t axis = 0; axis < 2 && policy->tiles; axis++) {
        purpose->repeats[axis] = policy->tiles == STANCE_YES && purpose->wraps[axis] == WRAP_REPEAT;
    }
}

Usage casting_usage(const Purpose *purpose, const Image *image, PixelFormat stored) {
    const TextureRole role = purpose->role;
    const Usage usage = texture_role_usage(role);
    // A table of colours may be looked up either way, and light is often kept linear.
    const bool has_room = !purpose->is_sure || role == TEXTURE_LUT || role == TEXTURE_LIGHT ||
                          role == TEXTURE_SPECULAR ||
                          (usage == USAGE_COLOR && !could_be_srgb(image, stored));
    const bool is_files_choice = image->origin.states_color_space &&
                                 image->format != FORMAT_RGBA32F && usage != USAGE_NORMAL &&
                                 purpose->source != SOURCE_OPTION && has_room;
    return !is_files_choice ? usage : image->usage == USAGE_COLOR ? USAGE_COLOR : USAGE_DATA;
}

Purpose casting_settle(const Dossier *dossier, const Purpose *use, const Image *image,
                       PixelFormat stored, Glance *glance) {
    const Policy *policy = &dossier->policy;
    const TextureRole told = use && use->role ? use->role : dossier->name.purpose.role;
    if (told == TEXTURE_NORMAL || policy->role == TEXTURE_NORMAL ||
        policy->usage == USAGE_NORMAL + 1 || image->usage == USAGE_NORMAL ||
        image->origin.is_dxt5nm) {
        glance_unpack_normals(image, stored, glance);
    }
    Purpose purpose = by_evidence(&dossier->name, use, image, glance);
    if (!purpose.guide.path && !use) {
        purpose.guide = dossier->name.purpose.guide;
    }
    apply_policy(policy, &purpose);
    if (casting_usage(&purpose, image, stored) != USAGE_COLOR && purpose.alpha != ALPHA_JOB_DATA) {
        purpose.alpha = ALPHA_JOB_IGNORED;
    }
    const bool has_own_opacity = purpose.role == TEXTURE_COLOR || purpose.role == TEXTURE_SPRITE;
    if (!purpose.alpha && !has_own_opacity) {
        purpose.alpha = ALPHA_JOB_IGNORED;
    }
    return purpose;
}
