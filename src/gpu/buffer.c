#include "gpu/buffer.h"

#include "gpu/info.h"
#include "gpu/label.h"
#include "os/memory.h"

#include <glib.h>
#include <string.h>

Buffer buffer_create(size_t size, const void *data, const char *label) {
    // OpenGL has no empty buffers, and may round the least size of a storage block up to 16 bytes.
    uint8_t padded[128] = {0};
    if (data && size < sizeof padded) {
        data = memcpy(padded, data, size);
    }
    Buffer buffer = {.size = size < sizeof padded ? sizeof padded : size};
    glCreateBuffers(1, &buffer.name);
    const bool is_large = data && gpu_info()->is_software && expect_large_allocation(size);
    // With no flags the CPU can never touch the buffer again, so the driver may choose GPU memory.
    glNamedBufferStorage(buffer.name, (GLsizeiptr)buffer.size, data, 0);
    if (is_large) {
        end_large_allocation();
    }
    label_object(GL_BUFFER, buffer.name, label);
    return buffer;
}

void buffer_destroy(Buffer *buffer) {
    if (buffer->name) {
        glDeleteBuffers(1, &buffer->name);
    }
    *buffer = (Buffer){0};
}

static void bind_range(GLenum target, Buffer buffer, uint32_t binding) {
    g_assert(buffer.offset % gpu_info()->block_alignment == 0);
    glBindBufferRange(target, binding, buffer.name, (GLintptr)buffer.offset,
                      (GLsizeiptr)buffer.size);
}

void buffer_bind_uniforms(Buffer buffer, uint32_t binding) {
    bind_range(GL_UNIFORM_BUFFER, buffer, binding);
}

void buffer_bind_storage(Buffer buffer, uint32_t binding) {
    bind_range(GL_SHADER_STORAGE_BUFFER, buffer, binding);
}

// The format of an attribute and the buffer that holds the values are set apart, and meet at a
// binding point. So a buffer can be swapped, as the instances' is, with the formats left alone.
void vertex_array_add(VertexArray array, const Attribute *attribute) {
    const GLint components = (GLint)attribute->components;
    g_assert(components >= 1 && components <= 4);
    glEnableVertexArrayAttrib(array.name, attribute->location);
    if (attribute->type == ATTRIBUTE_UINT) {
        // The form without the I would turn integers into floats.
        glVertexArrayAttribIFormat(array.name, attribute->location, components, GL_UNSIGNED_INT,
                                   attribute->offset);
    } else {
        glVertexArrayAttribFormat(array.name, attribute->location, components, GL_FLOAT, GL_FALSE,
                                  attribute->offset);
    }
    glVertexArrayAttribBinding(array.name, attribute->location, attribute->binding);
    // A divisor of 1 steps through the buffer once an instance, and 0 once a vertex.
    glVertexArrayBindingDivisor(array.name, attribute->binding, attribute->per_instance ? 1 : 0);
}

VertexArray vertex_array_create(const Attribute *attributes, size_t count, const char *label) {
    VertexArray array = {0};
    glCreateVertexArrays(1, &array.name);
    // Intel's Windows driver spoils an array that is edited before its first bind.
    glBindVertexArray(array.name);
    label_object(GL_VERTEX_ARRAY, array.name, label);
    for (size_t i = 0; i < count; i++) {
        vertex_array_add(array, &attributes[i]);
    }
    return array;
}

void vertex_array_destroy(VertexArray *array) {
    if (array->name) {
        glDeleteVertexArrays(1, &array->name);
    }
    array->name = 0;
}

void vertex_array_attach(VertexArray array, uint32_t binding, Buffer buffer, size_t stride) {
    glVertexArrayVertexBuffer(array.name, binding, buffer.name, (GLintptr)buffer.offset,
                              (GLsizei)stride);
}

void vertex_array_attach_indices(VertexArray array, Buffer indices) {
    g_assert(indices.offset == 0);
    glVertexArrayElementBuffer(array.name, indices.name);
}
