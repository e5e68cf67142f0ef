#include "os/parallel.h"

#include "os/cores.h"
#include "os/thread.h"

#include <glib.h>

// Lives on its caller's stack. GThreadPool would allocate for each push, and frames must not.
typedef struct Loop {
    ParallelBody *body;
    void *context;
    size_t count, grain;
    size_t claimed, finished;
    GList link;
} Loop;

static GMutex mutex;
static GCond loop_added, loop_finished;
static GQueue unclaimed = G_QUEUE_INIT;

// Called with the mutex held.
static void run_one_range(Loop *loop) {
    const size_t begin = loop->claimed;
    const size_t end = begin + MIN(loop->grain, loop->count - begin);
    loop->claimed = end;
    if (end == loop->count) {
        g_queue_unlink(&unclaimed, &loop->link);
    }
    g_mutex_unlock(&mutex);
    loop->body(loop->context, begin, end);
    g_mutex_lock(&mutex);
    loop->finished += end - begin;
    if (loop->finished == loop->count) {
        g_cond_broadcast(&loop_finished);
    }
}

static void *work(G_GNUC_UNUSED void *unused) {
    g_mutex_lock(&mutex);
    for (;;) {
        while (!unclaimed.head) {
            g_cond_wait(&loop_added, &mutex);
        }
        run_one_range(unclaimed.head->data);
    }
    return NULL;
}

static void *start_workers(G_GNUC_UNUSED void *unused) {
    for (size_t i = 1; i < parallel_thread_count(); i++) {
        // With fewer workers than hoped for, callers do more of their own work.
        thread_start("worker", work, NULL);
    }
    return NULL;
}

size_t parallel_thread_count(void) {
    return cores_allowed();
}

void parallel_for(size_t count, size_t grain, ParallelBody *body, void *context) {
    if (count <= grain) {
        if (count > 0) {
            body(context, 0, count);
        }
        return;
    }
    static GOnce workers = G_ONCE_INIT;
    g_once(&workers, start_workers, NULL);

    Loop loop = {.body = body, .context = context, .count = count, .grain = MAX(grain, 1)};
    loop.link.data = &loop;
    g_mutex_lock(&mutex);
    g_queue_push_tail_link(&unclaimed, &loop.link);
    g_cond_broadcast(&loop_added);
    while (loop.claimed < count) {
        run_one_range(&loop);
    }
    while (loop.finished < count) {
        g_cond_wait(&loop_finished, &mutex);
    }
    g_mutex_unlock(&mutex);
}
