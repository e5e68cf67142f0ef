// Shader programs, compiled when first asked for and then kept.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct Program {
    uint32_t name;
    bool reads_time;
} Program;

typedef struct ProgramSource {
    const char *vertex, *fragment, *compute; // file names in shaders/; NULL for no such stage
    const char *defines;                     // "#define LIT\n...", or NULL
} ProgramSource;

typedef struct Programs Programs;

// Files in `shader_dir` (NULL for none) take the place of the built-in ones of the same name.
Programs *programs_create(const char *shader_dir);
void programs_destroy(Programs *programs);

// NULL if compiling fails. The pointer stays good, through reloads too, until programs_destroy.
// The lookup allocates, so keep the result rather than ask for every frame.
const Program *programs_get(Programs *programs, ProgramSource source, Error *error);

// Compiles everything anew. If anything fails, all the old programs stay.
bool programs_reload(Programs *programs, Error *error);

// Whether a folder may have replaced any of the shaders.
bool programs_are_users(const Programs *programs);
// Whether any that has been compiled reads the time, so that a still scene may yet change.
bool programs_read_time(const Programs *programs);
