// The commands that findings offer.
#include "check/rules.h"

// The program would take a leading dash for an option.
static char *quoted(const char *path) {
    g_autofree char *word = g_strconcat(path[0] == '-' ? "./" : "", path, NULL);
    return g_shell_quote(word);
}

char *quoted_path(const Subject *subject) {
    return quoted(subject->file->path);
}

// The nearest of convert's --format values, or NULL for its default.
static const char *format_option(PixelFormat format) {
    switch (format) {
    case FORMAT_RGB8: return "rgb8";
    case FORMAT_BC1: return "bc1";
    case FORMAT_BC2:
    case FORMAT_BC3: return "bc3";
    case FORMAT_BC4: return "bc4";
    case FORMAT_BC5: return "bc5";
    default: return NULL;
    }
}

char *convert_command(const Subject *subject, const char *extension, PixelFormat format,
                      const char *options) {
    const char *container = subject->image.origin.container;
    if (container && g_str_has_prefix(container, "KTX")) {
        extension = ".ktx2";
    } else if (g_strcmp0(container, "DDS") == 0) {
        extension = ".dds";
    }
    if (format == FORMAT_COUNT && format_is_compressed(subject->file->format)) {
        format = subject->file->format;
    }
    const char *path = subject->file->path;
    const char *dot = strrchr(path, '.');
    const size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
    g_autofree char *target = g_strdup_printf("%.*s-fixed%s", (int)stem, path, extension);
    g_autofree char *in = quoted(path);
    g_autofree char *out = quoted(target);

    GString *command = g_string_new(NULL);
    g_string_printf(command, "mipwalk convert %s %s", in, out);
    if (format_option(format)) {
        g_string_append_printf(command, " --format %s", format_option(format));
    }
    if (subject->normals.is_normal_map) {
        g_string_append(command, " --usage normal");
    }
    if (options) {
        g_string_append_printf(command, " %s", options);
    }
    return g_string_free(command, false);
}
