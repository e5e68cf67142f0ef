#include "prepare/levels.h"

#include "mip/chain.h"

uint32_t levels_choose_source(Preparation *work, bool is_one_layer) {
    Image *image = work->image;
    const bool has_mips = image->levels > 1;
    const uint32_t most = work->recipe->most_levels;
    preparation_note_loss(work, most > 0 && image->levels > work->level + most,
                          "its smaller levels");
    if (recipe_replaces_mips(work->recipe) || work->is_reshaped) {
        if (has_mips && preparation_is_for(work, DESTINATION_GPU)) {
            listener_warn(work->listener,
                          "%s: shown with new mips in place of its own, as mip_filter or "
                          "keep_coverage asks",
                          work->recipe->paths[0]);
        }
        preparation_note_loss(work, has_mips, "its own mips");
        image->origin.fixes_levels = false;
        return 0;
    }
    // A volume's smaller levels mix its slices, so a slice of any level gets a chain of its own.
    if (image->volume && is_one_layer && has_mips) {
        const uint32_t level = work->level;
        work->level = 0;
        image->origin.fixes_levels = false;
        return level;
    }
    return IMAGE_ALL;
}

bool levels_are_ready(const Preparation *work) {
    const Image *image = work->image;
    if (preparation_is_for(work, DESTINATION_GPU)) {
        return image_has_own_levels(image);
    }
    if (preparation_is_for_picture(work)) {
        return image->levels > 1 || work->level == 0;
    }
    const uint32_t most = work->recipe->most_levels;
    return preparation_is_for(work, DESTINATION_PIXELS) ||
           (most > 0 && image->levels >= work->level + most) ||
           image->levels >= full_level_count(image->width, image->height);
}

MipOptions levels_options(const Preparation *work) {
    const Recipe *recipe = work->recipe;
    const bool is_shown = preparation_is_for(work, DESTINATION_GPU);
    return (MipOptions){
        // The driver cannot make mips that are still to be encoded.
        .filter = work->format && recipe->mip_filter == MIP_FILTER_DRIVER ? MIP_FILTER_BOX
                                                                          : recipe->mip_filter,
        .wrap_u = recipe->wrap_u,
        .wrap_v = recipe->wrap_v,
        .keep_coverage = recipe->keep_coverage,
        .pad_edges = recipe->pad_edges && (!is_shown || work->result->translucent),
        // Without padding, the viewer shows what a naive engine would. A file always gets good
        // mips.
        .naive_alpha = (is_shown && !recipe->pad_edges) || recipe->alpha == ALPHA_IS_DATA,
        .listener = is_shown ? NULL : work->listener,
    };
}

// Goes on from the file's smallest level down to 1 x 1.
static bool complete_chain(Image *image, MipOptions options, Error *error) {
    const ImagePart last = {.level = image->levels - 1, .layer = IMAGE_ALL, .face = IMAGE_ALL};
    options.pad_edges = false;
    g_auto(Image) tail = {0};
    if (!image_extract(image, last, &tail, error) || !mip_build_chain(&tail, &options, error)) {
        return false;
    }
    for (uint32_t level = 1; level < tail.levels; level++) {
        image->data[image->levels++] = g_steal_pointer(&tail.data[level]);
    }
    return true;
}

bool levels_build(const Preparation *work, Error *error) {
    Image *image = work->image;
    const MipOptions options = levels_options(work);
    if (!levels_are_ready(work)) {
        if (options.filter == MIP_FILTER_DRIVER) {
            work->result->driver_mips = true;
        } else if (image->levels == 1) {
            return mip_build_chain(image, &options, error);
        } else if (!complete_chain(image, options, error)) {
            return false;
        }
    }
    return !options.pad_edges || mip_pad_edges(image, options.wrap_u, options.wrap_v, error);
}

bool levels_keep_chosen(Preparation *work, Error *error) {
    Image *image = work->image;
    preparation_note_loss(work, work->recipe->level > 0, "its larger levels");
    // A level that isn't there gets its error from here too.
    if (preparation_is_for_picture(work) || work->level >= image->levels) {
        preparation_note_loss(work, image->levels > 1, "its mips");
        const ImagePart part = {.level = work->level, .layer = IMAGE_ALL, .face = IMAGE_ALL};
        return image_keep(image, part, error);
    }
    for (uint32_t i = 0; i < work->level; i++) {
        image_drop_largest_level(image);
        image_drop_largest_level(&work->own_blocks);
    }
    const uint32_t most = work->recipe->most_levels;
    for (; most > 0 && image->levels > most; image->levels--) {
        g_clear_pointer(&image->data[image->levels - 1], free);
    }
    return true;
}
