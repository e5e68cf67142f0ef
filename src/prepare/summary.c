#include "prepare/summary.h"

#include "base/text.h"
#include "codec/animation.h"
#include "codec/decode.h"
#include "image/convert.h"
#include "material/texture_set.h"
#include "os/queue.h"
#include "prepare/for_gpu.h"
#include "prepare/pixels.h"
#include "prepare/preset.h"

#include <string.h>

const char *const ALPHA_USE_NAMES[] = {"none", "opaque", "cutout", "translucent", "unknown"};

static bool has_partial_alpha(const Image *image) {
    const size_t count = image_texel_count(image, 0);
    const void *data = image->data[0];
    for (size_t i = 3; i < count * 4; i += 4) {
        const float alpha = image->format == FORMAT_RGBA8 ? ((const uint8_t *)data)[i] / 255.0F
                            : image->format == FORMAT_RGBA16
                                ? ((const uint16_t *)data)[i] / 65535.0F
                                : ((const float *)data)[i];
        if (alpha > 0 && alpha < 1) {
            return true;
        }
    }
    return false;
}

AlphaUse alpha_use_of(const Image *pixels) {
    return !image_is_translucent(pixels) ? ALPHA_USE_OPAQUE
           : has_partial_alpha(pixels)   ? ALPHA_USE_TRANSLUCENT
                                         : ALPHA_USE_CUTOUT;
}

Summary summary_of(const Image *decoded) {
    Summary summary = {.image = *decoded, .gpu_bytes = gpu_bytes_of(*decoded)};
    memset(summary.image.data, 0, sizeof decoded->data);
    return summary;
}

const char *color_space_name(const Image *image) {
    return image->color_space == COLOR_SPACE_SRGB ? "srgb" : "linear";
}

char *summary_colors(const Summary *summary) {
    const Image *image = &summary->image;
    return image->profile && image->profile->name
               ? text_printable(image->profile->name)
               : g_strconcat(color_space_name(image),
                             image->origin.states_color_space ? "" : " (assumed)", NULL);
}

// Turns the image into plain pixels to see.
static AlphaUse find_alpha_use(Image *image) {
    Error unused; // the rest is worth knowing even if the decoded blocks are over the limit
    if (image->swizzle[3] == '1') {
        return ALPHA_USE_NONE;
    }
    if (!image_keep(image, (ImagePart){0, IMAGE_ALL, IMAGE_ALL}, &unused) ||
        !pixels_from_image(image, &unused)) {
        return ALPHA_USE_UNKNOWN;
    }
    return alpha_use_of(image);
}

static bool foresee_preset(Recipe recipe, const Image *image, const Listener *listener,
                           Summary *summary, Error *error) {
    if (!preset_settle(&recipe, image, true, listener, error)) {
        return false;
    }
    summary->preset_format = recipe.format ? recipe.format->format : image->format;
    summary->preset_bytes = preset_bytes(&recipe, image);
    return true;
}

static bool summarise(const Recipe *recipe, GBytes *embedded, const Listener *listener,
                      Summary *summary, Error *error) {
    const char *path = recipe->paths[0];
    g_auto(Image) image = {0};
    g_autoptr(GBytes) file = image_read(path, embedded, (Allowance){0}, &image, error);
    if (!file) {
        return false;
    }
    origin_warn(&image.origin, path, listener);
    g_autoptr(Animation) animation = image_is_animated(&image) ? animation_open(file, error) : NULL;
    if (image_is_animated(&image) && !animation) {
        return FAIL_IN(error, "%s", path);
    }
    *summary = summary_of(&image);
    if (recipe->preset != PRESET_NONE &&
        !foresee_preset(*recipe, &image, listener, summary, error)) {
        return FAIL_IN(error, "%s", path);
    }
    summary->alpha = find_alpha_use(&image);
    return true;
}

bool summary_load(const char *path, GBytes *embedded, const Listener *listener, Summary *summary,
                  Error *error) {
    const Recipe recipe = recipe_for_pixels(path);
    return summarise(&recipe, embedded, listener, summary, error);
}

typedef struct Summarising {
    const FileSummary *first;
    Preset preset;
    const MapName *names; // one for each file, with a preset
    const Listener *listener;
} Summarising;

static void summarise_file(void *context, void *item) {
    const Summarising *job = context;
    FileSummary *file = item;
    Recipe recipe = recipe_for_file(file->path, NULL);
    recipe.preset = job->preset;
    recipe.named = job->names ? job->names[file - job->first].role : recipe.named;
    job_expect_copies(2); // level 0 is copied, to be looked at
    Error error;
    if (!summarise(&recipe, NULL, job->listener, &file->summary, &error)) {
        file->failure = g_strdup(error.text);
    }
    job_release();
}

static void clear_file(void *item) {
    g_free(((FileSummary *)item)->failure);
}

GArray *summaries_load(const GPtrArray *paths, Preset preset, const Listener *listener) {
    GArray *files = g_array_new(FALSE, TRUE, sizeof(FileSummary));
    g_array_set_clear_func(files, clear_file);
    g_array_set_size(files, paths->len);
    g_autofree MapName *names =
        preset == PRESET_NONE ? NULL
                              : texture_names_find((const char *const *)paths->pdata, paths->len);
    Summarising job = {.first = (const FileSummary *)files->data,
                       .preset = preset,
                       .names = names,
                       .listener = listener};
    g_autoptr(JobGroup) jobs = job_group_create(PRIORITY_NORMAL, &job);
    for (uint32_t i = 0; i < paths->len; i++) {
        FileSummary *file = &g_array_index(files, FileSummary, i);
        file->path = paths->pdata[i];
        job_group_add(jobs, summarise_file, file);
    }
    job_group_finish(jobs, listener, "reading");
    return files;
}
