#include "tests/unit/oranges/plain_dijkstra.h"

#include <stdio.h>
#include <stdlib.h>

/* The index of the cell, or -1 if there is no orange. */
static long orange_at(const Setup *setup, long row, long col)
{
    long rows = (long)setup->oranges.rows, cols = (long)setup->oranges.cols;
    if (!setup->options.moves.adjacency.torus && (row < 0 || row >= rows || col < 0 || col >= cols))
        return -1;
    long cell = (row + rows) % rows * cols + (col + cols) % cols;
    return setup->oranges.cells[cell] == ORANGE_NONE ? -1 : cell;
}

static const int downs[] = {-1, -1, 0, 1, 1, 1, 0, -1}, rights[] = {0, 1, 1, 1, 0, -1, -1, -1};

Offset plain_centre(HexLayout hex, long row, long col)
{
    double x = (double)col, y = (double)row, pitch = sqrt(3) / 2;
    double odd_row = (double)labs(row % 2) / 2, odd_col = (double)labs(col % 2) / 2;
    const Offset centres[] = {[HEX_NONE] = {x, y},
                              [HEX_ODD_R] = {x + odd_row, y * pitch},
                              [HEX_EVEN_R] = {x - odd_row, y * pitch},
                              [HEX_ODD_Q] = {x * pitch, y + odd_col},
                              [HEX_EVEN_Q] = {x * pitch, y - odd_col}};
    return centres[hex];
}

Offset plain_step_offset(const Setup *setup, size_t from, int direction)
{
    HexLayout hex = setup->options.moves.adjacency.hex;
    long row = (long)(from / setup->oranges.cols), col = (long)(from % setup->oranges.cols);
    Offset here = plain_centre(hex, row, col);
    Offset there = plain_centre(hex, row + downs[direction], col + rights[direction]);
    return (Offset){there.east - here.east, there.south - here.south};
}

static bool is_neighbor(const Setup *setup, size_t from, int direction)
{
    Adjacency adjacency = setup->options.moves.adjacency;
    Offset step = plain_step_offset(setup, from, direction);
    return adjacency.diagonal || step.east * step.east + step.south * step.south < 1.01;
}

static double length_of(const Setup *setup, long row, long down, long right)
{
    const Moves *moves = &setup->options.moves;
    if (moves->adjacency.hex)
        return 1;
    if (setup->by_row) {
        StepLengths lengths = setup->by_row[MAX(row, row + down)];
        return !down ? lengths.horizontal : right ? lengths.diagonal : lengths.vertical;
    }
    double width = moves->unit == UNIT_MAP ? SETUP_CELL_WIDTH : 1;
    double height = setup->costs || moves->unit == UNIT_MAP ? width * setup->cell_height : 0;
    double diagonal = MAX(moves->diagonal_length, 1);
    if (down && right)
        return height ? sqrt(width * width + height * height) * (diagonal / M_SQRT2)
                      : width * diagonal;
    return down && height ? height : width;
}

bool plain_step(const Setup *setup, size_t from, int direction, size_t *to, double *time)
{
    const SpreadOptions *options = &setup->options;
    long row = (long)(from / setup->oranges.cols), col = (long)(from % setup->oranges.cols);
    long down = downs[direction], right = rights[direction];
    long cell = orange_at(setup, row + down, col + right);
    int sides =
        (orange_at(setup, row + down, col) >= 0) + (orange_at(setup, row, col + right) >= 0);
    bool is_diagonal = down && right;
    if (cell < 0 || !is_neighbor(setup, from, direction) ||
        (is_diagonal && sides < options->moves.adjacency.sides_needed))
        return false;
    *to = (size_t)cell;
    const double *costs = setup->costs;
    *time = !costs                             ? 1
            : options->moves.step == STEP_MEAN ? (costs[from] + costs[cell]) / 2
                                               : costs[cell];
    *time *= length_of(setup, row, down, right);
    return true;
}

static bool is_tie(double a, double b)
{
    return fabs(a - b) <= MIN(1e-14 * a, 1e-8);
}

