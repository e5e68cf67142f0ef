#include "model/gltf/mesh.h"

#include "model/gltf/accessor.h"
#include "model/gltf/bytes.h"

typedef struct Reading {
    Gltf *gltf;
    const UvPlan *uvs;
    DracoPrimitive *packed; // NULL unless Draco has some of the columns
    Json packed_ids;
} Reading;

static bool read_column(const Reading *reading, const Json *attributes, const char *name,
                        Widths widths, Column *column) {
    if (!gltf_column(reading->gltf, json_member(attributes, name), widths, column)) {
        return false;
    }
    const Json id = json_member(&reading->packed_ids, name);
    if (!column->data || !reading->packed || !id.node) {
        return true;
    }
    DracoColumn *wanted = &reading->packed->columns[reading->packed->column_count++];
    wanted->column = column;
    return json_count(id, 0, UINT32_MAX, &wanted->id, reading->gltf->error) &&
           import_charge(reading->gltf->import, sizeof(float) * column->width * column->count,
                         reading->gltf->error);
}

static bool read_vertices(const Reading *reading, const Json *attributes, bool is_target,
                          VertexColumns *vertices) {
    Column *of = vertices->of;
    const uint32_t tangent_width = is_target ? 3 : 4;
    bool is_read =
        read_column(reading, attributes, "POSITION", (Widths){3, 3}, &of[SEMANTIC_POSITION]) &&
        read_column(reading, attributes, "NORMAL", (Widths){3, 3}, &of[SEMANTIC_NORMAL]) &&
        read_column(reading, attributes, "TANGENT", (Widths){tangent_width, 4},
                    &of[SEMANTIC_TANGENT]) &&
        read_column(reading, attributes, "COLOR_0", (Widths){3, 4}, &of[SEMANTIC_COLOR]);
    for (uint32_t i = 0; is_read && i < reading->uvs->set_count; i++) {
        g_autofree char *name = g_strdup_printf("TEXCOORD_%u", reading->uvs->sets[i]);
        is_read = read_column(reading, attributes, name, (Widths){2, 2}, &of[SEMANTIC_UV + i]);
    }
    return is_read;
}

static bool read_influences(const Reading *reading, const Json *attributes, Primitive *primitive) {
    Gltf *gltf = reading->gltf;
    for (uint32_t set = 0; set <= MOST_INFLUENCES; set++) {
        g_autofree char *joints = g_strdup_printf("JOINTS_%u", set);
        g_autofree char *weights = g_strdup_printf("WEIGHTS_%u", set);
        if (!json_member(attributes, joints).node) {
            return true;
        }
        if (set == MOST_INFLUENCES) {
            import_leave_out(gltf->import, "a vertex's joints past the first %u", 4 * set);
            return true;
        }
        if (set == 0) {
            primitive->influences =
                import_allocate(gltf->import, MOST_INFLUENCES, sizeof(Influence), gltf->error);
        }
        if (!primitive->influences || !json_require(*attributes, weights, gltf->error)) {
            return false;
        }
        Influence *influence = &primitive->influences[primitive->influence_count++];
        if (!read_column(reading, attributes, joints, (Widths){4, 4}, &influence->joints) ||
            !read_column(reading, attributes, weights, (Widths){4, 4}, &influence->weights)) {
            return false;
        }
    }
    return true;
}

// Draco packs no morph targets.
static bool read_targets(Gltf *gltf, const UvPlan *uvs, Json targets, Primitive *primitive) {
    if (!targets.node) {
        return true;
    }
    primitive->target_count = json_length(targets);
    primitive->targets =
        import_allocate(gltf->import, primitive->target_count, sizeof(VertexColumns), gltf->error);
    bool is_read = primitive->targets && json_check_list(targets, 0, UINT32_MAX, gltf->error);
    JSON_FOR_EACH (target, &targets) {
        is_read = is_read && read_vertices(&(Reading){.gltf = gltf, .uvs = uvs}, &target, true,
                                           &primitive->targets[target.index]);
    }
    return is_read;
}

