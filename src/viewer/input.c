#include "viewer/input.h"

#include "base/text.h"
#include "model/file_kind.h"
#include "stage/examples.h"
#include "viewer/capture.h"
#include "viewer/command_line.h"
#include "viewer/loading.h"
#include "viewer/navigation.h"

enum { REST_MICROSECONDS = 350000 };

static void show_subject(Viewer *viewer, Subject subject) {
    Request *request = &viewer->plan.request;
    // Sets are compared under one light.
    viewer->plan.has_light &= subject.as_materials && subject.files == request->subject.files;
    request->subject = subject;
    request->has_position = request->has_target = false;
    viewer_load(viewer, CAUSE_USER);
}

// Goes round NULL and the items.
static const char *step_through(GPtrArray *items, const char *current, int32_t direction) {
    guint index = items->len;
    g_ptr_array_find(items, current, &index);
    index = (index + (direction > 0 ? 1 : items->len)) % (items->len + 1);
    return index < items->len ? items->pdata[index] : NULL;
}

static void step_image(Viewer *viewer, int32_t direction) {
    Subject subject = viewer->plan.request.subject;
    GPtrArray *images = viewer->images;
    if (images->len < 2) {
        return;
    }
    // A flat view cannot show them all together, and starts at the first.
    const bool flat = view_is_flat(viewer->plan.request.view);
    const char *current = flat && !subject.only ? images->pdata[0] : subject.only;
    subject.only = step_through(images, current, direction);
    if (flat && !subject.only) {
        subject.only = step_through(images, NULL, direction);
    }
    show_subject(viewer, subject);
}

