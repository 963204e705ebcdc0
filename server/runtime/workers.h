/*
 * Runs tasks, at most --workers of them at once, in the order that scheduler.h sets.
 *
 * A worker is a right to compute, and not a fixed thread. A task keeps one thread from its start to
 * its end. At a poll it may hand its worker to another task and park: its thread sleeps, with its
 * stack as it was, until its next turn. Threads are made as they are needed, and surplus ones end.
 *
 * Idle workers lend themselves to the parallel loops of the others, one iteration at a time.
 */
#pragma once

#include "core/base/job.h"
#include "server/runtime/scheduler.h"

#include <pthread.h>

/* The owner sets the three members after the ticket, zeroes the rest, and keeps it until `done`. */
typedef struct {
    Ticket ticket; /* First, so that a Ticket is also its Task. */
    void (*run)(void *argument);
    void (*done)(void *argument); /* Follows `run`, once the task has given up its worker. */
    void *argument;

    pthread_cond_t *wake; /* Its thread sleeps on this while it is parked. */
    bool has_worker;
    uint64_t turn_began;
    uint64_t trial_began; /* On its thread's CPU clock. */
    uint64_t trial_lost;  /* Time in its turns in which the system did not run it. */
} Task;

/* Returns false if the system refuses a thread. */
bool workers_start(unsigned count, size_t queue_limit);
/* Waits for the tasks that are left, and then ends the threads. */
void workers_stop(void);

/* Returns false if the task is not admitted. */
bool workers_submit(Task *task);
/* Runs a task again after its `done`, as a stream does. This is never refused. */
void workers_continue(Task *task);
/* For a task that was cancelled: it goes next, so that it can end. */
void workers_hurry(Task *task);

/* A task calls the next five from within `run`. */
bool workers_turn_is_over(const Task *task, uint64_t now);
/* Parks until the task's next turn, which may be at once. */
void workers_yield(Task *task);
/* Gives up the worker for a wait of another kind, and then parks until it has one again. */
void workers_leave(Task *task);
void workers_return(Task *task);
/* Whether it was admitted on trial, has proved long, and finds no place. It must then end. */
bool workers_trial_has_failed(Task *task, uint64_t now);

/* From any thread of the task's parallel loop: whether it must poll, or give a helper back. */
bool workers_loop_should_end(const Task *task, uint64_t now);

/* Tasks that wait for a worker, parked or not yet begun, and those that have one. */
size_t workers_queued(void);
unsigned workers_busy(void);

/* As JobHost.threads and JobHost.parallel_for. They ignore the context. */
unsigned workers_available(void *context);
void workers_parallel_for(void *context, size_t count, JobTask *task, void *argument);
