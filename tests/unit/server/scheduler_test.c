/* The policy on a simulated clock, with one worker. */
#include "server/runtime/scheduler.h"

#include "tests/support/test.h"

enum { MILLISECOND = 1000000, POLL = MILLISECOND / 10 };

static void add(Scheduler *scheduler, Ticket *ticket, uint64_t computed)
{
    *ticket = (Ticket){.computed = computed};
    ck_assert(scheduler_admit(scheduler, ticket, 0));
    scheduler_enqueue(scheduler, ticket);
}

/* Gives one turn, to its end or to `cost` in all, and returns whose it was. */
static Ticket *give_turn(Scheduler *scheduler, const Ticket *finite, uint64_t cost, uint64_t *now)
{
    Ticket *ticket = scheduler_choose(scheduler, true);
    scheduler_begin_turn(scheduler, ticket);
    uint64_t duration = POLL, left = ticket == finite ? cost - ticket->computed : UINT64_MAX;
    while (duration < left && !scheduler_turn_is_over(ticket, duration, scheduler_rival(scheduler)))
        duration += POLL;
    scheduler_end_turn(scheduler, ticket, duration);
    if (duration < left)
        scheduler_enqueue(scheduler, ticket);
    else
        scheduler_release(scheduler, ticket);
    *now += duration;
    return ticket;
}

static uint64_t time_to_finish(Scheduler *scheduler, uint64_t cost)
{
    Ticket ticket;
    add(scheduler, &ticket, 0);
    uint64_t now = 0;
    while (ticket.computed < cost)
        give_turn(scheduler, &ticket, cost, &now);
    return now;
}

TEST_EACH(short_work_passes_any_number_of_long_tasks, 3)
{
    Scheduler scheduler = scheduler_make(1, 100);
    Ticket endless[50];
    for (size_t i = 0; i < COUNT_OF(endless); i++)
        add(&scheduler, &endless[i], 1000 * MILLISECOND);
    uint64_t cost = (uint64_t[]){1, 40, 500}[_i] * MILLISECOND;
    ck_assert_uint_le(time_to_finish(&scheduler, cost), cost * 3 / 2 + TIME_SLICE);
}

TEST_EACH(short_work_passes_a_crowd_of_long_tasks_that_have_only_just_begun, 3)
{
    Scheduler scheduler = scheduler_make(1, 100);
    Ticket endless[90];
    for (size_t i = 0; i < COUNT_OF(endless); i++)
        add(&scheduler, &endless[i], 0);
    uint64_t cost = (uint64_t[]){1, 40, 400}[_i] * MILLISECOND;
    ck_assert_uint_le(time_to_finish(&scheduler, cost), 3 * (cost + TIME_SLICE));
}

TEST(long_tasks_end_up_with_equal_shares_whichever_came_last)
{
    Scheduler scheduler = scheduler_make(1, 100);
    Ticket endless[6];
    for (size_t i = 0; i < COUNT_OF(endless); i++)
        add(&scheduler, &endless[i], 0);
    uint64_t share = 2 * (uint64_t)NEWCOMER_TIME;
    for (uint64_t now = 0; now < share * COUNT_OF(endless);)
        give_turn(&scheduler, NULL, 0, &now);
    for (size_t i = 0; i < COUNT_OF(endless); i++)
        ck_assert_uint_gt(endless[i].computed, share * 9 / 10);
}

TEST(long_tasks_share_a_quarter_of_the_time_under_a_flood_of_short_ones)
{
    Scheduler scheduler = scheduler_make(1, 100);
    Ticket endless[3];
    uint64_t before[COUNT_OF(endless)], total = 0;
    for (size_t i = 0; i < COUNT_OF(endless); i++)
        add(&scheduler, &endless[i], before[i] = (i + 1) * 1000 * MILLISECOND);
    for (int i = 0; i < 1000; i++)
        total += time_to_finish(&scheduler, 2 * MILLISECOND);
    for (size_t i = 0; i < COUNT_OF(endless); i++)
        ck_assert_uint_gt(endless[i].computed - before[i], total / 5 / COUNT_OF(endless));
}

TEST(a_cancelled_task_goes_first)
{
    Scheduler scheduler = scheduler_make(1, 2);
    Ticket young, old;
    add(&scheduler, &young, 0);
    add(&scheduler, &old, 1000 * MILLISECOND);
    ck_assert_ptr_eq(scheduler_choose(&scheduler, true), &young);
    old.urgent = true;
    ck_assert_ptr_eq(scheduler_choose(&scheduler, true), &old);
}

TEST(trials_are_few_and_end_in_a_place_only_if_one_is_free)
{
    Scheduler scheduler = scheduler_make(1, 1);
    Ticket placed[2] = {0}, tried[TRIALS_PER_WORKER] = {0}, refused = {0};
    for (size_t i = 0; i < COUNT_OF(placed); i++)
        ck_assert(scheduler_admit(&scheduler, &placed[i], 0));
    for (size_t i = 0; i < COUNT_OF(tried); i++)
        ck_assert(scheduler_admit(&scheduler, &tried[i], 0));
    ck_assert(!scheduler_admit(&scheduler, &refused, 0));
    ck_assert(!scheduler_end_trial(&scheduler, &tried[0], 0));
    scheduler_release(&scheduler, &placed[0]);
    ck_assert(scheduler_end_trial(&scheduler, &tried[1], 0));
    ck_assert(!scheduler_end_trial(&scheduler, &tried[2], 0));
}

