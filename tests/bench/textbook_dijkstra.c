#include "tests/bench/textbook_dijkstra.h"

#include "tests/bench/bench.h"
#include "tests/bench/textbook_heap.h"

#include <math.h>
#include <stdlib.h>

void textbook_dijkstra(const double *costs, int side, int source, double *times)
{
    static const struct {
        int row, col;
        double length;
    } steps[] = {{-1, 0, 1},        {1, 0, 1},        {0, -1, 1},       {0, 1, 1},
                 {-1, -1, M_SQRT2}, {-1, 1, M_SQRT2}, {1, -1, M_SQRT2}, {1, 1, M_SQRT2}};
    /* A cell has eight neighbours to push it, but each pair pushes only one way. */
    Heap heap = {malloc(((size_t)side * side * 4 + 1) * sizeof(Entry)), 0};
    if (!heap.entries)
        bench_fail("the textbook's heap does not fit in memory");
    for (int i = 0; i < side * side; i++)
        times[i] = INFINITY;
    times[source] = 0;
    push(&heap, (Entry){0, source / side, source % side});
    while (heap.count > 0) {
        Entry from = pop(&heap);
        int here = from.row * side + from.col;
        if (from.time > times[here])
            continue;
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            int row = from.row + steps[i].row, col = from.col + steps[i].col;
            if (row < 0 || row >= side || col < 0 || col >= side)
                continue;
            double time = from.time + (costs[here] + costs[row * side + col]) / 2 * steps[i].length;
            if (time < times[row * side + col]) {
                times[row * side + col] = time;
                push(&heap, (Entry){time, row, col});
            }
        }
    }
    free(heap.entries);
}
