/*
 * Each engine is a row of the table below, which says what it can run and how it is called. For a
 * run, the driver takes the first row of each kind that fits, and turns.c chooses among those.
 *
 * HashLife and StreamLife advance the pattern's own tree. The tiles advance a copy, which
 * gets ahead of the tree, and is written back for a change of engine and at the end of an advance.
 * If an engine outgrows the memory, the run goes back to the tree and does without that engine.
 */
#include "core/life/engine/driver.h"

#include "core/life/engine/byte_tiles.h"
#include "core/life/engine/drift.h"
#include "core/life/engine/streamlife.h"
#include "core/life/engine/tiles.h"
#include "core/life/engine/turns.h"
#include "core/life/engine/walled.h"

#include <math.h>

/* The surfaces that an engine can run on. Each includes those before it. */
typedef enum { EDGES_NONE, EDGES_WALLS, EDGES_JOINED } Edges;

typedef struct {
    EngineChoice kind;
    LeafFormat format;
    Edges edges;
    bool runs_any_rule; /* If not, it needs a rule that steps leaves and has no B0. */
    /* Takes one slice or step of the engine's turn, and records it. */
    Status (*advance)(Job *job, Driver *driver);
    /* Frees what the engine holds only during its turns. It may be NULL. */
    void (*release)(Job *job, Driver *driver);
    /*
     * Only an engine that advances a copy has these two. The first sets its costs from a look at
     * the tree, and the second writes the copy back.
     */
    Status (*estimate)(Job *job, Driver *driver);
    Status (*write_tree)(Job *job, Driver *driver);
} Engine;

struct Driver {
    const Kernels *kernels;
    Cells *cells;
    Surface surface;
    Box grid;
    const Engine *engines[ENGINES]; /* By kind. NULL where none fits. */
    Turns turns;
    Cache cache; /* The tree's store, in which old generations gather. */

    /* Each engine's own state is made at its first turn. */
    Tiles *tiles;
    ByteTiles *byte_tiles;
    double tiles_cost_per_square; /* As last measured, or 0. */
    HashLife *hashlife;
    Walled *walled;
    StreamLife *streamlife;
};

/* Costs are estimated for squares of 64 cells a side, which is also the unit of a kernel's cost. */
enum { SQUARE_LEVEL = 6 };
_Static_assert(1 << 2 * SQUARE_LEVEL == KERNEL_COST_CELLS, "A kernel's cost is for one square.");

static const double LEAST_TRANSFER_COST = 5000;
static const double SOUP_DENSITY = 0.15; /* Few machines are as crowded. */

static bool has_walls(const Driver *driver)
{
    return driver->surface.topology == TOPOLOGY_BOUNDED;
}

/* A copy may take half of the free memory. If it needs more, its cost is infinite. */
static double transfer_cost(const Job *job, double work, double bytes)
{
    bool fits = bytes <= (double)(job->memory_limit - job->memory_used) / 2;
    return fits ? LEAST_TRANSFER_COST + work : INFINITY;
}

/* The kernels */

void kernels_init(Kernels *kernels, const Rule *rule, SimdLevel simd)
{
    kernels->rule = rule;
    kernels->bytes = NULL;
    if (leaf_format_for(rule) == LEAF_BITS)
        kernel_init(&kernels->bits, rule, simd);
}

Status kernels_need(Job *job, Kernels *kernels, LeafFormat format)
{
    if (format == LEAF_BITS || kernels->bytes)
        return STATUS_OK;
    return byte_kernel_create(job, kernels->rule, &kernels->bytes);
}

void kernels_free(Job *job, Kernels *kernels)
{
    byte_kernel_free(job, kernels->bytes);
}

/* The two engines of tiles */

/* Each is for one square that has cells. */
typedef struct {
    double tiles;    /* How many tiles it takes. */
    double transfer; /* The work of copying it into tiles and back. */
    double bytes;
    double estimate; /* The work of counting it. */
    /* A tree with fewer nodes than the first is repetitive. A soup has more than the second. */
    double few_nodes, many_nodes;
} TileCosts;

static const TileCosts bit_tile_costs = {.tiles = 1.3,
                                         .transfer = 4000,
                                         .bytes = 4096,
                                         .estimate = 100,
                                         .few_nodes = 1,
                                         .many_nodes = 10};
