/*
 * One request's work, from its body to its reply or its problem, with no socket in sight.
 *
 * The call is its job's host: it charges memory to the shared budget, parks the work when its
 * turn is over, and stops it at its deadline or when it is cancelled. One thread uses a call at a
 * time, except for call_cancel().
 */
#pragma once

#include "server/api/options.h"
#include "server/api/problem.h"
#include "server/base/config.h"
#include "server/runtime/memory.h"
#include "server/runtime/workers.h"

#include <stdatomic.h>

typedef struct Call Call;

/* A call's place in the queue for memory: see shortage.h. */
typedef struct {
    bool may_wait, queued;
    bool has_worked; /* False while it waits to begin its work. */
    bool refused;    /* This and `next` are under the queue's lock while it is queued. */
    Call *next;
    size_t held;  /* The memory that it keeps while it waits. */
    size_t ample; /* The room that its next try waits for, unless it is first. */
} Shortage;

struct Call {
    const Config *config;
    bool is_guest;
    Limits limits;
    Job job;
    Account account;

    /* The front end fills these in, all but request.body. */
    Endpoint *endpoint;
    const RouteOptions *options;
    Request request;
    uint64_t declared_length; /* 0 if it is not known. */
    bool labelled_gzip, accepts_gzip;

    bool reply_is_gzip;
    Problem problem; /* If it is set, job.error holds its detail. */
    Buffer body;
    Reply reply;

    Task task; /* A front end that has many calls at once runs them through this. */
    Shortage shortage;
    uint64_t time_left, deadline; /* Only time on a worker counts. */
    unsigned polls_left;          /* Until the quick try gives up. */
    _Atomic Problem cancelled;
};

void call_init(Call *call, const Config *config, bool is_guest);
void call_free(Call *call);

/* The most that it may hold, even alone. */
size_t call_memory_limit(const Call *call);

/*
 * Both give the call a problem. call_fail() supplies that problem's usual detail and cause.
 * call_refuse() takes the detail, and job_because() may then name a cause.
 */
void call_fail(Call *call, Problem problem);
PRINTF_LIKE(3) void call_refuse(Call *call, Problem problem, const char *format, ...);
/* Gives the call the problem that a status stands for, if it is a failure. */
void call_settle(Call *call, Status status);
/* As problem_write(). */
char *call_write_problem(const Call *call, const char *path, bool in_stream);

/* Adds to the body, or gives the call a problem. */
void call_receive(Call *call, Text bytes);
void call_drop_body(Call *call);

/*
 * A body's size does not tell its cost, so a small one is tried at once, under a tiny budget of
 * work and memory. Returns true if that gave a reply or a problem, and false if it needs a worker.
 * A stream must end within that budget, and then becomes the reply's body.
 */
bool call_try_quickly(Call *call);

/* Queues call->task, whose `run` is to do call_run(). If it is refused, the call has a problem. */
bool call_submit(Call *call);

/* On a worker: makes the reply, or gives the call a problem. */
void call_run(Call *call);

/* On a worker: appends the next line of reply.stream, or gives the call a problem. */
void call_next_line(Call *call, Buffer *line, bool *done);

/* Time between these two counts as waiting, and not towards --timeout. */
Phase call_pause(Call *call);
void call_resume(Call *call, Phase phase);

/* From any thread: the work is to end with this problem. The first reason stands. */
void call_cancel(Call *call, Problem reason);
