#include "model/gltf/draco.h"

#include "model/gltf/accessor.h"
#include "os/parallel.h"

#include <draco_shim.h>

static void clear_primitive(void *packed) {
    draco_destroy(((DracoPrimitive *)packed)->decoded);
}

GArray *draco_list_create(void) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(DracoPrimitive));
    g_array_set_clear_func(list, clear_primitive);
    return list;
}

// Draco merges and splits vertices, and not every exporter corrects its accessors' counts for that.
static bool take_values(DracoValues values, Column *column) {
    if (values.width != column->width || !gltf_number_type(values.component_type, &column->type)) {
        return false;
    }
    column->data = values.data;
    column->count = values.count;
    column->stride = values.width * number_size(column->type);
    return values.data != NULL;
}

static bool unpack_one(DracoPrimitive *packed) {
    packed->decoded = draco_decode(packed->bytes, packed->size);
    if (!packed->decoded) {
        return false;
    }
    Primitive *primitive = packed->primitive;
    primitive->indices = (Column){.width = 1};
    // Draco gives a list, even of what was a strip.
    const bool has_triangles = take_values(draco_indices(packed->decoded), &primitive->indices);
    primitive->mode = has_triangles ? MODE_TRIANGLES : MODE_POINTS;
    for (uint32_t i = 0; i < packed->column_count; i++) {
        DracoValues values;
        if (!draco_attribute(packed->decoded, packed->columns[i].id, &values) ||
            !take_values(values, packed->columns[i].column)) {
            return false;
        }
    }
    return true;
}

static void unpack_some(void *list, size_t begin, size_t end) {
    for (size_t i = begin; i < end; i++) {
        DracoPrimitive *packed = &g_array_index((GArray *)list, DracoPrimitive, i);
        packed->is_sound = unpack_one(packed);
    }
}

bool draco_unpack(GArray *list, Error *error) {
    parallel_for(list->len, 1, unpack_some, list);
    for (uint32_t i = 0; i < list->len; i++) {
        const DracoPrimitive *packed = &g_array_index(list, DracoPrimitive, i);
        if (!packed->is_sound) {
            return FAIL(error, "the Draco data of the mesh \"%s\" is damaged",
                        packed->primitive->name);
        }
    }
    return true;
}
