#include "image/recolor.h"

#include "image/convert.h"
#include "image/srgb.h"
#include "os/parallel.h"

#include <lcms2.h>
#include <math.h>

enum { TEXELS_PER_TASK = 1 << 16 };

// ITU-R BT.2408 puts the white of paper at this many candelas a square metre.
#define REFERENCE_WHITE 203.0F

typedef float Linear[4]; // red, green and blue; the fourth only makes it a vector

typedef struct Recoloring {
    const Image *image;
    uint32_t level;
    cmsHTRANSFORM transform;
    // Where there is no transform: for each channel and each number that it can hold, the light
    // that this adds in sRGB's primaries.
    Linear *shares[3];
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

static void transform_texels(void *context, size_t begin, size_t end) {
    const Recoloring *job = context;
    const Profile *profile = job->image->profile;
    void *texels =
        job->image->data[job->level] + begin * format_info(job->image->format)->block_bytes;
    for (size_t i = 0; profile_is_hdr(profile) && i < end - begin; i++) {
        (profile->curve == CURVE_PQ ? pq_to_linear : hlg_to_linear)((float *)texels + 4 * i);
    }
    cmsDoTransform(job->transform, texels, texels, (uint32_t)(end - begin));
}

// Fine enough that its steepest step is a fifth of a byte's.
enum { LAST_STEP = (1 << 14) - 1 };

static void *make_encoding_table(G_GNUC_UNUSED void *unused) {
    static uint8_t table[LAST_STEP + 1];
    for (size_t i = 0; i <= LAST_STEP; i++) {
        table[i] = linear_to_srgb8((float)i / LAST_STEP);
    }
    return table;
}

static void add_shares_of_bytes(void *context, size_t begin, size_t end) {
    enum { RUN = 256 };
    static GOnce once = G_ONCE_INIT;
    const uint8_t *encoded = g_once(&once, make_encoding_table, NULL);
    const Recoloring job = *(const Recoloring *)context;
    for (size_t first = begin; first < end; first += RUN) {
        const size_t count = MIN(end - first, (size_t)RUN);
        uint8_t *texels = job.image->data[job.level] + 4 * first;
        int32_t steps[RUN][4];
        for (size_t i = 0; i < count; i++) {
            const float *red = job.shares[0][texels[4 * i]],
                        *green = job.shares[1][texels[4 * i + 1]];
            const float *blue = job.shares[2][texels[4 * i + 2]];
#pragma omp simd
            for (size_t c = 0; c < 4; c++) {
                const float step = (red[c] + green[c] + blue[c]) * LAST_STEP + 0.5F;
                const float positive = step > 0 ? step : 0;
                steps[i][c] = (int32_t)(positive < LAST_STEP ? positive : LAST_STEP);
            }
        }
        for (size_t i = 0; i < count; i++) {
            for (size_t c = 0; c < 3; c++) {
                texels[4 * i + c] = encoded[steps[i][c]];
            }
        }
    }
}

static void add_shares_of_words(void *context, size_t begin, size_t end) {
    const Recoloring *job = context;
    for (size_t i = begin; i < end; i++) {
        uint16_t *texel = (uint16_t *)job->image->data[job->level] + 4 * i;
        const float *red = job->shares[0][texel[0]], *green = job->shares[1][texel[1]];
        const float *blue = job->shares[2][texel[2]];
        for (size_t c = 0; c < 3; c++) {
            const float linear = fminf(fmaxf(red[c] + green[c] + blue[c], 0), 1);
            texel[c] = (uint16_t)(linear_to_srgb(linear) * UINT16_MAX + 0.5F);
        }
    }
}

static const cmsTagSignature CURVE_TAGS[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag};

// From the profile's primaries to sRGB's, with both in linear light. It changes both profiles.
static cmsHTRANSFORM create_linear_transform(cmsHPROFILE from, cmsHPROFILE to, uint32_t flags) {
    cmsToneCurve *line = cmsBuildGamma(NULL, 1);
    for (size_t c = 0; c < 3; c++) {
        cmsWriteTag(from, CURVE_TAGS[c], line);
        cmsWriteTag(to, CURVE_TAGS[c], line);
    }
    cmsFreeToneCurve(line);
    return cmsCreateTransform(from, TYPE_RGBA_FLT, to, TYPE_RGBA_FLT, INTENT_PERCEPTUAL, flags);
}

// Nearly every profile is three curves and a matrix. lcms2's own loop over those takes longer than
// decoding a JPEG, so it is asked only for the tables of a quicker one.
static bool fill_shares(Recoloring *job, cmsHPROFILE from, cmsHPROFILE to) {
    const size_t last = job->image->format == FORMAT_RGBA8 ? UINT8_MAX : UINT16_MAX;
    for (size_t c = 0; c < 3; c++) {
        const cmsToneCurve *curve = cmsReadTag(from, CURVE_TAGS[c]);
        job->shares[c] = g_new(Linear, last + 1);
        for (size_t i = 0; i <= last; i++) {
            job->shares[c][i][3] = cmsEvalToneCurveFloat(curve, (float)i / (float)last);
        }
    }
    cmsHTRANSFORM matrix = create_linear_transform(from, to, 0);
    if (!matrix) {
        return false;
    }
    Linear columns[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    cmsDoTransform(matrix, columns, columns, 3);
    cmsDeleteTransform(matrix);
    for (size_t c = 0; c < 3; c++) {
        for (size_t i = 0; i <= last; i++) {
            float *share = job->shares[c][i];
            for (size_t out = 0; out < 3; out++) {
                share[out] = share[3] * columns[c][out];
            }
        }
    }
    return true;
}

// Returns the loop to run, or NULL.
static ParallelBody *plan_recoloring(Recoloring *job, cmsHPROFILE from, cmsHPROFILE to) {
    const PixelFormat format = job->image->format;
    const bool has_tables = cmsIsCLUT(from, INTENT_PERCEPTUAL, LCMS_USED_AS_INPUT);
    if (format == FORMAT_RGBA32F) {
        job->transform =
            has_tables ? NULL : create_linear_transform(from, to, cmsFLAGS_NONEGATIVES);
    } else if (has_tables || !cmsIsMatrixShaper(from)) {
        const uint32_t layout = format == FORMAT_RGBA8 ? TYPE_RGBA_8 : TYPE_RGBA_16;
        job->transform = cmsCreateTransform(from, layout, to, layout, INTENT_PERCEPTUAL, 0);
    } else if (fill_shares(job, from, to)) {
        return format == FORMAT_RGBA8 ? add_shares_of_bytes : add_shares_of_words;
    }
    return job->transform ? transform_texels : NULL;
}

bool image_apply_profile(Image *image, Error *error) {
    g_assert(image->profile && !image->profile->flaw);
    if (profile_is_hdr(image->profile)) {
        image->color_space = COLOR_SPACE_LINEAR; // so that widening leaves the numbers alone
        if (!image_convert(image, FORMAT_RGBA32F, COLOR_SPACE_LINEAR, error)) {
            return false;
        }
    }
    GBytes *icc = image->profile->icc;
    cmsHPROFILE from =
        cmsOpenProfileFromMem(g_bytes_get_data(icc, NULL), (uint32_t)g_bytes_get_size(icc));
    cmsHPROFILE to = cmsCreate_sRGBProfile();
    Recoloring job = {.image = image};
    ParallelBody *loop = from && to ? plan_recoloring(&job, from, to) : NULL;
    for (; loop && job.level < image->levels; job.level++) {
        parallel_for(image_texel_count(image, job.level), TEXELS_PER_TASK, loop, &job);
    }
    for (size_t c = 0; c < 3; c++) {
        g_free(job.shares[c]);
    }
    g_clear_pointer(&job.transform, cmsDeleteTransform);
    g_clear_pointer(&from, cmsCloseProfile);
    g_clear_pointer(&to, cmsCloseProfile);
    image->profile = NULL;
    return loop || FAIL(error, "its colour profile cannot be applied; give --profile ignore");
}
