#include "prepare/recipe.h"

#include "base/limits.h"
#include "codec/decode.h"
#include "image/convert.h"
#include "mip/cube.h"
#include "mip/height.h"
#include "prepare/pixels.h"

char *recipe_key(const Recipe *recipe) {
    GString *key = g_string_new(NULL);
    for (size_t i = 0; i < CUBE_FACES && recipe->paths[i]; i++) {
        g_string_append_printf(key, "%p ", (const void *)recipe->paths[i]);
    }
    g_string_append_printf(key, "%d %d %u %u %d %d %d %a %d %d %d %u", recipe->role, recipe->usage,
                           recipe->layer, recipe->face, recipe->mip_filter, recipe->wrap_u,
                           recipe->wrap_v, recipe->keep_coverage, recipe->pad_edges,
                           recipe->premultiplied, recipe->decompress, recipe->sharers);
    return g_string_free(key, FALSE);
}

static void replace(Image *image, const Image *with) {
    image_clear(image);
    *image = *with;
}

static bool keep_layer(Image *image, uint32_t layer, Error *error) {
    if (image->layers == 1 && layer == 0) {
        return true;
    }
    // A volume's smaller levels mix its slices, so a slice gets a chain of its own.
    return image_keep(image, (ImagePart){image->volume ? 0 : IMAGE_ALL, layer, IMAGE_ALL}, error);
}

static void state_meaning(const Recipe *recipe, Image *image) {
    if (recipe->role == ROLE_NORMALS) {
        image_set_usage(image, USAGE_NORMAL);
    } else if (recipe->role == ROLE_HEIGHT) {
        image_set_usage(image, USAGE_DATA);
    } else if (recipe->usage >= 0) {
        image_set_usage(image, (Usage)recipe->usage);
    }
    if (recipe->role == ROLE_OPAQUE_COLOR || recipe->role == ROLE_ENVIRONMENT) {
        image->swizzle[3] = '1';
    }
    image->premultiplied |= recipe->premultiplied;
}

static bool may_have_alpha(const Image *image) {
    return image->swizzle[3] != '1';
}

// Whether a GPU samples the blocks as they are meant.
static bool blocks_will_do(const Image *image) {
    const FormatInfo *format = format_info(image->format);
    return format_is_compressed(image->format) && !image->flip_x && !image->flip_y &&
           (image->color_space == COLOR_SPACE_LINEAR || format->gl_internal_srgb);
}

static bool look_at_blocks(Prepared *prepared, Error *error) {
    if (!may_have_alpha(&prepared->image)) {
        return true;
    }
    g_auto(Image) pixels = {0};
    if (!image_extract(&prepared->image, (ImagePart){0, 0, IMAGE_ALL}, &pixels, error) ||
        !pixels_from_image(&pixels, error)) {
        return false;
    }
    prepared->translucent = image_is_translucent(&pixels);
    return true;
}

static bool make_normals(const Recipe *recipe, Image *image, Error *error) {
    Image normals;
    if (!normals_from_height(image, recipe->wrap_u, recipe->wrap_v, &normals, error)) {
        return false;
    }
    replace(image, &normals);
    return true;
}

static bool make_cube(Image *image, Error *error) {
    Image cube;
    if (!cube_from_layout(image, &cube, error)) {
        return false;
    }
    replace(image, &cube);
    return true;
}

static bool add_mips(const Recipe *recipe, Prepared *prepared, Error *error) {
    Image *image = &prepared->image;
    const bool pad = recipe->pad_edges && prepared->translucent;
    prepared->driver_mips = image->levels == 1 && recipe->mip_filter == MIP_FILTER_DRIVER;
    if (image->levels > 1 || prepared->driver_mips) {
        return !pad || mip_pad_edges(image, recipe->wrap_u, recipe->wrap_v, error);
    }
    const MipOptions options = {.filter = recipe->mip_filter,
                                .wrap_u = recipe->wrap_u,
                                .wrap_v = recipe->wrap_v,
                                .keep_coverage = recipe->keep_coverage,
                                .pad_edges = pad,
                                .naive_alpha = !recipe->pad_edges};
    return mip_build_chain(image, &options, error);
}

