#include "scene/read_material.h"

#include "base/limits.h"
#include "base/text.h"
#include "material/settings.h"

// A value as it would be typed on the command line. One that isn't plain stays JSON, for the
// setting to refuse in its own words.
static char *as_typed(const cJSON *node) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (cJSON_IsNumber(node)) {
        return g_strdup(g_ascii_formatd(number, sizeof number, "%.10g", node->valuedouble));
    }
    if (cJSON_IsArray(node) && cJSON_GetArraySize(node) == 2 && cJSON_IsNumber(node->child) &&
        cJSON_IsNumber(node->child->next)) {
        g_autofree char *u = as_typed(node->child);
        g_autofree char *v = as_typed(node->child->next);
        return g_strconcat(u, ",", v, NULL);
    }
    return cJSON_IsString(node) ? g_strdup(node->valuestring) : cJSON_PrintUnformatted(node);
}

static bool read_setting(const SceneParser *parser, Json value, const Setting *setting,
                         Material *material) {
    Error *error = parser->error;
    if (setting_is_path(setting)) {
        const char *path = "none";
        const bool none =
            cJSON_IsNull(value.node) || g_strcmp0(cJSON_GetStringValue(value.node), path) == 0;
        return (none || json_path(value, parser->folder, &path, error)) &&
               setting_parse(setting, path, material, error);
    }
    g_autofree char *typed = as_typed(value.node);
    return setting_parse(setting, typed ? typed : "", material, error) ||
           json_place_error(value, error);
}

static bool read_layer(const SceneParser *parser, Json json, Layer *layer) {
    Error *error = parser->error;
    *layer = (Layer){.tiling = {1, 1}};
    int32_t op = LAYER_MULTIPLY;
    const bool read =
        json_check_object(json, KEYS("texture", "op", "tiling"), error) &&
        json_require(json, "texture", error) &&
        json_path(json_member(&json, "texture"), parser->folder, &layer->texture, error) &&
        json_choice(json_member(&json, "op"), LAYER_OP_NAMES, &op, error) &&
        json_spread(json_member(&json, "tiling"), 2, -TILING_MOST, TILING_MOST, layer->tiling,
                    error);
    layer->op = (LayerOp)op;
    return read;
}

static bool read_stencil(Json json, Stencil *stencil, Error *error) {
    uint32_t ref = stencil->ref;
    uint32_t mask = stencil->mask;
    int32_t compare = (int32_t)stencil->compare;
    bool write = stencil->write;
    const bool read =
        json_check_object(json, KEYS("ref", "mask", "compare", "write"), error) &&
        json_count(json_member(&json, "ref"), 0, UINT8_MAX, &ref, error) &&
        json_count(json_member(&json, "mask"), 0, UINT8_MAX, &mask, error) &&
        json_choice(json_member(&json, "compare"), COMPARISON_NAMES, &compare, error) &&
        json_switch(json_member(&json, "write"), &write, error);
    *stencil = (Stencil){.enabled = json.node != NULL,
                         .ref = (uint8_t)ref,
                         .mask = (uint8_t)mask,
                         .compare = (Comparison)compare,
                         .write = write};
    return read;
}

static bool check_material_keys(Json json, Error *error) {
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (const Setting *setting = SETTINGS; setting->key; setting++) {
        g_ptr_array_add(keys, (char *)setting->key);
    }
    g_ptr_array_add(keys, "layers");
    g_ptr_array_add(keys, "stencil");
    g_ptr_array_add(keys, NULL);
    return json_check_object(json, (const char *const *)keys->pdata, error);
}

bool read_material(const SceneParser *parser, Json json, Material *material) {
    const Json layers = json_member(&json, "layers");
    if (!check_material_keys(json, parser->error) ||
        !json_check_list(layers, 0, MATERIAL_MAX_LAYERS, parser->error)) {
        return false;
    }
    for (const Setting *setting = SETTINGS; setting->key; setting++) {
        const Json value = json_member(&json, setting->key);
        if (value.node && !read_setting(parser, value, setting, material)) {
            return false;
        }
    }
    JSON_FOR_EACH (layer, &layers) {
        if (!read_layer(parser, layer, &material->layers[material->layer_count++])) {
            return false;
        }
    }
    return read_stencil(json_member(&json, "stencil"), &material->stencil, parser->error);
}

bool read_materials(SceneParser *parser, Json materials) {
    if (!json_check_object(materials, NULL, parser->error)) {
        return false;
    }
    const int count = cJSON_GetArraySize(materials.node);
    if (count > LIMIT_MATERIALS) {
        return JSON_FAIL(materials, parser->error, "%d are over the limit of %d", count,
                         LIMIT_MATERIALS);
    }
    JSON_FOR_EACH (json, &materials) {
        Material material = scene_default_material(parser->scene);
        material.name = text_intern(json.node->string);
        if (!read_material(parser, json, &material)) {
            return false;
        }
        const uint32_t index = scene_add_material(parser->scene, &material);
        if (!g_hash_table_insert(parser->material_indices, (char *)material.name,
                                 g_memdup2(&index, sizeof index))) {
            return JSON_FAIL(json, parser->error, "two materials have this name; rename one");
        }
    }
    return true;
}

bool read_material_name(const SceneParser *parser, Json name, uint32_t *index) {
    const char *text = NULL;
    if (!json_text(name, &text, parser->error)) {
        return false;
    }
    if (!text) {
        return true;
    }
    const uint32_t *found = g_hash_table_lookup(parser->material_indices, text);
    if (found) {
        *index = *found;
        return true;
    }
    g_autofree const char **names =
        (const char **)g_hash_table_get_keys_as_array(parser->material_indices, NULL);
    g_autofree char *advice =
        names[0] ? text_suggest(text, names, "\"", "\"") : g_strdup("add it to \"materials\"");
    return JSON_FAIL(name, parser->error, "there is no material \"%s\"; %s", text, advice);
}
