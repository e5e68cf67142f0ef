#include "prepare/meaning.h"

// Heights, depths and vectors. Two channels that are grey and alpha are a picture.
static bool is_narrow_float(const Image *image) {
    const FormatInfo *format = format_info(image->format);
    const bool has_alpha = image->swizzle[3] != '1';
    return format->is_float && !image->origin.is_called_color &&
           (format->channels == 1 || (format->channels == 2 && !has_alpha));
}

static int32_t usage_from(const Image *image, Evidence evidence) {
    if (evidence.role == ROLE_NORMALS) {
        return USAGE_NORMAL;
    }
    if (evidence.role == ROLE_HEIGHT || evidence.role == ROLE_DATA) {
        return USAGE_DATA;
    }
    if (evidence.stated_usage != USAGE_UNSTATED) {
        return evidence.stated_usage;
    }
    if (evidence.looks_like_normals) {
        return USAGE_NORMAL;
    }
    const bool cannot_be_color = evidence.rules_out_color || is_narrow_float(image);
    return image->usage == USAGE_COLOR && cannot_be_color ? USAGE_DATA : USAGE_UNSTATED;
}

void meaning_settle(Image *image, Evidence evidence) {
    const int32_t usage = usage_from(image, evidence);
    if (usage != USAGE_UNSTATED) {
        image_set_usage(image, (Usage)usage);
    }
    if (evidence.role == ROLE_OPAQUE_COLOR || evidence.role == ROLE_ENVIRONMENT) {
        image->swizzle[3] = '1';
    }
}
