/*
 * Decides how a pattern runs on its surface. On the plane, the driver takes all of it.
 *
 * On a grid, the first of these ways that applies takes the generations that are left.
 *
 *   1. If the edges are joined and the grid is sparse, it goes in laps. It runs as the plane while
 *      no cell can reach an edge, and is otherwise unfolded for a step at a time.
 *   2. If the dense engine can run the rule, a small or crowded grid becomes a board for it.
 *   3. The driver runs it with those engines that know its edges. Tiles of bytes know all edges, so
 *      cells that are bits become bytes for that time if no other engine will do.
 *
 * Under B0, a grid that is too large to fill runs in a second pattern. That holds the cells which
 * differ from the background, under the rule without B0 that those obey.
 */
#include "core/life/engine/run.h"

#include "core/base/cause.h"
#include "core/life/engine/dense.h"
#include "core/life/engine/driver.h"
#include "core/life/engine/unfolding.h"

/* A grid is crowded if one in so many of its squares has cells, or if it has few squares in all. */
enum { SQUARE_LEVEL = 6, SQUARES_PER_OCCUPIED_ONE = 16, SQUARES_OF_A_SMALL_GRID = 256 };
/* The shortest side of a grid on which laps are quicker than a board, and than tiles. */
enum { LEAST_LAP_TO_BEAT_BOARD = 256, LEAST_LAP_TO_BEAT_TILES = 4096 };
/* On a narrower grid, a long run still tries some laps, which find the cycle of a lone ship. */
enum { TRIAL_LAPS = 256, LONG_RUN = 1 << 16 };
/* Longer steps need wider margins, which repeat more of the work. */
enum { STEPS_PER_LAP = 8, LEAST_STEP = 256 };
/* A joined grid that does not go in laps is a board up to this size, even if sparse. */
enum { CHEAP_BOARD_AREA = 1 << 24 };
/* Ahead of way 3, a grid runs as the plane for at most so many spans, each at least so long. */
enum { CLEAR_SPANS_MAX = 1 << 10, LEAST_CLEARANCE = 256 };
enum { BRIEF_GENERATIONS = 64, BRIEF_CELL_STEPS = 1 << 26 };

/* The largest number that can be read back from a file: 38 nines. */
#define GENERATION_MAX ((Wide)GENERATIONS_MAX * GENERATIONS_MAX * 100 - 1)

static const Surface plane = {.topology = TOPOLOGY_INFINITE};

struct Run {
    Pattern *given;
    Pattern *pattern; /* The one that is advanced: that, or the next. */
    Pattern differences;
    EngineChoice engine;
    LeafFormat format; /* In which the rule runs best. */
    Kernels kernels;
    Driver *driver;        /* While the cells are a tree. */
    const Surface *driven; /* The driver's surface: the plane, or the pattern's. */
};

static void drop_driver(Job *job, Run *run)
{
    driver_free(job, run->driver);
    run->driver = NULL;
    run->driven = NULL;
}

static void replace_cells(Job *job, Run *run, Cells cells)
{
    drop_driver(job, run);
    cells_free(job, &run->pattern->cells);
    run->pattern->cells = cells;
}

/* Makes the cells a tree of this format, and sets up the kernel for it. */
static Status need_tree(Job *job, Run *run, LeafFormat format)
{
    Cells *cells = &run->pattern->cells;
    TRY(kernels_need(job, &run->kernels, format));
    if (format != cells_format(cells))
        drop_driver(job, run);
    return cells_convert(job, cells, format);
}

static bool can_run(const Run *run, EngineChoice engine, const Surface *surface)
{
    return engine_can_run(engine, run->kernels.rule, run->format, surface);
}

/* Keeps the driver for the next call, with all that its engines have learnt. */
static Status drive(Job *job, Run *run, const Surface *surface, uint64_t generations)
{
    if (run->driven != surface) {
        drop_driver(job, run);
        TRY(driver_create(job, &run->kernels, &run->pattern->cells, surface, run->engine,
                          &run->driver));
        run->driven = surface;
    }
    return driver_advance(job, run->driver, generations);
}

/* For how many generations no cell can reach an edge, and the cells' bounds. */
static Status find_clearance(Job *job, const Run *run, Rect *bounds, Wide *clearance)
{
    TRY(cells_bounds(job, &run->pattern->cells, bounds));
    *clearance = rect_is_empty(*bounds)
                     ? GENERATIONS_MAX
                     : box_clearance(surface_box(&run->pattern->surface), box_of(*bounds));
    return STATUS_OK;
}

/*
 * Takes all the generations if the clearance allows. Otherwise it takes a power of two, which suits
 * HashLife.
 */
