#include "viewer/loading.h"

#include "base/text.h"
#include "viewer/navigation.h"

#include <string.h>

// Short enough for the window to answer at once.
#define UPLOAD_SECONDS 0.008
enum { PREVIEW_MICROSECONDS = 200000, SHOWING_RATIO = 25 };

static bool is_loading_another_subject(const Viewer *viewer) {
    return !viewer->stage || viewer->stage->content->is_preview ||
           !subject_equal(&viewer->stage->content->subject, &viewer->loading_subject);
}

static void start_load(Viewer *viewer) {
    viewer->cause = viewer->next_cause;
    viewer->next_cause = CAUSE_NONE;
    viewer->load_cancelled = false;
    viewer->loading_subject = viewer->plan.request.subject;
    Request request = viewer->plan.request;
    request.takes_drafts = !viewer->plan.frames && viewer->cause != CAUSE_DRAFTS &&
                           (is_loading_another_subject(viewer) || viewer->stage->has_drafts);
    viewer->load = load_start(&request, viewer->stage, viewer->plan.listener);
}

void viewer_load(Viewer *viewer, LoadCause cause) {
    viewer->next_cause = MAX(viewer->next_cause, cause);
    if (!viewer->load) {
        start_load(viewer);
    } else if (viewer->cause == CAUSE_DRAFTS ||
               !subject_equal(&viewer->loading_subject, &viewer->plan.request.subject)) {
        load_cancel(viewer->load);
        viewer->load_cancelled = true;
    }
}

static void append_place(const Viewer *viewer, const char *image, GString *title) {
    guint index = 0;
    if (viewer->images->len > 1 && g_ptr_array_find(viewer->images, image, &index)) {
        g_string_append_printf(title, "   %u of %u", index + 1, viewer->images->len);
    }
}

static void name_subject(Viewer *viewer) {
    const Content *content = viewer->stage->content;
    const Subject *subject = &content->subject;
    const GPtrArray *images = content->images;
    Hud *hud = &viewer->hud;
    const char *only = content_only_image(content);
    const char *image = only ? only : images->len ? images->pdata[0] : NULL;
    const char *path = image ? image : content->path ? content->path : subject->mesh;
    g_autofree char *name = g_path_get_basename(path                    ? path
                                                : subject->as_materials ? "material"
                                                                        : "demo");
    const Asset *asset = viewer->stage->variants[0].asset;
    GString *title = g_string_new(subject->example ? subject->example : name);
    const TextureSet *set = content_only_set(content);
    if (images->len > 1 && !only && !view_is_flat(viewer->stage->request.view)) {
        g_string_printf(title, "%u %s", images->len,
                        subject->as_materials ? "materials" : "images");
    } else if (set) {
        g_string_assign(title, set->material.name);
        append_place(viewer, image, title);
    } else if (image && asset) {
        const Texture *texture = asset_texture(asset);
        g_string_append_printf(title, "   %u × %u   %s", texture->width, texture->height,
                               format_info(texture->format)->name);
        append_place(viewer, image, title);
    }
    g_strlcpy(hud->title, title->str, sizeof hud->title);
    hud->caption = content->scene->caption;
    g_autofree char *printable = text_printable(g_string_append(title, " – mipwalk")->str);
    // The window is named after what it shows whole.
    window_set_title(viewer->window, content->is_preview ? "mipwalk" : printable);
    g_string_free(title, TRUE);
}

static bool same_vector(const float *a, const float *b) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static bool same_camera(const Camera *a, const Camera *b) {
    return same_vector(a->position, b->position) && same_vector(a->target, b->target) &&
           a->fov == b->fov;
}

static bool is_at_home(const Viewer *viewer) {
    return same_camera(&viewer->shot.frame.camera, &viewer->home.camera) &&
           !controls_are_moving(&viewer->controls);
}

static bool steps_through_sets(const Stage *old, const Stage *stage) {
    const Subject *subject = &stage->content->subject;
    return old && subject->as_materials && old->content->subject.files == subject->files;
}

// What the user has dragged stays, unless the scene's file now says otherwise.
static void place_lights(Viewer *viewer, const Frame *first, bool starts_over) {
    Frame *frame = &viewer->shot.frame;
    if (starts_over || !same_vector(first->light.direction, viewer->home.light.direction)) {
        frame->light = first->light;
    }
    frame->light.intensity = first->light.intensity;
    if (starts_over || first->sky_rotation != viewer->home.sky_rotation) {
        frame->sky_rotation = first->sky_rotation;
    }
}

// The user's camera and light stay, unless what is shown is new, or its file now says otherwise.
static void place_camera(Viewer *viewer, const Stage *old) {
    const Stage *stage = viewer->stage;
    const Subject *subject = &stage->content->subject;
    const Shot first = plan_first_shot(&viewer->plan, stage, window_aspect(viewer->size));
    if (!old) {
        viewer->shot = first;
    }
    const bool is_new = !old || !subject_equal(&old->content->subject, subject);
    const bool was_moved = !is_at_home(viewer);
    const bool file_moved_it = !is_new && !stage->content->scene->auto_frame &&
                               !same_camera(&first.frame.camera, &viewer->home.camera);
    if (is_new || file_moved_it || !was_moved) {
        viewer->home.camera = first.frame.camera;
        navigation_start_at_home(viewer);
    }
    place_lights(viewer, &first.frame, is_new && !steps_through_sets(old, stage));
    // Stepping through files of a kind keeps the place that the user has zoomed in on.
    const bool other_files = !old || old->content->subject.files != subject->files ||
                             old->content->subject.example != subject->example;
    if (other_files || old->request.view != stage->request.view) {
        viewer->shot.flat = (FlatCamera){0};
        viewer->controls.flat_zoom = (Spring){0};
    }
    if (other_files || old->request.variant_count != stage->request.variant_count) {
        memcpy(viewer->shot.edges, first.edges, sizeof first.edges);
    }
    viewer->home = first.frame;
}

