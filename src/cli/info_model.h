// How `mipwalk info` writes out a model.
#pragma once

#include "jobs/model_summary.h"
#include "json/json.h"

cJSON *info_model_json(const char *path, const ModelSummary *summary);
void info_model_print(const char *path, const ModelSummary *summary);
