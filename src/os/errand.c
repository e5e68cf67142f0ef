#include "os/errand.h"

void errand_start(Errand *errand, Priority priority, JobFunction *run, void *item) {
    g_assert(!errand->is_running);
    errand->group = errand->group ? errand->group : job_group_create(priority, NULL);
    errand->is_running = true;
    job_group_add(errand->group, run, item);
}

bool errand_has_ended(Errand *errand) {
    const bool has_ended = errand->is_running && job_group_take(errand->group, 0);
    errand->is_running &= !has_ended;
    return has_ended;
}

bool errand_await(Errand *errand) {
    const bool was_running = errand->is_running;
    if (was_running) {
        job_group_finish(errand->group, NULL, NULL);
    }
    errand->is_running = false;
    return was_running;
}

void errand_clear(Errand *errand) {
    job_group_destroy(errand->group);
    *errand = (Errand){0};
}