static void step_example(Viewer *viewer, int32_t direction) {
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

// Images go on the same shapes as those before them.
static void open_dropped(Viewer *viewer, const Event *event) {
    const Subject *old = &viewer->plan.request.subject;
    Subject subject = {.files = g_ptr_array_new(),
                       .shape = old->shape,
                       .mesh = old->mesh,
                       .as_materials = old->as_materials,
                       .on_demo = old->on_demo};
    viewer->dropped = subject.files;
    g_ptr_array_add(viewer->file_lists, subject.files);
    for (size_t i = 0; i < event->path_count; i++) {
        g_ptr_array_add(subject.files, (char *)text_intern(event->paths[i]));
        if (file_kind(event->paths[i]) != FILE_KIND_IMAGE) {
            subject.shape = UNSET;
            subject.mesh = NULL;
            subject.on_demo = subject.as_materials = false;
        }
    }
    // These were meant for the earlier files, and would hide, refuse or misread the new ones.
    Request *request = &viewer->plan.request;
    request->layer = request->face = request->hidden_slots = 0;
    request->usage = UNSET;
    request_forget(request, setting_find("texture", &(Error){0}));
    messages_forget_complaints(&viewer->messages);
    viewer->dirty = true;
    show_subject(viewer, subject);
}

static void copy_command_line(Viewer *viewer) {
    controls_settle(&viewer->controls, &viewer->shot);
    ViewPlan plan = viewer->plan;
    window_size_before_scale(viewer->window, &plan.size.width, &plan.size.height);
    plan.has_light |=
        !glm_vec3_eqv(viewer->shot.frame.light.direction, viewer->home.light.direction);
    plan.has_sky_rotation |= viewer->shot.frame.sky_rotation != viewer->home.sky_rotation;
    g_autofree char *line =
        command_line_for(&plan, &viewer->shot, content_only_set(viewer->stage->content));
    window_set_clipboard(viewer->window, line);
    messages_notice(&viewer->messages, "Copied: %s", line);
}

static void apply_plan(Viewer *viewer, bool needs_load) {
    viewer->shot.frame.exposure = viewer->plan.exposure;
    panel_rows_update(&viewer->panel.rows, &viewer->plan, viewer->stage);
    if (needs_load) {
        viewer_load(viewer, CAUSE_USER);
    }
}

static void step_row(Viewer *viewer, const PanelRow *row, int32_t direction) {
    apply_plan(viewer, panel_row_step(row, direction, viewer->stage, &viewer->plan));
    if (!viewer->panel.open) {
        messages_notice(&viewer->messages, "%s: %s", row->label, row->value);
    }
}

static void step_exposure(Viewer *viewer, float stops) {
    plan_step_exposure(&viewer->plan, stops);
    apply_plan(viewer, false);
    messages_notice(&viewer->messages, "exposure: %+g stops, for HDR images and pbr materials",
                    viewer->plan.exposure);
}

static void reset_settings(Viewer *viewer) {
    Request *request = &viewer->plan.request;
    for (uint32_t i = 0; i < viewer->panel.rows.count; i++) {
        if (viewer->panel.rows.items[i].action == ACTION_STEP_SETTING) {
            request_remove_override(request, viewer->panel.rows.items[i].setting);
        }
    }
    request->view = VIEW_COLOR;
    request->show_sky = request->shadows = request->tone_map = UNSET;
    request->hidden_slots = 0;
    viewer->plan.exposure = 0;
    apply_plan(viewer, true);
}

static void quit(Viewer *viewer) {
    viewer->quit |= tools_let_go(&viewer->tools, NULL);
    viewer->dirty = true;
}

// The keys that need a stage.
static void press_stage_key(Viewer *viewer, KeyPress press, bool shift) {
    const int32_t direction = shift ? -1 : 1;
    const bool is_second = press.index == 1;
    const PanelRow *row = panel_rows_find(&viewer->panel.rows, press);
    switch (press.action) {
    case ACTION_FRAME_SUBJECT: navigation_frame_subject(viewer); break;
    case ACTION_HOME: navigation_go_home(viewer); break;
    case ACTION_SCREENSHOT: capture_screenshot(viewer); break;
    case ACTION_RECORD: capture_toggle_clip(viewer, shift); break;
    case ACTION_COPY_COMMAND: copy_command_line(viewer); break;
    case ACTION_STEP_EXAMPLE: step_example(viewer, direction); break;
    case ACTION_STEP_IMAGE: step_image(viewer, is_second ? 1 : -1); break;
    case ACTION_STEP_EXPOSURE: step_exposure(viewer, is_second ? -0.5F : 0.5F); break;
    case ACTION_RESET: reset_settings(viewer); break;
    default:
        if (row) {
            step_row(viewer, row, direction);
        }
    }
}

static void press_key(Viewer *viewer, const Event *event) {
    const KeyPress press = keys_find(SCOPE_WINDOW, event);
    viewer->dirty |= press.action != ACTION_NONE;
    switch (press.action) {
    case ACTION_QUIT:
        if (!viewer->hud.shows_keys) {
            quit(viewer);
        }
        viewer->hud.shows_keys = false;
        break;
    case ACTION_LIST_KEYS: viewer->hud.shows_keys = !viewer->hud.shows_keys; break;
    case ACTION_PAUSE: viewer->paused = !viewer->paused; break;
    case ACTION_PANEL: viewer->panel.open = !viewer->panel.open; break;
    case ACTION_FULL_SCREEN: window_toggle_full_screen(viewer->window); break;
    default:
        if (viewer->stage) {
            press_stage_key(viewer, press, event->shift);
        }
    }
}

static bool is_on_panel(const Viewer *viewer, float x, float y) {
    const Box box = panel_box(&viewer->panel, canvas_box(&viewer->canvas));
    return box_contains(box, x / viewer->size.scale, y / viewer->size.scale);
}

static bool panel_takes(Viewer *viewer, const Event *event) {
    if ((event->kind != EVENT_BUTTON_DOWN && event->kind != EVENT_WHEEL) ||
        !is_on_panel(viewer, event->x, event->y)) {
        return false;
    }
    const Box frame = canvas_box(&viewer->canvas);
    const float x = event->x / viewer->size.scale;
    const float y = event->y / viewer->size.scale;
    const PanelRow *row = panel_row_at(&viewer->panel, frame, x, y);
    static const int32_t directions[BUTTON_COUNT] = {[BUTTON_LEFT] = 1, [BUTTON_RIGHT] = -1};
    if (event->kind == EVENT_WHEEL) {
        panel_scroll(&viewer->panel, frame, event->dy > 0 ? -2 : 2);
    } else if (row) {
        step_row(viewer, row, directions[event->button] * (event->shift ? -1 : 1));
    } else if (box_contains(panel_title_box(&viewer->panel, frame), x, y)) {
        viewer->panel.open = !viewer->panel.open;
    }
    return true;
}

// The variant whose left edge is nearest to x and within reach; 0 for none.
static uint32_t wipe_at(const Viewer *viewer, float x) {
    float least = 14 * viewer->size.scale;
    uint32_t found = 0;
    for (uint32_t i = 1; i < viewer->stage->request.variant_count; i++) {
        const float distance = fabsf(x - viewer->shot.edges[i] * (float)viewer->size.width);
        if (distance <= least) {
            least = distance;
            found = i;
        }
    }
    return found;
}

// It pushes the others before it.
static void move_wipe(Viewer *viewer, float x) {
    float *edges = viewer->shot.edges;
    const uint32_t held = viewer->dragged_wipe;
    edges[held] = glm_clamp_zo(x / (float)MAX(viewer->size.width, 1U));
    for (uint32_t i = 1; i < viewer->stage->request.variant_count; i++) {
        edges[i] = i < held ? fminf(edges[i], edges[held]) : fmaxf(edges[i], edges[held]);
    }
}

static bool wipe_takes(Viewer *viewer, const Event *event) {
    if (event->kind == EVENT_BUTTON_DOWN) {
        viewer->dragged_wipe = event->button == BUTTON_LEFT ? wipe_at(viewer, event->x) : 0;
    } else if (event->kind == EVENT_BUTTON_UP) {
        viewer->dragged_wipe = 0;
    } else if (event->kind == EVENT_MOVE && viewer->dragged_wipe) {
        move_wipe(viewer, event->x);
    } else {
        return false;
    }
    return viewer->dragged_wipe != 0;
}

static bool alarm_takes(Viewer *viewer, const Event *event) {
    Hud *hud = &viewer->hud;
    const float scale = viewer->size.scale;
    if (event->kind != EVENT_BUTTON_DOWN || !hud->alarm[0] ||
        !box_contains(hud->alarm_box, event->x / scale, event->y / scale)) {
        return false;
    }
    hud->alarm[0] = 0;
    return true;
}

static void follow_size(Viewer *viewer) {
    const WindowSize old = viewer->size;
    viewer->controls.eyes.size = viewer->size = window_size(viewer->window);
    viewer->dirty = true;
    if (viewer_is_visible(viewer) &&
        (viewer->size.width != old.width || viewer->size.height != old.height)) {
        viewer_refit(viewer);
    }
}

// The pixel under the cursor is explained once the cursor has rested there.
static void follow_cursor(Viewer *viewer, const Event *event) {
    const bool left = event->kind == EVENT_LEAVE;
    const bool on_panel = !left && is_on_panel(viewer, event->x, event->y);
    viewer->dirty |= viewer->hud.shows_pixel || on_panel ||
                     is_on_panel(viewer, viewer->cursor[0], viewer->cursor[1]);
    viewer->cursor[0] = left ? -1 : event->x;
    viewer->cursor[1] = left ? -1 : event->y;
    viewer->hud.shows_pixel = false;
    const bool may_rest = event->kind == EVENT_MOVE && !on_panel && !viewer->controls.drag.is_on &&
                          !viewer->dragged_wipe;
    viewer->explain_at = may_rest ? g_get_monotonic_time() + REST_MICROSECONDS : 0;
}

// What was held when the question came is still let go of.
static bool question_takes(Viewer *viewer, const Event *event) {
    const bool lets_go = event->kind == EVENT_KEY_UP || event->kind == EVENT_BUTTON_UP;
    if (!question_is_open(&viewer->question) || lets_go) {
        return false;
    }
    viewer->explain_at = 0;
    question_handle(&viewer->question, event, viewer->size.scale);
    return true;
}

static bool tools_take(Viewer *viewer, const Event *event) {
    const PointerUse use = tools_take_pointer(&viewer->tools, event);
    if (use != POINTER_IGNORED) {
        viewer->dirty = true;
        viewer->explain_at = 0;
    }
    return use == POINTER_TAKEN;
}

// Returns whether the camera is to go without the event.
static bool take_key(Viewer *viewer, const Event *event) {
    if (question_takes(viewer, event) || tools_take_key(&viewer->tools, event)) {
        return true;
    }
    press_key(viewer, event);
    return false;
}

static bool take_pointer(Viewer *viewer, const Event *event) {
    follow_cursor(viewer, event);
    if (!viewer->stage) {
        return false;
    }
    return question_takes(viewer, event) || alarm_takes(viewer, event) ||
           panel_takes(viewer, event) || wipe_takes(viewer, event) || tools_take(viewer, event);
}

static void grant_wish(Viewer *viewer) {
    ToolHost *host = &viewer->tools.host;
    const Wish wish = host->wish;
    host->wish = WISH_NONE;
    if (wish == WISH_QUIT) {
        quit(viewer);
    } else if (wish == WISH_LOAD) {
        viewer->plan.request = host->wished_request;
        viewer_load(viewer, CAUSE_USER);
    }
}

static bool steer(Viewer *viewer, const Event *event) {
    Controls *controls = &viewer->controls;
    const float faster = controls->faster;
    const bool changed = controls_handle(controls, event, &viewer->shot);
    if (controls->faster != faster) {
        messages_notice(&viewer->messages, "flying speed: %.2g ×", exp2f(controls->faster));
    }
    return changed;
}

void viewer_handle(void *context, const Event *event) {
    Viewer *viewer = context;
    bool is_taken = false;
    switch (event->kind) {
    case EVENT_CLOSE: quit(viewer); return;
    case EVENT_DROP: open_dropped(viewer, event); return;
    case EVENT_DAMAGE: follow_size(viewer); return;
    case EVENT_KEY_DOWN: is_taken = take_key(viewer, event); break;
    case EVENT_KEY_UP: break;
    default: is_taken = take_pointer(viewer, event);
    }
    viewer->dirty |= is_taken || steer(viewer, event);
    grant_wish(viewer);
}
