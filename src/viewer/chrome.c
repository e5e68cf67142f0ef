#include "viewer/chrome.h"

#include "ui/gui/widgets.h"
#include "ui/menu.h"
#include "ui/theme.h"
#include "viewer/actions.h"
#include "viewer/browse/bars.h"
#include "viewer/opening.h"

#include <stdio.h>

// The narrowest bars that still have the frame time, and the arrows.
#define WIDE_BAR 720.0F
#define MIDDLING_BAR 560.0F

typedef struct ChromePass {
    Viewer *viewer;
    Gui *gui;
    uint32_t situation;
    Event *press;
    bool is_pressed;
} ChromePass;

static bool add_key_button(ChromePass *pass, GuiButton button, Action action, uint32_t index) {
    const KeyLabel key = keys_label(action, index);
    button.key = key.text;
    const bool is_clicked = gui_button(pass->gui, button);
    if (is_clicked) {
        *pass->press = keys_press(action, index, false);
        pass->is_pressed = true;
    }
    return is_clicked;
}

static ButtonLook look_if(bool is_chosen) {
    return is_chosen ? LOOK_CHOSEN : LOOK_FLAT;
}

// Each leads to its own screen from either of the other two.
static void add_screens(ChromePass *pass) {
    Viewer *viewer = pass->viewer;
    const bool is_browsing = viewer->browser.is_shown;
    const bool has_image = viewer->stage && viewer->stage->variants[0].image;
    const bool is_image = viewer->plan.request.view == VIEW_IMAGE;
    gui_same_line();
    add_key_button(pass,
                   (GuiButton){"Browse", "Thumbnails of the folder, or of a model's textures",
                               .look = look_if(is_browsing)},
                   ACTION_BROWSE, 0);
    const GuiButton buttons[] = {{"Object", "On an object, as a GPU samples it",
                                  .look = look_if(viewer->stage && !is_browsing && !is_image),
                                  .is_disabled = !viewer->stage},
                                 {"Image", "Flat, texel for texel, with its numbers",
                                  .look = look_if(viewer->stage && !is_browsing && is_image),
                                  .is_disabled = !has_image}};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        gui_same_line();
        if (add_key_button(pass, buttons[i], ACTION_INSPECT, 0)) {
            pass->is_pressed = (i == 1) != is_image;
            leave_grid(viewer);
        }
    }
}

static void write_status(const Viewer *viewer, char *text, size_t size) {
    const Recording *recording = &viewer->recording;
    const uint32_t calls = viewer->tally.stats.draw_calls, unchecked = viewer->browser.unchecked;
    text[0] = 0;
    if (recording->recorder) {
        snprintf(text, size, "● recording  ·  %.1f s  ·  %s stops",
                 recorder_added(recording->recorder) / recording->clip.fps,
                 keys_label(ACTION_RECORD, 0).text);
    } else if (viewer->hud.loading) {
        snprintf(text, size, "loading  %.0f%%", 100 * viewer->hud.progress);
    } else if (viewer->browser.is_shown && unchecked > 0) {
        snprintf(text, size, "%u to check", unchecked);
    } else if (viewer_situation(viewer) & IN_SCENE) {
        snprintf(text, size, "%s%.1f ms  ·  %u draw call%s", viewer->paused ? "paused  ·  " : "",
                 tally_recent_ms(&viewer->tally), calls, calls == 1 ? "" : "s");
    }
}

static void add_progress(const Viewer *viewer, Gui *gui, Box bar) {
    const Recording *recording = &viewer->recording;
    const double share = recording->recorder ? (double)recorder_added(recording->recorder) /
                                                   clip_frame_count(&recording->clip)
                         : viewer->hud.loading ? viewer->hud.progress
                                               : 0;
    gui_draw_box(gui, (Box){0, bar.height - 1, bar.width, 1}, 0, THEME_RAISED);
    gui_draw_box(gui, (Box){0, bar.height - 2, bar.width * (float)share, 2}, 0, THEME_ACCENT);
}

static void add_top_bar(ChromePass *pass, Box bar) {
    const float panel_button = 58;
    Viewer *viewer = pass->viewer;
    Gui *gui = pass->gui;
    const bool has_stage = pass->situation & IN_STAGE;
    gui_begin_area(gui, "top", bar, 6, (bar.height - THEME_BUTTON_HEIGHT) / 2, THEME_BAR);
    add_progress(viewer, gui, bar);
    pass->is_pressed |= menu_lay_out(gui, pass->situation, pass->press);
    add_screens(pass);
    const bool can_step = viewer->steps_in_grid || viewer->images->len > 1 ||
                          (pass->situation & IN_FLAT && viewer->stage->content->picture_count == 0);
    for (uint32_t i = 0; i < 2 && has_stage && can_step && bar.width >= MIDDLING_BAR; i++) {
        gui_same_line();
        add_key_button(pass,
                       (GuiButton){i ? "→" : "←", i ? "The next file" : "The previous file",
                                   .look = LOOK_FLAT, .width = 26},
                       ACTION_STEP_IMAGE, i);
    }
    gui_same_line();
    const Box room = gui_room(gui);
    const float middle = bar.height / 2, right = bar.width - 12 - (has_stage ? panel_button : 0);
    char status[128];
    write_status(viewer, status, sizeof status);
    const bool shows_status =
        status[0] && (bar.width >= WIDE_BAR || viewer->recording.recorder || !viewer->hud.title[0]);
    const float title_room =
        right - room.x - 12 - (shows_status ? fmaxf(gui_text_width(gui, status), 160) : 0);
    if (shows_status) {
        gui_draw_small_text(gui, right - 6, middle, THEME_DIM, ALIGN_RIGHT, status);
    }
    if (title_room > 3 * THEME_FONT) {
        gui_draw_text(gui, room.x + 8, middle, THEME_TEXT, ALIGN_LEFT, title_room,
                      viewer->hud.title);
    }
    if (has_stage) {
        gui_move_to(gui, bar.width - 6 - panel_button, room.y);
        add_key_button(pass,
                       (GuiButton){"Panel", "Settings, findings and export",
                                   .look = look_if(viewer->panel.open), .width = panel_button},
                       ACTION_PANEL, 0);
    }
    gui_end();
}

