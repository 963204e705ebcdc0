/*
 * Tiles can run anything. HashLife needs a range of 1 and the plane, or a grid whose edges no cell
 * can reach in time. Where both can run they take turns, as Life's engines do: the tree is the
 * cells' home, and the tiles' copy is brought back to it for a change of engine and at the end.
 */
#include "core/life/engine/automaton_run.h"

#include "core/base/cause.h"
#include "core/life/engine/byte_tiles.h"
#include "core/life/engine/pieces.h"
#include "core/life/engine/turns.h"
#include "core/life/engine/universe.h"

#include <math.h>

/* On a grid, turns are taken for at most so many spans of at least so many generations. */
enum { CLEAR_SPANS_MAX = 1 << 10, LEAST_CLEARANCE = 256 };
enum { LEAST_TILES_STRIDE = 8 };

/* For each square of a tile's size that has cells. */
static const double TILES_ENTRY = 12e3, TILES_BYTES = 32e3, SURVEY_WORK = 300;
static const double LEAST_ENTRY = 5000, NODES_A_SQUARE = 16;

struct AutomatonRun {
    Surface surface;
    Cells *cells;
    ByteKernel *rule;
    Turns turns;
    HashLife *hashlife; /* Once it has had a turn. */
    ByteTiles *tiles;
    bool tiles_only; /* For the rest of the run. */
    unsigned clear_spans;
};

static void drop_tiles(Job *job, AutomatonRun *run)
{
    byte_tiles_free(job, run->tiles);
    run->tiles = NULL;
}

static Status need_tiles(Job *job, AutomatonRun *run)
{
    return run->tiles ? STATUS_OK
                      : byte_tiles_create(job, run->rule, &run->surface, run->cells, &run->tiles);
}

static Status need_hashlife(Job *job, AutomatonRun *run)
{
    if (run->hashlife)
        return STATUS_OK;
    TRY(byte_kernel_need_tree(job, run->rule));
    return hashlife_create(job, state_universe(run->rule, run->cells), &run->hashlife);
}

/* Without HashLife the store holds nothing worth keeping, so the cells get a new one. */
static Status copy_home(Job *job, AutomatonRun *run)
{
    if (run->hashlife) {
        Status status = byte_tiles_copy_to(job, run->tiles, run->cells);
        if (status != STATUS_NO_MEMORY)
            return status;
        TRY(hashlife_forget(job, run->hashlife));
        return byte_tiles_copy_to(job, run->tiles, run->cells);
    }
    Cells fresh;
    TRY(cells_create(job, LEAF_BYTES, &fresh));
    Status status = byte_tiles_copy_to(job, run->tiles, &fresh);
    cells_free(job, status == STATUS_OK ? run->cells : &fresh);
    if (status == STATUS_OK)
        *run->cells = fresh;
    return status;
}

static Status bring_home(Job *job, AutomatonRun *run)
{
    if (run->turns.home_elapsed != run->turns.elapsed)
        TRY(copy_home(job, run));
    run->turns.home_elapsed = run->turns.elapsed;
    return STATUS_OK;
}

/* Estimates what tiles would cost. `last` has just run, so its pace is known. */
static Status survey(Job *job, AutomatonRun *run, EngineChoice last)
{
    Choice *choice = &run->turns.choice;
    Wide count = 0;
    TRY(cells_count_squares(job, run->cells, run->rule->tile_level, &count));
    double squares = (double)MAX(count, 1), nodes = (double)tree_id_limit(run->cells->tree);
    choice->survey_work = fmin(squares, nodes) * SURVEY_WORK;
    choice->repetitive = nodes < NODES_A_SQUARE * squares;
    Standing *tiles = &choice->engines[ENGINE_TILES];
    if (last == ENGINE_TILES)
        choice->tiles_pace_a_square = tiles->pace / squares;
    tiles->pace = squares * choice->tiles_pace_a_square;
    bool fits = squares * TILES_BYTES <= (double)(job->memory_limit - job->memory_used);
    tiles->entry = fits ? LEAST_ENTRY + squares * TILES_ENTRY : INFINITY;
    return STATUS_OK;
}

static Status start_turn(Job *job, AutomatonRun *run)
{
    Turns *turns = &run->turns;
    if (turns_need_survey(turns))
        TRY(survey(job, run, ENGINE_HASHLIFE));
    TRY(turns_start_next(job, turns));
    if (turns->holder == ENGINE_TILES && turns->turn.engine != ENGINE_TILES) {
        TRY(bring_home(job, run));
        drop_tiles(job, run);
        TRY(survey(job, run, ENGINE_TILES));
    }
    turns_hand_over(turns);
    return STATUS_OK;
}

static Status run_tiles(Job *job, AutomatonRun *run)
{
    Turns *turns = &run->turns;
    TilesSlice slice;
    TRY(need_tiles(job, run));
    TRY(byte_tiles_advance(job, run->tiles, turns_tiles_stop(turns, LEAST_TILES_STRIDE),
                           turns_tiles_work(turns), &slice));
    turns->choice.engines[ENGINE_TILES].entry = LEAST_ENTRY + (double)slice.tiles * TILES_ENTRY;
    turns_record(turns, slice.generations, (double)slice.work + 1);
    return STATUS_OK;
}

static Status take_turn(Job *job, AutomatonRun *run)
{
    Turns *turns = &run->turns;
    if (turns->work_left <= 0)
        TRY(start_turn(job, run));
    if (turns->holder == ENGINE_TILES) {
        TRY(run_tiles(job, run));
    } else {
        TRY(need_hashlife(job, run));
        TRY(turns_run_hashlife(job, turns, run->hashlife));
    }
    return turns_remaining(turns) ? job_poll(job, 100) : bring_home(job, run);
}

