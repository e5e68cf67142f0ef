#include "viewer/reload.h"

#include "gpu/shader_folder.h"

static void watch_shaders(Reload *reload) {
    g_autoptr(Trail) trail = trail_create();
    Error ignored; // compiling runs into the same fault, and reports it
    shader_folder_check(reload->shader_dir, trail, reload->listener, &ignored);
    watch_set(reload->shaders, trail->sources);
}

void reload_start(Reload *reload, const char *shader_dir, const Listener *listener) {
    *reload =
        (Reload){.files = watch_create(listener), .shader_dir = shader_dir, .listener = listener};
    if (shader_dir) {
        reload->shaders = watch_create(listener);
        watch_shaders(reload);
    }
}

void reload_clear(Reload *reload) {
    watch_destroy(reload->files);
    watch_destroy(reload->shaders);
}

void reload_follow(Reload *reload, const GArray *sources, bool succeeded) {
    (succeeded ? watch_set : watch_add)(reload->files, sources);
}

bool reload_files_changed(Reload *reload) {
    return watch_changed(reload->files);
}

bool reload_shaders_changed(Reload *reload) {
    const bool changed = reload->shaders && watch_changed(reload->shaders);
    if (changed) {
        watch_shaders(reload);
    }
    return changed;
}
