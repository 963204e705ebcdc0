/* Square tiles of cells, a byte each, found by place. Where there is no tile, all cells are 0. */
#pragma once

#include "core/life/cells/square.h"

typedef struct ByteTile ByteTile;
struct ByteTile {
    Point corner;
    uint8_t *cells, *spare; /* They differ only where the tile last changed. */
    uint8_t *landmark;      /* Its cells when the search for a cycle last began. NULL for zeros. */
    Box due;                /* Around the cells that may change next. Empty while it sleeps. */
    Box changed;
    ByteTile *next_due, *next_changed;
};

/* It starts zeroed but for the first two members. */
typedef struct {
    unsigned level; /* A tile's side is 2 to this power. */
    Point phase;    /* The corner of one place for a tile, near the origin. */
    ByteTile **slots;
    size_t size, count; /* At most half of the slots have a tile. */
} ByteTileMap;

static inline int64_t byte_tile_side(const ByteTileMap *map)
{
    return INT64_C(1) << map->level;
}

static inline size_t byte_tile_area(const ByteTileMap *map)
{
    return (size_t)1 << 2 * map->level;
}

static inline Point byte_tile_corner(const ByteTileMap *map, int64_t x, int64_t y)
{
    int64_t mask = -byte_tile_side(map);
    return (Point){((x - map->phase.x) & mask) + map->phase.x,
                   ((y - map->phase.y) & mask) + map->phase.y};
}

static inline Box byte_tile_box(const ByteTileMap *map, Point corner)
{
    int64_t last = byte_tile_side(map) - 1;
    return (Box){corner.x, corner.y, corner.x + last, corner.y + last};
}

/* Where a cell of a tile lies among its bytes. */
static inline size_t byte_tile_offset(const ByteTileMap *map, const ByteTile *tile, int64_t x,
                                      int64_t y)
{
    return (size_t)(((y - tile->corner.y) << map->level) + (x - tile->corner.x));
}

/* The slot of the tile with this corner, or the free one for it. The map must have slots. */
static inline ByteTile **byte_tile_slot(const ByteTileMap *map, Point corner)
{
    uint64_t hash = (uint64_t)(corner.x >> map->level) * 0xD6E8FEB86659FD93 ^ (uintptr_t)map;
    hash = ((hash ^ hash >> 32) + (uint64_t)(corner.y >> map->level)) * 0x9E3779B97F4A7C15;
    for (size_t place = hash >> 32;; place++) {
        ByteTile **slot = &map->slots[place & (map->size - 1)];
        if (!*slot || ((*slot)->corner.x == corner.x && (*slot)->corner.y == corner.y))
            return slot;
    }
}

/* Finds the tile with this corner, or adds one that is empty and asleep. */
MUST_CHECK Status byte_tile_get(Job *job, ByteTileMap *map, Point corner, ByteTile **tile);
/* Frees the tiles that are empty and asleep, and have no landmark. */
MUST_CHECK Status byte_tile_map_prune(Job *job, ByteTileMap *map);
void byte_tile_map_free(Job *job, ByteTileMap *map);
