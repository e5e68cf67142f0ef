// GLSL text: built into the program, or read from a folder, with its #include lines filled in.
#pragma once

#include "os/trail.h"

typedef struct EmbeddedShader {
    const char *name, *text;
} EmbeddedShader;

// Generated from shaders/ at build time. Ends with a NULL name.
extern const EmbeddedShader EMBEDDED_SHADERS[];

// `defines` go after the #version line. The names of the files read are added to `files`, whose
// indices are the source numbers in a compiler's messages. Free the result with g_free.
char *shader_source(const char *shader_dir, const char *name, const char *defines, GPtrArray *files,
                    Error *error);

// Fails unless the folder, the shaders in it and all that they include can be read. Either way,
// notes each path that a shader is looked for at in `trail`, which may be NULL.
bool shader_dir_check(const char *shader_dir, Trail *trail, Error *error);
