#include "model/gltf/document.h"

#include "base/text.h"
#include "codec/reader.h"

#include <float.h>
#include <math.h>

static const char *const LIST_KEYS[GLTF_LIST_COUNT] = {
    [GLTF_ACCESSORS] = "accessors", [GLTF_BUFFERS] = "buffers",     [GLTF_VIEWS] = "bufferViews",
    [GLTF_IMAGES] = "images",       [GLTF_MATERIALS] = "materials", [GLTF_MESHES] = "meshes",
    [GLTF_NODES] = "nodes",         [GLTF_SAMPLERS] = "samplers",   [GLTF_SCENES] = "scenes",
    [GLTF_SKINS] = "skins",         [GLTF_TEXTURES] = "textures"};

static const char *const EXTENSIONS_READ[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "MSFT_texture_dds",
    NULL,
};

// They change only how a model is lit. Exporters mark them as required, as Blender does its lights.
static const char *const EXTENSIONS_OF_LIGHT[] = {
    "KHR_lights_punctual",     "KHR_materials_anisotropy",
    "KHR_materials_clearcoat", "KHR_materials_iridescence",
    "KHR_materials_sheen",     "KHR_materials_transmission",
    "KHR_materials_volume",    NULL,
};

#define ONLY_VERSION_2(error, version)                                                             \
    FAIL(error, "it is glTF %.20s, and only glTF 2.0 is read; export it as that", version)

// Chapter 4 of the specification. Chunks of other types are for extensions.
static bool open_chunks(Gltf *gltf, GBytes *file, Reader *json) {
    Reader reader = {.bytes = g_bytes_get_data(file, NULL), .size = g_bytes_get_size(file)};
    read_u32(&reader);
    const uint32_t version = read_u32(&reader);
    const uint32_t length = read_u32(&reader);
    if (!reader.overrun && version != 2) {
        g_autofree char *number = g_strdup_printf("%u", version);
        return ONLY_VERSION_2(gltf->error, number);
    }
    if (reader.overrun || length > reader.size) {
        return CUT_OFF(gltf->error);
    }
    *json = (Reader){0};
    while (!gltf->binary && reader.at < length) {
        const uint32_t size = read_u32(&reader);
        const uint32_t type = read_u32(&reader);
        const size_t start = reader.at;
        const Reader chunk = read_section(&reader, size);
        if (reader.overrun) {
            return CUT_OFF(gltf->error);
        }
        if (type == FOURCC('J', 'S', 'O', 'N') && !json->bytes) {
            *json = chunk;
        } else if (type == FOURCC('B', 'I', 'N', 0)) {
            gltf->binary = g_bytes_new_from_bytes(file, start, size);
        }
    }
    return json->size > 0 || DAMAGED(gltf->error, "it has no JSON chunk");
}

static size_t count_bytes(const char *text, size_t size, char wanted) {
    size_t count = 0;
#pragma omp simd reduction(+ : count)
    for (size_t i = 0; i < size; i++) {
        count += text[i] == wanted;
    }
    return count;
}

static bool parse_json(Gltf *gltf, const char *text, size_t size) {
    if (text_is_utf16(text)) {
        return FAIL(gltf->error, NOT_UTF8);
    }
    // A tree takes many times its text, and each value but a list's last has a comma.
    if (!import_charge(gltf->import, count_bytes(text, size, ',') * sizeof(cJSON), gltf->error)) {
        return false;
    }
    const char *end = text;
    gltf->tree = cJSON_ParseWithLengthOpts(text, size, &end, false);
    while (gltf->tree && end < text + size && (g_ascii_isspace(*end) || *end == '\0')) {
        end++;
    }
    if (!gltf->tree || end < text + size) {
        return FAIL(gltf->error, "line %zu: not valid JSON at `%.*s`%s",
                    count_bytes(text, (size_t)(end - text), '\n') + 1,
                    (int)MIN(MIN(strcspn(end, "\r\n"), 24U), (size_t)(text + size - end)), end,
                    end + 1 >= text + size ? "; the file may be cut off" : "");
    }
    gltf->root = (Json){.node = gltf->tree};
    return json_check_object(gltf->root, NULL, gltf->error);
}

static bool check_version(const Gltf *gltf) {
    const Json asset = json_member(&gltf->root, "asset");
    const cJSON *stated = json_member(&asset, "version").node;
    const char *least = cJSON_GetStringValue(json_member(&asset, "minVersion").node);
    if (!json_require(gltf->root, "asset", gltf->error) ||
        !json_require(asset, "version", gltf->error)) {
        return false;
    }
    g_autofree char *version = cJSON_IsString(stated)
                                   ? g_strdup(stated->valuestring)
                                   : g_strdup_printf("%g", cJSON_GetNumberValue(stated));
    if (least && g_ascii_strtod(least, NULL) > 2) {
        return ONLY_VERSION_2(gltf->error, least);
    }
    return floor(g_ascii_strtod(version, NULL)) == 2 || ONLY_VERSION_2(gltf->error, version);
}

