#include "render/present.h"

#include "gpu/context.h"
#include "gpu/pipeline.h"

void presenter_clear(Presenter *presenter) {
    vertex_array_destroy(&presenter->no_vertices);
    presenter->program = NULL;
}

bool present(Presenter *presenter, Programs *programs, Target *frame, const Target *window,
             uint32_t top, Error *error) {
    if (!presenter->program) {
        const ProgramSource source = {.vertex = "flat.vert", .fragment = "present.frag"};
        presenter->program = programs_get(programs, source, error);
        if (!presenter->program) {
            return false;
        }
        presenter->no_vertices = vertex_array_create(NULL, 0, "present");
    }
    gpu_group_begin("present");
    // Each pixel then lies in the texture where it is to lie in the window.
    target_bind_bytes_texture(frame, window->height - MIN(top + frame->height, window->height), 0);
    target_bind(window);
    target_scissor(window, (Rect){0, (int32_t)top, (int32_t)frame->width, (int32_t)frame->height});
    pipeline_set(&(Pipeline){.program = presenter->program, .cull = CULL_NONE});
    draw_triangles(presenter->no_vertices, 3);
    gpu_group_end();
    return true;
}
