// The demo: a stage, which is an ordinary scene file, and the cubes that circle round it.
#include "scene/demo.h"

#include "base/limits.h"
#include "os/data_dir.h"
#include "scene/cube_ring.h"
#include "scene/field.h"
#include "scene/load.h"
#include "scene/pictures.h"

enum {
    DEFAULT_COUNT = 240,
    STAGE_LEAST = 66, // any other number of objects leaves the stage for a field
    STAGE_MOST = 600,
    TRANSLUCENT_MOST = 24, // each may cost a draw call
    TRANSLUCENT_EVERY = 8,
    MOST_PICTURES = LIMIT_MATERIALS / 2, // the stage has materials too
};

// The stage has materials that are meant for these cubes, told by how their names start.
typedef enum CubeKind { TEXTURED, SOLID, GLASS, CUBE_KINDS } CubeKind;
static const char *const PREFIXES[CUBE_KINDS] = {"textured ", "solid ", "glass "};

typedef struct Palette {
    uint32_t materials[CUBE_KINDS][8];
    uint32_t counts[CUBE_KINDS];
} Palette;

static bool find_palette(const Scene *scene, Palette *palette, Error *error) {
    for (CubeKind kind = 0; kind < CUBE_KINDS; kind++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < scene->materials->len; i++) {
            const char *name = scene_material(scene, i)->name;
            if (name && g_str_has_prefix(name, PREFIXES[kind]) &&
                count < G_N_ELEMENTS(palette->materials[kind])) {
                palette->materials[kind][count++] = i;
            }
        }
        if (count == 0) {
            return FAIL(error, "the demo's stage has lost its materials; install mipwalk again");
        }
        palette->counts[kind] = count;
    }
    return true;
}

static void add_cube(Scene *scene, const Palette *palette, Object cube, CubeKind kind,
                     uint32_t number) {
    cube.material = palette->materials[kind][number % palette->counts[kind]];
    scene_add_object(scene, &cube);
}

// In two of the rings the last cube of a pattern is glass, or of every few if they are many.
static void add_rings(Scene *scene, const Palette *palette, uint32_t count) {
    for (RingKind kind = 0; kind < RING_KINDS; kind++) {
        const CubeRing ring = cube_ring(kind, count);
        const uint32_t glass_step =
            ring.pattern * (1 + ring.count / ring.pattern / (TRANSLUCENT_MOST / 2));
        for (uint32_t i = 0; i < ring.count; i++) {
            const uint32_t place = i % ring.pattern;
            const bool is_glass = kind != RING_BRAID && (i + 1) % glass_step == 0;
            add_cube(scene, palette, cube_ring_object(&ring, i),
                     is_glass            ? GLASS
                     : kind == RING_ARCH ? TEXTURED
                                         : SOLID,
                     place);
        }
    }
}

// The field is there to show how many objects can be drawn, so each costs little.
static void clear_stage(Scene *scene) {
    g_array_set_size(scene->objects, 0);
    scene->camera = (Camera){.position = {0.5F, 0.35F, 1}, .fov = 60};
    scene->auto_frame = true;
    scene->shadows = false;
    scene->shading = SHADING_SIMPLE;
    for (uint32_t i = 0; i < scene->materials->len; i++) {
        Material *material = scene_material(scene, i);
        material->shading = SHADING_SIMPLE;
        material->lit = LIT_ON;
        for (SlotKind kind = SLOT_COLOR + 1; kind < SLOT_COUNT; kind++) {
            material_set_image(material, kind, NULL, SLOT_RGBA);
        }
        material->physical = material_default().physical;
    }
}

static void add_field(Scene *scene, const Palette *palette, uint32_t count) {
    const uint32_t glass_step = MAX(count / TRANSLUCENT_MOST + 1, TRANSLUCENT_EVERY);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint32_t used[CUBE_KINDS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        Object cube = object_default(SHAPE_CUBE, 0);
        CubeKind kind = g_rand_int_range(random, 0, 3) ? TEXTURED : SOLID;
        field_place(&cube, i, count, random);
        kind = (i + 1) % glass_step == 0 ? GLASS : kind;
        add_cube(scene, palette, cube, kind, used[kind]++);
    }
}

// On the stage it is a matt print, lit as the rest is.
static Material picture_for_cube(const Scene *scene, const char *path) {
    Material material = picture_material(path, SHAPE_CUBE);
    material.lit = LIT_ON;
    material.shading = scene->shading;
    material.physical.roughness = 1;
    return material;
}

// The largest cubes come last, and get the first pictures. The glass stays glass.
static void hang_pictures(Scene *scene, const Demo *demo, uint32_t first_cube,
                          const Listener *listener) {
    const uint32_t first_material = scene->materials->len;
    uint32_t hung = 0;
    for (uint32_t i = scene->objects->len; i-- > first_cube;) {
        Object *cube = &g_array_index(scene->objects, Object, i);
        if (g_str_has_prefix(scene_material(scene, cube->material)->name, PREFIXES[GLASS])) {
            continue;
        }
        if (hung < MIN(demo->path_count, MOST_PICTURES)) {
            const Material material = picture_for_cube(scene, demo->paths[hung]);
            scene_add_material(scene, &material);
        }
        cube->material = first_material + hung++ % MIN(demo->path_count, MOST_PICTURES);
    }
    scene->caption = NULL; // it asks for images
    const uint32_t shown = scene->materials->len - first_material;
    if (shown < demo->path_count) {
        listener_warn(listener, "the demo has cubes for %u of the %u images; --count adds more",
                      shown, demo->path_count);
    }
}

Scene *scene_demo(const Demo *demo, Trail *trail, const Listener *listener, Error *error) {
    g_autofree char *path = data_path("demo/stage.json");
    g_autoptr(Scene) scene = scene_load_noting(path, trail, listener, error);
    Palette palette;
    if (!scene || !find_palette(scene, &palette, error)) {
        return NULL;
    }
    const uint32_t count = demo->count ? demo->count : DEFAULT_COUNT;
    const bool in_field = count > STAGE_MOST || count < MAX(STAGE_LEAST, scene->objects->len);
    if (in_field) {
        clear_stage(scene);
    }
    const uint32_t cubes = count - scene->objects->len;
    if (!scene_reserve_objects(scene, cubes, error)) {
        return NULL;
    }
    (in_field ? add_field : add_rings)(scene, &palette, cubes);
    if (demo->path_count > 0) {
        hang_pictures(scene, demo, count - cubes, listener);
    }
    return g_steal_pointer(&scene);
}