static bool check_extensions(const Gltf *gltf, const char *key, bool are_required) {
    const Json list = json_member(&gltf->root, key);
    if (!json_check_list(list, 0, UINT32_MAX, gltf->error)) {
        return false;
    }
    JSON_FOR_EACH (item, &list) {
        const char *name = NULL;
        if (!json_text(item, &name, gltf->error)) {
            return false;
        }
        if (g_strv_contains(EXTENSIONS_READ, name)) {
            continue;
        }
        if (are_required && !g_strv_contains(EXTENSIONS_OF_LIGHT, name)) {
            return FAIL(gltf->error,
                        "it requires the extension %.80s, which mipwalk does not read; export it "
                        "without",
                        name);
        }
        import_leave_out(gltf->import, "%s", name);
    }
    return true;
}

// cJSON's lists are linked, so following an index would walk one.
static bool index_list(Gltf *gltf, GltfList kind) {
    const Json *list = &gltf->lists[kind];
    gltf->lists[kind] = json_member(&gltf->root, LIST_KEYS[kind]);
    if (!json_check_list(*list, 0, UINT32_MAX, gltf->error)) {
        return false;
    }
    gltf->counts[kind] = json_length(*list);
    gltf->items[kind] =
        import_allocate(gltf->import, gltf->counts[kind], sizeof(GltfItem), gltf->error);
    JSON_FOR_EACH (item, list) {
        if (!gltf->items[kind] || !json_check_object(item, NULL, gltf->error)) {
            return false;
        }
        gltf->items[kind][item.index].json = item;
    }
    return gltf->items[kind] != NULL;
}

bool gltf_open(Gltf *gltf, Import *import, GBytes *file, Error *error) {
    *gltf = (Gltf){.import = import,
                   .error = error,
                   .files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref)};
    Reader json = {.bytes = g_bytes_get_data(file, NULL), .size = g_bytes_get_size(file)};
    const bool is_binary = strncmp((const char *)json.bytes, "glTF", 4) == 0;
    import->model->format = is_binary ? "GLB" : "glTF";
    bool is_open = (!is_binary || open_chunks(gltf, file, &json)) &&
                   parse_json(gltf, (const char *)json.bytes, json.size) && check_version(gltf) &&
                   check_extensions(gltf, "extensionsRequired", true) &&
                   check_extensions(gltf, "extensionsUsed", false);
    for (GltfList kind = 0; is_open && kind < GLTF_LIST_COUNT; kind++) {
        is_open = index_list(gltf, kind);
    }
    return is_open;
}

void gltf_clear(Gltf *gltf) {
    cJSON_Delete(gltf->tree);
    g_bytes_unref(gltf->binary);
    g_clear_pointer(&gltf->files, g_ptr_array_unref);
}

bool gltf_follow(const Gltf *gltf, Json reference, GltfList list, GltfItem **item) {
    *item = NULL;
    uint32_t index = 0;
    if (!reference.node) {
        return true;
    }
    if (!json_count(reference, 0, UINT32_MAX, &index, gltf->error)) {
        return false;
    }
    if (index >= gltf->counts[list]) {
        return JSON_FAIL(reference, gltf->error, "there is no index %u among the %u %s", index,
                         gltf->counts[list], LIST_KEYS[list]);
    }
    *item = &gltf->items[list][index];
    return true;
}

GltfItem *gltf_require(const Gltf *gltf, const Json *object, const char *key, GltfList list) {
    GltfItem *item = NULL;
    if (json_require(*object, key, gltf->error)) {
        gltf_follow(gltf, json_member(object, key), list, &item);
    }
    return item;
}

Json gltf_extension(const Json *object, const char *name, Json *holder) {
    *holder = json_member(object, "extensions");
    return json_member(holder, name);
}

const char *gltf_name(const Json *object) {
    const char *name = cJSON_GetStringValue(json_member(object, "name").node);
    return name ? name : "";
}

bool gltf_count(const Gltf *gltf, const Json *object, const char *key, uint32_t *count) {
    return json_count(json_member(object, key), 0, UINT32_MAX, count, gltf->error);
}

bool gltf_number(const Gltf *gltf, const Json *object, const char *key, float *number) {
    return json_number(json_member(object, key), -FLT_MAX, FLT_MAX, number, gltf->error);
}

bool gltf_numbers(const Gltf *gltf, const Json *object, const char *key, uint32_t count,
                  float *numbers) {
    return json_numbers(json_member(object, key), count, -FLT_MAX, FLT_MAX, numbers, gltf->error);
}
