/*
 * What a call does when other calls hold the memory that it needs.
 *
 * Its need is known only as it works, and refusing it then would waste that work, often for all of
 * the rivals at once. So calls that run short form a queue. The first waits where it is, and what
 * is freed is reserved for it. The others drop their work, which lets it finish, and start again
 * in their turn. A call that could never fit finds that out once it is first.
 *
 * A waiting call keeps its body, so it is refused if the first cannot do without that room. That
 * should happen before its work and not after. So during a shortage, and for a while after it, a
 * large body joins the queue before any work, and such calls are the first to be refused.
 */
#include "server/runtime/call_steps.h"

#include <time.h>

/* How long a call waits with no relief in sight: this, or longer if it has more to lose. */
#define PATIENCE (2 * SECOND)
/* A holder that has computed longer than this is not expected to end soon. */
#define LONG_WORK (10 * SECOND)
/* Refused clients come back, so a shortage is expected again for this long. */
#define AFTERMATH (5 * SECOND)
/* The first leaves the queue once it has computed for this long, so that others may pass it. */
#define TIME_AS_FIRST SECOND

enum {
    PATIENCE_FOR_WORK = 10,
    RECHECK_NANOSECONDS = 5000000, /* Freeing signals nothing, so that it stays cheap. */
    LARGE_BODY = 256 << 10,
    MEMORY_FOR_BODY = 8, /* A guess, on the high side, at how many times its size it will need. */
};

static struct {
    pthread_mutex_t lock;
    Call *_Atomic first;
    _Atomic uint64_t relief_seen; /* When a large holder was last at work that should end soon. */
    _Atomic uint64_t aftermath_ends;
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

/* Refuses the calls of one kind that do not fit in the room, and returns what is left of it. */
static size_t keep_what_fits(Call *calls, bool has_worked, size_t room)
{
    for (Call *each = calls; each; each = each->shortage.next) {
        if (each->shortage.has_worked != has_worked || each->shortage.refused)
            continue;
        if (each->shortage.held <= room) {
            room -= each->shortage.held;
        } else {
            each->shortage.refused = true;
            queue.aftermath_ends = clock_now() + AFTERMATH;
        }
    }
    return room;
}

/* Those behind the first keep their bodies, and it would wait for them for ever. */
static void make_way(const Call *first, size_t need)
{
    size_t room = memory_ceiling() - MIN(need, memory_ceiling());
    room = keep_what_fits(first->shortage.next, true, room);
    keep_what_fits(first->shortage.next, false, room);
}

/* The first goes on with what it needs. Any other would only run short again without `ample`. */
static bool wait_in_queue(Call *call, size_t need, size_t ample)
{
    uint64_t began = clock_now(), timeout = MAX(call->config->timeout, PATIENCE);
    uint64_t patience = MAX(PATIENCE, PATIENCE_FOR_WORK * call->task.ticket.computed);
    for (uint64_t now = began; !call->cancelled && !call->shortage.refused; now = clock_now()) {
        bool first = queue.first == call;
        uint64_t relief_seen = queue.relief_seen;
        uint64_t stalled = now - MIN(now, MAX(began, relief_seen));
        if (first) {
            /* Behind a holder that will not let go, a reservation would only block short work. */
            memory_reserve(&call->account, stalled < PATIENCE ? need : 0);
            make_way(call, need);
        }
        if (memory_within_reach(&call->account) >= (first ? need : ample))
            return true;
        if (stalled >= patience || now - began >= timeout)
            break;
        pthread_mutex_unlock(&queue.lock);
        nanosleep(&(struct timespec){.tv_nsec = RECHECK_NANOSECONDS}, NULL);
        pthread_mutex_lock(&queue.lock);
    }
    return false;
}

static bool wait_as_member(Call *call, size_t need, size_t ample)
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
    bool granted = wait_as_member(call, need, ample);
    pthread_mutex_unlock(&queue.lock);
    workers_return(&call->task);
    call_resume(call, phase);
    return granted;
}

/* Returns false if another call has it. */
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
    return call->shortage.may_wait && call->account.crowded && !call->shortage.refused &&
           (call->reply.stream || take_first_place(call));
}

void *call_resize(void *context, void *block, size_t old_size, size_t new_size)
{
    Call *call = context;
    Account *account = &call->account;
    void *resized = memory_resize(account, block, old_size, new_size);
    while (!resized && new_size && waits_in_place(call) &&
           wait_for_memory(call, account->wanted, account->wanted)) {
        account->crowded = false;
        resized = memory_resize(account, block, old_size, new_size);
        memory_reserve(account, 0);
    }
    if (account->reserved) /* A new try uses up its reservation bit by bit. */
        memory_reserve(account, account->charged < account->reserved ? account->reserved : 0);
    return resized;
}

Status call_await_room(Call *call)
{
    size_t ample = MEMORY_FOR_BODY * call->body.length;
    bool is_shortage = queue.first || clock_now() < queue.aftermath_ends;
    bool may_start = !is_shortage || call->body.length < LARGE_BODY || take_first_place(call) ||
                     memory_within_reach(&call->account) >= ample ||
                     wait_for_memory(call, MIN(2 * call->account.charged, memory_ceiling()), ample);
    call->shortage.has_worked = may_start;
    if (may_start)
        return STATUS_OK;
    call->account.crowded = true;
    return STATUS_NO_MEMORY;
}

bool call_await_retry(Call *call)
{
    if (!call->account.crowded || call->shortage.refused)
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
    queue.relief_seen = clock_now();
    pthread_mutex_unlock(&queue.lock);
}

void call_note_progress(Call *call, uint64_t now)
{
    uint64_t computed = call->config->timeout - (call->deadline - MIN(now, call->deadline));
    if (queue.first && call->account.charged > memory_ceiling() / 16 && computed < LONG_WORK)
        queue.relief_seen = now;
    /* One that has had to start again keeps its place, or it might lose its work time after time.
     */
    if (call->shortage.queued && computed >= TIME_AS_FIRST && !call->shortage.ample)
        give_up_place(call);
}

void call_end_shortage(Call *call)
{
    call->shortage.may_wait = false;
    if (call->shortage.queued)
        give_up_place(call);
    call->shortage.refused = false;
}
