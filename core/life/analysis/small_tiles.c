/*
 * A soup is a few specks of activity, so tiles of half the side of core/life/engine/tiles.c compute
 * less than half as many cells. And this engine starts in well under a microsecond, because it
 * never drops a tile and never builds a quadtree.
 *
 * A tile that a step leaves unchanged falls asleep. It would do the same again for as long as the
 * ring of cells just outside it does, generation for generation. So a step begins with the tiles
 * that changed, and each compares its own outermost cells with those of its step before. Only where
 * they differ does it wake a neighbour, which then joins the same step. No tile's cells are
 * replaced until all have joined.
 */
#include "core/life/analysis/small_tiles.h"

#include "core/base/sort.h"
#include "core/life/cells/box.h"

enum {
    TILES_IN_A_BLOCK = 32, /* Tiles point at each other, so they lie in blocks that never move. */
    VISIT_COST = 20,       /* For each tile stepped, beyond the kernel's own cost. */
    PROBE_COST = 5,
    CELL_COST = 10,
};

struct SmallTile {
    SmallTileCells cells;
    SmallTile *chain; /* The next in its bucket. */
    int32_t column, row;
    uint32_t old_population; /* Before its last step. */
    uint32_t awake;          /* All ones or 0, to serve as a mask. */
};

static SmallTile *tile_with(SmallTileCells *cells)
{
    return (SmallTile *)cells;
}

/* Soups lie from (0, 0) to (15, 15), which this puts in the middle of a tile. */
enum { ORIGIN_IN_TILE = SMALL_TILE_MARGIN };

static int32_t tile_of(int64_t coordinate)
{
    int64_t beyond = SMALL_TILES_REACH * SMALL_TILE_SIDE; /* Keeps the dividend positive. */
    return (int32_t)((coordinate + ORIGIN_IN_TILE + beyond) / SMALL_TILE_SIDE - SMALL_TILES_REACH);
}

static int64_t first_coordinate(int32_t tile)
{
    return (int64_t)tile * SMALL_TILE_SIDE - ORIGIN_IN_TILE;
}

static Status add_block(Job *job, SmallTiles *tiles)
{
    size_t needed = tiles->count + TILES_IN_A_BLOCK, capacity = tiles->capacity;
    SmallTile **all = job_grow(job, tiles->all, &capacity, needed, sizeof(SmallTile *));
    if (!all)
        return STATUS_NO_MEMORY;
    tiles->all = all;
    SmallTileCells **awake =
        job_grow(job, tiles->awake, &tiles->capacity, needed, sizeof(SmallTileCells *));
    if (!awake)
        return STATUS_NO_MEMORY;
    tiles->awake = awake;
    all[tiles->count] = job_alloc(job, TILES_IN_A_BLOCK, sizeof(SmallTile));
    return all[tiles->count] ? STATUS_OK : STATUS_NO_MEMORY;
}

/* Appends a zeroed tile to `all`. */
static Status allocate_tile(Job *job, SmallTiles *tiles)
{
    if (tiles->count % TILES_IN_A_BLOCK == 0)
        TRY(add_block(job, tiles));
    else
        tiles->all[tiles->count] = tiles->all[tiles->count - 1] + 1;
    *tiles->all[tiles->count++] = (SmallTile){0};
    return STATUS_OK;
}

static SmallTile **bucket_of(SmallTiles *tiles, int32_t column, int32_t row)
{
    uint64_t place = (uint64_t)(uint32_t)column << 32 | (uint32_t)row;
    return &tiles->buckets[(place * 0x9E3779B97F4A7C15 >> 40) % SMALL_TILES_BUCKETS];
}

/* The tile at this place, or the one that stands in for it. */
static SmallTile *find(SmallTiles *tiles, int32_t column, int32_t row)
{
    for (SmallTile *tile = *bucket_of(tiles, column, row); tile; tile = tile->chain) {
        if (tile->column == column && tile->row == row)
            return tile;
        tiles->work += PROBE_COST;
    }
    return tiles->all[0];
}

