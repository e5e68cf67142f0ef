#include "model/gltf/accessor.h"

#include "model/gltf/bytes.h"

#include <string.h>

enum { MOST_WIDTH = 16 };

bool gltf_number_type(uint32_t component_type, NumberType *type) {
    static const uint32_t numbers[] = {
        [NUMBER_FLOAT] = 5126, [NUMBER_INT8] = 5120,   [NUMBER_UINT8] = 5121,
        [NUMBER_INT16] = 5122, [NUMBER_UINT16] = 5123, [NUMBER_UINT32] = 5125};
    for (NumberType candidate = 0; candidate < G_N_ELEMENTS(numbers); candidate++) {
        if (numbers[candidate] == component_type) {
            *type = candidate;
            return true;
        }
    }
    return false;
}

bool number_is_unsigned(NumberType type) {
    return type == NUMBER_UINT8 || type == NUMBER_UINT16 || type == NUMBER_UINT32;
}

static bool read_type(const Gltf *gltf, const Json *object, NumberType *type) {
    uint32_t number = 0;
    return json_require(*object, "componentType", gltf->error) &&
           gltf_count(gltf, object, "componentType", &number) &&
           (gltf_number_type(number, type) ||
            JSON_FAIL(*object, gltf->error, "glTF has no componentType %u", number));
}

static size_t element_size(const Column *column) {
    return column->width * number_size(column->type);
}

// Points the column at the view that `object` names.
static bool find_data(Gltf *gltf, const Json *object, Column *column) {
    uint32_t offset = 0;
    GltfItem *item = gltf_require(gltf, object, "bufferView", GLTF_VIEWS);
    const BufferView *view = item ? gltf_view(gltf, item) : NULL;
    if (!view || !gltf_count(gltf, object, "byteOffset", &offset)) {
        return false;
    }
    column->stride = view->stride ? view->stride : element_size(column);
    if (column->stride < element_size(column)) {
        return JSON_FAIL(*object, gltf->error, "its elements are longer than its view's stride");
    }
    const uint64_t span =
        column->count ? (uint64_t)(column->count - 1) * column->stride + element_size(column) : 0;
    if (offset > view->size || span > view->size - offset) {
        return JSON_FAIL(*object, gltf->error,
                         "its %u elements from byte %u do not fit in its view of %u bytes",
                         column->count, offset, view->size);
    }
    column->data = view->data + offset;
    return true;
}

static bool read_sparse(Gltf *gltf, const Json *sparse, Column *places, Column *values) {
    const Json place_list = json_member(sparse, "indices");
    const Json value_list = json_member(sparse, "values");
    if (!json_require(*sparse, "count", gltf->error) ||
        !json_require(*sparse, "indices", gltf->error) ||
        !json_require(*sparse, "values", gltf->error) ||
        !gltf_count(gltf, sparse, "count", &places->count) ||
        !read_type(gltf, &place_list, &places->type)) {
        return false;
    }
    values->count = places->count;
    return (number_is_unsigned(places->type) ||
            JSON_FAIL(place_list, gltf->error, "expected unsigned integers")) &&
           find_data(gltf, &place_list, places) && find_data(gltf, &value_list, values);
}

static bool apply_sparse(Gltf *gltf, const Json *sparse, Column *column) {
    Column places = {.width = 1}, values = *column;
    if (!read_sparse(gltf, sparse, &places, &values)) {
        return false;
    }
    const size_t size = element_size(column);
    uint8_t *dense = import_allocate(gltf->import, column->count, size, gltf->error);
    if (!dense) {
        return false;
    }
    for (size_t i = 0; column->stride > 0 && i < column->count; i++) {
        memcpy(dense + i * size, column->data + i * column->stride, size);
    }
    for (size_t i = 0; i < places.count; i++) {
        uint32_t place = 0;
        column_read_indices(&places, i, 1, &place);
        if (place >= column->count) {
            return JSON_FAIL(*sparse, gltf->error, "the index %u is past the %u elements", place,
                             column->count);
        }
        memcpy(dense + place * size, values.data + i * values.stride, size);
    }
    column->data = dense;
    column->stride = size;
    return true;
}

// Nothing that a still picture needs is a MAT2 or a MAT3.
static bool read_accessor(Gltf *gltf, const Json *accessor, Column *column) {
    static const char *const shapes[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    static const uint32_t widths[] = {1, 2, 3, 4, MOST_WIDTH};
    static const uint8_t zeros[MOST_WIDTH * sizeof(float)];
    Error *error = gltf->error;
    int32_t shape = 0;
    if (!json_require(*accessor, "type", error) || !json_require(*accessor, "count", error) ||
        !json_choice(json_member(accessor, "type"), shapes, &shape, error) ||
        !gltf_count(gltf, accessor, "count", &column->count) ||
        !json_switch(json_member(accessor, "normalized"), &column->normalized, error) ||
        !read_type(gltf, accessor, &column->type)) {
        return false;
    }
    column->width = widths[shape];
    column->data = zeros;
    const Json sparse = json_member(accessor, "sparse");
    return (!json_member(accessor, "bufferView").node || find_data(gltf, accessor, column)) &&
           (!sparse.node || apply_sparse(gltf, &sparse, column));
}

bool gltf_column(Gltf *gltf, Json reference, Widths widths, Column *column) {
    GltfItem *accessor = NULL;
    if (!gltf_follow(gltf, reference, GLTF_ACCESSORS, &accessor)) {
        return false;
    }
    if (!accessor) {
        return true;
    }
    if (!accessor->made) {
        Column *made = import_allocate(gltf->import, 1, sizeof *made, gltf->error);
        if (!made || !read_accessor(gltf, &accessor->json, made)) {
            return false;
        }
        accessor->made = made;
    }
    *column = *(const Column *)accessor->made;
    return (column->width >= widths.least && column->width <= widths.most) ||
           JSON_FAIL(reference, gltf->error, "its accessor has %u numbers in an element, not %u",
                     column->width, widths.least);
}
