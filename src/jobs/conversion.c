#include "jobs/conversion.h"

#include "os/file.h"
#include "prepare/prepare.h"

bool conversion_run(const Recipe *recipe, const Listener *listener, ConversionTimes *times,
                    Error *error) {
    Prepared prepared;
    SaveOptions options = {.zstd = recipe->zstd, .listener = listener};
    if (!container_for_path(recipe->output, &options.container, error) ||
        !recipe_prepare(recipe, NULL, listener, &prepared, error)) {
        return false;
    }
    g_auto(Image) image = prepared.image;
    const bool replaces_input = file_is_same(recipe->output, recipe->paths[0]);
    const int64_t start = g_get_monotonic_time();
    if (!image_save(&image, recipe->output, &options, error)) {
        return false;
    }
    const double writing_ms = (double)(g_get_monotonic_time() - start) / 1000;
    *times = (ConversionTimes){.decode_ms = prepared.decode_ms,
                               .mips_ms = prepared.mips_ms,
                               .encode_ms = prepared.encode_ms + writing_ms};
    if (replaces_input && prepared.lost) {
        listener_warn(listener, "%s: the input is replaced, and has lost %s", recipe->output,
                      prepared.lost);
    }
    return true;
}
