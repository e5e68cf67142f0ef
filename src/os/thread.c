#include "os/thread.h"

// Lives on the starter's stack.
typedef struct Start {
    GThreadFunc run;
    void *data;
    bool is_running;
} Start;

static GMutex mutex;
static GCond started;

static void *announce_and_run(void *starters) {
    Start *start = starters;
    const Start own = *start;
    g_mutex_lock(&mutex);
    start->is_running = true;
    g_cond_broadcast(&started);
    g_mutex_unlock(&mutex);
    return own.run(own.data);
}

bool thread_start(const char *name, GThreadFunc run, void *data) {
    Start start = {.run = run, .data = data};
    g_autoptr(GThread) thread = g_thread_try_new(name, announce_and_run, &start, NULL);
    g_mutex_lock(&mutex);
    while (thread && !start.is_running) {
        g_cond_wait(&started, &mutex);
    }
    g_mutex_unlock(&mutex);
    return thread != NULL;
}
