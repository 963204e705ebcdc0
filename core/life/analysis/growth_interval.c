#include "core/life/analysis/growth_interval.h"

#include "core/base/sort.h"
#include "core/life/analysis/replay.h"
#include "core/life/analysis/separation.h"

#include <stdlib.h>

/* Snapshots */

enum {
    REACH = 2,
    SIDE = 2 * REACH + 1,
    CENTRE = SIDE * SIDE / 2,
    SIGNATURE_BITS = 17,
    CLASS_BITS_MAX = 16,
    LEAST_VOTES = 3,
};

/* Finds each pair of near cells once, from the later cell, and marks each in the other's bits. */
static Status find_surroundings(Job *job, Snapshot *snapshot)
{
    const LiveCell *cells = snapshot->list.cells;
    size_t count = snapshot->list.count, next[REACH + 1] = {0};
    Surroundings *around =
        job_grow(job, snapshot->surroundings, &snapshot->capacity, count + 1, sizeof *around);
    if (!around)
        return STATUS_NO_MEMORY;
    snapshot->surroundings = around;
    for (size_t i = 0; i < count; i++) {
        int64_t x = cells[i].x;
        around[i] = 1U << CENTRE;
        for (int up = 0; up <= REACH; up++) {
            int64_t y = cells[i].y - up;
            while (cell_is_before(&cells[next[up]], x - REACH, y))
                next[up]++;
            for (size_t k = next[up]; k < i && cells[k].y == y && cells[k].x <= x + REACH; k++) {
                int64_t step = up * SIDE + (x - cells[k].x);
                around[i] |= 1U << (CENTRE - step);
                around[k] |= 1U << (CENTRE + step);
            }
        }
        TRY(job_poll(job, 20));
    }
    return STATUS_OK;
}

Status snapshot_take(Job *job, const Cells *cells, Snapshot *snapshot)
{
    snapshot->list.count = 0;
    TRY(cell_list_collect(job, &snapshot->list, cells));
    return find_surroundings(job, snapshot);
}

Status snapshot_of_span(Job *job, CellSpan span, Snapshot *snapshot)
{
    snapshot->list.count = 0;
    TRY(cell_list_append(job, &snapshot->list, span, (Point){0}));
    return find_surroundings(job, snapshot);
}

void snapshot_free(Job *job, Snapshot *snapshot)
{
    cell_list_free(job, &snapshot->list);
    job_free(job, snapshot->surroundings);
    *snapshot = (Snapshot){0};
}

/* Hashes a value to this many bits. */
static uint64_t scatter(uint64_t value, unsigned bits)
{
    value *= 0x9E3779B97F4A7C15;
    return (value ^ value >> 32) * 0xBF58476D1CE4E5B9 >> (64 - bits);
}

Status snapshot_signature(Job *job, const Snapshot *snapshot, uint64_t *signature)
{
    uint64_t seen[(1 << SIGNATURE_BITS) / 64] = {0};
    *signature = 0;
    for (size_t i = 0; i < snapshot->list.count; i++) {
        uint64_t slot = scatter(snapshot->surroundings[i], SIGNATURE_BITS);
        uint64_t bit = UINT64_C(1) << slot % 64;
        if (!(seen[slot / 64] & bit))
            *signature += scatter(slot + 1, 64);
        seen[slot / 64] |= bit;
        TRY(job_poll(job, 5));
    }
    return STATUS_OK;
}

size_t snapshot_find(const Snapshot *snapshot, Point place)
{
    const LiveCell *cells = snapshot->list.cells;
    size_t low = 0, high = snapshot->list.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (cell_is_before(&cells[middle], place.x, place.y))
            low = middle + 1;
        else
            high = middle;
    }
    bool found = low < snapshot->list.count && cells[low].x == place.x && cells[low].y == place.y;
    return found ? low : SNAPSHOT_ABSENT;
}

Status snapshot_compare(Job *job, const Snapshot *before, const Snapshot *after, Point shift,
                        Surroundings mask, bool *alike)
{
    const LiveCell *old = before->list.cells;
    for (size_t i = 0, k = 0; i < after->list.count; i++) {
        int64_t x = after->list.cells[i].x - shift.x, y = after->list.cells[i].y - shift.y;
        while (k < before->list.count && cell_is_before(&old[k], x, y))
            k++;
        alike[i] = k < before->list.count && old[k].x == x && old[k].y == y &&
                   !((before->surroundings[k] ^ after->surroundings[i]) & mask);
        TRY(job_poll(job, 10));
    }
    return STATUS_OK;
}

/*
 * Shifts are guessed by a vote. Of all cells with the same surroundings, the first and the last in
 * reading order lie in an engine or at the end of a trail, and move as that does. So the distance
 * that each of the two has moved is one vote.
 */
