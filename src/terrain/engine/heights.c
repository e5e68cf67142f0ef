#include "terrain/engine/heights.h"

#include "codec/save.h"
#include "terrain/texels.h"

// Unity takes only squares of 2^n + 1 samples, within these.
enum { LEAST_RAW_CELLS = 32, MOST_RAW_CELLS = 4096 };

// In all three channels, since Godot 3 reads no EXR that lacks red.
static bool write_exr(const Image *source, float white, const char *path, Error *error) {
    g_auto(Image) metres = {.width = source->width,
                            .height = source->height,
                            .format = FORMAT_RGB32F,
                            .color_space = COLOR_SPACE_LINEAR,
                            .usage = USAGE_DATA};
    if (!image_allocate(&metres, error)) {
        return FAIL_IN(error, "%s", path);
    }
    float *out = (float *)metres.data[0];
    for (size_t i = 0; i < image_texel_count(source, 0); i++, out += 3) {
        out[0] = out[1] = out[2] = channel_load(source->format, source->data[0], i, 0) * white;
    }
    return image_save(&metres, path, &(SaveOptions){.container = CONTAINER_EXR}, error);
}

// It spans black to white, so a 16-bit heightmap of such a size keeps its very numbers.
static bool write_raw(const Image *source, float white, const char *path, RawHeights *raw,
                      Error *error) {
    uint32_t cells = LEAST_RAW_CELLS;
    while (cells + 1 < MAX(source->width, source->height) && cells < MOST_RAW_CELLS) {
        cells *= 2;
    }
    const ValueRange range = image_value_range(source);
    const float black_end = range.least * white + 0.0F, white_end = range.most * white + 0.0F;
    *raw = (RawHeights){cells + 1, MIN(black_end, white_end), MAX(black_end, white_end)};
    AtomicFile file;
    if (!atomic_file_open(&file, path, error)) {
        return false;
    }
    g_autofree uint16_t *row = g_new(uint16_t, raw->side);
    for (uint32_t y = 0; y <= cells; y++) {
        for (uint32_t x = 0; x <= cells; x++) {
            const float value = texel_sample(source, (double)x * (source->width - 1) / cells,
                                             (double)y * (source->height - 1) / cells)
                                    .c[0];
            const float share = clamp_unit((value - range.least) / (range.most - range.least));
            row[x] = GUINT16_TO_LE((uint16_t)lrintf((white < 0 ? 1 - share : share) * UINT16_MAX));
        }
        fwrite(row, sizeof *row, raw->side, file.stream);
    }
    return atomic_file_commit(&file, error);
}

// A texel for each corner of the mesh, as a level terrain would wear it: red is +X, and green -Z.
static bool write_normals(const Ground *ground, const char *path, Error *error) {
    g_auto(Image) image = {.width = ground->cells[0] + 1,
                           .height = ground->cells[1] + 1,
                           .format = FORMAT_RGB8,
                           .color_space = COLOR_SPACE_LINEAR,
                           .usage = USAGE_NORMAL};
    if (!image_allocate(&image, error)) {
        return FAIL_IN(error, "%s", path);
    }
    g_autofree Float4 *corners = ground_corners(ground);
    for (size_t i = 0; i < ground_corner_count(ground); i++) {
        const float normal[] = {corners[i][0], -corners[i][2], corners[i][1]};
        for (size_t c = 0; c < 3; c++) {
            image.data[0][3 * i + c] = (uint8_t)(128 + 127.49F * normal[c]);
        }
    }
    return image_save(&image, path, &(SaveOptions){.container = CONTAINER_PNG}, error);
}

bool engine_write_heights(const EngineFiles *files, const TerrainMaps *maps, RawHeights *raw,
                          Error *error) {
    const Terrain *terrain = &maps->terrain;
    g_auto(Image) source = {.width = 2, .height = 2, .format = FORMAT_RGBA8};
    if (terrain->heightmap ? !terrain_heightmap_load(terrain->heightmap, NULL, &source, error)
                           : !image_allocate(&source, error)) {
        return false;
    }
    if (!terrain->heightmap) {
        memset(source.data[0], 0, image_surface_size(&source, 0));
    }
    return write_exr(&source, terrain->height, files->terrain.heightmap, error) &&
           write_raw(&source, terrain->height, files->raw_heights, raw, error) &&
           write_normals(&maps->ground, files->ground_normals, error);
}