/* The new tile is empty and asleep. */
static Status add_tile(Job *job, SmallTiles *tiles, int32_t column, int32_t row, SmallTile **added)
{
    TRY(allocate_tile(job, tiles));
    uint64_t work_before = tiles->work;
    SmallTile *tile = tiles->all[tiles->count - 1], **bucket = bucket_of(tiles, column, row);
    tile->column = column;
    tile->row = row;
    tile->chain = *bucket;
    *bucket = *added = tile;
    tiles->area = rect_union(tiles->area, (Rect){first_coordinate(column), first_coordinate(row),
                                                 SMALL_TILE_SIDE, SMALL_TILE_SIDE});
    for (int side = 0; side < AROUND; side++) {
        SmallTile *other = find(tiles, column + side % 3 - 1, row + side / 3 - 1);
        tile->cells.around[side] = &other->cells;
        other->cells.around[AROUND - 1 - side] = &tile->cells;
    }
    return job_poll(job, tiles->work - work_before);
}

static void wake(SmallTiles *tiles, SmallTile *tile)
{
    if (!tile->awake)
        tiles->awake[tiles->awake_count++] = &tile->cells;
    tile->awake = UINT32_MAX;
}

/*
 * A tile's news says which of its cells differ from its step before. This gives those that touch
 * the tile on one side, if that tile is asleep.
 */
static uint32_t unheard_news(const SmallTileCells *cells, int side)
{
    static const uint32_t touching[] = {1U << SMALL_TILE_MARGIN, SMALL_TILE_COLUMNS,
                                        1U << (SMALL_TILE_MARGIN + SMALL_TILE_SIDE - 1)};
    return cells->news[side / 3] & touching[side % 3] & ~tile_with(cells->around[side])->awake;
}

/* Wakes each tile around that the news of this one touches. Nearly all of those are awake. */
static Status spread_news(Job *job, SmallTiles *tiles, const SmallTile *tile)
{
    const SmallTileCells *cells = &tile->cells;
    uint32_t unheard = 0;
    for (int side = 0; side < AROUND; side++)
        unheard |= side == AROUND_SELF ? 0 : unheard_news(cells, side);
    if (!unheard)
        return STATUS_OK;
    unsigned sides = 0;
    for (int side = 0; side < AROUND; side++)
        sides |= (unsigned)(unheard_news(cells, side) != 0) << side;
    for (; sides; sides &= sides - 1) {
        int side = __builtin_ctz(sides);
        SmallTile *other = tile_with(cells->around[side]);
        if (other == tiles->all[0])
            TRY(add_tile(job, tiles, tile->column + side % 3 - 1, tile->row + side / 3 - 1,
                         &other));
        wake(tiles, other);
    }
    return STATUS_OK;
}

Status small_tiles_add(Job *job, SmallTiles *tiles, CellSpan cells, Point offset)
{
    for (size_t i = 0; i < cells.count; i++) {
        Point cell = {cells.cells[i].x + offset.x, cells.cells[i].y + offset.y};
        int32_t column = tile_of(cell.x), row = tile_of(cell.y);
        SmallTile *tile = find(tiles, column, row);
        if (tile == tiles->all[0])
            TRY(add_tile(job, tiles, column, row, &tile));
        tile->cells.rows[cell.y - first_coordinate(row)] |=
            1U << (SMALL_TILE_MARGIN + cell.x - first_coordinate(column));
        tile->cells.population++;
        wake(tiles, tile);
    }
    tiles->population += (uint32_t)cells.count;
    return job_poll(job, CELL_COST * cells.count);
}

Status small_tiles_init(Job *job, SmallTiles *tiles, const Kernel *kernel)
{
    *tiles = (SmallTiles){.kernel = kernel};
    return allocate_tile(job, tiles);
}

void small_tiles_free(Job *job, SmallTiles *tiles)
{
    for (size_t i = 0; i < tiles->count; i += TILES_IN_A_BLOCK)
        job_free(job, tiles->all[i]);
    job_free(job, tiles->all);
    job_free(job, tiles->awake);
    job_free(job, tiles->ships.all);
}

/* Begins the step in each tile that is awake, and then in those that they wake, and so on. */
static Status begin_step(Job *job, SmallTiles *tiles)
{
    for (size_t begun = 0; begun < tiles->awake_count;) {
        size_t end = tiles->awake_count;
        kernel_step_small_tiles(tiles->kernel, tiles->awake + begun, end - begun,
                                SMALL_TILES_BEGIN);
        for (; begun < end; begun++) {
            SmallTile *tile = tile_with(tiles->awake[begun]);
            tile->old_population = tile->cells.population;
            TRY(spread_news(job, tiles, tile));
        }
    }
    return STATUS_OK;
}

