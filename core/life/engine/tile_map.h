/* The tiles that exist, found by place and linked to their neighbours. */
#pragma once

#include "core/base/geometry.h"
#include "core/life/kernel/kernel.h"

typedef struct Tile Tile;
struct Tile {
    TileCells cells[2];   /* Now and next, in turns. */
    Tile *around[AROUND]; /* The map's vacuum stands in for those that do not exist. */
    Point corner;
    Tile *chain;      /* The next in its bucket, or on the spare list. */
    size_t index;     /* In the map's list. */
    uint64_t due;     /* A bit for each row that the next step may change. None while it sleeps. */
    uint64_t changed; /* A bit for each row that its last step changed. */
    uint16_t stirred; /* A bit for each tile around that can feel that. */
};

typedef struct {
    Tile **items;
    size_t count, capacity;
} TileList;

MUST_CHECK Status tile_list_grow(Job *job, TileList *list);

MUST_CHECK static inline Status tile_list_push(Job *job, TileList *list, Tile *tile)
{
    if (list->count == list->capacity)
        TRY(tile_list_grow(job, list));
    list->items[list->count++] = tile;
    return STATUS_OK;
}

/* A zeroed map is empty. It must stay where it is, and after a failure it can only be freed. */
typedef struct {
    Tile vacuum; /* Its cells stay dead, and its other members mean nothing. */
    TileList all;
    Tile **buckets;
    size_t bucket_count; /* A power of two, or 0. */
    TileList slabs;      /* The allocations that tiles are cut from. */
    Tile *spare;
} TileMap;

void tile_map_free(Job *job, TileMap *map);

/* Finds the tile with this corner, or adds one that is empty and asleep. */
MUST_CHECK Status tile_map_get(Job *job, TileMap *map, Point corner, Tile **tile);
void tile_map_remove(TileMap *map, Tile *tile);

static inline Point neighbor_corner(Point corner, unsigned side)
{
    return (Point){corner.x + ((int)side % 3 - 1) * TILE_SIDE,
                   corner.y + ((int)side / 3 - 1) * TILE_SIDE};
}
