#include "viewer/actions.h"

#include "viewer/capture.h"
#include "viewer/command_line.h"
#include "viewer/layout.h"
#include "viewer/loading.h"
#include "viewer/navigation.h"
#include "viewer/opening.h"

static char *grid_command_line(const Viewer *viewer) {
    ViewPlan plan = {.request = request_default(),
                     .size = {.width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT}};
    plan.request.view = VIEW_GRID;
    if (viewer->browser.current == SHELF_FOLDERS) {
        plan.request.subject.files = viewer->browser.files;
    } else {
        plan.request.subject = viewer->plan.request.subject;
    }
    return command_line_for(&plan, &(Shot){0}, NULL);
}

static char *stage_command_line(Viewer *viewer) {
    controls_settle(&viewer->controls, &viewer->shot);
    ViewPlan plan = viewer->plan;
    window_size_before_scale(viewer->window, &plan.size.width, &plan.size.height);
    plan.has_light |=
        !glm_vec3_eqv(viewer->shot.frame.light.direction, viewer->home.light.direction);
    plan.has_sky_rotation |= viewer->shot.frame.sky_rotation != viewer->home.sky_rotation;
    return command_line_for(&plan, &viewer->shot, content_only_set(viewer->stage->content));
}

static void copy_command_line(Viewer *viewer) {
    g_autofree char *line =
        viewer->browser.is_shown ? grid_command_line(viewer) : stage_command_line(viewer);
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

void viewer_change_row(Viewer *viewer, const RowChange *change) {
    const char *value = change->resets ? NULL : change->value;
    const bool needs_load = panel_row_set(change->row, value, viewer->stage, &viewer->plan);
    apply_plan(viewer, needs_load);
    viewer->dirty |= !needs_load;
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
    request->view = request->view == VIEW_IMAGE ? VIEW_IMAGE : VIEW_COLOR;
    viewer->shot.inspection = (Inspection){0};
    request->show_sky = request->shadows = request->tone_map = UNSET;
    request->hidden_slots = 0;
    viewer->plan.exposure = 0;
    apply_plan(viewer, true);
}

static void flip_view(Viewer *viewer) {
    Request *request = &viewer->plan.request;
    if (!viewer->stage->variants[0].image) {
        messages_notice(&viewer->messages, "There is no image to inspect");
        return;
    }
    request->view = request->view == VIEW_IMAGE ? VIEW_COLOR : VIEW_IMAGE;
    if (viewer->stage->content->path && !viewer->load && !request->compared) {
        request->inspected = viewer->stage->variants[0].image; // the first may be one that is lost
    }
    apply_plan(viewer, true);
}

void viewer_quit(Viewer *viewer) {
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
    case ACTION_RECORD: capture_toggle_clip(viewer, shift); break;
    case ACTION_STEP_EXAMPLE: step_example(viewer, direction); break;
    case ACTION_STEP_IMAGE: step_image(viewer, is_second ? 1 : -1); break;
    case ACTION_STEP_EXPOSURE: step_exposure(viewer, is_second ? -0.5F : 0.5F); break;
    case ACTION_INSPECT: flip_view(viewer); break;
    case ACTION_RESET: reset_settings(viewer); break;
    default:
        if (row) {
            step_row(viewer, row, direction);
        }
    }
}

// Those that work in the grid too. Returns whether it is one.
static bool press_shared_key(Viewer *viewer, KeyPress press, bool shift) {
    const bool is_browsing = viewer->browser.is_shown;
    switch (press.action) {
    case ACTION_QUIT:
        if (!viewer->hud.shows_keys) {
            viewer_quit(viewer);
        }
        viewer->hud.shows_keys = false;
        break;
    case ACTION_LIST_KEYS: viewer->hud.shows_keys = !viewer->hud.shows_keys; break;
    case ACTION_FULL_SCREEN: window_toggle_full_screen(viewer->window); break;
    case ACTION_BROWSE:
        if (is_browsing && !shift) {
            leave_grid(viewer);
        } else {
            show_grid(viewer, shift);
        }
        break;
    case ACTION_FILTER:
        show_grid(viewer, false);
        viewer->browser.wants_filter = true;
        break;
    default: return false;
    }
    return true;
}

void viewer_press_key(Viewer *viewer, const Event *event) {
    const KeyPress press = keys_find(SCOPE_WINDOW, event);
    const bool is_browsing = viewer->browser.is_shown;
    viewer->dirty |= press.action != ACTION_NONE;
    if (press_shared_key(viewer, press, event->shift)) {
        return;
    }
    if (press.action == ACTION_PAUSE && !is_browsing) {
        viewer->paused = !viewer->paused;
    } else if (press.action == ACTION_PANEL && !is_browsing) {
        viewer->panel.open = !viewer->panel.open;
        viewer->panel.was_chosen = true;
    } else if (press.action == ACTION_SCREENSHOT && (is_browsing || viewer->stage)) {
        capture_screenshot(viewer);
    } else if (press.action == ACTION_COPY_COMMAND && (is_browsing || viewer->stage)) {
        copy_command_line(viewer);
    } else if (viewer_shows_stage(viewer)) {
        press_stage_key(viewer, press, event->shift);
    }
}

void viewer_grant_wishes(Viewer *viewer) {
    ToolHost *host = &viewer->tools.host;
    const Wish wish = host->wish;
    host->wish = WISH_NONE;
    switch (wish) {
    case WISH_QUIT: viewer_quit(viewer); break;
    case WISH_OPEN: open_file(viewer, host->wished_file); break;
    case WISH_LOAD:
        viewer->plan.request = host->wished_request;
        request_set_trial(&viewer->plan.request, (Trial){0});
        viewer_load(viewer, CAUSE_USER);
        break;
    case WISH_RELOAD: apply_plan(viewer, true); break;
    default: break;
    }
    open_chosen_tile(viewer);
    viewer->dirty |= host->needs_frame || (viewer->browser.is_shown && viewer->browser.needs_frame);
    host->needs_frame = viewer->browser.needs_frame = false;
    viewer_lay_out(viewer);
}
