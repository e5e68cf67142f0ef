#include "prepare/preset.h"

#include "image/swizzle.h"
#include "mip/coverage.h"
#include "mip/normal_survey.h"
#include "mip/texel.h"
#include "prepare/for_gpu.h"
#include "prepare/normals.h"
#include "prepare/pixels.h"

static const float USUAL_CUTOFF = 0.5F;

// Level 0, and what has been seen in it.
typedef struct Observed {
    const Image *source;
    Image pixels;
    bool is_single; // it has one channel's worth of colour
    bool leaves_unit_range;
} Observed;

static bool looks_like_normals(const Observed *seen) {
    if (seen->pixels.faces > 1 || seen->leaves_unit_range) {
        return false;
    }
    const NormalSurvey survey = survey_normals(&seen->pixels);
    return survey.is_normal_map && survey.undoing == UNDO_NOTHING;
}

// A word that may mean something else, as in rusty_metal.png, counts if the content bears it out.
static int32_t usage_by_name(const MapRole *named, const Observed *seen) {
    if (named->kind != MAP_FOR_SLOTS && named->kind != MAP_UNDRAWN) {
        return USAGE_UNSTATED;
    }
    const bool is_sure = named->doubt == DOUBT_NONE;
    switch (named->use_count ? slot_info(named->uses[0].slot)->role : ROLE_DATA) {
    case ROLE_COLOR:
    case ROLE_OPAQUE_COLOR: return USAGE_COLOR;
    case ROLE_NORMALS:
        return is_sure || normals_swizzle(seen->source) || looks_like_normals(seen)
                   ? USAGE_NORMAL
                   : USAGE_UNSTATED;
    default:
        return is_sure || seen->is_single || named->use_count > 1 ? USAGE_DATA : USAGE_UNSTATED;
    }
}

static Usage usage_for(const Recipe *recipe, const Observed *seen, const Listener *listener) {
    const int32_t named = usage_by_name(&recipe->named, seen);
    if (named != USAGE_UNSTATED) {
        // Vectors from -1 to 1 are not stored as normal maps are.
        return named == USAGE_NORMAL && seen->leaves_unit_range ? USAGE_DATA : (Usage)named;
    }
    if (seen->source->usage != USAGE_NORMAL && recipe->named.kind == MAP_UNNAMED &&
        looks_like_normals(seen)) {
        listener_warn(listener,
                      "%s: taken for a normal map by its content; --usage or a name with its role "
                      "settles that",
                      recipe->paths[0]);
        return USAGE_NORMAL;
    }
    Image shape = *seen->source;
    meaning_settle(&shape,
                   (Evidence){.stated_usage = recipe->normal_map ? USAGE_DATA : USAGE_UNSTATED,
                              .rules_out_color = shape.origin.lacks_blue});
    return shape.usage;
}

// Only normals in tangent space can do without their Z.
static bool faces_outward(const Image *pixels) {
    const size_t count = image_texel_count(pixels, 0);
    size_t inward = 0;
    for (size_t i = 0; i < count; i++) {
        inward += channel_load(pixels->format, pixels->data[0], i, 2) < 0.4F;
    }
    return 4 * inward < count;
}

// Paint programs leave alphas of 253 and 254 where nobody meant any.
static bool uses_alpha(const Image *pixels) {
    const size_t count = image_texel_count(pixels, 0);
    for (size_t i = 0; i < count; i++) {
        if (channel_load(pixels->format, pixels->data[0], i, ALPHA) < 0.98F) {
            return true;
        }
    }
    return false;
}

static bool has_hdr_curve(const Recipe *recipe, const Image *image) {
    const Profile *profile = recipe->profile == PROFILE_IGNORE ? NULL : image->profile;
    return profile && profile->is_stated &&
           (profile->curve == CURVE_PQ || profile->curve == CURVE_HLG);
}

