/*
 * The plane is cut into squares of TILE_SIDE, and only those with something in or near them exist.
 * A step takes a tile eight generations on, from its own cells and its neighbours'.
 *
 * If none of those cells changed in the last step, this step would give what the last one gave. So
 * a tile sleeps until a change within its reach wakes it, and whatever has a period of 1, 2, 4 or 8
 * costs nothing. The same holds for each row, so a step computes only those that are due. A tile
 * that falls asleep empty is dropped, and is made again when it is woken.
 *
 * A tile holds two sets of cells, and all tiles agree on which is the present one. That works for
 * sleepers too: a tile sleeps only after a step that changed nothing, which leaves both sets equal.
 */
#include "core/life/engine/tiles.h"

typedef struct Tile Tile;
struct Tile {
    TileCells cells[2];   /* Now and next, in turns. */
    Tile *around[AROUND]; /* The map's vacuum stands in for those that do not exist. */
    Point corner;
    Tile *chain;      /* The next in its bucket, or on the spare list. */
    size_t index;     /* In the map's list. */
    uint64_t due;     /* A bit for each row that the next step may change. None while it sleeps. */
    uint64_t changed; /* A bit for each row that its last step changed. */
    uint16_t stirred; /* A bit for each tile around that those changes can reach. */
};

typedef struct {
    Tile **items;
    size_t count, capacity;
} TileList;

/*
 * The tiles that exist, found by place and linked to their neighbours. A zeroed map is empty. It
 * must stay where it is, and after a failure it can only be freed.
 */
typedef struct {
    Tile vacuum; /* Its cells stay dead, and its other members mean nothing. */
    TileList all;
    Tile **buckets;
    size_t bucket_count; /* A power of two, or 0. */
    TileList slabs;      /* The allocations that tiles are cut from. */
    Tile *spare;
} TileMap;

enum {
    SLAB_TILES_MIN = 8,
    SLAB_TILES_MAX = 1024,
    BUCKETS_MIN = 32,
    PROBE_COST = 5,
    NEW_TILE_COST = 200,
};

static Status tile_list_grow(Job *job, TileList *list)
{
    Tile **items = job_grow(job, list->items, &list->capacity, list->count + 1, sizeof(Tile *));
    if (!items)
        return STATUS_NO_MEMORY;
    list->items = items;
    return STATUS_OK;
}

static inline Status tile_list_push(Job *job, TileList *list, Tile *tile)
{
    if (list->count == list->capacity)
        TRY(tile_list_grow(job, list));
    list->items[list->count++] = tile;
    return STATUS_OK;
}

static inline Point neighbor_corner(Point corner, unsigned side)
{
    return (Point){corner.x + ((int)side % 3 - 1) * TILE_SIDE,
                   corner.y + ((int)side / 3 - 1) * TILE_SIDE};
}

static void tile_map_free(Job *job, TileMap *map)
{
    for (size_t i = 0; i < map->slabs.count; i++)
        job_free(job, map->slabs.items[i]);
    job_free(job, map->slabs.items);
    job_free(job, map->all.items);
    job_free(job, map->buckets);
}

static Tile **bucket_of(const TileMap *map, Point corner)
{
    uint64_t hash = (uint64_t)corner.x * 0x9E3779B97F4A7C15;
    hash = ((hash ^ hash >> 32) + (uint64_t)corner.y) * 0xBF58476D1CE4E5B9;
    return &map->buckets[(hash ^ hash >> 32) & (map->bucket_count - 1)];
}

static void add_to_bucket(TileMap *map, Tile *tile)
{
    Tile **bucket = bucket_of(map, tile->corner);
    tile->chain = *bucket;
    *bucket = tile;
}

static Status grow_buckets(Job *job, TileMap *map)
{
    job_free(job, map->buckets);
    map->bucket_count = MAX(2 * map->bucket_count, (size_t)BUCKETS_MIN);
    map->buckets = job_alloc_zeroed(job, map->bucket_count, sizeof(Tile *));
    if (!map->buckets)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < map->all.count; i++) {
        add_to_bucket(map, map->all.items[i]);
        TRY(job_poll(job, PROBE_COST));
    }
    return STATUS_OK;
}

static void add_spare(TileMap *map, Tile *tile)
{
    tile->chain = map->spare;
    map->spare = tile;
}

static Status add_slab(Job *job, TileMap *map)
{
    size_t count = MIN(SLAB_TILES_MIN + map->all.count / 2, (size_t)SLAB_TILES_MAX);
    Tile *slab = job_alloc(job, count, sizeof *slab);
    Status status = slab ? tile_list_push(job, &map->slabs, slab) : STATUS_NO_MEMORY;
    if (status != STATUS_OK) {
        job_free(job, slab);
        return status;
    }
    while (count--)
        add_spare(map, &slab[count]);
    return STATUS_OK;
}

