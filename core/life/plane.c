/*
 * The tree is the cells' home, and HashLife works there. The other two engines take a copy, which
 * runs ahead of the tree and is brought home for a change of engine and at the end of an advance.
 * If the copy outgrows the memory, the run goes back to the tree and does without that engine.
 */
#include "core/life/plane.h"

#include "core/life/choice.h"
#include "core/life/dense.h"
#include "core/life/hashlife.h"
#include "core/life/tiles.h"

#include <math.h>

/* A survey counts squares of 64 cells a side. These estimates are for each of them. */
enum { SURVEY_LEVEL = 6, SURVEY_CELLS = 1 << 2 * SURVEY_LEVEL };
static const double TILES_A_SQUARE = 1.8, TILE_BYTES_A_SQUARE = 4096;
static const double TILES_ENTRY_A_SQUARE = 4000, DENSE_ENTRY_A_SQUARE = 3000;
static const double LEAST_ENTRY = 5000;

enum { DENSE_MARGIN = 64 };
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

    uint64_t elapsed, goal; /* Generations into this advance, and its length. */
    uint64_t home_elapsed;  /* How far the tree is. */
    double earlier;         /* Generations of earlier advances. */

    Choice choice;
    Turn turn; /* It may span advances. */
    double turn_left;
    double squares, tiles_pace_a_square;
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
        work += standing->entry / 2;
    standing->pace = work / (double)generations;
    charge(plane, work);
}

static double dense_squares(Rect bounds)
{
    return ((double)bounds.width + 3 * DENSE_MARGIN) * ((double)bounds.height + 2 * DENSE_MARGIN) /
           SURVEY_CELLS;
}

/* Its sweeps have margins of their own, and each new frame is a copy. */
static double dense_pace(const Plane *plane, Rect bounds)
{
    return dense_squares(bounds) * (1.3 * plane->kernel->cost + 25);
}

static bool margin_fits(Rect bounds)
{
    Rect inner = {DENSE_MARGIN - COORDINATE_MAX, DENSE_MARGIN - COORDINATE_MAX,
                  2 * (COORDINATE_MAX - DENSE_MARGIN), 2 * (COORDINATE_MAX - DENSE_MARGIN)};
    return rect_contains(inner, bounds);
}

/* Estimates from the tree what the other two engines would cost. */
static Status survey(Job *job, Plane *plane)
{
    Wide count = 0;
    Rect bounds;
    TRY(cells_count_squares(job, plane->cells, SURVEY_LEVEL, &count));
    TRY(cells_bounds(job, plane->cells, &bounds));
    double squares = plane->squares = (double)MAX(count, 1), area = dense_squares(bounds);
    double room = (double)(job->memory_limit - job->memory_used) / 2;
    Standing *tiles = &plane->choice.engines[ENGINE_TILES];
    Standing *dense = &plane->choice.engines[ENGINE_DENSE];
    tiles->pace = squares * plane->tiles_pace_a_square;
    tiles->entry = LEAST_ENTRY + squares * TILES_ENTRY_A_SQUARE;
    dense->pace = dense_pace(plane, bounds);
    dense->entry = LEAST_ENTRY + area * DENSE_ENTRY_A_SQUARE;
    if (squares * TILE_BYTES_A_SQUARE > room)
        tiles->pace = tiles->entry = INFINITY;
    if (area * SURVEY_CELLS / 4 > room || !margin_fits(bounds))
        dense->pace = INFINITY;
    return STATUS_OK;
}

