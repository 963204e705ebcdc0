#include "core/oranges/dijkstra/dijkstra_record.h"

#include "core/oranges/time_digits.h"

#include <float.h>
#include <string.h>

enum { TIMELINE_MAX = 1 << 25 };

/* Writes the times of up to 64 cells. */
static void start_word(double *times, uint64_t fresh, uint64_t rotten, size_t count)
{
    for (size_t i = 0; i < count; i++)
        times[i] = INFINITY;
    for (uint64_t rest = ~fresh & UINT64_MAX >> (64 - count); rest; rest &= rest - 1)
        times[__builtin_ctzll(rest)] = SPREAD_EMPTY;
    for (; rotten; rotten &= rotten - 1)
        times[__builtin_ctzll(rotten)] = 0;
}

static Status start_cells(Job *job, const CellGrid *grid, Spread *spread)
{
    OrangeField field = spread->field;
    for (size_t y = 0; y < field.rows; y++)
        for (size_t x = 0; x < field.cols; x += 64) {
            size_t first = y * field.cols + x, count = MIN(field.cols - x, 64U);
            uint64_t rotten = bitgrid_row(&grid->twos, y)[x / 64];
            start_word(spread->real_times + first, bitgrid_row(&grid->ones, y)[x / 64], rotten,
                       count);
            if (spread->flow)
                memset(spread->flow + first, FLOW_SOURCE, count);
            TRY(job_poll(job, 3 * count));
        }
    return STATUS_OK;
}

Status dijkstra_record_start(Job *job, const CellGrid *grid, const SpreadOptions *options,
                             Spread *spread)
{
    size_t size = field_size(spread->field);
    spread->real_times = job_alloc(job, size, sizeof *spread->real_times);
    if (!spread->real_times)
        return STATUS_NO_MEMORY;
    if (options->paths || options->flow || spread->nearest) {
        spread->flow = job_alloc(job, size, sizeof *spread->flow);
        if (!spread->flow)
            return STATUS_NO_MEMORY;
    }
    return start_cells(job, grid, spread);
}

/* Of up to 64 cells from `first` on, returns those that stay fresh. */
static uint64_t finish_word(Spread *spread, size_t first, size_t count, double until)
{
    double *times = spread->real_times + first, elapsed = spread->elapsed;
    uint64_t fresh = 0;
    for (size_t i = 0; i < count; i++) {
        if (time_is_within(times[i], until)) {
            elapsed = MAX(elapsed, times[i]);
            continue;
        }
        fresh |= UINT64_C(1) << i;
        spread->finished &= times[i] == INFINITY;
        times[i] = SPREAD_FRESH;
        if (spread->nearest)
            spread->nearest[first + i] = SPREAD_FRESH;
    }
    spread->elapsed = elapsed;
    return fresh;
}

static void finish_flow(const double *times, int8_t *flow, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int8_t way = (int8_t)(flow[i] & FLOW_SOURCE ? SPREAD_FRESH : flow[i] % NEIGHBORS_MAX);
        flow[i] = (int8_t)(times[i] < 0 ? (int8_t)times[i] : way);
    }
}

static Status finish_cells(Job *job, CellGrid *grid, double until, Spread *spread)
{
    OrangeField field = spread->field;
    spread->finished = true;
    for (size_t y = 0; y < field.rows; y++)
        for (size_t x = 0; x < field.cols; x += 64) {
            size_t first = y * field.cols + x, count = MIN(field.cols - x, 64U);
            uint64_t *ones = bitgrid_row(&grid->ones, y) + x / 64;
            uint64_t fresh = finish_word(spread, first, count, until);
            if (spread->flow)
                finish_flow(spread->real_times + first, spread->flow + first, count);
            spread->fresh += count_bits(fresh);
            spread->rotted += count_bits(*ones ^ fresh);
            bitgrid_row(&grid->twos, y)[x / 64] |= *ones ^ fresh;
            *ones = fresh;
            TRY(job_poll(job, 3 * count));
        }
    return STATUS_OK;
}

/* The time as written, rounded up. What rots at once is counted in the first minute. */
static double whole_minute(double time)
{
    if (time < 1 || time >= TIME_PLAIN_END)
        return MAX(time, 1);
    return (double)((int64_t)time + (time_millionths(time) > 0));
}

static Status count_timeline(Job *job, uint64_t rotten_at_first, Spread *spread)
{
    double length = spread->rotted ? whole_minute(spread->elapsed) : 0;
    if (length > TIMELINE_MAX)
        return job_fail(job, STATUS_UNSUPPORTED,
                        "The spread takes %.15g minutes, and a timeline holds at most %d.", length,
                        TIMELINE_MAX);
    spread->timeline_length = (size_t)length;
    spread->timeline = job_alloc_zeroed(job, spread->timeline_length, sizeof *spread->timeline);
    if (!spread->timeline)
        return STATUS_NO_MEMORY;
    if (!spread->rotted)
        return STATUS_OK;
    for (size_t i = 0; i < field_size(spread->field); i++) {
        if (spread->real_times[i] >= 0)
            spread->timeline[(size_t)whole_minute(spread->real_times[i]) - 1]++;
        TRY(job_poll(job, 4));
    }
    spread->timeline[0] -= (int32_t)rotten_at_first;
    return STATUS_OK;
}

Status dijkstra_record_finish(Job *job, CellGrid *grid, const SpreadOptions *options,
                              Spread *spread)
{
    uint64_t rotten_at_first = 0;
    TRY(bitgrid_count(job, &grid->twos, &rotten_at_first));
    /* A finite limit, because a cell that was never found has an infinite time. */
    TRY(finish_cells(job, grid, MIN(options->until, DBL_MAX / 2), spread));
    return options->timeline ? count_timeline(job, rotten_at_first, spread) : STATUS_OK;
}
