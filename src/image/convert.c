#include "image/convert.h"

#include "image/srgb.h"
#include "os/parallel.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum { TEXELS_PER_TASK = 1 << 16, TEXELS_PER_RUN = 256, ALPHA = 3 };

// A swizzle picks from a texel's four channels, then a zero and a one.
static const char SWIZZLE_SOURCES[] = "rgba01";
enum { PICK_ZERO = 4, PICK_ONE = 5 };

typedef struct Change {
    const Image *from, *to;
    uint32_t level;
    uint32_t picks[4];
} Change;

typedef float Texel[4];

float half_to_float(uint16_t half) {
    const uint32_t magnitude = (uint32_t)(half & 0x7FFF) << 13;
    float value;
    memcpy(&value, &magnitude, sizeof value);
    value *= 0x1p112F; // moves the exponent from a bias of 15 to one of 127
    if (value >= 65536) {
        value = half & 0x3FF ? NAN : INFINITY;
    }
    return half & 0x8000 ? -value : value;
}

uint16_t float_to_half(float value) {
    enum { DROPPED_BITS = 13 };
    const float size = isnan(value) ? 0 : MIN(fabsf(value), (float)LARGEST_HALF);
    uint32_t bits;
    if (size < 0x1p-14F) { // below the normal halves, which go on in even steps
        bits = (uint32_t)lrintf(size * 0x1p24F);
    } else {
        const float rebiased = size * 0x1p-112F;
        memcpy(&bits, &rebiased, sizeof bits);
        bits = (bits + (1U << (DROPPED_BITS - 1)) - 1 + (bits >> DROPPED_BITS & 1)) >> DROPPED_BITS;
    }
    return (uint16_t)(bits | (value < 0 ? 0x8000 : 0));
}

// One NaN or infinity would spread through every mip level.
static float finite_value(float value) {
    return isfinite(value) ? value : isnan(value) ? 0 : copysignf(LARGEST_HALF, value);
}

static void load_values(Component component, const uint8_t *bytes, size_t count, float *values) {
    const uint16_t *words = (const uint16_t *)bytes;
    for (size_t i = 0; i < count; i++) {
        switch (component) {
        case COMPONENT_U8: values[i] = (float)bytes[i] / 255; break;
        case COMPONENT_U16: values[i] = (float)words[i] / 65535; break;
        case COMPONENT_HALF: values[i] = finite_value(half_to_float(words[i])); break;
        case COMPONENT_FLOAT: values[i] = finite_value(((const float *)bytes)[i]); break;
        }
    }
}

static void store_values(Component component, const float *values, size_t count, uint8_t *bytes) {
    if (component == COMPONENT_FLOAT) {
        memcpy(bytes, values, count * sizeof *values);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const float value = CLAMP(values[i], 0, 1);
        if (component == COMPONENT_U8) {
            bytes[i] = (uint8_t)(int32_t)(value * 255 + 0.5F);
        } else {
            ((uint16_t *)bytes)[i] = (uint16_t)(int32_t)(value * 65535 + 0.5F);
        }
    }
}

static void *make_srgb16_table(G_GNUC_UNUSED void *unused) {
    static float table[65536];
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++) {
        table[i] = srgb_to_linear((float)i / 65535);
    }
    return table;
}

static void decode_srgb(Component source, Texel *texels, size_t count) {
    static GOnce srgb16 = G_ONCE_INIT;
    const float *table = source == COMPONENT_U8    ? srgb8_to_linear_table()
                         : source == COMPONENT_U16 ? g_once(&srgb16, make_srgb16_table, NULL)
                                                   : NULL;
    const float last = source == COMPONENT_U8 ? 255 : 65535;
    for (size_t i = 0; i < count; i++) {
        for (int c = 0; c < ALPHA; c++) {
            texels[i][c] =
                table ? table[(int32_t)(texels[i][c] * last + 0.5F)] : srgb_to_linear(texels[i][c]);
        }
    }
}

static void encode_srgb(Component target, Texel *texels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (int c = 0; c < ALPHA; c++) {
            texels[i][c] = target == COMPONENT_U8 ? (float)linear_to_srgb8(texels[i][c]) / 255
                                                  : linear_to_srgb(texels[i][c]);
        }
    }
}

