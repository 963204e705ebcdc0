#include "core/life/analysis/shape.h"

#include "core/base/word.h"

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

Wide shape_cost(Wide population, Rect bounds)
{
    return COST_OF_A_CALL +
           (suits_a_board(population, bounds) ? board_cost(bounds) : population * COST_OF_A_CELL);
}

static Status add_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    (void)state;
    Shape *shape = context;
    int64_t run[] = {start.x - shape->bounds.x, start.y - shape->bounds.y, length};
    return buffer_append(job, &shape->runs, run, sizeof run);
}

Status shape_take(Job *job, const Cells *cells, Wide limit, Shape *shape, Wide *cost)
{
    *shape = (Shape){0};
    Wide population = 0;
    TRY(cells_population(job, cells, &population));
    TRY(cells_bounds(job, cells, &shape->bounds));
    *cost = shape_cost(population, shape->bounds);
    if (*cost > limit || population == 0)
        return STATUS_OK;
    if (suits_a_board(population, shape->bounds))
        return cells_to_board(job, cells, shape->bounds, &shape->board);
    return cells_visit_runs(job, cells, shape->bounds, add_run, shape);
}

void shape_free(Job *job, Shape *shape)
{
    bitgrid_free(job, &shape->board);
    buffer_free(job, &shape->runs);
}

static Text content(const Shape *shape)
{
    const BitGrid *board = &shape->board;
    if (!board->words)
        return buffer_text(&shape->runs);
    return (Text){(const char *)board->words, board->stride * board->height * sizeof *board->words};
}

static uint64_t mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0x9E3779B97F4A7C15;
    state = (state ^ state >> 32) * 0xBF58476D1CE4E5B9;
    return state ^ state >> 29;
}

Status shape_hash(Job *job, const Shape *shape, bool with_place, uint64_t *hash)
{
    enum { BYTES_PER_POLL = 1 << 16 };
    Text bytes = content(shape);
    uint64_t state = mix(1, (uint64_t)shape->bounds.width);
    if (with_place)
        state = mix(mix(state, (uint64_t)shape->bounds.x), (uint64_t)shape->bounds.y);
    for (size_t start = 0; start < bytes.length; start += BYTES_PER_POLL) {
        size_t end = MIN(start + BYTES_PER_POLL, bytes.length);
        for (size_t i = start; i < end; i += sizeof(uint64_t))
            state = mix(state, load_word(bytes.bytes + i));
        TRY(job_poll(job, (end - start) / 4));
    }
    *hash = state;
    return STATUS_OK;
}

bool shape_equals(const Shape *a, const Shape *b)
{
    Text first = content(a), second = content(b);
    return a->bounds.width == b->bounds.width && a->bounds.height == b->bounds.height &&
           !a->board.words == !b->board.words && first.length == second.length &&
           memcmp(first.bytes, second.bytes, first.length) == 0;
}
