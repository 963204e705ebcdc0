/*
 * Which task is admitted, and which computes next. This is the policy alone: workers.c brings the
 * threads, the lock and the clock.
 *
 * Nobody knows what a request will cost, so the task that has computed least goes first (least
 * attained service). Short work then passes long work, and long tasks share what is left. That rule
 * has two faults, so two other rules give some of the turns:
 *
 * - A steady flow of short tasks would starve a long one. So a quarter of the time goes
 *   round-robin, to whichever has waited longest (aging).
 * - Long tasks that have only just begun look short, and a short one would share equally with a
 *   whole crowd of them. So half of the rest goes to the latest arrival (last come, first served),
 *   until it has computed for NEWCOMER_TIME. The first rule then lets the others catch up.
 *
 * A task that is under way keeps its thread and its memory, so admission is bounded: there is a
 * place for each worker and each --queue. Long work may hold every place, so a few more tasks are
 * let in on trial, and stopped unless they end or find a place within TRIAL_TIME. A stream was
 * admitted as a request, and needs no place after that.
 *
 * Guests are a lower class, with the same rules among themselves. They get the turns that nobody
 * else wants, and an eighth of the time so that they too end. They may hold half of the places and
 * half of the streams' threads, and get no trial.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Nanoseconds. */
enum { TIME_SLICE = 4000000, TRIAL_TIME = 50000000, NEWCOMER_TIME = 2000000000 };

enum {
    TRIALS_PER_WORKER = 4,
    STREAMS_UNDER_WAY_MAX = 256, /* Besides one for each worker. Between lines they do not count. */
};

typedef enum { ADMITTED_AS_STREAM, ADMITTED_TO_PLACE, ADMITTED_ON_TRIAL } Admission;

/* The rule that gave a turn within its class. There, only the first kind may end before its slice.
 */
typedef enum { TURN_FOR_LEAST_COMPUTED, TURN_FOR_LONGEST_WAIT, TURN_FOR_NEWCOMER } TurnKind;

/* The scheduler's record of a task. It starts zeroed but for is_guest, and a stream keeps it from
 * run to run. */
typedef struct Ticket Ticket;
struct Ticket {
    uint64_t computed; /* Nanoseconds, in turns that have ended. */
    uint64_t arrival;  /* Its number in the order of admission. */
    Admission admission;
    TurnKind turn;
    bool is_guest;
    bool is_owed;   /* A guest's turn that was due, and so lasts its slice whoever waits. */
    bool under_way; /* It has had a turn in this run, so it has a thread. */
    bool urgent;    /* It only has to end, so it goes before all others. */
    Ticket *next;
};

/* Time that one class has computed since its last turn of each kind. */
typedef struct {
    uint64_t since_aging, since_newcomer;
} TurnClock;

typedef struct {
    size_t workers, places;
    size_t placed, on_trial, streams_under_way;
    size_t guests_placed, guest_streams_under_way; /* Parts of the counts above. */
    Ticket *waiting;                               /* The one that has waited longest is first. */
    size_t waiting_count;
    uint64_t arrivals;
    TurnClock clocks[2];     /* By is_guest. */
    uint64_t since_guest;    /* Time that others have computed, and that guests have not made up. */
    uint64_t trials_paid_at; /* When the time lost to failed trials will have been made up. */
} Scheduler;

Scheduler scheduler_make(size_t workers, size_t queue_limit);

/* Returns false if there is no room for a new request. */
bool scheduler_admit(Scheduler *scheduler, Ticket *ticket, uint64_t now);
/* For a task that has used up its trial: gives it a place, or returns false. */
bool scheduler_end_trial(Scheduler *scheduler, Ticket *ticket, uint64_t now);
/* The task's run has ended. */
void scheduler_release(Scheduler *scheduler, Ticket *ticket);

void scheduler_enqueue(Scheduler *scheduler, Ticket *ticket);
/* The waiting task to go next, or NULL. One that is not under way needs a free thread. */
Ticket *scheduler_choose(const Scheduler *scheduler, bool has_free_thread);
void scheduler_begin_turn(Scheduler *scheduler, Ticket *ticket);
void scheduler_end_turn(Scheduler *scheduler, Ticket *ticket, uint64_t duration);

/* The best rank of a task that could go next, or NO_RIVAL. Ranks go by class, then time computed.
 */
#define NO_RIVAL UINT64_MAX
uint64_t scheduler_rival(const Scheduler *scheduler);

/* Whether a running task should wait again. It needs no Scheduler, so that a poll takes no lock. */
bool scheduler_turn_is_over(const Ticket *ticket, uint64_t duration, uint64_t rival);