static bool read_indices(Gltf *gltf, const Json *json, Primitive *primitive) {
    const Json indices = json_member(json, "indices");
    uint32_t mode = MODE_TRIANGLES;
    const bool is_read =
        json_count(json_member(json, "mode"), MODE_POINTS, MODE_TRIANGLE_FAN, &mode, gltf->error) &&
        gltf_column(gltf, indices, (Widths){1, 1}, &primitive->indices);
    primitive->mode = (PrimitiveMode)mode;
    return is_read && (!indices.node || number_is_unsigned(primitive->indices.type) ||
                       JSON_FAIL(indices, gltf->error, "expected unsigned integers"));
}

static bool start_packed(Gltf *gltf, const Json *extension, DracoPrimitive *packed) {
    GltfItem *item = gltf_require(gltf, extension, "bufferView", GLTF_VIEWS);
    const BufferView *view = item ? gltf_view(gltf, item) : NULL;
    if (!view) {
        return false;
    }
    packed->bytes = view->data;
    packed->size = view->size;
    return import_charge(gltf->import, sizeof(uint32_t) * packed->primitive->indices.count,
                         gltf->error);
}

static bool read_primitive(Gltf *gltf, const Json *json, Primitive *primitive, GArray *all_packed) {
    const Json attributes = json_member(json, "attributes");
    GltfItem *material = NULL;
    if (!json_require(*json, "attributes", gltf->error) ||
        !gltf_follow(gltf, json_member(json, "material"), GLTF_MATERIALS, &material) ||
        !read_indices(gltf, json, primitive)) {
        return false;
    }
    primitive->part = material ? material->json.index : gltf->counts[GLTF_MATERIALS];
    Json holder;
    const Json extension = gltf_extension(json, "KHR_draco_mesh_compression", &holder);
    DracoPrimitive packed = {.primitive = primitive};
    const Reading reading = {.gltf = gltf,
                             .uvs = &model_part(gltf->import->model, primitive->part)->uvs,
                             .packed = extension.node ? &packed : NULL,
                             .packed_ids = json_member(&extension, "attributes")};
    if ((extension.node && !start_packed(gltf, &extension, &packed)) ||
        !read_vertices(&reading, &attributes, false, &primitive->vertices) ||
        !read_influences(&reading, &attributes, primitive) ||
        !read_targets(gltf, reading.uvs, json_member(json, "targets"), primitive)) {
        return false;
    }
    if (extension.node) {
        g_array_append_val(all_packed, packed);
    }
    return true;
}

const GltfMesh *gltf_mesh(Gltf *gltf, GltfItem *mesh, GArray *packed) {
    if (mesh->made) {
        return mesh->made;
    }
    const Json list = json_member(&mesh->json, "primitives");
    GltfMesh *made = import_allocate(gltf->import, 1, sizeof *made, gltf->error);
    if (!made || !json_check_list(list, 0, UINT32_MAX, gltf->error)) {
        return NULL;
    }
    made->primitives =
        import_allocate(gltf->import, json_length(list), sizeof(Primitive), gltf->error);
    JSON_FOR_EACH (json, &list) {
        const Json attributes = json_member(&json, "attributes");
        if (attributes.node && !json_member(&attributes, "POSITION").node) {
            import_leave_out(gltf->import, "primitives with no positions");
            continue;
        }
        Primitive *primitive = made->primitives ? &made->primitives[made->primitive_count++] : NULL;
        if (!primitive || !read_primitive(gltf, &json, primitive, packed)) {
            return NULL;
        }
        primitive->name = gltf_name(&mesh->json);
    }
    gltf->import->model->mesh_count++;
    mesh->made = made;
    return made;
}

static bool has_count(const Column *columns, size_t column_count, uint32_t count) {
    bool has = true;
    for (size_t i = 0; i < column_count; i++) {
        has &= !columns[i].data || columns[i].count >= count;
    }
    return has;
}

bool primitive_check(const Primitive *primitive, Error *error) {
    const uint32_t count = primitive->vertices.of[SEMANTIC_POSITION].count;
    bool agrees = has_count(primitive->vertices.of, SEMANTIC_COUNT, count);
    for (uint32_t i = 0; i < primitive->target_count; i++) {
        agrees &= has_count(primitive->targets[i].of, SEMANTIC_COUNT, count);
    }
    for (uint32_t i = 0; i < primitive->influence_count; i++) {
        agrees &= has_count(&primitive->influences[i].joints, 1, count) &&
                  has_count(&primitive->influences[i].weights, 1, count);
    }
    return agrees || FAIL(error, "the mesh \"%s\" has %u positions, and fewer of another attribute",
                          primitive->name, count);
}
