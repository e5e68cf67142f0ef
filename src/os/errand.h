// One background job at a time, for a window that must never wait. Its owner starts it again when
// it has ended and its result is no longer the one that is wanted, so none is ever cancelled.
#pragma once

#include "os/queue.h"

// Zeroed at first.
typedef struct Errand {
    JobGroup *group;
    bool is_running; // until its end has been noticed; the item is the job's alone for that long
} Errand;

void errand_start(Errand *errand, Priority priority, JobFunction *run, void *item);
// True once for each job. Never waits.
bool errand_has_ended(Errand *errand);
// Lets a job run to its end, and returns whether there was one.
bool errand_await(Errand *errand);
// Makes a job end soon, and waits for that.
void errand_clear(Errand *errand);
