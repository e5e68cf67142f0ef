#include "stage/content.h"

#include "model/file_kind.h"
#include "scene/demo.h"
#include "scene/image_view.h"
#include "scene/load.h"
#include "stage/examples.h"
#include "stage/inputs.h"

Content *content_create(const Subject *subject) {
    Content *content = g_atomic_rc_box_new0(Content);
    content->subject = *subject;
    if (subject->files) {
        g_ptr_array_ref(subject->files);
    }
    content->sources = g_array_new(FALSE, FALSE, sizeof(Source));
    content->problems = g_ptr_array_new_with_free_func(g_free);
    return content;
}

Content *content_ref(Content *content) {
    return g_atomic_rc_box_acquire(content);
}

static void clear_content(void *pointer) {
    Content *content = pointer;
    g_clear_pointer(&content->subject.files, g_ptr_array_unref);
    g_clear_pointer(&content->images, g_ptr_array_unref);
    g_clear_pointer(&content->terrain, terrain_maps_destroy);
    scene_destroy(content->scene);
    g_array_unref(content->sources);
    g_ptr_array_unref(content->problems);
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        texture_destroy(content->splats[i]);
    }
}

void content_unref(Content *content) {
    g_atomic_rc_box_release_full(content, clear_content);
}

static void add_source(Content *content, const char *path) {
    if (path) {
        const Source source = {path, file_stamp(path)};
        g_array_append_val(content->sources, source);
    }
}

// Sorts the files into images, and at most one scene or model.
static bool list_files(Content *content, Error *error) {
    const GPtrArray *files = content->subject.files;
    content->images = g_ptr_array_new();
    for (uint32_t i = 0; files && i < files->len; i++) {
        const char *file = files->pdata[i];
        const bool is_folder = g_file_test(file, G_FILE_TEST_IS_DIR);
        if (is_folder || file_kind(file) == FILE_KIND_IMAGE) {
            add_source(content, is_folder ? file : NULL);
            if (!inputs_add(content->images, file, error)) {
                g_ptr_array_add(content->problems, g_strdup(error->text));
            }
        } else if (content->path) {
            return FAIL(error, "%s: only one scene or model can be shown, and %s is another", file,
                        content->path);
        } else {
            content->path = file;
        }
    }
    if (content->subject.example) {
        content->path = example_path(content->subject.example, error);
        return content->path != NULL;
    }
    return true;
}

const char *content_only_image(const Content *content) {
    const char *only = content->subject.only;
    return only && g_ptr_array_find(content->images, only, NULL) ? only : NULL;
}

static Scene *make_image_view(Content *content, const char *mesh, const Listener *listener,
                              Error *error) {
    const Subject *subject = &content->subject;
    const bool only = content_only_image(content) != NULL;
    const ImageView view = {
        .paths = only ? &subject->only : (const char *const *)content->images->pdata,
        .path_count = only ? 1 : content->images->len,
        .count = subject->count,
        .shape = subject->shape == UNSET ? SHAPE_CUBE : subject->shape,
        .mesh = mesh,
    };
    content->is_image_view = true;
    return scene_of_images(&view, listener, error);
}

static Scene *make_scene(Content *content, const Listener *listener, Error *error) {
    const Subject *subject = &content->subject;
    const char *path = content->path;
    const bool has_images = content->images->len > 0;
    const bool has_shape = subject->shape != UNSET || subject->mesh;
    if (subject->scene) {
        return scene_variant(subject->scene);
    }
    if (path && !has_images && !has_shape && !subject->count) {
        return scene_load(path, listener, error);
    }
    if (path && !has_shape && file_kind(path) == FILE_KIND_MODEL) {
        return make_image_view(content, path, listener, error);
    }
    if (path) {
        error_set(error, "%s: %s", path,
                  has_images && !has_shape
                      ? "a scene is shown alone; --texture FILE puts an image on it"
                      : "it has its own objects; --shape, --mesh and --count are for images");
        return NULL;
    }
    if (!has_images && content->problems->len > 0) {
        g_autofree char *last =
            g_ptr_array_steal_index(content->problems, content->problems->len - 1);
        error_set(error, "%s", last);
        return NULL;
    }
    return has_images || has_shape ? make_image_view(content, subject->mesh, listener, error)
                                   : scene_demo(subject->count, listener, error);
}

static bool add_terrain(Content *content, const Listener *listener, Error *error) {
    const Terrain *terrain = &content->scene->terrain;
    add_source(content, terrain->heightmap);
    for (uint32_t i = 0; i < terrain->splat_count; i++) {
        add_source(content, terrain->splats[i]);
    }
    content->terrain = terrain_maps_load(terrain, listener, error);
    // A ready scene's meshes are shared with its owner, who adds the chunks.
    return content->terrain &&
           (content->subject.scene || terrain_add_chunks(content->scene, content->terrain, error));
}

bool content_read(Content *content, const Listener *listener, Error *error) {
    if (!content->images && !list_files(content, error)) {
        return false;
    }
    add_source(content, content->path);
    add_source(content, content->subject.mesh);
    scene_destroy(content->scene);
    content->scene = make_scene(content, listener, error);
    if (!content->scene) {
        return false;
    }
    for (uint32_t i = 0; i < content->scene->sources->len; i++) {
        add_source(content, content->scene->sources->pdata[i]);
    }
    return content->scene->terrain.layer_count == 0 || add_terrain(content, listener, error);
}

bool content_skip_image(Content *content, Source image, const char *why) {
    bool found = false;
    while (content->is_image_view && g_ptr_array_remove(content->images, (char *)image.path)) {
        found = true;
    }
    if (found) {
        g_array_append_val(content->sources, image);
        g_ptr_array_add(content->problems, g_strdup(why));
    }
    return found;
}

bool content_upload(Content *content, const Listener *listener, Error *error) {
    const Terrain *terrain = &content->scene->terrain;
    for (uint32_t i = 0; content->terrain && i < TERRAIN_MAX_SPLATS; i++) {
        const Image *splat = &content->terrain->splats[i];
        if (splat->data[0] && !content->splats[i]) {
            const char *label = terrain->splats[i] ? terrain->splats[i] : "splat map";
            content->splats[i] = texture_create(splat, false, label, listener, error);
            if (!content->splats[i]) {
                return false;
            }
        }
    }
    return true;
}

bool subject_equal(const Subject *a, const Subject *b) {
    return a->files == b->files && a->only == b->only && a->example == b->example &&
           a->scene == b->scene && a->count == b->count && a->shape == b->shape &&
           a->mesh == b->mesh;
}

bool content_is_current(const Content *content, const Subject *subject) {
    bool current = subject_equal(&content->subject, subject);
    for (uint32_t i = 0; current && i < content->sources->len; i++) {
        const Source *source = &g_array_index(content->sources, Source, i);
        current = file_stamp(source->path) == source->stamp;
    }
    return current;
}
