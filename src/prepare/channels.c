#include "prepare/channels.h"

#include "image/convert.h"
#include "image/srgb.h"
#include "image/swizzle.h"
#include "mip/texel.h"

#include <string.h>

static char inverse_of(char letter) {
    static const char inverses[] = "RGBArgba10";
    return inverses[strchr(SWIZZLE_LETTERS, letter) - SWIZZLE_LETTERS];
}

void channels_foresee(Preparation *work) {
    const Recipe *recipe = work->recipe;
    char source[5];
    memcpy(source, work->image->swizzle, sizeof source);
    source[1] = recipe->flip_green ? inverse_of(source[1]) : source[1];
    memcpy(work->shape, source, sizeof work->shape);
    for (size_t c = 0; recipe->swizzle[0] && c < 4; c++) {
        const char letter = recipe->swizzle[c];
        const char picked = source[(strchr(SWIZZLE_LETTERS, letter) - SWIZZLE_LETTERS) % 4];
        work->shape[c] = g_ascii_isdigit(letter)   ? letter
                         : g_ascii_isupper(letter) ? inverse_of(picked)
                                                   : picked;
    }
}

static bool swizzles_late(const Preparation *work) {
    return work->image->usage == USAGE_NORMAL && !swizzle_fetches_normals(work->recipe->swizzle);
}

static void swizzle(const Preparation *work, const char *letters) {
    if (letters[0] && !g_str_equal(letters, "rgba")) {
        image_unpremultiply(work->image);
        image_apply_swizzle(work->image, letters);
    }
}

static void remove_matte(Image *image, Matte matte) {
    image_unpremultiply(image);
    const bool is_linear = image->format == FORMAT_RGBA32F;
    for (uint32_t level = 0; level < image->levels; level++) {
        const size_t count = image_texel_count(image, level);
        for (size_t i = 0; i < count; i++) {
            Texel texel = texel_load(image->format, image->data[level], i);
            for (size_t c = 0; c < ALPHA && texel.c[ALPHA] > 0 && texel.c[ALPHA] < 1; c++) {
                const float blended = is_linear ? linear_to_srgb(texel.c[c]) : texel.c[c];
                const float clean = matte_remove(matte, blended, texel.c[ALPHA]);
                channel_store(image->format, image->data[level], i, c,
                              is_linear ? srgb_to_linear(clean) : clean);
            }
        }
    }
}

void channels_change_before_mips(const Preparation *work) {
    if (work->recipe->matte != MATTE_NONE) {
        remove_matte(work->image, work->recipe->matte);
    }
    swizzle(work, work->recipe->flip_green ? "rGba" : "");
    swizzle(work, swizzles_late(work) ? "" : work->recipe->swizzle);
}

void channels_change_after_mips(const Preparation *work) {
    swizzle(work, swizzles_late(work) ? work->recipe->swizzle : "");
}
