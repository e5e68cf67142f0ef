#include "jobs/check/images.h"

#include "os/queue.h"

static void check_image(void *listener, void *item) {
    RosterEntry *entry = item;
    Error error;
    job_expect_copies(2); // its alpha, its mips built again, or its height map
    if (!check_texture(&entry->dossier, listener, &entry->assessment, &error)) {
        entry->failure = g_strdup(error.text);
    }
    job_release();
}

void images_check(const GPtrArray *entries, const Listener *listener, const char *task) {
    g_autoptr(JobGroup) jobs = job_group_create(PRIORITY_NORMAL, (Listener *)listener);
    for (uint32_t i = 0; i < entries->len; i++) {
        job_group_add(jobs, check_image, entries->pdata[i]);
    }
    job_group_finish(jobs, task ? listener : NULL, task);
}