/* Gives the vacuum if there is none. It polls, since crafted places could share one long chain. */
static Status find(Job *job, TileMap *map, Point corner, Tile **found)
{
    Tile *tile = *bucket_of(map, corner);
    for (; tile && (tile->corner.x != corner.x || tile->corner.y != corner.y); tile = tile->chain)
        TRY(job_poll(job, PROBE_COST));
    *found = tile ? tile : &map->vacuum;
    return STATUS_OK;
}

static unsigned opposite_side(unsigned side)
{
    return AROUND - 1 - side;
}

static Status add_tile(Job *job, TileMap *map, Point corner, Tile **added)
{
    while (!map->spare)
        TRY(add_slab(job, map));
    Tile *tile = *added = map->spare;
    map->spare = tile->chain;
    *tile = (Tile){.corner = corner, .index = map->all.count};
    TRY(tile_list_push(job, &map->all, tile));
    add_to_bucket(map, tile);
    for (unsigned side = 0; side < AROUND; side++) {
        TRY(find(job, map, neighbor_corner(corner, side), &tile->around[side]));
        tile->around[side]->around[opposite_side(side)] = tile;
    }
    return job_poll(job, NEW_TILE_COST);
}

/* Finds the tile with this corner, or adds one that is empty and asleep. */
static Status tile_map_get(Job *job, TileMap *map, Point corner, Tile **tile)
{
    if (2 * map->all.count >= map->bucket_count)
        TRY(grow_buckets(job, map));
    TRY(find(job, map, corner, tile));
    return *tile == &map->vacuum ? add_tile(job, map, corner, tile) : STATUS_OK;
}

static void tile_map_remove(TileMap *map, Tile *tile)
{
    for (unsigned side = 0; side < AROUND; side++)
        tile->around[side]->around[opposite_side(side)] = &map->vacuum;

    Tile **link = bucket_of(map, tile->corner);
    while (*link != tile)
        link = &(*link)->chain;
    *link = tile->chain;

    Tile *last = map->all.items[--map->all.count];
    last->index = tile->index;
    map->all.items[last->index] = last;
    add_spare(map, tile);
}

/* Stepping the tiles */

enum {
    VISIT_COST = 60,          /* Beside the kernel's generations. */
    TASK_TILES = 64,          /* One share of a parallel loop. */
    SHARED_WORK_MIN = 200000, /* Less than this does not repay a handoff. */
    SHARED_WORK_MAX = 4000000,
};

struct Tiles {
    TileMap map;
    Kernel kernel;
    bool has_walls;
    Box room;          /* Between them. */
    TileList awake;    /* Those that the next step computes. */
    TileList stepping; /* Those that this step computes. */
    unsigned now;      /* Which set of cells is the present one. */
    uint64_t step_work;
    unsigned step; /* Generations in the last step, or 0 before the first. */
};

static TileChange live_cells(const TileCells *cells)
{
    TileChange live = {0};
    for (size_t y = 0; y < TILE_SIDE; y++) {
        live.all |= cells->rows[y];
        live.rows |= (uint64_t)(cells->rows[y] != 0) << y;
    }
    for (size_t y = 0; y < TILE_MARGIN; y++) {
        live.top |= cells->rows[y];
        live.bottom |= cells->rows[TILE_SIDE - 1 - y];
    }
    return live;
}

static bool is_empty(const TileCells *cells)
{
    uint64_t live = 0;
    for (size_t y = 0; y < TILE_SIDE; y++)
        live |= cells->rows[y];
    return !live;
}

/* Which of three tiles side by side these columns of the middle one can affect, a bit each. */
static unsigned reach_across(uint64_t columns)
{
    return (columns << TILE_SIDE != 0) | (columns != 0) << 1 | (columns >> TILE_SIDE != 0) << 2;
}

static uint16_t reach_around(TileChange change)
{
    return reach_across(change.top) | reach_across(change.all) << 3 |
           reach_across(change.bottom) << 6;
}

/*
 * Wakes the tiles around `centre` that have a bit in `sides`, and makes those that do not exist.
 * Their rows within a margin of the given ones become due.
 */
