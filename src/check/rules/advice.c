#include "check/rules/advice.h"

#include "check/cure.h"
#include "os/simd.h"

enum {
    DARKEST_ALBEDO = 30,   // charcoal, in sRGB
    LIGHTEST_ALBEDO = 243, // fresh snow
};

// Of 255: what lossy files make of equal values.
static int32_t noise_of(const Specimen *specimen) {
    return exhibit_is_in_blocks(specimen->file) ? 8 : 2;
}

// The farthest that two bytes are apart, among the first `channels` of each texel.
WIDE_FUNCTION(uint8_t, farthest_bytes,
              (const uint8_t *first, const uint8_t *second, size_t count, uint32_t channels),
              (first, second, count, channels)) {
    enum { SPAN = 64 };
    uint8_t lanes[SPAN] = {0};
    for (size_t at = 0; at < count; at += SPAN) {
        const size_t span = MIN(count - at, (size_t)SPAN);
        for (size_t i = 0; i < span; i++) {
            const uint8_t high = MAX(first[at + i], second[at + i]),
                          low = MIN(first[at + i], second[at + i]);
            const uint8_t distance = high - low;
            lanes[i] = MAX(lanes[i], distance);
        }
    }
    uint8_t farthest = 0;
    for (size_t i = 0; i < SPAN; i++) {
        farthest = i % 4 < channels && lanes[i] > farthest ? lanes[i] : farthest;
    }
    return farthest;
}

static bool is_grey_throughout(const Specimen *specimen) {
    const Image *image = &specimen->image;
    const int32_t noise = noise_of(specimen);
    // The glance spares most images the pass over all of their texels.
    for (uint32_t i = 0; i < GLANCE_SPOTS; i++) {
        if (shown_chroma(specimen->glance->texels[i]) > noise) {
            return false;
        }
    }
    const size_t count = image_texel_count(image, 0);
    if (image->format == FORMAT_RGBA8) {
        return farthest_bytes(image->data[0], image->data[0] + 1, 4 * count - 1, 2) <= noise;
    }
    size_t grey = 0;
    while (grey < count && shown_chroma(shown_from_deep(image, image->data[0], grey)) <= noise) {
        grey++;
    }
    return grey == count;
}

static bool is_flat(const Image *image) {
    const size_t size = texel_size(image->format);
    return memcmp(image->data[0], image->data[0] + size, image_level_size(image, 0) - size) == 0;
}

bool find_flat(const Specimen *specimen, Finding *finding) {
    const Image *image = &specimen->image;
    if (MAX(image->width, image->height) <= FLAT_SIDE || !is_flat(image)) {
        return false;
    }
    const Shown color = shown_at(image, 0, 0);
    finding_say(finding, "all %u x %u texels are #%02x%02x%02x%02x", image->width, image->height,
                color.c[0], color.c[1], color.c[2], color.c[ALPHA]);
    finding_add_figure(finding, "gpu_bytes", finding->extent = (double)specimen->file->gpu_bytes);
    Recipe cure = cure_start(specimen);
    cure.sizing = (Sizing){.rule = SIZING_EXACT, .exact = {FLAT_SIDE, FLAT_SIDE}};
    cure_offer(specimen, cure, finding);
    return true;
}

bool find_grey_as_color(const Specimen *specimen, Finding *finding) {
    const Exhibit *file = specimen->file;
    const Image *image = &specimen->image;
    if (format_info(file->format)->channels < 3 || file->color_channels < 3 ||
        file->is_translucent || image->usage == USAGE_NORMAL || image->format == FORMAT_RGBA32F ||
        specimen->purpose.role == TEXTURE_PACKED || specimen->purpose.role == TEXTURE_SPRITE ||
        !is_grey_throughout(specimen) || is_flat(image)) {
        return false;
    }
    finding_say(finding, "red, green and blue are equal throughout, in %s", image->origin.format);
    finding->extent = (double)file->gpu_bytes;
    // No format of one channel has an sRGB curve on every GPU.
    if (image->usage == USAGE_DATA || !is_gpu_container(image)) {
        Recipe cure = cure_start(specimen);
        cure.format = writable_format(exhibit_is_in_blocks(file)      ? FORMAT_BC4
                                      : image->format == FORMAT_RGBA8 ? FORMAT_R8
                                                                      : FORMAT_R16);
        cure_offer(specimen, cure, finding);
    }
    return true;
}

bool find_not_power_of_two(const Specimen *specimen, Finding *finding) {
    const TextureRole role = specimen->purpose.role;
    const Extent size = {specimen->image.width, specimen->image.height};
    const Sizing sizing = {.rule = SIZING_POW2};
    const Extent nearest = sizing_apply(&sizing, size);
    if ((nearest.width == size.width && nearest.height == size.height) ||
        specimen_is_heightmap(specimen) || role == TEXTURE_SPRITE || role == TEXTURE_LUT ||
        role == TEXTURE_SKY) {
        return false;
    }
    finding_say(finding, "it is %u x %u; the nearest powers of two are %u x %u", size.width,
                size.height, nearest.width, nearest.height);
    cure_offer_resizing(specimen, sizing, finding);
    return true;
}

bool find_albedo_range(const Specimen *specimen, Finding *finding) {
    uint32_t shown = 0, black = 0, dark = 0, light = 0;
    for (uint32_t i = 0; specimen->purpose.is_albedo && i < GLANCE_SPOTS; i++) {
        const Shown texel = specimen->glance->texels[i];
        if (texel.c[ALPHA] > UINT8_MAX / 2 || !purpose_may_have_opacity(&specimen->purpose)) {
            shown++;
            black += shown_brightest(texel) == 0;
            dark += shown_brightest(texel) < DARKEST_ALBEDO;
            light += shown_darkest(texel) > LIGHTEST_ALBEDO;
        }
    }
    // The empty space of an atlas is black.
    const uint32_t unused = black < shown ? black : 0;
    const double counted = MAX(shown - unused, 1U);
    const double too_dark = (dark - unused) / counted, too_light = light / counted;
    if (too_dark + too_light < 0.25) {
        return false;
    }
    finding_say(finding, "%.0f%% of it is darker than %d of 255, and %.0f%% lighter than %d",
                100 * too_dark, DARKEST_ALBEDO, 100 * too_light, LIGHTEST_ALBEDO);
    finding->extent = too_dark + too_light;
    finding_add_figure(finding, "too_dark", too_dark);
    finding_add_figure(finding, "too_light", too_light);
    return true;
}
