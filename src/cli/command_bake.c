// mipwalk bake: flattens a terrain into one image, or publishes it as a model.
#include "base/limits.h"
#include "base/text.h"
#include "cli/report.h"
#include "jobs/bake_verify.h"
#include "model/file_kind.h"
#include "os/file.h"
#include "os/path.h"
#include "scene/load.h"
#include "stage/request.h"
#include "terrain/engine/folder.h"
#include "terrain/losses.h"

#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_JPEG_QUALITY = 90 };

static const char *const FORMAT_NAMES[] = {"rgb8", "bc1", NULL};
static const PixelFormat FORMATS[] = {FORMAT_RGB8, FORMAT_BC1};

// A count is 0, and a choice UNSET, until its option is given.
typedef struct BakeSettings {
    uint32_t size, quality;
    int32_t format, map;
    double most_error;
    const char *folder;
    bool jpeg, zstd, shade, verify;
} BakeSettings;

static const Option OPTIONS[] = {
    OPTION_HEADING("Export to an engine's own terrain"),
    {"to", "FOLDER", "in place of OUT: heights, splat maps, layers and a scene for Godot",
     option_text, offsetof(BakeSettings, folder), NULL},

    OPTION_HEADING("Bake an image or a model"),
    {"size", "N", "texels along the longer side (2048); for .glb, of each chunk (1024)",
     option_count, offsetof(BakeSettings, size), (const uint32_t[]){1, LIMIT_IMAGE_SIDE}},
    {"shade", NULL, "darken the colour by the sun's shadows and by occlusion", option_flag,
     offsetof(BakeSettings, shade), NULL},
    {"verify", NULL, "draw the terrain live and from OUT, and print the error", option_flag,
     offsetof(BakeSettings, verify), NULL},

    OPTION_HEADING("For an image"),
    {"map", "NAME", "what an image holds: color, normal, shadow, occlusion or light (color)",
     option_choice, offsetof(BakeSettings, map), BAKED_MAP_NAMES},
    {"format", "rgb8|bc1", "the pixels of a .dds or .ktx2 (rgb8)", option_choice,
     offsetof(BakeSettings, format), FORMAT_NAMES},
    {"zstd", NULL, "compress a .ktx2 with Zstandard", option_flag, offsetof(BakeSettings, zstd),
     NULL},

    OPTION_HEADING("For a .glb"),
    {"max-error", "METRES", "simplify the mesh of a .glb, to within this of every height",
     option_number, offsetof(BakeSettings, most_error), (const double[]){1e-4, 1e6}},
    {"jpeg", NULL, "embed JPEG in a .glb, not PNG", option_flag, offsetof(BakeSettings, jpeg),
     NULL},
    {"quality", "N", "of that JPEG, 1 to 100 (90)", option_count, offsetof(BakeSettings, quality),
     (const uint32_t[]){1, 100}},
    {0},
};

static bool choose_output(const BakeSettings *settings, const char *path, BakeOutput *output,
                          Error *error) {
    *output = (BakeOutput){.path = path,
                           .format = FORMATS[MAX(settings->format, 0)],
                           .zstd = settings->zstd,
                           .most_error = (float)settings->most_error};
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
    if (settings->most_error > 0 && output->kind != BAKE_GLB) {
        return FAIL(error, "%s: --max-error is for the mesh of a .glb", path);
    }
    if (settings->map > BAKED_COLOR && (output->kind == BAKE_GLB || settings->shade)) {
        return FAIL(error, "%s: --map %s is for an image of its own, and not for %s", path,
                    BAKED_MAP_NAMES[settings->map], settings->shade ? "--shade" : "a .glb");
    }
    if (settings->map > BAKED_NORMALS && settings->verify) {
        return FAIL(
            error, "%s: --verify compares colours or normals; --shade puts the light in the colour",
            path);
    }
    if (settings->jpeg) {
        output->jpeg_quality = settings->quality ? settings->quality : DEFAULT_JPEG_QUALITY;
    }
    return true;
}

