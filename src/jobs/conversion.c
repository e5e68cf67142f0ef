#include "jobs/conversion.h"

#include "codec/decode.h"
#include "codec/encode.h"
#include "image/convert.h"
#include "os/atomic_file.h"
#include "prepare/pixels.h"

#include <string.h>

typedef struct Job {
    const Conversion *request;
    SaveOptions save;
    Image image;
    Image blocks;   // the input's own, if they can go to the output without being encoded again
    uint32_t level; // of `image`, the first to write
    bool has_alpha;
} Job;

static bool is_png(const Job *job) {
    return job->save.container == CONTAINER_PNG;
}

// The channels that the output's format keeps.
static uint32_t channel_count(const Job *job) {
    const int32_t format = job->request->format;
    return format < 0 ? 4 : format_info((PixelFormat)format)->channels;
}

static bool check_output(Job *job, Error *error) {
    const Conversion *request = job->request;
    if (!container_for_path(request->output, &job->save.container, error)) {
        return false;
    }
    if (request->zstd && job->save.container != CONTAINER_KTX2) {
        return FAIL(error, "%s: --zstd is only for .ktx2 files", request->output);
    }
    if (is_png(job) && request->format >= 0 && format_is_compressed((PixelFormat)request->format)) {
        return FAIL(error, "%s: a PNG cannot hold %s; write a .dds or .ktx2 file", request->output,
                    format_info((PixelFormat)request->format)->name);
    }
    // An output that can't be written should fail now, not after minutes of work.
    AtomicFile trial;
    const bool is_writable = atomic_file_open(&trial, request->output, error);
    atomic_file_discard(&trial);
    return is_writable;
}

static uint32_t first_by_default(const Job *job, uint32_t index, uint32_t count, const char *what) {
    if (index != IMAGE_ALL || count == 1) {
        return index;
    }
    listener_warn(job->save.listener, "%s: writing the first of %u %ss; choose one with --%s",
                  job->request->input, count, what, what);
    return 0;
}

static bool choose_surfaces(Job *job, Error *error) {
    const Conversion *request = job->request;
    Image *image = &job->image;
    ImagePart part = {request->rebuild_mips ? 0 : IMAGE_ALL, request->part.layer,
                      request->part.face};
    if (is_png(job)) {
        part.face = first_by_default(job, part.face, image->faces, "face");
    }
    if (is_png(job) || image->volume) {
        part.layer = first_by_default(job, part.layer, image->layers, "layer");
    }
    job->level = request->part.level == IMAGE_ALL ? 0 : request->part.level;
    // A volume's smaller levels mix its slices, so a slice of any level gets a chain of its own.
    if (image->volume && !request->rebuild_mips) {
        part.level = image->levels > 1 ? job->level : 0;
        job->level -= part.level;
    }
    return image_keep(image, part, error);
}

static void state_meaning(Job *job) {
    Image *image = &job->image;
    if (job->request->usage >= 0) {
        image_set_usage(image, (Usage)job->request->usage);
    } else if (channel_count(job) < 3 && image->usage == USAGE_COLOR) {
        image_set_usage(image, USAGE_DATA); // BC4 and BC5 have no sRGB form
    }
    job->has_alpha = image->swizzle[3] != '1';
}

// Encoding blocks a second time would only lose more.
static bool set_blocks_aside(Job *job, Error *error) {
    const Conversion *request = job->request;
    const Image *image = &job->image;
    const bool is_unchanged = !request->flip_y && !request->mips.pad_edges && !image->flip_x &&
                              !image->flip_y && !image->premultiplied &&
                              strncmp(image->swizzle, "rgba", channel_count(job)) == 0;
    return !is_unchanged || !format_is_compressed(image->format) ||
           (int32_t)image->format != request->format ||
           image_extract(image, (ImagePart){IMAGE_ALL, IMAGE_ALL, IMAGE_ALL}, &job->blocks, error);
}

static bool make_pixels(Job *job, Error *error) {
    Image *image = &job->image;
    if (!choose_surfaces(job, error)) {
        return false;
    }
    state_meaning(job);
    if (!set_blocks_aside(job, error)) {
        return false;
    }
    image->flip_y ^= job->request->flip_y;
    if (!pixels_from_image(image, error)) {
        return false;
    }
    if (!job->has_alpha || channel_count(job) == 4) {
        return true;
    }
    // An alpha that won't be written must not weigh the mips.
    image_unpremultiply(image);
    image->swizzle[3] = '1';
    return image_to_working_format(image, error);
}

