#include "server/runtime/shortage.h"

#include <time.h>

/* How long a call waits while no large holder is at work. One with work to lose waits longer. */
#define STALL_LIMIT (2 * SECOND)
/* A holder that has computed longer than this is not expected to end soon. */
#define LONG_WORK (10 * SECOND)
/* Refused clients come back, so a shortage is expected again for this long. */
#define COOLDOWN (5 * SECOND)
/* The first call leaves the queue after computing for this long, so that others may pass it. */
#define TIME_AS_FIRST SECOND

enum {
    STALL_LIMIT_FACTOR = 10,       /* A call may wait this many times as long as it has computed. */
    RECHECK_NANOSECONDS = 5000000, /* Waiting calls poll, so that freeing needs no lock. */
    LARGE_BODY = 256 << 10,
    MEMORY_PER_BODY_BYTE = 8, /* A high guess at the work's memory, in multiples of its body. */
};

static struct {
    pthread_mutex_t lock;
    Call *_Atomic first;
    _Atomic uint64_t progress_seen; /* When a large holder was last at work that should end soon. */
    _Atomic uint64_t cooldown_ends;
} queue = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* From here to wait_for_memory(), each function is called with the lock. */
static void join(Call *call)
{
    if (call->shortage.queued)
        return;
    Call *last = queue.first;
    while (last && last->shortage.next)
        last = last->shortage.next;
    if (last)
        last->shortage.next = call;
    else
        queue.first = call;
    call->shortage.queued = true;
}

static void leave(Call *call)
{
    if (queue.first == call)
        queue.first = call->shortage.next;
    for (Call *each = queue.first; each; each = each->shortage.next)
        if (each->shortage.next == call)
            each->shortage.next = call->shortage.next;
    call->shortage.next = NULL;
    call->shortage.queued = false;
}

/*
 * Among the calls that have worked, or those that have not, refuses each that does not fit in the
 * room. Returns the room that is left.
 */
static size_t keep_what_fits(Call *calls, bool has_worked, size_t room)
{
    for (Call *each = calls; each; each = each->shortage.next) {
        if (each->shortage.has_worked != has_worked || each->shortage.refused)
            continue;
        if (each->shortage.held <= room) {
            room -= each->shortage.held;
        } else {
            each->shortage.refused = true;
            queue.cooldown_ends = clock_now() + COOLDOWN;
        }
    }
    return room;
}

/* Waiting calls keep their bodies, so those that leave the first too little room are refused. */
static void refuse_blockers(const Call *first, size_t need)
{
    size_t room = memory_ceiling() - MIN(need, memory_ceiling());
    room = keep_what_fits(first->shortage.next, true, room);
    keep_what_fits(first->shortage.next, false, room);
}

/*
 * The first call goes on once `need` is free. Any other waits for `ample`, since with less it would
 * only run short again.
 */
static bool wait_in_queue(Call *call, size_t need, size_t ample)
{
    uint64_t began = clock_now(), timeout = MAX(call->limits.timeout, STALL_LIMIT);
    uint64_t stall_limit = MAX(STALL_LIMIT, STALL_LIMIT_FACTOR * call->task.ticket.computed);
    for (uint64_t now = began; !call->cancelled && !call->shortage.refused; now = clock_now()) {
        bool first = queue.first == call;
        uint64_t progress_seen = queue.progress_seen;
        uint64_t stalled = now - MIN(now, MAX(began, progress_seen));
        if (first) {
            /* Behind a holder that will not let go, a reservation would only block short work. */
            memory_reserve(&call->account, stalled < STALL_LIMIT ? need : 0);
            refuse_blockers(call, need);
            memory_evict_guests(&call->account, need);
        }
        if (memory_available(&call->account) >= (first ? need : ample))
            return true;
        if (stalled >= stall_limit || now - began >= timeout)
            break;
        pthread_mutex_unlock(&queue.lock);
        nanosleep(&(struct timespec){.tv_nsec = RECHECK_NANOSECONDS}, NULL);
        pthread_mutex_lock(&queue.lock);
    }
    return false;
}

