#include "image/swizzle.h"

#include "os/parallel.h"

#include <string.h>

enum { TEXELS_PER_TASK = 1 << 16 };

// A channel of the result is `offset + factor * texel[source]`, where an offset of 1 is the largest
// value.
typedef struct ChannelPick {
    size_t source;
    int32_t offset, factor;
} ChannelPick;

typedef struct Swizzling {
    PixelFormat format;
    uint8_t *texels;
    ChannelPick picks[4];
} Swizzling;

static ChannelPick pick_of(char letter) {
    const size_t index = (size_t)(strchr(SWIZZLE_LETTERS, letter) - SWIZZLE_LETTERS);
    if (g_ascii_isdigit(letter)) {
        return (ChannelPick){.offset = letter == '1'};
    }
    const bool inverts = g_ascii_isupper(letter);
    return (ChannelPick){.source = index % 4, .offset = inverts, .factor = inverts ? -1 : 1};
}

void image_add_swizzle(Image *image, const char *swizzle) {
    char combined[4];
    for (size_t c = 0; c < 4; c++) {
        combined[c] =
            g_ascii_isdigit(swizzle[c]) ? swizzle[c] : image->swizzle[pick_of(swizzle[c]).source];
    }
    memcpy(image->swizzle, combined, sizeof combined);
}

#define SWIZZLE_TEXELS(Type, one)                                                                  \
    for (size_t i = begin; i < end; i++) {                                                         \
        Type old[4], new[4];                                                                       \
        memcpy(old, job->texels + i * sizeof old, sizeof old);                                     \
        for (size_t c = 0; c < 4; c++) {                                                           \
            new[c] = (Type)((Type)picks[c].offset * (one) +                                        \
                            (__typeof__(one))picks[c].factor * old[picks[c].source]);              \
        }                                                                                          \
        memcpy(job->texels + i * sizeof new, new, sizeof new);                                     \
    }

static void swizzle_texels(void *context, size_t begin, size_t end) {
    const Swizzling *job = context;
    ChannelPick picks[4];
    memcpy(picks, job->picks, sizeof picks);
    switch (job->format) {
    case FORMAT_RGBA8: SWIZZLE_TEXELS(uint8_t, UINT8_MAX) break;
    case FORMAT_RGBA16: SWIZZLE_TEXELS(uint16_t, UINT16_MAX) break;
    default: SWIZZLE_TEXELS(float, 1.0F)
    }
}

void image_apply_swizzle(const Image *image, const char *swizzle) {
    Swizzling job = {.format = image->format};
    for (size_t c = 0; c < 4; c++) {
        job.picks[c] = pick_of(swizzle[c]);
    }
    for (uint32_t level = 0; level < image->levels; level++) {
        job.texels = image->data[level];
        parallel_for(image_texel_count(image, level), TEXELS_PER_TASK, swizzle_texels, &job);
    }
}
