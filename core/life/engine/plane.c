/*
 * The tree is the cells' home, and HashLife works there. The other two engines take a copy, which
 * runs ahead of the tree and is brought home for a change of engine and at the end of an advance.
 * If the copy outgrows the memory, the run goes back to the tree and does without that engine.
 */
#include "core/life/engine/plane.h"

#include "core/life/engine/choice.h"
#include "core/life/engine/dense.h"
#include "core/life/engine/hashlife.h"
#include "core/life/engine/tiles.h"

#include <math.h>

enum { FIRST_STRIDE = 16, FORCED_TURN = 100000 };
/* A run that memory holds to more steps than this, each filling all of it, would never end. */
enum { CRAMPED_STEPS_MAX = 1 << 12, SETBACKS_MAX = 4 };

struct Plane {
    const Kernel *kernel;
    Cells *cells;
    EngineChoice forced;

    EngineChoice holder; /* Whose cells are the latest. */
    HashLife *hashlife;
    Tiles *tiles;
    Cells dense;
    Rect dense_bounds;

    uint64_t elapsed, goal; /* Generations into this advance, and its length. */
    uint64_t home_elapsed;  /* How far the tree is. */
    double earlier;         /* Generations of earlier advances. */

    Choice choice;
    Turn turn; /* It may span advances. */
    double turn_left;
    uint64_t stride, stride_max; /* Of HashLife's steps. */
    unsigned setbacks;           /* Steps that ran out of room. */
    double unfinished;           /* Work that went into the step under way in earlier turns. */
};

static uint64_t remaining(const Plane *plane)
{
    return plane->goal - plane->elapsed;
}

static uint64_t power_of_two_below(double limit)
{
    return UINT64_C(1) << (limit < 1 ? 0 : MIN(ilogb(limit), 60));
}

/* Stops fall on multiples of a power of two, where HashLife meets the same squares again. */
static uint64_t next_stop(const Plane *plane, uint64_t stride)
{
    return remaining(plane) <= stride ? remaining(plane) : stride - plane->elapsed % stride;
}

static void charge(Plane *plane, double work)
{
    plane->choice.spent += work;
    plane->turn_left -= work;
}

static void record(Plane *plane, uint64_t generations, double work)
{
    Standing *standing = &plane->choice.engines[plane->holder];
    plane->elapsed += generations;
    /* An advance that is over in one slice, as a frame may be, pays for each homecoming. */
    if (generations == plane->goal)
        work += standing->entry / 4;
    standing->pace = work / (double)generations;
    charge(plane, work);
}

/* Gives the dense copy a fresh margin, and runs it for as long as that lasts. */
static Status run_dense(Job *job, Plane *plane)
{
    Cells *dense = &plane->dense;
    Rect bounds = plane->dense_bounds;
    if (!dense->board.words)
        TRY(cells_bounds(job, plane->cells, &bounds));
    if (MAX(bounds.width, bounds.height) > COORDINATE_MAX)
        return job_out_of_memory(job);
    uint64_t generations = next_stop(plane, DENSE_MARGIN);
    int64_t margin = (int64_t)generations;
    Rect frame = {bounds.x - margin, bounds.y - margin, bounds.width + 2 * margin,
                  bounds.height + 2 * margin};
    Cells framed = {.origin = {frame.x, frame.y}};
    TRY(cells_to_board(job, dense->board.words ? dense : plane->cells, frame, &framed.board));
    cells_free(job, dense);
    *dense = framed;

    TRY(dense_advance(job, plane->kernel, &dense->board, TOPOLOGY_BOUNDED, generations));
    record(plane, generations, choice_dense_pace(&plane->choice, bounds) * (double)generations);
    TRY(cells_bounds(job, dense, &plane->dense_bounds));
    return rect_contains(WHOLE_PLANE, plane->dense_bounds) ? STATUS_OK : cells_refuse_far_cell(job);
}

