/*
 * A grid that is small or crowded runs on the dense engine, as a board. Any other costs what it
 * holds. Between walls it runs as the plane does, whose engines know of walls. With joined edges it
 * runs as the plane while no cell can reach an edge, and is otherwise unfolded for a step at a
 * time.
 *
 * Rules of other kinds than Life's go to the engines of core/automata, whose tiles can run on any
 * grid. So they also take what is left of Life's: a grid that can neither be unfolded nor be a
 * board.
 */
#include "core/life/engine/run.h"

#include "core/base/cause.h"
#include "core/life/engine/automaton_run.h"
#include "core/life/engine/dense.h"
#include "core/life/engine/joined.h"
#include "core/life/engine/landmark.h"
#include "core/life/engine/pieces.h"
#include "core/life/engine/plane.h"
#include "core/life/engine/unfolding.h"

/* A grid is crowded if it has no more than so many squares for each one with cells, or in all. */
enum { SQUARE_LEVEL = 6, SQUARES_AN_OCCUPIED_ONE = 16, SQUARES_OF_A_SMALL_GRID = 256 };
/* Tiles are better on a narrower grid, but a long run gives its first laps to finding a ship. */
enum { LEAST_LAP = 256, LEAST_LAP_WITH_STATES = 4096, TRIAL_LAPS = 256, LONG_RUN = 1 << 16 };
/* Longer steps need wider margins, which repeat more of the work. */
enum { STEPS_A_LAP = 8, LEAST_STEP = 256 };
/* Where a grid cannot be unfolded, it is a board up to this size, however little it holds. */
enum { CHEAP_BOARD_AREA = 1 << 24 };
enum { BRIEF_GENERATIONS = 64, BRIEF_CELL_STEPS = 1 << 26 };

/* The largest number that can be read back from a file: 38 nines. */
#define GENERATION_MAX ((Wide)GENERATIONS_MAX * GENERATIONS_MAX * 100 - 1)

struct Run {
    Pattern *pattern;
    EngineChoice engine;
    Kernel kernel;
    Plane *plane;            /* While the cells run as a tree. */
    AutomatonRun *automaton; /* Once they run with states. */
};

static void free_engines(Job *job, Run *run)
{
    plane_free(job, run->plane);
    if (run->automaton)
        automaton_run_free(job, run->automaton);
    run->plane = NULL;
    run->automaton = NULL;
}

static void replace_cells(Job *job, Run *run, Cells cells)
{
    free_engines(job, run);
    cells_free(job, &run->pattern->cells);
    run->pattern->cells = cells;
}

static Status start_automaton(Job *job, Run *run)
{
    Pattern *pattern = run->pattern;
    Surface surface = pattern->surface;
    free_engines(job, run);
    TRY(cells_convert(job, &pattern->cells, LEAF_BYTES));
    return automaton_run_start(job, &pattern->rule, &surface, &pattern->cells, run->engine,
                               &run->automaton);
}

static Status advance_as_automaton(Job *job, Run *run, uint64_t generations)
{
    if (!run->automaton)
        TRY(start_automaton(job, run));
    return automaton_run_advance(job, run->automaton, generations);
}

static Status need_tree(Job *job, Run *run)
{
    const Cells *cells = &run->pattern->cells;
    if (cells->tree)
        return STATUS_OK;
    Cells copy;
    TRY(cells_copy_as_tree(job, cells, &copy));
    replace_cells(job, run, copy);
    return STATUS_OK;
}

static Status advance_on_plane(Job *job, Run *run, uint64_t generations)
{
    Cells *cells = &run->pattern->cells;
    TRY(need_tree(job, run));
    if (!run->plane) {
        Surface surface = run->pattern->surface;
        Box grid = surface_box(&surface);
        const Box *walls = surface.topology == TOPOLOGY_BOUNDED ? &grid : NULL;
        TRY(plane_create(job, &run->kernel, cells, walls, run->engine, &run->plane));
    }
    return plane_advance(job, run->plane, generations);
}

