#include "viewer/viewer.h"

bool viewer_fit_canvas(Viewer *viewer, Error *error) {
    const TargetDesc size = {.width = viewer->size.width,
                             .height = viewer->size.height,
                             .samples = viewer->browser.is_shown ? 1 : viewer->plan.size.samples};
    viewer->canvas.scale = viewer->size.scale;
    return canvas_resize(&viewer->canvas, size, error);
}

bool viewer_draw_picture(Viewer *viewer, Error *error) {
    if (!viewer_fit_canvas(viewer, error)) {
        return false;
    }
    return viewer->browser.is_shown
               ? browser_draw(&viewer->browser, &viewer->canvas, error)
               : canvas_draw(&viewer->canvas, tools_stage_to_draw(&viewer->tools), &viewer->shot,
                             &(FrameStats){0}, error);
}

uint32_t viewer_situation(const Viewer *viewer) {
    if (!viewer_shows_stage(viewer)) {
        return viewer->browser.is_shown ? IN_GRID : 0;
    }
    const View view = viewer->stage->request.view;
    if (view_is_flat(view)) {
        return IN_FLAT | (view == VIEW_IMAGE ? IN_IMAGE : 0U);
    }
    return IN_SCENE | (viewer->stage->content->terrain ? ON_TERRAIN : 0U);
}
