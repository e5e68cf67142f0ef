#include "jobs/doctor/probes.h"

#include "image/srgb.h"
#include "render/explain.h"
#include "render/present.h"

#include <stdlib.h>

static const Color WHITE = {255, 255, 255, 255}, GREY = {128, 128, 128, 255};
static const Color RED = {255, 0, 0, 255}, GREEN = {0, 255, 0, 255}, BLUE = {0, 0, 255, 255};

// A half and a quarter of white's light, and that of sRGB 128, all of 255.
enum { HALF = 188, QUARTER = 137, GREY_AS_LIGHT = 55 };

static bool probe_srgb_clear(Rig *rig) {
    rig->scene->background = GREY;
    return rig_shows(rig, 128, 128, 128);
}

static bool probe_linear_clear(Rig *rig) {
    rig->scene->background = GREY;
    rig->size.format = TARGET_FLOATS;
    return rig_shows(rig, GREY_AS_LIGHT, GREY_AS_LIGHT, GREY_AS_LIGHT);
}

static bool probe_srgb_texture(Rig *rig) {
    const Texture *texture = rig_plain_texture(rig, GREY);
    rig_material(rig, WHITE, texture);
    rig_quad(rig, 0);
    return texture && rig_shows(rig, 128, 128, 128);
}

// The glass leaves an alpha below 1 in the frame, which must not reach the window.
static bool probe_present(Rig *rig) {
    rig->scene->background = GREY;
    rig_material(rig, (Color){128, 128, 128, 128}, NULL)->blend = BLEND_ALPHA;
    rig_quad(rig, 0);
    Target *window = target_create(
        (TargetDesc){.width = RIG_SIDE, .height = RIG_SIDE, .format = TARGET_BYTES}, rig->error);
    Presenter presenter = {0};
    bool shown = window && rig_draw(rig);
    shown = shown && present(&presenter, rig->programs, rig->target, window, 0, rig->error);
    shown = shown && target_read(window, &rig->picture, rig->error);
    presenter_clear(&presenter);
    target_destroy(window);
    if (!shown || !rig_expect(rig, 0, 0, 128, 128, 128)) {
        return false;
    }
    const uint8_t alpha = rig->picture.data[0][3];
    return alpha == UINT8_MAX || FAIL(rig->error, "alpha is %u, not 255", alpha);
}

static const void *color_of_level(G_GNUC_UNUSED const void *context, uint32_t level,
                                  G_GNUC_UNUSED uint32_t face) {
    return level == 0 ? &RED : level == 1 ? &GREEN : &BLUE;
}

// At a tiling of 1, a texel of level 0 covers a pixel.
static Material *add_levels_quad(Rig *rig) {
    const Image image = {
        .width = RIG_SIDE, .height = RIG_SIDE, .levels = 4, .format = FORMAT_RGBA8};
    const Texture *texture = rig_texture(rig, image, color_of_level, NULL);
    Material *material = rig_material(rig, WHITE, texture);
    rig_quad(rig, 0);
    return texture ? material : NULL;
}

static bool probe_mips(Rig *rig) {
    Material *material = add_levels_quad(rig);
    if (!material) {
        return false;
    }
    material->sampling.filter = FILTER_BILINEAR;
    material->tiling[0] = material->tiling[1] = 2;
    return rig_shows(rig, 0, 255, 0);
}

// The long side alone would choose level 3.
static bool probe_anisotropy(Rig *rig) {
    Material *material = add_levels_quad(rig);
    if (!material) {
        return false;
    }
    material->sampling.filter = FILTER_BILINEAR;
    material->sampling.anisotropy = 16;
    material->tiling[1] = 8;
    const bool has_it = sampler_anisotropy(&material->sampling) >= 8;
    return rig_shows(rig, has_it ? 255 : 0, 0, has_it ? 0 : 255);
}

// Listed near to far, with textures that share an array.
static bool probe_blending(Rig *rig) {
    const Color colors[] = {{255, 0, 0, 128}, {0, 255, 0, 128}};
    rig->scene->background = BLUE;
    for (uint32_t i = 0; i < 2; i++) {
        const Texture *texture = rig_plain_texture(rig, colors[i]);
        if (!texture) {
            return false;
        }
        rig_material(rig, WHITE, texture)->blend = BLEND_ALPHA;
        rig_quad(rig, -(float)i);
    }
    return rig_shows(rig, HALF, QUARTER, QUARTER);
}

