#include "scene/read_terrain.h"

#include "base/text.h"
#include "material/settings.h"
#include "scene/read_material.h"

enum { MOST_CHUNKS = 64 };
#define LEAST_METRES 1e-3
#define MOST_METRES 1e6

static bool read_chunks(Json json, uint32_t chunks[2], Error *error) {
    if (!cJSON_IsArray(json.node)) {
        return json_count(json, 1, MOST_CHUNKS, &chunks[0], error) &&
               json_count(json, 1, MOST_CHUNKS, &chunks[1], error);
    }
    if (!json_check_list(json, 2, 2, error)) {
        return false;
    }
    JSON_FOR_EACH (item, &json) {
        if (!json_count(item, 1, MOST_CHUNKS, &chunks[item.index], error)) {
            return false;
        }
    }
    return true;
}

static bool read_range(Json json, double least, double most, bool *is_given, float range[2],
                       Error *error) {
    *is_given = json.node != NULL;
    return json_numbers(json, 2, least, most, range, error) &&
           (range[0] <= range[1] ||
            JSON_FAIL(json, error, "expected [least, most], and %g is more than %g", range[0],
                      range[1]));
}

static bool read_layer(const SceneParser *parser, Json json, TerrainLayer *layer) {
    static const char *const keys[] = {"texture",      "tile_size", "normal_map", "height_map",
                                       "normal_green", "detile",    "triplanar",  "slope",
                                       "altitude",     NULL};
    Error *error = parser->error;
    LayerRule *rule = &layer->rule;
    const Json green = json_member(&json, "normal_green");
    layer->has_green = green.node != NULL;
    return json_check_object(json, keys, error) && json_require(json, "texture", error) &&
           json_path(json_member(&json, "texture"), parser->folder, &layer->texture, error) &&
           json_path(json_member(&json, "normal_map"), parser->folder, &layer->normal_map, error) &&
           json_path(json_member(&json, "height_map"), parser->folder, &layer->height_map, error) &&
           json_choice(green, NORMAL_GREEN_NAMES, (int32_t *)&layer->normal_green, error) &&
           json_number(json_member(&json, "tile_size"), LEAST_METRES, MOST_METRES,
                       &layer->tile_size, error) &&
           json_switch(json_member(&json, "detile"), &layer->detile, error) &&
           json_switch(json_member(&json, "triplanar"), &layer->triplanar, error) &&
           read_range(json_member(&json, "slope"), 0, 90, &rule->has_slope, rule->slope, error) &&
           read_range(json_member(&json, "altitude"), -JSON_NUMBER_MOST, JSON_NUMBER_MOST,
                      &rule->has_altitude, rule->altitude, error);
}

// The material's `detile` is the default of the layers, and from here on only sums them up.
static bool read_layers(const SceneParser *parser, Json list) {
    Terrain *terrain = &parser->scene->terrain;
    if (!json_check_list(list, 1, TERRAIN_MAX_LAYERS, parser->error)) {
        return false;
    }
    Material *material = scene_material(parser->scene, terrain->material);
    const TerrainLayer usual = {.tile_size = 4, .detile = material->detile};
    material->detile_given = false;
    JSON_FOR_EACH (json, &list) {
        TerrainLayer *layer = &terrain->layers[terrain->layer_count++];
        *layer = usual;
        if (!read_layer(parser, json, layer)) {
            return false;
        }
        material->detile |= layer->detile;
        material->has_bumpy_layers |= layer->normal_map != NULL;
    }
    return true;
}

static bool read_splats(const SceneParser *parser, Json list, Terrain *terrain) {
    if (!json_check_list(list, 0, TERRAIN_MAX_SPLATS, parser->error)) {
        return false;
    }
    JSON_FOR_EACH (json, &list) {
        if (!json_path(json, parser->folder, &terrain->splats[terrain->splat_count++],
                       parser->error)) {
            return false;
        }
    }
    return true;
}

// A named material is read again, over the terrain's own defaults.
static bool add_material(SceneParser *parser, Json name, Json materials) {
    Material material = scene_default_material(parser->scene);
    material.name = text_intern("terrain");
    material.terrain = true;
    material.sampling.anisotropy = TERRAIN_ANISOTROPY;
    uint32_t named = 0;
    if (name.node &&
        (!read_material_name(parser, name, &named) ||
         !read_material(parser, json_member(&materials, name.node->valuestring), &material))) {
        return false;
    }
    if (material.slots[SLOT_COLOR].image || material.layer_count || material.mirror) {
        return JSON_FAIL(name, parser->error,
                         "a terrain's material cannot have \"texture\", \"layers\" or \"mirror\"");
    }
    parser->scene->terrain.material = scene_add_material(parser->scene, &material);
    return true;
}

bool read_terrain(SceneParser *parser, Json json, Json materials) {
    if (!json.node) {
        return true;
    }
    Error *error = parser->error;
    Terrain *terrain = &parser->scene->terrain;
    *terrain = (Terrain){.size = {64, 64}, .chunks = {1, 1}, .height = 8};
    return json_check_object(
               json, KEYS("size", "chunks", "heightmap", "height", "layers", "splat", "material"),
               error) &&
           json_require(json, "layers", error) &&
           json_spread(json_member(&json, "size"), 2, LEAST_METRES, MOST_METRES, terrain->size,
                       error) &&
           read_chunks(json_member(&json, "chunks"), terrain->chunks, error) &&
           json_path(json_member(&json, "heightmap"), parser->folder, &terrain->heightmap, error) &&
           json_number(json_member(&json, "height"), -MOST_METRES, MOST_METRES, &terrain->height,
                       error) &&
           add_material(parser, json_member(&json, "material"), materials) &&
           read_layers(parser, json_member(&json, "layers")) &&
           read_splats(parser, json_member(&json, "splat"), terrain);
}
