#include "os/queue.h"

#include "base/limits.h"
#include "os/parallel.h"
#include "os/thread.h"

// Enough that whoever takes the results never idles, and no more: each may be a large image.
enum { MOST_UNTAKEN = 4 };

typedef struct QueuedJob {
    JobGroup *group;
    JobFunction *run;
    void *item;
    uint64_t reserved;
    uint32_t copies;
} QueuedJob;

struct JobGroup {
    Priority priority;
    void *context;
    GQueue waiting, finished; // of QueuedJob
    uint32_t running, added, taken;
    uint32_t holding; // the finished jobs that have reserved memory
    uint32_t most_running;
    bool cancelled;
};

// The mutex guards all of these, and every group.
static GMutex mutex;
static GCond job_available, job_finished, pool_changed;
static GQueue groups = G_QUEUE_INIT;  // the highest priority first
static GQueue wanting = G_QUEUE_INIT; // jobs that wait for memory, in order, so that none starves
static uint64_t pool_used;
static size_t thread_count, idle_count, running_count;

// Decoders learn an image's size deep in a file, and need no handle to reserve it.
static _Thread_local QueuedJob *current_job;

// One job runs on each core. But what the user is waiting for starts even while long ones, such as
// an export, fill them all.
static size_t most_threads(const JobGroup *group) {
    return parallel_thread_count() + (group->priority == PRIORITY_HIGH && group->running == 0 &&
                                      running_count >= parallel_thread_count());
}

static QueuedJob *next_job(void) {
    for (const GList *link = groups.head; link; link = link->next) {
        JobGroup *group = link->data;
        if (group->waiting.length > 0 && group->holding < MOST_UNTAKEN &&
            group->running < group->most_running && running_count < most_threads(group)) {
            return g_queue_pop_head(&group->waiting);
        }
    }
    return NULL;
}

static void run_job(QueuedJob *job) {
    JobGroup *group = job->group;
    group->running++;
    running_count++;
    g_mutex_unlock(&mutex);
    job->run(group->context, job->item);
    g_mutex_lock(&mutex);
    group->running--;
    running_count--;
    group->holding += job->reserved > 0;
    g_queue_push_tail(&group->finished, job);
    g_cond_broadcast(&job_finished);
}

static void *work(G_GNUC_UNUSED void *unused) {
    g_mutex_lock(&mutex);
    for (;;) {
        current_job = next_job();
        if (current_job) {
            run_job(current_job);
        } else {
            idle_count++;
            g_cond_wait(&job_available, &mutex);
            idle_count--;
        }
    }
    return NULL;
}

static void release(QueuedJob *job) {
    pool_used -= job->reserved;
    job->reserved = 0;
    g_cond_broadcast(&pool_changed);
}

static void free_job(void *job) {
    release(job);
    g_free(job);
}

static int compare_priorities(const void *earlier, const void *later, G_GNUC_UNUSED void *unused) {
    return ((const JobGroup *)earlier)->priority >= ((const JobGroup *)later)->priority ? -1 : 1;
}

JobGroup *job_group_create(Priority priority, void *context) {
    JobGroup *group = g_new(JobGroup, 1);
    *group = (JobGroup){.priority = priority, .context = context, .most_running = UINT32_MAX};
    g_mutex_lock(&mutex);
    g_queue_insert_sorted(&groups, group, compare_priorities, NULL);
    g_mutex_unlock(&mutex);
    return group;
}

void job_group_destroy(JobGroup *group) {
    if (!group) {
        return;
    }
    job_group_cancel(group);
    g_mutex_lock(&mutex);
    while (group->running > 0) {
        g_cond_wait(&job_finished, &mutex);
    }
    g_queue_clear_full(&group->finished, free_job);
    g_queue_remove(&groups, group);
    g_mutex_unlock(&mutex);
    g_free(group);
}

