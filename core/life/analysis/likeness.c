#include "core/life/analysis/likeness.h"

#include <string.h>

enum { COST_OF_A_CALL = 20000, COST_OF_A_WORD = 10, COST_OF_A_CELL = 100 };

static Wide board_cost(Rect bounds)
{
    return ((Wide)bounds.width + 63) / 64 * bounds.height * COST_OF_A_WORD;
}

static bool suits_a_board(Wide population, Rect bounds)
{
    return board_cost(bounds) / COST_OF_A_CELL <= population;
}

Wide likeness_cost(Wide population, Rect bounds)
{
    return COST_OF_A_CALL +
           (suits_a_board(population, bounds) ? board_cost(bounds) : population * COST_OF_A_CELL);
}

static Status add_run(Job *job, void *context, Point start, int64_t length)
{
    Likeness *likeness = context;
    int64_t run[] = {start.x - likeness->bounds.x, start.y - likeness->bounds.y, length};
    return buffer_append(job, &likeness->runs, run, sizeof run);
}

Status likeness_take(Job *job, const Cells *cells, Wide limit, Likeness *likeness, Wide *cost)
{
    *likeness = (Likeness){0};
    Wide population = 0;
    TRY(cells_population(job, cells, &population));
    TRY(cells_bounds(job, cells, &likeness->bounds));
    *cost = likeness_cost(population, likeness->bounds);
    if (*cost > limit || population == 0)
        return STATUS_OK;
    if (suits_a_board(population, likeness->bounds))
        return cells_to_board(job, cells, likeness->bounds, &likeness->board);
    return cells_visit_runs(job, cells, likeness->bounds, add_run, likeness);
}

void likeness_free(Job *job, Likeness *likeness)
{
    bitgrid_free(job, &likeness->board);
    buffer_free(job, &likeness->runs);
}

static Text content(const Likeness *likeness)
{
    const BitGrid *board = &likeness->board;
    if (!board->words)
        return buffer_text(&likeness->runs);
    return (Text){(const char *)board->words, board->stride * board->height * sizeof *board->words};
}

static uint64_t mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0x9E3779B97F4A7C15;
    state = (state ^ state >> 32) * 0xBF58476D1CE4E5B9;
    return state ^ state >> 29;
}

Status likeness_hash(Job *job, const Likeness *likeness, bool with_place, uint64_t *hash)
{
    enum { BYTES_PER_POLL = 1 << 16 };
    Text bytes = content(likeness);
    uint64_t state = mix(1, (uint64_t)likeness->bounds.width);
    if (with_place)
        state = mix(mix(state, (uint64_t)likeness->bounds.x), (uint64_t)likeness->bounds.y);
    for (size_t start = 0; start < bytes.length; start += BYTES_PER_POLL) {
        size_t end = MIN(start + BYTES_PER_POLL, bytes.length);
        for (size_t i = start; i < end; i += sizeof(uint64_t)) {
            uint64_t word;
            memcpy(&word, bytes.bytes + i, sizeof word);
            state = mix(state, word);
        }
        TRY(job_poll(job, (end - start) / 4));
    }
    *hash = state;
    return STATUS_OK;
}

bool likeness_equals(const Likeness *a, const Likeness *b)
{
    Text first = content(a), second = content(b);
    return a->bounds.width == b->bounds.width && a->bounds.height == b->bounds.height &&
           !a->board.words == !b->board.words && first.length == second.length &&
           memcmp(first.bytes, second.bytes, first.length) == 0;
}
