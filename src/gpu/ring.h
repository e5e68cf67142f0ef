// Memory for what changes from frame to frame: one buffer that stays mapped, and is written round
// and round. Fences tell which bytes the GPU has done with, so nothing that a queued draw reads is
// rewritten, and the CPU waits only on catching up with the GPU from behind.
#pragma once

#include "base/error.h"
#include "gpu/buffer.h"

typedef struct Ring Ring;

// `label` is borrowed.
Ring *ring_create(const char *label);
void ring_destroy(Ring *ring);

// Sets `range` to `size` new bytes, aligned for any use but indices, and returns where to write
// them. Never read there: the memory may be uncached. NULL if the GPU has no memory left, or hangs.
void *ring_take(Ring *ring, size_t size, Buffer *range, Error *error);
// Copies `data` into a new range.
bool ring_push(Ring *ring, const void *data, size_t size, Buffer *range, Error *error);
// Pushes and binds a uniform block.
bool ring_push_uniforms(Ring *ring, const void *data, size_t size, uint32_t binding, Error *error);

// Promises that no later command reads the ranges taken so far. Call at least once a frame: the
// ring grows to hold three times what is taken between two calls.
void ring_fence(Ring *ring);
// The bytes taken since the last fence.
size_t ring_unfenced(const Ring *ring);
