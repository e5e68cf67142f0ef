// How `mipwalk info` writes out an image.
#pragma once

#include "jobs/summary.h"
#include "json/json.h"

cJSON *info_image_json(const char *path, const Summary *summary);

// Adds its row to a table, which frees the texts.
void info_image_add_row(GPtrArray *cells, const char *path, const Summary *summary);
void info_image_print_table(const GPtrArray *cells);
