// Text in columns, on standard output.
#pragma once

#include <glib.h>
#include <stdint.h>

// `cells` are texts, row after row. Prints nothing if there are none. The last column is for a
// name: it is not padded, so a long or wide one moves no other.
void table_print(const char *const *headings, size_t columns, const GPtrArray *cells);
