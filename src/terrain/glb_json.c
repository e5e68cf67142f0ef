#include "terrain/glb_json.h"

#include <cJSON.h>
#include <stddef.h>

// glTF uses OpenGL's numbers.
enum {
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
    GLTF_LINEAR = 9729,
    GLTF_LINEAR_MIPMAP_LINEAR = 9987,
    GLTF_CLAMP_TO_EDGE = 33071,
    GLTF_ARRAY_BUFFER = 34962,
    GLTF_ELEMENT_ARRAY_BUFFER = 34963,
};

static const char *const UNLIT = "KHR_materials_unlit";

typedef struct Entry {
    cJSON *json;
    int index;
} Entry;

// A new object at the end of an array, which is made on first use.
static Entry append(cJSON *parent, const char *key) {
    cJSON *array = cJSON_GetObjectItemCaseSensitive(parent, key);
    array = array ? array : cJSON_AddArrayToObject(parent, key);
    // cJSON would walk the array to count it, so the count is kept in a field that arrays don't
    // use.
    const Entry entry = {cJSON_CreateObject(), array->valueint++};
    cJSON_AddItemToArray(array, entry.json);
    return entry;
}

static Entry add_view(cJSON *root, GlbSpan span) {
    const Entry view = append(root, "bufferViews");
    cJSON_AddNumberToObject(view.json, "buffer", 0);
    cJSON_AddNumberToObject(view.json, "byteOffset", (double)span.offset);
    cJSON_AddNumberToObject(view.json, "byteLength", (double)span.size);
    return view;
}

static Entry add_accessor(cJSON *root, int view, size_t offset, int component, const char *type,
                          uint64_t count) {
    const Entry accessor = append(root, "accessors");
    cJSON_AddNumberToObject(accessor.json, "bufferView", view);
    cJSON_AddNumberToObject(accessor.json, "byteOffset", (double)offset);
    cJSON_AddNumberToObject(accessor.json, "componentType", component);
    cJSON_AddStringToObject(accessor.json, "type", type);
    cJSON_AddNumberToObject(accessor.json, "count", (double)count);
    return accessor;
}

static void add_attributes(cJSON *root, const GlbChunk *chunk, cJSON *attributes) {
    const Entry view = add_view(root, chunk->vertices);
    cJSON_AddNumberToObject(view.json, "byteStride", sizeof(GlbVertex));
    cJSON_AddNumberToObject(view.json, "target", GLTF_ARRAY_BUFFER);
    const uint64_t count = chunk->vertices.size / sizeof(GlbVertex);
    const Entry position =
        add_accessor(root, view.index, offsetof(GlbVertex, position), GLTF_FLOAT, "VEC3", count);
    cJSON_AddItemToObject(position.json, "min", cJSON_CreateFloatArray(chunk->low, 3));
    cJSON_AddItemToObject(position.json, "max", cJSON_CreateFloatArray(chunk->high, 3));
    const Entry normal =
        add_accessor(root, view.index, offsetof(GlbVertex, normal), GLTF_FLOAT, "VEC3", count);
    const Entry uv =
        add_accessor(root, view.index, offsetof(GlbVertex, uv), GLTF_FLOAT, "VEC2", count);
    cJSON_AddNumberToObject(attributes, "POSITION", position.index);
    cJSON_AddNumberToObject(attributes, "NORMAL", normal.index);
    cJSON_AddNumberToObject(attributes, "TEXCOORD_0", uv.index);
}

static int add_tangents(cJSON *root, GlbSpan span) {
    const Entry view = add_view(root, span);
    cJSON_AddNumberToObject(view.json, "target", GLTF_ARRAY_BUFFER);
    return add_accessor(root, view.index, 0, GLTF_FLOAT, "VEC4", span.size / sizeof(float[4]))
        .index;
}

static int add_indices(cJSON *root, GlbSpan span) {
    const Entry view = add_view(root, span);
    cJSON_AddNumberToObject(view.json, "target", GLTF_ELEMENT_ARRAY_BUFFER);
    return add_accessor(root, view.index, 0, GLTF_UNSIGNED_INT, "SCALAR",
                        span.size / sizeof(uint32_t))
        .index;
}

static int add_texture(cJSON *root, GlbSpan span, bool jpeg, const char *name) {
    const Entry image = append(root, "images");
    cJSON_AddStringToObject(image.json, "name", name);
    cJSON_AddStringToObject(image.json, "mimeType", jpeg ? "image/jpeg" : "image/png");
    cJSON_AddNumberToObject(image.json, "bufferView", add_view(root, span).index);
    const Entry texture = append(root, "textures");
    cJSON_AddNumberToObject(texture.json, "source", image.index);
    cJSON_AddNumberToObject(texture.json, "sampler", 0);
    return texture.index;
}

