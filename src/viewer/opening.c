#include "viewer/opening.h"

#include "base/text.h"
#include "model/file_kind.h"
#include "os/file.h"
#include "scene/images.h"
#include "stage/examples.h"
#include "viewer/layout.h"
#include "viewer/loading.h"

static void show_subject(Viewer *viewer, Subject subject) {
    Request *request = &viewer->plan.request;
    // Sets are compared under one light.
    viewer->plan.has_light &= subject.as_materials && subject.files == request->subject.files;
    request->subject = subject;
    request->inspected = NULL;
    request->has_position = request->has_target = false;
    viewer_load(viewer, CAUSE_USER);
}

// Requests borrow it, so it lasts as long as the window.
static GPtrArray *new_file_list(Viewer *viewer) {
    GPtrArray *files = g_ptr_array_new();
    g_ptr_array_add(viewer->file_lists, files);
    return files;
}

// These were meant for the earlier files, and would hide, refuse or misread the new ones.
static void forget_file_options(Viewer *viewer) {
    Request *request = &viewer->plan.request;
    request->layer = request->face = request->hidden_slots = 0;
    request->usage = UNSET;
    request_forget(request, setting_find("texture", &(Error){0}));
    messages_forget_complaints(&viewer->messages);
    viewer->dirty = true;
}

// Images go on the same shapes as those before them.
static Subject subject_like(const Subject *old, GPtrArray *files) {
    return (Subject){.files = files,
                     .shape = old->shape,
                     .mesh = old->mesh,
                     .as_materials = old->as_materials,
                     .on_demo = old->on_demo};
}

void open_first(Viewer *viewer) {
    Request *request = &viewer->plan.request;
    const Subject *subject = &request->subject;
    const bool lists_files = subject_lists_files(subject);
    browser_set_files(&viewer->browser, lists_files ? subject->files : NULL);
    // The image view shows one file at a time, and so must not wait for a whole folder.
    const bool has_several =
        lists_files && (subject->files->len > 1 || file_is_folder(subject->files->pdata[0]));
    viewer->browser.opens_first = request->view == VIEW_IMAGE && has_several &&
                                  !viewer->plan.frames && !subject->as_materials &&
                                  !request->inspected;
    if (request->view == VIEW_GRID || viewer->browser.opens_first) {
        browser_show(&viewer->browser, browser_last_shelf(&viewer->browser));
        request->view = VIEW_COLOR;
    }
    if (!viewer->browser.is_shown || !lists_files) {
        viewer_load(viewer, CAUSE_USER);
    }
}

void open_dropped(Viewer *viewer, const Event *event) {
    Subject subject = subject_like(&viewer->plan.request.subject, new_file_list(viewer));
    bool has_folder = false;
    for (size_t i = 0; i < event->path_count; i++) {
        g_ptr_array_add(subject.files, (char *)text_intern(event->paths[i]));
        has_folder |= file_is_folder(event->paths[i]);
        if (file_kind(event->paths[i]) != FILE_KIND_IMAGE) {
            subject.shape = UNSET;
            subject.mesh = NULL;
            subject.on_demo = subject.as_materials = false;
            viewer->plan.request.view =
                viewer->plan.request.view == VIEW_IMAGE ? VIEW_COLOR : viewer->plan.request.view;
        }
    }
    const bool was_at_grid = viewer->browser.is_shown || viewer->steps_in_grid;
    browser_set_files(&viewer->browser, subject_lists_files(&subject) ? subject.files : NULL);
    forget_file_options(viewer);
    viewer->steps_in_grid = false;
    const bool wants_one = was_at_grid || viewer->plan.request.view == VIEW_IMAGE;
    if (wants_one && (has_folder || event->path_count > 1)) {
        show_grid(viewer, false);
        return;
    }
    viewer->dropped = subject.files;
    viewer->leaves_grid = true;
    show_subject(viewer, subject);
}

static void open_files(Viewer *viewer, TileKind kind, GPtrArray *files, const char *only) {
    Request *request = &viewer->plan.request;
    Subject subject = subject_like(&request->subject, files);
    if (kind == TILE_MODEL) {
        subject = (Subject){.files = files, .shape = UNSET};
    }
    subject.as_materials = kind == TILE_SET;
    subject.on_demo = false;
    subject.only = only;
    if (viewer->stage) {
        forget_file_options(viewer);
    }
    show_subject(viewer, subject);
}

void open_file(Viewer *viewer, const char *path) {
    GPtrArray *files = new_file_list(viewer);
    g_ptr_array_add(files, (char *)path);
    open_files(viewer, TILE_IMAGE, files, NULL);
}

