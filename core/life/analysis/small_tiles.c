/*
 * Tiles sleep and wake as in core/life/engine/tiles.c. But a soup is a few specks of activity, so
 * tiles of half the side compute less than half as many cells. And this engine starts in well under
 * a microsecond, because it never drops a tile and never builds a quadtree.
 */
#include "core/life/analysis/small_tiles.h"

#include "core/base/sort.h"

enum {
    NO_TILE = 0,
    FIRST_CAPACITY = 64,
    VISIT_COST = 20, /* For each tile stepped, beyond the kernel's own cost. */
    PROBE_COST = 5,
    CELL_COST = 10,
};

struct SmallTile {
    SmallTileCells cells[2]; /* After an even and an odd number of steps. */
    uint32_t around[AROUND];
    int32_t column, row;
    uint32_t chain;                      /* The next in its bucket. */
    uint16_t population, old_population; /* After and before its last step. */
    uint32_t due;        /* The latest step, counted from 1, for which it was woken. */
    uint16_t neighbours; /* A bit for each tile around that exists. */
};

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

static Status grow(Job *job, SmallTiles *tiles)
{
    size_t capacity = MAX(2 * tiles->capacity, (size_t)FIRST_CAPACITY);
    SmallTile *all = job_resize(job, tiles->all, capacity, sizeof *all);
    if (!all)
        return STATUS_NO_MEMORY;
    tiles->all = all;
    uint32_t **lists[] = {&tiles->awake, &tiles->stepping};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        uint32_t *list = job_resize(job, *lists[i], capacity, sizeof *list);
        if (!list)
            return STATUS_NO_MEMORY;
        *lists[i] = list;
    }
    tiles->capacity = capacity;
    return STATUS_OK;
}

static uint32_t *bucket_of(SmallTiles *tiles, int32_t column, int32_t row)
{
    uint64_t place = (uint64_t)(uint32_t)column << 32 | (uint32_t)row;
    return &tiles->buckets[(place * 0x9E3779B97F4A7C15 >> 40) % SMALL_TILES_BUCKETS];
}

static uint32_t find(SmallTiles *tiles, int32_t column, int32_t row)
{
    uint32_t index = *bucket_of(tiles, column, row);
    while (index != NO_TILE &&
           (tiles->all[index].column != column || tiles->all[index].row != row)) {
        index = tiles->all[index].chain;
        tiles->work += PROBE_COST;
    }
    return index;
}

/* The new tile is the last. It is empty and asleep, and all tiles may have moved in memory. */
static Status add_tile(Job *job, SmallTiles *tiles, int32_t column, int32_t row)
{
    if (tiles->count == tiles->capacity)
        TRY(grow(job, tiles));
    uint64_t work_before = tiles->work;
    uint32_t index = (uint32_t)tiles->count++, *bucket = bucket_of(tiles, column, row);
    SmallTile *tile = &tiles->all[index];
    *tile = (SmallTile){.column = column, .row = row, .chain = *bucket};
    *bucket = index;
    tiles->area = rect_union(tiles->area, (Rect){first_coordinate(column), first_coordinate(row),
                                                 SMALL_TILE_SIDE, SMALL_TILE_SIDE});
    for (int side = 0; side < AROUND; side++) {
        uint32_t other = find(tiles, column + side % 3 - 1, row + side / 3 - 1);
        int opposite = AROUND - 1 - side;
        tile->around[side] = other;
        tile->neighbours |= (other != NO_TILE) << side;
        tiles->all[other].around[opposite] = index;
        tiles->all[other].neighbours |= 1U << opposite;
    }
    return job_poll(job, tiles->work - work_before);
}

static Status add_neighbours(Job *job, SmallTiles *tiles, uint32_t centre, unsigned sides)
{
    int32_t column = tiles->all[centre].column, row = tiles->all[centre].row;
    for (; sides; sides &= sides - 1) {
        int side = __builtin_ctz(sides);
        TRY(add_tile(job, tiles, column + side % 3 - 1, row + side / 3 - 1));
    }
    return STATUS_OK;
}

/*
 * Wakes the tiles around `centre` that have a bit in `sides`. Whether a tile is already awake is
 * too unpredictable for a branch, so each is written to the list and then kept or not.
 */