static const TileCosts byte_tile_costs = {.tiles = 1,
                                          .transfer = 12e3,
                                          .bytes = 16e3,
                                          .estimate = 300,
                                          .few_nodes = 16,
                                          .many_nodes = 200};

/* `first_guess` is a square's cost per generation, until one has been measured. */
static Status estimate_tiles(Job *job, Driver *driver, const TileCosts *costs, double first_guess)
{
    Turns *turns = &driver->turns;
    Wide count = 0;
    TRY(cells_count_squares(job, driver->cells, SQUARE_LEVEL, &count));
    double squares = (double)MAX(count, 1), nodes = (double)tree_id_limit(driver->cells->tree);
    turns->estimated_at = turns->spent;
    turns->estimate_work = fmin(squares, nodes) * costs->estimate;
    turns->is_repetitive = nodes < costs->few_nodes * squares;
    if (turns->spent == 0 && nodes > costs->many_nodes * squares) {
        TRY(cells_population(job, driver->cells, &count));
        turns->is_soup = (double)count > SOUP_DENSITY * KERNEL_COST_CELLS * squares;
    }

    Standing *tiles = &turns->engines[ENGINE_TILES];
    if (turns->current == ENGINE_TILES)
        driver->tiles_cost_per_square = tiles->cost_per_generation / squares;
    double measured = driver->tiles_cost_per_square;
    tiles->cost_per_generation = squares * (measured > 0 ? measured : first_guess);
    tiles->transfer_cost = transfer_cost(job, squares * costs->transfer, squares * costs->bytes);
    return STATUS_OK;
}

static void record_tiles(Turns *turns, const TileCosts *costs, TilesSlice slice)
{
    turns->engines[ENGINE_TILES].transfer_cost =
        LEAST_TRANSFER_COST + (double)slice.tiles / costs->tiles * costs->transfer;
    turns_record_slice(turns, slice.generations, (double)slice.work + 1);
}

typedef Status DrawTiles(Job *job, const Driver *driver, CellsBuilder *builder);

static Status rebuild_tree(Job *job, Driver *driver, DrawTiles *draw)
{
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, cells_format(driver->cells), &builder));
    Status status = draw(job, driver, builder);
    if (status == STATUS_OK)
        status = cells_builder_replace(job, builder, driver->cells);
    cells_builder_free(job, builder);
    return status;
}

static Status estimate_bit_tiles(Job *job, Driver *driver)
{
    enum { OVERHEAD = 25 };
    double first_guess = driver->kernels->bits.cost + OVERHEAD;
    return estimate_tiles(job, driver, &bit_tile_costs, first_guess);
}

static Status advance_bit_tiles(Job *job, Driver *driver)
{
    enum { LEAST_STRIDE = 4 * TILE_MARGIN };
    Turns *turns = &driver->turns;
    if (!driver->tiles)
        TRY(tiles_create(job, &driver->kernels->bits, driver->cells,
                         has_walls(driver) ? &driver->grid : NULL, &driver->tiles));
    TilesSlice slice;
    TRY(tiles_advance(job, driver->tiles, turns_tiles_stop(turns, LEAST_STRIDE),
                      turns_tiles_work(turns), &slice));
    record_tiles(turns, &bit_tile_costs, slice);
    return STATUS_OK;
}

static Status draw_bit_tiles(Job *job, const Driver *driver, CellsBuilder *builder)
{
    return tiles_draw(job, driver->tiles, builder);
}

static Status write_bit_tiles(Job *job, Driver *driver)
{
    return rebuild_tree(job, driver, draw_bit_tiles);
}

static void release_bit_tiles(Job *job, Driver *driver)
{
    tiles_free(job, driver->tiles);
    driver->tiles = NULL;
}

static Status estimate_byte_tiles(Job *job, Driver *driver)
{
    enum { SIDE = 1 << SQUARE_LEVEL };
    double first_guess = (double)byte_kernel_work(driver->kernels->bytes, SIDE, SIDE);
    return estimate_tiles(job, driver, &byte_tile_costs, first_guess);
}

