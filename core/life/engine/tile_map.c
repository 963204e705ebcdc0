#include "core/life/engine/tile_map.h"

enum {
    SLAB_TILES_MIN = 8,
    SLAB_TILES_MAX = 1024,
    BUCKETS_MIN = 32,
    PROBE_COST = 5,
    NEW_TILE_COST = 200,
};

Status tile_list_grow(Job *job, TileList *list)
{
    Tile **items = job_grow(job, list->items, &list->capacity, list->count + 1, sizeof(Tile *));
    if (!items)
        return STATUS_NO_MEMORY;
    list->items = items;
    return STATUS_OK;
}

void tile_map_free(Job *job, TileMap *map)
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

Status tile_map_get(Job *job, TileMap *map, Point corner, Tile **tile)
{
    if (2 * map->all.count >= map->bucket_count)
        TRY(grow_buckets(job, map));
    TRY(find(job, map, corner, tile));
    return *tile == &map->vacuum ? add_tile(job, map, corner, tile) : STATUS_OK;
}

void tile_map_remove(TileMap *map, Tile *tile)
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
