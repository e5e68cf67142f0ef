#include "stage/asset.h"

#include "gpu/context.h"
#include "mip/chain.h"
#include "prepare/pixels.h"

Asset *asset_create(const Recipe *recipe, uint64_t stamp, GBytes *const embedded[CUBE_FACES]) {
    Asset *asset = g_atomic_rc_box_new0(Asset);
    asset->recipe = *recipe;
    asset->stamp = stamp;
    for (size_t i = 0; i < CUBE_FACES; i++) {
        asset->embedded[i] = embedded[i] ? g_bytes_ref(embedded[i]) : NULL;
    }
    return asset;
}

Asset *asset_ref(Asset *asset) {
    return g_atomic_rc_box_acquire(asset);
}

static void release_files(Asset *asset) {
    for (size_t i = 0; i < CUBE_FACES; i++) {
        g_clear_pointer(&asset->embedded[i], g_bytes_unref);
    }
}

static void clear_asset(void *pointer) {
    Asset *asset = pointer;
    g_clear_pointer(&asset->plate, plate_unref);
    player_destroy(asset->player);
    sky_light_destroy(asset->light);
    animation_destroy(asset->prepared.animation);
    for (size_t i = 0; i < CUBE_FACES; i++) {
        texture_destroy(asset->textures[i]);
    }
    release_files(asset);
    image_clear(&asset->prepared.image);
    g_free(asset->failure);
}

void asset_unref(Asset *asset) {
    g_atomic_rc_box_release_full(asset, clear_asset);
}

GHashTable *asset_table_create(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)asset_unref);
}

// The file's warnings come with its texture.
static bool decode_plate(Asset *asset, Error *error) {
    asset->plate = plate_load(&asset->recipe, asset->embedded[0], error);
    if (asset->plate) {
        const Summary *summary = &asset->plate->stored.summary;
        asset->prepared.translucent = summary->alpha > ALPHA_USE_OPAQUE;
        asset->prepared.has_profile = summary->image.profile != NULL;
    }
    return asset->plate != NULL;
}

void asset_decode(Asset *asset, const Listener *listener) {
    Error error;
    const bool is_plate = asset->recipe.destination == DESTINATION_PIXELS;
    if (!(is_plate ? decode_plate(asset, &error)
                   : recipe_prepare(&asset->recipe, asset->embedded, listener, &asset->prepared,
                                    &error))) {
        asset->failure = g_strdup(error.text);
    }
    asset->bytes = asset->failure || is_plate ? 0 : image_size(&asset->prepared.image);
    release_files(asset);
}

// Borrows the pixels.
static Image one_face(const Image *image, uint32_t face) {
    Image part = *image;
    part.faces = 1;
    for (uint32_t level = 0; level < image->levels; level++) {
        part.data[level] = image_surface(image, level, 0, face);
    }
    return part;
}

static bool upload(Asset *asset, const Listener *listener, Error *error) {
    Prepared *prepared = &asset->prepared;
    Image *image = &prepared->image;
    // BC6H and BC7 decode alike everywhere, and llvmpipe takes ten times as long over a frame of
    // them.
    const bool is_slow = asset->recipe.format && gpu_info()->is_software &&
                         (image->format == FORMAT_BC6H || image->format == FORMAT_BC7);
    if ((is_slow || !texture_format_exists(image->format)) && !pixels_from_image(image, error)) {
        return FAIL_IN(error, "%s", asset->recipe.paths[0]);
    }
    // What is too large for the GPU is shown from a smaller level, which it must therefore have.
    const bool is_too_large = MAX(image->width, image->height) > gpu_info()->max_texture_side;
    const bool lacked_levels =
        is_too_large && image->levels == 1 && !format_is_compressed(image->format);
    if (lacked_levels) {
        prepared->driver_mips = false;
        if (!mip_build_chain(image, &(MipOptions){0}, error)) {
            return FAIL_IN(error, "%s", asset->recipe.paths[0]);
        }
    }
    const bool as_cube = asset->recipe.role == ROLE_ENVIRONMENT;
    asset->texture_count = as_cube ? 1 : image->faces;
    for (uint32_t i = 0; i < asset->texture_count; i++) {
        const Image part = as_cube ? *image : one_face(image, i);
        asset->textures[i] = texture_create(&part, prepared->driver_mips, asset->recipe.paths[0],
                                            i == 0 ? listener : NULL, error);
        if (!asset->textures[i]) {
            return false;
        }
        asset->textures[i]->translucent = prepared->translucent;
        asset->textures[i]->looks_green_down = prepared->looks_green_down;
        memcpy(asset->textures[i]->mean, prepared->mean, sizeof prepared->mean);
    }
    // The levels that were made to shrink it would be missing from the other frames.
    if (prepared->animation && !lacked_levels) {
        asset->textures[0]->changes = true;
        asset->player = player_create(&asset->recipe, g_steal_pointer(&prepared->animation),
                                      asset->textures[0]);
    }
    return true;
}

void asset_upload(Asset *asset, const Listener *listener) {
    Error error;
    if (!asset->failure && !asset->plate && !upload(asset, listener, &error)) {
        asset->failure = g_strdup(error.text);
    }
    image_clear(&asset->prepared.image);
}
