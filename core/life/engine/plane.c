/*
 * The tree is the cells' home, and HashLife and StreamLife work there. The other two engines take a
 * copy, which runs ahead of the tree and is brought home for a change of engine and at the end of
 * an advance. If an engine outgrows the memory, the run goes back to HashLife and does without it.
 */
#include "core/life/engine/plane.h"

#include "core/life/engine/dense.h"
#include "core/life/engine/drift.h"
#include "core/life/engine/streamlife.h"
#include "core/life/engine/tiles.h"
#include "core/life/engine/turns.h"
#include "core/life/engine/walled.h"

struct Plane {
    const Kernel *kernel;
    Cells *cells;
    bool has_walls;
    Box room; /* Where cells may live. */
    Turns turns;
    HashLife *hashlife;
    Walled *walled;         /* Once HashLife has come near a wall. */
    StreamLife *streamlife; /* While it holds the cells. */
    Tiles *tiles;
    Cells dense;
    Rect dense_bounds;
};

/* Gives the dense copy a fresh margin, and runs it for as long as that lasts. */
static Status run_dense(Job *job, Plane *plane)
{
    Cells *dense = &plane->dense;
    Rect bounds = plane->dense_bounds;
    if (!dense->board.words)
        TRY(cells_bounds(job, plane->cells, &bounds));
    if (MAX(bounds.width, bounds.height) > COORDINATE_MAX)
        return job_out_of_memory(job);
    uint64_t generations = turns_next_stop(&plane->turns, DENSE_MARGIN);
    int64_t margin = (int64_t)generations;
    Rect frame = {bounds.x - margin, bounds.y - margin, bounds.width + 2 * margin,
                  bounds.height + 2 * margin};
    if (plane->has_walls && !rect_is_empty(bounds))
        frame = rect_of(box_intersection(box_of(frame), plane->room));
    Cells framed = {.origin = {frame.x, frame.y}};
    TRY(cells_to_board(job, dense->board.words ? dense : plane->cells, frame, &framed.board));
    cells_free(job, dense);
    *dense = framed;

    TRY(dense_advance(job, plane->kernel, &dense->board, TOPOLOGY_BOUNDED, generations));
    double pace = choice_dense_pace(&plane->turns.choice, bounds);
    turns_record(&plane->turns, generations, pace * (double)generations);
    TRY(cells_bounds(job, dense, &plane->dense_bounds));
    return rect_contains(WHOLE_PLANE, plane->dense_bounds) ? STATUS_OK : cells_refuse_far_cell(job);
}

static Status run_tiles(Job *job, Plane *plane)
{
    if (!plane->tiles)
        TRY(tiles_create(job, plane->kernel, plane->cells, plane->has_walls ? &plane->room : NULL,
                         &plane->tiles));
    Turns *turns = &plane->turns;
    TilesSlice slice;
    TRY(tiles_advance(job, plane->tiles, turns_tiles_stop(turns, 4 * (uint64_t)TILE_MARGIN),
                      turns_tiles_work(turns), &slice));
    turns->choice.engines[ENGINE_TILES].entry = choice_tiles_entry(slice.tiles);
    turns_record(turns, slice.generations, (double)slice.work + 1);
    return STATUS_OK;
}

static Status run_hashlife_by_walls(Job *job, Plane *plane)
{
    Turns *turns = &plane->turns;
    Rect bounds;
    TRY(cells_bounds(job, plane->cells, &bounds));
    if (box_clearance(plane->room, box_of(bounds)) >= turns_plan_step(turns).generations)
        return turns_run_hashlife(job, turns, plane->hashlife);
    TRY(hashlife_tidy(job, plane->hashlife));
    if (!plane->walled)
        TRY(walled_create(job, plane->kernel, plane->cells, plane->room, &plane->walled));
    return walled_take_step(job, plane->walled, turns);
}

/* One turn of HashLife may be long enough for the whole run, so finding streams ends it. */
static void look_for_streams(Plane *plane)
{
    Turns *turns = &plane->turns;
    if (!choice_wants_sample(&turns->choice, turns_remaining(turns)))
        return;
    choice_record_sample(&turns->choice, drift_sample_store(plane->kernel, plane->cells->tree));
    if (turns->choice.has_streams)
        turns->work_left = 0;
}

static Status run_hashlife(Job *job, Plane *plane)
{
    if (plane->has_walls)
        return run_hashlife_by_walls(job, plane);
    TRY(turns_run_hashlife(job, &plane->turns, plane->hashlife));
    look_for_streams(plane);
    return STATUS_OK;
}

static Status run_streamlife(Job *job, Plane *plane)
{
    if (plane->has_walls)
        return run_hashlife_by_walls(job, plane);
    if (!plane->streamlife)
        TRY(streamlife_create(job, plane->kernel, plane->hashlife, &plane->streamlife));
    TreeStep step = turns_plan_step(&plane->turns);
    TRY(streamlife_step(job, plane->streamlife, &step));
    return turns_record_step(job, &plane->turns, step);
}

