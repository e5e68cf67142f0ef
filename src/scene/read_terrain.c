#include "scene/read_terrain.h"

#include "base/text.h"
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

static bool read_layers(const SceneParser *parser, Json list, Terrain *terrain) {
    Error *error = parser->error;
    if (!json_check_list(list, 1, TERRAIN_MAX_LAYERS, error)) {
        return false;
    }
    JSON_FOR_EACH (json, &list) {
        TerrainLayer *layer = &terrain->layers[terrain->layer_count++];
        layer->tile_size = 4;
        if (!json_check_object(json, KEYS("texture", "tile_size"), error) ||
            !json_require(json, "texture", error) ||
            !json_path(json_member(&json, "texture"), parser->folder, &layer->texture, error) ||
            !json_number(json_member(&json, "tile_size"), LEAST_METRES, MOST_METRES,
                         &layer->tile_size, error)) {
            return false;
        }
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
           read_layers(parser, json_member(&json, "layers"), terrain) &&
           read_splats(parser, json_member(&json, "splat"), terrain) &&
           add_material(parser, json_member(&json, "material"), materials);
}
