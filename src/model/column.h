// Numbers where a file has them, in any of its types, read with no copy in between.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum NumberType {
    NUMBER_FLOAT,
    NUMBER_INT8,
    NUMBER_UINT8,
    NUMBER_INT16,
    NUMBER_UINT16,
    NUMBER_UINT32,
} NumberType;

size_t number_size(NumberType type);

// Whoever makes one has checked that all its elements lie in the memory at `data`.
typedef struct Column {
    const uint8_t *data; // NULL for a column that is absent; it need not be aligned
    size_t stride;       // 0 if all elements are one
    uint32_t count;
    uint32_t width; // numbers in an element
    NumberType type;
    bool normalized; // an integer stands for a share of its type's largest
} Column;

// Writes `count` elements from `first`, `step` floats apart. What lies between them is left alone.
void column_read(const Column *column, size_t first, size_t count, float *values, size_t step);
// For a column of single unsigned integers.
void column_read_indices(const Column *column, size_t first, size_t count, uint32_t *indices);
