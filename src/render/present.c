#include "render/present.h"

#include "gpu/context.h"
#include "gpu/pipeline.h"

void presenter_clear(Presenter *presenter) {
    vertex_array_destroy(&presenter->no_vertices);
    presenter->program = NULL;
}

bool present(Presenter *presenter, Programs *programs, Target *frame, const Target *window,
             Error *error) {
    if (!presenter->program) {
        const ProgramSource source = {.vertex = "flat.vert", .fragment = "present.frag"};
        presenter->program = programs_get(programs, source, error);
        if (!presenter->program) {
            return false;
        }
        presenter->no_vertices = vertex_array_create(NULL, 0, "present");
    }
    gpu_group_begin("present");
    target_bind_bytes_texture(frame, 0);
    target_bind(window);
    pipeline_set(&(Pipeline){.program = presenter->program, .cull = CULL_NONE});
    draw_triangles(presenter->no_vertices, 3);
    gpu_group_end();
    return true;
}
