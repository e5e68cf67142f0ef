// Comparisons for qsort and g_array_sort. That of strings is in text.h.
#pragma once

static inline int float_compare_at(const void *a, const void *b) {
    const float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}
