#include "gpu/layout.h"

#include "gpu/buffer.h"

#include <glad/gl.h>
#include <string.h>

static size_t get_property(const Program *program, GLenum interface, GLuint index,
                           GLenum property) {
    GLint value = 0;
    glGetProgramResourceiv(program->name, interface, index, 1, &property, 1, NULL, &value);
    return (size_t)value;
}

static bool check_member(const Layout *layout, const Program *program, GLenum members, GLuint index,
                         Error *error) {
    char name[128] = "";
    glGetProgramResourceName(program->name, members, index, sizeof name, NULL, name);
    const LayoutField *field = layout->fields;
    while (field->name && strcmp(field->name, name) != 0) {
        field++;
    }
    if (!field->name) {
        return FAIL(error, "%s is in the shader and not in C", name);
    }
    const size_t offset = get_property(program, members, index, GL_OFFSET);
    if (offset != field->offset) {
        return FAIL(error, "%s is at %zu in the shader and %zu in C", name, offset, field->offset);
    }
    const size_t stride = get_property(program, members, index, GL_ARRAY_STRIDE);
    if (field->stride && stride != field->stride) {
        return FAIL(error, "%s has a stride of %zu in the shader and %zu in C", name, stride,
                    field->stride);
    }
    const size_t element = layout->is_storage
                               ? get_property(program, members, index, GL_TOP_LEVEL_ARRAY_STRIDE)
                               : layout->size;
    return element == layout->size ||
           FAIL(error, "an element of %s has %zu bytes in the shader and %zu in C", layout->block,
                element, layout->size);
}

bool layout_check(const Layout *layout, const Program *program, Error *error) {
    const GLenum blocks = layout->is_storage ? GL_SHADER_STORAGE_BLOCK : GL_UNIFORM_BLOCK;
    const GLenum members = layout->is_storage ? GL_BUFFER_VARIABLE : GL_UNIFORM;
    const GLuint block = glGetProgramResourceIndex(program->name, blocks, layout->block);
    if (block == GL_INVALID_INDEX) {
        return FAIL(error, "the shader has no block %s", layout->block);
    }
    GLint count = 0;
    glGetProgramInterfaceiv(program->name, members, GL_ACTIVE_RESOURCES, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        if (get_property(program, members, i, GL_BLOCK_INDEX) == block &&
            !check_member(layout, program, members, i, error)) {
            return false;
        }
    }
    // Binding a range that is shorter than the block is undefined. buffer_create allows for the
    // rounding of a storage block with one element.
    const size_t size = get_property(program, blocks, block, GL_BUFFER_DATA_SIZE);
    return size <= (layout->is_storage ? round_up(layout->size, 16) : layout->size) ||
           FAIL(error, "%s has %zu bytes in the shader and %zu in C", layout->block, size,
                layout->size);
}
