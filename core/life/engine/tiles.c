/*
 * The plane is cut into tiles, and only those with something in or near them exist. A step takes a
 * tile four generations on, from its own cells and its neighbours'.
 *
 * If none of those cells changed in the last step, this step would give what the last one gave. So
 * a tile sleeps until a change within its reach wakes it, and whatever has a period of 1, 2 or 4
 * costs nothing. The same holds for each band of four rows, so a step computes only those that are
 * due. A tile that falls asleep empty is dropped, and is made again when it is woken.
 *
 * A tile holds two sets of cells, and all tiles agree on which is the present one. That works for
 * sleepers too: a band sleeps only after a step that left it as it was, so both sets hold it alike.
 *
 * For threads, the plane is cut across into zones with equal numbers of tiles awake. A thread steps
 * the tiles of a zone and wakes their neighbours, so they stay in its cache. What reaches into
 * another zone, or adds or drops a tile, is left over for the end of the step.
 */
#include "core/life/engine/tiles.h"

#include "core/base/sort.h"

typedef struct {
    Tile **items;
    size_t count, capacity;
} TileList;

/*
 * The tiles that exist, found by place and linked to their neighbours. A zeroed map is empty. It
 * must stay where it is, and after a failure it can only be freed.
 */
typedef struct {
    /* It stands in for the tiles that do not exist. Only its cells count, and they stay dead. */
    Tile vacuum;
    TileList all;        /* Each tile knows its index here. */
    Tile **buckets;      /* A tile's chain leads to the next in its bucket, or to the next spare. */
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

static inline Status tile_list_reserve(Job *job, TileList *list, size_t count)
{
    if (count <= list->capacity)
        return STATUS_OK;
    Tile **items = job_grow(job, list->items, &list->capacity, count, sizeof(Tile *));
    if (!items)
        return STATUS_NO_MEMORY;
    list->items = items;
    return STATUS_OK;
}

static inline Status tile_list_push(Job *job, TileList *list, Tile *tile)
{
    TRY(tile_list_reserve(job, list, list->count + 1));
    list->items[list->count++] = tile;
    return STATUS_OK;
}

static inline Point neighbor_corner(Point corner, unsigned side)
{
    return (Point){corner.x + ((int)side % 3 - 1) * TILE_WIDTH,
                   corner.y + ((int)side / 3 - 1) * TILE_HEIGHT};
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

/* Waking the tiles */

enum {
    VISIT_COST = 100, /* Beside the kernel's generations. */
    ZONES_MAX = 16,
};

/* The tiles whose corners lie in some rows of the plane. */
typedef struct {
    _Alignas(JOB_ALIGNMENT) int64_t top; /* The first such row. Zones share no cache line. */
    int64_t bottom;                      /* The last. */
    TileList awake;                      /* Those that the next step computes. */
    TileList stepping;                   /* Those that this step computes. */
    size_t done, end; /* How many of them it has computed, and will have after this round. */
    size_t left_over; /* So many, moved to the front of `stepping`, wait for finish_step(). */
    uint64_t work;    /* In this round. */
} Zone;

struct Tiles {
    TileMap map;
    Zone zones[ZONES_MAX];
    size_t zone_count;
    uint64_t steps_taken;
    Kernel kernel;
    bool has_walls;
    Box room;      /* Between them. */
    unsigned now;  /* Which set of cells is the present one. */
    unsigned step; /* Generations in the last step, or 0 before the first. */
};

/* The change from an empty tile. */
static TileChange live_cells(const TileCells *cells)
{
    TileChange live = {0};
    for (size_t band = 0; band < TILE_BANDS; band++) {
        uint64_t columns = 0;
        for (size_t y = 0; y < TILE_MARGIN; y++)
            columns |= cells->rows[band * TILE_MARGIN + y];
        live[CHANGE_WEST] |= (columns << TILE_WIDTH != 0) << band;
        live[CHANGE_ANY] |= (columns != 0) << band;
        live[CHANGE_EAST] |= (columns >> TILE_WIDTH != 0) << band;
    }
    return live;
}

static bool is_empty(const TileCells *cells)
{
    uint64_t live = 0;
    for (size_t y = 0; y < TILE_HEIGHT; y++)
        live |= cells->rows[y];
    return !live;
}

/* What a change makes due in the tiles around. */
typedef struct {
    TileChange rows[3]; /* The bands of the three tiles above, beside and below. */
    unsigned sides;     /* A bit for each tile that has any, with four bits to a row. */
} Reach;

/* A change reaches its own band, and those above and below it. */
static inline Reach reach_of(TileChange change)
{
    TileChange above = change << (TILE_BANDS - 1), below = change >> (TILE_BANDS - 1);
    TileChange beside = change | change << 1 | change >> 1;
    /*
     * Each element is a column of tiles, and gets bits 0, 4 and 8 for the three rows. The product
     * lays the three elements over each other, each one bit further up.
     */
    TileChange columns = (change & 1) | ((TileChange)(change != 0) & 1 << 4) | below << 8;
    uint64_t gather = UINT64_C(1) << 48 | UINT64_C(1) << 33 | UINT64_C(1) << 18;
    return (Reach){{above, beside, below}, (unsigned)((uint64_t)columns * gather >> 48)};
}

/* The list must have room. Whether the tile is in it is unpredictable, hence no branch. */
static inline void wake(TileList *awake, Tile *tile, unsigned set, BandSet bands)
{
    awake->items[awake->count] = tile;
    awake->count += !tile->due[set];
    tile->due[set] |= bands;
}

static Zone *zone_of(Tiles *tiles, const Tile *tile)
{
    Zone *zone = tiles->zones;
    while (tile->corner.y > zone->bottom)
        zone++;
    return zone;
}

/* Wakes the tiles that a change in this one reaches, and makes those that do not exist. */
static Status wake_around(Job *job, Tiles *tiles, const Tile *centre, TileChange change)
{
    Reach reach = reach_of(change);
    for (unsigned sides = reach.sides; sides; sides &= sides - 1) {
        unsigned bit = (unsigned)__builtin_ctz(sides), side = bit - bit / 4;
        Tile *tile = centre->around[side];
        if (tile == &tiles->map.vacuum)
            TRY(tile_map_get(job, &tiles->map, neighbor_corner(centre->corner, side), &tile));
        TileList *awake = &zone_of(tiles, tile)->awake;
        TRY(tile_list_reserve(job, awake, awake->count + 1));
        wake(awake, tile, tiles->now, reach.rows[bit / 4][bit % 4]);
    }
    return job_poll(job, VISIT_COST);
}

/* The same within a zone, and with no new tile. Returns whether that was all. */
static inline bool wake_in_zone(const Tiles *tiles, const Zone *zone, const Tile *centre,
                                TileList *awake)
{
    enum { ABOVE = 0x7, BELOW = 0x700 };
    unsigned foreign = (centre->corner.y == zone->top ? ABOVE : 0) |
                       (centre->corner.y == zone->bottom ? BELOW : 0);
    Reach reach = reach_of(centre->change);
    for (unsigned sides = reach.sides & ~foreign; sides; sides &= sides - 1) {
        unsigned bit = (unsigned)__builtin_ctz(sides), side = bit - bit / 4;
        if (centre->around[side] == &tiles->map.vacuum)
            return false;
        wake(awake, centre->around[side], !tiles->now, reach.rows[bit / 4][bit % 4]);
    }
    return !(reach.sides & foreign);
}

static Status wake_all(Job *job, Tiles *tiles)
{
    for (size_t i = 0, count = tiles->map.all.count; i < count; i++) {
        const Tile *tile = tiles->map.all.items[i];
        TRY(wake_around(job, tiles, tile, live_cells(&tile->cells[tiles->now])));
    }
    return STATUS_OK;
}

static size_t count_awake(const Tiles *tiles)
{
    size_t count = 0;
    for (size_t i = 0; i < tiles->zone_count; i++)
        count += tiles->zones[i].awake.count;
    return count;
}

/* Stepping the tiles */

enum {
    BATCH_TILES = 64,
    ZONE_WORK_MIN = 25000, /* Less than this does not repay a handoff. */
    ROUND_WORK = 4000000,  /* Shared out between two polls, and perhaps all left to one thread. */
    STEPS_PER_ZONING = 64,
};

/* Of stepping so many tiles, with so many bands in all. */
static uint64_t step_cost(const Tiles *tiles, uint64_t count, uint64_t bands)
{
    uint64_t cells = (count + bands) * TILE_MARGIN * 64;
    return count * VISIT_COST + cells * tiles->step * tiles->kernel.cost / KERNEL_COST_CELLS;
}

static bool is_near_end_of_plane(const Tile *tile)
{
    const uint64_t inner = COORDINATE_MAX - TILE_HEIGHT;
    return (uint64_t)tile->corner.x + inner > 2 * inner ||
           (uint64_t)tile->corner.y + inner > 2 * inner;
}

/* A counting sort by the span of the due bands, tallest first. Returns the sum of the spans. */
static size_t sort_by_span(Tile *const *items, size_t count, unsigned now, Tile **sorted)
{
    unsigned spans[BATCH_TILES], places[TILE_BANDS + 1] = {0};
    size_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += spans[i] = band_span(items[i]->due[now]);
        places[spans[i]]++;
    }
    for (unsigned span = TILE_BANDS, taller = 0; span; span--)
        places[span] = taller += places[span];
    for (size_t i = 0; i < count; i++)
        sorted[--places[spans[i]]] = items[i];
    return sum;
}

static void step_batch(const Tiles *tiles, Zone *zone, size_t count)
{
    Tile *const *items = zone->stepping.items + zone->done;
    unsigned now = tiles->now;
    Tile *sorted[BATCH_TILES];
    size_t bands = sort_by_span(items, count, now, sorted);
    kernel_step_tiles(&tiles->kernel, (TileBatch){sorted, count, now, tiles->step,
                                                  tiles->has_walls ? &tiles->room : NULL});

    TileList awake = zone->awake;
    for (size_t i = 0; i < count; i++) {
        Tile *tile = items[i];
        tile->due[now] = 0;
        bool is_finished =
            tile->change[CHANGE_ANY]
                ? wake_in_zone(tiles, zone, tile, &awake) && !is_near_end_of_plane(tile)
                : tile->due[!now] || !is_empty(&tile->cells[now]);
        if (!is_finished)
            zone->stepping.items[zone->left_over++] = tile;
    }
    zone->awake = awake;
    zone->done += count;
    zone->work += step_cost(tiles, count, bands);
}

static void step_zone(void *argument, size_t index)
{
    Tiles *tiles = argument;
    Zone *zone = &tiles->zones[index];
    zone->work = 0;
    while (zone->done < zone->end)
        step_batch(tiles, zone, MIN(zone->end - zone->done, (size_t)BATCH_TILES));
}

static Status step_zones(Job *job, Tiles *tiles, uint64_t *work)
{
    Zone *first = tiles->zones, *end = first + tiles->zone_count;
    uint64_t round_work =
        tiles->zone_count > 1 ? ROUND_WORK / tiles->zone_count : JOB_POLL_INTERVAL;
    size_t most = MAX(round_work / step_cost(tiles, 1, TILE_BANDS), (size_t)BATCH_TILES);
    for (bool done = false; !done;) {
        for (Zone *zone = first; zone < end; zone++) {
            size_t count = MIN(zone->stepping.count - zone->done, most);
            zone->end = zone->done + count;
            size_t awake = MIN(zone->awake.count + AROUND * count, tiles->map.all.count);
            TRY(tile_list_reserve(job, &zone->awake, awake + 1));
        }
        job_parallel_for(job, tiles->zone_count, step_zone, tiles);
        done = true;
        for (const Zone *zone = first; zone < end; zone++) {
            done = done && zone->done == zone->stepping.count;
            *work += zone->work;
            TRY(job_poll(job, zone->work));
        }
    }
    return STATUS_OK;
}

static bool has_far_cell(const Tile *tile, const TileCells *cells)
{
    for (int y = 0; y < TILE_HEIGHT; y++)
        for (uint64_t row = cells->rows[y] >> TILE_MARGIN; row; row &= row - 1)
            if (!coordinate_fits(tile->corner.x + __builtin_ctzll(row)) ||
                !coordinate_fits(tile->corner.y + y))
                return true;
    return false;
}

/* A tile is left over if its change is not yet passed on, or else if it is empty. */
static Status finish_step(Job *job, Tiles *tiles)
{
    const Zone *first = tiles->zones, *end = first + tiles->zone_count;
    for (const Zone *zone = first; zone < end; zone++)
        for (size_t i = 0; i < zone->left_over; i++) {
            const Tile *tile = zone->stepping.items[i];
            if (is_near_end_of_plane(tile) && has_far_cell(tile, &tile->cells[tiles->now]))
                return cells_refuse_far_cell(job);
            TRY(wake_around(job, tiles, tile, tile->change));
        }
    for (const Zone *zone = first; zone < end; zone++)
        for (size_t i = 0; i < zone->left_over; i++) {
            Tile *tile = zone->stepping.items[i];
            if (!tile->due[tiles->now])
                tile_map_remove(&tiles->map, tile);
            TRY(job_poll(job, PROBE_COST));
        }
    return STATUS_OK;
}

static bool lies_higher(const void *a, const void *b)
{
    return (*(Tile *const *)a)->corner.y < (*(Tile *const *)b)->corner.y;
}

/* Makes a zone for each thread that has enough to do, and deals out the tiles that are awake. */
static Status draw_zones(Job *job, Tiles *tiles)
{
    size_t count = count_awake(tiles);
    size_t zones =
        MIN(step_cost(tiles, count, count * TILE_BANDS / 2) / ZONE_WORK_MIN, (uint64_t)ZONES_MAX);
    zones = zones > 1 ? MIN(MIN(zones, count), job_threads(job)) : 1;
    if (zones == 1 && tiles->zone_count == 1)
        return STATUS_OK;
    TileList *all = &tiles->zones[0].stepping;
    all->count = 0;
    for (Zone *zone = tiles->zones; zone < tiles->zones + tiles->zone_count; zone++) {
        for (size_t i = 0; i < zone->awake.count; i++)
            TRY(tile_list_push(job, all, zone->awake.items[i]));
        zone->awake.count = 0;
    }
    TRY(sort(job, all->items, count, sizeof(Tile *), lies_higher));
    tiles->zone_count = zones;
    for (size_t i = 1; i < zones; i++) {
        tiles->zones[i].top = all->items[count * i / zones]->corner.y;
        tiles->zones[i - 1].bottom = tiles->zones[i].top - TILE_HEIGHT;
    }
    tiles->zones[zones - 1].bottom = INT64_MAX;
    for (size_t i = 0; i < count; i++)
        TRY(tile_list_push(job, &zone_of(tiles, all->items[i])->awake, all->items[i]));
    return STATUS_OK;
}

static Status take_step(Job *job, Tiles *tiles, unsigned generations, uint64_t *work)
{
    if (generations != tiles->step)
        TRY(wake_all(job, tiles));
    tiles->step = generations;
    if (tiles->steps_taken++ % STEPS_PER_ZONING == 0)
        TRY(draw_zones(job, tiles));
    for (Zone *zone = tiles->zones; zone < tiles->zones + tiles->zone_count; zone++) {
        TileList spent = zone->stepping;
        zone->stepping = zone->awake;
        zone->awake = (TileList){spent.items, 0, spent.capacity};
        zone->done = zone->left_over = 0;
    }
    TRY(step_zones(job, tiles, work));
    tiles->now = !tiles->now;
    return finish_step(job, tiles);
}

Status tiles_advance(Job *job, Tiles *tiles, uint64_t generations, uint64_t work_limit,
                     TilesSlice *slice)
{
    uint64_t left = generations, work = 0;
    while (left) {
        unsigned step = (unsigned)MIN(left, TILE_MARGIN);
        TRY(take_step(job, tiles, step, &work));
        left = count_awake(tiles) ? left - step : left % step;
        if (work >= work_limit)
            break;
    }
    *slice = (TilesSlice){generations - left, work, tiles->map.all.count};
    return STATUS_OK;
}

/* Copying cells in and out */

/* A tile's rows line up with those of leaves, which start at 1. Its sides may halve a leaf. */
static Status take_leaf(Job *job, void *context, Point corner, const Leaf *leaf)
{
    Tiles *tiles = context;
    int64_t top = floor_mod(corner.y - 1, TILE_HEIGHT);
    for (int done = 0; done < BIT_LEAF_SIDE;) {
        int64_t x = corner.x + done, left = floor_mod(x, TILE_WIDTH);
        Tile *tile = NULL;
        TRY(tile_map_get(job, &tiles->map, (Point){x - left, corner.y - top}, &tile));
        uint64_t *rows = tile->cells[tiles->now].rows + top;
        for (size_t y = 0; y < BIT_LEAF_SIDE; y++)
            rows[y] |= (uint64_t)leaf->rows[y] >> done << (TILE_MARGIN + left) & TILE_COLUMNS;
        done += (int)(TILE_WIDTH - left);
    }
    return STATUS_OK;
}

Status tiles_create(Job *job, const Kernel *kernel, const Cells *cells, const Box *walls,
                    Tiles **tiles)
{
    *tiles = job_alloc_zeroed(job, 1, sizeof **tiles);
    if (!*tiles)
        return STATUS_NO_MEMORY;
    (*tiles)->zones[0] = (Zone){.top = INT64_MIN, .bottom = INT64_MAX};
    (*tiles)->zone_count = 1;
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
    for (size_t i = 0; i < ZONES_MAX; i++) {
        job_free(job, tiles->zones[i].awake.items);
        job_free(job, tiles->zones[i].stepping.items);
    }
    job_free(job, tiles);
}

static Status give_leaves(Job *job, Point corner, const TileCells *cells, CellsBuilder *builder)
{
    int overhang = (int)floor_mod(corner.x, BIT_LEAF_SIDE);
    for (int top = 0; top < TILE_HEIGHT; top += BIT_LEAF_SIDE)
        for (int left = 0; left < TILE_WIDTH; left += BIT_LEAF_SIDE) {
            Leaf leaf;
            for (int y = 0; y < BIT_LEAF_SIDE; y++)
                leaf.rows[y] = (uint16_t)(cells->rows[top + y] >> TILE_MARGIN << overhang >> left);
            if (!leaf_is_empty(&leaf))
                TRY(cells_builder_add_leaf(
                    job, builder, (Point){corner.x - overhang + left, corner.y + top}, &leaf));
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
