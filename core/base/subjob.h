/*
 * Subjobs: parallel tasks that may allocate, poll and fail, as those of job_parallel_for() may not.
 *
 * Each task gets a job of its own, which borrows from its parent's memory under a lock. It keeps
 * the small blocks that it frees for its next use, so that threads seldom meet at that lock.
 *
 * Only the parent's thread may poll the host, and a worker must not be held while another job waits
 * for it. So a subjob's poll asks should_yield() instead, and stops the task if the answer is yes.
 * That is not a failure, and neither is running out of memory that other subjobs may be holding.
 * In both cases the parent polls, and the caller hands out the unfinished work again. A single
 * subjob polls as its parent would and never yields, so work that is given to one always ends.
 */
#pragma once

#include "core/base/job.h"

enum { SUBJOBS_MAX = 64 };

typedef struct Subjobs Subjobs;

/* How many could run side by side just now: from 1 to SUBJOBS_MAX. */
size_t subjobs_available(const Job *parent);

MUST_CHECK Status subjobs_create(Job *parent, size_t count, Subjobs **subjobs);
/* First free what each subjob holds, through that subjob. */
void subjobs_free(Subjobs *subjobs);

Job *subjobs_get(Subjobs *subjobs, size_t index);

typedef Status SubjobTask(Job *subjob, void *argument, size_t index);

/* Runs a task on each subjob. If one fails, the others are stopped and the parent fails with it. */
MUST_CHECK Status subjobs_run(Subjobs *subjobs, SubjobTask *task, void *argument);
