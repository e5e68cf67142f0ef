#include "jobs/conversion.h"

#include "os/file.h"
#include "prepare/for_gpu.h"
#include "prepare/prepare.h"

static bool output_is_an_input(const Recipe *recipe) {
    const char *inputs[RECIPE_MOST_INPUTS];
    bool found = false;
    for (size_t i = recipe_inputs(recipe, inputs); i-- > 0;) {
        found |= file_is_same(recipe->output, inputs[i]);
    }
    return found;
}

bool conversion_run(const Recipe *recipe, GBytes *embedded, Existing existing,
                    const Listener *listener, Conversion *conversion, Error *error) {
    Prepared prepared;
    SaveOptions options = {.zstd = recipe->zstd,
                           .quality = recipe->quality,
                           .existing = existing,
                           .listener = listener};
    if (!container_for_path(recipe->output, &options.container, error) ||
        !recipe_prepare(recipe, (GBytes *[CUBE_FACES]){embedded}, listener, &prepared, error)) {
        return false;
    }
    g_auto(Image) image = prepared.image;
    const bool replaces_input = output_is_an_input(recipe);
    const int64_t start = g_get_monotonic_time();
    if (!image_save(&image, recipe->output, &options, error)) {
        return false;
    }
    const double writing_ms = (double)(g_get_monotonic_time() - start) / 1000;
    *conversion = (Conversion){.decode_ms = prepared.decode_ms,
                               .mips_ms = prepared.mips_ms,
                               .encode_ms = prepared.encode_ms + writing_ms,
                               .gpu_bytes_before = prepared.source_bytes,
                               .gpu_bytes_after = gpu_bytes_of(image)};
    if (replaces_input && prepared.lost) {
        listener_warn(listener, "%s: the input is replaced, and has lost %s", recipe->output,
                      prepared.lost);
    }
    return true;
}
