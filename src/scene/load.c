#include "scene/load.h"

#include "base/file.h"
#include "base/text.h"
#include "scene/model_import.h"
#include "scene/read.h"

#include <string.h>

static bool contains(GBytes *bytes, const char *text) {
    return memmem(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), text, strlen(text));
}

// JSON keys come in any order, so this takes the whole file.
static bool is_gltf(const char *path) {
    Error ignored;
    g_autoptr(GBytes) bytes = file_read(path, &ignored);
    return bytes && contains(bytes, "\"accessors\"") && contains(bytes, "\"asset\"");
}

static size_t read_head(const char *path, char *head, size_t size) {
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    if (!stream) {
        return 0;
    }
    const size_t count = fread(head, 1, size, stream);
    fclose(stream);
    return count;
}

typedef enum Format { IS_OTHER, IS_SCENE, IS_GLB, IS_GLTF, IS_OBJ } Format;

static Format format_of(const char *path) {
    char head[1024] = {0};
    const size_t size = read_head(path, head, sizeof head - 1);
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

static Scene *scene_of_text(char *text, size_t size, const char *path, const Listener *listener,
                            Error *error) {
    g_autoptr(Scene) scene = scene_create();
    g_ptr_array_add(scene->sources, (char *)text_intern(path));
    g_autofree char *folder = g_path_get_dirname(path);
    if (!read_scene(scene, text, size, folder, listener, error)) {
        error_prefix(error, "%s", path);
        return NULL;
    }
    return g_steal_pointer(&scene);
}

Scene *scene_parse(const char *text, size_t size, const char *path, const Listener *listener,
                   Error *error) {
    g_autoptr(GString) copy = g_string_new_len(text, (gssize)size);
    return scene_of_text(copy->str, size, path, listener, error);
}

static Scene *scene_of_model(const char *path, const Listener *listener, Error *error) {
    g_autoptr(Scene) scene = scene_create();
    // A scene's field of view, so that the same camera options frame a terrain and its GLB alike.
    memcpy(scene->camera.position, MODEL_CAMERA.position, sizeof scene->camera.position);
    const Object placement = object_default(0, MODEL_OWN_MATERIALS);
    return scene_add_model(scene, path, &placement, listener, error) ? g_steal_pointer(&scene)
                                                                     : NULL;
}

Scene *scene_load(const char *path, const Listener *listener, Error *error) {
    if (file_kind(path) == FILE_KIND_MODEL) {
        return scene_of_model(path, listener, error);
    }
    GBytes *bytes = file_read(path, error);
    if (!bytes) {
        return NULL;
    }
    // As the only holder we get the block itself, with its zero byte, and no copy is made.
    size_t size = 0;
    g_autofree char *text = g_bytes_unref_to_data(bytes, &size);
    return scene_of_text(text, size, path, listener, error);
}