// The nearest is neither first nor last. The second frame finds the first one's depth if the clear
// does nothing.
static bool probe_depth(Rig *rig) {
    const Color colors[] = {RED, GREEN, BLUE};
    const float depths[] = {-1001, -1000, -1002};
    for (uint32_t i = 0; i < 3; i++) {
        rig_material(rig, colors[i], NULL);
        rig_quad(rig, depths[i]);
    }
    if (!rig_shows(rig, 0, 255, 0)) {
        return false;
    }
    rig->frame.camera.position[2] = 100;
    return rig_shows(rig, 0, 255, 0);
}

static bool probe_face_culling(Rig *rig) {
    rig_material(rig, RED, NULL);
    rig_quad(rig, 0)->rotation[1] = 180;
    rig_material(rig, GREEN, NULL);
    rig_quad(rig, -1)->scale[0] *= -1;
    return rig_shows(rig, 0, 255, 0);
}

// Seen from either side, the normal points at the eye and the light.
static bool probe_front_facing(Rig *rig) {
    Material *material = rig_material(rig, WHITE, NULL);
    material->cull = CULL_NONE;
    material->lit = LIT_ON;
    rig_quad(rig, 0);
    if (!rig_shows(rig, 255, 255, 255)) {
        return false;
    }
    rig->frame.camera.position[2] = rig->frame.light.direction[2] = -1;
    return rig_shows(rig, 255, 255, 255);
}

// The quad's edge halves the middle pixel.
static bool probe_msaa(Rig *rig) {
    rig->size.samples = 4;
    rig_material(rig, WHITE, NULL);
    rig_quad(rig, 0)->position[0] = -1 + 1.0F / RIG_SIDE;
    return rig_shows(rig, HALF, HALF, HALF);
}

// Each layer has its own op: (red + green) * cyan + blue.
static bool probe_layers(Rig *rig) {
    const Color colors[] = {GREEN, {0, 255, 255, 255}, BLUE};
    const Texture *base = rig_plain_texture(rig, RED);
    Material *material = rig_material(rig, WHITE, base);
    for (uint32_t i = 0; i < G_N_ELEMENTS(colors); i++) {
        rig->textures[0].layers[i] = rig_plain_texture(rig, colors[i]);
        if (!base || !rig->textures[0].layers[i]) {
            return false;
        }
        material->layers[i] = (Layer){.op = i == 1 ? LAYER_MULTIPLY : LAYER_ADD, .tiling = {1, 1}};
    }
    material->layer_count = G_N_ELEMENTS(colors);
    rig_quad(rig, 0);
    return rig_shows(rig, 0, 255, 255);
}

// Three layers are painted alike, and the highest hides the others. It is the second slice of each
// stack.
static bool probe_terrain(Rig *rig) {
    const Color colors[] = {RED, GREEN, BLUE};
    const Color reliefs[] = {{128, 128, 0, 255}, {128, 128, 255, 255}, {128, 128, 0, 255}};
    Terrain *terrain = &rig->scene->terrain;
    MaterialTextures *textures = &rig->textures[0];
    rig_material(rig, WHITE, NULL)->terrain = true;
    *terrain = (Terrain){.size = {2, 2}, .layer_count = G_N_ELEMENTS(colors)};
    textures->splats[0] = rig_plain_texture(rig, WHITE);
    bool made = textures->splats[0] != NULL;
    for (uint32_t i = 0; made && i < terrain->layer_count; i++) {
        terrain->layers[i] =
            (TerrainLayer){.height_map = "", .tile_size = 1, .detile = true, .triplanar = true};
        textures->layers[i] = rig_plain_texture(rig, colors[i]);
        textures->reliefs[i] = rig_plain_texture(rig, reliefs[i]);
        made = textures->layers[i] && textures->reliefs[i];
    }
    rig_quad(rig, 0);
    return made && rig_shows(rig, 0, 255, 0);
}

// A yellow mirror shows a cyan quad that stands behind the camera.
static bool probe_mirror(Rig *rig) {
    rig_material(rig, (Color){255, 255, 0, 255}, NULL)->mirror = true;
    rig_quad(rig, 0);
    rig_material(rig, (Color){0, 255, 255, 255}, NULL)->cull = CULL_NONE;
    rig_quad(rig, 3);
    return rig_shows(rig, 0, 255, 0);
}

