#include "server/runtime/scheduler.h"

#include "core/base/status.h"

enum {
    AGING_INTERVAL = 3 * TIME_SLICE,
    OTHERS_PER_GUEST = 7, /* Time that others compute for each unit that guests are owed. */
    GUEST_INTERVAL = OTHERS_PER_GUEST * TIME_SLICE,
    TRIAL_COST = 8 * TRIAL_TIME, /* So failed trials take at most an eighth of the workers' time. */
    TRIAL_DEBT_MAX = 2000000000,
};

#define GUEST_RANK (UINT64_C(1) << 62)

Scheduler scheduler_make(size_t workers, size_t queue_limit)
{
    return (Scheduler){.workers = workers, .places = workers + queue_limit};
}

static bool take_place(Scheduler *scheduler, Ticket *ticket)
{
    if (scheduler->placed == scheduler->places ||
        (ticket->is_guest && scheduler->guests_placed == scheduler->places / 2))
        return false;
    scheduler->placed++;
    scheduler->guests_placed += ticket->is_guest;
    ticket->admission = ADMITTED_TO_PLACE;
    return true;
}

bool scheduler_admit(Scheduler *scheduler, Ticket *ticket, uint64_t now)
{
    ticket->arrival = ++scheduler->arrivals;
    if (take_place(scheduler, ticket))
        return true;
    if (ticket->is_guest || scheduler->on_trial == TRIALS_PER_WORKER * scheduler->workers ||
        scheduler->trials_paid_at > now + TRIAL_DEBT_MAX)
        return false;
    scheduler->on_trial++;
    ticket->admission = ADMITTED_ON_TRIAL;
    return true;
}

bool scheduler_end_trial(Scheduler *scheduler, Ticket *ticket, uint64_t now)
{
    if (take_place(scheduler, ticket)) {
        scheduler->on_trial--;
        return true;
    }
    scheduler->trials_paid_at =
        MAX(scheduler->trials_paid_at, now) + TRIAL_COST / scheduler->workers;
    return false;
}

void scheduler_release(Scheduler *scheduler, Ticket *ticket)
{
    scheduler->placed -= ticket->admission == ADMITTED_TO_PLACE;
    scheduler->on_trial -= ticket->admission == ADMITTED_ON_TRIAL;
    scheduler->streams_under_way -= ticket->admission == ADMITTED_AS_STREAM;
    if (ticket->is_guest) {
        scheduler->guests_placed -= ticket->admission == ADMITTED_TO_PLACE;
        scheduler->guest_streams_under_way -= ticket->admission == ADMITTED_AS_STREAM;
    }
    ticket->admission = ADMITTED_AS_STREAM;
    ticket->under_way = false;
}

static Ticket **link_to(Scheduler *scheduler, const Ticket *ticket)
{
    Ticket **link = &scheduler->waiting;
    while (*link != ticket)
        link = &(*link)->next;
    return link;
}

void scheduler_enqueue(Scheduler *scheduler, Ticket *ticket)
{
    ticket->next = NULL;
    *link_to(scheduler, NULL) = ticket;
    scheduler->waiting_count++;
}

static bool may_go(const Scheduler *scheduler, const Ticket *ticket, bool has_free_thread)
{
    if (ticket->under_way || !has_free_thread)
        return ticket->under_way;
    if (ticket->admission != ADMITTED_AS_STREAM || ticket->urgent)
        return true;
    size_t most = scheduler->workers + STREAMS_UNDER_WAY_MAX;
    return scheduler->streams_under_way < most &&
           (!ticket->is_guest || scheduler->guest_streams_under_way < most / 2);
}

static bool is_newcomer(const Ticket *ticket)
{
    return ticket->computed < NEWCOMER_TIME;
}

/* Whether a ticket goes before `other`, which has waited longer. */
static bool passes(const Ticket *ticket, const Ticket *other, TurnKind turn)
{
    if (turn == TURN_FOR_NEWCOMER && is_newcomer(ticket) && is_newcomer(other))
        return ticket->arrival > other->arrival;
    return turn != TURN_FOR_LONGEST_WAIT && ticket->computed < other->computed;
}