static Status advance_clear_of_edges(Job *job, Run *run, Wide clearance, uint64_t *generations)
{
    uint64_t span = clearance >= *generations
                        ? *generations
                        : UINT64_C(1) << (63 - __builtin_clzll((uint64_t)clearance));
    *generations -= span;
    return drive(job, run, &plane, span);
}

static Status check_crowding(Job *job, Run *run, bool *crowded)
{
    const Surface *surface = &run->pattern->surface;
    *crowded = surface_is_finite(surface) && run->engine == ENGINE_DENSE;
    if (!surface_is_finite(surface) || run->engine != ENGINE_AUTO)
        return STATUS_OK;
    Wide squares = (Wide)surface->grid.width * surface->grid.height >> 2 * SQUARE_LEVEL;
    Wide occupied = 0;
    if (squares > SQUARES_OF_A_SMALL_GRID) {
        TRY(need_tree(job, run, run->format));
        TRY(cells_count_squares(job, &run->pattern->cells, SQUARE_LEVEL, &occupied));
    }
    *crowded = squares <= MAX(SQUARES_PER_OCCUPIED_ONE * occupied, SQUARES_OF_A_SMALL_GRID);
    return STATUS_OK;
}

/* Way 1: laps */

static Status advance_unfolded(Job *job, Run *run, Rect bounds, uint64_t generations)
{
    drop_driver(job, run);
    Cells unfolded, folded;
    TRY(unfold(job, run->pattern, bounds, (int64_t)generations, &unfolded));
    Driver *driver = NULL;
    Status status = driver_create(job, &run->kernels, &unfolded, &plane, run->engine, &driver);
    if (status == STATUS_OK)
        status = driver_advance(job, driver, generations);
    driver_free(job, driver);
    if (status == STATUS_OK)
        status = cells_crop(job, &unfolded, run->pattern->surface.grid, &folded);
    cells_free(job, &unfolded);
    TRY(status);
    replace_cells(job, run, folded);
    return STATUS_OK;
}

/* Takes one step off `*left`, or none if a cell is near an edge and the grid cannot be unfolded. */
static Status step_over_seams(Job *job, Run *run, uint64_t *left)
{
    uint64_t lap = (uint64_t)unfolding_lap(&run->pattern->surface);
    uint64_t step =
        MIN(*left, MAX((lap + STEPS_PER_LAP - 1) / STEPS_PER_LAP, MIN(lap, LEAST_STEP)));
    Rect bounds;
    Wide clearance = 0;
    TRY(need_tree(job, run, run->format));
    TRY(find_clearance(job, run, &bounds, &clearance));
    if (rect_is_empty(bounds) || clearance >= step)
        return advance_clear_of_edges(job, run, clearance, left);
    if (!unfolding_is_exact(run->pattern, bounds))
        return STATUS_OK;
    *left -= step;
    return advance_unfolded(job, run, bounds, step);
}

static uint64_t laps_worth_running(const Run *run, uint64_t generations)
{
    const Surface *surface = &run->pattern->surface;
    if (surface->topology == TOPOLOGY_BOUNDED || !can_run(run, ENGINE_HASHLIFE, &plane))
        return 0;
    int64_t least =
        dense_can_run(run->kernels.rule) ? LEAST_LAP_TO_BEAT_BOARD : LEAST_LAP_TO_BEAT_TILES;
    if (run->engine != ENGINE_AUTO || unfolding_lap(surface) >= least)
        return UINT64_MAX;
    return generations >= LONG_RUN ? TRIAL_LAPS : 0;
}

/* It looks for a cycle once a lap, since ships are back in their places after a few laps. */
static Status run_laps(Job *job, Run *run, bool until_crowded, CycleCheckpoint *checkpoint,
                       uint64_t *generations)
{
    uint64_t lap = (uint64_t)unfolding_lap(&run->pattern->surface);
    for (uint64_t laps = laps_worth_running(run, *generations); laps && *generations; laps--) {
        for (uint64_t lap_left = MIN(*generations, lap); lap_left;) {
            bool crowded = false;
            uint64_t before = lap_left;
            if (until_crowded)
                TRY(check_crowding(job, run, &crowded));
            if (!crowded)
                TRY(step_over_seams(job, run, &lap_left));
            if (lap_left == before)
                return STATUS_OK;
            *generations -= before - lap_left;
        }
        Cells moved = {0};
        if (*generations)
            TRY(cycle_checkpoint_compare(job, checkpoint, run->pattern, generations, &moved));
        if (moved.tree)
            replace_cells(job, run, moved);
    }
    return STATUS_OK;
}

/* Leaves some generations if the grid cannot be unfolded or, if so asked, once it is crowded. */
static Status advance_in_laps(Job *job, Run *run, bool until_crowded, uint64_t *generations)
{
    CycleCheckpoint checkpoint = {0};
    Status status = run_laps(job, run, until_crowded, &checkpoint, generations);
    cycle_checkpoint_free(job, &checkpoint);
    return status;
}

