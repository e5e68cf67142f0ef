#include "viewer/loading.h"

#include "base/text.h"
#include "scene/images.h"
#include "viewer/layout.h"
#include "viewer/navigation.h"

#include <string.h>

// Short enough for the window to answer at once.
#define UPLOAD_SECONDS 0.008
enum { PREVIEW_MICROSECONDS = 200000, SHOWING_RATIO = 25 };

static bool is_loading_another_subject(const Viewer *viewer) {
    return !viewer->stage || viewer->stage->content->is_preview ||
           !subject_equal(&viewer->stage->content->subject, &viewer->loading_request.subject);
}

static void start_load(Viewer *viewer) {
    viewer->cause = viewer->next_cause;
    viewer->next_cause = CAUSE_NONE;
    viewer->load_cancelled = false;
    Request request = viewer->loading_request = viewer->plan.request;
    const Trial *trial = &viewer->tools.host.trial;
    if (!is_loading_another_subject(viewer) &&
        (request.inspected == viewer->stage->request.inspected ||
         request.inspected == trial->image)) {
        request_set_trial(&request, *trial);
    }
    request.takes_drafts = !viewer->plan.frames && viewer->cause != CAUSE_DRAFTS &&
                           (is_loading_another_subject(viewer) || viewer->stage->has_drafts);
    viewer->load = load_start(&request, viewer->stage, viewer->plan.listener);
}

// The image view shows one of many, and the others need not stay loaded for that.
static void choose_one_image(Viewer *viewer) {
    Request *request = &viewer->plan.request;
    if (request->view == VIEW_IMAGE && !request->subject.only && viewer->images->len > 1 &&
        viewer->stage->content->subject.files == request->subject.files) {
        request->subject.only = viewer->images->pdata[0];
    }
}

void viewer_load(Viewer *viewer, LoadCause cause) {
    choose_one_image(viewer);
    viewer->next_cause = MAX(viewer->next_cause, cause);
    if (!viewer->load) {
        start_load(viewer);
    } else if (viewer->cause == CAUSE_DRAFTS ||
               !subject_equal(&viewer->loading_request.subject, &viewer->plan.request.subject)) {
        load_cancel(viewer->load);
        viewer->load_cancelled = true;
    }
}

static void append_place(const Viewer *viewer, const char *image, GString *title) {
    const TileShelf *shelf = &viewer->browser.shelves[SHELF_FOLDERS];
    guint index = 0;
    if (viewer->steps_in_grid && shelf->grid.chosen && shelf->grid.chosen->path == image) {
        g_string_append_printf(title, "   %u of %u", shelf_chosen_index(shelf) + 1,
                               shelf->grid.tiles->len);
    } else if (viewer->images->len > 1 && g_ptr_array_find(viewer->images, image, &index)) {
        g_string_append_printf(title, "   %u of %u", index + 1, viewer->images->len);
    }
}

static void append_size(const Variant *variant, GString *title) {
    const Texture *texture = asset_texture(variant->asset);
    const Image *file = variant->plate ? &variant->plate->stored.summary.image : NULL;
    g_string_append_printf(title, "   %u × %u   %s", file ? file->width : texture->width,
                           file ? file->height : texture->height,
                           file ? file->origin.format : format_info(texture->format)->name);
}

static void name_stage(Viewer *viewer, GString *title) {
    const Content *content = viewer->stage->content;
    const Subject *subject = &content->subject;
    const GPtrArray *images = content->images;
    const char *only = content_only_image(content);
    const char *image = only ? only : images->len ? images->pdata[0] : NULL;
    const char *path = image ? image : content->path ? content->path : subject->mesh;
    g_autofree char *name = g_path_get_basename(path                    ? path
                                                : subject->as_materials ? "material"
                                                                        : "demo");
    const Variant *variant = &viewer->stage->variants[0];
    const bool is_flat = view_is_flat(viewer->stage->request.view);
    g_string_assign(title, subject->example ? subject->example : name);
    const TextureSet *set = content_only_set(content);
    if (is_flat && content->picture_count == 0) {
        g_autofree char *inner = scene_image_name(variant->scene, variant->image);
        g_string_assign(title, set ? set->material.name : title->str);
        g_string_append_printf(title, "  ›  %s", inner);
        append_size(variant, title);
        append_place(viewer, image, title);
    } else if (images->len > 1 && !only && !is_flat) {
        g_string_printf(title, "%u %s", images->len,
                        subject->as_materials ? "materials" : "images");
    } else if (set) {
        g_string_assign(title, set->material.name);
        append_place(viewer, image, title);
    } else if (image && variant->asset) {
        append_size(variant, title);
        append_place(viewer, image, title);
    }
}

