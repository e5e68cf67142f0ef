// What `mipwalk info` prints for images.
#pragma once

#include "prepare/summary.h"
#include "json/json.h"

cJSON *info_image_json(const char *path, const Summary *summary);
// Of FileSummary. With a preset, the columns are those of its savings.
void info_image_print_table(const GPtrArray *files, Preset preset, bool has_total);
