/*
 * Forces each Life engine, as no request can, and runs it on a worker with the real allocator.
 * Resident memory must stay within the budget, and the kernels' frames must fit the workers'
 * stacks, as they would not fit musl's default. The load test runs this too, on the usual libc.
 */
#include "core/format/rule/rule_text.h"
#include "core/life/engine/run.h"
#include "server/runtime/memory.h"
#include "server/runtime/workers.h"
#include "tests/support/random.h"

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 2048, AMPLE_BUDGET = 256 << 20, SETTLED_AT = 1103, SETTLED_POPULATION = 116 };
enum { SOUP_SIDE = 1024, TIGHT_BUDGET = 16 << 20, CODE_AND_STACKS = 3 << 20, POLLS = 600 };

typedef struct Trial Trial;
typedef Status Work(Job *job, Pattern *pattern, Trial *trial);

struct Trial {
    Wide population;
    Task task;
    Account account;
    Work *work;
    const char *rule;
    EngineChoice engine;
    unsigned polls_left; /* Or 0, for no limit. */
    Status status;
};

static void *resize(void *trial, void *block, size_t old_size, size_t new_size)
{
    return memory_resize(&((Trial *)trial)->account, block, old_size, new_size);
}

static bool should_stop(void *context)
{
    Trial *trial = context;
    return trial->polls_left && --trial->polls_left == 0;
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

static Status run_endless_soup(Job *job, Pattern *pattern, Trial *trial)
{
    RuleSpec spec;
    TRY(rule_text_read(job, text_of(trial->rule), &spec));
    pattern->rule = spec.rule;
    BitGrid board;
    TRY(bitgrid_init(job, &board, SOUP_SIDE, SOUP_SIDE));
    Random random = {1};
    for (size_t i = 0; i < SOUP_SIDE * SOUP_SIDE / 8; i++)
        bitgrid_set(&board, random_below(&random, SOUP_SIDE), random_below(&random, SOUP_SIDE));
    pattern->cells = cells_of_board(board, (Point){0, 0});
    trial->polls_left = POLLS;
    return run_once(job, pattern, trial->engine, GENERATIONS_MAX);
}

static void run(void *argument)
{
    static const JobHost host = {.resize = resize,
                                 .should_stop = should_stop,
                                 .threads = workers_available,
                                 .parallel_for = workers_parallel_for};
    Trial *trial = argument;
    Job job;
    job_init(&job, &host, trial, memory_ceiling());
    Pattern pattern = {.rule = *rule_conway(), .surface.topology = TOPOLOGY_INFINITE};
    trial->status = trial->work(&job, &pattern, trial);
    pattern_free(&job, &pattern);
}

static void do_nothing(void *unused)
{
    (void)unused;
}

static bool run_all(Trial *trials, size_t count, Work *work)
{
    bool started = workers_start(2, count);
    for (Trial *trial = trials; started && trial < trials + count; trial++) {
        trial->work = work;
        trial->task = (Task){.run = run, .done = do_nothing, .argument = trial};
        started = workers_submit(&trial->task);
    }
    workers_stop();
    return started && memory_in_use() == 0;
}

/* Not from getrusage(), which also counts the process that started this one. */
static size_t peak_resident_memory(void)
{
    size_t kilobytes = 0;
    FILE *status = fopen("/proc/self/status", "re");
    for (char line[256]; status && fgets(line, sizeof line, status);)
        if (text_starts_with(text_of(line), "VmHWM:"))
            kilobytes = strtoul(line + sizeof "VmHWM:", NULL, 10);
    if (status)
        fclose(status);
    return kilobytes * 1024;
}

static bool engines_keep_the_budget(void)
{
    Trial trials[] = {{.engine = ENGINE_TILES, .rule = "R2,C0,M0,S1..3,B2..3,NM"},
                      {.engine = ENGINE_TILES, .rule = "B2/S"},
                      {.engine = ENGINE_DENSE, .rule = "B2/S"},
                      {.engine = ENGINE_HASHLIFE, .rule = "B2/S"},
                      {.engine = ENGINE_HASHLIFE, .rule = "B2/S/3"},
                      {.engine = ENGINE_STREAMLIFE, .rule = "B34/S34"}};
    memory_init(TIGHT_BUDGET);
    size_t before = peak_resident_memory();
    bool passed = run_all(trials, COUNT_OF(trials), run_endless_soup);
    for (size_t i = 0; i < COUNT_OF(trials); i++)
        passed &= trials[i].status == STATUS_NO_MEMORY || trials[i].status == STATUS_STOPPED;
    size_t taken = peak_resident_memory() - before;
    return passed && taken > TIGHT_BUDGET / 2 && taken <= TIGHT_BUDGET + CODE_AND_STACKS;
}

static bool engines_are_right(void)
{
    Trial trials[] = {{.engine = ENGINE_DENSE},
                      {.engine = ENGINE_TILES},
                      {.engine = ENGINE_HASHLIFE},
                      {.engine = ENGINE_STREAMLIFE}};
    memory_init(AMPLE_BUDGET);
    bool passed = run_all(trials, COUNT_OF(trials), run_r_pentomino);
    for (size_t i = 0; i < COUNT_OF(trials); i++)
        passed &= trials[i].status == STATUS_OK && trials[i].population == SETTLED_POPULATION;
    return passed;
}

int main(void)
{
    /* The budget comes first, since the peak never falls. */
    const char *failure = !engines_keep_the_budget() ? "The engines failed under a tight budget."
                          : !engines_are_right()     ? "An engine failed on a worker."
                                                     : NULL;
    if (failure)
        fprintf(stderr, "%s\n", failure);
    return failure ? EXIT_FAILURE : EXIT_SUCCESS;
}