static Status copy_tiles_home(Job *job, Plane *plane)
{
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, LEAF_BITS, &builder));
    Status status = tiles_draw(job, plane->tiles, builder);
    if (status == STATUS_OK)
        status = cells_builder_replace(job, builder, plane->cells);
    cells_builder_free(job, builder);
    return status;
}

static Status copy_home(Job *job, Plane *plane)
{
    return plane->turns.holder == ENGINE_TILES ? copy_tiles_home(job, plane)
                                               : cells_assign(job, plane->cells, &plane->dense);
}

static Status bring_home(Job *job, Plane *plane)
{
    Status status =
        plane->turns.home_elapsed == plane->turns.elapsed ? STATUS_OK : copy_home(job, plane);
    if (status == STATUS_NO_MEMORY) {
        walled_free(job, plane->walled);
        plane->walled = NULL;
        TRY(hashlife_forget(job, plane->hashlife));
        status = copy_home(job, plane);
    }
    TRY(status);
    plane->turns.home_elapsed = plane->turns.elapsed;
    return STATUS_OK;
}

/* Frees what any engine but HashLife holds. */
static void drop_copy(Job *job, Plane *plane)
{
    streamlife_free(job, plane->streamlife);
    plane->streamlife = NULL;
    tiles_free(job, plane->tiles);
    plane->tiles = NULL;
    cells_free(job, &plane->dense);
}

static Status start_turn(Job *job, Plane *plane)
{
    Turns *turns = &plane->turns;
    EngineChoice last = turns->holder;
    if (turns_need_survey(turns))
        TRY(choice_survey(job, &turns->choice, plane->cells, last));
    TRY(turns_start_next(job, turns));
    if (turns->turn.engine != last && last != ENGINE_HASHLIFE) {
        TRY(bring_home(job, plane));
        drop_copy(job, plane);
        TRY(choice_survey(job, &turns->choice, plane->cells, last));
    }
    turns_hand_over(turns);
    return STATUS_OK;
}

static Status go_on(Job *job, Plane *plane)
{
    static Status (*const engines[ENGINES])(Job *, Plane *) = {
        [ENGINE_DENSE] = run_dense,
        [ENGINE_TILES] = run_tiles,
        [ENGINE_HASHLIFE] = run_hashlife,
        [ENGINE_STREAMLIFE] = run_streamlife,
    };
    if (plane->turns.work_left <= 0)
        TRY(start_turn(job, plane));
    TRY(engines[plane->turns.holder](job, plane));
    return turns_remaining(&plane->turns) ? job_poll(job, 100) : bring_home(job, plane);
}

Status plane_advance(Job *job, Plane *plane, uint64_t generations)
{
    TRY(hashlife_tidy(job, plane->hashlife));
    turns_begin_advance(&plane->turns, generations);
    while (plane->turns.home_elapsed < generations) {
        if (engine_works_in_tree(plane->turns.holder) && plane->cells->root == EMPTY_NODE)
            break;
        uint64_t before = plane->turns.elapsed;
        Status status = go_on(job, plane);
        if (status == STATUS_NO_MEMORY && turns_retreat(&plane->turns))
            drop_copy(job, plane);
        else
            TRY(status);
        progress_count_generations(&job->progress, (Wide)plane->turns.elapsed - before);
    }
    return STATUS_OK;
}

static Status set_root(Job *job, void *cells, NodeId root, unsigned level)
{
    return cells_set_root(job, cells, root, level);
}

static Leaf step_leaves(const void *kernel, const Leaf *const quadrants[QUADRANTS],
                        unsigned generations)
{
    return kernel_step_leaves(kernel, quadrants, generations);
}

static Universe universe_of(const Kernel *kernel, Cells *cells)
{
    return (Universe){
        .cells = cells,
        .tree = cells->tree,
        .root = &cells->root,
        .level = &cells->level,
        .set_root = set_root,
        .rule = kernel,
        .step_leaves = step_leaves,
        .leaf_work = kernel->cost / 4,
    };
}

Status plane_create(Job *job, const Kernel *kernel, Cells *cells, const Box *walls,
                    EngineChoice engine, Plane **plane)
{
    Plane *made = *plane = job_alloc(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    *made = (Plane){
        .kernel = kernel,
        .cells = cells,
        .has_walls = walls != NULL,
        .room = walls ? *walls : (Box){0},
        .turns = turns_start(choice_start(kernel), engine),
    };
    Status status = hashlife_create(job, universe_of(kernel, cells), &made->hashlife);
    if (status != STATUS_OK) {
        plane_free(job, made);
        *plane = NULL;
    }
    return status;
}

void plane_free(Job *job, Plane *plane)
{
    if (!plane)
        return;
    drop_copy(job, plane);
    walled_free(job, plane->walled);
    hashlife_free(job, plane->hashlife);
    job_free(job, plane);
}