// The same in water that reflects all the light, which goes through a texture.
static bool probe_water(Rig *rig) {
    Material *water = rig_material(rig, WHITE, NULL);
    water->mirror = water->is_water = true;
    water->reflectivity = 1;
    rig_quad(rig, 0);
    rig_material(rig, (Color){0, 255, 255, 255}, NULL)->cull = CULL_NONE;
    rig_quad(rig, 3);
    return rig_shows(rig, 0, 255, 255);
}

// A quad behind the camera keeps the light from the left half of a wall, which has 15% of it left.
static bool probe_shadows(Rig *rig) {
    rig->scene->shadows = true;
    rig_material(rig, WHITE, NULL)->lit = LIT_ON;
    rig_quad(rig, 0);
    rig_quad(rig, 2)->position[0] = -1;
    return rig_draw(rig) && rig_read(rig) && rig_expect(rig, 3, RIG_MIDDLE, 108, 108, 108) &&
           rig_expect(rig, 12, RIG_MIDDLE, 255, 255, 255);
}

// The last object is the only one in view, and its number needs more than 16 bits.
static bool probe_integer_attributes(Rig *rig) {
    enum { LAST = 70000 };
    rig_material(rig, WHITE, NULL);
    for (uint32_t i = 0; i <= LAST; i++) {
        rig_quad(rig, 0)->position[2] = i < LAST ? 100 : 0;
    }
    rig->culling = CULLING_CPU;
    Explanation found;
    if (!rig_draw(rig) ||
        !frame_explain(rig->world, &rig->frame, RIG_SIDE, RIG_SIDE, 0, 0, &found, rig->error)) {
        return false;
    }
    return found.object == LAST || FAIL(rig->error, "object %d is read as %u", LAST, found.object);
}

// A frame for each pixel, each under another light, with nothing read back between them. The ring
// goes round several times.
static bool probe_ring(Rig *rig) {
    enum { PIXELS = RIG_SIDE * RIG_SIDE, STEP = 7 };
    const float ambient = 0.15F;
    rig_material(rig, WHITE, NULL)->lit = LIT_ON;
    rig_quad(rig, 0);
    rig->culling = CULLING_OFF;
    bool ok = true;
    for (int32_t i = 0; ok && i < PIXELS; i++) {
        const float cosine = (float)(i * STEP % PIXELS) / PIXELS;
        glm_vec3_copy((vec3){sqrtf(1 - cosine * cosine), 0, cosine}, rig->frame.light.direction);
        rig->frame.region = (Rect){.x = i % RIG_SIDE, .y = i / RIG_SIDE, .width = 1, .height = 1};
        ok = rig_draw(rig);
    }
    ok = ok && rig_read(rig);
    for (uint32_t i = 0; ok && i < PIXELS; i++) {
        const float cosine = (float)(i * STEP % PIXELS) / PIXELS;
        const float grey = UINT8_MAX * linear_to_srgb(ambient + (1 - ambient) * cosine);
        ok = rig_expect(rig, i % RIG_SIDE, i / RIG_SIDE, grey, grey, grey);
    }
    return ok;
}

// Enough cubes for the compute shaders to take them, over a mirror, and long after the start.
static bool draw_crowd(Rig *rig, Blend blend, Culling culling) {
    enum { CUBES = 2500, SIDE = 96, FRAMES = 4 };
    const uint8_t alpha = blend == BLEND_ALPHA ? 128 : 255;
    for (uint32_t i = 0; i < RIG_MATERIALS - 1; i++) {
        const Color color = {i & 1 ? 255 : 60, i & 2 ? 255 : 60, i & 4 ? 255 : 60, alpha};
        rig_material(rig, color, NULL)->blend = blend;
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t i = 0; i < CUBES; i++) {
        Object cube = object_default(SHAPE_CUBE, i % (RIG_MATERIALS - 1));
        for (size_t axis = 0; axis < 3; axis++) {
            cube.position[axis] = (float)g_rand_double_range(random, -10, 10);
            cube.spin[axis] = (float)g_rand_double_range(random, -90, 90);
        }
        cube.orbit_speed = (float)g_rand_double_range(random, -90, 90);
        scene_add_object(rig->scene, &cube);
    }
    rig_material(rig, WHITE, NULL)->mirror = true;
    Object *lake = rig_quad(rig, -40);
    lake->mesh = SHAPE_PLANE;
    glm_vec3_copy((vec3){0, -11, 0}, lake->position);
    glm_vec3_fill(lake->scale, 60);
    rig->frame.camera = (Camera){.position = {3, -2, 30}, .target = {0, -6, 0}, .fov = 70};
    rig->size.width = rig->size.height = SIDE;
    rig->culling = culling;
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < FRAMES; i++) {
        rig->frame.time = 100000.3 + i / 60.0;
        drawn = rig_draw(rig);
    }
    return drawn && rig_read(rig);
}