// Blocks that the platform has gain nothing from another encoding, and data outside 0 to 1 would be
// clipped.
static bool keeps_format(const Recipe *recipe, const Observed *seen) {
    const PixelFormat format = seen->source->format;
    const bool is_native =
        recipe->preset == PRESET_DESKTOP ? format_is_bc(format) : format_is_astc(format);
    return is_native || (recipe->usage != USAGE_COLOR && seen->leaves_unit_range);
}

static PixelFormat format_for(const Recipe *recipe, const Observed *seen) {
    const Image *pixels = &seen->pixels;
    const bool is_normals = recipe->usage == USAGE_NORMAL;
    const char *unpacking =
        is_normals && !recipe->swizzle[0] ? normals_swizzle(seen->source) : NULL;
    const bool has_alpha = uses_alpha(pixels) && !(unpacking && unpacking[ALPHA] == '1');
    const bool is_light = recipe->usage == USAGE_COLOR &&
                          (pixels->format == FORMAT_RGBA32F || has_hdr_curve(recipe, pixels));
    if (recipe->preset == PRESET_MOBILE) {
        return is_normals || has_alpha || is_light ? FORMAT_ASTC_4X4 : FORMAT_ASTC_6X6;
    }
    if (is_light) {
        return has_alpha ? FORMAT_RGBA16F : FORMAT_BC6H;
    }
    if (recipe->usage == USAGE_COLOR || has_alpha) {
        return FORMAT_BC7;
    }
    if (is_normals) {
        return unpacking || image_channel_is_empty(pixels, 2) || faces_outward(pixels) ? FORMAT_BC5
                                                                                       : FORMAT_BC7;
    }
    return seen->is_single ? FORMAT_BC4 : seen->source->origin.lacks_blue ? FORMAT_BC5 : FORMAT_BC7;
}

static void settle_alpha(Recipe *recipe, const Observed *seen) {
    const MapRole *named = &recipe->named;
    const bool names_other_alpha = named->use_count > 1 && named->uses[1].slot != SLOT_OPACITY;
    if (recipe->usage != USAGE_COLOR || recipe->keep_coverage > 0) {
        return;
    }
    if (recipe->alpha == ALPHA_UNSTATED && names_other_alpha && !recipe->pad_edges) {
        recipe->alpha = ALPHA_IS_DATA;
    }
    // A file's own mips are someone's choice.
    const bool gets_new_mips = seen->source->levels == 1 || recipe->rebuild_mips;
    if (recipe->alpha != ALPHA_IS_DATA && gets_new_mips && !recipe->makes_cube &&
        image_is_cutout(&seen->pixels)) {
        recipe->keep_coverage = USUAL_CUTOFF;
    }
}

bool preset_settle(Recipe *recipe, const Image *source, bool with_format, const Listener *listener,
                   Error *error) {
    g_auto(Image) pixels = {0};
    const ImagePart largest = {.layer = IMAGE_ALL, .face = IMAGE_ALL};
    if (!image_extract(source, largest, &pixels, error) || !pixels_from_image(&pixels, error)) {
        return false;
    }
    if (recipe->swizzle[0]) {
        image_apply_swizzle(&pixels, recipe->swizzle);
    }
    const ValueRange range = image_value_range(&pixels);
    const float slack = 0.02F; // lossy floats overshoot
    const Observed seen = {.source = source,
                           .pixels = pixels,
                           .is_single = image_has_one_value(&pixels),
                           .leaves_unit_range = range.least < -slack || range.most > 1 + slack};
    if (recipe->usage == USAGE_UNSTATED) {
        recipe->usage = (int32_t)usage_for(recipe, &seen, listener);
    }
    settle_alpha(recipe, &seen);
    if (with_format && !recipe->format && !keeps_format(recipe, &seen)) {
        recipe->format = writable_format(format_for(recipe, &seen));
    }
    return true;
}

uint64_t preset_bytes(const Recipe *settled, const Image *source) {
    Image shape = *source;
    shape.format = settled->format ? settled->format->format : source->format;
    shape.levels = full_level_count(shape.width, shape.height);
    shape.origin.fixes_levels = true;
    return gpu_bytes_of(shape);
}
