#include "check/rules/meaning.h"

#include "check/casting.h"
#include "check/cure.h"
#include "image/recolor.h"
#include "image/swizzle.h"

static const double SURE_OF_SWAP = 0.7; // an integrability
static const double VISIBLE_SHIFT = 3;  // of 255

static const char *teller(const Purpose *purpose) {
    return purpose->source >= SOURCE_SCENE ? "slot" : "name";
}

static bool offer_order(const Specimen *specimen, const char *order, Finding *finding) {
    Recipe cure = cure_start(specimen);
    g_snprintf(cure.swizzle, sizeof cure.swizzle, "%sa", order);
    cure_offer(specimen, cure, finding);
    finding->extent = 2;
    return true;
}

// So it is when a map was turned by a quarter as a picture, too.
static bool find_swapped_slopes(const Specimen *specimen, Finding *finding) {
    const double own = fabs(specimen->glance->normals.integrability);
    if (own > SURE_OF_SWAP - 0.2 || !g_str_equal(specimen->glance->normal_layout, "rgb")) {
        return false;
    }
    const NormalReading reading = normal_reading(&specimen->image, "grb", UNDO_NOTHING);
    const double swapped = slopes_plain_integrability(&reading);
    if (fabs(swapped) < MAX(SURE_OF_SWAP, own + 0.3)) {
        return false;
    }
    finding_say(finding,
                "red and green of this normal map are swapped, or it was turned as a picture");
    const bool is_as_wanted = (swapped > 0) == (specimen->purpose.green != NORMAL_GREEN_DOWN);
    return offer_order(specimen, is_as_wanted ? "grb" : "gRb", finding);
}

static bool find_other_green(const Specimen *specimen, Finding *finding) {
    const NormalGreen named = specimen->file->dossier->name.green;
    const double integrability = specimen->glance->normals.integrability;
    const NormalGreen found = integrability > 0 ? NORMAL_GREEN_UP : NORMAL_GREEN_DOWN;
    // The other way round, it is the content that normal-green mends.
    if (named == NORMAL_GREEN_AUTO || fabs(integrability) < SURE_OF_SWAP || named == found ||
        found != specimen->purpose.green) {
        return false;
    }
    finding_say(finding, "its name says that green points %s, and its slopes say %s",
                named == NORMAL_GREEN_UP ? "up" : "down", found == NORMAL_GREEN_UP ? "up" : "down");
    return true;
}

static bool find_false_normals(const Specimen *specimen, Finding *finding) {
    const Glance *glance = specimen->glance;
    const NormalSurvey *normals = &glance->normals;
    if (normals->is_normal_map || normals->undoing != UNDO_NOTHING) {
        return find_swapped_slopes(specimen, finding) || find_other_green(specimen, finding);
    }
    const char *order = casting_other_normal_order(&specimen->image);
    if (order) {
        finding_say(finding,
                    "the channels of this normal map are swapped: X, Y and Z lie in %c, %c and %c",
                    order[0], order[1], order[2]);
        return offer_order(specimen, order, finding);
    }
    if (glance->holds_unit_vectors || glance->is_lavender ||
        ((normals->faces_out || normals->integrability != 0) && !glance->is_picture &&
         !glance->is_grey)) {
        return false;
    }
    finding_say(finding, "its %s says normal map, but it is %s", teller(&specimen->purpose),
                glance->is_grey      ? "grey, as a height map is"
                : glance->is_picture ? "a colour image"
                                     : "not one");
    finding->extent = 3;
    return true;
}

// Metal is mostly 0 or 1, and occlusion is never black over a surface that has any other map.
static bool find_swapped_packing(const Specimen *specimen, Finding *finding) {
    enum { DARK = 24, LIGHT = 128 };
    const Purpose *purpose = &specimen->purpose;
    if (purpose->occlusion_in == SLOT_RGBA || purpose->metal_in == SLOT_RGBA) {
        return false;
    }
    const size_t occlusion = purpose->occlusion_in - SLOT_RED, metal = purpose->metal_in - SLOT_RED;
    uint32_t as_it_is = 0, if_swapped = 0;
    for (uint32_t i = 0; i < GLANCE_SPOTS; i++) {
        const int32_t *values = specimen->glance->texels[i].c;
        as_it_is += values[occlusion] < DARK && values[metal] > LIGHT;
        if_swapped += values[metal] < DARK && values[occlusion] > LIGHT;
    }
    if (as_it_is < GLANCE_SPOTS / 5 || if_swapped > GLANCE_SPOTS / 50) {
        return false;
    }
    finding_say(finding,
                "occlusion and metal seem swapped: %.0f%% of it is black in %s and light in %s",
                100.0 * as_it_is / GLANCE_SPOTS, SLOT_CHANNEL_NAMES[purpose->occlusion_in],
                SLOT_CHANNEL_NAMES[purpose->metal_in]);
    char order[] = "rgb";
    order[occlusion] = SWIZZLE_LETTERS[metal];
    order[metal] = SWIZZLE_LETTERS[occlusion];
    return offer_order(specimen, order, finding);
}

