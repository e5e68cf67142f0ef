#include "model/file_kind.h"

#include "os/file.h"

#include <string.h>

// JSON keys come in any order, so this takes the whole file.
static bool is_gltf(const char *path) {
    Error ignored;
    g_autoptr(GBytes) bytes = file_read(path, &ignored);
    const char *text = bytes ? g_bytes_get_data(bytes, NULL) : "";
    return strstr(text, "\"accessors\"") && strstr(text, "\"asset\"");
}

typedef enum Format { IS_OTHER, IS_SCENE, IS_GLB, IS_GLTF, IS_OBJ } Format;

static Format format_of(const char *path) {
    char head[1024] = {0};
    const size_t size = file_read_head(path, head, sizeof head - 1);
    if (g_str_has_prefix(head, "glTF")) {
        return IS_GLB;
    }
    const bool utf16 = g_str_has_prefix(head, "\xff\xfe") || g_str_has_prefix(head, "\xfe\xff");
    if (strlen(head) < size && !utf16) {
        return IS_OTHER;
    }
    const char *text = head + (g_str_has_prefix(head, "\xef\xbb\xbf") ? 3 : 0);
    text += strspn(text, " \t\r\n");
    if (*text == '{') {
        return is_gltf(path) || (file_has_extension(path, ".gltf") && strstr(text, "\"asset\""))
                   ? IS_GLTF
                   : IS_SCENE;
    }
    if (strstr(text, "\nv ") || file_has_extension(path, ".obj")) {
        return IS_OBJ;
    }
    return file_has_extension(path, ".json")   ? IS_SCENE
           : file_has_extension(path, ".gltf") ? IS_GLTF
           : file_has_extension(path, ".glb")  ? IS_GLB
                                               : IS_OTHER;
}

FileKind file_kind(const char *path) {
    const Format format = format_of(path);
    return format == IS_OTHER   ? FILE_KIND_IMAGE
           : format == IS_SCENE ? FILE_KIND_SCENE
                                : FILE_KIND_MODEL;
}

const char *model_extension(const char *path) {
    static const char *const extensions[] = {
        [IS_GLB] = ".glb", [IS_GLTF] = ".gltf", [IS_OBJ] = ".obj"};
    return extensions[format_of(path)];
}

UvOrigin model_uv_origin(const char *path) {
    return format_of(path) == IS_OBJ ? UV_ORIGIN_BOTTOM_LEFT : UV_ORIGIN_TOP_LEFT;
}
