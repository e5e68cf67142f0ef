#include "check/rules/storage.h"

#include "check/cure.h"

// BC1, BC7, ETC2 with one bit of alpha and a palette take the same room without it, and GPUs have
// no plain format of three bytes.
static bool pays_for_alpha(const Image *image, PixelFormat format) {
    if (format_is_compressed(format)) {
        return format == FORMAT_BC2 || format == FORMAT_BC3 || format == FORMAT_ETC2_RGBA;
    }
    return !is_gpu_container(image) && !strstr(image->origin.format, "palette");
}

// A name does not prove that anything reads the alpha.
static bool alpha_is_read_as_data(const Purpose *purpose) {
    const bool is_weights = purpose->role == TEXTURE_SPLAT || purpose->role == TEXTURE_MASK;
    return purpose->source >= SOURCE_SCENE && purpose->source != SOURCE_OPTION &&
           (is_weights || purpose->alpha == ALPHA_JOB_DATA);
}

// One that has no colour either is an empty image on purpose.
static bool hides_a_picture(const Specimen *specimen) {
    const Shown *texels = specimen->glance->texels;
    bool varies = false;
    for (uint32_t i = 1; i < GLANCE_SPOTS; i++) {
        varies |= shown_distance(texels[i], texels[0]) > 0;
    }
    return purpose_may_have_opacity(&specimen->purpose) && !specimen->image.premultiplied &&
           (varies || (shown_brightest(texels[0]) > 0 && shown_darkest(texels[0]) < UINT8_MAX)) &&
           image_channel_is_empty(&specimen->image, ALPHA);
}

bool find_unused_alpha(const Specimen *specimen, Finding *finding) {
    const Exhibit *file = specimen->file;
    const PixelFormat format = file->format;
    const bool is_wasted =
        file->has_alpha && !file->is_translucent && pays_for_alpha(&file->image, format) &&
        !alpha_is_read_as_data(&specimen->purpose) && specimen->policy->alpha != ALPHA_JOB_DATA;
    const bool is_invisible = file->is_translucent && hides_a_picture(specimen);
    if (!is_wasted && !is_invisible) {
        return false;
    }
    const bool is_compressed = format_is_compressed(format);
    if (is_invisible) {
        finding_say(finding, "alpha is 0 in every texel, so nothing shows");
    } else {
        finding_say(finding, "alpha is opaque in every texel, yet takes %.0f%% of the pixel data",
                    is_compressed ? 50 : 100.0 / format_info(format)->channels);
    }
    finding->extent = is_invisible ? INFINITY : (double)file->gpu_bytes;
    finding_add_figure(finding, "alpha", !is_invisible);
    Recipe cure = cure_start(specimen);
    if (is_compressed && !is_invisible) {
        cure.format = writable_format(FORMAT_BC1);
    } else if (file->image.format == FORMAT_RGBA8 && !is_compressed) {
        cure.format = writable_format(FORMAT_RGB8);
    } else {
        g_strlcpy(cure.swizzle, "rgb1", sizeof cure.swizzle);
        cure.alpha = ALPHA_IS_DATA;
        cure.format = pays_for_alpha(&file->image, format) && is_compressed
                          ? writable_format(FORMAT_BC1)
                          : NULL;
    }
    cure_offer(specimen, cure, finding);
    return true;
}

bool find_block_size(const Specimen *specimen, Finding *finding) {
    const Extent size = {specimen->image.width, specimen->image.height};
    const Sizing sizing = {.rule = SIZING_MULT4};
    const Extent whole = sizing_apply(&sizing, size);
    const bool is_in_blocks = exhibit_is_in_blocks(specimen->file);
    const Stance will_be = specimen->policy->is_compressed;
    // Ramps and plain colours are not worth compressing.
    const bool is_spared = will_be == STANCE_NO || MIN(size.width, size.height) < BLOCK_SIDE ||
                           (will_be != STANCE_YES && specimen_is_heightmap(specimen));
    // Direct3D takes ASTC at no size.
    if (format_is_astc(specimen->file->format) || (!is_in_blocks && is_spared) ||
        (whole.width == size.width && whole.height == size.height)) {
        return false;
    }
    finding_say(finding,
                "%u x %u is not a whole number of blocks, so Direct3D 11 %s; %u x %u would do",
                size.width, size.height,
                is_in_blocks ? "refuses it" : "would refuse it once block-compressed", whole.width,
                whole.height);
    finding->standing = is_in_blocks || will_be == STANCE_YES ? STANDING_FINDING : STANDING_NOTE;
    cure_offer_resizing(specimen, sizing, finding);
    return true;
}

bool find_not_finite(const Specimen *specimen, Finding *finding) {
    const BadFloats *bad = &specimen->file->bad_floats;
    if (bad->count == 0) {
        return false;
    }
    finding->extent = (double)bad->count;
    finding_say(finding, "%.0f %s NaN or infinite, in %d x %d at %d,%d of level %u",
                finding->extent, bad->count == 1 ? "texel is" : "texels are", bad->rect.width,
                bad->rect.height, bad->rect.x, bad->rect.y, bad->part.level);
    finding->region = (Region){bad->part, bad->rect};
    finding_add_figure(finding, "count", finding->extent);
    finding_add_figure(finding, "level", bad->part.level);
    finding_name_surface(finding, &specimen->image);
    Recipe cure = cure_start(specimen);
    cure.mends_floats = true;
    cure_offer(specimen, cure, finding);
    return true;
}