TEST(clients_that_retry_long_work_waste_little_time_on_trials)
{
    Scheduler scheduler = scheduler_make(1, 0);
    Ticket holder = {0};
    ck_assert(scheduler_admit(&scheduler, &holder, 0));
    uint64_t wasted = 0, now = 0;
    for (; now < 1000 * (uint64_t)TRIAL_TIME; now += TRIAL_TIME) {
        Ticket ticket = {0};
        if (scheduler_admit(&scheduler, &ticket, now)) {
            ck_assert(!scheduler_end_trial(&scheduler, &ticket, now));
            scheduler_release(&scheduler, &ticket);
            wasted += TRIAL_TIME;
        }
    }
    ck_assert(wasted > now / 10 && wasted < now / 7);
}

TEST(streams_take_no_place_and_only_so_many_threads)
{
    Scheduler scheduler = scheduler_make(1, 0);
    static Ticket streams[STREAMS_UNDER_WAY_MAX + 2];
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        scheduler_enqueue(&scheduler, &streams[i]);
    ck_assert_ptr_null(scheduler_choose(&scheduler, false));
    for (Ticket *ticket; (ticket = scheduler_choose(&scheduler, true));)
        scheduler_begin_turn(&scheduler, ticket);
    ck_assert_uint_eq(scheduler.waiting_count, 1);

    Ticket request;
    add(&scheduler, &request, 0);
    ck_assert_int_eq(request.admission, ADMITTED_TO_PLACE);
    ck_assert_ptr_eq(scheduler_choose(&scheduler, true), &request);
    scheduler_release(&scheduler, &streams[0]);
    ck_assert_ptr_eq(scheduler_choose(&scheduler, true), &streams[COUNT_OF(streams) - 1]);
}

static void add_guests(Scheduler *scheduler, Ticket *guests, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        guests[i] = (Ticket){.is_guest = true};
        ck_assert(scheduler_admit(scheduler, &guests[i], 0));
        scheduler_enqueue(scheduler, &guests[i]);
    }
}

TEST_EACH(guests_take_an_eighth_of_the_time_from_other_work_however_long, 3)
{
    Scheduler scheduler = scheduler_make(1, 99);
    Ticket guests[50];
    add_guests(&scheduler, guests, COUNT_OF(guests));
    uint64_t cost = (uint64_t[]){1, 400, 10000}[_i] * MILLISECOND;
    uint64_t time = time_to_finish(&scheduler, cost);
    ck_assert_uint_le(time, cost * 8 / 7 + TIME_SLICE);
    ck_assert_uint_ge(time + TIME_SLICE, cost * 8 / 7 - cost / 100);
}

TEST(guests_get_half_of_the_places_and_no_trial)
{
    Scheduler scheduler = scheduler_make(2, 6);
    Ticket guests[4], late = {.is_guest = true}, others[4];
    add_guests(&scheduler, guests, COUNT_OF(guests));
    ck_assert(!scheduler_admit(&scheduler, &late, 0));
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        add(&scheduler, &others[i], 0);
        ck_assert_int_eq(others[i].admission, ADMITTED_TO_PLACE);
    }
    scheduler_release(&scheduler, &guests[0]);
    ck_assert(scheduler_admit(&scheduler, &late, 0));
}

TEST(guests_streams_leave_half_of_the_threads)
{
    Scheduler scheduler = scheduler_make(2, 0);
    static Ticket guests[STREAMS_UNDER_WAY_MAX], other;
    for (size_t i = 0; i < COUNT_OF(guests); i++) {
        guests[i].is_guest = true;
        scheduler_enqueue(&scheduler, &guests[i]);
    }
    for (Ticket *ticket; (ticket = scheduler_choose(&scheduler, true));)
        scheduler_begin_turn(&scheduler, ticket);
    ck_assert_uint_eq(scheduler.streams_under_way, STREAMS_UNDER_WAY_MAX / 2 + 1);
    scheduler_enqueue(&scheduler, &other);
    ck_assert_ptr_eq(scheduler_choose(&scheduler, true), &other);
}

TEST(a_guest_gives_up_a_spare_turn_at_once)
{
    Scheduler scheduler = scheduler_make(1, 9);
    Ticket guests[3];
    add_guests(&scheduler, guests, COUNT_OF(guests));
    for (uint64_t now = 0; now < 10 * (uint64_t)TIME_SLICE;) { /* Through each kind of turn. */
        Ticket *guest = scheduler_choose(&scheduler, true);
        scheduler_begin_turn(&scheduler, guest);
        ck_assert(scheduler_turn_is_over(guest, POLL, NEWCOMER_TIME));
        scheduler_end_turn(&scheduler, guest, TIME_SLICE);
        scheduler_enqueue(&scheduler, guest);
        now += TIME_SLICE;
    }
}
