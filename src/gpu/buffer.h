// Immutable buffers, and the vertex arrays that read them. Destroying a zeroed one does nothing.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Buffer {
    uint32_t name;
    size_t size;
} Buffer;

// With `data` the contents are fixed. Without, they are set by buffer_write or by shaders.
Buffer buffer_create(size_t size, const void *data, const char *label);
void buffer_destroy(Buffer *buffer);
// Replaces the buffer, contents lost, by a larger one if it holds less than `size`.
void buffer_reserve(Buffer *buffer, size_t size, const char *label);
void buffer_write(Buffer buffer, size_t offset, size_t size, const void *data);
void buffer_zero(Buffer buffer);
void buffer_copy(Buffer from, Buffer to);

// The most that OpenGL lets a driver ask of a uniform block's offset.
enum { UNIFORM_ALIGNMENT = 256 };

void buffer_bind_uniforms(Buffer buffer, uint32_t binding, size_t offset, size_t size);
void buffer_bind_storage(Buffer buffer, uint32_t binding);

typedef enum AttributeType { ATTRIBUTE_FLOAT, ATTRIBUTE_UINT } AttributeType;

typedef struct Attribute {
    uint32_t location, components, offset;
    uint32_t stream; // which buffer it is read from
    AttributeType type;
    bool per_instance;
} Attribute;

typedef struct VertexArray {
    uint32_t name;
} VertexArray;

VertexArray vertex_array_create(const Attribute *attributes, size_t count, const char *label);
void vertex_array_destroy(VertexArray *array);
void vertex_array_attach(VertexArray array, uint32_t stream, Buffer buffer, size_t stride);
// Of uint32_t.
void vertex_array_attach_indices(VertexArray array, Buffer indices);
