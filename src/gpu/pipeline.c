#include "gpu/pipeline.h"

#include <glad/gl.h>

static _Thread_local Pipeline current;
static _Thread_local bool known;

static void set_enabled(GLenum capability, bool enabled) {
    (enabled ? glEnable : glDisable)(capability);
}

static void set_blend(Blend blend) {
    static const struct {
        GLenum equation, source, frame;
    } modes[] = {
        [BLEND_ALPHA] = {GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_PREMULTIPLIED] = {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_ADDITIVE] = {GL_FUNC_ADD, GL_SRC_ALPHA, GL_ONE},
        [BLEND_SUBTRACTIVE] = {GL_FUNC_SUBTRACT, GL_SRC_ALPHA, GL_ONE},
        [BLEND_REVERSE_SUBTRACTIVE] = {GL_FUNC_REVERSE_SUBTRACT, GL_SRC_ALPHA, GL_ONE},
        [BLEND_MULTIPLICATIVE] = {GL_FUNC_ADD, GL_DST_COLOR, GL_ZERO},
    };
    set_enabled(GL_SAMPLE_ALPHA_TO_COVERAGE, blend == BLEND_COVERAGE);
    set_enabled(GL_BLEND, modes[blend].equation != 0);
    if (modes[blend].equation) {
        glBlendEquation(modes[blend].equation);
        glBlendFunc(modes[blend].source, modes[blend].frame);
    }
}

static bool stencils_equal(Stencil a, Stencil b) {
    return a.enabled == b.enabled && a.ref == b.ref && a.mask == b.mask && a.compare == b.compare &&
           a.write == b.write;
}

static void set_stencil(Stencil stencil) {
    set_enabled(GL_STENCIL_TEST, stencil.enabled);
    glStencilFunc(GL_NEVER + stencil.compare, stencil.ref, stencil.mask);
    glStencilOp(GL_KEEP, GL_KEEP, stencil.write ? GL_REPLACE : GL_KEEP);
    glStencilMask(stencil.mask);
}

void pipeline_set(const Pipeline *pipeline) {
#define CHANGED(field) (!known || pipeline->field != current.field)
    if (CHANGED(program)) {
        glUseProgram(pipeline->program->name);
    }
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
        glDepthFunc(pipeline->depth_test ? GL_NEVER + pipeline->depth_compare : GL_ALWAYS);
        glDepthMask(pipeline->depth_write);
    }
    if (!known || !stencils_equal(pipeline->stencil, current.stencil)) {
        set_stencil(pipeline->stencil);
    }
    if (CHANGED(no_color)) {
        const GLboolean write = !pipeline->no_color;
        glColorMask(write, write, write, write);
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

void draw_indexed(VertexArray array, DrawCommand command) {
    glBindVertexArray(array.name);
    glDrawElementsInstancedBaseVertexBaseInstance(
        GL_TRIANGLES, (GLsizei)command.index_count, GL_UNSIGNED_INT,
        buffer_offset(command.first_index * sizeof(uint32_t)), (GLsizei)command.instance_count,
        command.base_vertex, command.base_instance);
}

void draw_indirect(VertexArray array, Buffer commands) {
    glBindVertexArray(array.name);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands.name);
    glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, buffer_offset(commands.offset),
                                (GLsizei)(commands.size / sizeof(DrawCommand)), 0);
}

void dispatch(const Program *program, uint32_t groups_x, uint32_t groups_y) {
    glUseProgram(program->name);
    current.program = program;
    // OpenGL does not order a shader's writes after earlier reads of the same bytes.
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glDispatchCompute(groups_x, groups_y, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                    GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
}