static Status step_tiles(Job *job, SmallTiles *tiles)
{
    TRY(begin_step(job, tiles));
    size_t count = tiles->awake_count, kept = 0;
    kernel_step_small_tiles(tiles->kernel, tiles->awake, count, SMALL_TILES_FINISH);
    for (size_t i = 0; i < count; i++) {
        SmallTile *tile = tile_with(tiles->awake[i]);
        tiles->population += tile->cells.population - tile->old_population;
        tile->awake = -(uint32_t)tile->cells.has_changed;
        tiles->awake[kept] = &tile->cells; /* A branch would often be mispredicted. */
        kept += tile->cells.has_changed;
    }
    tiles->awake_count = kept;
    tiles->steps++;
    /* One step of a small tile computes as many cells as the kernel's unit of cost. */
    uint64_t work = (count + 1) * (VISIT_COST + tiles->kernel->cost);
    tiles->work += work;
    return job_poll(job, work);
}

static bool is_read_before(const void *first, const void *second)
{
    const SmallTile *a = *(const SmallTile *const *)first, *b = *(const SmallTile *const *)second;
    return a->row != b->row ? a->row < b->row : a->column < b->column;
}

/* Appends the cells of a tile's row, wherever its bits are kept. The list has room. */
static void list_row(const SmallTile *tile, int y, uint32_t bits, CellList *list)
{
    Point start = {first_coordinate(tile->column) - SMALL_TILE_MARGIN,
                   first_coordinate(tile->row) + y};
    for (; bits; bits &= bits - 1, list->count++)
        list->cells[list->count] = (LiveCell){start.x + __builtin_ctz(bits), start.y, list->count};
}

/* Appends the cells of one row of tiles, which are given from left to right. */
static void list_band(const SmallTile *const *band, size_t count, CellList *list)
{
    for (int y = 0; y < SMALL_TILE_SIDE; y++)
        for (size_t i = 0; i < count; i++)
            list_row(band[i], y, band[i]->cells.rows[y], list);
}

static Status list_tiles(Job *job, const SmallTiles *tiles, const SmallTile **live, CellList *list)
{
    size_t count = 0;
    for (size_t i = 0; i < tiles->count; i++)
        if (tiles->all[i]->cells.population > 0)
            live[count++] = tiles->all[i];
    TRY(sort(job, live, count, sizeof(const SmallTile *), is_read_before));
    list->count = 0;
    TRY(cell_list_reserve(job, list, tiles->population));
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && live[end]->row == live[start]->row)
            end++;
        list_band(live + start, end - start, list);
    }
    return job_poll(job, tiles->count + CELL_COST * list->count);
}

static Status list_tiles_in_order(Job *job, const SmallTiles *tiles, CellList *list)
{
    const SmallTile **live = job_alloc(job, tiles->count, sizeof(const SmallTile *));
    if (!live)
        return STATUS_NO_MEMORY;
    Status status = list_tiles(job, tiles, live, list);
    job_free(job, live);
    return status;
}

/*
 * Lone ships
 *
 * Escaping gliders would be two fifths of a soup's work, so they are taken off the tiles and moved
 * by arithmetic. A ship is taken off when a tile has seen it recur, moved, with nothing else
 * in reach. It is put back before any step in which it could meet a cell of the tiles, and no two
 * are taken off that could ever meet. So the run stays exact.
 */

enum {
    LOOK_INTERVAL = 4, /* In steps. */
    SHIPS_MAX = 256,
    LONE_CELLS_MAX = 20,
    /* Cells further apart than this share no neighbour before the end of a step. */
    SHIP_REACH = 2 * SMALL_TILES_STEP,
    WORK_PER_SHIP = 10,
};

typedef struct {
    LiveCell cells[LONE_CELLS_MAX];
    size_t count;
} LoneCells;

struct LoneShip {
    Rect bounds;
    Point shift;     /* In a step. */
    LoneCells cells; /* From the corner of its bounds. */
};