static void convert_through_floats(void *context, size_t begin, size_t end) {
    const Change *job = context;
    const FormatInfo *from = format_info(job->from->format);
    const Component source = format_component(job->from->format);
    const Component target = format_component(job->to->format);
    const size_t target_bytes = format_info(job->to->format)->block_bytes;
    for (size_t first = begin; first < end; first += TEXELS_PER_RUN) {
        const size_t count = MIN(end - first, (size_t)TEXELS_PER_RUN);
        float values[TEXELS_PER_RUN * 4] = {0};
        Texel texels[TEXELS_PER_RUN];
        load_values(source, job->from->data[job->level] + first * from->block_bytes,
                    count * from->channels, values);
        for (int c = 0; c < 4; c++) {
            const uint32_t pick = job->picks[c];
            for (size_t i = 0; i < count; i++) {
                texels[i][c] = pick < PICK_ZERO ? values[i * from->channels + pick]
                                                : (float)(pick == PICK_ONE);
            }
        }
        if (job->from->color_space != job->to->color_space) {
            if (job->to->color_space == COLOR_SPACE_LINEAR) {
                decode_srgb(source, texels, count);
            } else {
                encode_srgb(target, texels, count);
            }
        }
        store_values(target, (const float *)texels, count * 4,
                     job->to->data[job->level] + first * target_bytes);
    }
}

// The usual case, 8 bits to 8 bits in one colour space, only moves bytes.
static void convert_bytes(void *context, size_t begin, size_t end) {
    const Change *job = context;
    const size_t channels = format_info(job->from->format)->channels;
    const uint8_t *in = job->from->data[job->level] + begin * channels;
    uint32_t *out = (uint32_t *)job->to->data[job->level];
    uint32_t ones = 0, factors[4] = {0};
    size_t offsets[4] = {0};
    for (uint32_t c = 0; c < 4; c++) {
        if (job->picks[c] < PICK_ZERO) {
            offsets[c] = job->picks[c];
            factors[c] = 1U << (8 * c);
        } else if (job->picks[c] == PICK_ONE) {
            ones |= 0xFFU << (8 * c);
        }
    }
    for (size_t i = begin; i < end; i++, in += channels) {
        out[i] = GUINT32_TO_LE(ones + in[offsets[0]] * factors[0] + in[offsets[1]] * factors[1] +
                               in[offsets[2]] * factors[2] + in[offsets[3]] * factors[3]);
    }
}

// Most pictures are this.
static void add_opaque_alpha(void *context, size_t begin, size_t end) {
    const Change *job = context;
    const uint32_t opaque = GUINT32_TO_LE(0xFF000000U);
    const uint8_t *in = job->from->data[job->level];
    uint32_t *out = (uint32_t *)job->to->data[job->level];
    if (job->from->format == FORMAT_RGBA8) { // then it is done in place
        for (size_t i = begin; i < end; i++) {
            out[i] |= opaque;
        }
        return;
    }
    // Four bytes are read for each texel of three, so the last goes the slow way.
    for (size_t i = begin; i + 1 < end; i++) {
        uint32_t texel;
        memcpy(&texel, in + 3 * i, sizeof texel);
        out[i] = texel | opaque;
    }
    convert_bytes(context, end - 1, end);
}

// And most skies are this.
static void add_float_alpha(void *context, size_t begin, size_t end) {
    const Change *job = context;
    const float *in = (const float *)job->from->data[job->level];
    float *out = (float *)job->to->data[job->level];
    for (size_t i = begin; i < end; i++) {
        for (size_t c = 0; c < ALPHA; c++) {
            out[4 * i + c] = finite_value(in[3 * i + c]);
        }
        out[4 * i + ALPHA] = 1;
    }
}

bool image_convert(Image *image, PixelFormat format, ColorSpace color_space, Error *error) {
    if (format_is_compressed(image->format)) {
        return FAIL(error, "%s blocks must be decompressed first",
                    format_info(image->format)->name);
    }
    const bool same_space = image->color_space == color_space;
    // Floats are gone through even so, to be rid of NaN and infinity.
    if (image->format == format && same_space && strcmp(image->swizzle, "rgba") == 0 &&
        format != FORMAT_RGBA32F) {
        return true;
    }
    Image result = *image;
    result.format = format;
    result.color_space = color_space;
    strcpy(result.swizzle, "rgba");
    const bool in_place = image->format == format;
    if (!in_place && !image_allocate(&result, error)) {
        return false;
    }
    Change job = {.from = image, .to = &result};
    for (int c = 0; c < 4; c++) {
        const uint32_t pick =
            (uint32_t)(strchr(SWIZZLE_SOURCES, image->swizzle[c]) - SWIZZLE_SOURCES);
        const bool is_missing = pick < PICK_ZERO && pick >= format_info(image->format)->channels;
        job.picks[c] = !is_missing ? pick : pick == ALPHA ? PICK_ONE : PICK_ZERO;
    }
    const bool only_bytes =
        same_space && format == FORMAT_RGBA8 && format_component(image->format) == COMPONENT_U8;
    const bool only_alpha =
        memcmp(job.picks, (uint32_t[]){0, 1, 2, PICK_ONE}, sizeof job.picks) == 0;
    const bool only_floats =
        same_space && image->format == FORMAT_RGB32F && format == FORMAT_RGBA32F;
    ParallelBody *of_bytes = only_alpha ? add_opaque_alpha : convert_bytes;
    ParallelBody *of_others = only_floats && only_alpha ? add_float_alpha : convert_through_floats;
    for (job.level = 0; job.level < image->levels; job.level++) {
        parallel_for(image_texel_count(image, job.level), TEXELS_PER_TASK,
                     only_bytes ? of_bytes : of_others, &job);
    }
    if (!in_place) {
        image_clear(image);
    }
    *image = result;
    return true;
}

