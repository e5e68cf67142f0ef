// The whole state of a draw, and the draws themselves.
#pragma once

#include "gpu/buffer.h"
#include "gpu/program.h"
#include "material/mesh.h"

// Depth is reversed: 1 is near, 0 is far. All zeros is: back faces culled, no blending, no tests.
typedef struct Pipeline {
    const Program *program;
    Blend blend; // the factors expect straight alpha, except BLEND_PREMULTIPLIED's
    Cull cull;
    bool clockwise; // front faces, as in a mirror
    bool depth_test, depth_write;
    Comparison depth_compare;
    Stencil stencil;
    bool no_color, keeps_alpha; // the second leaves that channel of the target as it is
    bool clip_plane;
} Pipeline;

// Changes only what differs from the last pipeline set on this thread's context.
void pipeline_set(const Pipeline *pipeline);
// Call when something else has changed this state: the next pipeline_set then sets everything.
void pipeline_forget(void);

// In the layout that glMultiDrawElementsIndirect reads.
typedef struct DrawCommand {
    uint32_t index_count, instance_count, first_index;
    int32_t base_vertex;
    uint32_t base_instance;
} DrawCommand;
_Static_assert(sizeof(DrawCommand) == 5 * sizeof(uint32_t),
               "OpenGL takes commands with no padding");

void draw_triangles(VertexArray array, uint32_t vertex_count);
void draw_indexed(VertexArray array, Topology topology, DrawCommand command);
// One call for a range of DrawCommands, which are drawn in their order.
void draw_indirect(VertexArray array, Topology topology, Buffer commands);

// Runs a compute shader between barriers: nothing that earlier draws still read is overwritten, and
// whatever follows sees the shader's writes.
void dispatch(const Program *program, uint32_t groups_x, uint32_t groups_y);
