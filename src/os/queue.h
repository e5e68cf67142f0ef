// The one queue for background work, and the pool of memory that its jobs share.
//
// Jobs run on threads of their own, so the thread that draws never waits behind one. A job may
// spread its loops over all cores with parallel_for.
#pragma once

#include "base/error.h"

#include <stdint.h>

// A free thread takes the oldest job of the highest priority. A group of PRIORITY_HIGH gets one
// even when none is free.
typedef enum Priority { PRIORITY_LOW, PRIORITY_NORMAL, PRIORITY_HIGH } Priority;

// Jobs that are counted, collected and cancelled together.
typedef struct JobGroup JobGroup;
typedef void JobFunction(void *context, void *item);

// Every job of the group is called with `context`.
JobGroup *job_group_create(Priority priority, void *context);
// Cancels the group, and waits for its running jobs. Does nothing to NULL.
void job_group_destroy(JobGroup *group);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JobGroup, job_group_destroy)

// While on, one core is left to the caller, if there are several.
void job_group_spare_a_core(JobGroup *group, bool on);

// From any thread, a job's too. The item is not NULL, and stays the caller's.
void job_group_add(JobGroup *group, JobFunction *run, void *item);
// The item of a finished job, waiting up to `seconds` for one; else NULL. A job's memory stays
// reserved until then, and a group pauses while several such jobs wait to be taken.
void *job_group_take(JobGroup *group, double seconds);
// Takes every job, and tells the listener how far they are.
void job_group_finish(JobGroup *group, const Listener *listener, const char *task);
// Drops the jobs that have not started, and all that are added later.
void job_group_cancel(JobGroup *group);

// Whether no job is left to run or to take.
bool job_group_is_done(const JobGroup *group);
// The share of the jobs so far that have been taken.
double job_group_progress(const JobGroup *group);

// Called by a job that has learnt how much memory it needs; elsewhere it does nothing. Waits until
// the pool, which is as large as --max-memory, has room. A job that is too large for the pool runs
// alone. Fails once the job's group is cancelled.
bool job_reserve(uint64_t bytes, Error *error);
// From now on the job reserves each amount so many times over.
void job_expect_copies(uint32_t count);
// Gives its memory back early, for a result that may wait long and is counted elsewhere.
void job_release(void);
