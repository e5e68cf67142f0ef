#include "prepare/deriving.h"

#include "image/orient.h"
#include "image/swizzle.h"
#include "mip/cube.h"
#include "mip/height.h"
#include "mip/normal_survey.h"
#include "mip/relief.h"
#include "prepare/normals.h"
#include "prepare/pixels.h"
#include "prepare/reading.h"

// Whether the role makes another image out of it.
static bool is_remade(const Preparation *work) {
    const Role role = work->recipe->role;
    return role == ROLE_HEIGHT || (role == ROLE_ENVIRONMENT && work->image->faces == 1);
}

static bool remake(const Preparation *work, Error *error) {
    const Recipe *recipe = work->recipe;
    Image made;
    if (!(recipe->role == ROLE_HEIGHT
              ? normals_from_height(work->image, recipe->wrap_u, recipe->wrap_v, &made, error)
              : cube_from_layout(work->image, &made, error))) {
        return false;
    }
    image_clear(work->image);
    *work->image = made;
    work->image->origin.fixes_levels = false;
    return true;
}

static bool read_second_map(const Preparation *work, Image *image, Error *error) {
    if (!work->recipe->paths[1]) {
        return true;
    }
    work->result->bad_source = 1;
    g_autoptr(GBytes) file = reading_decode(work, 1, image, error);
    if (!file) {
        return false;
    }
    image_set_usage(image, USAGE_DATA);
    if (!pixels_from_image(image, error)) {
        return FAIL_IN(error, "%s", work->recipe->paths[1]);
    }
    work->result->bad_source = 0;
    return true;
}

static bool make_roughness(const Preparation *work, Error *error) {
    const Recipe *recipe = work->recipe;
    g_auto(Image) map = {0};
    Image made;
    if (!read_second_map(work, &map, error) ||
        !roughness_with_bumps(work->image, recipe->paths[1] ? &map : NULL, recipe->roughness,
                              recipe->wrap_u, recipe->wrap_v, &made, error)) {
        return false;
    }
    image_clear(work->image);
    *work->image = made;
    return true;
}

static bool has_green_down(const Image *normals, NormalGreen green) {
    if (green != NORMAL_GREEN_AUTO) {
        return green == NORMAL_GREEN_DOWN;
    }
    const NormalSurvey survey = survey_normals(normals);
    return survey_finds_green_down(&survey);
}

static bool make_relief(const Preparation *work, Error *error) {
    const Recipe *recipe = work->recipe;
    g_auto(Image) second = {0};
    const bool has_normals = recipe->role == ROLE_NORMALS;
    Image *normals = has_normals ? work->image : NULL;
    Image *heights = !has_normals ? work->image : recipe->paths[1] ? &second : NULL;
    const bool is_green_down = has_normals && has_green_down(work->image, recipe->relief_green);
    Image made;
    if (!read_second_map(work, &second, error) ||
        !relief_create(normals, is_green_down, heights, &made, error)) {
        return false;
    }
    image_clear(work->image);
    *work->image = made;
    work->result->translucent = false; // its alpha is a number
    return true;
}

bool deriving_replaces(const Preparation *work) {
    return is_remade(work) || work->recipe->makes_roughness || work->recipe->makes_relief;
}

bool deriving_replace(const Preparation *work, Error *error) {
    return (!is_remade(work) || remake(work, error)) &&
           (!work->recipe->makes_roughness || make_roughness(work, error)) &&
           (!work->recipe->makes_relief || make_relief(work, error));
}

// The normals lie as the roughness does, so they are turned over with it.
static bool read_normals(const Preparation *work, Image *normals, Error *error) {
    if (!pixels_load_data(work->recipe->normal_map, work->listener, normals, error)) {
        work->result->bad_source = 1;
        return false;
    }
    const char *swizzle = normals_swizzle(normals);
    if (swizzle) {
        image_apply_swizzle(normals, swizzle);
    }
    image_flip(normals, false, work->recipe->flip_y);
    return true;
}

bool deriving_widen_roughness(const Preparation *work, Error *error) {
    const Recipe *recipe = work->recipe;
    const Image *map = work->image;
    if (!recipe->normal_map) {
        return true;
    }
    if (map->faces * map->layers > 1) {
        return FAIL(error,
                    "--normal-map is for one face and layer; choose them with --face and --layer");
    }
    const SlotChannel asked = recipe->roughness_channel;
    const bool is_grey = asked <= SLOT_RED && image_is_grey(map);
    const bool is_single = is_grey || format_info(work->format->format)->channels == 1;
    // glTF and ORM maps have it in green.
    const SlotChannel channel = asked != SLOT_RGBA                                  ? asked
                                : is_single || g_str_has_suffix(work->shape, "001") ? SLOT_RED
                                                                                    : SLOT_GREEN;
    g_auto(Image) normals = {0};
    return read_normals(work, &normals, error) &&
           roughness_widen_mips(map, channel - SLOT_RED, is_grey, &normals, recipe->wrap_u,
                                recipe->wrap_v, error);
}
