#include "server/runtime/scheduler.h"

#include "core/base/status.h"

enum {
    AGING_INTERVAL = 3 * TIME_SLICE,
    TRIAL_COST = 8 * TRIAL_TIME, /* So failed trials take at most an eighth of the workers' time. */
    TRIAL_DEBT_MAX = 2000000000,
};

Scheduler scheduler_make(size_t workers, size_t queue_limit)
{
    return (Scheduler){.workers = workers, .places = workers + queue_limit};
}

static bool take_place(Scheduler *scheduler, Ticket *ticket)
{
    if (scheduler->placed == scheduler->places)
        return false;
    scheduler->placed++;
    ticket->admission = ADMITTED_TO_PLACE;
    return true;
}

bool scheduler_admit(Scheduler *scheduler, Ticket *ticket, uint64_t now)
{
    ticket->arrival = ++scheduler->arrivals;
    if (take_place(scheduler, ticket))
        return true;
    if (scheduler->on_trial == TRIALS_PER_WORKER * scheduler->workers ||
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
    return ticket->admission != ADMITTED_AS_STREAM || ticket->urgent ||
           scheduler->streams_under_way < scheduler->workers + STREAMS_UNDER_WAY_MAX;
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

static Ticket *find(const Scheduler *scheduler, bool has_free_thread, TurnKind turn)
{
    Ticket *best = NULL;
    for (Ticket *ticket = scheduler->waiting; ticket; ticket = ticket->next) {
        if (!may_go(scheduler, ticket, has_free_thread))
            continue;
        if (ticket->urgent)
            return ticket;
        if (!best || passes(ticket, best, turn))
            best = ticket;
    }
    return best;
}

static TurnKind turn_due(const Scheduler *scheduler)
{
    if (scheduler->since_aging >= AGING_INTERVAL)
        return TURN_FOR_LONGEST_WAIT;
    return scheduler->since_newcomer >= TIME_SLICE ? TURN_FOR_NEWCOMER : TURN_FOR_LEAST_COMPUTED;
}

Ticket *scheduler_choose(const Scheduler *scheduler, bool has_free_thread)
{
    return find(scheduler, has_free_thread, turn_due(scheduler));
}

void scheduler_begin_turn(Scheduler *scheduler, Ticket *ticket)
{
    *link_to(scheduler, ticket) = ticket->next;
    scheduler->waiting_count--;
    scheduler->streams_under_way += ticket->admission == ADMITTED_AS_STREAM && !ticket->under_way;
    ticket->under_way = true;
    ticket->turn = turn_due(scheduler);
    if (ticket->urgent || (ticket->turn == TURN_FOR_NEWCOMER && !is_newcomer(ticket)))
        ticket->turn = TURN_FOR_LEAST_COMPUTED;
    if (ticket->turn == TURN_FOR_LONGEST_WAIT)
        scheduler->since_aging = 0;
    if (ticket->turn == TURN_FOR_NEWCOMER)
        scheduler->since_newcomer = 0;
}

void scheduler_end_turn(Scheduler *scheduler, Ticket *ticket, uint64_t duration)
{
    ticket->computed += duration;
    /* A turn longer than a slice had no rival for the rest, so it kept nobody waiting. */
    uint64_t contested = MIN(duration, TIME_SLICE);
    if (ticket->turn != TURN_FOR_LONGEST_WAIT)
        scheduler->since_aging += contested;
    if (ticket->turn == TURN_FOR_LEAST_COMPUTED)
        scheduler->since_newcomer += contested;
}

uint64_t scheduler_rival(const Scheduler *scheduler)
{
    const Ticket *rival = find(scheduler, true, TURN_FOR_LEAST_COMPUTED);
    return !rival ? NO_RIVAL : rival->urgent ? 0 : rival->computed;
}

bool scheduler_turn_is_over(const Ticket *ticket, uint64_t duration, uint64_t rival)
{
    if (rival == NO_RIVAL)
        return false;
    return duration >= TIME_SLICE ||
           (ticket->turn == TURN_FOR_LEAST_COMPUTED && rival + TIME_SLICE < ticket->computed);
}