/* Way 2: a board */

static Status check_board_is_best(Job *job, Run *run, bool *best)
{
    const Surface *surface = &run->pattern->surface;
    *best = dense_can_run(run->kernels.rule);
    bool is_cheap = surface->topology != TOPOLOGY_BOUNDED &&
                    (Wide)surface->grid.width * surface->grid.height <= CHEAP_BOARD_AREA;
    if (!*best || is_cheap || rule_has_b0(run->kernels.rule))
        return STATUS_OK;
    return check_crowding(job, run, best);
}

static Status make_board(Job *job, Run *run)
{
    Rect grid = run->pattern->surface.grid;
    Cells board = {.origin = {grid.x, grid.y}};
    TRY(cells_to_board(job, &run->pattern->cells, grid, &board.board));
    replace_cells(job, run, board);
    return STATUS_OK;
}

static Status advance_board(Job *job, Run *run, uint64_t generations)
{
    Pattern *pattern = run->pattern;
    return dense_advance_on(job, &run->kernels.bits, &pattern->cells.board, &pattern->surface,
                            generations);
}

/* Way 3: engines that know the edges */

/* Where HashLife does not know the edges, it can still take turns until a cell comes near one. */
static Status advance_while_clear(Job *job, Run *run, uint64_t *generations)
{
    const Surface *surface = &run->pattern->surface;
    if (run->driven == surface || can_run(run, ENGINE_HASHLIFE, surface) ||
        !can_run(run, ENGINE_HASHLIFE, &plane))
        return STATUS_OK;
    for (unsigned spans = 0; *generations && spans < CLEAR_SPANS_MAX; spans++) {
        Rect bounds;
        Wide clearance = 0;
        TRY(find_clearance(job, run, &bounds, &clearance));
        if (clearance < (run->engine == ENGINE_HASHLIFE ? 1 : LEAST_CLEARANCE))
            break;
        TRY(advance_clear_of_edges(job, run, clearance, generations));
    }
    return STATUS_OK;
}

static Status advance_within_edges(Job *job, Run *run, uint64_t generations)
{
    const Surface *surface = &run->pattern->surface;
    TRY(need_tree(job, run, run->format));
    TRY(advance_while_clear(job, run, &generations));
    if (!generations)
        return STATUS_OK;
    if (!can_run(run, ENGINE_TILES, surface))
        TRY(need_tree(job, run, LEAF_BYTES));
    TRY(drive(job, run, surface, generations));
    return need_tree(job, run, run->format);
}

static Status advance_on_grid(Job *job, Run *run, uint64_t generations)
{
    const Pattern *pattern = run->pattern;
    if (cells_board_at(&pattern->cells, pattern->surface.grid))
        return advance_board(job, run, generations);
    TRY(advance_in_laps(job, run, true, &generations));
    bool wants_board = false;
    if (generations)
        TRY(check_board_is_best(job, run, &wants_board));
    if (wants_board) {
        Status status = make_board(job, run);
        if (status == STATUS_OK)
            return advance_board(job, run, generations);
        /* B0 fills the grid, so nothing else would need less memory. */
        if (status != STATUS_NO_MEMORY || rule_has_b0(&pattern->rule))
            return status;
        TRY(advance_in_laps(job, run, false, &generations));
    }
    return generations ? advance_within_edges(job, run, generations) : STATUS_OK;
}

static Status advance(Job *job, Run *run, uint64_t generations)
{
    if (run->pattern->surface.topology != TOPOLOGY_INFINITE)
        return advance_on_grid(job, run, generations);
    TRY(need_tree(job, run, run->format));
    return drive(job, run, &plane, generations);
}

/* The background of B0 */

static bool runs_as_differences(const Pattern *pattern)
{
    const Surface *surface = &pattern->surface;
    if (!rule_has_background(&pattern->rule))
        return false;
    /* A finite grid lists its live cells, and marks cannot be turned into differences. */
    if (surface_is_finite(surface) &&
        (rule_has_marks(&pattern->rule) ||
         (Wide)surface->grid.width * surface->grid.height <= CHEAP_BOARD_AREA))
        return false;
    /* Beyond a dead edge, the background does not come alive. */
    return surface->topology != TOPOLOGY_BOUNDED;
}

/* Makes the cells of one of the run's two patterns from those of the other. */
static Status translate(Job *job, const Run *run, const Pattern *from, Pattern *to)
{
    const Pattern *given = run->given;
    bool inverts =
        surface_is_finite(&given->surface) && rule_background(&given->rule, given->generation);
    uint8_t state = to->rule.family == RULE_STROBING && given->generation % 2 ? 2 : 1;
    StateMap map = inverts ? (StateMap){{state}} : (StateMap){{0, state, state}};
    Cells cells;
    if (rule_has_marks(&given->rule))
        TRY(cells_copy_as_tree(job, &from->cells, &cells));
    else
        TRY(cells_recolour(job, &from->cells, inverts ? given->surface.grid : WHOLE_PLANE, &map,
                           leaf_format_for(&to->rule), &cells));
    cells_free(job, &to->cells);
    to->cells = cells;
    return STATUS_OK;
}

