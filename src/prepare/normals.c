#include "prepare/normals.h"

#include "image/swizzle.h"
#include "os/parallel.h"
#include "prepare/channels.h"
#include "prepare/pixels.h"

enum { TEXELS_PER_TASK = 1 << 16 };

// How far from 0 or 1 a channel may stray, and still be unused.
static const float IDLE = 0.1F;

const char *normals_swizzle(const Image *image) {
    return normals_swizzle_from(image, image->format);
}

const char *normals_swizzle_from(const Image *image, PixelFormat stored) {
    if (image->swizzle[2] == '0') {
        return "rg0a";
    }
    g_auto(Image) sample = {0};
    if (!pixels_sample_rows(image, &sample)) {
        return NULL;
    }
    const size_t count = image_texel_count(&sample, 0);
    float least_red = 1, most_red = 0, most_blue = 0;
    size_t unit = 0;
    for (size_t i = 0; i < count; i++) {
        const Texel texel = texel_load(sample.format, sample.data[0], i);
        least_red = MIN(least_red, texel.c[0]);
        most_red = MAX(most_red, texel.c[0]);
        most_blue = MAX(most_blue, fabsf(texel.c[2]));
        unit += fabsf(texel.c[2] - implied_blue(texel)) < IDLE;
    }
    if (image_is_translucent(&sample)) {
        // DXT5nm fills red, or repeats Y. ASTC and Basis Universal tools repeat X.
        const bool is_grey = image_is_grey(&sample);
        if (is_grey && stored != FORMAT_BC3) {
            return "ra01";
        }
        // NVIDIA's flag is on its plain normal maps too.
        if (is_grey || least_red > 1 - IDLE || most_red < IDLE ||
            (image->origin.is_dxt5nm && 2 * unit < count)) {
            return "ag01";
        }
    }
    return most_blue < IDLE ? "rg0a" : NULL;
}

// A texture file can keep blocks whose X and Y are in their places.
static bool keeps_blocks(const Preparation *work, const char *swizzle) {
    const WritableFormat *asked = work->recipe->format;
    return g_str_has_prefix(swizzle, "rg") && format_is_compressed(work->image->format) &&
           preparation_is_for(work, DESTINATION_FILE) &&
           container_holds(work->container, work->image->format) &&
           (!asked || asked->format == work->image->format);
}

void normals_settle(Preparation *work) {
    const Recipe *recipe = work->recipe;
    const bool is_slot = recipe->role == ROLE_NORMALS;
    if (!is_slot && (recipe->role != ROLE_COLOR || recipe->usage != USAGE_NORMAL)) {
        return;
    }
    const char *swizzle =
        swizzle_fetches_normals(recipe->swizzle) ? NULL : normals_swizzle(work->image);
    if (swizzle && !keeps_blocks(work, swizzle)) {
        image_add_swizzle(work->image, swizzle);
        work->image->origin.lacks_blue = true;
        work->fills_blue = !is_slot; // for which the shader does it
    }
}

typedef struct BlueFilling {
    PixelFormat format;
    uint8_t *texels;
} BlueFilling;

static void fill_texels(void *context, size_t begin, size_t end) {
    const BlueFilling job = *(const BlueFilling *)context;
    for (size_t i = begin; i < end; i++) {
        channel_store(job.format, job.texels, i, 2,
                      implied_blue(texel_load(job.format, job.texels, i)));
    }
}

void normals_fill_blue(const Preparation *work) {
    const Image *image = work->image;
    for (uint32_t level = 0; work->fills_blue && level < image->levels; level++) {
        parallel_for(image_texel_count(image, level), TEXELS_PER_TASK, fill_texels,
                     &(BlueFilling){image->format, image->data[level]});
    }
}
