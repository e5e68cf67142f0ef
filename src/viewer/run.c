// The window's loop. It draws only while something changes, and sleeps otherwise.
#include "viewer/run.h"

#include "ui/theme.h"
#include "viewer/actions.h"
#include "viewer/advice.h"
#include "viewer/capture.h"
#include "viewer/chrome.h"
#include "viewer/input.h"
#include "viewer/layout.h"
#include "viewer/loading.h"
#include "viewer/navigation.h"
#include "viewer/offer.h"
#include "viewer/opening.h"

// How often a sleeping window looks at its watches and timers.
#define IDLE_SECONDS 0.03
// The same while an animation plays or thumbnails come, which are drawn when there are new ones.
#define PLAYING_SECONDS 0.004
// A load that ends sooner shows no progress; a longer one shows it this often.
enum { PROGRESS_MICROSECONDS = 200000 };

static void draw_wipe_handles(const Viewer *viewer, Overlay *overlay, Box frame) {
    const float y = frame.height / 2;
    for (uint32_t i = 1; !viewer->shot.stand_in && i < viewer->stage->request.variant_count; i++) {
        const float x = roundf(viewer->shot.edges[i] * frame.width);
        overlay_box(overlay, (Box){x - 14, y - 14, 28, 28}, 14, THEME_CARD);
        overlay_text(overlay, x, y - 1, (TextStyle){16, THEME_TEXT, ALIGN_CENTER, 0}, "↔");
    }
}

static bool draw_overlay(Viewer *viewer, Error *error) {
    Overlay *overlay = canvas_overlay(&viewer->canvas, error);
    if (!overlay) {
        return false;
    }
    const Box frame = canvas_box(&viewer->canvas);
    tools_draw(&viewer->tools, overlay, frame);
    draw_wipe_handles(viewer, overlay, frame);
    return overlay_draw(overlay, viewer->canvas.target, error);
}

static void fail(Viewer *viewer, const Error *error) {
    viewer->error = *error;
    viewer->failed = viewer->quit = true;
}

static void clear_frame(const Viewer *viewer) {
    target_fill(viewer->canvas.target, target_rect(viewer->canvas.target), THEME_RAISED);
}

// Returns false if the window must end.
static bool draw_stage(Viewer *viewer, Error *error) {
    if (tally_frame(&viewer->tally, &viewer->canvas, tools_stage_to_draw(&viewer->tools),
                    &viewer->shot, error)) {
        capture_frame(viewer);
        return draw_overlay(viewer, error);
    }
    viewer->recording.takes_frames = false;
    // Once there has been a picture, another view or a mended shader may bring it back.
    if (viewer->tally.frames == 0 || viewer->plan.frames) {
        return false;
    }
    clear_frame(viewer);
    messages_complain(&viewer->messages, error->text);
    return true;
}

static bool draw_frame(Viewer *viewer, Error *error) {
    if (!viewer_fit_canvas(viewer, error)) {
        return false;
    }
    if (viewer_shows_stage(viewer)) {
        return draw_stage(viewer, error);
    }
    clear_frame(viewer);
    return !viewer->browser.is_shown || browser_draw(&viewer->browser, &viewer->canvas, error);
}

static bool show(Viewer *viewer, Error *error) {
    const Target window = target_of_window(viewer->window_size.width, viewer->window_size.height);
    if (viewer->layout.is_docked) {
        target_fill(&window, target_rect(&window), (Color){.a = UINT8_MAX}); // for its alpha
    }
    if (!present(&viewer->presenter, viewer->canvas.programs, viewer->canvas.target, &window,
                 viewer->frame_top, error) ||
        !gui_draw(viewer->gui, &window, error)) {
        return false;
    }
    window_swap(viewer->window);
    return true;
}

// The frame is kept, so a change of the widgets alone does not draw the scene again.
static void draw(Viewer *viewer) {
    const uint64_t frames = viewer->tally.frames;
    const int64_t start = g_get_monotonic_time();
    const bool is_dirty = viewer->dirty;
    Error error;
    if (is_dirty && !draw_frame(viewer, &error)) {
        fail(viewer, &error);
        return;
    }
    chrome_pass(viewer, &(Event){0});
    if (viewer->failed || !viewer->canvas.target || !(gui_has_changed(viewer->gui) || is_dirty)) {
        return;
    }
    // A new card takes a pass to find its size, and a new character one to get its glyph.
    chrome_pass(viewer, &(Event){0});
    gui_has_changed(viewer->gui);
    if (!viewer->failed && !show(viewer, &error)) {
        fail(viewer, &error);
    }
    if (is_dirty) {
        viewer->draw_microseconds = frames > 0 ? g_get_monotonic_time() - start : 0;
    }
    // A still scene is drawn again until there is a time that is free of compiling shaders.
    viewer->dirty = viewer->tally.frames > frames && !tally_is_settled(&viewer->tally) &&
                    !viewer->stage->content->is_preview && !viewer->controls.flat;
}

