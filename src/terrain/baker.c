#include "terrain/baker.h"

#include "image/convert.h"
#include "mip/chain.h"
#include "terrain/daylight.h"

const char *const BAKED_MAP_NAMES[] = {"color", "normal", "shadow", "occlusion", "light", NULL};

// Takes the mip level that a GPU would sample for texels of the bake's size.
static bool load_light_map(Baker *baker, Error *error) {
    const char *path = baker->desc.material.slots[SLOT_LIGHT].image;
    g_auto(Image) image = {0};
    if (!terrain_layer_load(path, baker->desc.listener, &image, error)) {
        return false;
    }
    const uint32_t *total = baker->desc.plan.total;
    const double finer = MAX((double)image.width / total[0], (double)image.height / total[1]);
    const uint32_t level = (uint32_t)MAX(floor(log2(finer) + 0.25), 0);
    const MipOptions mips = {.wrap_u = WRAP_CLAMP, .wrap_v = WRAP_CLAMP};
    const PixelFormat format = image.format == FORMAT_RGBA32F ? FORMAT_RGBA32F : FORMAT_RGBA16;
    return ((level == 0 || mip_build_chain(&image, &mips, error)) &&
            image_extract(&image, (ImagePart){.level = MIN(level, image.levels - 1)},
                          &baker->light_map, error) &&
            image_convert(&baker->light_map, format, COLOR_SPACE_LINEAR, error)) ||
           FAIL_IN(error, "%s", path);
}

static bool find_light(Baker *baker, Error *error) {
    const BakeDesc *desc = &baker->desc;
    if (desc->map == BAKED_NORMALS) {
        return true;
    }
    if (desc->map == BAKED_COLOR && !desc->shades) {
        return !desc->material.slots[SLOT_LIGHT].image || load_light_map(baker, error);
    }
    const Daylight kind = desc->map == BAKED_SHADOW               ? DAYLIGHT_SHADOW
                          : desc->map == BAKED_OCCLUSION          ? DAYLIGHT_OCCLUSION
                          : material_takes_light(&desc->material) ? DAYLIGHT_ON_LIT
                                                                  : DAYLIGHT_ON_UNLIT;
    return daylight_map(&desc->maps->ground, desc->sun, kind, &baker->light_map, error);
}

static bool load_layers(Baker *baker, Error *error) {
    const BakeDesc *desc = &baker->desc;
    const Terrain *terrain = &desc->maps->terrain;
    const LayerNeeds needs = {.colors = desc->map == BAKED_COLOR,
                              .normals = bake_has_normals(desc)};
    if (!needs.colors && !needs.normals) {
        return true;
    }
    if (!bake_layers_load(terrain, &desc->material, &desc->plan, needs, desc->listener,
                          baker->layers, error)) {
        return false;
    }
    bool needs_ground = needs.normals;
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        needs_ground |= baker->layers[i].color.texels || baker->layers[i].heights.texels;
    }
    baker->corners = needs_ground ? ground_corners(&desc->maps->ground) : NULL;
    return true;
}

Baker *baker_create(const BakeDesc *desc, Error *error) {
    g_autoptr(Baker) baker = g_new(Baker, 1);
    *baker = (Baker){.desc = *desc};
    float tint[4];
    color_to_linear(desc->material.color, tint);
    baker->tint = (Float4){tint[0], tint[1], tint[2]};
    return load_layers(baker, error) && find_light(baker, error) ? g_steal_pointer(&baker) : NULL;
}

void baker_destroy(Baker *baker) {
    if (!baker) {
        return;
    }
    for (size_t i = 0; i < TERRAIN_MAX_LAYERS; i++) {
        bake_layer_clear(&baker->layers[i]);
    }
    g_free(baker->corners);
    image_clear(&baker->light_map);
    g_free(baker);
}
