#include "codec/decoders.h"

#include "base/text.h"
#include "image/convert.h"

#include <string.h>

void describe_channels(Image *image, Component component, uint32_t channels) {
    static const char swizzles[][5] = {"rrr1", "rrrg", "rgb1", "rgba"};
    static const char *const names[] = {"L", "LA", "RGB", "RGBA"};
    static const char *const depths[] = {"8", "16", "16F", "32F"};
    image->format = format_with(component, channels);
    memcpy(image->swizzle, swizzles[channels - 1], sizeof image->swizzle);
    g_snprintf(image->origin.format, sizeof image->origin.format, "%s%s", names[channels - 1],
               depths[component]);
}

void state_usage(Image *image, Usage usage) {
    image_set_usage(image, usage);
    image->origin.states_color_space = true;
}

void add_warning(Image *image, const char *format, ...) {
    g_autoptr(GString) text = g_string_new(image->origin.warning);
    g_string_append(text, text->len > 0 ? "; " : "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    image->origin.warning = text_intern(text->str);
}

void warn_of_missing_end(Image *image) {
    add_warning(image, "its end marker is missing, so some programs will refuse it");
}

void ignore_blank_alpha(Image *image) {
    static const char channels[] = "rgba";
    const char *alpha = strchr(channels, image->swizzle[3]);
    if (!alpha) {
        return;
    }
    const FormatInfo *format = format_info(image->format);
    const size_t channel_bytes = format->block_bytes / format->channels;
    const size_t size = image_level_size(image, 0);
    for (size_t at = (size_t)(alpha - channels) * channel_bytes; at < size;
         at += format->block_bytes) {
        for (size_t i = 0; i < channel_bytes; i++) {
            if (image->data[0][at + i]) {
                return;
            }
        }
    }
    image->swizzle[3] = '1';
}

bool straighten_alpha(Image *image, Error *error) {
    if (!image_to_working_format(image, error)) {
        return false;
    }
    image->color_space = COLOR_SPACE_LINEAR;
    image->premultiplied = image->origin.premultiplied = true;
    image_unpremultiply(image);
    return true;
}