// With those of its variants, since names are read among each other.
static void add_set_files(GPtrArray *files, const CatalogTile *set) {
    for (uint32_t i = 0; i < set->members->len; i++) {
        const CatalogTile *member = tile_at(set->members, i);
        if (g_ptr_array_find(files, member->path, NULL)) {
            continue;
        }
        g_ptr_array_add(files, (char *)member->path);
        for (uint32_t other = 0; other < member->sets->len; other++) {
            add_set_files(files, tile_at(member->sets, other));
        }
    }
}

static void open_tile(Viewer *viewer, const CatalogTile *tile) {
    GPtrArray *files = new_file_list(viewer);
    if (tile->kind == TILE_SET) {
        add_set_files(files, tile);
    } else {
        g_ptr_array_add(files, (char *)tile->path);
    }
    viewer->steps_in_grid = true;
    open_files(viewer, tile->kind, files, tile->kind == TILE_SET ? tile->path : NULL);
}

void open_chosen_tile(Viewer *viewer) {
    const CatalogTile *tile = g_steal_pointer(&viewer->browser.opened);
    Request *request = &viewer->plan.request;
    if (!tile) {
        return;
    }
    viewer->leaves_grid = true;
    viewer->keeps_spot = false;
    if (tile->kind == TILE_IMAGE) {
        request->view = VIEW_IMAGE;
    } else if (view_is_flat(request->view)) {
        request->view = VIEW_COLOR;
    }
    if (viewer->browser.current == SHELF_TEXTURES) {
        request->inspected = tile->path;
        viewer_load(viewer, CAUSE_USER);
    } else {
        open_tile(viewer, tile);
    }
}

// Goes round NULL and the items.
static const char *step_through(GPtrArray *items, const char *current, int32_t direction) {
    guint index = items->len;
    g_ptr_array_find(items, current, &index);
    index = (index + (direction > 0 ? 1 : items->len)) % (items->len + 1);
    return index < items->len ? items->pdata[index] : NULL;
}

// A flat view cannot show them all together, and starts at the first.
static const char *step_round(GPtrArray *items, const char *current, int32_t direction) {
    const char *next = step_through(items, current ? current : items->pdata[0], direction);
    return next ? next : step_through(items, NULL, direction);
}

// In a flat view of a model, a scene or a texture set, its own images come first.
static bool step_inspected(Viewer *viewer, int32_t direction) {
    Request *request = &viewer->plan.request;
    const Variant *variant = &viewer->stage->variants[0];
    g_autoptr(GPtrArray) images = scene_images(variant->scene);
    const bool steps_sets =
        viewer->images->len > 1 && !viewer->steps_in_grid && request->view != VIEW_IMAGE;
    if (!view_is_flat(request->view) || viewer->stage->content->picture_count > 0 ||
        images->len < 2 || steps_sets) {
        return false;
    }
    request->inspected =
        step_round(images, request->inspected ? request->inspected : variant->image, direction);
    viewer_load(viewer, CAUSE_USER);
    return true;
}

void step_image(Viewer *viewer, int32_t direction) {
    Request *request = &viewer->plan.request;
    Subject subject = request->subject;
    if (step_inspected(viewer, direction)) {
        return;
    }
    if (viewer->steps_in_grid) {
        const CatalogTile *tile = browser_step(&viewer->browser, direction);
        viewer->keeps_spot = true;
        if (tile) {
            open_tile(viewer, tile);
        }
    } else if (viewer->images->len > 1) {
        subject.only = (view_is_flat(request->view) ? step_round : step_through)(
            viewer->images, subject.only, direction);
        if (request->view == VIEW_IMAGE) {
            // The shot keeps those, as far as the next file has them.
            request->layer = request->face = 0;
        }
        show_subject(viewer, subject);
    }
}

void step_example(Viewer *viewer, int32_t direction) {
    const Subject *subject = &viewer->plan.request.subject;
    if (subject->files && subject->files->len > 0) {
        messages_notice(&viewer->messages, "%s steps through the examples when no file is open",
                        keys_label(ACTION_STEP_EXAMPLE, 0).text);
        return;
    }
    if (view_is_flat(viewer->plan.request.view)) {
        viewer->plan.request.view = VIEW_COLOR; // an example may have no texture
    }
    g_autoptr(GPtrArray) names = example_names();
    show_subject(viewer, (Subject){.example = step_through(names, subject->example, direction),
                                   .shape = UNSET});
}

void show_grid(Viewer *viewer, bool textures) {
    Browser *browser = &viewer->browser;
    browser_show(browser, textures && viewer->stage ? SHELF_TEXTURES : browser_last_shelf(browser));
    viewer->leaves_grid = viewer->recording.takes_frames = viewer->hud.shows_pixel = false;
    viewer->explain_at = 0;
    viewer_lay_out(viewer);
}

void leave_grid(Viewer *viewer) {
    if (viewer->stage) {
        viewer->browser.is_shown = false;
        viewer->dirty = true;
        viewer_lay_out(viewer);
    } else {
        viewer->browser.opened = browser_shelf(&viewer->browser)->grid.chosen;
    }
}
