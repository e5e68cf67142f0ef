#include "gpu/buffer.h"

#include "gpu/label.h"

#include <glib.h>

Buffer buffer_create(size_t size, const void *data, const char *label) {
    // OpenGL has no empty buffers.
    Buffer buffer = {.size = size ? size : sizeof(uint32_t)};
    glCreateBuffers(1, &buffer.name);
    glNamedBufferStorage(buffer.name, (GLsizeiptr)buffer.size, size ? data : NULL,
                         data ? 0 : GL_DYNAMIC_STORAGE_BIT);
    label_object(GL_BUFFER, buffer.name, label);
    return buffer;
}

void buffer_destroy(Buffer *buffer) {
    if (buffer->name) {
        glDeleteBuffers(1, &buffer->name);
    }
    *buffer = (Buffer){0};
}

void buffer_reserve(Buffer *buffer, size_t size, const char *label) {
    if (buffer->name && buffer->size >= size) {
        return;
    }
    const size_t grown = MAX(size, 2 * buffer->size);
    buffer_destroy(buffer);
    *buffer = buffer_create(grown, NULL, label);
}

void buffer_write(Buffer buffer, size_t offset, size_t size, const void *data) {
    glNamedBufferSubData(buffer.name, (GLintptr)offset, (GLsizeiptr)size, data);
}

void buffer_zero(Buffer buffer) {
    glClearNamedBufferData(buffer.name, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, NULL);
}

void buffer_copy(Buffer from, Buffer to) {
    glCopyNamedBufferSubData(from.name, to.name, 0, 0, (GLsizeiptr)from.size);
}

void buffer_bind_uniforms(Buffer buffer, uint32_t binding, size_t offset, size_t size) {
    glBindBufferRange(GL_UNIFORM_BUFFER, binding, buffer.name, (GLintptr)offset, (GLsizeiptr)size);
}

void buffer_bind_storage(Buffer buffer, uint32_t binding) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer.name);
}

VertexArray vertex_array_create(const Attribute *attributes, size_t count, const char *label) {
    VertexArray array = {0};
    glCreateVertexArrays(1, &array.name);
    label_object(GL_VERTEX_ARRAY, array.name, label);
    for (size_t i = 0; i < count; i++) {
        const Attribute *attribute = &attributes[i];
        glEnableVertexArrayAttrib(array.name, attribute->location);
        if (attribute->type == ATTRIBUTE_UINT) {
            glVertexArrayAttribIFormat(array.name, attribute->location,
                                       (GLint)attribute->components, GL_UNSIGNED_INT,
                                       attribute->offset);
        } else {
            glVertexArrayAttribFormat(array.name, attribute->location, (GLint)attribute->components,
                                      GL_FLOAT, GL_FALSE, attribute->offset);
        }
        glVertexArrayAttribBinding(array.name, attribute->location, attribute->stream);
        glVertexArrayBindingDivisor(array.name, attribute->stream, attribute->per_instance);
    }
    return array;
}

void vertex_array_destroy(VertexArray *array) {
    if (array->name) {
        glDeleteVertexArrays(1, &array->name);
    }
    array->name = 0;
}

void vertex_array_attach(VertexArray array, uint32_t stream, Buffer buffer, size_t stride) {
    glVertexArrayVertexBuffer(array.name, stream, buffer.name, 0, (GLsizei)stride);
}

void vertex_array_attach_indices(VertexArray array, Buffer indices) {
    glVertexArrayElementBuffer(array.name, indices.name);
}
