#include "prepare/prepare.h"

#include "codec/decode.h"
#include "image/convert.h"
#include "image/orient.h"
#include "mip/cube.h"
#include "mip/height.h"
#include "os/file.h"
#include "prepare/colors.h"
#include "prepare/for_file.h"
#include "prepare/for_gpu.h"
#include "prepare/levels.h"
#include "prepare/pixels.h"
#include "prepare/sky.h"
#include "prepare/studio.h"

static bool read_face(const Preparation *work, const char *path, Image *face, Error *error) {
    Recipe recipe = *work->recipe;
    recipe.paths[0] = path;
    Preparation part = *work;
    part.recipe = &recipe;
    part.image = face;
    if (!image_load(path, face, error)) {
        return false;
    }
    sky_mend(&part);
    if (!pixels_from_image(face, error)) {
        return FAIL_IN(error, "%s", path);
    }
    work->result->has_profile |= face->profile != NULL;
    colors_choose(&part);
    return colors_settle(&part, error) || FAIL_IN(error, "%s", path);
}

static bool read_faces(const Preparation *work, Error *error) {
    const char *const *paths = work->recipe->paths;
    Image faces[CUBE_FACES] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < CUBE_FACES; i++) {
        ok = read_face(work, paths[i], &faces[i], error);
    }
    ok = ok && (cube_from_faces(faces, work->image, error) || FAIL_IN(error, "%s", paths[0]));
    for (size_t i = 0; i < CUBE_FACES; i++) {
        image_clear(&faces[i]);
    }
    return ok;
}

static bool settle_frames(const Preparation *work, GBytes *file, Error *error) {
    const uint32_t frames = work->image->origin.frames;
    if (frames > 1 && preparation_is_for(work, DESTINATION_FILE)) {
        listener_warn(work->listener, "%s: writing the first of %u frames", work->recipe->paths[0],
                      frames);
        preparation_note_loss(work, true, "its other frames");
    }
    return frames == 1 || !work->recipe->plays || gpu_open_animation(work, file, error);
}

// Returns the file, or NULL after an error that names it.
static GBytes *decode_source(const Preparation *work, size_t index, Image *image, Error *error) {
    const char *path = work->recipe->paths[index];
    GBytes *embedded = work->embedded ? work->embedded[index] : NULL;
    g_autoptr(GBytes) file = embedded ? g_bytes_ref(embedded) : file_read(path, error);
    if (file && !image_decode_within(g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                                     gpu_allowance(work->recipe), image, error)) {
        image_clear(image);
        error_prefix(error, "%s", path);
        return NULL;
    }
    return g_steal_pointer(&file);
}

static bool read_image(const Preparation *work, Error *error) {
    const char *path = work->recipe->paths[0];
    if (work->recipe->is_studio) {
        return studio_sky(work->image, error);
    }
    if (work->recipe->paths[CUBE_FACES - 1]) {
        return read_faces(work, error);
    }
    g_autoptr(GBytes) file = decode_source(work, 0, work->image, error);
    if (!file) {
        return false;
    }
    if (!settle_frames(work, file, error)) {
        image_clear(work->image);
        return FAIL_IN(error, "%s", path);
    }
    work->result->has_profile = work->image->profile != NULL;
    return true;
}

static uint32_t only_one(const Preparation *work, uint32_t index, uint32_t count,
                         const char *what) {
    if (index != IMAGE_ALL || count == 1) {
        return index;
    }
    listener_warn(work->listener, "%s: writing the first of %u %ss; choose one with --%s",
                  work->recipe->paths[0], count, what, what);
    return 0;
}

static bool choose_surfaces(Preparation *work, Error *error) {
    const Recipe *recipe = work->recipe;
    Image *image = work->image;
    const uint32_t surfaces = image->faces * image->layers;
    ImagePart part = {.level = IMAGE_ALL, .layer = recipe->layer, .face = recipe->face};
    if (preparation_is_for(work, DESTINATION_GPU)) {
        if (recipe->face >= image->faces) {
            return FAIL(error, "there is no face %u; it is not a cube map", recipe->face);
        }
        part.face = IMAGE_ALL; // the flat views show them all
    } else if (preparation_is_for_png(work)) {
        part.face = only_one(work, part.face, image->faces, "face");
        part.layer = only_one(work, part.layer, image->layers, "layer");
    } else if (preparation_is_for(work, DESTINATION_FILE) && image->volume) {
        part.layer = only_one(work, part.layer, image->layers, "layer");
    }
    part.level = levels_choose_source(work, part.layer != IMAGE_ALL);
    if (!image_keep(image, part, error)) {
        return false;
    }
    preparation_note_loss(work, image->faces * image->layers < surfaces,
                          "its other faces or layers");
    return true;
}

