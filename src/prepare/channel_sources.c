#include "prepare/channel_sources.h"

#include "image/swizzle.h"
#include "mip/resize.h"
#include "prepare/pixels.h"

// A file that is named with no channel gives its grey, or to alpha its own alpha if it has any.
static char letter_for(const Preparation *work, size_t channel, const Image *image) {
    const ChannelSource *source = &work->recipe->channels[channel];
    if (source->letter) {
        return source->letter;
    }
    if (channel == ALPHA && image_is_translucent(image)) {
        return 'a';
    }
    if (image_has_one_value(image)) {
        return 'r';
    }
    const char letter = "rgbr"[channel];
    listener_warn(work->listener,
                  "%s: it is not grey, so its channel %c is taken; name one, as in %s:%c",
                  source->path, letter, source->path, letter);
    return letter;
}

// Leaves the channel in red.
static bool read_source(const Preparation *work, size_t channel, Image *image, Error *error) {
    const ChannelSource *source = &work->recipe->channels[channel];
    if (!pixels_load_data(source->path, work->listener, image, error)) {
        return false;
    }
    const bool lacks_alpha = g_ascii_tolower(source->letter) == 'a' && !image_is_translucent(image);
    if (lacks_alpha) {
        listener_warn(work->listener, "%s: its alpha is 1 throughout", source->path);
    }
    image_apply_swizzle(image, (char[]){letter_for(work, channel, image), '0', '0', '1', '\0'});
    return true;
}

static void copy_red(const Image *source, float value, const Image *image, size_t channel) {
    const size_t count = image_texel_count(image, 0);
    for (size_t i = 0; i < count; i++) {
        channel_store(image->format, image->data[0], i, channel,
                      source->data[0] ? channel_load(source->format, source->data[0], i, 0)
                                      : value);
    }
}

static bool merge(const Preparation *work, Image sources[4], Error *error) {
    const Recipe *recipe = work->recipe;
    Image *image = work->image;
    *image =
        (Image){.format = FORMAT_RGBA8, .color_space = COLOR_SPACE_LINEAR, .usage = USAGE_DATA};
    for (size_t c = 0; c < 4; c++) {
        image->width = MAX(image->width, sources[c].width);
        image->height = MAX(image->height, sources[c].height);
        image->format = MAX(image->format, sources[c].format);
    }
    if (image->width == 0 && recipe->sizing.rule != SIZING_EXACT) {
        return FAIL(error,
                    "no channel comes from a file, so the size is unknown; give --resize WxH");
    }
    image->width = MAX(image->width, 1U);
    image->height = MAX(image->height, 1U);
    const bool is_opaque = !recipe->channels[ALPHA].path && recipe->channels[ALPHA].value == 1;
    g_strlcpy(image->swizzle, is_opaque ? "rgb1" : "rgba", sizeof image->swizzle);
    g_strlcpy(image->origin.format, format_info(image->format)->name, sizeof image->origin.format);
    if (!image_allocate(image, error)) {
        return false;
    }
    const MipOptions options = {
        .filter = recipe->mip_filter, .wrap_u = recipe->wrap_u, .wrap_v = recipe->wrap_v};
    for (size_t c = 0; c < 4; c++) {
        Image *source = &sources[c];
        if (source->data[0] && (source->width != image->width || source->height != image->height)) {
            listener_warn(work->listener, "%s: enlarged from %u x %u to the others' %u x %u",
                          recipe->channels[c].path, source->width, source->height, image->width,
                          image->height);
            if (!image_resize(source, image->width, image->height, &options, error)) {
                image_clear(image);
                return false;
            }
        }
        copy_red(source, recipe->channels[c].value, image, c);
        image_clear(source);
    }
    return true;
}

bool channel_sources_read(const Preparation *work, Error *error) {
    Image sources[4] = {0};
    bool ok = true;
    for (size_t c = 0; ok && c < 4; c++) {
        ok = !work->recipe->channels[c].path || read_source(work, c, &sources[c], error);
    }
    ok = ok && (merge(work, sources, error) || FAIL_IN(error, "%s", work->recipe->output));
    for (size_t c = 0; c < 4; c++) {
        image_clear(&sources[c]);
    }
    return ok;
}
