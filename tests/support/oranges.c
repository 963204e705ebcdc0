#include "tests/support/oranges.h"

#include <stdlib.h>

static void *zeroed(size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    if (!block)
        abort();
    return block;
}

static Oranges empty_grid(size_t rows, size_t cols)
{
    return (Oranges){zeroed(rows * cols, 1), rows, cols};
}

Oranges oranges_random(Random *random, size_t rows, size_t cols, double empty, double rotten)
{
    Oranges oranges = empty_grid(rows, cols);
    for (size_t i = 0; i < rows * cols; i++)
        if (!random_chance(random, empty))
            oranges.cells[i] =
                random_chance(random, rotten / (1 - empty)) ? ORANGE_ROTTEN : ORANGE_FRESH;
    return oranges;
}

Oranges oranges_serpentine(size_t rows, size_t cols, bool upright)
{
    Oranges oranges = empty_grid(rows, cols);
    size_t last = (upright ? rows : cols) - 1;
    for (size_t row = 0; row < rows; row++)
        for (size_t col = 0; col < cols; col++) {
            size_t lane = upright ? col : row, along = upright ? row : col;
            if (lane % 2 == 0 || along == (lane % 4 == 1 ? last : 0))
                *oranges_at(&oranges, row, col) = ORANGE_FRESH;
        }
    return oranges;
}

/* Lists the rooms two cells away that have not been dug yet. */
static size_t list_undug(const Oranges *oranges, size_t room, size_t rooms[static 4])
{
    size_t cols = oranges->cols, row = room / cols, col = room % cols, count = 0;
    const bool inside[] = {row >= 2, row + 2 < oranges->rows, col >= 2, col + 2 < cols};
    const size_t next[] = {room - 2 * cols, room + 2 * cols, room - 2, room + 2};
    for (size_t i = 0; i < 4; i++)
        if (inside[i] && oranges->cells[next[i]] == ORANGE_NONE)
            rooms[count++] = next[i];
    return count;
}

/* Digs depth first, which makes long corridors with few forks. */
Oranges oranges_maze(Random *random, size_t rows, size_t cols)
{
    Oranges oranges = empty_grid(rows, cols);
    size_t *trail = zeroed((rows / 2 + 1) * (cols / 2 + 1), sizeof *trail);
    oranges.cells[0] = ORANGE_FRESH;
    for (size_t depth = 1; depth > 0;) {
        size_t room = trail[depth - 1], rooms[4];
        size_t count = list_undug(&oranges, room, rooms);
        if (count == 0) {
            depth--;
            continue;
        }
        size_t next = trail[depth++] = rooms[random_below(random, count)];
        oranges.cells[next] = oranges.cells[(room + next) / 2] = ORANGE_FRESH;
    }
    free(trail);
    return oranges;
}

void oranges_free(Oranges *oranges)
{
    free(oranges->cells);
    *oranges = (Oranges){0};
}

Status oranges_pack(Job *job, const Oranges *oranges, CellGrid *grid)
{
    *grid = (CellGrid){0};
    TRY(bitgrid_init(job, &grid->ones, oranges->cols, oranges->rows));
    Status status = bitgrid_init(job, &grid->twos, oranges->cols, oranges->rows);
    if (status != STATUS_OK) {
        cellgrid_free(job, grid);
        return status;
    }
    for (size_t row = 0; row < oranges->rows; row++)
        for (size_t col = 0; col < oranges->cols; col++) {
            uint8_t cell = *oranges_at(oranges, row, col);
            if (cell != ORANGE_NONE)
                bitgrid_set(cell == ORANGE_FRESH ? &grid->ones : &grid->twos, col, row);
        }
    return STATUS_OK;
}
