#include "viewer/reload.h"

#include "base/text.h"

static void watch_shaders(Reload *reload) {
    const char *folder = reload->shader_dir;
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(Source));
    g_array_append_vals(sources, &(Source){folder, file_stamp(folder)}, 1);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const Source source = {text_intern(path), file_stamp(path)};
        g_array_append_val(sources, source);
    }
    watch_set(reload->shaders, sources);
}

void reload_start(Reload *reload, const char *shader_dir, const Listener *listener) {
    *reload = (Reload){.files = watch_create(listener),
                       .sources = g_array_new(FALSE, FALSE, sizeof(Source)),
                       .shader_dir = shader_dir};
    if (shader_dir) {
        reload->shaders = watch_create(listener);
        watch_shaders(reload);
    }
}

void reload_clear(Reload *reload) {
    watch_destroy(reload->files);
    watch_destroy(reload->shaders);
    g_array_unref(reload->sources);
}

void reload_follow(Reload *reload, const GArray *sources, bool succeeded) {
    if (succeeded) {
        g_array_set_size(reload->sources, 0);
        g_array_append_vals(reload->sources, sources->data, sources->len);
        watch_set(reload->files, reload->sources);
        return;
    }
    g_autoptr(GArray) both = g_array_copy(reload->sources);
    for (uint32_t i = 0; i < both->len; i++) {
        Source *source = &g_array_index(both, Source, i);
        source->stamp = file_stamp(source->path);
    }
    watch_set(reload->files, g_array_append_vals(both, sources->data, sources->len));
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
