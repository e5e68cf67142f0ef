#include "image/recolor.h"

#include "image/convert.h"
#include "os/parallel.h"

#include <lcms2.h>
#include <math.h>

enum { TEXELS_PER_TASK = 1 << 16 };

// ITU-R BT.2408 puts the white of paper at this many candelas a square metre.
#define REFERENCE_WHITE 203.0F

typedef struct Recoloring {
    const Image *image;
    uint32_t level;
    cmsHTRANSFORM transform;
} Recoloring;

// Table 4 of ITU-R BT.2100.
static void pq_to_linear(float *rgb) {
    for (size_t c = 0; c < 3; c++) {
        const float root = powf(rgb[c], 1 / 78.84375F);
        const float ratio = fmaxf(root - 0.8359375F, 0) / (18.8515625F - 18.6875F * root);
        rgb[c] = powf(ratio, 1 / 0.1593017578125F) * 10000 / REFERENCE_WHITE;
    }
}

// Table 5 of the same, for a screen of 1000 candelas a square metre.
static void hlg_to_linear(float *rgb) {
    for (size_t c = 0; c < 3; c++) {
        rgb[c] = rgb[c] <= 0.5F ? rgb[c] * rgb[c] / 3
                                : (expf((rgb[c] - 0.55991073F) / 0.17883277F) + 0.28466892F) / 12;
    }
    const float luminance = 0.2627F * rgb[0] + 0.678F * rgb[1] + 0.0593F * rgb[2];
    const float gain = powf(luminance, 0.2F) * 1000 / REFERENCE_WHITE;
    for (size_t c = 0; c < 3; c++) {
        rgb[c] *= gain;
    }
}

static void recolor_texels(void *context, size_t begin, size_t end) {
    const Recoloring *job = context;
    const Profile *profile = job->image->profile;
    void *texels =
        job->image->data[job->level] + begin * format_info(job->image->format)->block_bytes;
    for (size_t i = 0; profile_is_hdr(profile) && i < end - begin; i++) {
        (profile->curve == CURVE_PQ ? pq_to_linear : hlg_to_linear)((float *)texels + 4 * i);
    }
    cmsDoTransform(job->transform, texels, texels, (uint32_t)(end - begin));
}

static void make_linear(cmsHPROFILE profile) {
    cmsToneCurve *line = cmsBuildGamma(NULL, 1);
    cmsWriteTag(profile, cmsSigRedTRCTag, line);
    cmsWriteTag(profile, cmsSigGreenTRCTag, line);
    cmsWriteTag(profile, cmsSigBlueTRCTag, line);
    cmsFreeToneCurve(line);
}

static cmsHTRANSFORM create_transform(const Image *image) {
    GBytes *icc = image->profile->icc;
    cmsHPROFILE from =
        cmsOpenProfileFromMem(g_bytes_get_data(icc, NULL), (uint32_t)g_bytes_get_size(icc));
    if (!from) {
        return NULL;
    }
    cmsHPROFILE to = cmsCreate_sRGBProfile();
    uint32_t layout = TYPE_RGBA_8, flags = 0;
    if (image->format == FORMAT_RGBA32F) {
        make_linear(from);
        make_linear(to);
        layout = TYPE_RGBA_FLT;
        flags = cmsFLAGS_NONEGATIVES;
    } else if (image->format == FORMAT_RGBA16) {
        layout = TYPE_RGBA_16;
        flags = cmsFLAGS_NOOPTIMIZE; // the quick way is a coarse table, worse than 8 bits
    }
    cmsHTRANSFORM transform =
        cmsCreateTransform(from, layout, to, layout, INTENT_PERCEPTUAL, flags);
    cmsCloseProfile(from);
    cmsCloseProfile(to);
    return transform;
}

bool image_apply_profile(Image *image, Error *error) {
    g_assert(image->profile && !image->profile->flaw);
    if (profile_is_hdr(image->profile)) {
        image->color_space = COLOR_SPACE_LINEAR; // so that widening leaves the numbers alone
        if (!image_convert(image, FORMAT_RGBA32F, COLOR_SPACE_LINEAR, error)) {
            return false;
        }
    }
    Recoloring job = {.image = image, .transform = create_transform(image)};
    if (!job.transform) {
        return FAIL(error, "its colour profile cannot be applied; give --profile ignore");
    }
    for (; job.level < image->levels; job.level++) {
        parallel_for(image_texel_count(image, job.level), TEXELS_PER_TASK, recolor_texels, &job);
    }
    cmsDeleteTransform(job.transform);
    image->profile = NULL;
    return true;
}