static void read_cells(const SmallTile *tile, const uint32_t *rows, LoneCells *lone)
{
    CellList list = {.cells = lone->cells};
    for (int y = 0; y < SMALL_TILE_SIDE; y++)
        list_row(tile, y, rows[y] & SMALL_TILE_COLUMNS, &list);
    lone->count = list.count;
}

/* Whether the windows of the last step held nothing but cells well inside the tile. */
static bool was_alone(SmallTileCells *cells)
{
    enum { TOP = SMALL_TILE_MARGIN + 1, BOTTOM = SMALL_WINDOW_SIDE - TOP };
    const uint32_t inner_columns = SMALL_TILE_COLUMNS << 1 & SMALL_TILE_COLUMNS >> 1;
    uint32_t strays = 0;
    for (size_t y = 0; y < SMALL_WINDOW_SIDE; y++) {
        uint32_t row = 0;
        for (size_t age = 0; age < SMALL_TILES_STEP; age++)
            row |= small_tile_window(cells, age)[y];
        strays |= row & ~(inner_columns & -(uint32_t)(y >= TOP && y < BOTTOM));
    }
    return !strays;
}

/*
 * Reads a tile's cells before and after the last step. Returns false unless they are few, their
 * number did not change, and they ran as they would alone.
 */
static bool read_lone_tile(SmallTile *tile, LoneCells *before, LoneCells *after)
{
    uint32_t population = tile->cells.population;
    if (population != tile->old_population || population == 0 || population > LONE_CELLS_MAX ||
        !was_alone(&tile->cells))
        return false;
    read_cells(tile, small_tile_window(&tile->cells, 0) + SMALL_TILE_MARGIN, before);
    read_cells(tile, tile->cells.rows, after);
    return true;
}

static void clear_lone_tile(SmallTiles *tiles, SmallTile *tile)
{
    tiles->population -= tile->cells.population;
    tile->cells.population = 0;
    memset(tile->cells.rows, 0, sizeof tile->cells.rows);
}

static bool has_cells_in(const SmallTile *tile, Rect rect)
{
    Point corner = {first_coordinate(tile->column), first_coordinate(tile->row)};
    Rect own = {corner.x, corner.y, SMALL_TILE_SIDE, SMALL_TILE_SIDE};
    Box part = box_intersection(box_of(rect), box_of(own));
    uint32_t columns = 0;
    for (int64_t y = part.top; y <= part.bottom; y++)
        columns |= tile->cells.rows[y - corner.y];
    return columns >> (SMALL_TILE_MARGIN + part.left - corner.x) & ((1U << box_width(part)) - 1);
}

/* Whether no cell lives in the rectangle, but for those of the ignored tile. */
static inline bool tiles_are_clear(SmallTiles *tiles, Rect rect, const SmallTile *ignored)
{
    Rect area = tiles->area;
    int64_t right = rect.x + rect.width - 1, bottom = rect.y + rect.height - 1;
    if (rect.x >= area.x + area.width || rect.y >= area.y + area.height || right < area.x ||
        bottom < area.y)
        return true;
    for (int32_t row = tile_of(rect.y); first_coordinate(row) <= bottom; row++) {
        for (int32_t column = tile_of(rect.x); first_coordinate(column) <= right; column++) {
            const SmallTile *tile = find(tiles, column, row);
            if (tile->cells.population > 0 && tile != ignored && has_cells_in(tile, rect))
                return false;
        }
    }
    return true;
}

static CellSpan span_of(const LoneCells *lone)
{
    return (CellSpan){lone->cells, lone->count};
}

static Rect reach_of(const LoneShip *ship)
{
    return rect_with_margin(ship->bounds, SHIP_REACH);
}

/* Steps from now. */
typedef struct {
    int64_t first, last;
} StepRange;

/*
 * Narrows the range to the steps at which something that moves `speed` cells a step has moved
 * between `least` and `most` cells. It may keep a step too many at each end.
 */
static StepRange narrow_steps(StepRange steps, int64_t speed, int64_t least, int64_t most)
{
    if (speed == 0)
        return least <= 0 && most >= 0 ? steps : (StepRange){0, -1};
    return (StepRange){MAX(steps.first, (speed > 0 ? least : most) / speed - 1),
                       MIN(steps.last, (speed > 0 ? most : least) / speed + 1)};
}

