#include "stage/content.h"

#include "model/file_kind.h"
#include "prepare/for_gpu.h"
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
    content->listed = g_ptr_array_new();
    content->good = g_hash_table_new(NULL, NULL);
    content->trail = trail_create();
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
    texture_sets_clear(&content->sets);
    scene_destroy(content->scene);
    g_ptr_array_unref(content->listed);
    g_hash_table_unref(content->good);
    trail_destroy(content->trail);
    g_ptr_array_unref(content->problems);
    for (size_t i = 0; i < TERRAIN_MAX_SPLATS; i++) {
        texture_destroy(content->splats[i]);
    }
}

void content_unref(Content *content) {
    g_atomic_rc_box_release_full(content, clear_content);
}

static void warn_of_frames(const GPtrArray *frames, const char *output, const Listener *listener) {
    const char *first = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < frames->len; i++) {
        if (!output || !file_is_same(frames->pdata[i], output)) {
            first = count++ == 0 ? frames->pdata[i] : first;
        }
    }
    if (count == 1) {
        listener_warn(listener, "%s: left out, as a frame that mipwalk drew; name it to see it",
                      first);
    } else if (count > 1) {
        listener_warn(
            listener,
            "%s and %u more: left out, as frames that mipwalk drew; name them to see them", first,
            count - 1);
    }
}

static void list_images(Content *content, const GPtrArray *arguments, const Listener *listener) {
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    const InputLists lists = {.paths = content->listed,
                              .problems = content->problems,
                              .frames = frames,
                              .trail = content->trail};
    inputs_list((const char *const *)arguments->pdata, arguments->len, &lists);
    for (uint32_t i = 0; i < content->listed->len; i++) {
        g_hash_table_add(content->good, content->listed->pdata[i]);
    }
    // A frame that is also named outright is shown.
    for (uint32_t i = frames->len; i-- > 0;) {
        if (g_hash_table_contains(content->good, frames->pdata[i])) {
            g_ptr_array_remove_index_fast(frames, i);
        }
    }
    if (content->listed->len > 0) {
        warn_of_frames(frames, content->subject.output, listener);
    }
}

// Sorts the files into images, and at most one scene or model.
static bool list_files(Content *content, const Listener *listener, Error *error) {
    const GPtrArray *files = content->subject.files;
    g_autoptr(GPtrArray) images = g_ptr_array_new();
    for (uint32_t i = 0; files && i < files->len; i++) {
        const char *file = files->pdata[i];
        if (is_image_or_folder(file)) {
            g_ptr_array_add(images, (char *)file);
        } else if (content->path) {
            return FAIL(error, "%s: only one scene or model can be shown, and %s is another", file,
                        content->path);
        } else {
            content->path = file;
        }
    }
    list_images(content, images, listener);
    if (content->subject.example) {
        content->path = example_path(content->subject.example, error);
        return content->path != NULL;
    }
    return true;
}

static void keep_good_images(Content *content) {
    g_clear_pointer(&content->images, g_ptr_array_unref);
    content->images = g_ptr_array_new();
    for (uint32_t i = 0; i < content->listed->len; i++) {
        if (g_hash_table_contains(content->good, content->listed->pdata[i])) {
            g_ptr_array_add(content->images, content->listed->pdata[i]);
        }
    }
}

static void group_into_sets(Content *content) {
    texture_sets_clear(&content->sets);
    content->sets =
        texture_sets_find((const char *const *)content->images->pdata, content->images->len);
    g_ptr_array_set_size(content->images, 0);
    for (uint32_t i = 0; i < content->sets.sets->len; i++) {
        g_ptr_array_add(content->images, (char *)texture_set_at(&content->sets, i)->lead);
    }
}

const char *content_only_image(const Content *content) {
    const char *only = content->subject.only;
    return only && g_ptr_array_find(content->images, only, NULL) ? only : NULL;
}

const TextureSet *content_only_set(const Content *content) {
    guint index = 0;
    const bool has_one = content->subject.as_materials &&
                         (content->images->len == 1 ||
                          g_ptr_array_find(content->images, content->subject.only, &index));
    return has_one ? texture_set_at(&content->sets, index) : NULL;
}

static const char *const *shown_images(const Content *content, uint32_t *count) {
    const bool only = content_only_image(content) != NULL;
    *count = only ? 1 : content->images->len;
    return only ? &content->subject.only : (const char *const *)content->images->pdata;
}

static Scene *make_demo(const Content *content, const Listener *listener, Error *error) {
    Demo demo = {.count = content->subject.count};
    demo.paths = shown_images(content, &demo.path_count);
    return scene_demo(&demo, content->trail, listener, error);
}

static void choose_sets(Content *content, ImageView *view) {
    const TextureSet *only = content_only_set(content);
    view->sets = only ? only : (const TextureSet *)content->sets.sets->data;
    uint32_t maps = 0;
    for (uint32_t i = 0; i < view->path_count; i++) {
        maps += texture_set_file_count(&view->sets[i]);
    }
    content->set_sharers = gpu_sharers(maps);
}