void viewer_refit(Viewer *viewer) {
    Camera *camera = &viewer->shot.frame.camera;
    if (viewer->stage && is_at_home(viewer)) {
        *camera = viewer->home.camera =
            stage_frame(viewer->stage, window_aspect(viewer->size)).camera;
    }
}

static void show_stage(Viewer *viewer, Stage *stage) {
    enum { WIDE_WINDOW = 900 };
    Stage *old = viewer->stage;
    tools_move_to(&viewer->tools, stage, viewer->cause == CAUSE_FILE_CHANGED);
    viewer->stage = stage;
    viewer->backdrop_size = 0;
    viewer->controls.flat = view_is_flat(stage->request.view);
    viewer->tally.stage_start = viewer->tally.frames;
    if (!content_only_image(stage->content)) {
        g_ptr_array_set_size(viewer->images, 0);
        g_ptr_array_extend(viewer->images, stage->content->images, NULL, NULL);
    }
    if (!old) {
        // It starts open only where it is unlikely to cover a picture.
        viewer->panel.open = stage->content->is_image_view &&
                             stage->content->scene->objects->len == 1 &&
                             stage->request.variant_count <= 2 &&
                             (float)viewer->size.width >= WIDE_WINDOW * viewer->size.scale;
    }
    place_camera(viewer, old);
    name_subject(viewer);
    stage_destroy(old);
}

// A terrain may have strokes to ask about first, and --frames is for the whole scene.
static void show_preview(Viewer *viewer) {
    const bool may_come = is_loading_another_subject(viewer) && !viewer->plan.frames &&
                          !(viewer->stage && viewer->stage->content->terrain);
    const int64_t start = g_get_monotonic_time();
    if (!may_come || start < viewer->preview_at) {
        return;
    }
    Stage *preview = load_preview(viewer->load, viewer->canvas.programs);
    if (preview) {
        show_stage(viewer, preview);
        panel_rows_update(&viewer->panel.rows, &viewer->plan, preview);
        viewer->dirty = true;
    }
    // Showing takes the cores from decoding, and is kept to a small share of the time.
    const int64_t cost = g_get_monotonic_time() - start + (preview ? viewer->draw_microseconds : 0);
    viewer->preview_at = start + MAX(SHOWING_RATIO * cost, preview ? PREVIEW_MICROSECONDS : 0);
}

static void finish_load(Viewer *viewer) {
    Error error;
    Stage *stage = load_finish(viewer->load, viewer->canvas.programs, &error);
    const GPtrArray *problems = load_problems(viewer->load);
    // Only files that the user asked for anew count towards the exit status; a bad save doesn't.
    const bool is_other = is_loading_another_subject(viewer);
    if (viewer->cause != CAUSE_DRAFTS) {
        viewer->hud.alarm[0] = 0;
    }
    if (stage && problems->len == 0 && viewer->cause == CAUSE_FILE_CHANGED) {
        messages_forget_complaints(&viewer->messages);
    }
    messages_complain_of_all(&viewer->messages, problems);
    viewer->had_bad_files |= is_other && (problems->len > 0 || !stage);
    if (stage && tools_let_go(&viewer->tools, stage)) {
        show_stage(viewer, stage);
    } else if (stage) {
        g_clear_pointer(&stage, stage_destroy);
    } else if (!viewer->stage) {
        viewer->error = error;
        viewer->failed = viewer->quit = true;
        return;
    } else {
        messages_complain(&viewer->messages, error.text);
    }
    if (!stage && viewer->cause == CAUSE_USER && viewer->next_cause != CAUSE_USER) {
        viewer->plan.request = viewer->stage->request;
        if (viewer->stage->content->is_preview &&
            !subject_equal(&viewer->stage->content->subject, &viewer->loading_subject)) {
            viewer->next_cause = CAUSE_USER; // the rest of it was given up for this
        }
    } else {
        reload_follow(&viewer->reload, load_sources(viewer->load), stage != NULL);
    }
    // A file that has turned bad keeps its draft, which must not be tried again and again.
    if (viewer->stage->has_drafts && viewer->cause != CAUSE_DRAFTS) {
        viewer->next_cause = MAX(viewer->next_cause, CAUSE_DRAFTS);
    }
    panel_rows_update(&viewer->panel.rows, &viewer->plan, viewer->stage);
}

static void reload_shaders(Viewer *viewer) {
    Error error;
    viewer->dirty = true;
    if (programs_reload(viewer->canvas.programs, &error)) {
        messages_forget_complaints(&viewer->messages);
    } else {
        messages_complain(&viewer->messages, error.text);
    }
}

void viewer_advance_loading(Viewer *viewer) {
    if (reload_shaders_changed(&viewer->reload)) {
        reload_shaders(viewer);
    }
    if (reload_files_changed(&viewer->reload)) {
        viewer_load(viewer, CAUSE_FILE_CHANGED);
    }
    if (!viewer->load) {
        return;
    }
    if (!load_advance(viewer->load, UPLOAD_SECONDS)) {
        show_preview(viewer);
        return;
    }
    if (!viewer->load_cancelled) {
        finish_load(viewer);
    }
    g_clear_pointer(&viewer->load, load_destroy);
    viewer->dirty = true;
    if (viewer->next_cause != CAUSE_NONE && !viewer->quit) {
        start_load(viewer);
    }
}
