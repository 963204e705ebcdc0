#include "core/oranges/search/path.h"
#include "tests/support/test_job.h"
#include "tests/unit/oranges/plain_queue.h"

/* A walk whose nth cell rots in minute n is one of the least length. */
static bool is_least_walk(const Oranges *oranges, GridGraph graph, const PlainSpread *plain,
                          const Place *path, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (plain->times[graph_index(graph, path[i])] != (int32_t)i ||
            (i > 0 && !plain_cells_touch(oranges, graph.adjacency, path[i - 1], path[i])))
            return false;
    return true;
}

static void check_path(Job *job, const Oranges *oranges, const Spread *spread,
                       const PlainSpread *plain, Place target)
{
    GridGraph graph = spread->graph;
    size_t end = graph_index(graph, target), length = 0;
    assert_ok(job, path_measure(job, spread, target, &length));
    if (length != (size_t)MAX(plain->times[end] + 1, 0))
        ck_abort_msg("the path to %u:%u has %zu cells", target.row, target.col, length);
    Place *path = job_alloc(job, length, sizeof *path);
    assert_ok(job, path_trace(job, spread, target, length, path));
    if (length && (!is_least_walk(oranges, graph, plain, path, length) ||
                   graph_index(graph, path[length - 1]) != end ||
                   plain->nearest[graph_index(graph, path[0])] != plain->nearest[end]))
        ck_abort_msg("the path to %u:%u is wrong", target.row, target.col);
    job_free(job, path);
}

TEST_EACH(paths_are_least_walks_from_the_nearest_source, ADJACENCIES)
{
    Job *job = test_job();
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 80; round++) {
        Oranges oranges = any_oranges(&random);
        SpreadOptions options = {.moves.adjacency = nth_adjacency(_i),
                                 .until = round % 4 ? SPREAD_FOREVER : 9,
                                 .paths = true};
        PlainSpread plain = plain_spread(&oranges, options.moves.adjacency, options.until);
        Terrain terrain = {0};
        Spread spread;
        assert_ok(job, oranges_pack(job, &oranges, &terrain.cells));
        assert_ok(job, spread_run(job, &terrain, options, &spread));
        for (int i = 0; i < 20; i++) {
            Place target = {(uint32_t)random_below(&random, oranges.rows),
                            (uint32_t)random_below(&random, oranges.cols)};
            check_path(job, &oranges, &spread, &plain, target);
        }
        spread_free(job, &spread);
        terrain_free(job, &terrain);
        plain_spread_free(&plain);
        oranges_free(&oranges);
    }
}
