#include "model/column.h"

#include <glib.h>
#include <string.h>

size_t number_size(NumberType type) {
    static const size_t sizes[] = {[NUMBER_FLOAT] = 4, [NUMBER_INT8] = 1,   [NUMBER_UINT8] = 1,
                                   [NUMBER_INT16] = 2, [NUMBER_UINT16] = 2, [NUMBER_UINT32] = 4};
    return sizes[type];
}

// A loop of its own for each type, with `number` as each one in turn.
#define FOR_EACH_NUMBER(Type, width, store)                                                        \
    for (size_t i = 0; i < count; i++) {                                                           \
        for (size_t part = 0; part < (width); part++) {                                            \
            Type number;                                                                           \
            memcpy(&number, start + i * stride + part * sizeof number, sizeof number);             \
            (store);                                                                               \
        }                                                                                          \
    }

// The least of a signed type, such as -128, is -1 as the one above it is.
static inline float from_integer(float number, float largest, bool normalized) {
    return normalized ? MAX(number / largest, -1) : number;
}

#define READ_INTEGERS(Type, largest)                                                               \
    FOR_EACH_NUMBER(Type, width,                                                                   \
                    values[i * step + part] =                                                      \
                        from_integer((float)number, (float)(largest), column->normalized))

void column_read(const Column *column, size_t first, size_t count, float *values, size_t step) {
    const size_t stride = column->stride, width = column->width;
    const uint8_t *start = column->data + first * stride;
    switch (column->type) {
    case NUMBER_INT8: READ_INTEGERS(int8_t, INT8_MAX) break;
    case NUMBER_UINT8: READ_INTEGERS(uint8_t, UINT8_MAX) break;
    case NUMBER_INT16: READ_INTEGERS(int16_t, INT16_MAX) break;
    case NUMBER_UINT16: READ_INTEGERS(uint16_t, UINT16_MAX) break;
    case NUMBER_UINT32: READ_INTEGERS(uint32_t, UINT32_MAX) break;
    case NUMBER_FLOAT:
        // With a width that it knows, the compiler moves each element at once.
        if (width == 3) {
            FOR_EACH_NUMBER(float, 3, values[i * step + part] = number)
        } else if (width == 2) {
            FOR_EACH_NUMBER(float, 2, values[i * step + part] = number)
        } else {
            FOR_EACH_NUMBER(float, width, values[i * step + part] = number)
        }
    }
}

void column_read_indices(const Column *column, size_t first, size_t count, uint32_t *indices) {
    const size_t stride = column->stride;
    const uint8_t *start = column->data + first * stride;
    if (column->type == NUMBER_UINT8) {
        FOR_EACH_NUMBER(uint8_t, 1, indices[i] = number)
    } else if (column->type == NUMBER_UINT16) {
        FOR_EACH_NUMBER(uint16_t, 1, indices[i] = number)
    } else if (stride == sizeof *indices) {
        memcpy(indices, start, count * stride);
    } else {
        FOR_EACH_NUMBER(uint32_t, 1, indices[i] = number)
    }
}