typedef struct {
    size_t first, last; /* Indices of cells, counted from 1. 0 means that there is none. */
} Extremes;

typedef struct {
    Point shift;
    size_t votes;
} ShiftCandidate;

typedef struct {
    const Snapshot *before, *after;
    int64_t longest;
    unsigned bits;
    Extremes *extremes; /* By hash of surroundings: a table for `before`, then one for `after`. */
    ShiftCandidate *candidates;
    size_t count;
} Election;

static Status find_extremes(Job *job, const Snapshot *snapshot, unsigned bits, Extremes *extremes)
{
    for (size_t i = 0; i < snapshot->list.count; i++) {
        Extremes *slot = &extremes[scatter(snapshot->surroundings[i], bits)];
        *slot = (Extremes){slot->first ? slot->first : i + 1, i + 1};
        TRY(job_poll(job, 5));
    }
    return STATUS_OK;
}

static void vote(Election *election, size_t from, size_t to)
{
    if (!from-- || !to-- ||
        election->before->surroundings[from] != election->after->surroundings[to])
        return;
    LiveCell a = election->before->list.cells[from], b = election->after->list.cells[to];
    Point shift = {b.x - a.x, b.y - a.y};
    if (llabs(shift.x) <= election->longest && llabs(shift.y) <= election->longest)
        election->candidates[election->count++] = (ShiftCandidate){shift, 1};
}

