#include "jobs/model_summary.h"

#include "model/read.h"
#include "os/queue.h"

static void clear_texture(void *texture) {
    g_free(((ModelTexture *)texture)->failure);
}

static void add_part(ModelSummary *summary, const ModelPart *part) {
    const Mesh *mesh = &part->mesh;
    uint64_t vertex_bytes = sizeof(Vertex);
    for (MeshStream stream = 0; stream < STREAM_COUNT; stream++) {
        vertex_bytes += mesh->streams[stream] ? stream_floats(stream) * sizeof(float) : 0;
    }
    summary->vertices += mesh->vertex_count;
    summary->mesh_bytes += vertex_bytes * mesh->vertex_count +
                           sizeof(uint32_t) * mesh_first_index(mesh, TOPOLOGY_COUNT);
    for (Topology topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        summary->elements[topology] += mesh->index_counts[topology] / topology_corners(topology);
    }
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        const char *image = part->material.slots[kind].image;
        if (image && !g_hash_table_contains(summary->index, image)) {
            const ModelTexture texture = {
                .image = image, .embedded = model_images_embedded(summary->model.images, image)};
            g_hash_table_insert(summary->index, (char *)image,
                                GUINT_TO_POINTER(summary->textures->len));
            g_array_append_val(summary->textures, texture);
        }
    }
}

static void read_texture(void *listener, void *item) {
    ModelTexture *texture = item;
    Error error;
    if (!summary_load(texture->image, texture->embedded, listener, &texture->summary, &error)) {
        texture->failure = g_strdup(error.text);
    }
}

bool model_summary_load(const char *path, const Listener *listener, ModelSummary *summary,
                        Error *error) {
    *summary = (ModelSummary){.textures = g_array_new(FALSE, FALSE, sizeof(ModelTexture)),
                              .index = g_hash_table_new(NULL, NULL)};
    g_array_set_clear_func(summary->textures, clear_texture);
    if (!model_read(path, NULL, listener, &summary->model, error)) {
        return false;
    }
    for (uint32_t i = 0; i < summary->model.parts->len; i++) {
        add_part(summary, model_part(&summary->model, i));
    }
    JobGroup *jobs = job_group_create(PRIORITY_HIGH, (Listener *)listener);
    for (uint32_t i = 0; i < summary->textures->len; i++) {
        job_group_add(jobs, read_texture, &g_array_index(summary->textures, ModelTexture, i));
    }
    while (!job_group_is_done(jobs)) {
        const ModelTexture *texture = job_group_take(jobs, 1);
        summary->texture_bytes += texture ? texture->summary.gpu_bytes : 0;
    }
    job_group_destroy(jobs);
    return true;
}

void model_summary_clear(ModelSummary *summary) {
    g_clear_pointer(&summary->textures, g_array_unref);
    g_clear_pointer(&summary->index, g_hash_table_unref);
    model_clear(&summary->model);
}

const ModelTexture *model_summary_texture(const ModelSummary *summary, const Slot *slot) {
    const uint32_t place = GPOINTER_TO_UINT(g_hash_table_lookup(summary->index, slot->image));
    return slot->image ? &g_array_index(summary->textures, ModelTexture, place) : NULL;
}
