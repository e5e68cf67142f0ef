// GLSL text: built into the program, or read from a folder, with its #include lines filled in.
#pragma once

#include "base/error.h"

typedef struct EmbeddedShader {
    const char *name, *text;
} EmbeddedShader;

// Generated from shaders/ at build time. Ends with a NULL name.
extern const EmbeddedShader EMBEDDED_SHADERS[];

// `defines` go after the #version line. The names of the files read are added to `files`, whose
// indices are the source numbers in a compiler's messages. Free the result with g_free.
char *shader_source(const char *shader_dir, const char *name, const char *defines, GPtrArray *files,
                    Error *error);