static Status advance_byte_tiles(Job *job, Driver *driver)
{
    enum { LEAST_STRIDE = 8 };
    Turns *turns = &driver->turns;
    if (!driver->byte_tiles)
        TRY(byte_tiles_create(job, driver->kernels->bytes, &driver->surface, driver->cells,
                              &driver->byte_tiles));
    TilesSlice slice;
    TRY(byte_tiles_advance(job, driver->byte_tiles, turns_tiles_stop(turns, LEAST_STRIDE),
                           turns_tiles_work(turns), &slice));
    record_tiles(turns, &byte_tile_costs, slice);
    return STATUS_OK;
}

static Status draw_byte_tiles(Job *job, const Driver *driver, CellsBuilder *builder)
{
    return byte_tiles_draw(job, driver->byte_tiles, builder);
}

static Status write_byte_tiles(Job *job, Driver *driver)
{
    return rebuild_tree(job, driver, draw_byte_tiles);
}

static void release_byte_tiles(Job *job, Driver *driver)
{
    byte_tiles_free(job, driver->byte_tiles);
    driver->byte_tiles = NULL;
}

/* HashLife, which differs only in its leaf, and StreamLife */

static void step_bit_leaves(const void *kernel, const LeafSquare *squares, size_t count,
                            unsigned generations, Leaf *centres)
{
    kernel_step_squares(kernel, squares, count, generations, centres);
}

static void step_byte_leaves(const void *kernel, const LeafSquare *squares, size_t count,
                             unsigned generations, Leaf *centres)
{
    for (size_t i = 0; i < count; i++)
        centres[i] = byte_kernel_step_leaves(kernel, squares[i].quadrants, generations);
}

static void step_byte_patch(const void *kernel, const Leaf *const *patch, unsigned generations,
                            Leaf *centre)
{
    byte_kernel_step_patch(kernel, patch, generations, centre);
}

static LeafRule bit_leaf_rule(const Kernel *kernel)
{
    return (LeafRule){kernel, step_bit_leaves, .work = kernel->cost / 8};
}

static Status need_hashlife(Job *job, Driver *driver, LeafRule rule)
{
    if (driver->hashlife)
        return STATUS_OK;
    return hashlife_create(job, universe_of(driver->cells), &driver->cache, rule,
                           &driver->hashlife);
}

static Status step_hashlife(Job *job, Driver *driver, LeafRule rule)
{
    TRY(need_hashlife(job, driver, rule));
    TreeStep step = turns_plan_step(&driver->turns);
    TRY(hashlife_step(job, driver->hashlife, &step));
    return turns_record_step(job, &driver->turns, step);
}

static Status advance_bit_hashlife(Job *job, Driver *driver)
{
    const Kernel *kernel = &driver->kernels->bits;
    TRY(step_hashlife(job, driver, bit_leaf_rule(kernel)));
    if (turns_want_stream_sample(&driver->turns))
        turns_record_stream_sample(&driver->turns, drift_sample_store(kernel, driver->cells->tree));
    return STATUS_OK;
}

static Status advance_byte_hashlife(Job *job, Driver *driver)
{
    ByteKernel *kernel = driver->kernels->bytes;
    TRY(byte_kernel_need_tree(job, kernel));
    unsigned patch_work = byte_kernel_patch_work(kernel);
    return step_hashlife(job, driver,
                         (LeafRule){kernel, step_byte_leaves, byte_kernel_leaf_work(kernel),
                                    patch_work ? step_byte_patch : NULL, patch_work});
}

/* Walls cost more, so a step in which no cell can reach one is taken as on the plane. */
static Status advance_walled_hashlife(Job *job, Driver *driver)
{
    TreeStep step = turns_plan_step(&driver->turns);
    Rect bounds;
    TRY(cells_bounds(job, driver->cells, &bounds));
    if (box_clearance(driver->grid, box_of(bounds)) >= step.generations)
        return advance_bit_hashlife(job, driver);
    TRY(cache_tidy(job, &driver->cache));
    if (!driver->walled)
        TRY(walled_create(job, &driver->kernels->bits, driver->cells, driver->grid,
                          &driver->walled));
    TRY(walled_step(job, driver->walled, &step));
    return turns_record_step(job, &driver->turns, step);
}