static bool may_meet(const LoneShip *one, const LoneShip *other)
{
    Rect a = reach_of(one), b = other->bounds;
    StepRange steps = {0, INT64_MAX};
    steps = narrow_steps(steps, one->shift.x - other->shift.x, b.x - a.x - a.width,
                         b.x + b.width - a.x);
    steps = narrow_steps(steps, one->shift.y - other->shift.y, b.y - a.y - a.height,
                         b.y + b.height - a.y);
    return steps.first <= steps.last;
}

/* Takes a tile's cells off if they are a lone ship that can never meet another lone ship. */
static Status try_to_take(Job *job, LoneShips *ships, SmallTiles *tiles, SmallTile *tile)
{
    LoneCells before;
    LoneShip ship;
    if (!read_lone_tile(tile, &before, &ship.cells) ||
        !cell_span_same_shape(span_of(&before), span_of(&ship.cells), &ship.shift) ||
        (ship.shift.x == 0 && ship.shift.y == 0))
        return STATUS_OK;
    ship.bounds = cell_span_bounds(span_of(&ship.cells));
    if (!tiles_are_clear(tiles, reach_of(&ship), tile))
        return STATUS_OK;
    for (size_t i = 0; i < ships->count; i++)
        if (may_meet(&ship, &ships->all[i]))
            return STATUS_OK;

    LoneShip *all = job_grow(job, ships->all, &ships->capacity, ships->count + 1, sizeof *all);
    if (!all)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < ship.cells.count; i++) {
        ship.cells.cells[i].x -= ship.bounds.x;
        ship.cells.cells[i].y -= ship.bounds.y;
    }
    ships->all = all;
    all[ships->count++] = ship;
    ships->population += (uint32_t)ship.cells.count;
    clear_lone_tile(tiles, tile);
    return STATUS_OK;
}

static Point corner_of(const LoneShip *ship)
{
    return (Point){ship->bounds.x, ship->bounds.y};
}

static Status put_back_threatened(Job *job, LoneShips *ships, SmallTiles *tiles)
{
    for (size_t i = ships->count; i-- > 0;) {
        LoneShip *ship = &ships->all[i];
        if (tiles_are_clear(tiles, reach_of(ship), NULL))
            continue;
        TRY(small_tiles_add(job, tiles, span_of(&ship->cells), corner_of(ship)));
        ships->population -= (uint32_t)ship->cells.count;
        *ship = ships->all[--ships->count];
    }
    return job_poll(job, WORK_PER_SHIP * ships->count);
}

Status small_tiles_step(Job *job, SmallTiles *tiles)
{
    LoneShips *ships = &tiles->ships;
    TRY(put_back_threatened(job, ships, tiles));
    TRY(step_tiles(job, tiles));
    for (size_t i = 0; i < ships->count; i++) {
        ships->all[i].bounds.x += ships->all[i].shift.x;
        ships->all[i].bounds.y += ships->all[i].shift.y;
    }
    if (tiles->steps % LOOK_INTERVAL == 0)
        for (size_t i = 0; i < tiles->awake_count && ships->count < SHIPS_MAX; i++)
            TRY(try_to_take(job, ships, tiles, tile_with(tiles->awake[i])));
    return STATUS_OK;
}

static Status list_ships(Job *job, const LoneShips *ships, CellList *list)
{
    for (size_t i = 0; i < ships->count; i++)
        TRY(cell_list_append(job, list, span_of(&ships->all[i].cells), corner_of(&ships->all[i])));
    return cell_list_sort(job, list);
}

Status small_tiles_list(Job *job, const SmallTiles *tiles, CellList *list)
{
    TRY(list_tiles_in_order(job, tiles, list));
    if (tiles->ships.count == 0)
        return STATUS_OK;
    CellList ships = {0};
    Status status = list_ships(job, &tiles->ships, &ships);
    if (status == STATUS_OK)
        status = cell_list_merge(job, list, cell_list_span(&ships));
    cell_list_free(job, &ships);
    for (size_t i = 0; i < list->count; i++)
        list->cells[i].group = i;
    return status;
}