static int add_material(cJSON *root, const GlbContents *contents, const GlbChunk *chunk,
                        const char *name) {
    const Material *source = contents->material;
    const int texture = add_texture(root, chunk->image, contents->jpeg, name);
    const Entry material = append(root, "materials");
    cJSON_AddStringToObject(material.json, "name", name);
    cJSON *surface = cJSON_AddObjectToObject(material.json, "pbrMetallicRoughness");
    cJSON_AddNumberToObject(cJSON_AddObjectToObject(surface, "baseColorTexture"), "index", texture);
    cJSON_AddNumberToObject(surface, "metallicFactor", 0);
    if (contents->has_normal_maps) {
        g_autofree char *of_normals = g_strconcat(name, "_normal", NULL);
        cJSON_AddNumberToObject(cJSON_AddObjectToObject(material.json, "normalTexture"), "index",
                                add_texture(root, chunk->normal_map, contents->jpeg, of_normals));
    }
    if (!material_takes_light(source)) {
        cJSON_AddObjectToObject(cJSON_AddObjectToObject(material.json, "extensions"), UNLIT);
    }
    if (source->cull == CULL_NONE) {
        cJSON_AddTrueToObject(material.json, "doubleSided");
    }
    return material.index;
}

static int add_chunk(cJSON *root, const GlbContents *contents, uint32_t index, int indices) {
    const GlbChunk *chunk = &contents->chunks[index];
    const uint32_t columns = contents->ground->chunks[0];
    g_autofree char *place = g_strdup_printf("chunk_%u_%u", index % columns, index / columns);
    // Engines make files of these by their names, which two terrains must therefore not share.
    g_autofree char *name = g_strconcat(contents->name, "_", place, NULL);
    const Entry mesh = append(root, "meshes");
    cJSON_AddStringToObject(mesh.json, "name", name);
    cJSON *primitive = append(mesh.json, "primitives").json;
    cJSON *attributes = cJSON_AddObjectToObject(primitive, "attributes");
    add_attributes(root, chunk, attributes);
    if (contents->has_normal_maps) {
        cJSON_AddNumberToObject(attributes, "TANGENT", add_tangents(root, chunk->tangents));
    }
    cJSON_AddNumberToObject(primitive, "indices", indices);
    cJSON_AddNumberToObject(primitive, "material", add_material(root, contents, chunk, name));
    const Entry node = append(root, "nodes");
    cJSON_AddStringToObject(node.json, "name", place);
    cJSON_AddNumberToObject(node.json, "mesh", mesh.index);
    return node.index;
}

char *glb_json(const GlbContents *contents) {
    cJSON *root = cJSON_CreateObject();
    cJSON *asset = cJSON_AddObjectToObject(root, "asset");
    cJSON_AddStringToObject(asset, "version", "2.0");
    cJSON_AddStringToObject(asset, "generator", TERRAIN_GENERATOR);
    if (!material_takes_light(contents->material)) {
        cJSON_AddItemToObject(root, "extensionsUsed", cJSON_CreateStringArray(&UNLIT, 1));
    }
    cJSON_AddNumberToObject(append(root, "buffers").json, "byteLength",
                            (double)contents->binary_size);
    cJSON *sampler = append(root, "samplers").json;
    cJSON_AddNumberToObject(sampler, "magFilter", GLTF_LINEAR);
    cJSON_AddNumberToObject(sampler, "minFilter", GLTF_LINEAR_MIPMAP_LINEAR);
    cJSON_AddNumberToObject(sampler, "wrapS", GLTF_CLAMP_TO_EDGE);
    cJSON_AddNumberToObject(sampler, "wrapT", GLTF_CLAMP_TO_EDGE);

    cJSON_AddNumberToObject(root, "scene", 0);
    cJSON *nodes = cJSON_AddArrayToObject(append(root, "scenes").json, "nodes");
    int indices = 0;
    for (uint32_t i = 0; i < contents->ground->chunks[0] * contents->ground->chunks[1]; i++) {
        if (i == 0 || !contents->shares_indices) {
            indices = add_indices(root, contents->chunks[i].indices);
        }
        cJSON_AddItemToArray(nodes, cJSON_CreateNumber(add_chunk(root, contents, i, indices)));
    }
    char *text = cJSON_PrintUnformatted(root);
    cJSON_Delete(root);
    return text;
}
