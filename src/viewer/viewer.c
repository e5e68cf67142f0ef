#include "viewer/viewer.h"

bool viewer_fit_canvas(Viewer *viewer, Error *error) {
    const TargetDesc size = {.width = viewer->size.width,
                             .height = viewer->size.height,
                             .samples = viewer->plan.size.samples};
    viewer->canvas.scale = viewer->size.scale;
    return canvas_resize(&viewer->canvas, size, error);
}

bool viewer_draw_stage(Viewer *viewer, Error *error) {
    return viewer_fit_canvas(viewer, error) &&
           canvas_draw(&viewer->canvas, tools_stage_to_draw(&viewer->tools), &viewer->shot,
                       &(FrameStats){0}, error);
}
