// A loop over all cores.
#pragma once

#include <stddef.h>

typedef void ParallelBody(void *context, size_t begin, size_t end);

// Calls `body` on ranges of at most `grain` that together cover [0, count), each starting at a
// multiple of `grain`, and returns when all are done. The caller works too, so loops may nest and
// may start from several threads at once. Allocates nothing after the first call.
void parallel_for(size_t count, size_t grain, ParallelBody *body, void *context);

size_t parallel_thread_count(void);
