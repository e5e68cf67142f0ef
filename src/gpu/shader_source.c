#include "gpu/shader_source.h"

#include "base/text.h"
#include "os/file.h"
#include "os/links.h"

#include <stdio.h>
#include <string.h>

typedef struct Expansion {
    const char *shader_dir, *defines;
    GPtrArray *included; // interned names
    Trail *trail;
    ShaderText *shader;
    Error *error;
} Expansion;

void shader_text_clear(ShaderText *shader) {
    if (shader->text) {
        g_string_free(shader->text, TRUE);
        g_array_unref(shader->lines);
    }
    *shader = (ShaderText){0};
}

static char *read_file(const char *path, Error *error) {
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (!bytes) {
        return NULL;
    }
    const char *text = g_bytes_get_data(bytes, NULL);
    if (text_is_utf16(text)) {
        error_set(error, "%s: " NOT_UTF8, path);
        return NULL;
    }
    // GLSL has no place for the byte order mark that Windows editors write.
    return g_strdup(text + text_mark_size(text));
}

// Sets `file` to what messages call it.
static char *read_shader(const Expansion *expansion, const char *name, const char **file) {
    if (expansion->shader_dir) {
        *file = trail_resolve(expansion->trail, expansion->shader_dir, name);
        trail_follow(expansion->trail, *file);
        if (name_is_taken(*file)) {
            return read_file(*file, expansion->error);
        }
    }
    for (const EmbeddedShader *shader = EMBEDDED_SHADERS; shader->name; shader++) {
        if (strcmp(shader->name, name) == 0) {
            g_autofree char *marked = g_strconcat("built-in ", name, NULL);
            *file = text_intern(expansion->shader_dir ? marked : name);
            return g_strdup(shader->text);
        }
    }
    error_set(expansion->error, "%s: there is no such shader", name);
    return NULL;
}

static void add_lines(ShaderText *shader, const char *text, ShaderLine from) {
    g_string_append(shader->text, text);
    for (const char *end = text; (end = strchr(end, '\n')); end++) {
        g_array_append_val(shader->lines, from);
    }
}

static bool expand(Expansion *expansion, const char *name) {
    // Each file goes in once, which also ends any cycle.
    if (g_ptr_array_find(expansion->included, text_intern(name), NULL)) {
        return true;
    }
    g_ptr_array_add(expansion->included, (void *)text_intern(name));
    ShaderLine from = {0};
    g_autofree char *text = read_shader(expansion, name, &from.file);
    if (!text) {
        return false;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        from.number++;
        char directive[16] = "", included[128];
        const bool has_name = sscanf(*line, " # %15[a-z] \"%127[^\"]\"", directive, included) == 2;
        if (has_name && g_str_equal(directive, "include")) {
            if (!expand(expansion, included)) {
                return FAIL_IN(expansion->error, "%s:%u", from.file, from.number);
            }
        } else if (!g_str_equal(directive, "line")) {
            add_lines(expansion->shader, *line, from);
            add_lines(expansion->shader, "\n", from);
        }
        if (expansion->defines && g_str_equal(directive, "version")) {
            add_lines(expansion->shader, expansion->defines, from);
        }
    }
    return true;
}

bool shader_text_read(ShaderText *shader, const char *shader_dir, const char *name,
                      const char *defines, Trail *trail, Error *error) {
    *shader = (ShaderText){.text = g_string_new(NULL),
                           .lines = g_array_new(FALSE, FALSE, sizeof(ShaderLine))};
    g_autoptr(GPtrArray) included = g_ptr_array_new();
    Expansion expansion = {.shader_dir = shader_dir,
                           .defines = defines,
                           .included = included,
                           .trail = trail,
                           .shader = shader,
                           .error = error};
    return expand(&expansion, name) &&
           (shader->lines->len > 0 || FAIL(error, "%s: the shader is empty", name));
}