static void explain_cursor(Viewer *viewer, int64_t now) {
    enum { LEAST_PAUSE = 100000 };
    const float x = viewer->cursor[0];
    const float y = viewer->cursor[1];
    const TargetDesc *size = &viewer->canvas.size;
    Error error;
    viewer->explain_at = 0;
    viewer->hud.shows_pixel = false;
    if (!(viewer_situation(viewer) & IN_SCENE) ||
        !box_contains((Box){0, 0, (float)size->width, (float)size->height}, x, y)) {
        return;
    }
    if (!canvas_explain(&viewer->canvas, tools_stage_to_draw(&viewer->tools), &viewer->shot,
                        (uint32_t)x, (uint32_t)y, &viewer->hud.pixel, &error)) {
        messages_complain(&viewer->messages, error.text);
        return;
    }
    viewer->hud.shows_pixel = true;
    // It draws the scene once more, so it is kept to a tenth of the time.
    viewer->explain_at = now + MAX(10 * (g_get_monotonic_time() - now), LEAST_PAUSE);
}

// `changing` says that this frame differs from the last.
static void run_timers(Viewer *viewer, int64_t now, bool changing, int64_t *progress_at) {
    Hud *hud = &viewer->hud;
    if (hud->notice[0] && now >= hud->notice_until) {
        hud->notice[0] = 0;
    }
    if (!viewer->load) {
        hud->loading = false;
        *progress_at = now + PROGRESS_MICROSECONDS;
    } else if (viewer->stage && viewer->stage->content->is_preview) {
        hud->loading |= changing; // it is drawn with the next preview
        hud->progress = changing ? load_progress(viewer->load) : hud->progress;
    } else if (now >= *progress_at) {
        hud->loading = true;
        hud->progress = load_progress(viewer->load);
        *progress_at = now + PROGRESS_MICROSECONDS;
    }
    if (viewer->explain_at && hud->shows_pixel && changing) {
        viewer->explanation_is_old = true;
    }
    if (viewer->explain_at && now >= viewer->explain_at &&
        (!hud->shows_pixel || viewer->explanation_is_old)) {
        viewer->explanation_is_old = false;
        explain_cursor(viewer, now);
    }
}

static bool time_runs(const Viewer *viewer) {
    const bool on_turntable = viewer->recording.takes_frames && viewer->recording.clip.turntable;
    return viewer_shows_stage(viewer) && !viewer->paused && !on_turntable &&
           !viewer->stage->content->is_preview;
}

static bool animations_play(const Viewer *viewer) {
    return time_runs(viewer) && viewer->stage->players->len > 0;
}

static bool scene_changes(const Viewer *viewer) {
    return time_runs(viewer) && !viewer->controls.flat &&
           (viewer->stage->moves || viewer->stage->scrolls ||
            programs_read_time(viewer->canvas.programs));
}

// Returns whether the next frame will differ too.
static bool advance_shot(Viewer *viewer, double seconds) {
    if (!viewer_shows_stage(viewer)) {
        return false;
    }
    const ViewPlan *plan = &viewer->plan;
    const bool steered = controls_advance(&viewer->controls, seconds, &viewer->shot);
    const bool changes = scene_changes(viewer);
    if (plan->frames) {
        navigation_set_time(viewer,
                            plan->time + (double)viewer->tally.frames / FIXED_FRAMES_A_SECOND);
    } else if ((changes || animations_play(viewer)) && viewer->tally.frames > 0) {
        navigation_set_time(viewer, viewer->shot.frame.time + seconds);
    }
    return steered || changes || plan->frames || viewer->recording.takes_frames;
}

static void play_animations(Viewer *viewer) {
    const bool is_first = viewer->tally.frames == 0;
    const bool is_exact = viewer->plan.frames || viewer->recording.takes_frames || is_first;
    const Pace pace = is_exact ? PACE_EXACT : PACE_LIVE;
    Error error;
    if (!stage_play(viewer->stage, viewer->shot.frame.time, pace, &viewer->dirty, &error)) {
        messages_complain(&viewer->messages, error.text);
    }
}

// Returns whether the grid is waiting for something.
static bool update_parts(Viewer *viewer) {
    viewer_advance_loading(viewer);
    offer_update(viewer);
    tools_update(&viewer->tools);
    const bool is_busy = browser_update(&viewer->browser, g_get_monotonic_time());
    viewer_grant_wishes(viewer);
    messages_show_warnings(&viewer->messages);
    if (viewer->browser.is_shown ? viewer->dirty && !viewer->leaves_grid
                                 : viewer->is_named_for_grid) {
        viewer->is_named_for_grid = viewer->browser.is_shown;
        viewer_name_subject(viewer);
    }
    return is_busy;
}