static bool prepare_pixels(const Recipe *recipe, Prepared *prepared, Error *error) {
    Image *image = &prepared->image;
    const bool has_alpha = may_have_alpha(image);
    if (!pixels_from_image(image, error)) {
        return false;
    }
    prepared->translucent = has_alpha && image_is_translucent(image);
    if (recipe->role == ROLE_HEIGHT && !make_normals(recipe, image, error)) {
        return false;
    }
    if (recipe->role == ROLE_ENVIRONMENT && image->faces == 1 && !make_cube(image, error)) {
        return false;
    }
    // OpenGL decodes sRGB only from 8 bits.
    if (image->format != FORMAT_RGBA8 && image->color_space == COLOR_SPACE_SRGB &&
        !image_convert(image, image->format, COLOR_SPACE_LINEAR, error)) {
        return false;
    }
    return add_mips(recipe, prepared, error);
}

// A folder of photographs may hold far more than fits. Together they get half the budget.
static bool keep_within_share(Image *image, uint32_t sharers) {
    Error over;
    bool reduced = false;
    while (image->levels > 1 && !limits_check_budget(image_size(image) * sharers * 2, "", &over)) {
        image_drop_largest_level(image);
        reduced = true;
    }
    return reduced;
}

static bool prepare(const Recipe *recipe, const Listener *listener, Prepared *prepared,
                    Error *error) {
    Image *image = &prepared->image;
    if (recipe->face >= image->faces) {
        return FAIL(error, "there is no face %u; it is not a cube map", recipe->face);
    }
    if (!keep_layer(image, recipe->layer, error)) {
        return false;
    }
    state_meaning(recipe, image);
    const bool is_remade =
        recipe->role == ROLE_HEIGHT || (recipe->role == ROLE_ENVIRONMENT && image->faces == 1);
    const bool as_blocks = !is_remade && !recipe->decompress && blocks_will_do(image);
    if (!is_remade && (as_blocks || image->levels > 1) &&
        (recipe->mip_filter != MIP_FILTER_BOX || recipe->keep_coverage > 0)) {
        listener_warn(listener,
                      "%s: the file's own levels are shown, whatever mip_filter and keep_coverage "
                      "say; mipwalk convert builds new ones",
                      recipe->paths[0]);
    }
    if (!(as_blocks ? look_at_blocks(prepared, error) : prepare_pixels(recipe, prepared, error))) {
        return false;
    }
    prepared->reduced = keep_within_share(image, recipe->sharers);
    return true;
}

static bool read_faces(const char *const *paths, Image *cube, Error *error) {
    Image faces[CUBE_FACES] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < CUBE_FACES; i++) {
        ok = pixels_load(paths[i], &faces[i], error);
    }
    ok = ok && (cube_from_faces(faces, cube, error) || FAIL_IN(error, "%s", paths[0]));
    for (size_t i = 0; i < CUBE_FACES; i++) {
        image_clear(&faces[i]);
    }
    return ok;
}

static bool read_image(const Recipe *recipe, GBytes *embedded, Image *image, Error *error) {
    if (recipe->paths[1]) {
        return read_faces(recipe->paths, image, error);
    }
    if (!embedded) {
        return image_load(recipe->paths[0], image, error);
    }
    return image_decode(g_bytes_get_data(embedded, NULL), g_bytes_get_size(embedded), image,
                        error) ||
           FAIL_IN(error, "%s", recipe->paths[0]);
}

bool recipe_prepare(const Recipe *recipe, GBytes *embedded, const Listener *listener,
                    Prepared *prepared, Error *error) {
    *prepared = (Prepared){0};
    if (!read_image(recipe, embedded, &prepared->image, error)) {
        return false;
    }
    if (!prepare(recipe, listener, prepared, error)) {
        image_clear(&prepared->image);
        return FAIL_IN(error, "%s", recipe->paths[0]);
    }
    return true;
}