static void add_panel(Viewer *viewer, Gui *gui, uint32_t situation) {
    Panel *panel = &viewer->panel;
    panel_begin(panel, gui, viewer->layout.side, situation & ON_TERRAIN);
    const PanelTab tab = panel->tab;
    tools_lay_out(&viewer->tools, gui, (ToolPlace)tab);
    const RowChange change = tab == TAB_VIEW ? panel_lay_out_rows(panel, gui) : (RowChange){0};
    panel_begin_footer(panel, gui, viewer->layout.side);
    tools_lay_out(&viewer->tools, gui, PLACE_FOOTER);
    panel_end(panel, gui);
    if (change.row) {
        viewer_change_row(viewer, &change);
    }
}

static void write_usage(const Viewer *viewer, uint32_t situation, char *text, size_t size) {
    const char *use =
        situation & IN_GRID
            ? (viewer->browser.has_filter
                   ? "Type to find  ·  Enter opens  ·  Escape leaves the filter"
                   : "Click or Enter opens  ·  red badges count findings, and grey ones notes")
        : situation & IN_FLAT ? "Drag to pan  ·  wheel to zoom"
                              : "Drag to orbit  ·  wheel to zoom";
    if (situation & IN_GRID) {
        g_strlcpy(text, use, size);
    } else {
        snprintf(text, size, "%s  ·  %s browses  ·  %s lists the keys", use,
                 keys_label(ACTION_BROWSE, 0).text, keys_label(ACTION_LIST_KEYS, 0).text);
    }
}

static void add_status_bar(Viewer *viewer, Gui *gui, uint32_t situation) {
    char usage[256];
    write_usage(viewer, situation, usage, sizeof usage);
    if (hud_begin_bar(&viewer->hud, gui, viewer->layout.status_bar, usage)) {
        const Box room = gui_room(gui);
        if (situation & IN_GRID) {
            browser_lay_out_status(&viewer->browser, gui);
        } else {
            tools_lay_out(&viewer->tools, gui, PLACE_STATUS);
        }
        const bool is_free = gui_room(gui).y == room.y && !(situation & IN_GRID);
        const char *image = is_free ? stage_open_image(viewer->stage) : NULL;
        if (is_free && (viewer->hud.caption || image)) {
            gui_line(gui, THEME_TEXT, viewer->hud.caption ? viewer->hud.caption : image);
        }
    }
    gui_end();
}

static void add_floating(Viewer *viewer, Gui *gui, uint32_t situation) {
    const WindowLayout *layout = &viewer->layout;
    if (viewer->hud.caption && layout->top_bar.height > 0) {
        const float width = fminf(gui_text_width(gui, viewer->hud.caption) + 1,
                                  layout->frame.width - 5 * THEME_MARGIN);
        gui_begin_card(gui, &(GuiCard){"caption",
                                       {THEME_MARGIN, layout->top_bar.height + THEME_MARGIN},
                                       .color = THEME_CARD,
                                       .is_ghost = true});
        gui_paragraph(gui, THEME_ACCENT, viewer->hud.caption, width);
        gui_end();
    }
    if (situation & IN_STAGE) {
        tools_lay_out(&viewer->tools, gui, PLACE_FLOATING);
    }
    hud_float_messages(&viewer->hud, gui, layout->frame);
}

bool chrome_pass(Viewer *viewer, Event *press) {
    Gui *gui = viewer->gui;
    if (!viewer_is_visible(viewer) || viewer->failed) {
        return false;
    }
    if (!gui_begin_pass(gui, viewer->window_size, &viewer->error)) {
        viewer->failed = viewer->quit = true;
        return false;
    }
    const WindowLayout layout = viewer->layout;
    const uint32_t situation = viewer_situation(viewer);
    ChromePass pass = {.viewer = viewer, .gui = gui, .situation = situation, .press = press};
    if (layout.is_docked && situation & IN_GRID) {
        const Box bar = {0, layout.top_bar.height, layout.top_bar.width, BROWSER_BAR_HEIGHT};
        browser_lay_out(&viewer->browser, gui, bar, layout.side);
    } else if (layout.side.width > 0) {
        add_panel(viewer, gui, situation);
    }
    (layout.is_docked ? add_status_bar : add_floating)(viewer, gui, situation);
    if (layout.top_bar.height > 0) {
        add_top_bar(&pass, layout.top_bar);
    }
    if (viewer->hud.shows_keys && !question_is_open(&viewer->question)) {
        viewer->hud.shows_keys = !key_list_lay_out(gui, situation ? situation : IN_SCENE);
    } else if (viewer->hud.shows_pixel && viewer->hud.pixel.explanation.hit) {
        const float scale = viewer->size.scale;
        hud_float_pixel(&viewer->hud.pixel, gui, layout.frame, viewer->cursor[0] / scale,
                        viewer->cursor[1] / scale + layout.frame.y);
    }
    viewer->dirty |= question_lay_out(&viewer->question, gui);
    gui_end_pass(gui);
    return pass.is_pressed;
}