static Status advance_in_turns(Job *job, AutomatonRun *run, uint64_t generations)
{
    Turns *turns = &run->turns;
    if (run->hashlife)
        TRY(hashlife_tidy(job, run->hashlife));
    turns_begin_advance(turns, generations);
    while (turns->home_elapsed < generations && run->cells->root != EMPTY_NODE) {
        Wide before = turns->elapsed;
        Status status = take_turn(job, run);
        if (status == STATUS_NO_MEMORY && turns_retreat(turns)) {
            drop_tiles(job, run);
            status = STATUS_OK;
        }
        progress_count_generations(&job->progress, turns->elapsed - before);
        TRY(status);
    }
    return STATUS_OK;
}

static Status advance_in_tiles(Job *job, AutomatonRun *run, uint64_t generations)
{
    if (run->hashlife)
        TRY(hashlife_forget(job, run->hashlife));
    hashlife_free(job, run->hashlife);
    run->hashlife = NULL;
    TRY(need_tiles(job, run));
    while (generations) {
        TilesSlice slice;
        TRY(byte_tiles_advance(job, run->tiles, generations, JOB_POLL_INTERVAL, &slice));
        progress_count_generations(&job->progress, slice.generations);
        generations -= slice.generations;
    }
    return copy_home(job, run);
}

/* How many of the generations can be run as if on the plane. 0 if too few are worth it. */
static Status find_clear_span(Job *job, AutomatonRun *run, uint64_t generations, uint64_t *span)
{
    *span = generations;
    if (run->surface.topology == TOPOLOGY_INFINITE || run->cells->root == EMPTY_NODE)
        return STATUS_OK;
    Rect bounds;
    TRY(cells_bounds(job, run->cells, &bounds));
    Wide clearance = box_clearance(surface_box(&run->surface), box_of(bounds));
    if (clearance < (run->turns.forced == ENGINE_HASHLIFE ? 1 : LEAST_CLEARANCE))
        *span = 0;
    else if (clearance < generations)
        *span = ++run->clear_spans > CLEAR_SPANS_MAX
                    ? 0
                    : UINT64_C(1) << (63 - __builtin_clzll((uint64_t)clearance));
    return STATUS_OK;
}

Status automaton_run_advance(Job *job, AutomatonRun *run, uint64_t generations)
{
    while (generations && !run->tiles_only) {
        uint64_t span = 0;
        TRY(find_clear_span(job, run, generations, &span));
        run->tiles_only = !span;
        if (span)
            TRY(advance_in_turns(job, run, span));
        generations -= span;
    }
    return generations ? advance_in_tiles(job, run, generations) : STATUS_OK;
}

static Status check_surface(Job *job, const Rule *rule, const Surface *surface)
{
    if (rule_has_b0(rule) && !surface_is_finite(surface)) {
        job_fail(job, STATUS_UNSUPPORTED,
                 "Rules with B0, under which empty space comes alive, are not supported on an "
                 "endless grid, which they would fill at once.");
        return job_because(job, CAUSE_B0_ON_PLANE);
    }
    if (rule->family != RULE_LARGER_THAN_LIFE || surface->topology == TOPOLOGY_INFINITE)
        return STATUS_OK;
    if (!surface_is_plain(surface))
        return job_fail(job, STATUS_UNSUPPORTED,
                        "Larger than Life runs on the plane, in a bounded grid and on a torus "
                        "without a shift. Other grids are not supported.");
    unsigned least = 2 * rule->larger.range;
    if (surface->topology == TOPOLOGY_TORUS &&
        MIN(surface->grid.width, surface->grid.height) < least)
        return job_fail(job, STATUS_INVALID,
                        "Larger than Life of range %u needs a torus of at least %u by %u cells.",
                        rule->larger.range, least, least);
    return STATUS_OK;
}

static Status prepare(Job *job, AutomatonRun *run, const Rule *rule, EngineChoice engine)
{
    TRY(byte_kernel_create(job, rule, &run->rule));
    size_t side = (size_t)1 << run->rule->tile_level;
    Choice choice = {
        .engines[ENGINE_DENSE] = {.entry = INFINITY, .barred = true},
        .engines[ENGINE_HASHLIFE].pace = INFINITY,
        .engines[ENGINE_STREAMLIFE] = {.entry = INFINITY, .barred = true},
        .tiles_pace_a_square = (double)byte_kernel_work(run->rule, side, side),
    };
    run->turns = turns_start(choice, engine);
    run->tiles_only = rule->family == RULE_LARGER_THAN_LIFE || rule_has_b0(rule) ||
                      engine == ENGINE_DENSE || engine == ENGINE_TILES;
    return STATUS_OK;
}

Status automaton_run_start(Job *job, const Rule *rule, const Surface *surface, Cells *cells,
                           EngineChoice engine, AutomatonRun **run)
{
    *run = NULL;
    TRY(check_surface(job, rule, surface));
    AutomatonRun *made = job_alloc(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    *made = (AutomatonRun){.surface = *surface, .cells = cells};
    Status status = prepare(job, made, rule, engine);
    if (status == STATUS_OK)
        *run = made;
    else
        automaton_run_free(job, made);
    return status;
}

void automaton_run_free(Job *job, AutomatonRun *run)
{
    if (run) {
        drop_tiles(job, run);
        hashlife_free(job, run->hashlife);
        byte_kernel_free(job, run->rule);
    }
    job_free(job, run);
}