static Status advance_streamlife(Job *job, Driver *driver)
{
    const Kernel *kernel = &driver->kernels->bits;
    TRY(need_hashlife(job, driver, bit_leaf_rule(kernel)));
    if (!driver->streamlife)
        TRY(streamlife_create(job, kernel, driver->hashlife, &driver->streamlife));
    TreeStep step = turns_plan_step(&driver->turns);
    TRY(streamlife_step(job, driver->streamlife, &step));
    return turns_record_step(job, &driver->turns, step);
}

static void release_streamlife(Job *job, Driver *driver)
{
    streamlife_free(job, driver->streamlife);
    driver->streamlife = NULL;
}

/* The table, and the driver itself */

static const Engine engines[] = {
    {.kind = ENGINE_TILES,
     .format = LEAF_BITS,
     .edges = EDGES_WALLS,
     .advance = advance_bit_tiles,
     .release = release_bit_tiles,
     .estimate = estimate_bit_tiles,
     .write_tree = write_bit_tiles},
    {.kind = ENGINE_TILES,
     .format = LEAF_BYTES,
     .edges = EDGES_JOINED,
     .runs_any_rule = true,
     .advance = advance_byte_tiles,
     .release = release_byte_tiles,
     .estimate = estimate_byte_tiles,
     .write_tree = write_byte_tiles},
    {.kind = ENGINE_HASHLIFE,
     .format = LEAF_BITS,
     .edges = EDGES_NONE,
     .advance = advance_bit_hashlife},
    {.kind = ENGINE_HASHLIFE,
     .format = LEAF_BITS,
     .edges = EDGES_WALLS,
     .advance = advance_walled_hashlife},
    {.kind = ENGINE_HASHLIFE,
     .format = LEAF_BYTES,
     .edges = EDGES_NONE,
     .advance = advance_byte_hashlife},
    {.kind = ENGINE_STREAMLIFE,
     .format = LEAF_BITS,
     .edges = EDGES_NONE,
     .advance = advance_streamlife,
     .release = release_streamlife},
};

static Edges edges_of(const Surface *surface)
{
    if (surface->topology == TOPOLOGY_INFINITE)
        return EDGES_NONE;
    return surface->topology == TOPOLOGY_BOUNDED ? EDGES_WALLS : EDGES_JOINED;
}

static const Engine *find_engine(EngineChoice kind, const Rule *rule, LeafFormat format,
                                 const Surface *surface)
{
    for (const Engine *engine = engines; engine < engines + COUNT_OF(engines); engine++)
        if (engine->kind == kind && engine->format == format &&
            engine->edges >= edges_of(surface) &&
            (engine->runs_any_rule || (rule_steps_leaves(rule) && !rule_has_b0(rule))))
            return engine;
    return NULL;
}

bool engine_can_run(EngineChoice kind, const Rule *rule, LeafFormat format, const Surface *surface)
{
    return find_engine(kind, rule, format, surface) != NULL;
}

static Status estimate_copies(Job *job, Driver *driver)
{
    for (EngineChoice kind = ENGINE_TILES; kind <= ENGINE_STREAMLIFE; kind++) {
        const Engine *engine = driver->engines[kind];
        Status status = engine && engine->estimate ? engine->estimate(job, driver) : STATUS_OK;
        /* If even the estimate lacks memory, a copy would too. The run goes on in the tree. */
        if (status == STATUS_NO_MEMORY)
            driver->turns.engines[kind].transfer_cost = INFINITY;
        else
            TRY(status);
    }
    return STATUS_OK;
}

/*
 * Writes the current engine's copy back to the tree. If memory is short, it drops the memoised
 * results and tries again.
 */
static Status sync_tree(Job *job, Driver *driver)
{
    Turns *turns = &driver->turns;
    if (turns->tree_elapsed == turns->elapsed)
        return STATUS_OK;
    const Engine *engine = driver->engines[turns->current];
    Status status = engine->write_tree(job, driver);
    if (status == STATUS_NO_MEMORY) {
        walled_free(job, driver->walled);
        driver->walled = NULL;
        TRY(cache_clear(job, &driver->cache));
        status = engine->write_tree(job, driver);
    }
    TRY(status);
    turns->tree_elapsed = turns->elapsed;
    return STATUS_OK;
}