static Status advance_on_board(Job *job, Run *run, uint64_t generations)
{
    Pattern *pattern = run->pattern;
    Surface surface = pattern->surface;
    if (!surface_is_plain(&surface))
        return joined_advance(job, &run->kernel, &surface, &pattern->cells.board, generations);
    return dense_advance(job, &run->kernel, &pattern->cells.board, pattern->surface.topology,
                         generations);
}

static Status make_board(Job *job, Run *run)
{
    Pattern *pattern = run->pattern;
    Cells board = {.origin = {pattern->surface.grid.x, pattern->surface.grid.y}};
    TRY(cells_to_board(job, &pattern->cells, pattern->surface.grid, &board.board));
    replace_cells(job, run, board);
    return STATUS_OK;
}

/* Life's kind, in the tiles of core/automata. */
static Status advance_with_borrowed_states(Job *job, Run *run, uint64_t generations)
{
    TRY(advance_as_automaton(job, run, generations));
    Cells plain;
    TRY(cells_crop_as(job, &run->pattern->cells, WHOLE_PLANE, LEAF_BITS, &plain));
    replace_cells(job, run, plain);
    return STATUS_OK;
}

static Status advance_unfolded(Job *job, Run *run, Rect bounds, uint64_t generations)
{
    free_engines(job, run);
    Pattern plane = *run->pattern;
    plane.surface.topology = TOPOLOGY_INFINITE;
    TRY(unfold(job, run->pattern, bounds, (int64_t)generations, &plane.cells));
    Run inner = {.pattern = &plane, .engine = run->engine, .kernel = run->kernel};
    Status status = cells_format(&plane.cells) == LEAF_BYTES
                        ? advance_as_automaton(job, &inner, generations)
                        : advance_on_plane(job, &inner, generations);
    free_engines(job, &inner);
    Cells folded;
    if (status == STATUS_OK)
        status = cells_crop(job, &plane.cells, plane.surface.grid, &folded);
    pattern_free(job, &plane);
    TRY(status);
    replace_cells(job, run, folded);
    return STATUS_OK;
}

static Status check_crowding(Job *job, const Run *run, bool *crowded)
{
    const Pattern *pattern = run->pattern;
    Surface surface = pattern->surface;
    *crowded = surface_is_finite(&surface) && run->engine == ENGINE_DENSE;
    if (!surface_is_finite(&surface) || run->engine != ENGINE_AUTO)
        return STATUS_OK;
    Wide squares =
        (Wide)pattern->surface.grid.width * pattern->surface.grid.height >> 2 * SQUARE_LEVEL;
    Wide occupied = 0;
    if (squares > SQUARES_OF_A_SMALL_GRID)
        TRY(cells_count_squares(job, &pattern->cells, SQUARE_LEVEL, &occupied));
    *crowded = squares <= MAX(SQUARES_AN_OCCUPIED_ONE * occupied, SQUARES_OF_A_SMALL_GRID);
    return STATUS_OK;
}

static uint64_t laps_worth_running(const Run *run, uint64_t generations)
{
    Surface surface = run->pattern->surface;
    int64_t least =
        cells_format(&run->pattern->cells) == LEAF_BYTES ? LEAST_LAP_WITH_STATES : LEAST_LAP;
    if (run->engine != ENGINE_AUTO || unfolding_lap(&surface) >= least)
        return UINT64_MAX;
    return generations >= LONG_RUN ? TRIAL_LAPS : 0;
}

