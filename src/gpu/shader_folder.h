// The folder of --shader-dir and --export-shaders.
#pragma once

#include "os/trail.h"

// Fails unless it is a folder that can be read. One that cannot would pass for one that replaces
// nothing.
bool shader_folder_is_readable(const char *folder, Error *error);

// Fails unless the folder, the shaders in it and all that they include can be read. Either way,
// notes each path that a shader is looked for at in `trail`. Warns of files that nothing reads.
bool shader_folder_check(const char *folder, Trail *trail, const Listener *listener, Error *error);

// Makes the folder if need be, and writes each built-in shader that it lacks.
bool shader_folder_export(const char *folder, const Listener *listener, Error *error);