static Scene *load_terrain_scene(const char *path, Trail *trail, Error *error) {
    if (file_is_regular(path) && file_kind(path) != FILE_KIND_SCENE) {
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

static void print_summary(const Baker *baker, const char *path, uint64_t triangles) {
    const Terrain *terrain = &baker->desc.maps->terrain;
    const BakePlan *plan = &baker->desc.plan;
    g_autofree char *name = text_printable(path);
    printf("%s: ", name);
    if (plan->per_chunk) {
        const uint32_t chunks = terrain->chunks[0] * terrain->chunks[1];
        printf("%u chunk%s of ", chunks, chunks == 1 ? "" : "s");
    }
    printf("%u x %u\n", plan->image[0], plan->image[1]);
    if (plan->per_chunk) {
        const uint32_t *cells = baker->desc.maps->ground.cells;
        printf("  %" PRIu64 " triangles, of the grid's %u\n", triangles, 2 * cells[0] * cells[1]);
    }
    for (uint32_t i = 0; baker->desc.map == BAKED_COLOR && i < terrain->layer_count; i++) {
        g_autofree char *base = g_path_get_basename(terrain->layers[i].texture);
        g_autofree char *layer = text_printable(base);
        printf("  %s (%u x %u): %.5g texels per tile\n", layer, baker->layers[i].sides[0],
               baker->layers[i].sides[1],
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

static ExitStatus bake_to_file(const BakeSettings *settings, const char *scene_path,
                               const char *path) {
    Error error;
    BakeOutput output;
    if (!choose_output(settings, path, &output, &error)) {
        return report_error(&error);
    }
    g_autoptr(Trail) trail = trail_create();
    g_autoptr(Scene) scene = load_terrain_scene(scene_path, trail, &error);
    BakeDesc desc = {.map = (BakedMap)MAX(settings->map, BAKED_COLOR),
                     .shades = settings->shade,
                     .listener = &TERMINAL};
    if (!scene || !output_spares(output.path, trail->inputs, &error) ||
        !plan_for_size(&scene->terrain, settings->size, output.kind == BAKE_GLB, &desc.plan,
                       &error)) {
        return report_error(&error);
    }
    desc.material = *scene_material(scene, scene->terrain.material);
    if (desc.shades && desc.material.slots[SLOT_LIGHT].image) {
        return report_failure(
            "%s: the terrain has a light_map, which is baked in; --shade would darken it twice",
            scene_path);
    }
    desc.adds_normals = bake_adds_normals(&output, &desc.material);
    memcpy(desc.sun, scene->light.direction, sizeof desc.sun);
    g_autoptr(TerrainMaps) maps = terrain_maps_load(&scene->terrain, &TERMINAL, &error);
    desc.maps = maps;
    g_autoptr(Baker) baker = maps ? baker_create(&desc, &error) : NULL;
    uint64_t triangles = 0;
    if (!baker || !bake_export(baker, &output, &triangles, &error)) {
        return report_error(&error);
    }
    print_summary(baker, output.path, triangles);
    bake_warn_of_losses(baker);
    return settings->verify ? verify(scene, baker, &output) : STATUS_OK;
}

static ExitStatus bake_to_folder(const BakeSettings *settings, const char *scene_path) {
    if (settings->size || settings->quality || settings->format != UNSET ||
        settings->map != UNSET || settings->most_error > 0 || settings->jpeg || settings->zstd ||
        settings->shade || settings->verify) {
        return report_failure(
            "--to keeps the maps and the layers as they are, so it takes no other option");
    }
    Error error;
    g_autoptr(Trail) trail = trail_create();
    g_autoptr(Scene) scene = load_terrain_scene(scene_path, trail, &error);
    g_autoptr(TerrainMaps) maps =
        scene ? terrain_maps_load(&scene->terrain, &TERMINAL, &error) : NULL;
    g_autofree char *name = path_stem(scene_path);
    const EngineFolder folder = {
        .path = settings->folder, .name = name, .spared = trail->inputs, .listener = &TERMINAL};
    RawHeights raw;
    if (!maps || !engine_folder_write(&folder, scene, maps, &raw, &error)) {
        return report_error(&error);
    }
    const Terrain *terrain = &scene->terrain;
    g_autofree char *where = text_printable(settings->folder);
    g_autofree char *stem = text_printable(name);
    printf("%s: %g x %g metres, %u layer%s\n", where, terrain->size[0], terrain->size[1],
           terrain->layer_count, terrain->layer_count == 1 ? "" : "s");
    printf("  %s-heights.r16: %u x %u, from %g to %g metres\n", stem, raw.side, raw.side,
           raw.lowest, raw.highest);
    printf("  %s.tscn: a scene for Godot\n", stem);
    fflush(stdout);
    warn_of_left_out_keys(scene_material(scene, terrain->material), false, &TERMINAL);
    return STATUS_OK;
}

extern const Command command_bake;

static ExitStatus run(int argc, char **argv) {
    BakeSettings settings = {.format = UNSET, .map = UNSET};
    const Arguments arguments = command_parse(&command_bake, OPTIONS, &settings, argc, argv);
    if (arguments.file_count != (settings.folder ? 1 : 2)) {
        return report_failure("bake needs a scene and an output, which is a file or --to FOLDER; "
                              "see mipwalk bake --help");
    }
    return settings.folder ? bake_to_folder(&settings, arguments.files[0])
                           : bake_to_file(&settings, arguments.files[0], arguments.files[1]);
}

const Command command_bake = {
    .name = "bake",
    .usage = "SCENE.json OUT [options]",
    .summary = "Flatten a terrain to one image, or publish it as a model",
    .details = "OUT is a .png, a .dds or .ktx2 with mips, or a .glb with a mesh and an image for\n"
               "each chunk. If a layer loses detail, a warning says what would keep it.\n"
               "--to FOLDER flattens nothing, and writes what an engine's own terrain takes.",
    .run = run,
};