static Status run_tiles(Job *job, Plane *plane)
{
    Standing *standing = &plane->choice.engines[ENGINE_TILES];
    if (!plane->tiles)
        TRY(tiles_create(job, plane->kernel, plane->cells, &plane->tiles));
    double work = plane->turn_left;
    uint64_t stride = MAX(power_of_two_below(work / standing->pace), 4 * (uint64_t)TILE_MARGIN);
    TilesSlice slice;
    TRY(tiles_advance(job, plane->tiles, next_stop(plane, stride), (uint64_t)(4 * work), &slice));
    standing->entry = choice_tiles_entry(slice.tiles);
    record(plane, slice.generations, (double)slice.work + 1);
    return STATUS_OK;
}

/* At first steps may grow again, since chaos that needs much room tends to die down. */
static Status shorten_steps(Job *job, Plane *plane, uint64_t too_long)
{
    plane->stride = power_of_two_below((double)too_long / 4);
    if (++plane->setbacks >= SETBACKS_MAX)
        plane->stride_max = plane->stride;
    bool hopeless = too_long == 1 || remaining(plane) / plane->stride_max > CRAMPED_STEPS_MAX;
    return hopeless ? job_out_of_memory(job) : STATUS_OK;
}

/* Steps double for as long as they are short beside a turn. */
static Status run_hashlife(Job *job, Plane *plane)
{
    uint64_t generations = next_stop(plane, plane->stride);
    double grace = plane->turn.work / 2; /* A step that is cut short may be wasted. */
    HashLifeStep step;
    TRY(hashlife_step(job, plane->hashlife, generations, (uint64_t)(plane->turn_left + grace),
                      &step));
    double work = (double)step.work + plane->unfinished;
    Standing *standing = &plane->choice.engines[ENGINE_HASHLIFE];
    charge(plane, (double)step.work);
    plane->unfinished = step.end == STEP_OUT_OF_WORK ? work : 0;
    if (step.end != STEP_DONE) {
        double if_half_done = 2 * work / (double)generations;
        standing->pace = isinf(standing->pace) ? if_half_done : fmax(standing->pace, if_half_done);
        return step.end == STEP_OUT_OF_ROOM ? shorten_steps(job, plane, generations) : STATUS_OK;
    }
    standing->pace = work / (double)generations;
    plane->home_elapsed = plane->elapsed += generations;
    if (generations == plane->stride && work < plane->turn.work / 3)
        plane->stride = MIN(2 * plane->stride, plane->stride_max);
    return STATUS_OK;
}

static Status copy_tiles_home(Job *job, Plane *plane)
{
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, &builder));
    Status status = tiles_draw(job, plane->tiles, builder);
    if (status == STATUS_OK)
        status = cells_builder_replace(job, builder, plane->cells);
    cells_builder_free(job, builder);
    return status;
}

static Status copy_home(Job *job, Plane *plane)
{
    return plane->holder == ENGINE_TILES ? copy_tiles_home(job, plane)
                                         : cells_assign(job, plane->cells, &plane->dense);
}

static Status bring_home(Job *job, Plane *plane)
{
    Status status = plane->home_elapsed == plane->elapsed ? STATUS_OK : copy_home(job, plane);
    if (status == STATUS_NO_MEMORY) {
        TRY(hashlife_forget(job, plane->hashlife));
        status = copy_home(job, plane);
    }
    TRY(status);
    plane->home_elapsed = plane->elapsed;
    return STATUS_OK;
}

static void drop_copy(Job *job, Plane *plane)
{
    tiles_free(job, plane->tiles);
    plane->tiles = NULL;
    cells_free(job, &plane->dense);
    plane->holder = ENGINE_HASHLIFE;
}