static Scene *make_image_view(Content *content, const char *mesh, const Listener *listener,
                              Error *error) {
    const Subject *subject = &content->subject;
    const bool is_model_alone = content->path && content->images->len == 0;
    ImageView view = {
        .count = subject->count,
        .shape = subject_shape(subject),
        .mesh = mesh,
        .shading = subject->as_materials || is_model_alone ? SHADING_PBR : SHADING_SIMPLE,
        .trail = content->trail,
    };
    view.paths = shown_images(content, &view.path_count);
    if (subject->as_materials && view.path_count > 0) {
        choose_sets(content, &view);
    }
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
    if (path && subject->on_demo) {
        error_set(error, "%s: --demo takes images, and not a scene or a model", path);
        return NULL;
    }
    if (path && subject->as_materials && file_kind(path) != FILE_KIND_MODEL) {
        error_set(error, "%s: --material takes images; --shading pbr lights a scene", path);
        return NULL;
    }
    if (path && !has_images && !has_shape && !subject->count) {
        return scene_load_noting(path, content->trail, listener, error);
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
    if (!has_images && g_hash_table_size(content->good) > 0) {
        const Leftover *first = &g_array_index(content->sets.leftovers, Leftover, 0);
        error_set(error, "%s: left out, %s; and no other file makes a material", first->path,
                  first->reason);
        return NULL;
    }
    return (has_images || has_shape || subject->as_materials) && !subject->on_demo
               ? make_image_view(content, subject->mesh, listener, error)
               : make_demo(content, listener, error);
}

static bool add_terrain(Content *content, const Listener *listener, Error *error) {
    const Terrain *terrain = &content->scene->terrain;
    trail_follow(content->trail, terrain->heightmap);
    for (uint32_t i = 0; i < terrain->splat_count; i++) {
        trail_follow(content->trail, terrain->splats[i]);
    }
    content->terrain = terrain_maps_load(terrain, listener, error);
    // A ready scene's meshes are shared with its owner, who adds the chunks.
    return content->terrain &&
           (content->subject.scene || terrain_add_chunks(content->scene, content->terrain, error));
}

bool content_read(Content *content, const Listener *listener, Error *error) {
    if (!content->images && !list_files(content, listener, error)) {
        return false;
    }
    keep_good_images(content);
    if (content->subject.as_materials) {
        group_into_sets(content);
    }
    trail_follow(content->trail, content->path);
    trail_follow(content->trail, content->subject.mesh);
    scene_destroy(content->scene);
    content->scene = make_scene(content, listener, error);
    if (!content->scene) {
        return false;
    }
    content->picture_count = 0;
    for (uint32_t i = 0; content->images->len > 0 && i < content->scene->materials->len; i++) {
        content->picture_count += scene_material(content->scene, i)->is_picture;
    }
    return content->scene->terrain.layer_count == 0 || add_terrain(content, listener, error);
}

bool content_skip_image(Content *content, Source image, const char *why) {
    const bool found = (content->picture_count > 0 || content->subject.as_materials) &&
                       g_hash_table_remove(content->good, image.path);
    if (found) {
        g_array_append_val(content->trail->sources, image);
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

Content *content_preview(const Content *content) {
    Content *preview = content_create(&content->subject);
    preview->scene = scene_variant(content->scene);
    preview->path = content->path;
    preview->images = g_ptr_array_copy(content->images, NULL, NULL);
    preview->is_image_view = content->is_image_view;
    preview->picture_count = content->picture_count;
    preview->is_preview = true;
    return preview;
}

bool content_spared_by(const Content *content, const char *output, Error *error) {
    // An unmarked image in a folder may be what the same command wrote in release 1.
    return output_spares(output, content->trail->inputs, error) &&
           (output_spares(output, content->listed, error) ||
            FAIL(error, "%s, or delete it if it is a frame of an earlier release", error->text));
}

bool subject_lists_files(const Subject *subject) {
    const GPtrArray *files = subject->files;
    return files && (files->len > 1 || (files->len == 1 && is_image_or_folder(files->pdata[0])));
}

bool subject_equal(const Subject *a, const Subject *b) {
    return a->files == b->files && a->only == b->only && a->example == b->example &&
           a->scene == b->scene && a->count == b->count && a->shape == b->shape &&
           a->mesh == b->mesh && a->on_demo == b->on_demo && a->as_materials == b->as_materials;
}

bool content_is_current(const Content *content, const Subject *subject) {
    bool current = !content->is_preview && subject_equal(&content->subject, subject);
    for (uint32_t i = 0; current && i < content->trail->sources->len; i++) {
        const Source *source = &g_array_index(content->trail->sources, Source, i);
        current = source_stamp(*source) == source->stamp;
    }
    return current;
}
