// Immutable buffers, and the vertex arrays that read them. Destroying a zeroed one does nothing.
//
// No call here rewrites a buffer, since on some drivers that races with the draws that are queued.
// What changes from frame to frame goes through gpu/ring.h, or is written by a shader.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A whole buffer, or a range of one.
typedef struct Buffer {
    uint32_t name;
    size_t offset, size;
} Buffer;

// With NULL for `data`, the contents are undefined until a shader writes them.
Buffer buffer_create(size_t size, const void *data, const char *label);
void buffer_destroy(Buffer *buffer);

// Borrows the buffer.
static inline Buffer buffer_range(Buffer buffer, size_t offset, size_t size) {
    return (Buffer){.name = buffer.name, .offset = buffer.offset + offset, .size = size};
}

static inline size_t round_up(size_t size, size_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

// The offset must be a multiple of gpu_info()->block_alignment.
void buffer_bind_uniforms(Buffer buffer, uint32_t binding);
void buffer_bind_storage(Buffer buffer, uint32_t binding);

// Both have 32 bits: Intel's Windows driver misreads 16-bit integers.
typedef enum AttributeType { ATTRIBUTE_FLOAT, ATTRIBUTE_UINT } AttributeType;

typedef struct Attribute {
    uint32_t location, components, offset;
    uint32_t binding; // which of the array's binding points has the buffer
    AttributeType type;
    bool per_instance;
} Attribute;

typedef struct VertexArray {
    uint32_t name;
} VertexArray;

VertexArray vertex_array_create(const Attribute *attributes, size_t count, const char *label);
void vertex_array_add(VertexArray array, const Attribute *attribute);
void vertex_array_destroy(VertexArray *array);
void vertex_array_attach(VertexArray array, uint32_t binding, Buffer buffer, size_t stride);
// A whole buffer of uint32_t.
void vertex_array_attach_indices(VertexArray array, Buffer indices);