bool image_to_working_format(Image *image, Error *error) {
    return image_convert(image, working_format_for(image->format), image->color_space, error);
}

typedef struct AlphaSearch {
    const Image *image;
    atomic_bool found;
} AlphaSearch;

static void search_alpha(void *context, size_t begin, size_t end) {
    AlphaSearch *search = context;
    if (search->found) {
        return;
    }
    const void *data = search->image->data[0];
    bool found = false;
    if (search->image->format == FORMAT_RGBA8) {
        uint32_t common = UINT32_MAX;
        for (size_t i = begin; i < end; i++) {
            common &= ((const uint32_t *)data)[i];
        }
        found = GUINT32_FROM_LE(common) >> 24 != UINT8_MAX;
    } else {
        const bool is_float = search->image->format == FORMAT_RGBA32F;
        for (size_t i = begin * 4 + ALPHA; i < end * 4 && !found; i += 4) {
            found =
                is_float ? ((const float *)data)[i] < 1 : ((const uint16_t *)data)[i] < UINT16_MAX;
        }
    }
    if (found) {
        search->found = true;
    }
}

bool image_is_translucent(const Image *image) {
    AlphaSearch search = {.image = image};
    parallel_for(image_texel_count(image, 0), (size_t)4 * TEXELS_PER_TASK, search_alpha, &search);
    return search.found;
}

// Multiplies a straight image, and divides a premultiplied one.
static void scale_by_alpha(void *context, size_t begin, size_t end) {
    const Change *job = context;
    const Component component = format_component(job->from->format);
    const bool is_srgb = job->from->color_space == COLOR_SPACE_SRGB;
    const bool divides = job->from->premultiplied;
    for (size_t i = begin; i < end; i++) {
        uint8_t *bytes =
            job->from->data[job->level] + i * format_info(job->from->format)->block_bytes;
        Texel texel = {0};
        load_values(component, bytes, 4, texel);
        if (texel[ALPHA] >= 1 || (divides && texel[ALPHA] <= 0)) {
            continue;
        }
        if (is_srgb) {
            decode_srgb(component, &texel, 1);
        }
        for (int c = 0; c < ALPHA; c++) {
            texel[c] = finite_value(divides ? texel[c] / texel[ALPHA] : texel[c] * texel[ALPHA]);
        }
        if (is_srgb) {
            encode_srgb(component, &texel, 1);
        }
        store_values(component, texel, 4, bytes);
    }
}

static void set_premultiplied(Image *image, bool premultiplied) {
    Change job = {.from = image};
    for (; image->premultiplied != premultiplied && job.level < image->levels; job.level++) {
        parallel_for(image_texel_count(image, job.level), TEXELS_PER_TASK, scale_by_alpha, &job);
    }
    image->premultiplied = premultiplied;
}

void image_unpremultiply(Image *image) {
    set_premultiplied(image, false);
}

void image_premultiply(Image *image) {
    set_premultiplied(image, true);
}

void image_to_halves(Image *image) {
    for (uint32_t level = 0; level < image->levels; level++) {
        uint8_t *data = image->data[level];
        const size_t count = 4 * image_texel_count(image, level);
        for (size_t i = 0; i < count; i++) {
            float value;
            memcpy(&value, data + i * sizeof value, sizeof value);
            const uint16_t half = float_to_half(value);
            memcpy(data + i * sizeof half, &half, sizeof half);
        }
    }
    image->format = FORMAT_RGBA16F;
}

void image_drop_channels(Image *image, uint32_t channels) {
    const PixelFormat format = format_with(format_component(image->format), channels);
    const size_t stride = format_info(image->format)->block_bytes;
    const size_t kept = format_info(format)->block_bytes;
    for (uint32_t level = 0; kept < stride && level < image->levels; level++) {
        uint8_t *data = image->data[level];
        const size_t count = image_texel_count(image, level);
        for (size_t i = 0; i < count; i++) {
            for (size_t byte = 0; byte < kept; byte++) {
                data[i * kept + byte] = data[i * stride + byte];
            }
        }
    }
    image->format = format;
    memcpy(image->swizzle + channels, &"r001"[channels], 4 - channels);
}
