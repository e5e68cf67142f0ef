#include "mip/chain.h"

#include "mip/cascade.h"
#include "mip/coverage.h"
#include "mip/filtering.h"
#include "mip/pad.h"

static void free_mips(Image *image) {
    for (uint32_t level = 1; level < IMAGE_MAX_LEVELS; level++) {
        g_clear_pointer(&image->data[level], free);
    }
}

// `chain` shares level 0 with `image`, and owns the rest.
static bool allocate_chain(const Image *image, Image *chain, Error *error) {
    *chain = *image;
    chain->levels = full_level_count(image->width, image->height);
    chain->volume = false;
    memset(chain->data + 1, 0, sizeof chain->data - sizeof chain->data[0]);
    if (!image_check_limits(chain, error)) {
        return false;
    }
    for (uint32_t level = 1; level < chain->levels; level++) {
        if (!image_allocate_level(chain, level, error)) {
            free_mips(chain);
            return false;
        }
    }
    return true;
}

static bool filter_chain(const Image *chain, const MipOptions *options) {
    Cascade cascade = {
        .kernel = kernel_for(options),
        .coding = coding_for(chain, options),
        .wrap_u = surface_wrap(chain, options->wrap_u),
        .wrap_v = surface_wrap(chain, options->wrap_v),
    };
    bool ok = true;
    for (uint32_t level = 0; ok && level + 1 < chain->levels; level++) {
        ok =
            taps_init(&cascade.across[level], options->filter, level_extent(chain->width, level)) &&
            taps_init(&cascade.down[level], options->filter, level_extent(chain->height, level));
    }
    const uint32_t surfaces = chain->layers * chain->faces;
    for (uint32_t i = 0; ok && i < surfaces; i++) {
        listener_progress(options->listener, "building mips", (double)i / surfaces);
        const ImagePart part = {.layer = i / chain->faces, .face = i % chain->faces};
        ok = cascade_run(&cascade, part.layer, part.face) &&
             (!(options->keep_coverage > 0) || coverage_keep(chain, part, options->keep_coverage));
    }
    listener_progress(options->listener, "building mips", 1);
    for (uint32_t level = 0; level < chain->levels; level++) {
        taps_clear(&cascade.across[level]);
        taps_clear(&cascade.down[level]);
    }
    return ok;
}

// From the last level but one to `largest`.
static void pad_levels(const Image *image, uint32_t largest, Wrap wrap_u, Wrap wrap_v) {
    for (uint32_t level = image->levels - 1; level > largest; level--) {
        pad_level(image, level - 1, surface_wrap(image, wrap_u), surface_wrap(image, wrap_v));
    }
}

bool mip_build_chain(Image *image, const MipOptions *options, Error *error) {
    if (image->volume && image->layers > 1) {
        return FAIL(error, "mips can't be built for a volume; choose a slice with --layer");
    }
    if (options->filter == MIP_FILTER_DRIVER) {
        return FAIL(error, "the driver's mips exist only on the GPU; use box, kaiser or lanczos");
    }
    Image chain;
    if (!allocate_chain(image, &chain, error)) {
        return false;
    }
    if (!filter_chain(&chain, options)) {
        free_mips(&chain);
        return FAIL(error, "out of memory for the mips of a %u x %u image", image->width,
                    image->height);
    }
    if ((options->pad_edges || !options->naive_alpha) && alpha_hides_color(&chain)) {
        pad_levels(&chain, options->pad_edges ? 0 : 1, options->wrap_u, options->wrap_v);
    }
    free_mips(image);
    *image = chain;
    return true;
}

bool mip_pad_edges(Image *image, Wrap wrap_u, Wrap wrap_v, Error *error) {
    if (!alpha_hides_color(image)) {
        return true;
    }
    if (image->volume && image->layers > 1) {
        return FAIL(error, "a volume can't be padded; choose a slice with --layer");
    }
    // The smallest level has no next one to take colour from, so it gets a chain of its own.
    const uint32_t last = image->levels - 1;
    g_auto(Image) smallest = {0};
    const MipOptions options = {.wrap_u = wrap_u, .wrap_v = wrap_v, .pad_edges = true};
    if (!image_extract(image, (ImagePart){last, IMAGE_ALL, IMAGE_ALL}, &smallest, error) ||
        !mip_build_chain(&smallest, &options, error)) {
        return false;
    }
    free(image->data[last]);
    image->data[last] = g_steal_pointer(&smallest.data[0]);
    pad_levels(image, 0, wrap_u, wrap_v);
    return true;
}