static void release_engines(Job *job, Driver *driver)
{
    for (EngineChoice kind = ENGINE_TILES; kind <= ENGINE_STREAMLIFE; kind++)
        if (driver->engines[kind] && driver->engines[kind]->release)
            driver->engines[kind]->release(job, driver);
}

static Status start_turn(Job *job, Driver *driver)
{
    Turns *turns = &driver->turns;
    if (turns_need_estimates(turns))
        TRY(estimate_copies(job, driver));
    TRY(turns_choose_next(job, turns));
    if (turns->turn.engine != turns->current && turns->current != ENGINE_HASHLIFE) {
        TRY(sync_tree(job, driver));
        release_engines(job, driver);
        TRY(estimate_copies(job, driver));
    }
    turns_hand_over(turns);
    return STATUS_OK;
}

static Status continue_turn(Job *job, Driver *driver)
{
    enum { OVERHEAD = 100 };
    Turns *turns = &driver->turns;
    if (turns->work_left <= 0)
        TRY(start_turn(job, driver));
    TRY(driver->engines[turns->current]->advance(job, driver));
    return turns_remaining(turns) ? job_poll(job, OVERHEAD) : sync_tree(job, driver);
}

static bool has_died_out(const Driver *driver)
{
    return driver->cells->root == EMPTY_NODE && !rule_has_b0(driver->kernels->rule);
}

Status driver_advance(Job *job, Driver *driver, uint64_t generations)
{
    Turns *turns = &driver->turns;
    TRY(cache_tidy(job, &driver->cache));
    turns_begin_advance(turns, generations);
    while (turns->tree_elapsed < generations && !has_died_out(driver)) {
        uint64_t before = turns->elapsed;
        Status status = continue_turn(job, driver);
        if (status == STATUS_NO_MEMORY && turns_fall_back(turns))
            release_engines(job, driver);
        else
            TRY(status);
        progress_count_generations(&job->progress, (Wide)turns->elapsed - before);
    }
    return STATUS_OK;
}

/* The tiles can always run. Where HashLife cannot, they have no rival. */
static EngineChoice engine_to_force(const Driver *driver, EngineChoice asked)
{
    if (!driver->engines[ENGINE_HASHLIFE])
        return ENGINE_TILES;
    if (asked == ENGINE_AUTO || driver->engines[asked])
        return asked;
    return engine_works_in_tree(asked) ? ENGINE_HASHLIFE : ENGINE_TILES;
}

/*
 * On bits, even chaos seldom makes HashLife more than three times as slow as the tiles. On bytes it
 * does, as the leaves are tiny. But people mark machines, which suit HashLife.
 */
static Stakes stakes_for(const Rule *rule, const Cells *cells)
{
    if (cells_format(cells) == LEAF_BITS)
        return (Stakes){.far_horizon = 32, .head_start = 1.0 / 3};
    return (Stakes){.far_horizon = rule_has_marks(rule) ? 8 : 256};
}

Status driver_create(Job *job, const Kernels *kernels, Cells *cells, const Surface *surface,
                     EngineChoice forced, Driver **driver)
{
    Driver *made = *driver = job_alloc(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    *made = (Driver){
        .kernels = kernels,
        .cells = cells,
        .surface = *surface,
        .grid = surface_box(surface),
        .cache = cache_of(cells->tree, &cells->root),
    };
    for (EngineChoice kind = ENGINE_TILES; kind <= ENGINE_STREAMLIFE; kind++)
        made->engines[kind] = find_engine(kind, kernels->rule, cells_format(cells), surface);
    turns_init(&made->turns, engine_to_force(made, forced), stakes_for(kernels->rule, cells));
    for (EngineChoice kind = ENGINE_TILES; kind <= ENGINE_STREAMLIFE; kind++)
        made->turns.engines[kind].barred = !made->engines[kind];
    return STATUS_OK;
}

void driver_free(Job *job, Driver *driver)
{
    if (!driver)
        return;
    release_engines(job, driver);
    walled_free(job, driver->walled);
    hashlife_free(job, driver->hashlife);
    job_free(job, driver);
}
