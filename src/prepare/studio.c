#include "prepare/studio.h"

#include "mip/cube.h"

#include <cglm/cglm.h>

enum { SIDE = 128 };

// A rectangle that faces the middle of the room. Angles are in degrees, from behind a camera that
// looks along -Z: to its right, and upwards.
typedef struct Lamp {
    float right, up;
    vec2 half_size; // at a distance of 1
    vec3 light;
} Lamp;

// A warm key, a cool fill, two strips that draw the outline, and one overhead. Together with the
// room, they show a matt surface that faces the camera in about its own colour.
static const Lamp LAMPS[] = {
    {.right = -38, .up = 32, .half_size = {0.3F, 0.24F}, .light = {8.2F, 7.9F, 7.5F}},
    {.right = 62, .up = 10, .half_size = {0.26F, 0.36F}, .light = {2.3F, 2.5F, 2.8F}},
    {.right = 138, .up = 18, .half_size = {0.09F, 0.55F}, .light = {7.0F, 7.3F, 7.8F}},
    {.right = -128, .up = 12, .half_size = {0.07F, 0.5F}, .light = {4.2F, 4.1F, 4.0F}},
    {.right = 170, .up = 72, .half_size = {0.4F, 0.16F}, .light = {3.0F, 3.0F, 3.0F}},
};

// In the world.
typedef struct LampAxes {
    vec3 towards, across, along;
} LampAxes;

static LampAxes axes_of(const Lamp *lamp) {
    const float right = glm_rad(lamp->right), up = glm_rad(lamp->up);
    LampAxes axes = {.towards = {sinf(right) * cosf(up), sinf(up), cosf(right) * cosf(up)},
                     .across = {cosf(right), 0, -sinf(right)}};
    glm_vec3_cross(axes.towards, axes.across, axes.along);
    return axes;
}

// With round corners, a soft edge and a brighter middle, as a lamp behind cloth has.
static float lamp_share(const Lamp *lamp, LampAxes axes, vec3 direction) {
    const float depth = glm_vec3_dot(direction, axes.towards);
    if (depth < 0.7F) {
        return 0;
    }
    const float rounding = 0.06F, softness = 0.025F;
    const float x = fabsf(glm_vec3_dot(direction, axes.across)) / depth;
    const float y = fabsf(glm_vec3_dot(direction, axes.along)) / depth;
    vec2 outside = {fmaxf(x - lamp->half_size[0] + rounding, 0),
                    fmaxf(y - lamp->half_size[1] + rounding, 0)};
    const float edge = glm_smoothstep(-softness, softness, rounding - glm_vec2_norm(outside));
    return edge *
           (1 - 0.15F * glm_vec2_norm2((vec2){x / lamp->half_size[0], y / lamp->half_size[1]}));
}

// A floor that darkens towards the walls, which gives polished metal a horizon to mirror.
static float room_light(const vec3 direction) {
    const float floor = glm_lerp(0.13F, 0.38F, glm_smoothstep(0, 0.8F, -direction[1]));
    const float wall = glm_lerp(0.56F, 0.3F, glm_smoothstep(0, 0.9F, direction[1]));
    const float lit_side = 1 + 0.35F * direction[2];
    return lit_side * glm_lerp(floor, wall, glm_smoothstep(-0.1F, 0.02F, direction[1]));
}

static Texel light_from(const LampAxes *axes, vec3 direction) {
    glm_vec3_normalize(direction);
    Texel texel = {.c[ALPHA] = 1};
    glm_vec3_fill(texel.c, room_light(direction));
    for (size_t i = 0; i < G_N_ELEMENTS(LAMPS); i++) {
        glm_vec3_muladds((float *)LAMPS[i].light, lamp_share(&LAMPS[i], axes[i], direction),
                         texel.c);
    }
    return texel;
}

static void look_round(const void *axes, const Rays *rays, Texel *texels) {
    for (size_t i = 0; i < rays->count; i++) {
        texels[i] = light_from(axes, (vec3){rays->x[i], rays->y[i], -rays->z[i]});
    }
}

bool studio_sky(Image *cube, Error *error) {
    *cube = (Image){.width = SIDE,
                    .height = SIDE,
                    .faces = CUBE_FACES,
                    .format = FORMAT_RGBA32F,
                    .color_space = COLOR_SPACE_LINEAR};
    if (!image_allocate(cube, error)) {
        return false;
    }
    LampAxes axes[G_N_ELEMENTS(LAMPS)];
    for (size_t i = 0; i < G_N_ELEMENTS(LAMPS); i++) {
        axes[i] = axes_of(&LAMPS[i]);
    }
    cube_paint(cube, look_round, axes);
    return true;
}