static bool has_lesser_shift(const void *first, const void *second)
{
    Point a = ((const ShiftCandidate *)first)->shift, b = ((const ShiftCandidate *)second)->shift;
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

static bool has_more_votes(const void *a, const void *b)
{
    return ((const ShiftCandidate *)a)->votes > ((const ShiftCandidate *)b)->votes;
}

static Status elect(Job *job, Election *election, Shifts *shifts)
{
    size_t slots = (size_t)1 << election->bits, count = 0;
    Extremes *before = election->extremes, *after = before + slots;
    TRY(find_extremes(job, election->before, election->bits, before));
    TRY(find_extremes(job, election->after, election->bits, after));
    for (size_t i = 0; i < slots; i++) {
        vote(election, before[i].first, after[i].first);
        vote(election, before[i].last, after[i].last);
    }
    ShiftCandidate *candidates = election->candidates;
    TRY(sort(job, candidates, election->count, sizeof *candidates, has_lesser_shift));
    for (size_t i = 0; i < election->count; i++) {
        if (count && !has_lesser_shift(&candidates[count - 1], &candidates[i]))
            candidates[count - 1].votes++;
        else
            candidates[count++] = candidates[i];
    }
    TRY(sort(job, candidates, count, sizeof *candidates, has_more_votes));

    bool has_zero = false;
    for (size_t i = 0; i < MIN(count, SHIFTS_MAX - 1) && candidates[i].votes >= LEAST_VOTES; i++) {
        shifts->shifts[shifts->count++] = candidates[i].shift;
        has_zero |= !candidates[i].shift.x && !candidates[i].shift.y;
    }
    shifts->count += !has_zero;
    return STATUS_OK;
}

Status snapshot_shifts(Job *job, const Snapshot *before, const Snapshot *after, int64_t longest,
                       Shifts *shifts)
{
    *shifts = (Shifts){0};
    Election election = {.before = before, .after = after, .longest = longest, .bits = 8};
    while (election.bits < CLASS_BITS_MAX && (size_t)1 << election.bits < 4 * after->list.count)
        election.bits++;
    size_t room = (size_t)2 << election.bits;
    election.extremes = job_alloc_zeroed(job, room, sizeof *election.extremes);
    election.candidates = job_alloc(job, room, sizeof *election.candidates);
    Status status =
        election.extremes && election.candidates ? elect(job, &election, shifts) : STATUS_NO_MEMORY;
    job_free(job, election.extremes);
    job_free(job, election.candidates);
    return status;
}

/* Intervals */

enum {
    GROUPING_GENERATIONS = 4,
    LONGEST_OBJECT_PERIOD = 1024,
    COMMON_MULTIPLE = 480, /* Of the periods of nearly all objects, Corderships among them. */
    /* Allowances for separation, in cells stepped. */
    TOKEN_STEPS_PER_GENERATION = 32, /* A young pattern holds no long period. */
    TOKEN_STEPS_MAX = 100000,
    STEPS_PER_CELL = 32,
    GENEROUS_STEPS_PER_CELL = 1500,
};

Status interval_init(Job *job, const Pattern *start, int64_t period, int64_t *effort,
                     Interval *interval)
{
    *interval = (Interval){.job = job,
                           .rule = &start->rule,
                           .effort = effort,
                           .period = period,
                           .generation = (int64_t)start->generation + period};
    TRY(snapshot_take(job, &start->cells, &interval->before));
    Pattern end;
    TRY(replay_copy(job, start, (uint64_t)period, &end));
    Status status = snapshot_take(job, &end.cells, &interval->after);
    pattern_free(job, &end);
    TRY(status);
    *effort -= (int64_t)(interval->before.list.count + interval->after.list.count);
    interval->alike = job_alloc(job, interval->after.list.count + 1, sizeof *interval->alike);
    return interval->alike ? STATUS_OK : STATUS_NO_MEMORY;
}

void interval_free(Interval *interval)
{
    snapshot_free(interval->job, &interval->before);
    snapshot_free(interval->job, &interval->after);
    groups_free(interval->job, &interval->groups);
    job_free(interval->job, interval->alike);
}

/* Groups the cells of `after` that act on each other within a few generations. */
static Status find_groups(Interval *interval)
{
    Job *job = interval->job;
    CellSpan cells = cell_list_span(&interval->after.list);
    TRY(groups_init(job, &interval->groups, cells.count));
    Stepper stepper;
    stepper_init(&stepper, job, interval->rule, INT64_MAX);
    CellList list = {0};
    Status status = cell_list_append(job, &list, cells, (Point){0});
    for (int age = 0; age < GROUPING_GENERATIONS && status == STATUS_OK; age++)
        status = stepper_advance(&stepper, &list, &interval->groups);
    *interval->effort -= (int64_t)cells.count * GROUPING_GENERATIONS;
    cell_list_free(job, &list);
    stepper_free(&stepper);
    return status;
}

/*
 * Lists the cells of each group that has an unlike cell, and marks them all as unlike. The first
 * pass gathers each group's answer in its least member.
 */
static Status gather_unlike(Interval *interval, CellList *unlike)
{
    const CellList *list = &interval->after.list;
    bool *alike = interval->alike;
    TRY(cell_list_reserve(interval->job, unlike, list->count + 1));
    for (size_t i = 0; i < list->count; i++) {
        alike[groups_find(&interval->groups, i)] &= alike[i];
        TRY(job_poll(interval->job, 5));
    }
    for (size_t i = 0; i < list->count; i++) {
        alike[i] = alike[groups_find(&interval->groups, i)];
        if (!alike[i])
            unlike->cells[unlike->count++] = list->cells[i];
        TRY(job_poll(interval->job, 5));
    }
    return STATUS_OK;
}

/*
 * If the shift was guessed wrongly, the unlike cells include an engine, which would use up any
 * allowance. So the generous one is given only if their population is the same after
 * COMMON_MULTIPLE generations, as that of periodic objects would be.
 */
static Status choose_allowance(Job *job, const Pattern *unlike, int64_t count, int64_t *steps)
{
    int64_t token = (int64_t)MIN(TOKEN_STEPS_PER_GENERATION * unlike->generation, TOKEN_STEPS_MAX);
    *steps = token + STEPS_PER_CELL * count;
    if (GENEROUS_STEPS_PER_CELL * count <= *steps)
        return STATUS_OK;
    Pattern later;
    Wide population = 0;
    TRY(replay_copy(job, unlike, COMMON_MULTIPLE, &later));
    Status status = cells_population(job, &later.cells, &population);
    pattern_free(job, &later);
    if (population == count)
        *steps = GENEROUS_STEPS_PER_CELL * count;
    return status;
}

static Status separate(Interval *interval, CellSpan cells, Separation *separation)
{
    Job *job = interval->job;
    int64_t count = (int64_t)cells.count, steps = 0;
    if (STEPS_PER_CELL * count > *interval->effort)
        return STATUS_OK;
    Pattern unlike = {.rule = *interval->rule,
                      .surface.topology = TOPOLOGY_INFINITE,
                      .generation = interval->generation};
    TRY(cell_span_to_cells(job, cells, &unlike.cells));
    Status status = choose_allowance(job, &unlike, count, &steps);
    steps = MIN(steps, *interval->effort);
    if (status == STATUS_OK)
        status = separation_find(job, &unlike, LONGEST_OBJECT_PERIOD, steps, separation);
    *interval->effort -=
        separation->settled || separation->collisions.next ? STEPS_PER_CELL * count : steps;
    pattern_free(job, &unlike);
    return status;
}

Status interval_separate_unlike(Interval *interval, ObjectSet *objects, bool *settled)
{
    if (!interval->groups.parents)
        TRY(find_groups(interval));
    CellList unlike = {0};
    Separation separation = {0};
    Status status = gather_unlike(interval, &unlike);
    if (status == STATUS_OK)
        status = separate(interval, cell_list_span(&unlike), &separation);
    cell_list_free(interval->job, &unlike);
    *objects = separation.objects;
    *settled = separation.settled;
    return status;
}
