// One layer of an OpenEXR file. The library decompresses; what to read, and whether, is settled
// here.
#include "codec/exr.h"

#include "base/limits.h"
#include "codec/exr_layer.h"
#include "os/parallel.h"

#include <math.h>

// Lists the channels in the order in which a texel has them.
static ExrTexels plan_texels(const ExrLayer *layer) {
    const char *const *names = layer->names;
    const uint32_t colors = !names[1] ? 1 : names[2] || names[3] ? 3 : 2;
    ExrTexels texels = {.is_half = layer->is_half, .channels = colors + (names[3] != NULL)};
    for (uint32_t c = 0; c < texels.channels; c++) {
        const char *name = names[c < colors ? c : 3];
        texels.names[c] = name ? name : "(none)";
    }
    return texels;
}

static const Profile *find_profile(const ExrPart *part) {
    const double far_outside = 4; // imaginary primaries lie a little outside 0 to 1
    for (size_t i = 0; i < 8; i++) {
        if (!(fabs(part->primaries.xy[i / 2][i % 2]) < far_outside)) {
            return profile_broken();
        }
    }
    const Primaries *known = primaries_like(&part->primaries);
    // Floats have no curve. They get this one if they are written as integers.
    return profile_from_statement(known ? known : &part->primaries, CURVE_SRGB, 0);
}

static void describe(const ExrPart *part, const ExrLayer *layer, Image *image) {
    const ExrTexels texels = plan_texels(layer);
    const bool is_half = texels.is_half || layer->kind == EXR_CHROMA;
    describe_channels(image, is_half ? COMPONENT_HALF : COMPONENT_FLOAT, texels.channels);
    if (layer->kind == EXR_CHROMA) {
        image->format = FORMAT_RGBA16F;
        g_strlcpy(image->origin.format, layer->names[3] ? "YCA16F" : "YC16F",
                  sizeof image->origin.format);
    } else if (texels.channels == 2 && !layer->names[3]) {
        g_strlcpy(image->swizzle, "rg01", sizeof image->swizzle);
        g_strlcpy(image->origin.format, format_info(image->format)->name,
                  sizeof image->origin.format);
    }
    const bool is_color =
        layer->kind >= EXR_GREY && (layer->names[3] || format_info(image->format)->channels > 2);
    state_usage(image, is_color ? USAGE_COLOR : USAGE_DATA);
    image->profile = is_color && part->has_primaries ? find_profile(part) : NULL;
    image->premultiplied = layer->names[3] != NULL;
    image->width = exr_width(part->display);
    image->height = exr_height(part->display);
}

// The library unpacks a whole chunk at a time, with the channels that are not asked for.
static bool check_chunk_size(const ExrPart *part, Error *error) {
    if (MAX(part->tile_width, part->chunk_rows) > LIMIT_IMAGE_SIDE) {
        return FAIL(error, "its tiles are %u x %u, over the limit of %d pixels a side",
                    part->tile_width, part->chunk_rows, LIMIT_IMAGE_SIDE);
    }
    uint64_t texel_bytes = 0;
    Reader channels = part->channels;
    for (ExrChannel channel; exr_next_channel(&channels, &channel);) {
        texel_bytes += channel.sample == EXR_HALF ? 2 : 4;
    }
    const uint64_t width = MAX(part->tile_width, exr_width(part->data));
    return limits_check_budget(texel_bytes * width * part->chunk_rows, "a band of its rows", error);
}

// `image` has the size of the data window.
static bool read_pixels(const Reader *file, const ExrPart *part, const ExrLayer *layer,
                        Image *image, Error *error) {
    if (!image_check_limits(image, error) || !check_chunk_size(part, error) ||
        !image_allocate(image, error)) {
        return false;
    }
    const ExrSource source = {file->bytes, file->size, layer->part, part->data};
    ExrTexels texels = plan_texels(layer);
    texels.data = image->data[0];
    texels.width = image->width;
    texels.height = image->height;
    g_autofree char *name = g_strndup(layer->names[0], MAX(layer->prefix, 1U) - 1);
    ExrFailure failure = {0};
    openexr_use_threads((uint32_t)parallel_thread_count());
    if (layer->kind == EXR_CHROMA ? openexr_read_chroma(&source, name, &texels, &failure)
                                  : openexr_read(&source, &texels, &failure)) {
        return true;
    }
    // The library starts by naming the file, which has no name there.
    const char *cause = g_strrstr(failure.text, "\"\". ");
    return failure.ran_out ? CUT_OFF(error)
                           : FAIL(error, "cannot decode it: %s",
                                  cause ? cause + 4 : g_strdelimit(failure.text, "\n", ' '));
}

