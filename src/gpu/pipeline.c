#include "gpu/pipeline.h"

#include <glad/gl.h>

static _Thread_local Pipeline current;
static _Thread_local bool known;
// By name, since a reload gives a Program a new one. OpenGL reuses no name of a program in use.
static _Thread_local GLuint current_program;

static const GLenum COMPARISONS[] = {
    [COMPARE_NEVER] = GL_NEVER,   [COMPARE_LESS] = GL_LESS,       [COMPARE_EQUAL] = GL_EQUAL,
    [COMPARE_LEQUAL] = GL_LEQUAL, [COMPARE_GREATER] = GL_GREATER, [COMPARE_NOTEQUAL] = GL_NOTEQUAL,
    [COMPARE_GEQUAL] = GL_GEQUAL, [COMPARE_ALWAYS] = GL_ALWAYS,
};

static const GLenum MODES[] = {[TOPOLOGY_TRIANGLES] = GL_TRIANGLES,
                               [TOPOLOGY_LINES] = GL_LINES,
                               [TOPOLOGY_POINTS] = GL_POINTS};

static void use_program(const Program *program) {
    g_assert(program);
    if (!known || program->name != current_program) {
        glUseProgram(program->name);
        current_program = program->name;
    }
}

static void set_enabled(GLenum capability, bool enabled) {
    if (enabled) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

// The frame becomes equation(source * fragment, frame * what is there).
static void set_blend(Blend blend) {
    static const struct {
        GLenum equation, source, frame;
    } modes[] = {
        [BLEND_ALPHA] = {.equation = GL_FUNC_ADD,
                         .source = GL_SRC_ALPHA,
                         .frame = GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_PREMULTIPLIED] = {.equation = GL_FUNC_ADD,
                                 .source = GL_ONE,
                                 .frame = GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_ADDITIVE] = {.equation = GL_FUNC_ADD, .source = GL_SRC_ALPHA, .frame = GL_ONE},
        [BLEND_SUBTRACTIVE] = {.equation = GL_FUNC_SUBTRACT,
                               .source = GL_SRC_ALPHA,
                               .frame = GL_ONE},
        [BLEND_REVERSE_SUBTRACTIVE] = {.equation = GL_FUNC_REVERSE_SUBTRACT,
                                       .source = GL_SRC_ALPHA,
                                       .frame = GL_ONE},
        [BLEND_MULTIPLICATIVE] = {.equation = GL_FUNC_ADD,
                                  .source = GL_DST_COLOR,
                                  .frame = GL_ZERO},
    };
    g_assert(blend < G_N_ELEMENTS(modes));
    set_enabled(GL_SAMPLE_ALPHA_TO_COVERAGE, blend == BLEND_COVERAGE);
    set_enabled(GL_BLEND, modes[blend].equation != 0);
    if (modes[blend].equation) {
        glBlendEquation(modes[blend].equation);
        glBlendFunc(modes[blend].source, modes[blend].frame);
    }
}

static bool stencils_equal(Stencil a, Stencil b) {
    const bool same_test = a.enabled == b.enabled && a.compare == b.compare;
    const bool same_bits = a.ref == b.ref && a.mask == b.mask;
    return same_test && same_bits && a.write == b.write;
}

static void set_stencil(Stencil stencil) {
    set_enabled(GL_STENCIL_TEST, stencil.enabled);
    glStencilFunc(COMPARISONS[stencil.compare], stencil.ref, stencil.mask);
    // In order: on failing the stencil test, on failing the depth test, and on passing both.
    glStencilOp(GL_KEEP, GL_KEEP, stencil.write ? GL_REPLACE : GL_KEEP);
    glStencilMask(stencil.mask);
}

void pipeline_set(const Pipeline *pipeline) {
#define CHANGED(field) (!known || pipeline->field != current.field)
    use_program(pipeline->program);
    if (CHANGED(blend)) {
        set_blend(pipeline->blend);
    }
    if (CHANGED(cull) || pipeline->clockwise != current.clockwise) {
        set_enabled(GL_CULL_FACE, pipeline->cull != CULL_NONE);
        glCullFace(pipeline->cull == CULL_FRONT ? GL_FRONT : GL_BACK);
        glFrontFace(pipeline->clockwise ? GL_CW : GL_CCW);
    }
    if (CHANGED(depth_test) || pipeline->depth_write != current.depth_write ||
        pipeline->depth_compare != current.depth_compare) {
        // With the test disabled OpenGL writes no depth either.
        set_enabled(GL_DEPTH_TEST, pipeline->depth_test || pipeline->depth_write);
        glDepthFunc(pipeline->depth_test ? COMPARISONS[pipeline->depth_compare] : GL_ALWAYS);
        glDepthMask(pipeline->depth_write);
    }
    if (!known || !stencils_equal(pipeline->stencil, current.stencil)) {
        set_stencil(pipeline->stencil);
    }
    const bool changes_alpha = CHANGED(keeps_alpha);
    if (changes_alpha || CHANGED(no_color)) {
        const GLboolean write = !pipeline->no_color;
        glColorMask(write, write, write, write && !pipeline->keeps_alpha);
    }
    if (CHANGED(clip_plane)) {
        set_enabled(GL_CLIP_DISTANCE0, pipeline->clip_plane);
    }
#undef CHANGED
    current = *pipeline;
    known = true;
}

void pipeline_forget(void) {
    known = false;
}

// OpenGL takes an offset into a buffer as a pointer.
static const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

void draw_triangles(VertexArray array, uint32_t vertex_count) {
    glBindVertexArray(array.name);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)vertex_count);
}

// `base_instance` is where the per-instance attributes start, so all batches share one buffer.
void draw_indexed(VertexArray array, Topology topology, DrawCommand command) {
    glBindVertexArray(array.name);
    glDrawElementsInstancedBaseVertexBaseInstance(
        MODES[topology], (GLsizei)command.index_count, GL_UNSIGNED_INT,
        buffer_offset(command.first_index * sizeof(uint32_t)), (GLsizei)command.instance_count,
        command.base_vertex, command.base_instance);
}

// The counts are read from a buffer when the draw runs, so a compute shader can fill them in.
void draw_indirect(VertexArray array, Topology topology, Buffer commands) {
    g_assert(commands.size % sizeof(DrawCommand) == 0);
    glBindVertexArray(array.name);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands.name);
    glMultiDrawElementsIndirect(MODES[topology], GL_UNSIGNED_INT, buffer_offset(commands.offset),
                                (GLsizei)(commands.size / sizeof(DrawCommand)), 0);
}

void dispatch(const Program *program, uint32_t groups_x, uint32_t groups_y) {
    use_program(program);
    // OpenGL does not order a shader's writes after earlier reads of the same bytes.
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glDispatchCompute(groups_x, groups_y, 1);
    // Each bit names a later reader of the writes: a shader, a draw command, an attribute.
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                    GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
}
