// GLSL text: built into the program, or read from a folder, with its #include lines filled in.
#pragma once

#include "os/trail.h"

typedef struct EmbeddedShader {
    const char *name, *text;
} EmbeddedShader;

// Generated from shaders/ at build time. Ends with a NULL name.
extern const EmbeddedShader EMBEDDED_SHADERS[];

// Where a line was written.
typedef struct ShaderLine {
    const char *file; // interned: the path of the user's file, or the name of a built-in one
    uint32_t number;
} ShaderLine;

// What the compiler is given. GLSL's own #line could say where each part came from, but Mesa
// forgets its source number in most messages. So the text has none, and `lines` says it.
typedef struct ShaderText {
    GString *text;
    GArray *lines; // a ShaderLine for each
} ShaderText;

void shader_text_clear(ShaderText *shader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShaderText, shader_text_clear)

// `shader` is zeroed or cleared. `defines`, which may be NULL, go after the #version line. Each
// path that a file is looked for at goes into `trail`, which may be NULL.
bool shader_text_read(ShaderText *shader, const char *shader_dir, const char *name,
                      const char *defines, Trail *trail, Error *error);