void job_group_spare_a_core(JobGroup *group, bool on) {
    g_mutex_lock(&mutex);
    group->most_running = on ? (uint32_t)MAX(parallel_thread_count(), 2U) - 1 : UINT32_MAX;
    g_cond_broadcast(&job_available);
    g_mutex_unlock(&mutex);
}

void job_group_add(JobGroup *group, JobFunction *run, void *item) {
    g_assert(item);
    g_mutex_lock(&mutex);
    if (!group->cancelled) {
        const QueuedJob job = {.group = group, .run = run, .item = item, .copies = 1};
        g_queue_push_tail(&group->waiting, g_memdup2(&job, sizeof job));
        group->added++;
        g_cond_signal(&job_available);
    }
    if (group->waiting.length > idle_count && thread_count < most_threads(group)) {
        thread_count += thread_start("queue", work, NULL);
    }
    g_mutex_unlock(&mutex);
}

void *job_group_take(JobGroup *group, double seconds) {
    const int64_t deadline = g_get_monotonic_time() + (int64_t)(seconds * G_USEC_PER_SEC);
    g_mutex_lock(&mutex);
    // Under a tight limit on memory no thread may have started.
    if (thread_count == 0 && group->waiting.length > 0) {
        run_job(g_queue_pop_head(&group->waiting));
    }
    while (group->finished.length == 0 && group->waiting.length + group->running > 0 &&
           g_cond_wait_until(&job_finished, &mutex, deadline)) {
    }
    QueuedJob *job = g_queue_pop_head(&group->finished);
    void *item = job ? job->item : NULL;
    if (job) {
        if (job->reserved > 0) {
            group->holding--;
            g_cond_broadcast(&job_available);
        }
        free_job(job);
        group->taken++;
    }
    g_mutex_unlock(&mutex);
    return item;
}

void job_group_finish(JobGroup *group, const Listener *listener, const char *task) {
    while (!job_group_is_done(group)) {
        listener_progress(listener, task, job_group_progress(group));
        job_group_take(group, 0.05);
    }
    listener_progress(listener, task, 1);
}

void job_group_cancel(JobGroup *group) {
    g_mutex_lock(&mutex);
    group->cancelled = true;
    g_queue_clear_full(&group->waiting, g_free);
    g_cond_broadcast(&pool_changed);
    g_mutex_unlock(&mutex);
}

bool job_group_is_done(const JobGroup *group) {
    g_mutex_lock(&mutex);
    const bool done = group->waiting.length + group->running + group->finished.length == 0;
    g_mutex_unlock(&mutex);
    return done;
}

double job_group_progress(const JobGroup *group) {
    g_mutex_lock(&mutex);
    const double share = (double)group->taken / MAX(group->added, 1U);
    g_mutex_unlock(&mutex);
    return share;
}

static bool pool_admits(const QueuedJob *job, uint64_t bytes) {
    return g_queue_peek_head(&wanting) == job &&
           (pool_used == 0 || pool_used + bytes <= limits_budget());
}

bool job_reserve(uint64_t bytes, Error *error) {
    QueuedJob *job = current_job;
    if (!job) {
        return true;
    }
    bytes *= job->copies;
    g_mutex_lock(&mutex);
    if (bytes > job->reserved) {
        // A job that waits counts for nothing, or two that both want more would wait for ever.
        release(job);
        g_queue_push_tail(&wanting, job);
        while (!job->group->cancelled && !pool_admits(job, bytes)) {
            g_cond_wait(&pool_changed, &mutex);
        }
        g_queue_remove(&wanting, job);
        job->reserved = bytes;
        pool_used += bytes;
        g_cond_broadcast(&pool_changed);
    }
    const bool cancelled = job->group->cancelled;
    g_mutex_unlock(&mutex);
    return !cancelled || FAIL(error, "cancelled");
}

void job_expect_copies(uint32_t count) {
    if (current_job) {
        current_job->copies = count;
    }
}

void job_release(void) {
    if (current_job) {
        g_mutex_lock(&mutex);
        release(current_job);
        g_mutex_unlock(&mutex);
    }
}
