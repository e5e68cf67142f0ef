#include "terrain/splat_file.h"

#include "base/text.h"
#include "codec/png_writer.h"
#include "image/convert.h"
#include "mip/texel.h"
#include "os/file.h"
#include "os/links.h"
#include "os/path.h"

#include <libdeflate.h>
#include <string.h>

Fingerprint splat_fingerprint(const Image *splat) {
    if (!splat->data[0]) {
        return (Fingerprint){0};
    }
    return (Fingerprint){.width = splat->width,
                         .height = splat->height,
                         .format = splat->format,
                         .checksum =
                             libdeflate_crc32(0, splat->data[0], image_surface_size(splat, 0))};
}

bool splats_match(const Image *splats, const Fingerprint *prints) {
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        if (!fingerprint_equal(splat_fingerprint(&splats[i]), prints[i])) {
            return false;
        }
    }
    return true;
}

bool splats_are_alike(const Image *a, const Image *b) {
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        if (a[i].width != b[i].width || a[i].height != b[i].height || a[i].format != b[i].format) {
            return false;
        }
    }
    return true;
}

bool splats_check_paintable(const Terrain *terrain, Error *error) {
    if (terrain->splat_count == 0) {
        return FAIL(error,
                    "painting needs a file of its own in terrain.splat for every four layers");
    }
    if (terrain->splat_count > 1 && file_is_same(terrain->splats[0], terrain->splats[1])) {
        return FAIL(error,
                    "%s and %s are the same file, so saving one would undo the other; painting "
                    "needs a file of its own in terrain.splat for every four layers",
                    terrain->splats[0], terrain->splats[1]);
    }
    for (uint32_t i = 0; i < terrain->splat_count; i++) {
        if (!file_has_extension(terrain->splats[i], ".png")) {
            return FAIL(
                error,
                "%s: only PNG splat maps can be painted; make one with `mipwalk convert --usage "
                "data` and name it in the scene",
                terrain->splats[i]);
        }
    }
    return true;
}

bool splats_check_writable(const Terrain *terrain, Error *error) {
    for (uint32_t i = 0; i < terrain->splat_count; i++) {
        if (!atomic_file_check(terrain->splats[i], error)) {
            return false;
        }
    }
    return true;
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
    const bool alpha = maps->splat_has_alpha[index] ||
                       maps->terrain.layer_count > index * 4 + ALPHA ||
                       !image_channel_is_empty(image, ALPHA);
    SplatRows rows = {image, alpha ? 4 : 3};
    const RowSource source = {.width = image->width,
                              .height = image->height,
                              .has_alpha = alpha,
                              .sixteen_bits = image->format == FORMAT_RGBA16,
                              .fill = copy_rows,
                              .context = &rows};
    return atomic_file_open(file, path, error) &&
           (png_write_rows(&source, file->stream, error) || FAIL_IN(error, "%s", path)) &&
           atomic_file_flush(file, error);
}

// With `stamps` it replaces files, and without it makes new ones.
static bool write_all(const TerrainMaps *maps, const uint64_t *stamps, Error *error) {
    const Terrain *terrain = &maps->terrain;
    AtomicFile files[TERRAIN_MAX_SPLATS] = {0};
    bool done = true;
    for (uint32_t i = 0; done && i < terrain->splat_count; i++) {
        done = splat_stage(maps, i, &files[i], error);
    }
    // Compressing a large map takes long enough for someone else to save.
    for (uint32_t i = 0; done && stamps && i < terrain->splat_count; i++) {
        done = file_stamp(terrain->splats[i]) == stamps[i] ||
               FAIL(error, "%s: another program changed it just now", terrain->splats[i]);
    }
    done = done && atomic_file_commit_all(files, terrain->splat_count,
                                          stamps ? EXISTING_REPLACE : EXISTING_REFUSE, error);
    for (uint32_t i = 0; i < terrain->splat_count; i++) {
        atomic_file_discard(&files[i]);
    }
    return done;
}

bool splats_save(const TerrainMaps *maps, const uint64_t *stamps, Error *error) {
    return splats_check_paintable(&maps->terrain, error) && write_all(maps, stamps, error);
}

static const char *copy_name(const char *path, const char *folder, uint32_t number) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *moved = folder ? path_in(folder, name) : g_strdup(path);
    if (file_has_extension(moved, ".png")) {
        *strrchr(moved, '.') = 0;
    }
    g_autofree char *copy = g_strdup_printf("%s-copy%u.png", moved, number);
    return text_intern(copy);
}

Terrain splats_name_copies(const Terrain *terrain, const char *folder) {
    Terrain copies = *terrain;
    uint32_t number = 1;
    for (uint32_t i = 0; i < terrain->splat_count; i++) {
        const char *name = copy_name(terrain->splats[i], folder, number);
        while (name_is_taken(name) || (i > 0 && name == copies.splats[0])) {
            name = copy_name(terrain->splats[i], folder, ++number);
        }
        copies.splats[i] = name;
    }
    return copies;
}

bool splats_save_copies(const TerrainMaps *maps, const Terrain *copies, Error *error) {
    TerrainMaps renamed = *maps;
    renamed.terrain = *copies;
    return write_all(&renamed, NULL, error);
}