/* Takes one step of at most `*left` generations, or none if the grid cannot be unfolded. */
static Status step_over_seams(Job *job, Run *run, uint64_t *left, bool *stepped)
{
    Pattern *pattern = run->pattern;
    Surface surface = pattern->surface;
    uint64_t lap = (uint64_t)unfolding_lap(&surface);
    uint64_t step = MIN(*left, MAX((lap + STEPS_A_LAP - 1) / STEPS_A_LAP, MIN(lap, LEAST_STEP)));
    Rect bounds;
    TRY(cells_bounds(job, &pattern->cells, &bounds));
    Wide clear = box_clearance(surface_box(&surface), box_of(bounds));
    *stepped = true;
    if (rect_is_empty(bounds) || clear >= step) {
        step = rect_is_empty(bounds) || clear >= *left
                   ? *left
                   : UINT64_C(1) << (63 - __builtin_clzll((uint64_t)clear));
        TRY(cells_format(&pattern->cells) == LEAF_BYTES ? advance_as_automaton(job, run, step)
                                                        : advance_on_plane(job, run, step));
    } else if (unfolding_is_exact(pattern, bounds)) {
        TRY(advance_unfolded(job, run, bounds, step));
    } else {
        *stepped = false;
        return STATUS_OK;
    }
    *left -= step;
    return STATUS_OK;
}

/*
 * Looks for a cycle once a lap, as ships are back in their places after a few. Stops short once the
 * grid is crowded, if that matters, or is not to be unfolded.
 */
static Status advance_in_laps(Job *job, Run *run, bool until_crowded, Landmark *landmark,
                              uint64_t *generations)
{
    Surface surface = run->pattern->surface;
    for (uint64_t laps = laps_worth_running(run, *generations); laps && *generations; laps--) {
        uint64_t lap_left = MIN(*generations, (uint64_t)unfolding_lap(&surface));
        while (lap_left) {
            bool crowded = false, stepped = false;
            uint64_t before = lap_left;
            if (until_crowded)
                TRY(check_crowding(job, run, &crowded));
            if (!crowded)
                TRY(step_over_seams(job, run, &lap_left, &stepped));
            if (!stepped)
                return STATUS_OK;
            *generations -= before - lap_left;
        }
        Cells moved = {0};
        if (*generations)
            TRY(landmark_look(job, landmark, run->pattern, generations, &moved));
        if (moved.tree)
            replace_cells(job, run, moved);
    }
    return STATUS_OK;
}

/* Leaves the generations that are for a board, or for the tiles of core/automata. */
static Status advance_sparsely(Job *job, Run *run, bool until_crowded, uint64_t *generations)
{
    const Pattern *pattern = run->pattern;
    if (rule_has_b0(&pattern->rule))
        return STATUS_OK;
    TRY(need_tree(job, run));
    if (pattern->surface.topology != TOPOLOGY_BOUNDED) {
        Landmark landmark = {0};
        Status status = advance_in_laps(job, run, until_crowded, &landmark, generations);
        landmark_free(job, &landmark);
        return status;
    }
    bool crowded = false;
    if (until_crowded)
        TRY(check_crowding(job, run, &crowded));
    if (crowded)
        return STATUS_OK;
    TRY(advance_on_plane(job, run, *generations));
    *generations = 0;
    return STATUS_OK;
}

static Status check_board(Job *job, const Run *run, bool *wanted)
{
    const Pattern *pattern = run->pattern;
    *wanted = rule_has_b0(&pattern->rule) ||
              (Wide)pattern->surface.grid.width * pattern->surface.grid.height <= CHEAP_BOARD_AREA;
    return *wanted ? STATUS_OK : check_crowding(job, run, wanted);
}

static Status advance_on_grid(Job *job, Run *run, uint64_t generations)
{
    const Pattern *pattern = run->pattern;
    if (cells_board_at(&pattern->cells, pattern->surface.grid))
        return advance_on_board(job, run, generations);
    TRY(advance_sparsely(job, run, true, &generations));
    bool wants_board = false;
    if (generations)
        TRY(check_board(job, run, &wants_board));
    if (wants_board) {
        Status status = make_board(job, run);
        if (status == STATUS_OK)
            return advance_on_board(job, run, generations);
        if (status != STATUS_NO_MEMORY || rule_has_b0(&pattern->rule))
            return status;
        TRY(advance_sparsely(job, run, false, &generations));
    }
    return generations ? advance_with_borrowed_states(job, run, generations) : STATUS_OK;
}

