#include "tests/bench/textbook_astar.h"

#include "tests/bench/bench.h"
#include "tests/bench/textbook_heap.h"

#include <math.h>
#include <stdlib.h>

/* It holds for the search whose number is `visit`, so that no search has to clear the map. */
typedef struct {
    double time;
    unsigned visit;
    bool is_closed;
} Node;

struct TextbookAstar {
    const double *costs;
    int rows, cols;
    Node *nodes;
    Heap heap;
    unsigned visit;
};

TextbookAstar *textbook_astar_create(const double *costs, int rows, int cols)
{
    size_t size = (size_t)rows * (size_t)cols;
    TextbookAstar *search = malloc(sizeof *search);
    Node *nodes = calloc(size, sizeof *nodes);
    /* A cell has eight neighbours to push it, but each pair pushes only one way. */
    Entry *entries = malloc((4 * size + 1) * sizeof *entries);
    if (!search || !nodes || !entries)
        bench_fail("the textbook's A* does not fit in memory");
    *search = (TextbookAstar){costs, rows, cols, nodes, {entries, 0}, 0};
    return search;
}

void textbook_astar_free(TextbookAstar *search)
{
    free(search->nodes);
    free(search->heap.entries);
    free(search);
}

static double octile(int rows, int cols)
{
    return MAX(rows, cols) + (M_SQRT2 - 1) * MIN(rows, cols);
}

static void expand(TextbookAstar *search, Entry from, int goal_row, int goal_col)
{
    const double *costs = search->costs;
    int cols = search->cols, here = from.row * cols + from.col;
    for (int row = MAX(from.row - 1, 0); row <= MIN(from.row + 1, search->rows - 1); row++)
        for (int col = MAX(from.col - 1, 0); col <= MIN(from.col + 1, cols - 1); col++) {
            int there = row * cols + col;
            if (costs[there] == 0 || costs[from.row * cols + col] == 0 ||
                costs[row * cols + from.col] == 0)
                continue;
            double length = row != from.row && col != from.col ? M_SQRT2 : 1;
            double time = search->nodes[here].time + (costs[here] + costs[there]) / 2 * length;
            Node *node = &search->nodes[there];
            if (node->visit == search->visit && (node->is_closed || time >= node->time))
                continue;
            *node = (Node){time, search->visit, false};
            double rest = octile(abs(row - goal_row), abs(col - goal_col));
            push(&search->heap, (Entry){time + rest, row, col});
        }
}

double textbook_astar(TextbookAstar *search, int start, int goal)
{
    int cols = search->cols;
    search->nodes[start] = (Node){0, ++search->visit, false};
    search->heap.count = 0;
    push(&search->heap, (Entry){0, start / cols, start % cols});
    while (search->heap.count > 0) {
        Entry from = pop(&search->heap);
        Node *node = &search->nodes[from.row * cols + from.col];
        if (node == &search->nodes[goal])
            return node->time;
        if (!node->is_closed) {
            node->is_closed = true;
            expand(search, from, goal / cols, goal % cols);
        }
    }
    return INFINITY;
}