void viewer_name_subject(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    const bool shows_stage = viewer_shows_stage(viewer);
    g_autoptr(GString) title = g_string_new(NULL);
    if (shows_stage) {
        name_stage(viewer, title);
    } else {
        browser_describe(&viewer->browser, hud->title, sizeof hud->title);
        g_string_assign(title, hud->title);
    }
    g_autofree char *composed = text_composed(title->str);
    g_strlcpy(hud->title, composed, sizeof hud->title);
    hud->caption = shows_stage ? viewer->stage->content->scene->caption : NULL;
    // The window is named after what it shows whole.
    const bool is_whole = title->len > 0 && !(shows_stage && viewer->stage->content->is_preview);
    g_autofree char *printable = text_printable(g_string_append(title, " – mipwalk")->str);
    window_set_title(viewer->window, is_whole ? printable : "mipwalk");
}

static bool steps_through_sets(const Stage *old, const Stage *stage) {
    const Subject *subject = &stage->content->subject;
    return old && subject->as_materials && old->content->subject.files == subject->files;
}

// What the user has dragged stays, unless the scene's file now says otherwise.
static void place_lights(Viewer *viewer, const Frame *first, bool starts_over) {
    Frame *frame = &viewer->shot.frame;
    if (starts_over ||
        !glm_vec3_eqv((float *)first->light.direction, viewer->home.light.direction)) {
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
    const bool was_moved = !viewer_is_at_home(viewer);
    const bool file_moved_it = !is_new && !stage->content->scene->auto_frame &&
                               !cameras_equal(&first.frame.camera, &viewer->home.camera);
    if (is_new || file_moved_it || !was_moved) {
        viewer->home.camera = first.frame.camera;
        navigation_start_at_home(viewer);
    }
    place_lights(viewer, &first.frame, is_new && !steps_through_sets(old, stage));
    // Stepping through files of a kind keeps the place that the user has zoomed in on.
    const bool other_files = !old || old->content->subject.files != subject->files ||
                             old->content->subject.example != subject->example;
    const bool stays = viewer->steps_in_grid && viewer->keeps_spot;
    if (!old || (other_files && !stays) || old->request.view != stage->request.view) {
        viewer->shot.flat = (FlatCamera){0};
        viewer->controls.flat_zoom = (Spring){0};
    }
    if (other_files || old->request.variant_count != stage->request.variant_count) {
        memcpy(viewer->shot.edges, first.edges, sizeof first.edges);
    }
    viewer->home = first.frame;
}

// Until the user says otherwise it opens for one picture or set, and for what the grid opens.
static void place_panel(Viewer *viewer, bool is_first) {
    enum { WIDE_WINDOW = 900, WIDE_FOR_WORK = 720 };
    const Stage *stage = viewer->stage;
    const float width = (float)viewer->window_size.width / viewer->window_size.scale;
    const bool is_at_work = stage->request.view == VIEW_IMAGE || viewer->steps_in_grid;
    const bool shows_one = is_first && stage->content->is_image_view &&
                           stage->content->scene->objects->len == 1 &&
                           stage->request.variant_count <= 2;
    if (!viewer->panel.was_chosen && !viewer->plan.frames) {
        viewer->panel.open |=
            (is_at_work && width >= WIDE_FOR_WORK) || (shows_one && width >= WIDE_WINDOW);
    }
}

static void show_stage(Viewer *viewer, Stage *stage) {
    Stage *old = viewer->stage;
    tools_move_to(&viewer->tools, stage, viewer->cause == CAUSE_FILE_CHANGED);
    browser_move_to(&viewer->browser, stage);
    viewer->browser.is_shown &= !viewer->leaves_grid || viewer->next_cause == CAUSE_USER;
    viewer->stage = stage;
    viewer->shown_request = viewer->loading_request;
    viewer->backdrop_size = 0;
    viewer->controls.flat = view_is_flat(stage->request.view);
    viewer->tally.stage_start = viewer->tally.frames;
    if (!content_only_image(stage->content)) {
        g_ptr_array_set_size(viewer->images, 0);
        g_ptr_array_extend(viewer->images, stage->content->images, NULL, NULL);
    }
    place_panel(viewer, !old);
    viewer_lay_out(viewer);
    place_camera(viewer, old);
    viewer->is_named_for_grid = viewer->browser.is_shown;
    viewer_name_subject(viewer);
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
    } else if (!viewer->stage && viewer->browser.files && viewer->browser.is_shown) {
        messages_complain(&viewer->messages, error.text);
        return;
    } else if (!viewer->stage) {
        viewer->error = error;
        viewer->failed = viewer->quit = true;
        return;
    } else {
        messages_complain(&viewer->messages, error.text);
    }
    if (!stage && viewer->cause == CAUSE_USER && viewer->next_cause != CAUSE_USER) {
        viewer->plan.request = viewer->shown_request;
        if (viewer->stage->content->is_preview &&
            !subject_equal(&viewer->stage->content->subject, &viewer->loading_request.subject)) {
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
        viewer->leaves_grid &= viewer->next_cause == CAUSE_USER;
    }
    g_clear_pointer(&viewer->load, load_destroy);
    viewer->dirty = true;
    if (viewer->next_cause != CAUSE_NONE && !viewer->quit) {
        start_load(viewer);
    }
}
