#include "gpu/ring.h"

#include "gpu/context.h"
#include "gpu/label.h"

enum {
    // One frame being shown, one being drawn and one being written. More would only add lag.
    MOST_FENCES = 3,
    LEAST_SIZE = 1 << 16,
    LEAST_ALIGNMENT = 64, // a cache line
    MOST_OUTGROWN = 64,   // each is at most half the size of the next
    PATIENCE_SECONDS = 120,
};

typedef struct Fence {
    GLsync sync;
    size_t end; // once the GPU has passed the fence, the bytes before this place are free
} Fence;

// Places count up for ever, and lie at their remainder by the buffer's size.
struct Ring {
    const char *label;
    Buffer buffer;
    uint8_t *mapped;
    size_t head, tail; // the bytes from the tail to the head may still be read
    size_t unfenced;
    Fence fences[MOST_FENCES]; // the oldest first
    uint32_t fence_count;
    // A deleted buffer loses its bindings, so an outgrown one is kept until the next fence.
    Buffer outgrown[MOST_OUTGROWN];
    uint32_t outgrown_count;
};

Ring *ring_create(const char *label) {
    Ring *ring = g_new0(Ring, 1);
    ring->label = label;
    return ring;
}

static void drop_outgrown(Ring *ring) {
    while (ring->outgrown_count > 0) {
        buffer_destroy(&ring->outgrown[--ring->outgrown_count]);
    }
}

void ring_destroy(Ring *ring) {
    if (!ring) {
        return;
    }
    for (uint32_t i = 0; i < ring->fence_count; i++) {
        glDeleteSync(ring->fences[i].sync);
    }
    drop_outgrown(ring);
    buffer_destroy(&ring->buffer);
    g_free(ring);
}

static bool grow(Ring *ring, size_t least, Error *error) {
    // Persistent: the buffer stays mapped while the GPU reads.
    // Coherent: what the CPU writes reaches every command that is given afterwards.
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    Buffer buffer = {.size = round_up(MAX(least, 2 * ring->buffer.size), LEAST_SIZE)};
    glCreateBuffers(1, &buffer.name);
    label_object(GL_BUFFER, buffer.name, ring->label);
    glNamedBufferStorage(buffer.name, (GLsizeiptr)buffer.size, NULL, access);
    uint8_t *mapped = glMapNamedBufferRange(buffer.name, 0, (GLsizeiptr)buffer.size, access);
    if (!mapped) {
        buffer_destroy(&buffer);
        return gpu_check(error) && FAIL(error, "the GPU is out of memory");
    }
    g_assert(ring->outgrown_count < MOST_OUTGROWN);
    ring->outgrown[ring->outgrown_count++] = ring->buffer;
    ring->buffer = buffer;
    ring->mapped = mapped;
    ring->head = ring->tail = 0;
    for (uint32_t i = 0; i < ring->fence_count; i++) {
        ring->fences[i].end = 0;
    }
    return true;
}

static bool wait_for_oldest(Ring *ring, Error *error) {
    g_assert(ring->fence_count > 0);
    const Fence oldest = ring->fences[0];
    const GLenum state = glClientWaitSync(oldest.sync, GL_SYNC_FLUSH_COMMANDS_BIT,
                                          PATIENCE_SECONDS * UINT64_C(1000000000));
    if (state != GL_ALREADY_SIGNALED && state != GL_CONDITION_SATISFIED) {
        return FAIL(error, "%s has not finished a frame in %d seconds; " GPU_ADVICE,
                    gpu_info()->names.description, PATIENCE_SECONDS);
    }
    glDeleteSync(oldest.sync);
    ring->tail = oldest.end;
    memmove(ring->fences, ring->fences + 1, --ring->fence_count * sizeof(Fence));
    return true;
}

void *ring_take(Ring *ring, size_t size, Buffer *range, Error *error) {
    const size_t taken = round_up(MAX(size, 1), MAX(gpu_info()->block_alignment, LEAST_ALIGNMENT));
    const size_t wanted = MOST_FENCES * (ring->unfenced + taken);
    if (wanted > ring->buffer.size && !grow(ring, wanted, error)) {
        return NULL;
    }
    const size_t lap = ring->buffer.size;
    const size_t start = ring->head % lap + taken > lap ? round_up(ring->head, lap) : ring->head;
    while (start + taken - ring->tail > lap || ring->fence_count == MOST_FENCES) {
        if (!wait_for_oldest(ring, error)) {
            return NULL;
        }
    }
    ring->head = start + taken;
    ring->unfenced += taken;
    *range = buffer_range(ring->buffer, start % lap, size);
    return ring->mapped + range->offset;
}

bool ring_push(Ring *ring, const void *data, size_t size, Buffer *range, Error *error) {
    void *bytes = ring_take(ring, size, range, error);
    if (bytes) {
        memcpy(bytes, data, size);
    }
    return bytes != NULL;
}

bool ring_push_uniforms(Ring *ring, const void *data, size_t size, uint32_t binding, Error *error) {
    Buffer range;
    if (!ring_push(ring, data, size, &range, error)) {
        return false;
    }
    buffer_bind_uniforms(range, binding);
    return true;
}

void ring_fence(Ring *ring) {
    if (ring->unfenced > 0) {
        g_assert(ring->fence_count < MOST_FENCES); // ring_take saw to that
        ring->fences[ring->fence_count++] =
            (Fence){.sync = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), .end = ring->head};
        ring->unfenced = 0;
        drop_outgrown(ring);
    }
}

size_t ring_unfenced(const Ring *ring) {
    return ring->unfenced;
}
