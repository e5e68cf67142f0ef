#include "jobs/doctor/probe_rig.h"

#include <string.h>

static void free_texture(void *texture) {
    texture_destroy(texture);
}

Rig rig_create(Programs *programs, Error *error) {
    Rig rig = {
        .scene = scene_create(),
        .frame = {.camera = {.position = {0, 0, 1}, .fov = 90}, .light.direction = {0, 0, 1}},
        .size = {.width = RIG_SIDE, .height = RIG_SIDE},
        .programs = programs,
        .error = error,
        .owned_textures = g_ptr_array_new_with_free_func(free_texture)};
    rig.scene->background = (Color){0, 0, 0, UINT8_MAX};
    return rig;
}

void rig_clear(Rig *rig) {
    sky_light_destroy(rig->sky_light);
    world_destroy(rig->world);
    target_destroy(rig->target);
    scene_destroy(rig->scene);
    g_ptr_array_unref(rig->owned_textures);
    image_clear(&rig->picture);
}

const Texture *rig_texture(Rig *rig, Image description, RigFill *fill, const void *context) {
    g_auto(Image) image = description;
    memcpy(image.swizzle, "rgba", sizeof image.swizzle);
    if (!image_allocate(&image, rig->error)) {
        return NULL;
    }
    const size_t step = format_info(image.format)->block_bytes;
    for (uint32_t level = 0; level < image.levels; level++) {
        for (uint32_t face = 0; face < image.faces; face++) {
            uint8_t *surface = image_surface(&image, level, 0, face);
            for (size_t at = 0; at < image_surface_size(&image, level); at += step) {
                memcpy(surface + at, fill(context, level, face), step);
            }
        }
    }
    Texture *texture = texture_create(&image, false, "its texture", NULL, rig->error);
    g_ptr_array_add(rig->owned_textures, texture);
    return texture;
}

static const void *fill_alike(const void *texel, G_GNUC_UNUSED uint32_t level,
                              G_GNUC_UNUSED uint32_t face) {
    return texel;
}

const Texture *rig_plain_texture(Rig *rig, Color color) {
    const Image image = {.width = 1, .height = 1, .format = FORMAT_RGBA8};
    return rig_texture(rig, image, fill_alike, &color);
}

Material *rig_material(Rig *rig, Color color, const Texture *texture) {
    Material material = material_default();
    material.color = color;
    material.blend = BLEND_OPAQUE;
    const uint32_t index = scene_add_material(rig->scene, &material);
    g_assert(index < RIG_MATERIALS);
    rig->textures[index].slots[SLOT_COLOR] = texture;
    return scene_material(rig->scene, index);
}

Object *rig_quad(Rig *rig, float z) {
    Object quad = object_default(SHAPE_QUAD, rig->scene->materials->len - 1);
    quad.position[2] = z;
    quad.scale[0] = quad.scale[1] = 2 * (1 - z);
    const uint32_t index = scene_add_object(rig->scene, &quad);
    return &g_array_index(rig->scene->objects, Object, index);
}

bool rig_draw(Rig *rig) {
    if (!rig->world) {
        const WorldDesc desc = {
            .scene = rig->scene,
            .textures = rig->textures,
            .sky = {.cube = rig->sky, .light = rig->sky_light, .tone_map = TONE_MAP_NONE},
            .programs = rig->programs,
            .culling = rig->culling};
        rig->world = world_create(&desc, rig->error);
    }
    if (rig->world && !rig->target) {
        rig->target = target_create(rig->size, rig->error);
    }
    return rig->target && frame_draw(rig->world, &rig->frame, rig->target, &rig->stats, rig->error);
}

bool rig_read(Rig *rig) {
    image_clear(&rig->picture);
    return target_read(rig->target, &rig->picture, rig->error);
}

bool rig_expect(const Rig *rig, uint32_t x, uint32_t y, float red, float green, float blue) {
    const Image *picture = &rig->picture;
    const FormatInfo *format = format_info(picture->format);
    const uint8_t *pixel =
        picture->data[0] + ((size_t)y * picture->width + x) * format->block_bytes;
    const float wanted[3] = {red, green, blue};
    float found[3];
    bool close = true;
    for (size_t i = 0; i < 3; i++) {
        found[i] = format->is_float ? UINT8_MAX * ((const float *)pixel)[i] : (float)pixel[i];
        close &= fabsf(found[i] - wanted[i]) <= 2;
    }
    return close || FAIL(rig->error, "pixel %u,%u is %.0f %.0f %.0f, not %.0f %.0f %.0f", x, y,
                         found[0], found[1], found[2], red, green, blue);
}

bool rig_shows(Rig *rig, float red, float green, float blue) {
    if (!rig_draw(rig) || !rig_read(rig)) {
        return false;
    }
    return rig_expect(rig, RIG_MIDDLE, RIG_MIDDLE, red, green, blue);
}
