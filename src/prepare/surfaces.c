#include "prepare/surfaces.h"

#include "mip/cube.h"
#include "mip/resize.h"
#include "prepare/levels.h"

static uint32_t only_one(const Preparation *work, uint32_t index, uint32_t count,
                         const char *what) {
    if (index != IMAGE_ALL || count == 1) {
        return index;
    }
    listener_warn(work->listener, "%s: writing the first of %u %ss; choose one with --%s",
                  work->recipe->paths[0], count, what, what);
    return 0;
}

static Extent wanted_size(const Preparation *work) {
    return sizing_apply(&work->recipe->sizing, (Extent){work->image->width, work->image->height});
}

static bool level_has_size(const Image *image, uint32_t level, Extent size) {
    return level_extent(image->width, level) == size.width &&
           level_extent(image->height, level) == size.height;
}

// A level of the source's own that has the size needs no filtering, and its blocks no encoding.
static void plan_size(Preparation *work) {
    Image *image = work->image;
    const Extent size = wanted_size(work);
    const bool takes_levels = !image->volume && !recipe_replaces_mips(work->recipe);
    const uint32_t candidates = work->awaits_cube ? 0 : takes_levels ? image->levels : 1;
    uint32_t level = 0;
    while (level < candidates && !level_has_size(image, level, size)) {
        level++;
    }
    work->is_reshaped = level == candidates;
    preparation_note_loss(work, work->is_reshaped || level > 0,
                          work->awaits_cube ? "its layout" : "its size");
    for (; !work->is_reshaped && level > 0; level--) {
        image_drop_largest_level(image);
    }
}

bool surfaces_choose(Preparation *work, Error *error) {
    const Recipe *recipe = work->recipe;
    Image *image = work->image;
    const uint32_t surfaces = image->faces * image->layers;
    work->awaits_cube = recipe->makes_cube && image->faces == 1;
    ImagePart part = {.level = IMAGE_ALL, .layer = recipe->layer, .face = recipe->face};
    if (preparation_is_for(work, DESTINATION_GPU)) {
        if (recipe->face >= image->faces) {
            return FAIL(error, "there is no face %u; it is not a cube map", recipe->face);
        }
        part.face = IMAGE_ALL; // the flat views show them all
    } else if (preparation_is_for_picture(work)) {
        part.face = only_one(work, part.face, image->faces, "face");
        part.layer = only_one(work, part.layer, image->layers, "layer");
    } else if (preparation_is_for(work, DESTINATION_FILE) && (image->volume || work->awaits_cube)) {
        part.layer = only_one(work, part.layer, image->layers, "layer");
    }
    part.face = work->awaits_cube ? IMAGE_ALL : part.face;
    plan_size(work);
    part.level = levels_choose_source(work, part.layer != IMAGE_ALL);
    if (!image_keep(image, part, error)) {
        return false;
    }
    preparation_note_loss(work, image->faces * image->layers < surfaces,
                          "its other faces or layers");
    return true;
}

bool surfaces_make_cube(const Preparation *work, Error *error) {
    Image *image = work->image;
    if (!work->awaits_cube) {
        return true;
    }
    Image cube;
    if (!cube_from_layout(image, &cube, error)) {
        return false;
    }
    cube.profile = image->profile;
    cube.origin = image->origin;
    image_clear(image);
    *image = cube;
    const uint32_t face = work->recipe->face;
    const ImagePart part = {
        .face = preparation_is_for_picture(work) ? only_one(work, face, CUBE_FACES, "face") : face};
    return image_keep(image, part, error);
}

bool surfaces_resize(const Preparation *work, Error *error) {
    const Extent size = wanted_size(work);
    const MipOptions options = levels_options(work);
    return !work->is_reshaped || level_has_size(work->image, 0, size) ||
           image_resize(work->image, size.width, size.height, &options, error);
}
