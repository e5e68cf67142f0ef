#include "cli/info_model.h"

#include "base/text.h"
#include "cli/info_image.h"
#include "cli/report.h"
#include "cli/table.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const ELEMENT_NAMES[TOPOLOGY_COUNT] = {"triangles", "lines", "points"};

static cJSON *texture_json(const ModelTexture *texture, SlotKind kind, uint32_t material) {
    cJSON *object = texture->failure ? cJSON_CreateObject()
                                     : info_image_json(texture->image, &texture->summary);
    if (texture->failure) {
        cJSON_AddStringToObject(object, "file", texture->image);
    }
    cJSON_AddNumberToObject(object, "material", material);
    cJSON_AddStringToObject(object, "slot", slot_info(kind)->key);
    cJSON_AddBoolToObject(object, "embedded", texture->embedded != NULL);
    json_add_text(object, "error", texture->failure);
    return object;
}

cJSON *info_model_json(const char *path, const ModelSummary *summary) {
    const Model *model = &summary->model;
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "file", path);
    cJSON_AddStringToObject(object, "container", model->format);
    cJSON_AddNumberToObject(object, "meshes", model->mesh_count);
    cJSON_AddNumberToObject(object, "vertices", (double)summary->vertices);
    for (Topology topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        cJSON_AddNumberToObject(object, ELEMENT_NAMES[topology],
                                (double)summary->elements[topology]);
    }
    cJSON *materials = cJSON_AddArrayToObject(object, "materials");
    cJSON *textures = cJSON_AddArrayToObject(object, "textures");
    for (uint32_t i = 0; i < model->parts->len; i++) {
        const ModelPart *part = model_part(model, i);
        const uint32_t triangles = part->mesh.index_counts[TOPOLOGY_TRIANGLES] / 3;
        cJSON *material = cJSON_CreateObject();
        json_add_text(material, "name", part->material.name);
        cJSON_AddNumberToObject(material, "triangles", triangles);
        cJSON_AddItemToArray(materials, material);
        for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
            const ModelTexture *texture =
                model_summary_texture(summary, &part->material.slots[kind]);
            if (texture) {
                cJSON_AddItemToArray(textures, texture_json(texture, kind, i));
            }
        }
    }
    cJSON_AddNumberToObject(object, "mesh_bytes", (double)summary->mesh_bytes);
    cJSON_AddNumberToObject(object, "texture_bytes", (double)summary->texture_bytes);
    cJSON_AddNumberToObject(object, "gpu_bytes",
                            (double)(summary->mesh_bytes + summary->texture_bytes));
    return object;
}

static const char *const HEADINGS[] = {"MATERIAL", "TRIANGLES",  "SLOT", "SIZE",
                                       "FORMAT",   "GPU MEMORY", "FILE"};

// A material is named in its first row only. `texture` is NULL for one that has none.
static void add_row(GPtrArray *cells, const ModelPart *part, SlotKind kind,
                    const ModelTexture *texture) {
    const char *name = part && part->material.name[0] ? part->material.name : "(unnamed)";
    const Image *image = texture && !texture->failure ? &texture->summary.image : NULL;
    char *const row[G_N_ELEMENTS(HEADINGS)] = {
        text_printable(part ? name : ""),
        part ? g_strdup_printf("%u", part->mesh.index_counts[TOPOLOGY_TRIANGLES] / 3)
             : g_strdup(""),
        g_strdup(texture ? slot_info(kind)->key : "-"),
        image ? g_strdup_printf("%u x %u", image->width, image->height) : g_strdup("-"),
        image ? g_strdup_printf("%s %s", image->origin.container, image->origin.format)
              : g_strdup(texture ? "unreadable" : "-"),
        image ? size_text(texture->summary.gpu_bytes) : g_strdup("-"),
        text_printable(texture ? texture->image : "-"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(row); i++) {
        g_ptr_array_add(cells, row[i]);
    }
}

static void print_count(uint64_t count, const char *one, const char *several) {
    printf(", %" PRIu64 " %s", count, count == 1 ? one : several);
}

static void print_totals(const char *path, const ModelSummary *summary) {
    static const char *const one_element[TOPOLOGY_COUNT] = {"triangle", "line", "point"};
    g_autofree char *name = text_printable(path);
    printf("%s: %s", name, summary->model.format);
    print_count(summary->model.mesh_count, "mesh", "meshes");
    for (Topology topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        if (topology == TOPOLOGY_TRIANGLES || summary->elements[topology] > 0) {
            print_count(summary->elements[topology], one_element[topology],
                        ELEMENT_NAMES[topology]);
        }
    }
    print_count(summary->vertices, "vertex", "vertices");
    print_count(summary->model.parts->len, "material", "materials");
    print_count(summary->textures->len, "texture", "textures");
    g_autofree char *meshes = size_text(summary->mesh_bytes);
    g_autofree char *textures = size_text(summary->texture_bytes);
    printf("\nGPU memory: %s of meshes, %s of textures\n", meshes, textures);
}

void info_model_print(const char *path, const ModelSummary *summary) {
    print_totals(path, summary);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < summary->model.parts->len; i++) {
        const ModelPart *part = model_part(&summary->model, i);
        const uint32_t start = cells->len;
        for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
            const ModelTexture *texture =
                model_summary_texture(summary, &part->material.slots[kind]);
            if (texture || (kind == SLOT_COUNT - 1 && cells->len == start)) {
                add_row(cells, cells->len == start ? part : NULL, kind, texture);
            }
        }
    }
    table_print(HEADINGS, G_N_ELEMENTS(HEADINGS), cells);
}
