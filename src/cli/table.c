#include "cli/table.h"

#include <stdio.h>
#include <string.h>

static void print_row(const char *const *row, const int *widths, size_t columns) {
    for (size_t i = 0; i + 1 < columns; i++) {
        printf("%s%*s", row[i], widths[i] - (int)g_utf8_strlen(row[i], -1) + 2, "");
    }
    printf("%s\n", row[columns - 1]);
}

void table_print(const char *const *headings, size_t columns, const GPtrArray *cells) {
    const char *const *texts = (const char *const *)cells->pdata;
    g_autofree int *widths = g_new0(int, columns);
    for (size_t i = 0; i < cells->len; i++) {
        const long width = MAX(g_utf8_strlen(texts[i], -1), (long)strlen(headings[i % columns]));
        widths[i % columns] = MAX(widths[i % columns], (int)width);
    }
    if (cells->len > 0) {
        print_row(headings, widths, columns);
    }
    for (size_t first = 0; first < cells->len; first += columns) {
        print_row(texts + first, widths, columns);
    }
}
