#include "viewer/layout.h"

#include "ui/theme.h"
#include "viewer/browse/bars.h"

bool viewer_is_at_home(const Viewer *viewer) {
    return cameras_equal(&viewer->shot.frame.camera, &viewer->home.camera) &&
           !controls_are_moving(&viewer->controls);
}

// With the panel closed a scene has the whole window, as --output would draw it, and only the top
// bar lies over it. Otherwise nothing covers the frame.
static WindowLayout share_out(const Viewer *viewer) {
    enum { LEAST_WIDTH = 320, LEAST_HEIGHT = 200, LEAST_FRAME = 140 };
    const WindowSize size = viewer->window_size;
    const float width = (float)size.width / size.scale, height = (float)size.height / size.scale;
    const uint32_t situation = viewer_situation(viewer);
    const bool has_bars = width >= LEAST_WIDTH && height >= LEAST_HEIGHT;
    const bool has_panel = viewer->panel.open && situation & IN_STAGE;
    WindowLayout layout = {.frame = {0, 0, width, height},
                           .top_bar = {0, 0, width, has_bars ? THEME_BAR_HEIGHT : 0}};
    if (!has_bars || !(has_panel || situation & (IN_GRID | IN_IMAGE))) {
        return layout;
    }
    layout.is_docked = true;
    layout.status_bar = (Box){0, height - THEME_STATUS_HEIGHT, width, THEME_STATUS_HEIGHT};
    layout.frame.y = THEME_BAR_HEIGHT + (situation & IN_GRID ? BROWSER_BAR_HEIGHT : 0);
    layout.frame.height = layout.status_bar.y - layout.frame.y;
    const float side = situation & IN_GRID ? BROWSER_SCROLLBAR_WIDTH
                       : has_panel         ? fminf(THEME_PANEL_WIDTH, width - LEAST_FRAME)
                                           : 0;
    layout.frame.width -= side;
    layout.side = (Box){layout.frame.width, layout.frame.y, side, layout.frame.height};
    return layout;
}

void viewer_lay_out(Viewer *viewer) {
    const float scale = viewer->window_size.scale;
    const WindowSize old = viewer->size;
    viewer->layout = share_out(viewer);
    const Box frame = viewer->layout.frame;
    viewer->frame_top = (uint32_t)lroundf(frame.y * scale);
    viewer->size = (WindowSize){
        (uint32_t)lroundf(frame.width * scale),
        (uint32_t)lroundf((frame.y + frame.height) * scale) - viewer->frame_top, scale};
    viewer->controls.eyes.size = viewer->size;
    if (viewer->browser.is_shown) {
        viewer->browser.frame =
            (Box){0, 0, (float)viewer->size.width / scale, (float)viewer->size.height / scale};
        viewer->browser.scale = scale;
    }
    if (viewer->size.width == old.width && viewer->size.height == old.height) {
        return;
    }
    viewer->dirty = true;
    if (viewer_is_visible(viewer) && viewer->stage && viewer_is_at_home(viewer)) {
        viewer->shot.frame.camera = viewer->home.camera =
            stage_frame(viewer->stage, window_aspect(viewer->size)).camera;
    }
}
