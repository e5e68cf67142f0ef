#include "viewer/input.h"

#include "viewer/actions.h"
#include "viewer/browse/input.h"
#include "viewer/chrome.h"
#include "viewer/layout.h"
#include "viewer/opening.h"

enum { REST_MICROSECONDS = 350000 };

// The variant whose left edge is nearest to x and within reach; 0 for none.
static uint32_t wipe_at(const Viewer *viewer, float x) {
    float least = 14 * viewer->size.scale;
    uint32_t found = 0;
    for (uint32_t i = 1; !viewer->shot.stand_in && i < viewer->stage->request.variant_count; i++) {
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

// The pixel under the cursor is explained once the cursor has rested there.
static void follow_cursor(Viewer *viewer, const Event *event, bool is_on_widgets) {
    const bool left = event->kind == EVENT_LEAVE || is_on_widgets;
    viewer->cursor[0] = left ? -1 : event->x;
    viewer->cursor[1] = left ? -1 : event->y;
    viewer->hud.shows_pixel = false;
    const bool may_rest = event->kind == EVENT_MOVE && !left && !viewer->controls.drag.is_on &&
                          !viewer->dragged_wipe && viewer_shows_stage(viewer);
    viewer->explain_at = may_rest ? g_get_monotonic_time() + REST_MICROSECONDS : 0;
}

static bool tools_take(Viewer *viewer, const Event *event) {
    const PointerUse use = tools_take_pointer(&viewer->tools, event);
    if (use != POINTER_IGNORED) {
        viewer->dirty = true;
        viewer->explain_at = 0;
    }
    return use == POINTER_TAKEN;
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

// Returns whether the camera is to go without the event.
static bool take_key(Viewer *viewer, const Event *event) {
    Browser *browser = &viewer->browser;
    if (question_is_open(&viewer->question)) {
        viewer->explain_at = 0;
        question_take_key(&viewer->question, event);
        viewer->dirty = true;
        return true;
    }
    if (browser->is_shown ? browser_take_key(browser, event)
                          : tools_take_key(&viewer->tools, event)) {
        viewer->dirty = true;
        return true;
    }
    viewer_press_key(viewer, event);
    return browser->is_shown;
}

// Lets the widgets act on what they have been fed. Focus, menus and hints take a pass each to
// follow, and must have done so before the next event.
static void settle_widgets(Viewer *viewer) {
    enum { PASSES = 4 };
    for (uint32_t i = 0; i < PASSES; i++) {
        viewer_grant_wishes(viewer);
        Event press;
        if (chrome_pass(viewer, &press)) {
            take_key(viewer, &press);
        }
    }
    viewer_grant_wishes(viewer);
}

// A text field takes the keys, but for those that no typing needs. Returns whether it took this
// one.
static bool field_takes(Viewer *viewer, const Event *event) {
    const Action action = keys_find(SCOPE_WINDOW, event).action;
    if (action == ACTION_EXPORT || (event->key >= KEY_F1 && event->key <= KEY_F12)) {
        gui_feed(viewer->gui, &(Event){.kind = EVENT_KEY_DOWN, .key = KEY_ENTER});
        settle_widgets(viewer);
        return false;
    }
    if (viewer->browser.is_shown) {
        browser_take_key(&viewer->browser, event);
    }
    gui_feed(viewer->gui, event);
    return true;
}

static void handle_key(Viewer *viewer, const Event *event) {
    if (event->key == KEY_ESCAPE && viewer->gui->has_popup) {
        viewer->gui->closes_popups = true;
    } else if (question_is_open(&viewer->question) || !gui_takes_text() ||
               !field_takes(viewer, event)) {
        viewer->dirty |= !take_key(viewer, event) && steer(viewer, event);
    }
    settle_widgets(viewer);
}

// What was held when the pointer came to a widget is still let go of.
static void handle_pointer(Viewer *viewer, const Event *in_window) {
    gui_feed(viewer->gui, in_window);
    settle_widgets(viewer);
    const bool is_on_widgets = gui_has_pointer() || question_is_open(&viewer->question);
    Event event = *in_window;
    event.y -= (float)viewer->frame_top;
    if (event.kind == EVENT_BUTTON_DOWN) {
        viewer->presses_on_stage =
            is_on_widgets || viewer->browser.is_shown ? 0 : viewer->presses_on_stage + 1;
    }
    // A double click on an answer or a tile must not go on to what then lies under it.
    event.is_double &= viewer->presses_on_stage >= 2;
    follow_cursor(viewer, &event, is_on_widgets);
    if (is_on_widgets && event.kind != EVENT_BUTTON_UP) {
        event.kind = EVENT_LEAVE;
    }
    if (viewer->browser.is_shown) {
        browser_take_pointer(&viewer->browser, &event);
    }
    if (viewer_shows_stage(viewer) || event.kind == EVENT_BUTTON_UP) {
        const bool is_taken = viewer_shows_stage(viewer) &&
                              (wipe_takes(viewer, &event) || tools_take(viewer, &event));
        viewer->dirty |= is_taken || steer(viewer, &event);
    }
    viewer_grant_wishes(viewer);
}

void viewer_handle(void *context, const Event *event) {
    Viewer *viewer = context;
    switch (event->kind) {
    case EVENT_CLOSE: viewer_quit(viewer); break;
    case EVENT_DROP: open_dropped(viewer, event); break;
    case EVENT_DAMAGE:
        viewer->window_size = window_size(viewer->window);
        viewer->dirty = true;
        viewer_lay_out(viewer);
        break;
    case EVENT_KEY_DOWN: handle_key(viewer, event); break;
    case EVENT_KEY_UP: steer(viewer, event); break;
    case EVENT_TEXT:
        if (gui_takes_text()) {
            gui_feed(viewer->gui, event);
            settle_widgets(viewer);
        }
        break;
    default: handle_pointer(viewer, event);
    }
}
