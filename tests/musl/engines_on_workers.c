/* Runs each Life engine on a worker. The kernels' frames would overflow musl's default stack. */
#include "core/life/engine/run.h"
#include "server/runtime/memory.h"
#include "server/runtime/workers.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 2048, BUDGET = 256 << 20, SETTLED_AT = 1103, SETTLED_POPULATION = 116 };

typedef struct {
    Wide population;
    Task task;
    Account account;
    EngineChoice engine;
    Status status;
} Trial;

static void *resize(void *account, void *block, size_t old_size, size_t new_size)
{
    return memory_resize(account, block, old_size, new_size);
}

static bool never_stop(void *unused)
{
    (void)unused;
    return false;
}

static Status run_r_pentomino(Job *job, Pattern *pattern, Trial *trial)
{
    static const Point cells[] = {{1, 0}, {2, 0}, {0, 1}, {1, 1}, {1, 2}};
    BitGrid board;
    TRY(bitgrid_init(job, &board, SIDE, SIDE));
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        bitgrid_set(&board, SIDE / 2 + (size_t)cells[i].x, SIDE / 2 + (size_t)cells[i].y);
    pattern->cells = cells_of_board(board, (Point){0, 0});
    TRY(run_once(job, pattern, trial->engine, SETTLED_AT));
    return cells_population(job, &pattern->cells, &trial->population);
}

static void run(void *argument)
{
    static const JobHost host = {.resize = resize,
                                 .should_stop = never_stop,
                                 .threads = workers_available,
                                 .parallel_for = workers_parallel_for};
    Trial *trial = argument;
    Job job;
    job_init(&job, &host, &trial->account, BUDGET);
    Pattern pattern = {.rule = *rule_conway(), .surface.topology = TOPOLOGY_INFINITE};
    if (trial->engine == ENGINE_DENSE)
        pattern.surface = (Surface){.topology = TOPOLOGY_BOUNDED, .grid = {-400, -400, 800, 800}};
    trial->status = run_r_pentomino(&job, &pattern, trial);
    pattern_free(&job, &pattern);
}

static void do_nothing(void *unused)
{
    (void)unused;
}

int main(void)
{
    Trial trials[] = {{.engine = ENGINE_DENSE},
                      {.engine = ENGINE_TILES},
                      {.engine = ENGINE_HASHLIFE},
                      {.engine = ENGINE_STREAMLIFE}};
    memory_init(BUDGET);
    bool passed = workers_start(2, COUNT_OF(trials));
    for (size_t i = 0; passed && i < COUNT_OF(trials); i++) {
        trials[i].task = (Task){.run = run, .done = do_nothing, .argument = &trials[i]};
        passed = workers_submit(&trials[i].task);
    }
    workers_stop();
    for (size_t i = 0; i < COUNT_OF(trials); i++)
        passed &= trials[i].status == STATUS_OK && trials[i].population == SETTLED_POPULATION;
    if (passed && memory_in_use() == 0)
        return EXIT_SUCCESS;
    fputs("An engine failed on a worker.\n", stderr);
    return EXIT_FAILURE;
}