/* The run itself */

Status run_advance(Job *job, Run *run, uint64_t generations)
{
    Pattern *pattern = run->given;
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
    if (generations && run->pattern != pattern)
        TRY(translate(job, run, run->pattern, pattern));
    /* The engines do not count the cycles that they skip. */
    if (job->progress.unit == PROGRESS_RUN)
        job->progress.done = pattern->generation;
    return STATUS_OK;
}

static Status refuse_b0(Job *job, const Rule *rule, const Surface *surface)
{
    if (rule_has_background(rule))
        job_fail(job, STATUS_UNSUPPORTED,
                 "%s has B0, which would fill an endless strip with cells unlike its dead edges.",
                 rule->name);
    else
        job_fail(job, STATUS_UNSUPPORTED, "%s has B0, which would fill %s. %s rules with B0 %s.",
                 rule->name,
                 surface->topology == TOPOLOGY_INFINITE ? "the infinite plane" : "an endless grid",
                 rule_family_name(rule),
                 rule_has_marks(rule) ? "need a finite grid, unless a cell with all its "
                                        "neighbours survives"
                                      : "need a finite grid");
    return job_because(job, CAUSE_B0_ON_PLANE);
}

static Status check_rule_fits_surface(Job *job, const Rule *rule, const Surface *surface)
{
    if (!surface_is_finite(surface) && rule_has_b0(rule))
        return refuse_b0(job, rule, surface);
    if (!rule_needs_plain_grid(rule) || surface->topology == TOPOLOGY_INFINITE)
        return STATUS_OK;
    if (!surface_is_plain(surface))
        return job_fail(job, STATUS_UNSUPPORTED,
                        "%s runs on the plane, in a bounded grid and on a torus without a shift. "
                        "Other grids are not supported.",
                        rule_family_name(rule));
    unsigned least = 2 * rule_range(rule);
    if (surface->topology == TOPOLOGY_TORUS &&
        MIN(surface->grid.width, surface->grid.height) < least)
        return job_fail(job, STATUS_INVALID,
                        "%s of range %u needs a torus of at least %u by %u cells.",
                        rule_family_name(rule), rule_range(rule), least, least);
    return STATUS_OK;
}

/* The run must be finished, also on failure. It is set member by member, as a kernel is large. */
static Status run_init(Job *job, Run *run, Pattern *pattern, EngineChoice engine, SimdLevel simd)
{
    run->given = run->pattern = pattern;
    if (runs_as_differences(pattern)) {
        run->differences =
            (Pattern){.rule = rule_of_differences(&pattern->rule), .surface = pattern->surface};
        run->pattern = &run->differences;
    }
    const Rule *rule = &run->pattern->rule;
    run->engine = engine;
    run->format = leaf_format_for(rule);
    kernels_init(&run->kernels, rule, simd);
    run->driver = NULL;
    run->driven = NULL;
    TRY(check_rule_fits_surface(job, rule, &pattern->surface));
    if (run->pattern != pattern)
        TRY(translate(job, run, pattern, run->pattern));
    /* The cells may stay a board only if the dense engine can run them. */
    return dense_can_run(rule) ? STATUS_OK : need_tree(job, run, run->format);
}

static void run_finish(Job *job, Run *run)
{
    drop_driver(job, run);
    kernels_free(job, &run->kernels);
    if (run->pattern != run->given)
        pattern_free(job, run->pattern);
}

void run_free(Job *job, Run *run)
{
    if (run)
        run_finish(job, run);
    job_free(job, run);
}

Status run_start(Job *job, Pattern *pattern, EngineChoice engine, Run **run)
{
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
static bool is_brief(const Surface *surface, uint64_t generations)
{
    if (surface->topology == TOPOLOGY_INFINITE)
        return generations <= BRIEF_GENERATIONS;
    Wide area = (Wide)surface->grid.width * surface->grid.height;
    return area <= BRIEF_CELL_STEPS && area * generations <= BRIEF_CELL_STEPS;
}

Status run_once(Job *job, Pattern *pattern, EngineChoice engine, uint64_t generations)
{
    Run run; /* A small board is the hot path, and allocates nothing here. */
    bool narrow = engine == ENGINE_AUTO && is_brief(&pattern->surface, generations);
    Status status =
        run_init(job, &run, pattern, engine, narrow ? MIN(job->simd, SIMD_AVX2) : job->simd);
    if (status == STATUS_OK)
        status = run_advance(job, &run, generations);
    run_finish(job, &run);
    return status;
}
