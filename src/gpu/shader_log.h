// Reads what a driver's compiler says.
#pragma once

#include "gpu/shader_source.h"

// The log's first error as "FILE:LINE: words". One that has no place in `shader` gets `name`.
// Free it with g_free.
char *shader_log_explain(const char *log, const ShaderText *shader, const char *name);
