#include "gpu/shader_source.h"

#include "base/text.h"
#include "os/file.h"
#include "os/folder.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct Expansion {
    const char *shader_dir, *defines;
    GPtrArray *files;
    Trail *trail;
    GString *text;
    Error *error;
} Expansion;

static char *read_shader(const char *shader_dir, const char *name, Trail *trail, Error *error) {
    g_autofree char *path = shader_dir ? g_build_filename(shader_dir, name, NULL) : NULL;
    trail_follow(trail, path);
    if (path && g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        g_autoptr(GBytes) bytes = file_read(path, error);
        if (!bytes) {
            return NULL;
        }
        // GLSL has no place for the byte order mark that Windows editors write.
        const char *text = g_bytes_get_data(bytes, NULL);
        return g_strdup(text + text_mark_size(text));
    }
    for (const EmbeddedShader *shader = EMBEDDED_SHADERS; shader->name; shader++) {
        if (strcmp(shader->name, name) == 0) {
            return g_strdup(shader->text);
        }
    }
    error_set(error, "%s: there is no such shader", name);
    return NULL;
}

static bool expand(Expansion *expansion, const char *name) {
    // Each file goes in once, which also ends any cycle.
    if (g_ptr_array_find(expansion->files, text_intern(name), NULL)) {
        return true;
    }
    g_autofree char *text =
        read_shader(expansion->shader_dir, name, expansion->trail, expansion->error);
    if (!text) {
        return false;
    }
    const uint32_t source_number = expansion->files->len;
    g_ptr_array_add(expansion->files, (void *)text_intern(name));
    if (source_number > 0) {
        g_string_append_printf(expansion->text, "#line 1 %u\n", source_number);
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (uint32_t i = 0; lines[i]; i++) {
        char included[128];
        if (sscanf(lines[i], " #include \"%127[^\"]\"", included) == 1) {
            if (!expand(expansion, included)) {
                return FAIL_IN(expansion->error, "%s:%u", name, i + 1);
            }
        } else {
            g_string_append_printf(expansion->text, "%s\n", lines[i]);
            if (g_str_has_prefix(lines[i], "#version")) {
                g_string_append(expansion->text, expansion->defines);
            } else if (!g_str_has_prefix(lines[i], "#e")) {
                continue;
            }
            // A #line in a branch that isn't taken is skipped, so each #else and #endif gets one.
        }
        g_string_append_printf(expansion->text, "#line %u %u\n", i + 2, source_number);
    }
    return true;
}

// A folder that cannot be read would pass for one that replaces nothing.
static bool check_folder(const char *shader_dir, Error *error) {
    if (!g_file_test(shader_dir, G_FILE_TEST_IS_DIR)) {
        return FAIL(error, "%s: --shader-dir needs a folder", shader_dir);
    }
    g_autoptr(GPtrArray) names = folder_list(shader_dir, error);
    return names != NULL;
}

char *shader_source(const char *shader_dir, const char *name, const char *defines, GPtrArray *files,
                    Error *error) {
    if (shader_dir && !check_folder(shader_dir, error)) {
        return NULL;
    }
    Expansion expansion = {.shader_dir = shader_dir,
                           .defines = defines ? defines : "",
                           .files = files,
                           .text = g_string_new(NULL),
                           .error = error};
    const bool expanded = expand(&expansion, name);
    return g_string_free(expansion.text, !expanded);
}

bool shader_dir_check(const char *shader_dir, Trail *trail, Error *error) {
    trail_follow(trail, shader_dir);
    bool readable = check_folder(shader_dir, error);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GString) text = g_string_new(NULL);
    for (const EmbeddedShader *shader = EMBEDDED_SHADERS; shader->name; shader++) {
        Error later;
        Expansion expansion = {.shader_dir = shader_dir,
                               .defines = "",
                               .files = files,
                               .trail = trail,
                               .text = text,
                               .error = readable ? error : &later};
        readable &= expand(&expansion, shader->name);
    }
    return readable;
}
