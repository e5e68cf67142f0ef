#include "prepare/sky.h"

#include "mip/texel.h"

// The sun has 1.6e9 candelas a square metre. A Radiance file holds infinity as about 1e38.
static const float BRIGHTEST = 1e11F;

static size_t mend_texels(Texel *texels, size_t count) {
    size_t mended = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_bad = false;
        for (size_t c = 0; c < ALPHA; c++) {
            if (!(fabsf(texels[i].c[c]) <= BRIGHTEST)) {
                texels[i].c[c] = i > 0 ? texels[i - 1].c[c] : 0;
                is_bad = true;
            }
        }
        mended += is_bad;
    }
    return mended;
}

void sky_mend(const Preparation *work) {
    const Image *image = work->image;
    size_t mended = 0;
    for (uint32_t level = 0; image->format == FORMAT_RGBA32F && level < image->levels; level++) {
        mended += mend_texels((Texel *)image->data[level], image_texel_count(image, level));
    }
    if (mended > 0) {
        listener_warn(work->listener,
                      "%s: NaN or infinity in %zu of its texels is replaced by a neighbour's value",
                      work->recipe->paths[0], mended);
    }
}