// The two place an edge a little differently, so a few pixels may differ.
static bool compare_with_cpu(Rig *rig, Blend blend, uint32_t samples) {
    g_auto(Rig) plain = rig_create(rig->programs, rig->error);
    rig->size.samples = plain.size.samples = samples;
    if (!draw_crowd(rig, blend, CULLING_GPU) || !draw_crowd(&plain, blend, CULLING_OFF)) {
        return false;
    }
    const size_t values = image_surface_size(&rig->picture, 0);
    size_t differing = 0;
    for (size_t i = 0; i < values; i++) {
        differing += abs(rig->picture.data[0][i] - plain.picture.data[0][i]) > 2;
    }
    return differing <= values / 400 ||
           FAIL(rig->error, "%zu of %zu values differ from the picture with --culling off",
                differing, values);
}

static bool probe_culling(Rig *rig) {
    return compare_with_cpu(rig, BLEND_OPAQUE, 1);
}

static bool probe_culling_with_msaa(Rig *rig) {
    return compare_with_cpu(rig, BLEND_OPAQUE, 2);
}

static bool probe_sorting(Rig *rig) {
    return compare_with_cpu(rig, BLEND_ALPHA, 1);
}

static const Color SKY_FACES[CUBE_FACES] = {{200, 60, 60, 255}, {60, 200, 60, 255},
                                            {90, 90, 90, 255},  {90, 90, 90, 255},
                                            {60, 60, 200, 255}, {200, 200, 60, 255}};

static const void *fill_sky(G_GNUC_UNUSED const void *context, G_GNUC_UNUSED uint32_t level,
                            uint32_t face) {
    return &SKY_FACES[face];
}

// Drawing into the layers and levels of cubes of floats. A polished metal reads the second level.
static bool probe_sky_light(Rig *rig) {
    const Image cube = {.width = 16, .height = 16, .faces = CUBE_FACES, .format = FORMAT_RGBA8};
    rig->sky = rig_texture(rig, cube, fill_sky, NULL);
    rig->sky_light = rig->sky ? sky_light_create(rig->sky, rig->programs, rig->error) : NULL;
    Material *material = rig_material(rig, WHITE, NULL);
    material->shading = SHADING_PBR;
    material->physical.metallic = 1;
    material->physical.roughness = 0.1F;
    rig_quad(rig, 0);
    // The faces that quarter turns bring behind the camera.
    const uint32_t behind[] = {5, 1, 4, 0};
    bool passed = rig->sky_light != NULL;
    for (size_t i = 0; passed && i < G_N_ELEMENTS(behind); i++) {
        const Color color = SKY_FACES[behind[i]];
        rig->frame.sky_rotation = 90 * (float)i;
        passed = rig_shows(rig, color.r, color.g, color.b);
    }
    return passed;
}

const Probe PROBES[] = {
    {.name = "sRGB clear", .run = probe_srgb_clear},
    {.name = "linear clear", .run = probe_linear_clear},
    {.name = "sRGB texture", .run = probe_srgb_texture},
    {.name = "copy to the window", .run = probe_present},
    {.name = "mips", .run = probe_mips},
    {.name = "anisotropy", .run = probe_anisotropy},
    {.name = "blending", .run = probe_blending},
    {.name = "depth", .run = probe_depth},
    {.name = "face culling", .run = probe_face_culling},
    {.name = "front and back", .run = probe_front_facing},
    {.name = "MSAA", .run = probe_msaa},
    {.name = "layers", .run = probe_layers},
    {.name = "terrain", .run = probe_terrain},
    {.name = "mirror", .run = probe_mirror},
    {.name = "water", .run = probe_water},
    {.name = "shadows", .run = probe_shadows},
    {.name = "light from a sky", .run = probe_sky_light},
    {.name = "integer attributes", .run = probe_integer_attributes},
    {.name = "writes between draws", .run = probe_ring},
    {.name = "GPU culling", .run = probe_culling},
    {.name = "GPU culling with MSAA", .run = probe_culling_with_msaa},
    {.name = "GPU sorting", .run = probe_sorting},
    {0},
};
