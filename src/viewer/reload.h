// Says when the files behind the window have changed.
#pragma once

#include "os/watch.h"

typedef struct Reload {
    Watch *files, *shaders;
    const char *shader_dir;
    const Listener *listener;
} Reload;

// `shader_dir` may be NULL.
void reload_start(Reload *reload, const char *shader_dir, const Listener *listener);
void reload_clear(Reload *reload);

// Takes the Sources of a load. After a failure, those of the stage on show are followed too.
void reload_follow(Reload *reload, const GArray *sources, bool succeeded);

// Each is true once for a change. Neither waits for one.
bool reload_files_changed(Reload *reload);
bool reload_shaders_changed(Reload *reload);