static TurnKind turn_due(const Scheduler *scheduler, const Ticket *ticket)
{
    const TurnClock *clock = &scheduler->clocks[ticket->is_guest];
    if (clock->since_aging >= AGING_INTERVAL)
        return TURN_FOR_LONGEST_WAIT;
    return clock->since_newcomer >= TIME_SLICE ? TURN_FOR_NEWCOMER : TURN_FOR_LEAST_COMPUTED;
}

static bool guest_is_due(const Scheduler *scheduler)
{
    return scheduler->since_guest >= GUEST_INTERVAL;
}

Ticket *scheduler_choose(const Scheduler *scheduler, bool has_free_thread)
{
    Ticket *best[2] = {NULL, NULL}; /* By is_guest. */
    for (Ticket *ticket = scheduler->waiting; ticket; ticket = ticket->next) {
        if (!may_go(scheduler, ticket, has_free_thread))
            continue;
        if (ticket->urgent)
            return ticket;
        Ticket **leader = &best[ticket->is_guest];
        if (!*leader || passes(ticket, *leader, turn_due(scheduler, ticket)))
            *leader = ticket;
    }
    Ticket *other = best[false], *guest = best[true];
    return guest && (!other || guest_is_due(scheduler)) ? guest : other;
}

void scheduler_begin_turn(Scheduler *scheduler, Ticket *ticket)
{
    *link_to(scheduler, ticket) = ticket->next;
    scheduler->waiting_count--;
    bool starts_stream = ticket->admission == ADMITTED_AS_STREAM && !ticket->under_way;
    scheduler->streams_under_way += starts_stream;
    scheduler->guest_streams_under_way += starts_stream && ticket->is_guest;
    ticket->under_way = true;

    TurnClock *clock = &scheduler->clocks[ticket->is_guest];
    ticket->turn = turn_due(scheduler, ticket);
    if (ticket->urgent || (ticket->turn == TURN_FOR_NEWCOMER && !is_newcomer(ticket)))
        ticket->turn = TURN_FOR_LEAST_COMPUTED;
    if (ticket->turn == TURN_FOR_LONGEST_WAIT)
        clock->since_aging = 0;
    if (ticket->turn == TURN_FOR_NEWCOMER)
        clock->since_newcomer = 0;
    ticket->is_owed = ticket->is_guest && guest_is_due(scheduler);
    if (ticket->is_owed)
        scheduler->since_guest = 0;
}

void scheduler_end_turn(Scheduler *scheduler, Ticket *ticket, uint64_t duration)
{
    ticket->computed += duration;
    /* A turn longer than a slice had no rival for the rest, so it kept nobody waiting. */
    uint64_t contested = MIN(duration, TIME_SLICE);
    TurnClock *clock = &scheduler->clocks[ticket->is_guest];
    if (ticket->turn != TURN_FOR_LONGEST_WAIT)
        clock->since_aging += contested;
    if (ticket->turn == TURN_FOR_LEAST_COMPUTED)
        clock->since_newcomer += contested;
    if (!ticket->is_guest)
        scheduler->since_guest += contested;
    else if (!ticket->is_owed)
        scheduler->since_guest -= MIN(scheduler->since_guest, OTHERS_PER_GUEST * contested);
}

static uint64_t rank_of(const Ticket *ticket)
{
    return (ticket->is_guest ? GUEST_RANK : 0) + ticket->computed;
}

uint64_t scheduler_rival(const Scheduler *scheduler)
{
    uint64_t best = NO_RIVAL;
    for (const Ticket *ticket = scheduler->waiting; ticket; ticket = ticket->next)
        if (may_go(scheduler, ticket, true))
            best = MIN(best, ticket->urgent ? 0 : rank_of(ticket));
    return best;
}

bool scheduler_turn_is_over(const Ticket *ticket, uint64_t duration, uint64_t rival)
{
    if (rival == NO_RIVAL)
        return false;
    if (duration >= TIME_SLICE)
        return true;
    if (ticket->is_guest && rival < GUEST_RANK)
        return !ticket->is_owed;
    return ticket->turn == TURN_FOR_LEAST_COMPUTED && rival + TIME_SLICE < rank_of(ticket);
}
