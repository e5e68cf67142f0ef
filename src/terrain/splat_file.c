#include "terrain/splat_file.h"

#include "codec/png_writer.h"
#include "os/atomic_file.h"
#include "os/file.h"

#include <string.h>

bool splat_check_writable(const char *path, Error *error) {
    return file_has_extension(path, ".png") ||
           FAIL(error,
                "%s: only PNG splat maps can be painted; make one with `mipwalk convert --usage "
                "data` and name it in the scene",
                path);
}

typedef struct SplatRows {
    const Image *image;
    uint32_t channels;
} SplatRows;

static bool copy_rows(void *context, uint32_t first, uint32_t count, uint8_t *rows) {
    const SplatRows *splat = context;
    const size_t width = splat->image->width;
    const size_t stride = format_info(splat->image->format)->block_bytes;
    const size_t kept = stride / 4 * splat->channels;
    for (size_t i = 0; i < width * count; i++) {
        memcpy(rows + i * kept, splat->image->data[0] + (first * width + i) * stride, kept);
    }
    return true;
}

bool splat_stage(const TerrainMaps *maps, uint32_t index, AtomicFile *file, Error *error) {
    const char *path = maps->terrain.splats[index];
    const Image *image = &maps->splats[index];
    const bool alpha = maps->splat_has_alpha[index] || maps->terrain.layer_count > index * 4 + 3;
    SplatRows rows = {image, alpha ? 4 : 3};
    const RowSource source = {.width = image->width,
                              .height = image->height,
                              .has_alpha = alpha,
                              .sixteen_bits = image->format == FORMAT_RGBA16,
                              .fill = copy_rows,
                              .context = &rows};
    return splat_check_writable(path, error) && atomic_file_open(file, path, error) &&
           (png_write_rows(&source, file->stream, error) || FAIL_IN(error, "%s", path)) &&
           atomic_file_flush(file, error);
}

bool splats_save(const TerrainMaps *maps, Error *error) {
    AtomicFile files[TERRAIN_MAX_SPLATS] = {0};
    bool done = true;
    for (uint32_t i = 0; i < maps->terrain.splat_count; i++) {
        done = done && splat_stage(maps, i, &files[i], error);
    }
    done =
        done && atomic_file_commit_all(files, maps->terrain.splat_count, EXISTING_REPLACE, error);
    for (uint32_t i = 0; i < maps->terrain.splat_count; i++) {
        atomic_file_discard(&files[i]);
    }
    return done;
}