static Status hand_over(Job *job, Plane *plane, EngineChoice engine)
{
    EngineChoice last = plane->holder;
    if (last != ENGINE_HASHLIFE) {
        TRY(bring_home(job, plane));
        drop_copy(job, plane);
        TRY(choice_survey(job, &plane->choice, plane->cells, last));
    }
    /* The survey may have found that it no longer fits, which it will then show by itself. */
    plane->choice.spent += fmin(plane->choice.engines[engine].entry, plane->turn.work);
    plane->holder = engine;
    plane->unfinished = 0;
    return STATUS_OK;
}

static Status start_turn(Job *job, Plane *plane)
{
    Choice *choice = &plane->choice;
    if (plane->forced != ENGINE_AUTO) {
        plane->holder = plane->forced;
        plane->turn = (Turn){.engine = plane->forced, .work = FORCED_TURN + choice->spent / 4};
        return STATUS_OK;
    }
    if (plane->holder == ENGINE_HASHLIFE && plane->unfinished == 0)
        TRY(choice_survey(job, choice, plane->cells, ENGINE_HASHLIFE));
    /* A run that has been advanced before is likely to go as far again. */
    plane->turn =
        choice_next_turn(choice, plane->holder, (double)remaining(plane) + plane->earlier);
    if (plane->turn.engine == ENGINE_AUTO)
        return job_out_of_memory(job);
    if (plane->turn.engine == ENGINE_HASHLIFE && plane->turn.is_trial) {
        /* The first step should end even if HashLife is several times slower than the leader. */
        double stride = plane->turn.work / choice->engines[choice->leader].pace / 8;
        plane->stride = MIN(power_of_two_below(fmax(stride, FIRST_STRIDE)), plane->stride_max);
    }
    return plane->turn.engine == plane->holder ? STATUS_OK
                                               : hand_over(job, plane, plane->turn.engine);
}

static Status go_on(Job *job, Plane *plane)
{
    static Status (*const engines[ENGINES])(Job *, Plane *) = {
        [ENGINE_DENSE] = run_dense,
        [ENGINE_TILES] = run_tiles,
        [ENGINE_HASHLIFE] = run_hashlife,
    };
    if (plane->turn_left <= 0) {
        TRY(start_turn(job, plane));
        plane->turn_left = plane->turn.work;
    }
    TRY(engines[plane->holder](job, plane));
    return remaining(plane) ? job_poll(job, 100) : bring_home(job, plane);
}

/* Goes back to the tree, to do without the engine that ran out of memory. */
static bool retreat(Job *job, Plane *plane)
{
    Standing *standing = &plane->choice.engines[plane->holder];
    if (plane->forced != ENGINE_AUTO || standing->barred)
        return false;
    standing->barred = true;
    drop_copy(job, plane);
    plane->elapsed = plane->home_elapsed;
    plane->turn_left = 0;
    return true;
}

Status plane_advance(Job *job, Plane *plane, uint64_t generations)
{
    TRY(hashlife_tidy(job, plane->hashlife));
    plane->earlier += (double)plane->goal;
    plane->goal = generations;
    plane->elapsed = plane->home_elapsed = 0;
    while (plane->home_elapsed < plane->goal) {
        if (plane->holder == ENGINE_HASHLIFE && plane->cells->root == EMPTY_NODE)
            break;
        Status status = go_on(job, plane);
        if (status != STATUS_NO_MEMORY || !retreat(job, plane))
            TRY(status);
    }
    return STATUS_OK;
}

Status plane_create(Job *job, const Kernel *kernel, Cells *cells, EngineChoice engine,
                    Plane **plane)
{
    Plane *made = *plane = job_alloc(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    *made = (Plane){
        .kernel = kernel,
        .cells = cells,
        .forced = engine,
        .holder = ENGINE_HASHLIFE,
        .choice = choice_start(kernel),
        .stride = FIRST_STRIDE,
        .stride_max = UINT64_C(1) << 60,
    };
    Status status = hashlife_create(job, kernel, cells, &made->hashlife);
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
    hashlife_free(job, plane->hashlife);
    job_free(job, plane);
}