/* A board with a margin is as good as the plane for as many generations as the margin is wide. */
static Status run_dense(Job *job, Plane *plane)
{
    const Cells *latest = plane->dense.board.words ? &plane->dense : plane->cells;
    Rect bounds;
    TRY(cells_bounds(job, latest, &bounds));
    if (!margin_fits(bounds))
        return job_out_of_memory(job);
    int64_t margin = (int64_t)next_stop(plane, DENSE_MARGIN);
    Rect frame = {bounds.x - margin, bounds.y - margin, bounds.width + 2 * margin,
                  bounds.height + 2 * margin};
    Cells framed = {.origin = {frame.x, frame.y}};
    TRY(cells_to_board(job, latest, frame, &framed.board));
    cells_free(job, &plane->dense);
    plane->dense = framed;
    TRY(dense_advance(job, plane->kernel, &plane->dense.board, TOPOLOGY_BOUNDED, (uint64_t)margin));
    record(plane, (uint64_t)margin, dense_pace(plane, bounds) * (double)margin);
    return STATUS_OK;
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
    standing->entry = LEAST_ENTRY + (double)slice.tiles / TILES_A_SQUARE * TILES_ENTRY_A_SQUARE;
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
    HashLifeStep step;
    TRY(hashlife_step(job, plane->hashlife, generations,
                      (uint64_t)(plane->turn_left + plane->turn.work / 2), &step));
    double work = (double)step.work + plane->unfinished;
    Standing *standing = &plane->choice.engines[ENGINE_HASHLIFE];
    charge(plane, (double)step.work);
    plane->unfinished = step.end == STEP_OUT_OF_WORK ? work : 0;
    if (step.end != STEP_DONE) {
        standing->pace =
            fmax(isinf(standing->pace) ? 0 : standing->pace, 2 * work / (double)generations);
        return step.end == STEP_OUT_OF_ROOM ? shorten_steps(job, plane, generations) : STATUS_OK;
    }
    standing->pace = work / (double)generations;
    plane->home_elapsed = plane->elapsed += generations;
    if (generations == plane->stride && work < plane->turn.work / 3)
        plane->stride = MIN(2 * plane->stride, plane->stride_max);
    return STATUS_OK;
}

static Status bring_tiles_home(Job *job, Plane *plane)
{
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, &builder));
    Status status = tiles_draw(job, plane->tiles, builder);
    if (status == STATUS_OK)
        status = cells_builder_replace(job, builder, plane->cells);
    cells_builder_free(job, builder);
    return status;
}

static Status bring_home(Job *job, Plane *plane)
{
    if (plane->home_elapsed != plane->elapsed)
        TRY(plane->holder == ENGINE_TILES ? bring_tiles_home(job, plane)
                                          : cells_assign(job, plane->cells, &plane->dense));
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
    Standing *engines = plane->choice.engines;
    EngineChoice last = plane->holder;
    double last_pace = engines[last].pace;
    if (last != ENGINE_HASHLIFE) {
        TRY(bring_home(job, plane));
        drop_copy(job, plane);
        TRY(survey(job, plane));
        engines[last].pace = last_pace;
    }
    if (last == ENGINE_TILES)
        plane->tiles_pace_a_square = last_pace / plane->squares;
    plane->choice.spent += engines[engine].entry;
    plane->holder = engine;
    plane->unfinished = 0;
    return STATUS_OK;
}

static Status start_turn(Job *job, Plane *plane)
{
    Choice *choice = &plane->choice;
    if (plane->forced != ENGINE_AUTO) {
        plane->holder = plane->forced;
        plane->turn = (Turn){.engine = plane->forced, .work = 1e5 + choice->spent / 4};
        return STATUS_OK;
    }
    if (plane->holder == ENGINE_HASHLIFE)
        TRY(survey(job, plane));
    /* A run that has been advanced before is likely to go as far again. */
    plane->turn =
        choice_next_turn(choice, plane->holder, (double)remaining(plane) + plane->earlier);
    if (plane->turn.engine == ENGINE_AUTO)
        return job_out_of_memory(job);
    if (plane->turn.engine == ENGINE_HASHLIFE && plane->turn.is_trial) {
        double within_reach = plane->turn.work / choice->engines[choice->leader].pace;
        plane->stride = MIN(power_of_two_below(MAX(within_reach / 8, 16)), plane->stride_max);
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
        .choice.engines[ENGINE_HASHLIFE].pace = INFINITY,
        .tiles_pace_a_square = TILES_A_SQUARE * (kernel->cost + 8),
        .stride = 32,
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