static Status wake_around(Job *job, Tiles *tiles, const Tile *centre, unsigned sides, uint64_t rows)
{
    if (!sides)
        return STATUS_OK;
    const uint64_t all = (UINT64_C(1) << TILE_SIDE) - 1;
    /* The rows that the changes reach, counted from a margin above the centre. */
    uint64_t reached = UINT64_MAX << __builtin_ctzll(rows) &
                       UINT64_MAX >> (__builtin_clzll(rows) - 2 * TILE_MARGIN);
    uint64_t due[] = {reached << (TILE_SIDE - TILE_MARGIN) & all, reached >> TILE_MARGIN & all,
                      reached >> (TILE_SIDE + TILE_MARGIN)};
    for (; sides; sides &= sides - 1) {
        unsigned side = (unsigned)__builtin_ctz(sides);
        Tile *tile = centre->around[side];
        if (tile == &tiles->map.vacuum)
            TRY(tile_map_get(job, &tiles->map, neighbor_corner(centre->corner, side), &tile));
        if (!tile->due)
            TRY(tile_list_push(job, &tiles->awake, tile));
        tile->due |= due[side / 3];
    }
    return STATUS_OK;
}

static Status wake_all(Job *job, Tiles *tiles)
{
    for (size_t i = 0, count = tiles->map.all.count; i < count; i++) {
        const Tile *tile = tiles->map.all.items[i];
        TileChange live = live_cells(&tile->cells[tiles->now]);
        TRY(wake_around(job, tiles, tile, reach_around(live), live.rows));
        TRY(job_poll(job, VISIT_COST));
    }
    return STATUS_OK;
}

static uint64_t tile_cost(const Tiles *tiles)
{
    return VISIT_COST + tiles->step * tiles->kernel.cost;
}

typedef struct {
    const Tiles *tiles;
    Tile *const *items;
    size_t count;
} Batch;

/* The cells of a tile's window that may live, or NULL if all may. */
static const TileWindow *find_room(const Tiles *tiles, const Tile *tile, TileWindow *room)
{
    if (!tiles->has_walls)
        return NULL;
    Box window = box_of((Rect){tile->corner.x - TILE_MARGIN, tile->corner.y - TILE_MARGIN,
                               TILE_WINDOW_SIDE, TILE_WINDOW_SIDE});
    if (box_holds(tiles->room, window))
        return NULL;
    Box part = box_intersection(window, tiles->room);
    *room = (TileWindow){0};
    for (int64_t y = part.top; y <= part.bottom && !box_is_empty(part); y++)
        room->rows[y - window.top] =
            UINT64_MAX << (part.left - window.left) & UINT64_MAX >> (window.right - part.right);
    return room;
}

static void compute_share(void *argument, size_t index)
{
    const Batch *batch = argument;
    const Tiles *tiles = batch->tiles;
    size_t end = MIN(batch->count, (index + 1) * TASK_TILES);
    for (size_t i = index * TASK_TILES; i < end; i++) {
        Tile *tile = batch->items[i];
        TileWindow room;
        TileStep step = {
            .room = find_room(tiles, tile, &room), .due = tile->due, .generations = tiles->step};
        for (unsigned side = 0; side < AROUND; side++)
            step.around[side] = &tile->around[side]->cells[tiles->now];
        TileChange change = kernel_step_tile(&tiles->kernel, &step, &tile->cells[!tiles->now]);
        tile->stirred = reach_around(change);
        tile->changed = change.rows;
        tile->due = 0;
    }
}

static Status compute_tiles(Job *job, Tiles *tiles)
{
    uint64_t cost = tile_cost(tiles);
    for (size_t done = 0; done < tiles->stepping.count;) {
        size_t left = tiles->stepping.count - done;
        bool shared = left * cost >= SHARED_WORK_MIN && job_threads(job) > 1;
        size_t most = shared ? SHARED_WORK_MAX / cost : TASK_TILES;
        Batch batch = {tiles, tiles->stepping.items + done, MIN(left, most)};
        job_parallel_for(job, (batch.count + TASK_TILES - 1) / TASK_TILES, compute_share, &batch);
        done += batch.count;
        TRY(job_poll(job, batch.count * cost));
    }
    return STATUS_OK;
}

static bool has_far_cell(const Tile *tile, const TileCells *cells)
{
    if (rect_contains(WHOLE_PLANE, (Rect){tile->corner.x, tile->corner.y, TILE_SIDE, TILE_SIDE}))
        return false;
    for (int y = 0; y < TILE_SIDE; y++)
        for (uint64_t row = cells->rows[y] >> TILE_MARGIN; row; row &= row - 1)
            if (!coordinate_fits(tile->corner.x + __builtin_ctzll(row)) ||
                !coordinate_fits(tile->corner.y + y))
                return true;
    return false;
}

static Status pass_on_changes(Job *job, Tiles *tiles)
{
    for (size_t i = 0; i < tiles->stepping.count; i++) {
        const Tile *tile = tiles->stepping.items[i];
        if (has_far_cell(tile, &tile->cells[tiles->now]))
            return cells_refuse_far_cell(job);
        TRY(wake_around(job, tiles, tile, tile->stirred, tile->changed));
        TRY(job_poll(job, 1));
    }
    for (size_t i = 0; i < tiles->stepping.count; i++) {
        Tile *tile = tiles->stepping.items[i];
        if (!tile->due && is_empty(&tile->cells[tiles->now]))
            tile_map_remove(&tiles->map, tile);
        TRY(job_poll(job, 1));
    }
    return STATUS_OK;
}

