#include "stage/plate.h"

#include "base/text.h"
#include "gpu/info.h"
#include "mip/texel.h"

#include <string.h>

enum { MARK_INFINITY = 128, MARK_NAN = 255 };

static Plate *plate_create(const char *name, const StoredImage *stored) {
    Plate *plate = g_atomic_rc_box_new0(Plate);
    plate->name = name;
    plate->stored = *stored;
    plate->textures = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)texture_destroy);
    plate->marks = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)texture_destroy);
    return plate;
}

Plate *plate_load(const Recipe *recipe, GBytes *embedded, Error *error) {
    StoredImage stored;
    if (!stored_image_load(recipe, embedded, &stored, error)) {
        return NULL;
    }
    Plate *plate = plate_create(recipe->paths[0], &stored);
    plate->has_plain_mips = stored.own_levels == 1 && recipe->keep_coverage == 0;
    return plate;
}

Plate *plate_of_difference(const Plate *a, const Plate *b, Error *error) {
    StoredImage stored;
    if (!stored_image_difference(&a->stored, &b->stored, &stored, error)) {
        return NULL;
    }
    Plate *plate = plate_create(text_intern("difference"), &stored);
    plate->is_difference = true;
    return plate;
}

Plate *plate_ref(Plate *plate) {
    return g_atomic_rc_box_acquire(plate);
}

static void clear_plate(void *pointer) {
    Plate *plate = pointer;
    stored_image_clear(&plate->stored);
    g_hash_table_unref(plate->textures);
    g_hash_table_unref(plate->marks);
}

void plate_unref(Plate *plate) {
    g_atomic_rc_box_release_full(plate, clear_plate);
}

static void *key_of(ImagePart surface) {
    const uint32_t index = (surface.layer * CUBE_FACES + surface.face) * IMAGE_MAX_LEVELS;
    return GUINT_TO_POINTER(index + surface.level); // NOLINT(*-int-to-ptr)
}

// Borrows the pixels.
static Image surface_of(const Image *image, ImagePart surface) {
    Image part = *image;
    part.width = level_extent(image->width, surface.level);
    part.height = level_extent(image->height, surface.level);
    part.levels = part.faces = part.layers = 1;
    part.data[0] = image_surface(image, surface.level, surface.layer, surface.face);
    return part;
}

// Each cell of a smaller level has the worst mark of the texels in it.
static void mark_texel(const Image *marks, uint32_t x, uint32_t y, uint8_t mark) {
    for (uint32_t level = 0; level < marks->levels; level++) {
        const uint32_t width = level_extent(marks->width, level);
        const uint32_t row = MIN(y >> level, level_extent(marks->height, level) - 1);
        uint8_t *cell = &marks->data[level][(size_t)row * width + MIN(x >> level, width - 1)];
        if (*cell >= mark) {
            return;
        }
        *cell = mark;
    }
}

static Texture *create_marks(const Image *numbers, Error *error) {
    g_auto(Image) marks = {.width = numbers->width,
                           .height = numbers->height,
                           .levels = full_level_count(numbers->width, numbers->height),
                           .format = FORMAT_R8,
                           .color_space = COLOR_SPACE_LINEAR,
                           .usage = USAGE_DATA};
    if (!image_allocate(&marks, error)) {
        return NULL;
    }
    for (uint32_t level = 0; level < marks.levels; level++) {
        memset(marks.data[level], 0, image_level_size(&marks, level));
    }
    const float *values = (const float *)numbers->data[0];
    const size_t count = 4 * image_texel_count(numbers, 0);
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) {
            mark_texel(&marks, (uint32_t)(i / 4 % marks.width), (uint32_t)(i / 4 / marks.width),
                       isnan(values[i]) ? MARK_NAN : MARK_INFINITY);
        }
    }
    return texture_create(&marks, false, "NaN and infinity", NULL, error);
}

// A built level is the larger one, averaged in linear light. A file's own may hold anything.
static uint32_t level_to_draw(const Plate *plate, const Image *image, uint32_t level,
                              const Patch *patch) {
    // The built levels have lost the colour that alpha hides.
    const bool hides_nothing = plate->stored.summary.alpha <= ALPHA_USE_OPAQUE ||
                               patch->channel == CHANNEL_RGBA || patch->channel == CHANNEL_A;
    for (; level + 1 < image->levels; level++) {
        const bool is_shrunk = level_extent(image->width, level + 1) >= patch->place.width &&
                               level_extent(image->height, level + 1) >= patch->place.height;
        const bool is_too_large =
            level_extent(MAX(image->width, image->height), level) > gpu_info()->max_texture_side;
        if (!is_too_large && !(is_shrunk && plate->has_plain_mips && hides_nothing)) {
            break;
        }
    }
    return level;
}

static bool dress_marks(Plate *plate, ImagePart surface, Patch *patch, Error *error) {
    Texture *marks = g_hash_table_lookup(plate->marks, key_of(surface));
    if (!marks) {
        const Image numbers = surface_of(&plate->stored.numbers, surface);
        marks = create_marks(&numbers, error);
        g_hash_table_insert(plate->marks, key_of(surface), marks);
    }
    patch->marks = marks;
    return marks != NULL;
}

bool plate_dress(Plate *plate, ImagePart surface, Patch *patch, Error *error) {
    const Image *image = stored_image_colors(&plate->stored);
    if (plate->stored.has_bad_floats && !dress_marks(plate, surface, patch, error)) {
        return false;
    }
    // OpenGL decodes sRGB only from 8 bits; the shader sees to the rest, and to data.
    const bool is_light = image->format == FORMAT_RGBA32F ||
                          (image->usage == USAGE_COLOR &&
                           (image->format == FORMAT_RGBA8 || !image_is_srgb_color(image)));
    patch->holds_numbers = !is_light;
    if (plate->is_difference && patch->channel == CHANNEL_RGBA) {
        patch->channel = CHANNEL_RGB; // equal alphas would hide it all
    }
    surface.level = level_to_draw(plate, image, surface.level, patch);
    Texture *texture = g_hash_table_lookup(plate->textures, key_of(surface));
    if (!texture) {
        Image part = surface_of(image, surface);
        part.color_space = is_light ? part.color_space : COLOR_SPACE_LINEAR;
        texture = texture_create(&part, false, plate->name, NULL, error);
        g_hash_table_insert(plate->textures, key_of(surface), texture);
    }
    patch->texture = texture;
    return texture != NULL;
}