/* Returns how many there are. The caller frees the list. */
static size_t list_sources(const Setup *setup, size_t size, Source **list)
{
    size_t count = setup->options.source_count, cols = setup->oranges.cols;
    Source *sources = *list = calloc(size + count + 1, sizeof *sources);
    for (size_t i = 0; i < count; i++)
        sources[i] = setup->options.sources[i];
    for (size_t i = 0; i < size; i++)
        if (setup->oranges.cells[i] == ORANGE_ROTTEN)
            sources[count++].place = (Place){(uint32_t)(i / cols), (uint32_t)(i % cols)};
    return count;
}

static size_t cell_of(const Setup *setup, Source source)
{
    return source.place.row * setup->oranges.cols + source.place.col;
}

/* `size` if none is left. */
static size_t earliest(const double *times, const bool *is_final, size_t size)
{
    size_t best = size;
    for (size_t i = 0; i < size; i++)
        if (!is_final[i] && times[i] != INFINITY && (best == size || times[i] < times[best]))
            best = i;
    return best;
}

static void find_times(const Setup *setup, size_t size, double *times)
{
    bool *is_final = calloc(size + 1, sizeof *is_final);
    for (size_t from; (from = earliest(times, is_final, size)) < size;) {
        is_final[from] = true;
        for (int direction = 0; direction < 8; direction++) {
            size_t to = 0;
            double time = 0;
            if (plain_step(setup, from, direction, &to, &time))
                times[to] = MIN(times[to], times[from] + time);
        }
    }
    free(is_final);
}

/* One sweep of the tie rules as they are stated. Tells whether it found a better way to a cell. */
static bool improve_ways(const Setup *setup, size_t size, PlainTimes *plain)
{
    bool improved = false;
    for (size_t from = 0; from < size; from++)
        for (int direction = 0; plain->nearest[from] != INT32_MAX && direction < 8; direction++) {
            size_t to = 0, steps = plain->steps[from] + 1;
            int32_t source = plain->nearest[from];
            double time = 0;
            if (!plain_step(setup, from, direction, &to, &time) || plain->steps[to] == 0 ||
                !is_tie(plain->times[from] + time, plain->times[to]))
                continue;
            if (source < plain->nearest[to] ||
                (source == plain->nearest[to] && steps < plain->steps[to])) {
                plain->nearest[to] = source;
                plain->steps[to] = steps;
                improved = true;
            }
        }
    return improved;
}

static double as_written(double time)
{
    char text[400];
    snprintf(text, sizeof text, time < 1 ? "%.7g" : "%.6f", time);
    return strtod(text, NULL);
}

PlainTimes plain_dijkstra(const Setup *setup)
{
    size_t size = setup->oranges.rows * setup->oranges.cols;
    PlainTimes plain = {calloc(size + 1, sizeof(double)), calloc(size + 1, sizeof(int32_t)),
                        calloc(size + 1, sizeof(size_t)), true};
    for (size_t i = 0; i < size; i++) {
        plain.times[i] = INFINITY;
        plain.nearest[i] = INT32_MAX;
        plain.steps[i] = SIZE_MAX;
    }
    Source *sources = NULL;
    size_t count = list_sources(setup, size, &sources);
    for (size_t i = 0; i < count; i++) {
        size_t cell = cell_of(setup, sources[i]);
        plain.times[cell] = MIN(plain.times[cell], sources[i].minute);
    }
    find_times(setup, size, plain.times);
    for (size_t i = count; i-- > 0;) {
        size_t cell = cell_of(setup, sources[i]);
        if (is_tie(sources[i].minute, plain.times[cell])) {
            plain.nearest[cell] = (int32_t)i;
            plain.steps[cell] = 0;
        }
    }
    free(sources);
    while (improve_ways(setup, size, &plain)) {
    }

    for (size_t i = 0; i < size; i++) {
        bool is_found = plain.times[i] != INFINITY;
        if (is_found && as_written(plain.times[i]) <= setup->options.until)
            continue;
        plain.finished &= !is_found;
        plain.times[i] = plain.nearest[i] =
            setup->oranges.cells[i] == ORANGE_NONE ? SPREAD_EMPTY : SPREAD_FRESH;
    }
    return plain;
}
