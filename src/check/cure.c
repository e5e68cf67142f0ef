// The commands that findings offer.
#include "check/rules.h"
#include "image/convert.h"

static char *quoted(const char *path) {
    static const char PLAIN[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-./_";
    // The program would take a leading dash for an option.
    g_autofree char *word = g_strconcat(path[0] == '-' ? "./" : "", path, NULL);
    return word[strspn(word, PLAIN)] ? g_shell_quote(word) : g_steal_pointer(&word);
}

char *quoted_path(const Specimen *specimen) {
    return quoted(specimen->file->path);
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

bool is_gpu_container(const Image *image) {
    const char *container = image->origin.container;
    return container && (strcmp(container, "DDS") == 0 || g_str_has_prefix(container, "KTX"));
}

static PixelFormat kept_format(const Specimen *specimen) {
    const PixelFormat format = specimen->file->format;
    // BC1 can hold only black under alpha 0.
    if (format == FORMAT_BC1 && image_is_translucent(specimen->whole)) {
        return FORMAT_BC3;
    }
    return format_is_compressed(format) ? format : FORMAT_COUNT;
}

char *convert_command(const Specimen *specimen, const char *extension, PixelFormat format,
                      const char *options) {
    const Image *whole = specimen->whole;
    const bool is_for_gpu = is_gpu_container(whole);
    if (is_for_gpu) {
        extension = strcmp(whole->origin.container, "DDS") == 0 ? ".dds" : ".ktx2";
    }
    if (whole->volume || whole->format == FORMAT_RGBA32F ||
        (whole->format == FORMAT_RGBA16 && is_for_gpu)) {
        return NULL;
    }
    format = format == FORMAT_COUNT ? kept_format(specimen) : format;
    const char *path = specimen->file->path;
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
    if (specimen->image.usage != USAGE_COLOR) {
        g_string_append_printf(command, " --usage %s", USAGE_NAMES[specimen->image.usage]);
    }
    if (options) {
        g_string_append_printf(command, " %s", options);
    }
    return g_string_free(command, false);
}

char *rebuild_command(const Specimen *specimen) {
    const Image *image = &specimen->image;
    const float cutoff = specimen->options->alpha_cutoff;
    const bool thins = thinnest_level(image, cutoff) || thinnest_level(&specimen->rebuilt, cutoff);
    const bool is_padded = image->usage == USAGE_COLOR && image_is_translucent(image);
    g_autofree char *mips =
        thins ? g_strdup_printf("--keep-coverage %g", cutoff) : g_strdup("--mip-filter box");
    g_autofree char *options = g_strconcat(mips, is_padded ? " --pad-edges on" : "", NULL);
    return convert_command(specimen, ".dds", FORMAT_COUNT, options);
}