static void settle_meaning(const Preparation *work) {
    const Recipe *recipe = work->recipe;
    const bool is_narrow = work->format && format_info(work->format->format)->channels < 3;
    meaning_settle(work->image, (Evidence){.role = recipe->role,
                                           .stated_usage = recipe->usage,
                                           .lacks_srgb_form = is_narrow});
    work->image->premultiplied |= recipe->premultiplied;
    work->result->has_alpha = work->image->swizzle[3] != '1';
}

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

static bool read_roughness(const Preparation *work, Image *image, Error *error) {
    g_autoptr(GBytes) file = decode_source(work, 1, image, error);
    if (!file) {
        return false;
    }
    image_set_usage(image, USAGE_DATA);
    return pixels_from_image(image, error) || FAIL_IN(error, "%s", work->recipe->paths[1]);
}

static bool make_roughness(const Preparation *work, Error *error) {
    const Recipe *recipe = work->recipe;
    g_auto(Image) map = {0};
    if (recipe->paths[1] && !read_roughness(work, &map, error)) {
        work->result->bad_source = 1;
        return false;
    }
    Image made;
    if (!roughness_with_bumps(work->image, recipe->paths[1] ? &map : NULL, recipe->roughness,
                              recipe->wrap_u, recipe->wrap_v, &made, error)) {
        return false;
    }
    image_clear(work->image);
    *work->image = made;
    return true;
}

// Whether the source's blocks reach the destination untouched.
static bool blocks_will_do(const Preparation *work) {
    if (is_remade(work) || work->recipe->makes_roughness || colors_will_change(work) ||
        !levels_are_ready(work)) {
        return false;
    }
    switch (work->recipe->destination) {
    case DESTINATION_GPU: return gpu_takes_blocks(work);
    case DESTINATION_FILE: return file_takes_blocks(work);
    default: return false;
    }
}

static bool make_pixels(Preparation *work, Error *error) {
    const bool is_for_file = preparation_is_for(work, DESTINATION_FILE);
    if (work->recipe->role == ROLE_ENVIRONMENT) {
        sky_mend(work);
    }
    if ((is_for_file && !file_set_blocks_aside(work, error)) ||
        !pixels_from_image(work->image, error) || !colors_settle(work, error)) {
        return false;
    }
    if (work->recipe->flip_y) {
        image_turn_over(work->image);
    }
    if (is_for_file) {
        return file_adapt_pixels(work, error);
    }
    if (!preparation_is_for(work, DESTINATION_GPU)) {
        return true;
    }
    work->result->translucent = work->result->has_alpha && image_is_translucent(work->image);
    return (!is_remade(work) || remake(work, error)) &&
           (work->recipe->makes_roughness ? make_roughness(work, error)
                                          : gpu_adapt_pixels(work, error));
}

static double lap_ms(int64_t *clock) {
    const int64_t before = *clock;
    *clock = g_get_monotonic_time();
    return (double)(*clock - before) / 1000;
}

static bool run_steps(Preparation *work, int64_t clock, Error *error) {
    Prepared *result = work->result;
    result->stored_format = work->image->format;
    if (!choose_surfaces(work, error)) {
        return false;
    }
    if (preparation_is_for(work, DESTINATION_FILE)) {
        file_choose_format(work);
    }
    settle_meaning(work);
    colors_choose(work);

    const bool as_blocks = blocks_will_do(work);
    if (!as_blocks && !make_pixels(work, error)) {
        return false;
    }
    result->decode_ms = lap_ms(&clock);

    if ((!as_blocks && !levels_build(work, error)) || !levels_keep_chosen(work, error)) {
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
    Preparation work = {.recipe = recipe,
                        .embedded = embedded,
                        .listener = listener,
                        .result = prepared,
                        .image = &prepared->image,
                        .level = recipe->level};
    if ((preparation_is_for(&work, DESTINATION_FILE) && !file_check_output(&work, error)) ||
        !read_image(&work, error)) {
        return false;
    }
    const bool done = run_steps(&work, start, error);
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
