#include "core/life/analysis/snapshot.h"

#include "core/base/sort.h"

#include <stdlib.h>
#include <string.h>

enum {
    REACH = 2,
    SIDE = 2 * REACH + 1,
    CENTRE = SIDE * SIDE / 2,
    SIGNATURE_BITS = 17,
    CLASS_BITS_MAX = 16,
    LEAST_VOTES = 3,
};

static bool is_before(const LiveCell *cell, int64_t x, int64_t y)
{
    return cell->y != y ? cell->y < y : cell->x < x;
}

/* Each cell looks at those before it, and tells them of itself. */
static Status look_around(Job *job, Snapshot *snapshot)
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
            while (is_before(&cells[next[up]], x - REACH, y))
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
    return look_around(job, snapshot);
}

Status snapshot_of_span(Job *job, CellSpan span, Snapshot *snapshot)
{
    snapshot->list.count = 0;
    TRY(cell_list_append(job, &snapshot->list, span, (Point){0}));
    return look_around(job, snapshot);
}

void snapshot_free(Job *job, Snapshot *snapshot)
{
    cell_list_free(job, &snapshot->list);
    job_free(job, snapshot->surroundings);
    *snapshot = (Snapshot){0};
}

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
        if (is_before(&cells[middle], place.x, place.y))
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
        while (k < before->list.count && is_before(&old[k], x, y))
            k++;
        alike[i] = k < before->list.count && old[k].x == x && old[k].y == y &&
                   !((before->surroundings[k] ^ after->surroundings[i]) & mask);
        TRY(job_poll(job, 10));
    }
    return STATUS_OK;
}

/*
 * Of the cells with the same surroundings, the first and the last in reading order lie in an
 * engine or at the end of a trail, and move as that does. So each gives a vote for a shift.
 */
typedef struct {
    size_t first, last; /* Indices, counted from 1. */
} Extremes;

typedef struct {
    Point shift;
    size_t votes;
} Candidate;

typedef struct {
    const Snapshot *before, *after;
    int64_t longest;
    unsigned bits;
    Extremes *extremes; /* For each hash of surroundings: those before, and then those after. */
    Candidate *candidates;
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
        election->candidates[election->count++] = (Candidate){shift, 1};
}

static bool has_lesser_shift(const void *first, const void *second)
{
    Point a = ((const Candidate *)first)->shift, b = ((const Candidate *)second)->shift;
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

static bool has_more_votes(const void *a, const void *b)
{
    return ((const Candidate *)a)->votes > ((const Candidate *)b)->votes;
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
    Candidate *candidates = election->candidates;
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