static void run(Viewer *viewer) {
    int64_t last = g_get_monotonic_time();
    int64_t progress_at = last + PROGRESS_MICROSECONDS;
    bool moving = false, playing = false, browsing = false;
    while (!viewer->quit) {
        // Loading does its own waiting.
        window_poll(viewer->window, moving || viewer->load ? 0
                                    : playing || browsing  ? PLAYING_SECONDS
                                                           : IDLE_SECONDS);
        browsing = update_parts(viewer);
        if (capture_holds_back(viewer)) {
            continue;
        }
        const int64_t now = g_get_monotonic_time();
        const bool visible = viewer_is_visible(viewer);
        // Time spent asleep isn't time that a key was held.
        const double seconds = visible && viewer->recording.takes_frames ? capture_step(viewer)
                               : moving || playing ? (double)(now - last) / G_USEC_PER_SEC
                                                   : 1.0 / FIXED_FRAMES_A_SECOND;
        last = now;
        moving = visible && advance_shot(viewer, seconds);
        playing = visible && animations_play(viewer);
        const bool has_news = viewer->stage || viewer->hud.loading || viewer->browser.is_shown;
        viewer->dirty |= moving;
        if (visible && viewer_shows_stage(viewer)) {
            play_animations(viewer);
        }
        run_timers(viewer, now, viewer->dirty, &progress_at);
        if (visible && viewer_shows_stage(viewer)) {
            advice_update(viewer, now);
        }
        if (visible && has_news && !viewer->quit) {
            draw(viewer);
        }
        if (viewer->load && (viewer->stage || viewer->hud.loading)) {
            load_spare_a_core(viewer->load, false);
        }
        viewer->quit |= viewer->plan.frames && viewer->tally.frames >= viewer->plan.frames;
    }
    capture_finish(viewer);
    controls_settle(&viewer->controls, &viewer->shot);
}

static void destroy_viewer(Viewer *viewer) {
    if (viewer->window) {
        window_hide(viewer->window); // a large file may take seconds more to decode
    }
    tools_clear(&viewer->tools);
    browser_clear(&viewer->browser);
    g_clear_pointer(&viewer->gui, gui_destroy);
    load_destroy(viewer->load);
    stage_destroy(viewer->stage);
    canvas_clear(&viewer->canvas);
    presenter_clear(&viewer->presenter);
    tally_clear(&viewer->tally);
    g_clear_pointer(&viewer->canvas.programs, programs_destroy);
    window_destroy(viewer->window);
    reload_clear(&viewer->reload);
    messages_clear(&viewer->messages);
    g_ptr_array_unref(viewer->file_lists);
    g_ptr_array_unref(viewer->images);
    g_free(viewer);
}

static bool open_window(Viewer *viewer) {
    ViewPlan *plan = &viewer->plan;
    const WindowDesc desc = {plan->size.width, plan->size.height, plan->vsync,
                             .handle = viewer_handle, .context = viewer};
    viewer->window = viewer->tools.host.window = window_create(&desc, &viewer->error);
    if (!viewer->window) {
        return false;
    }
    plan->size.samples = plan->size.samples ? plan->size.samples : window_usual_samples();
    viewer->controls.eyes =
        (Eyes){.sight = navigation_sight, .context = viewer, .camera = &viewer->shot.frame.camera};
    viewer->window_size = window_size(viewer->window);
    viewer_lay_out(viewer);
    viewer->canvas = (Canvas){programs_create(plan->shader_dir), .scale = viewer->size.scale};
    viewer->tools.host.programs = viewer->canvas.programs;
    viewer->gui = gui_create(viewer->canvas.programs, viewer->window, &viewer->error);
    return viewer->gui != NULL;
}

bool view_in_window(const ViewPlan *plan, ViewResult *result, Error *error) {
    Viewer *viewer = g_new(Viewer, 1);
    *viewer = (Viewer){
        .plan = *plan,
        .tally.waits = plan->stats || plan->frames,
        .file_lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
        .images = g_ptr_array_new(),
        .cursor = {-1, -1},
    };
    viewer->tools.host = (ToolHost){.size = &viewer->size,
                                    .cursor = viewer->cursor,
                                    .canvas = &viewer->canvas,
                                    .messages = &viewer->messages,
                                    .question = &viewer->question,
                                    .plan = &viewer->plan,
                                    .shot = &viewer->shot,
                                    .panel = &viewer->panel};
    messages_start(&viewer->messages, plan, &viewer->hud);
    viewer->plan.listener = &viewer->messages.listener;
    browser_start(&viewer->browser, &viewer->messages);
    // The files decode while the window opens, but must not hold up its first frame.
    open_first(viewer);
    browser_update(&viewer->browser, 0);
    if (viewer->load) {
        load_spare_a_core(viewer->load, !plan->frames);
    }
    reload_start(&viewer->reload, plan->shader_dir, viewer->plan.listener);
    const bool is_open = tools_start(&viewer->tools, plan, &viewer->error) && open_window(viewer);
    if (is_open) {
        run(viewer);
        tally_report(&viewer->tally, viewer->stage, &viewer->shot, result);
        result->had_bad_files = viewer->had_bad_files;
    }
    const bool ok = is_open && !viewer->failed;
    *error = viewer->error;
    destroy_viewer(viewer);
    return ok;
}