static Status advance_states(Job *job, Run *run, uint64_t generations)
{
    if (unfolding_is_exact(run->pattern, (Rect){0}))
        TRY(advance_sparsely(job, run, true, &generations));
    return generations ? advance_as_automaton(job, run, generations) : STATUS_OK;
}

static Status advance(Job *job, Run *run, uint64_t generations)
{
    const Pattern *pattern = run->pattern;
    if (cells_format(&pattern->cells) == LEAF_BYTES)
        return advance_states(job, run, generations);
    return pattern->surface.topology == TOPOLOGY_INFINITE ? advance_on_plane(job, run, generations)
                                                          : advance_on_grid(job, run, generations);
}

Status run_advance(Job *job, Run *run, uint64_t generations)
{
    Pattern *pattern = run->pattern;
    if (generations > GENERATIONS_MAX)
        return job_fail(job, STATUS_INVALID, "A run can advance by at most 10^18 generations.");
    if (pattern->generation > GENERATION_MAX - generations)
        return job_fail(job, STATUS_INVALID,
                        "The pattern is at generation %s, and Grove cannot count %s more. Lower "
                        "the generation that the file states.",
                        decimal(pattern->generation).string, decimal(generations).string);
    if (generations)
        TRY(advance(job, run, generations));
    pattern->generation += generations;
    /* The engines do not count the cycles that they skip. */
    if (job->progress.unit == PROGRESS_RUN)
        job->progress.done = pattern->generation;
    return STATUS_OK;
}

static Status check_rule(Job *job, const Pattern *pattern)
{
    Surface surface = pattern->surface;
    if (surface_is_finite(&surface) || !rule_has_b0(&pattern->rule))
        return STATUS_OK;
    job_fail(job, STATUS_UNSUPPORTED,
             "Rules with B0 are not supported on %s, which they would fill at once.",
             pattern->surface.topology == TOPOLOGY_INFINITE ? "the infinite plane"
                                                            : "an endless grid");
    return job_because(job, CAUSE_B0_ON_PLANE);
}

/* An automaton starts at once, so that a grid that it cannot run on is refused before any frame. */
static Status run_init(Job *job, Run *run, Pattern *pattern, EngineChoice engine, SimdLevel simd)
{
    run->pattern = pattern;
    run->engine = engine;
    run->plane = NULL;
    run->automaton = NULL;
    if (!rule_is_life_like(&pattern->rule))
        return start_automaton(job, run);
    kernel_init(&run->kernel, &pattern->rule, simd);
    return STATUS_OK;
}

void run_free(Job *job, Run *run)
{
    if (run)
        free_engines(job, run);
    job_free(job, run);
}

Status run_start(Job *job, Pattern *pattern, EngineChoice engine, Run **run)
{
    *run = NULL;
    TRY(check_rule(job, pattern));
    *run = job_alloc(job, 1, sizeof **run);
    if (!*run)
        return STATUS_NO_MEMORY;
    Status status = run_init(job, *run, pattern, engine, job->simd);
    if (status != STATUS_OK) {
        run_free(job, *run);
        *run = NULL;
    }
    return status;
}

/* One use of AVX-512 slows some CPUs for a millisecond or two, which a brief run cannot repay. */
static bool is_brief(const Pattern *pattern, uint64_t generations)
{
    if (pattern->surface.topology == TOPOLOGY_INFINITE)
        return generations <= BRIEF_GENERATIONS;
    Wide area = (Wide)pattern->surface.grid.width * pattern->surface.grid.height;
    return area <= BRIEF_CELL_STEPS && area * generations <= BRIEF_CELL_STEPS;
}

Status run_once(Job *job, Pattern *pattern, EngineChoice engine, uint64_t generations)
{
    TRY(check_rule(job, pattern));
    Run run; /* A small board is the hot path, and allocates nothing here. */
    bool narrow = engine == ENGINE_AUTO && is_brief(pattern, generations);
    TRY(run_init(job, &run, pattern, engine, narrow ? MIN(job->simd, SIMD_AVX2) : job->simd));
    Status status = run_advance(job, &run, generations);
    free_engines(job, &run);
    return status;
}