static uint64_t work_due(const Tiles *tiles)
{
    uint64_t count = tiles->stepping.count, rows = count * (TILE_WINDOW_SIDE + 2 * TILE_MARGIN);
    for (size_t i = 0; i < count; i++) {
        uint64_t due = tiles->stepping.items[i]->due;
        rows -= (uint64_t)(__builtin_ctzll(due) + __builtin_clzll(due));
    }
    return count * VISIT_COST + rows * tiles->step * tiles->kernel.cost / TILE_WINDOW_SIDE;
}

static Status take_step(Job *job, Tiles *tiles, unsigned generations)
{
    if (generations != tiles->step)
        TRY(wake_all(job, tiles));
    tiles->step = generations;

    TileList spent = tiles->stepping;
    tiles->stepping = tiles->awake;
    tiles->awake = (TileList){spent.items, 0, spent.capacity};
    tiles->step_work = work_due(tiles);
    TRY(compute_tiles(job, tiles));
    tiles->now = !tiles->now;
    return pass_on_changes(job, tiles);
}

Status tiles_advance(Job *job, Tiles *tiles, uint64_t generations, uint64_t work_limit,
                     TilesSlice *slice)
{
    uint64_t left = generations, work = 0;
    while (left) {
        unsigned step = (unsigned)MIN(left, TILE_MARGIN);
        TRY(take_step(job, tiles, step));
        left = tiles->awake.count ? left - step : left % step;
        work += tiles->step_work;
        if (work >= work_limit)
            break;
    }
    *slice = (TilesSlice){generations - left, work, tiles->map.all.count, tiles->awake.count};
    return STATUS_OK;
}

/* How far a coordinate lies into its tile. Tiles line up with leaves, which start at 0 and 1. */
static Point offset_in_tile(Point place)
{
    return (Point){floor_mod(place.x, TILE_SIDE), floor_mod(place.y - 1, TILE_SIDE)};
}

static Status take_leaf(Job *job, void *context, Point corner, const Leaf *leaf)
{
    Tiles *tiles = context;
    Point offset = offset_in_tile(corner);
    Tile *tile = NULL;
    TRY(tile_map_get(job, &tiles->map, (Point){corner.x - offset.x, corner.y - offset.y}, &tile));
    uint64_t *rows = tile->cells[tiles->now].rows + offset.y;
    for (size_t y = 0; y < BIT_LEAF_SIDE; y++)
        rows[y] |= (uint64_t)leaf->rows[y] << (TILE_MARGIN + offset.x);
    return STATUS_OK;
}

Status tiles_create(Job *job, const Kernel *kernel, const Cells *cells, const Box *walls,
                    Tiles **tiles)
{
    *tiles = job_alloc_zeroed(job, 1, sizeof **tiles);
    if (!*tiles)
        return STATUS_NO_MEMORY;
    (*tiles)->kernel = *kernel;
    (*tiles)->has_walls = walls != NULL;
    if (walls)
        (*tiles)->room = *walls;
    Status status = cells_visit_leaves(job, cells, WHOLE_PLANE, take_leaf, *tiles);
    if (status != STATUS_OK) {
        tiles_free(job, *tiles);
        *tiles = NULL;
    }
    return status;
}

void tiles_free(Job *job, Tiles *tiles)
{
    if (!tiles)
        return;
    tile_map_free(job, &tiles->map);
    job_free(job, tiles->awake.items);
    job_free(job, tiles->stepping.items);
    job_free(job, tiles);
}

static Status give_leaves(Job *job, Point corner, const TileCells *cells, CellsBuilder *builder)
{
    for (int top = 0; top < TILE_SIDE; top += BIT_LEAF_SIDE)
        for (int left = 0; left < TILE_SIDE; left += BIT_LEAF_SIDE) {
            Leaf leaf;
            for (int y = 0; y < BIT_LEAF_SIDE; y++)
                leaf.rows[y] = (uint16_t)(cells->rows[top + y] >> (TILE_MARGIN + left));
            if (!leaf_is_empty(&leaf))
                TRY(cells_builder_add_leaf(job, builder, (Point){corner.x + left, corner.y + top},
                                           &leaf));
        }
    return job_poll(job, VISIT_COST);
}

Status tiles_draw(Job *job, const Tiles *tiles, CellsBuilder *builder)
{
    for (size_t i = 0; i < tiles->map.all.count; i++) {
        const Tile *tile = tiles->map.all.items[i];
        TRY(give_leaves(job, tile->corner, &tile->cells[tiles->now], builder));
    }
    return STATUS_OK;
}
