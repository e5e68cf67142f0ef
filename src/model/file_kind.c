#include "model/file_kind.h"

#include "base/text.h"
#include "os/file.h"

#include <string.h>

enum { HEAD_SIZE = 1024 };

// JSON keys come in any order, so for a file of another name this takes all of it.
static bool json_is_gltf(const char *path, const char *head) {
    if (file_has_extension(path, ".gltf") &&
        (strstr(head, "\"asset\"") || strstr(head, "\"accessors\""))) {
        return true;
    }
    Error ignored;
    g_autoptr(GBytes) bytes = file_read(path, &ignored);
    const char *text = bytes ? g_bytes_get_data(bytes, NULL) : "";
    return strstr(text, "\"accessors\"") && strstr(text, "\"asset\"");
}

typedef struct Verdict {
    ModelFormat model;
    bool is_scene;
} Verdict;

static Verdict judge_name(const char *path) {
    const bool is_gltf = file_has_extension(path, ".gltf") || file_has_extension(path, ".glb");
    return (Verdict){.model = is_gltf                            ? MODEL_GLTF
                              : file_has_extension(path, ".obj") ? MODEL_OBJ
                              : file_has_extension(path, ".fbx") ? MODEL_FBX
                                                                 : MODEL_NONE,
                     .is_scene = file_has_extension(path, ".json")};
}

static Verdict judge(const char *path) {
    char head[HEAD_SIZE] = {0};
    const size_t size = file_read_head(path, head, sizeof head - 1);
    if (g_str_has_prefix(head, "glTF")) {
        return (Verdict){.model = MODEL_GLTF};
    }
    const char *text = head + text_mark_size(head);
    text += strspn(text, " \t\r\n");
    if (g_str_has_prefix(text, "Kaydara FBX Binary") || g_str_has_prefix(text, "; FBX")) {
        return (Verdict){.model = MODEL_FBX};
    }
    if (strlen(head) < size && !text_is_utf16(head)) {
        return (Verdict){0};
    }
    if (*text == '{') {
        return json_is_gltf(path, text) ? (Verdict){.model = MODEL_GLTF}
                                        : (Verdict){.is_scene = true};
    }
    return strstr(text, "\nv ") ? (Verdict){.model = MODEL_OBJ} : judge_name(path);
}

FileKind file_kind(const char *path) {
    const Verdict verdict = judge(path);
    return verdict.model != MODEL_NONE ? FILE_KIND_MODEL
           : verdict.is_scene          ? FILE_KIND_SCENE
                                       : FILE_KIND_IMAGE;
}

ModelFormat model_format(const char *path) {
    return judge(path).model;
}

UvOrigin model_uv_origin(const char *path) {
    return model_format(path) == MODEL_GLTF ? UV_ORIGIN_TOP_LEFT : UV_ORIGIN_BOTTOM_LEFT;
}
