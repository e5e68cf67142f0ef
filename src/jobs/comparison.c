#include "jobs/comparison.h"

#include "difference/ssim.h"
#include "material/texture_set.h"
#include "mip/chain.h"
#include "mip/normal_survey.h"
#include "os/atomic_file.h"
#include "os/file.h"
#include "prepare/prepare.h"

static bool check_picture(const DiffOrder *order, Container *container, Error *error) {
    const char *path = order->picture;
    if (!container_for_path(path, container, error) || !container_holds(*container, FORMAT_RGB8)) {
        return FAIL(error, "%s: cannot write the errors as this kind of file; end its name in .png",
                    path);
    }
    if (file_is_same(path, order->paths[0]) || file_is_same(path, order->paths[1])) {
        return FAIL(error, "%s: --output would replace an input", path);
    }
    return atomic_file_check(path, error);
}

static bool read_side(const DiffOrder *order, size_t side, const Listener *listener,
                      Prepared *prepared, Error *error) {
    Recipe recipe = recipe_for_pixels(order->paths[side]);
    recipe.usage = order->usage;
    recipe.profile = PROFILE_APPLY;
    if (!recipe_prepare(&recipe, NULL, listener, prepared, error)) {
        return false;
    }
    if (prepared->image.origin.frames > 1) {
        listener_warn(listener, "%s: comparing the first of %u frames", recipe.paths[0],
                      prepared->image.origin.frames);
    }
    return true;
}

static bool check_shapes(const DiffOrder *order, const Image *a, const Image *b, Error *error) {
    if (a->width != b->width || a->height != b->height) {
        return FAIL(error,
                    "%s is %u x %u and %s is %u x %u; bring them to one size with convert --resize",
                    order->paths[0], a->width, a->height, order->paths[1], b->width, b->height);
    }
    return (a->faces == b->faces && a->layers == b->layers) ||
           FAIL(error,
                "%s and %s have %u and %u faces, and %u and %u layers; take out the ones to "
                "compare with convert --face and --layer",
                order->paths[0], order->paths[1], a->faces, b->faces, a->layers, b->layers);
}

static bool holds_normals(const char *path, const Image *image) {
    const MapRole role = texture_role_alone(path);
    const bool is_named = role.use_count > 0 && role.uses[0].slot == SLOT_NORMALS;
    return image->usage == USAGE_NORMAL || is_named ||
           (image->faces == 1 && survey_normals(image).is_normal_map);
}

// Levels that differ by how they were made say nothing of the encoding, so the other's meaning
// counts.
static bool give_mips(Image *plain, const Image *other, Error *error) {
    if (plain->levels > 1 || other->levels == 1 || other->volume) {
        return true;
    }
    if (!plain->origin.states_color_space) {
        image_set_usage(plain, other->usage);
    }
    return mip_build_chain(plain, &(MipOptions){0}, error);
}

static bool measure(const DiffOrder *order, Prepared sides[2], FileDifference *difference,
                    ImagePair *pair, Error *error) {
    Image *a = &sides[0].image, *b = &sides[1].image;
    if (!check_shapes(order, a, b, error)) {
        return false;
    }
    const uint32_t channels = MIN(sides[0].color_channels, sides[1].color_channels);
    const bool as_normals = order->usage == USAGE_UNSTATED ? holds_normals(order->paths[0], a) ||
                                                                 holds_normals(order->paths[1], b)
                                                           : order->usage == USAGE_NORMAL;
    // Floats that are normals take no sRGB curve.
    for (size_t side = 0; as_normals && side < 2; side++) {
        image_set_usage(&sides[side].image, USAGE_NORMAL);
    }
    if (!give_mips(a, b, error) || !give_mips(b, a, error) ||
        !pair_create(a, b, channels, pair, error)) {
        return false;
    }
    *difference =
        (FileDifference){.channels = channels,
                         .has_alpha = sides[0].has_alpha || sides[1].has_alpha,
                         .is_hdr = pair->is_hdr,
                         .as_normals = as_normals && channels > 1,
                         .level_count = a->volume == b->volume ? MIN(a->levels, b->levels) : 1};
    for (ImagePair at = *pair; at.level < difference->level_count; at.level++) {
        difference->levels[at.level] =
            (LevelDifference){.width = pair_width(&at),
                              .height = pair_height(&at),
                              .deviation = deviation_of(&at, difference->as_normals),
                              .ssim = ssim_of(&at)};
    }
    return true;
}

static bool write_picture(const ImagePair *pair, const char *path, Container container,
                          Error *error) {
    g_auto(Image) picture = {0};
    return (deviation_picture(pair, &picture, error) || FAIL_IN(error, "%s", path)) &&
           image_save(&picture, path, &(SaveOptions){.container = container}, error);
}

bool files_compare(const DiffOrder *order, const Listener *listener, FileDifference *difference,
                   Error *error) {
    Container container = CONTAINER_PNG;
    Prepared sides[2] = {0};
    ImagePair pair;
    const bool ok = (!order->picture || check_picture(order, &container, error)) &&
                    read_side(order, 0, listener, &sides[0], error) &&
                    read_side(order, 1, listener, &sides[1], error) &&
                    measure(order, sides, difference, &pair, error) &&
                    (!order->picture || write_picture(&pair, order->picture, container, error));
    image_clear(&sides[0].image);
    image_clear(&sides[1].image);
    return ok;
}