static bool window_holds(ExrWindow outer, ExrWindow inner) {
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

static uint8_t *texel_in(const Image *image, ExrWindow window, int64_t x, int64_t y) {
    const size_t index = (size_t)(y - window.top) * image->width + (size_t)(x - window.left);
    return image->data[0] + index * format_info(image->format)->block_bytes;
}

// The display window is the picture. Where it has no data it is 0, as the format says.
static bool read_into_frame(const Reader *file, const ExrPart *part, const ExrLayer *layer,
                            Image *image, Error *error) {
    const ExrWindow data = part->data, display = part->display;
    g_auto(Image) stored = {
        .width = exr_width(data), .height = exr_height(data), .format = image->format};
    if (!image_check_limits(image, error) || !read_pixels(file, part, layer, &stored, error) ||
        !image_allocate(image, error)) {
        return false;
    }
    memset(image->data[0], 0, image_level_size(image, 0));
    const ExrWindow both = {MAX(data.left, display.left), MAX(data.top, display.top),
                            MIN(data.right, display.right), MIN(data.bottom, display.bottom)};
    for (int64_t y = both.top; both.left <= both.right && y <= both.bottom; y++) {
        memcpy(texel_in(image, display, both.left, y), texel_in(&stored, data, both.left, y),
               (size_t)exr_width(both) * format_info(image->format)->block_bytes);
    }
    if (!window_holds(display, data)) {
        add_warning(image, "its pixels outside the display window are left out");
    }
    if (!window_holds(data, display) && !layer->names[3]) {
        add_warning(image, "it has pixels for only part of its display window, and the rest is 0");
    }
    return true;
}

static void warn_of_the_rest(const GArray *parts, const ExrLayer *layer, Image *image) {
    const ExrPart *part = &g_array_index(parts, ExrPart, layer->part);
    const char *other = NULL;
    const size_t count = exr_count_others(parts, layer, &other);
    if (count > 0) {
        g_autoptr(GString) taken = g_string_new(layer->names[0]);
        for (size_t c = 1; c < 4; c++) {
            if (layer->names[c]) {
                g_string_append_printf(taken, ", %s", layer->names[c] + layer->prefix);
            }
        }
        if (parts->len > 1) {
            g_string_append_printf(taken, " of part %u of %u", layer->part + 1, parts->len);
        }
        g_autofree char *more = count > 1 ? g_strdup_printf(" and %zu more", count - 1) : NULL;
        add_warning(image, "reading %s, and leaving out the channel %s%s", taken->str, other,
                    more ? more : "");
    }
    if (part->has_levels) {
        add_warning(image, "its own mip levels are left out");
    }
    if (part->is_cube) {
        add_warning(image, "its cube faces are read as one strip, which is no sky; exrenvmap -l "
                           "makes a panorama of it");
    }
}

bool decode_exr(Reader *file, Image *image, Error *error) {
    g_autoptr(GArray) parts = exr_read_parts(*file, error);
    if (!parts) {
        return false;
    }
    ExrLayer layer;
    if (!exr_choose_layer(parts, &layer)) {
        return g_array_index(parts, ExrPart, 0).is_deep
                   ? FAIL(error, "deep data is not supported; flatten it")
                   : DAMAGED(error, "it has no channels");
    }
    if (layer.kind == EXR_CHROMA && layer.part > 0) {
        return FAIL(error,
                    "luminance and chroma are read only from the first part; export it as RGB");
    }
    const ExrPart *part = &g_array_index(parts, ExrPart, layer.part);
    describe(part, &layer, image);
    warn_of_the_rest(parts, &layer, image);
    const bool fills_frame = memcmp(&part->data, &part->display, sizeof part->data) == 0;
    return (fills_frame ? read_pixels : read_into_frame)(file, part, &layer, image, error);
}
