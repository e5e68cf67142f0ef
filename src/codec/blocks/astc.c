#include "codec/blocks/astc.h"

#include "os/parallel.h"

#include <astc_shim.h>
#include <math.h>

// A band keeps every core busy, and is short enough for the progress bar.
enum { BLOCKS_PER_BAND = 8192 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AstcCodec, astc_destroy)

// Whole rows of blocks of one surface.
typedef struct AstcBand {
    AstcCodec *codec;
    AstcSurface surface;
} AstcBand;

static void run_thread(void *context, size_t begin, G_GNUC_UNUSED size_t end) {
    const AstcBand *band = context;
    astc_run(band->codec, &band->surface, (uint32_t)begin);
}

// The library's colour for an error is magenta, or NaN in floats. Only such blocks need a look.
static bool is_sound(const AstcBand *band, PixelFormat format) {
    const FormatInfo *info = format_info(format);
    const size_t across = format_blocks_across(format, band->surface.width);
    for (size_t i = 0; i < band->surface.blocks_size / info->block_bytes; i++) {
        const size_t corner = 4 * (i / across * info->block_height * band->surface.width +
                                   i % across * info->block_width);
        const uint8_t *bytes = (const uint8_t *)band->surface.texels + corner;
        const bool is_suspect = info->is_float
                                    ? isnan(((const float *)band->surface.texels)[corner])
                                    : MIN(bytes[0], bytes[2]) >= 254 && bytes[1] == 0;
        if (is_suspect &&
            !astc_block_is_valid(band->codec, band->surface.blocks + i * info->block_bytes)) {
            return false;
        }
    }
    return true;
}

// From the texel row `top` of a surface, which counts through every layer and face.
static AstcSurface band_at(const Image *plain, const Image *blocks, uint32_t level, size_t surface,
                           uint32_t top) {
    const FormatInfo *info = format_info(blocks->format);
    const uint32_t width = level_extent(plain->width, level);
    const uint32_t across = format_blocks_across(blocks->format, width);
    const uint32_t height = MIN(MAX(BLOCKS_PER_BAND / across, 1U) * info->block_height,
                                level_extent(plain->height, level) - top);
    const size_t texel_row = (size_t)width * format_info(plain->format)->block_bytes;
    const size_t block_row = (size_t)across * info->block_bytes;
    return (AstcSurface){
        .texels = plain->data[level] + surface * image_surface_size(plain, level) + top * texel_row,
        .width = width,
        .height = height,
        .blocks = blocks->data[level] + surface * image_surface_size(blocks, level) +
                  top / info->block_height * block_row,
        .blocks_size = format_blocks_down(blocks->format, height) * block_row};
}

static bool run(const Image *plain, const Image *blocks, AstcWork work, const Listener *listener,
                Error *error) {
    const FormatInfo *info = format_info(blocks->format);
    const AstcRange range = blocks->color_space == COLOR_SPACE_SRGB ? ASTC_SRGB : ASTC_LINEAR;
    const AstcSetup setup = {.block_width = info->block_width,
                             .block_height = info->block_height,
                             .threads = (uint32_t)parallel_thread_count(),
                             .range = info->is_float ? ASTC_HDR : range,
                             .work = work};
    g_autoptr(AstcCodec) codec = astc_create(&setup);
    if (!codec) {
        return FAIL(error, "out of memory");
    }
    size_t done = 0;
    for (uint32_t level = 0; level < plain->levels; level++) {
        for (size_t i = 0; i < (size_t)image_layer_count(plain, level) * plain->faces; i++) {
            for (uint32_t top = 0; top < level_extent(plain->height, level);) {
                AstcBand band = {codec, band_at(plain, blocks, level, i, top)};
                parallel_for(setup.threads, 1, run_thread, &band);
                astc_reset(codec);
                if (work == ASTC_DECODE && !is_sound(&band, blocks->format)) {
                    return FAIL(error,
                                "level %u has a block that is not valid %s: the file is damaged, "
                                "or holds HDR and does not say so",
                                level, info->name);
                }
                top += band.surface.height;
                done += band.surface.blocks_size;
                listener_progress(listener, "encoding", (double)done / (double)image_size(blocks));
            }
        }
    }
    return true;
}

bool astc_encode(const Image *plain, const Image *blocks, Effort effort, const Listener *listener,
                 Error *error) {
    return run(plain, blocks, effort == EFFORT_BEST ? ASTC_ENCODE_THOROUGH : ASTC_ENCODE_FAST,
               listener, error);
}

bool astc_decode(const Image *blocks, const Image *plain, Error *error) {
    return run(plain, blocks, ASTC_DECODE, NULL, error);
}
