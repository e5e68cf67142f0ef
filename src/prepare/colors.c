#include "prepare/colors.h"

#include "image/recolor.h"

// Data and normals keep their numbers. The user's word counts even before the meaning is settled.
static bool has_a_say(const Preparation *work) {
    const Recipe *recipe = work->recipe;
    const bool is_color = recipe->usage == USAGE_UNSTATED ? work->image->usage == USAGE_COLOR
                                                          : recipe->usage == USAGE_COLOR;
    return work->image->profile && is_color && recipe->profile != PROFILE_IGNORE;
}

static bool is_kept(const Preparation *work) {
    const Profile *profile = work->image->profile;
    if (work->recipe->profile == PROFILE_KEEP && preparation_is_for(work, DESTINATION_PIXELS)) {
        return true;
    }
    // Floats are written through sRGB's curve, for which an ICC profile was not made.
    const bool curve_fits = profile->is_stated || !format_info(work->image->format)->is_float;
    return work->recipe->profile == PROFILE_KEEP && !profile->flaw && curve_fits &&
           container_holds_profile(work->container, profile);
}

bool colors_will_change(const Preparation *work) {
    return has_a_say(work) && profile_changes_colors(work->image->profile) && !is_kept(work);
}

void colors_choose(const Preparation *work) {
    const Recipe *recipe = work->recipe;
    const Profile *profile = work->image->profile;
    if (!profile || (has_a_say(work) && is_kept(work))) {
        return;
    }
    preparation_note_loss(work, !profile->is_srgb, "its colour profile");
    if (has_a_say(work) && profile->flaw && !profile->is_srgb) {
        listener_warn(work->listener, "%s: %s, so its numbers are taken as they are",
                      recipe->paths[0], profile->flaw);
    }
    if (!colors_will_change(work)) {
        work->image->profile = NULL;
    } else if (recipe->profile == PROFILE_KEEP) {
        listener_warn(work->listener,
                      "%s: colours are converted from %s to sRGB, since the file cannot hold that "
                      "profile; --profile ignore keeps the numbers",
                      recipe->output, profile->name);
    }
}

bool colors_settle(const Preparation *work, Error *error) {
    return !colors_will_change(work) || image_apply_profile(work->image, error);
}