static inline Status wake_around(Job *job, SmallTiles *tiles, uint32_t centre, unsigned sides)
{
    unsigned missing = sides & ~(unsigned)tiles->all[centre].neighbours;
    if (missing)
        TRY(add_neighbours(job, tiles, centre, missing));
    SmallTile *all = tiles->all;
    uint32_t *end = tiles->awake + tiles->awake_count, due = tiles->steps + 1;
    for (; sides; sides &= sides - 1) {
        uint32_t index = all[centre].around[__builtin_ctz(sides)];
        *end = index;
        end += all[index].due != due;
        all[index].due = due;
    }
    tiles->awake_count = (size_t)(end - tiles->awake);
    return STATUS_OK;
}

/*
 * A bit for each of three tiles side by side that a change in these columns of the middle one can
 * affect.
 */
static unsigned reach_across(uint32_t columns)
{
    return (columns << SMALL_TILE_SIDE != 0) | (columns != 0) << 1 |
           (columns >> SMALL_TILE_SIDE != 0) << 2;
}

static unsigned reach_around(SmallTileStep change)
{
    return reach_across(change.top) | reach_across(change.all) << 3 |
           reach_across(change.bottom) << 6;
}

/* Where a row of the tile, counted without the margin, lies in its words. */
static size_t word_of(int row)
{
    return (size_t)(row + SMALL_TILE_MARGIN) % SMALL_TILE_WORDS;
}

static unsigned shift_of(int row)
{
    return (unsigned)(row + SMALL_TILE_MARGIN) / SMALL_TILE_WORDS * 32;
}

static Status add_cell(Job *job, SmallTiles *tiles, Point cell)
{
    int32_t column = tile_of(cell.x), row = tile_of(cell.y);
    uint32_t index = find(tiles, column, row);
    if (index == NO_TILE) {
        index = (uint32_t)tiles->count;
        TRY(add_tile(job, tiles, column, row));
    }
    int y = (int)(cell.y - first_coordinate(row));
    uint32_t bit = 1U << (SMALL_TILE_MARGIN + cell.x - first_coordinate(column));
    tiles->all[index].cells[tiles->steps % 2].words[word_of(y)] |= (uint64_t)bit << shift_of(y);
    tiles->all[index].population++;
    SmallTileStep change = {.top = y < SMALL_TILE_MARGIN ? bit : 0,
                            .all = bit,
                            .bottom = y >= SMALL_TILE_SIDE - SMALL_TILE_MARGIN ? bit : 0};
    return wake_around(job, tiles, index, reach_around(change));
}

Status small_tiles_add(Job *job, SmallTiles *tiles, CellSpan cells, Point offset)
{
    for (size_t i = 0; i < cells.count; i++)
        TRY(add_cell(job, tiles,
                     (Point){cells.cells[i].x + offset.x, cells.cells[i].y + offset.y}));
    tiles->population += (uint32_t)cells.count;
    return job_poll(job, CELL_COST * cells.count);
}

Status small_tiles_init(Job *job, SmallTiles *tiles, const Kernel *kernel)
{
    *tiles = (SmallTiles){.kernel = kernel};
    TRY(grow(job, tiles));
    tiles->all[tiles->count++] = (SmallTile){0};
    return STATUS_OK;
}

void small_tiles_free(Job *job, SmallTiles *tiles)
{
    job_free(job, tiles->all);
    job_free(job, tiles->awake);
    job_free(job, tiles->stepping);
    job_free(job, tiles->ships.all);
}

