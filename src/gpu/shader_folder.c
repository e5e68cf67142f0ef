#include "gpu/shader_folder.h"

#include "base/text.h"
#include "gpu/shader_source.h"
#include "os/atomic_file.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/links.h"
#include "os/path.h"

#include <errno.h>
#include <string.h>

static GPtrArray *list_folder(const char *folder, Error *error) {
    if (!file_is_folder(folder)) {
        error_set(error, "%s: --shader-dir needs a folder; --export-shaders makes one", folder);
        return NULL;
    }
    return folder_list(folder, error);
}

bool shader_folder_is_readable(const char *folder, Error *error) {
    g_autoptr(GPtrArray) names = list_folder(folder, error);
    return names != NULL;
}

// A subfolder counts as read if something in it is.
static bool is_read(const char *path, const Trail *trail) {
    g_autofree char *inside = g_strconcat(path, "/", NULL);
    bool read = false;
    for (uint32_t i = 0; !read && i < trail->inputs->len; i++) {
        const char *input = trail->inputs->pdata[i];
        read = g_str_has_prefix(input, inside) || file_is_same(input, path);
    }
    return read;
}

// An image that lies beside the shaders was never meant for one.
static bool is_binary(const char *path) {
    char head[256] = "";
    const size_t size = file_read_head(path, head, sizeof head);
    return memchr(head, 0, size) && !text_is_utf16(head);
}

static void warn_of_stray(const char *path, const char *name, const Listener *listener) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const EmbeddedShader *shader = EMBEDDED_SHADERS; shader->name; shader++) {
        g_ptr_array_add(known, (char *)shader->name);
    }
    g_ptr_array_add(known, NULL);
    const char *meant = text_nearest(name, (const char *const *)known->pdata);
    listener_warn(listener, "%s: unused, since it matches no shader and none includes it%s%s%s",
                  path, meant ? "; did you mean " : "", meant ? meant : "", meant ? "?" : "");
}

static void warn_of_strays(const char *folder, const GPtrArray *names, const Trail *trail,
                           const Listener *listener) {
    enum { MOST_NAMED = 8 };
    uint32_t count = 0;
    for (uint32_t i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = path_join(folder, name);
        const bool is_editors = name[0] == '.' || g_str_has_suffix(name, "~");
        if (!is_editors && !is_read(path, trail) && !is_binary(path) && ++count <= MOST_NAMED) {
            warn_of_stray(path, name, listener);
        }
    }
    if (count > MOST_NAMED) {
        listener_warn(listener, "%s: %u more there are unused", folder, count - MOST_NAMED);
    }
}

bool shader_folder_check(const char *folder, Trail *trail, const Listener *listener, Error *error) {
    trail_follow(trail, folder);
    g_autoptr(GPtrArray) names = list_folder(folder, error);
    bool readable = names != NULL;
    for (const EmbeddedShader *shader = EMBEDDED_SHADERS; shader->name; shader++) {
        Error later;
        g_auto(ShaderText) text = {0};
        readable &=
            shader_text_read(&text, folder, shader->name, NULL, trail, readable ? error : &later);
    }
    if (readable) {
        warn_of_strays(folder, names, trail, listener);
    }
    return readable;
}

static bool holds_text(const char *path, const char *text) {
    g_autoptr(GBytes) bytes = file_read(path, &(Error){0});
    return bytes && strcmp(g_bytes_get_data(bytes, NULL), text) == 0;
}

bool shader_folder_export(const char *folder, const Listener *listener, Error *error) {
    if (!folder_make(folder, error)) {
        return false;
    }
    for (const EmbeddedShader *shader = EMBEDDED_SHADERS; shader->name; shader++) {
        const char *path = path_resolve(folder, shader->name);
        if (!name_is_taken(path)) {
            if (!atomic_file_write_text(path, shader->text, EXISTING_REFUSE, error)) {
                return false;
            }
        } else if (!holds_text(path, shader->text)) {
            listener_warn(listener, "%s: kept, and differs from the built-in one", path);
        }
    }
    return true;
}
