// mipwalk bake: flattens a terrain into one image, or publishes it as a model.
#include "base/limits.h"
#include "base/text.h"
#include "cli/report.h"
#include "jobs/bake_verify.h"
#include "model/file_kind.h"
#include "scene/load.h"
#include "stage/request.h"
#include "terrain/losses.h"

#include <stdio.h>

enum { DEFAULT_JPEG_QUALITY = 90 };

static const char *const FORMAT_NAMES[] = {"rgb8", "bc1", NULL};
static const PixelFormat FORMATS[] = {FORMAT_RGB8, FORMAT_BC1};

// A count is 0, and a choice UNSET, until its option is given.
typedef struct BakeSettings {
    uint32_t size, quality;
    int32_t format;
    bool jpeg, zstd, verify;
} BakeSettings;

static const Option OPTIONS[] = {
    {"size", "N", "texels along the longer side (2048); for .glb, of each chunk (1024)",
     option_count, offsetof(BakeSettings, size), (const uint32_t[]){1, LIMIT_IMAGE_SIDE}},
    {"jpeg", NULL, "embed JPEG in a .glb, not PNG", option_flag, offsetof(BakeSettings, jpeg),
     NULL},
    {"quality", "N", "of that JPEG, 1 to 100 (90)", option_count, offsetof(BakeSettings, quality),
     (const uint32_t[]){1, 100}},
    {"format", "rgb8|bc1", "the pixels of a .dds or .ktx2 (rgb8)", option_choice,
     offsetof(BakeSettings, format), FORMAT_NAMES},
    {"zstd", NULL, "compress a .ktx2 with Zstandard", option_flag, offsetof(BakeSettings, zstd),
     NULL},
    {"verify", NULL, "draw the terrain live and from OUT, and print the error", option_flag,
     offsetof(BakeSettings, verify), NULL},
    {0},
};

static bool choose_output(const BakeSettings *settings, const char *path, BakeOutput *output,
                          Error *error) {
    *output = (BakeOutput){
        .path = path, .format = FORMATS[MAX(settings->format, 0)], .zstd = settings->zstd};
    if (!bake_kind_for_path(path, &output->kind, error)) {
        return false;
    }
    if (settings->jpeg && output->kind != BAKE_GLB) {
        return FAIL(error, "%s: --jpeg is for .glb", path);
    }
    if (settings->quality && !settings->jpeg) {
        return FAIL(error, "%s: --quality needs --jpeg", path);
    }
    if (settings->format != UNSET && output->kind != BAKE_DDS && output->kind != BAKE_KTX2) {
        return FAIL(error, "%s: --format is for .dds and .ktx2", path);
    }
    if (settings->zstd && output->kind != BAKE_KTX2) {
        return FAIL(error, "%s: --zstd is for .ktx2", path);
    }
    if (settings->jpeg) {
        output->jpeg_quality = settings->quality ? settings->quality : DEFAULT_JPEG_QUALITY;
    }
    return true;
}

static Scene *load_terrain_scene(const char *path, Trail *trail, Error *error) {
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && file_kind(path) != FILE_KIND_SCENE) {
        error_set(error, "%s: is not a scene file; give the .json first, then the output", path);
        return NULL;
    }
    g_autoptr(Scene) scene = scene_load_noting(path, trail, &TERMINAL, error);
    if (scene && scene->terrain.layer_count == 0) {
        error_set(error, "%s: has no terrain to bake; mipwalk --new-terrain starts one", path);
        return NULL;
    }
    return g_steal_pointer(&scene);
}

static void print_summary(const Baker *baker, const char *path) {
    const Terrain *terrain = &baker->maps->terrain;
    const BakePlan *plan = &baker->plan;
    g_autofree char *name = text_printable(path);
    printf("%s: ", name);
    if (plan->per_chunk) {
        const uint32_t chunks = terrain->chunks[0] * terrain->chunks[1];
        printf("%u chunk%s of ", chunks, chunks == 1 ? "" : "s");
    }
    printf("%u x %u\n", plan->image[0], plan->image[1]);
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        g_autofree char *base = g_path_get_basename(terrain->layers[i].texture);
        g_autofree char *layer = text_printable(base);
        printf("  %s (%u x %u): %.5g texels per tile\n", layer, baker->layer_sides[i][0],
               baker->layer_sides[i][1],
               MIN(plan_texels_per_tile(plan, terrain, i, 0),
                   plan_texels_per_tile(plan, terrain, i, 1)));
    }
    fflush(stdout); // ahead of the warnings, where both go to one file
}

static ExitStatus verify(const Scene *scene, const Baker *baker, const BakeOutput *output) {
    Difference differences[VERIFY_VIEWS];
    Error error;
    if (!bake_verify(scene, baker, output, differences, &error)) {
        return report_failure("%s is written, but cannot be verified: %s", output->path,
                              error.text);
    }
    puts("live against baked, out of 255:");
    for (size_t i = 0; i < VERIFY_VIEWS; i++) {
        const Difference *difference = &differences[i];
        if (difference->pixels > 0) {
            printf("  %s: mean error %.2f, worst %u\n", difference->view, difference->mean,
                   difference->worst);
        } else {
            printf("  %s: the terrain is out of view\n", difference->view);
        }
    }
    return STATUS_OK;
}

extern const Command command_bake;

static ExitStatus run(int argc, char **argv) {
    BakeSettings settings = {.format = UNSET};
    const Arguments arguments = command_parse(&command_bake, OPTIONS, &settings, argc, argv);
    if (arguments.file_count != 2) {
        return report_failure("bake needs a scene and an output; see mipwalk bake --help");
    }
    Error error;
    BakeOutput output;
    if (!choose_output(&settings, arguments.files[1], &output, &error)) {
        return report_error(&error);
    }
    g_autoptr(Trail) trail = trail_create();
    g_autoptr(Scene) scene = load_terrain_scene(arguments.files[0], trail, &error);
    BakePlan plan;
    if (!scene || !output_spares(output.path, trail->inputs, &error) ||
        !plan_for_size(&scene->terrain, settings.size, output.kind == BAKE_GLB, &plan, &error)) {
        return report_error(&error);
    }
    const Material *material = scene_material(scene, scene->terrain.material);
    g_autoptr(TerrainMaps) maps = terrain_maps_load(&scene->terrain, &TERMINAL, &error);
    g_autoptr(Baker) baker = maps ? baker_create(maps, material, &plan, &TERMINAL, &error) : NULL;
    if (!baker || !bake_export(baker, &output, &error)) {
        return report_error(&error);
    }
    print_summary(baker, output.path);
    bake_warn_of_losses(baker);
    return settings.verify ? verify(scene, baker, &output) : STATUS_OK;
}

const Command command_bake = {
    .name = "bake",
    .usage = "SCENE.json OUT [options]",
    .summary = "Flatten a terrain to one image, or publish it as a model",
    .details = "OUT is a .png, a .dds or .ktx2 with mips, or a .glb with a mesh and an image for\n"
               "each chunk. If a layer loses detail, a warning names the --size that keeps it.",
    .run = run,
};
