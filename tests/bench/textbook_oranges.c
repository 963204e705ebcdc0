#include "tests/bench/textbook_oranges.h"

#include "tests/bench/bench.h"

#include <stdlib.h>

enum { EMPTY, FRESH, ROTTEN };

typedef struct {
    int row, col;
} Cell;

static const Cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

TextbookSpread textbook_oranges(uint8_t *grid, int rows, int cols, int32_t *times)
{
    Cell *queue = malloc(((size_t)rows * cols + 1) * sizeof *queue);
    if (!queue)
        bench_fail("the textbook's queue does not fit in memory");
    size_t head = 0, tail = 0;
    int fresh = 0, elapsed = 0;
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            int cell = grid[row * cols + col];
            fresh += cell == FRESH;
            if (cell == ROTTEN)
                queue[tail++] = (Cell){row, col};
            if (times)
                times[row * cols + col] = cell - ROTTEN;
        }

    size_t sources = tail;
    while (head < tail) {
        size_t end = tail;
        for (; head < end; head++) {
            Cell from = queue[head];
            for (size_t i = 0; i < COUNT_OF(steps); i++) {
                int row = from.row + steps[i].row, col = from.col + steps[i].col;
                if (row < 0 || row >= rows || col < 0 || col >= cols ||
                    grid[row * cols + col] != FRESH)
                    continue;
                grid[row * cols + col] = ROTTEN;
                queue[tail++] = (Cell){row, col};
                if (times)
                    times[row * cols + col] = elapsed + 1;
            }
        }
        elapsed += tail > end;
    }
    free(queue);
    int rotted = (int)(tail - sources);
    return (TextbookSpread){fresh > rotted ? -1 : elapsed, elapsed, rotted, fresh - rotted};
}
