#include "prepare/prepare.h"

#include "image/orient.h"
#include "prepare/channels.h"
#include "prepare/colors.h"
#include "prepare/deriving.h"
#include "prepare/file_format.h"
#include "prepare/floats.h"
#include "prepare/for_file.h"
#include "prepare/for_gpu.h"
#include "prepare/levels.h"
#include "prepare/normals.h"
#include "prepare/pixels.h"
#include "prepare/preset.h"
#include "prepare/reading.h"
#include "prepare/storing.h"
#include "prepare/surfaces.h"

static void settle_meaning(const Preparation *work) {
    const Recipe *recipe = work->recipe;
    Image *image = work->image;
    const bool is_narrow = work->format && format_info(work->format->format)->channels < 3;
    const bool is_roughness = recipe->normal_map && recipe->roughness_channel != SLOT_ALPHA;
    meaning_settle(image, (Evidence){.role = recipe->role,
                                     .stated_usage = recipe->usage,
                                     .rules_out_color = is_narrow || is_roughness});
    image->premultiplied |= recipe->premultiplied;
    // OpenEXR calls any fourth channel premultiplied alpha.
    if (recipe->alpha == ALPHA_IS_DATA ||
        (image->usage != USAGE_COLOR && format_info(image->format)->is_float)) {
        image->premultiplied = image->origin.premultiplied = false;
    }
    const char *swizzle = preparation_is_for(work, DESTINATION_FILE) ? work->shape : image->swizzle;
    work->result->has_alpha = swizzle[3] != '1';
    work->result->color_channels = swizzle[2] != '0' ? 3 : swizzle[1] != '0' ? 2 : 1;
}

// All that is decided before any texel changes.
static bool make_plans(Preparation *work, Error *error) {
    work->result->stored_format = work->image->format;
    work->result->source_bytes = gpu_bytes_of(*work->image);
    work->format = work->recipe->format;
    if (!surfaces_choose(work, error)) {
        return false;
    }
    normals_settle(work);
    if (preparation_is_for(work, DESTINATION_FILE)) {
        channels_foresee(work);
        file_choose_format(work);
    }
    settle_meaning(work);
    colors_choose(work);
    return true;
}

// Whether the source's blocks reach the destination untouched.
static bool blocks_will_do(const Preparation *work) {
    if (deriving_replaces(work) || work->fills_blue || colors_will_change(work) ||
        !levels_are_ready(work)) {
        return false;
    }
    switch (work->recipe->destination) {
    case DESTINATION_GPU: return !work->format && gpu_takes_blocks(work);
    case DESTINATION_FILE: return file_takes_blocks(work);
    default: return false;
    }
}

static bool make_pixels(Preparation *work, Error *error) {
    const bool is_for_file = preparation_is_for(work, DESTINATION_FILE);
    if (work->recipe->surveys_floats) {
        work->result->bad_floats = floats_survey(work->image);
    }
    if (work->recipe->role == ROLE_ENVIRONMENT || work->awaits_cube || work->recipe->mends_floats) {
        floats_mend(work);
    }
    if ((is_for_file && !file_set_blocks_aside(work, error)) ||
        !pixels_from_image(work->image, error) || !colors_settle(work, error) ||
        !surfaces_make_cube(work, error)) {
        return false;
    }
    if (work->recipe->flip_y) {
        image_turn_over(work->image);
    }
    if (is_for_file) {
        channels_change_before_mips(work);
        file_review_format(work);
        return storing_begin(work, error) && surfaces_resize(work, error);
    }
    if (!preparation_is_for(work, DESTINATION_GPU)) {
        return !work->recipe->makes_relief || deriving_replace(work, error);
    }
    if (work->format && !storing_begin(work, error)) {
        return false;
    }
    work->result->translucent = work->result->has_alpha && image_is_translucent(work->image);
    return deriving_replace(work, error) && (work->format || gpu_adapt_pixels(work, error));
}

static bool make_levels(const Preparation *work, Error *error) {
    if (!levels_build(work, error) || !deriving_widen_roughness(work, error)) {
        return false;
    }
    normals_fill_blue(work);
    channels_change_after_mips(work);
    return true;
}

static double lap_ms(int64_t *clock) {
    const int64_t before = *clock;
    *clock = g_get_monotonic_time();
    return (double)(*clock - before) / 1000;
}

static bool run_steps(Preparation *work, int64_t clock, Error *error) {
    Prepared *result = work->result;
    if (!make_plans(work, error)) {
        return false;
    }
    const bool as_blocks = blocks_will_do(work);
    if (!as_blocks && !make_pixels(work, error)) {
        return false;
    }
    result->decode_ms = lap_ms(&clock);

    if ((!as_blocks && !make_levels(work, error)) || !levels_keep_chosen(work, error)) {
        return false;
    }
    result->mips_ms = lap_ms(&clock);

    const bool done = preparation_is_for(work, DESTINATION_FILE)  ? file_finish(work, error)
                      : preparation_is_for(work, DESTINATION_GPU) ? gpu_finish_image(work, error)
                                                                  : true;
    result->encode_ms = lap_ms(&clock);
    return done;
}

bool recipe_prepare(const Recipe *recipe, GBytes *const *embedded, const Listener *listener,
                    Prepared *prepared, Error *error) {
    const int64_t start = g_get_monotonic_time();
    *prepared = (Prepared){0};
    Recipe settled = *recipe;
    Preparation work = {.recipe = &settled,
                        .embedded = embedded,
                        .listener = listener,
                        .result = prepared,
                        .image = &prepared->image,
                        .level = recipe->level};
    if ((preparation_is_for(&work, DESTINATION_FILE) && !file_check_output(&work, error)) ||
        !reading_read(&work, error)) {
        return false;
    }
    const bool done = (recipe->preset == PRESET_NONE ||
                       preset_settle(&settled, work.image, !preparation_is_for_picture(&work),
                                     listener, error)) &&
                      run_steps(&work, start, error);
    image_clear(&work.own_blocks);
    if (!done) {
        g_clear_pointer(&prepared->animation, animation_destroy);
        image_clear(work.image);
        if (prepared->bad_source == 0) {
            error_prefix(error, "%s", recipe->paths[0]);
        }
        return false;
    }
    return true;
}

bool recipe_prepare_frame(const Recipe *recipe, Animation *animation, uint32_t index,
                          Prepared *prepared, Error *error) {
    *prepared = (Prepared){0};
    Preparation work = {.recipe = recipe, .result = prepared, .image = &prepared->image};
    if (!animation_read(animation, index, work.image, error) ||
        !run_steps(&work, g_get_monotonic_time(), error)) {
        image_clear(work.image);
        return FAIL_IN(error, "%s", recipe->paths[0]);
    }
    return true;
}