bool find_role_mismatch(const Specimen *specimen, Finding *finding) {
    const Purpose *purpose = &specimen->purpose;
    const Glance *glance = specimen->glance;
    if (purpose->source < SOURCE_NAME || purpose->source >= SOURCE_CONFIG) {
        return false;
    }
    if (purpose->role == TEXTURE_NORMAL) {
        return find_false_normals(specimen, finding);
    }
    if (purpose->role >= TEXTURE_MASK || purpose->role == TEXTURE_SKY) {
        return false;
    }
    const NormalSurvey *normals = &glance->normals;
    const bool is_normal_map =
        normals->has_bumps && ((normals->is_normal_map && normals->integrability != 0) ||
                               (glance->is_lavender && normals->off_unit < 0.2));
    // Some engines tint their gloss and their light through an opacity map's own colour.
    const bool wants_numbers =
        texture_role_usage(purpose->role) == USAGE_DATA && purpose->role != TEXTURE_GLOSS &&
        purpose->alpha != ALPHA_JOB_DATA &&
        !(purpose->role == TEXTURE_OPACITY && specimen->file->is_translucent);
    if (!is_normal_map &&
        !(wants_numbers && glance->is_picture && purpose->role != TEXTURE_PACKED)) {
        return find_swapped_packing(specimen, finding);
    }
    finding_say(finding, "its %s says %s, but it is %s", teller(purpose),
                texture_role_name(purpose->role),
                is_normal_map ? "a normal map" : "a colour image");
    finding->extent = is_normal_map ? 3 : 1;
    return true;
}

// How far the profile moves the tenth of the glanced texels that it moves most.
static double profile_shift(const Specimen *specimen) {
    const Image *image = &specimen->image;
    g_auto(Image) sample = {.width = GLANCE_SPOTS,
                            .height = 1,
                            .format = image->format,
                            .color_space = image->color_space,
                            .profile = image->profile};
    if (!image_allocate(&sample, specimen->failure)) {
        return 0;
    }
    for (uint32_t i = 0; i < GLANCE_SPOTS; i++) {
        const TexelPlace spot = scattered_spot(i, image->width, image->height);
        texel_store(
            sample.format, sample.data[0], i,
            texel_load(image->format, image->data[0], (size_t)spot.y * image->width + spot.x));
    }
    if (!image_apply_profile(&sample, specimen->failure)) {
        return 0;
    }
    uint32_t counts[UINT8_MAX + 1] = {0}, shown = 0;
    for (uint32_t i = 0; i < GLANCE_SPOTS; i++) {
        const Shown before = specimen->glance->texels[i];
        counts[shown_distance(before, shown_at(&sample, i, 0))] += before.c[ALPHA] > 0;
        shown += before.c[ALPHA] > 0;
    }
    uint32_t shift = UINT8_MAX;
    for (uint32_t farther = counts[shift]; shift > 0 && 10 * farther <= shown;) {
        farther += counts[--shift];
    }
    return shift;
}

static bool find_profile(const Specimen *specimen, Finding *finding) {
    const Profile *profile = specimen->image.profile;
    if (!profile_changes_colors(profile) || specimen->image.usage != USAGE_COLOR) {
        return false;
    }
    const double shift = profile_shift(specimen);
    if (shift < VISIBLE_SHIFT) {
        return false;
    }
    finding_say(finding, "its colours are in %s, and shift by %.0f of 255 when taken for sRGB",
                profile->name, shift);
    finding_add_figure(finding, "difference", finding->extent = shift);
    Recipe cure = cure_start(specimen);
    cure.profile = PROFILE_APPLY;
    cure_offer(specimen, cure, finding);
    return true;
}

bool find_color_space(const Specimen *specimen, Finding *finding) {
    const Image *file = &specimen->file->image;
    const bool is_color = specimen->image.usage == USAGE_COLOR;
    const bool says_srgb = file->color_space == COLOR_SPACE_SRGB;
    const TextureRole role = specimen->purpose.role;
    const bool is_overruled =
        file->origin.states_it_to_us && specimen->purpose.source == SOURCE_OPTION;
    const bool is_wrong =
        is_color ? !says_srgb && could_be_srgb(file, specimen->file->format) : says_srgb;
    if (!file->origin.states_color_space || is_overruled || !specimen->purpose.is_sure ||
        !is_wrong) {
        return find_profile(specimen, finding);
    }
    finding_say(finding, "its role is %s, but the file says %s", texture_role_name(role),
                says_srgb ? "sRGB, so the GPU will bend its numbers"
                          : "linear, so it will look washed out");
    finding->extent = UINT8_MAX + (role == TEXTURE_NORMAL);
    Recipe cure = file->levels > 1 ? cure_start_with_new_mips(specimen) : cure_start(specimen);
    cure_offer(specimen, cure, finding);
    return true;
}