/* Only a call that is first, and has got its memory, stays in the queue. */
static bool wait_and_leave(Call *call, size_t need, size_t ample)
{
    call->shortage.held = call->account.charged;
    bool granted = wait_in_queue(call, need, ample);
    call->shortage.refused = !granted;
    if (!granted)
        memory_reserve(&call->account, 0);
    if (!granted || queue.first != call)
        leave(call);
    return granted;
}

/* Returns false if the call is to be refused. It holds no worker meanwhile. */
static bool wait_for_memory(Call *call, size_t need, size_t ample)
{
    Phase phase = call_pause(call);
    workers_leave(&call->task);
    pthread_mutex_lock(&queue.lock);
    join(call);
    bool granted = wait_and_leave(call, need, ample);
    pthread_mutex_unlock(&queue.lock);
    workers_return(&call->task);
    call_resume(call, phase);
    return granted;
}

/* Returns false if another call is first in the queue. */
static bool take_first_place(Call *call)
{
    pthread_mutex_lock(&queue.lock);
    if (!queue.first)
        join(call);
    bool first = queue.first == call;
    pthread_mutex_unlock(&queue.lock);
    return first;
}

/* A stream cannot start again, so it too waits where it is. */
static bool waits_in_place(Call *call)
{
    return call->shortage.may_wait && call->account.contended && !call->shortage.refused &&
           (call->reply.stream || take_first_place(call));
}

void *shortage_resize(void *context, void *block, size_t old_size, size_t new_size)
{
    Call *call = context;
    Account *account = &call->account;
    void *resized = memory_resize(account, block, old_size, new_size);
    while (!resized && new_size && waits_in_place(call) &&
           wait_for_memory(call, account->wanted, account->wanted)) {
        account->contended = false;
        resized = memory_resize(account, block, old_size, new_size);
        memory_reserve(account, 0);
    }
    if (account->reserved) /* The reservation shrinks as a retry allocates. */
        memory_reserve(account, account->charged < account->reserved ? account->reserved : 0);
    return resized;
}

Status shortage_await_start(Call *call)
{
    size_t ample = MEMORY_PER_BODY_BYTE * call->body.length;
    bool is_shortage = queue.first || clock_now() < queue.cooldown_ends;
    bool may_start = !is_shortage || !call->shortage.may_wait || call->body.length < LARGE_BODY ||
                     take_first_place(call) || memory_available(&call->account) >= ample ||
                     wait_for_memory(call, MIN(2 * call->account.charged, memory_ceiling()), ample);
    call->shortage.has_worked = may_start;
    if (may_start)
        return STATUS_OK;
    call->account.contended = true;
    return STATUS_NO_MEMORY;
}

bool shortage_await_retry(Call *call)
{
    if (!call->shortage.may_wait || !call->account.contended || call->shortage.refused)
        return false;
    reply_free(&call->job, &call->reply);
    /* Doubling bounds the number of tries. */
    call->shortage.ample = 2 * MAX(call->account.wanted, call->shortage.ample);
    return wait_for_memory(call, call->account.wanted, call->shortage.ample);
}

static void give_up_place(Call *call)
{
    pthread_mutex_lock(&queue.lock);
    memory_reserve(&call->account, 0);
    leave(call);
    queue.progress_seen = clock_now();
    pthread_mutex_unlock(&queue.lock);
}

void shortage_note_progress(Call *call, uint64_t now)
{
    uint64_t computed = call->limits.timeout - (call->deadline - MIN(now, call->deadline));
    if (queue.first && call->account.charged > memory_ceiling() / 16 && computed < LONG_WORK)
        queue.progress_seen = now;
    /* A call that has restarted keeps its place, or it might lose its work again and again. */
    if (call->shortage.queued && computed >= TIME_AS_FIRST && !call->shortage.ample)
        give_up_place(call);
}

void shortage_end(Call *call)
{
    call->shortage.may_wait = false;
    if (call->shortage.queued)
        give_up_place(call);
    call->shortage.refused = false;
}