static Status step_tiles(Job *job, SmallTiles *tiles)
{
    uint32_t *spent = tiles->stepping;
    size_t count = tiles->awake_count, now = tiles->steps++ % 2;
    tiles->stepping = tiles->awake;
    tiles->awake = spent;
    tiles->awake_count = 0;

    for (size_t i = 0; i < count; i++) {
        uint32_t index = tiles->stepping[i];
        SmallTile *tile = &tiles->all[index];
        const SmallTileCells *around[AROUND];
        for (size_t side = 0; side < AROUND; side++)
            around[side] = &tiles->all[tile->around[side]].cells[now];
        SmallTileStep step = kernel_step_small_tile(tiles->kernel, around, &tile->cells[!now]);
        tiles->population += step.population - tile->population;
        tile->old_population = tile->population;
        tile->population = (uint16_t)step.population;
        TRY(wake_around(job, tiles, index, reach_around(step)));
    }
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

/* Appends the cells of one row of tiles, which are given from left to right. The list has room. */
static void list_band(const SmallTile *const *band, size_t count, size_t now, CellList *list)
{
    for (int y = 0; y < SMALL_TILE_SIDE; y++) {
        for (size_t i = 0; i < count; i++) {
            Point start = {first_coordinate(band[i]->column) - SMALL_TILE_MARGIN,
                           first_coordinate(band[i]->row) + y};
            uint32_t bits = (uint32_t)(band[i]->cells[now].words[word_of(y)] >> shift_of(y));
            for (; bits; bits &= bits - 1, list->count++)
                list->cells[list->count] =
                    (LiveCell){start.x + __builtin_ctz(bits), start.y, list->count};
        }
    }
}

static Status list_tiles(Job *job, const SmallTiles *tiles, const SmallTile **live, CellList *list)
{
    size_t count = 0;
    for (size_t i = 0; i < tiles->count; i++)
        if (tiles->all[i].population > 0)
            live[count++] = &tiles->all[i];
    TRY(sort(job, live, count, sizeof(const SmallTile *), is_read_before));
    list->count = 0;
    TRY(cell_list_reserve(job, list, tiles->population));
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && live[end]->row == live[start]->row)
            end++;
        list_band(live + start, end - start, tiles->steps % 2, list);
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
 * around. It is put back before any step in which it could meet a cell of the tiles, and no two are
 * taken off that could ever meet. So the run stays exact.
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

static void read_cells(const SmallTile *tile, size_t when, LoneCells *lone)
{
    CellList list = {.cells = lone->cells};
    list_band(&tile, 1, when, &list);
    lone->count = list.count;
}

/*
 * Reads a tile's cells before and after the last step. Returns false unless they are few, their
 * number did not change, and nothing lived in the tiles around at either time.
 */
static bool read_lone_tile(const SmallTiles *tiles, uint32_t index, LoneCells *before,
                           LoneCells *after)
{
    const SmallTile *tile = &tiles->all[index];
    unsigned others = 0;
    for (size_t side = 0; side < AROUND; side++) {
        const SmallTile *other = &tiles->all[tile->around[side]];
        others |= side == AROUND_SELF ? 0 : other->population | other->old_population;
    }
    if (others > 0 || tile->population == 0 || tile->population > LONE_CELLS_MAX ||
        tile->population != tile->old_population)
        return false;
    read_cells(tile, !(tiles->steps % 2), before);
    read_cells(tile, tiles->steps % 2, after);
    return true;
}

static void clear_lone_tile(SmallTiles *tiles, uint32_t index)
{
    SmallTile *tile = &tiles->all[index];
    tiles->population -= tile->population;
    tile->population = tile->old_population = 0;
    tile->cells[0] = tile->cells[1] = (SmallTileCells){0};
}

/* Whether nothing lives in any tile that the rectangle touches. */
static bool tiles_are_clear(SmallTiles *tiles, Rect rect)
{
    Rect area = tiles->area;
    int64_t right = rect.x + rect.width - 1, bottom = rect.y + rect.height - 1;
    if (rect.x >= area.x + area.width || rect.y >= area.y + area.height || right < area.x ||
        bottom < area.y)
        return true;
    for (int32_t row = tile_of(rect.y); first_coordinate(row) <= bottom; row++)
        for (int32_t column = tile_of(rect.x); first_coordinate(column) <= right; column++)
            if (tiles->all[find(tiles, column, row)].population > 0)
                return false;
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
static Status try_to_take(Job *job, LoneShips *ships, SmallTiles *tiles, uint32_t tile)
{
    LoneCells before;
    LoneShip ship;
    if (!read_lone_tile(tiles, tile, &before, &ship.cells) ||
        !cell_span_same_shape(span_of(&before), span_of(&ship.cells), &ship.shift) ||
        (ship.shift.x == 0 && ship.shift.y == 0))
        return STATUS_OK;
    ship.bounds = cell_span_bounds(span_of(&ship.cells));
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
        if (tiles_are_clear(tiles, reach_of(ship)))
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
            TRY(try_to_take(job, ships, tiles, tiles->awake[i]));
    return STATUS_OK;
}

Status small_tiles_list(Job *job, const SmallTiles *tiles, CellList *list)
{
    const LoneShips *ships = &tiles->ships;
    TRY(list_tiles_in_order(job, tiles, list));
    if (ships->count == 0)
        return STATUS_OK;
    for (size_t i = 0; i < ships->count; i++)
        TRY(cell_list_append(job, list, span_of(&ships->all[i].cells), corner_of(&ships->all[i])));
    TRY(cell_list_sort(job, list));
    for (size_t i = 0; i < list->count; i++)
        list->cells[i].group = i;
    return STATUS_OK;
}
