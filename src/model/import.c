// assimp reads through us: so a wrong extension, a byte order mark or a Windows path does no harm,
// the size limits hold, and we learn which files to watch.
#include "model/import.h"

#include "base/text.h"
#include "model/file_kind.h"
#include "os/file.h"
#include "json/find.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <string.h>

typedef struct Files {
    const char *folder;
    GHashTable *contents; // by the name that assimp asks for; NULL for a file that is not there
    Trail *trail;
    uint32_t side_files; // how many were read besides the model
    Error missing;       // about the first that was not
} Files;

typedef struct Stream {
    struct aiFile file;
    const char *data;
    size_t size, offset;
} Stream;

static size_t stream_read(struct aiFile *file, char *buffer, size_t size, size_t count) {
    Stream *stream = (Stream *)file;
    count = size ? MIN(count, (stream->size - stream->offset) / size) : 0;
    memcpy(buffer, stream->data + stream->offset, size * count);
    stream->offset += size * count;
    return count;
}

static size_t stream_tell(struct aiFile *file) {
    return ((Stream *)file)->offset;
}

static size_t stream_size(struct aiFile *file) {
    return ((Stream *)file)->size;
}

static aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    Stream *stream = (Stream *)file;
    offset += origin == aiOrigin_CUR ? stream->offset : origin == aiOrigin_END ? stream->size : 0;
    if (offset > stream->size) {
        return aiReturn_FAILURE;
    }
    stream->offset = offset;
    return aiReturn_SUCCESS;
}

static const char *look_for(const Files *files, const char *name) {
    const char *path = trail_resolve(files->trail, files->folder, name);
    trail_follow(files->trail, path);
    return path;
}

static GBytes *side_file(Files *files, const char *name) {
    // glTF writes a space in a name as %20.
    g_autofree char *unescaped = g_uri_unescape_string(name, NULL);
    const char *path = look_for(files, name);
    if (unescaped && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        path = look_for(files, unescaped);
    }
    Error error;
    GBytes *bytes = file_read(path, &error);
    if (bytes) {
        files->side_files++;
    } else if (!files->missing.text[0]) {
        files->missing = error;
    }
    return bytes;
}

static struct aiFile *stream_open(struct aiFileIO *io, const char *name,
                                  G_GNUC_UNUSED const char *mode) {
    Files *files = (Files *)io->UserData;
    if (!g_hash_table_contains(files->contents, name)) {
        g_hash_table_insert(files->contents, g_strdup(name), side_file(files, name));
    }
    GBytes *bytes = g_hash_table_lookup(files->contents, name);
    if (!bytes) {
        return NULL;
    }
    const char *data = g_bytes_get_data(bytes, NULL);
    const size_t mark =
        !file_has_extension(name, ".bin") && strncmp(data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){.file = {.ReadProc = stream_read,
                                .TellProc = stream_tell,
                                .FileSizeProc = stream_size,
                                .SeekProc = stream_seek},
                       .data = data + mark,
                       .size = g_bytes_get_size(bytes) - mark};
    return &stream->file;
}

static void stream_close(G_GNUC_UNUSED struct aiFileIO *io, struct aiFile *file) {
    g_free(file);
}

static const struct aiScene *run_assimp(const char *name, Files *files, Error *error) {
    static GMutex lock; // assimp keeps its last error in a global
    struct aiFileIO io = {
        .OpenProc = stream_open, .CloseProc = stream_close, .UserData = (aiUserData)files};
    g_mutex_lock(&lock);
    const struct aiScene *model = aiImportFileEx(
        name, aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_GenNormals, &io);
    if (!model) {
        error_set(error, "cannot read the model: %s",
                  files->missing.text[0] ? files->missing.text : aiGetErrorString());
    }
    g_mutex_unlock(&lock);
    return model;
}

// assimp tells only of the images and buffers that the meshes use.
static void note_gltf_files(GBytes *file, const char *folder, Trail *trail) {
    enum { GLB_JSON_START = 20 };
    const char *text = g_bytes_get_data(file, NULL);
    if (g_str_has_prefix(text, "glTF")) {
        text += MIN(g_bytes_get_size(file), (size_t)GLB_JSON_START);
    }
    for (char *uri; (uri = json_find_string(&text, "uri")); g_free(uri)) {
        if (!g_str_has_prefix(uri, "data:")) {
            g_autofree char *unescaped = g_uri_unescape_string(uri, NULL);
            trail_resolve(trail, folder, unescaped ? unescaped : uri);
        }
    }
}

bool import_open(Import *import, const char *path, Trail *trail, const Listener *listener,
                 Error *error) {
    *import = (Import){.path = text_intern(path), .trail = trail};
    trail_follow(trail, path);
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (!bytes) {
        return false;
    }
    const char *extension = model_extension(path);
    if (!extension) {
        return FAIL(error, "%s: not a glTF, GLB or OBJ model; export it as one", path);
    }
    import->is_obj = strcmp(extension, ".obj") == 0;

    // The model gets a bare name, so the names of its other files reach us as they were written.
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_strconcat("model", extension, NULL);
    if (!import->is_obj) {
        note_gltf_files(bytes, folder, trail);
    }
    g_autoptr(GHashTable) contents =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    g_hash_table_insert(contents, g_strdup(name), g_steal_pointer(&bytes));
    Files files = {.folder = folder, .contents = contents, .trail = trail};
    import->model = run_assimp(name, &files, error);
    if (!import->model) {
        return FAIL_IN(error, "%s", path);
    }
    if (files.missing.text[0] && !files.side_files) {
        listener_warn(listener, "%s: shown without its materials: %s", path, files.missing.text);
    }
    return true;
}

void import_close(Import *import) {
    aiReleaseImport(import->model);
    *import = (Import){0};
}
