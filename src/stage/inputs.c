#include "stage/inputs.h"

#include "base/text.h"
#include "codec/decode.h"
#include "codec/frame_mark.h"
#include "model/file_kind.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/path.h"

#include <libdeflate.h>

typedef struct FolderWalk {
    const InputLists *lists;
    GHashTable *visited;       // the folders' FileIdentity, as GBytes
    bool met_again, met_other; // the second: a model, or something that is passed over
} FolderWalk;

bool is_image_or_folder(const char *path) {
    return file_is_folder(path) || file_kind(path) == FILE_KIND_IMAGE;
}

uint64_t embedded_stamp(GBytes *file) {
    return libdeflate_crc32(0, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

static void add_problem(const InputLists *lists, const Error *error) {
    g_ptr_array_add(lists->problems, g_strdup(error->text));
}

// Any text with a line that starts as a vertex does would pass for an OBJ.
static bool looks_like_model(const char *path) {
    const ModelFormat format = model_format(path);
    return format == MODEL_OBJ ? file_has_extension(path, ".obj") : format != MODEL_NONE;
}

static void add_file(FolderWalk *walk, const char *path) {
    const InputLists *lists = walk->lists;
    Error error;
    if (!file_check_access(path, &error)) {
        // Whatever its name, it may be an image, or a link to a folder of them.
        trail_follow(lists->trail, path);
        add_problem(lists, &error);
    } else if (lists->frames && file_is_frame(path)) {
        trail_pass_over(lists->trail, path);
        g_ptr_array_add(lists->frames, (char *)text_intern(path));
    } else if (file_looks_like_image(path)) {
        g_ptr_array_add(lists->paths, (char *)text_intern(path));
    } else if (lists->models && looks_like_model(path)) {
        g_ptr_array_add(lists->models, (char *)text_intern(path));
        walk->met_other = true;
    }
}

static void add_folder(FolderWalk *walk, const char *folder) {
    trail_follow(walk->lists->trail, folder);
    FileIdentity identity;
    if (file_identity(folder, &identity) &&
        !g_hash_table_add(walk->visited, g_bytes_new(&identity, sizeof identity))) {
        walk->met_again = true;
        return;
    }
    Error error;
    g_autoptr(GPtrArray) names = folder_list(folder, &error);
    if (!names) {
        add_problem(walk->lists, &error);
        return;
    }
    for (uint32_t i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (name[0] == '.') {
            continue;
        }
        g_autofree char *path = path_in(folder, name);
        if (walk->lists->skips && walk->lists->skips(walk->lists->context, path)) {
            walk->met_other = true;
        } else if (file_is_folder(path)) {
            add_folder(walk, path);
        } else {
            add_file(walk, path);
        }
    }
}

static void add_named_folder(FolderWalk *walk, const char *folder) {
    const InputLists *lists = walk->lists;
    const uint32_t lines = lists->paths->len + lists->problems->len;
    const uint32_t frames = lists->frames ? lists->frames->len : 0;
    walk->met_again = walk->met_other = false;
    add_folder(walk, folder);
    const bool listed_earlier = walk->met_again && lines > 0;
    if (listed_earlier || walk->met_other || lists->paths->len + lists->problems->len > lines) {
        return;
    }
    const bool has_frames = lists->frames && lists->frames->len > frames;
    g_ptr_array_add(
        lists->problems,
        g_strdup_printf("%s: the folder holds no images%s", folder,
                        has_frames ? " but frames that mipwalk drew; name those to see them" : ""));
}

void inputs_list(const char *const *arguments, size_t count, const InputLists *lists) {
    g_autoptr(GHashTable) visited =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    FolderWalk walk = {.lists = lists, .visited = visited};
    for (size_t i = 0; i < count; i++) {
        if (file_is_folder(arguments[i])) {
            add_named_folder(&walk, arguments[i]);
        } else {
            g_ptr_array_add(lists->paths, (char *)text_intern(arguments[i]));
        }
    }
}
