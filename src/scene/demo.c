// The demo: a stage, which is an ordinary scene file, and the cubes that circle round it.
#include "scene/demo.h"

#include "base/limits.h"
#include "os/data_dir.h"
#include "scene/field.h"
#include "scene/load.h"
#include "scene/pictures.h"

enum {
    DEFAULT_COUNT = 240,
    STAGE_MOST = 600,      // more objects than this leave the stage for a field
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

typedef struct Circle {
    vec3 center, axis;
    float radius, scatter, cube_size, speed;
    float end; // the share of all cubes that are in this ring or an earlier one
    CubeKind kind;
} Circle;

// One round the ball, and two arches that rise from the lake, whose reflections close the circles.
static const Circle CIRCLES[] = {
    {{0, 2.75F, 0}, {-0.3F, 1, 0.3F}, 1.8F, 0.03F, 0.19F, 28, 0.19F, SOLID},
    {{-1.7F, 0, -5.8F}, {0.3F, 0, 1}, 7.4F, 0.55F, 0.42F, 6, 0.85F, SOLID},
    {{0, 0, 0}, {0.3F, 0, 1}, 7.4F, 0.1F, 0.88F, -4, 1, TEXTURED},
};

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

// `share` says how far along all the rings the cube is, from 0 to 1.
static const Circle *place_in_circle(Object *object, float share, GRand *random) {
    const Circle *circle = CIRCLES;
    float begin = 0;
    for (; share >= circle->end; circle++) {
        begin = circle->end;
    }
    glm_vec3_normalize_to((float *)circle->axis, object->orbit_axis);
    glm_vec3_copy((float *)circle->center, object->orbit_center);
    object->orbit_speed = circle->speed;

    vec3 arm;
    glm_vec3_crossn(object->orbit_axis, GLM_XUP, arm);
    glm_vec3_rotate(arm, 2 * GLM_PIf * (share - begin) / (circle->end - begin), object->orbit_axis);
    const float outwards = (float)g_rand_double_range(random, -1, 1) * circle->scatter;
    const float along = (float)g_rand_double_range(random, -2, 2) * circle->scatter;
    glm_vec3_copy(object->orbit_center, object->position);
    glm_vec3_muladds(arm, circle->radius + outwards, object->position);
    glm_vec3_muladds(object->orbit_axis, along, object->position);
    glm_vec3_fill(object->scale, circle->cube_size * (float)g_rand_double_range(random, 0.8, 1.15));
    field_tumble(object, random);
    return circle;
}

static void add_cubes(Scene *scene, const Palette *palette, uint32_t count, bool in_field) {
    const uint32_t glass_step = MAX(count / TRANSLUCENT_MOST + 1, TRANSLUCENT_EVERY);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint32_t used[CUBE_KINDS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        Object object = object_default(SHAPE_CUBE, 0);
        CubeKind kind = g_rand_int_range(random, 0, 3) ? TEXTURED : SOLID;
        if (in_field) {
            field_place(&object, i, count, random);
        } else {
            kind = place_in_circle(&object, (float)i / (float)count, random)->kind;
            // More cubes than usual would run into each other.
            glm_vec3_scale(object.scale, fminf((float)DEFAULT_COUNT / (float)count, 1),
                           object.scale);
        }
        kind = (i + 1) % glass_step == 0 ? GLASS : kind;
        object.material = palette->materials[kind][used[kind]++ % palette->counts[kind]];
        scene_add_object(scene, &object);
    }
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
            Material material = picture_material(demo->paths[hung], SHAPE_CUBE);
            material.lit = LIT_ON;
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
    const bool in_field = count > STAGE_MOST || count < 2 * scene->objects->len;
    if (in_field) {
        g_array_set_size(scene->objects, 0);
        scene->camera = (Camera){.position = {0.5F, 0.35F, 1}, .fov = 60};
        scene->auto_frame = true;
    }
    const uint32_t cubes = count - scene->objects->len;
    if (!scene_reserve_objects(scene, cubes, error)) {
        return NULL;
    }
    add_cubes(scene, &palette, cubes, in_field);
    if (demo->path_count > 0) {
        hang_pictures(scene, demo, count - cubes, listener);
    }
    return g_steal_pointer(&scene);
}