// Goes on from the file's smallest level down to 1 x 1.
static bool complete_chain(Image *image, const MipOptions *options, Error *error) {
    const uint32_t last = image->levels - 1;
    MipOptions as_it_is = *options;
    as_it_is.pad_edges = false;
    g_auto(Image) tail = {0};
    if (!image_extract(image, (ImagePart){last, IMAGE_ALL, IMAGE_ALL}, &tail, error) ||
        !mip_build_chain(&tail, &as_it_is, error)) {
        return false;
    }
    for (uint32_t level = 1; level < tail.levels; level++) {
        image->data[image->levels++] = g_steal_pointer(&tail.data[level]);
    }
    return true;
}

static bool make_levels(Job *job, Error *error) {
    const MipOptions *options = &job->request->mips;
    const uint32_t level = job->level;
    Image *image = &job->image;
    if (image->levels == 1 && (level > 0 || !is_png(job))) {
        if (!mip_build_chain(image, options, error)) {
            return false;
        }
    } else if ((!is_png(job) && !complete_chain(image, options, error)) ||
               (options->pad_edges &&
                !mip_pad_edges(image, options->wrap_u, options->wrap_v, error))) {
        return false;
    }
    if (is_png(job) || level >= image->levels) {
        return image_keep(image, (ImagePart){level, IMAGE_ALL, IMAGE_ALL}, error);
    }
    for (uint32_t i = 0; i < level; i++) {
        image_drop_largest_level(image);
        image_drop_largest_level(&job->blocks);
    }
    return true;
}

static void warn_of_clipping(const Job *job) {
    const Image *image = &job->image;
    const size_t count =
        image->format == FORMAT_RGBA32F ? image_level_size(image, 0) / sizeof(float) : 0;
    float least = 0, most = 1;
    for (size_t i = 0; i < count; i++) {
        const float value = ((const float *)image->data[0])[i];
        least = MIN(least, value);
        most = MAX(most, value);
    }
    if (least < 0 || most > 1) {
        listener_warn(job->save.listener, "%s: values from %.4g to %.4g are clipped to 0 to 1",
                      job->request->input, least, most);
    }
}

static bool make_output(Job *job, Error *error) {
    Image *image = &job->image;
    const int32_t format = job->request->format;
    const bool stays_deep = is_png(job) && format < 0 && image->format != FORMAT_RGBA8;
    image_unpremultiply(image);
    warn_of_clipping(job);
    if (!image_convert(image, stays_deep ? FORMAT_RGBA16 : FORMAT_RGBA8,
                       image->usage == USAGE_COLOR ? COLOR_SPACE_SRGB : COLOR_SPACE_LINEAR,
                       error)) {
        return false;
    }
    if (format < 0) {
        image_drop_channels(image, is_png(job) && !job->has_alpha ? 3 : 4);
        return true;
    }
    if (!image_encode(image, (PixelFormat)format, job->save.listener, error)) {
        return false;
    }
    for (uint32_t level = 0; level < job->blocks.levels; level++) {
        memcpy(image->data[level], job->blocks.data[level], image_level_size(image, level));
    }
    return true;
}

static double lap_ms(int64_t *start) {
    const int64_t before = *start;
    *start = g_get_monotonic_time();
    return (double)(*start - before) / 1000;
}

static bool run(Job *job, ConversionTimes *times, Error *error) {
    const char *input = job->request->input;
    int64_t clock = g_get_monotonic_time();
    if (!check_output(job, error) || !image_load(input, &job->image, error)) {
        return false;
    }
    bool ok = make_pixels(job, error);
    times->decode_ms = lap_ms(&clock);
    ok = ok && make_levels(job, error);
    times->mips_ms = lap_ms(&clock);
    if (!ok || !make_output(job, error)) {
        return FAIL_IN(error, "%s", input);
    }
    ok = image_save(&job->image, job->request->output, &job->save, error);
    times->encode_ms = lap_ms(&clock);
    return ok;
}

bool conversion_run(const Conversion *conversion, ConversionTimes *times, Error *error) {
    Job job = {.request = conversion,
               .save = {.zstd = conversion->zstd, .listener = conversion->mips.listener}};
    const bool done = run(&job, times, error);
    image_clear(&job.image);
    image_clear(&job.blocks);
    return done;
}
