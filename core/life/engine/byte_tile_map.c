#include "core/life/engine/byte_tile_map.h"

#include "core/life/kernel/byte_kernel.h"

enum { FIRST_SIZE = 64, WORK_A_SLOT = 10, BYTES_A_UNIT_OF_WORK = 8 };

/* A tile's two sets of cells follow it in one allocation, which a step may read past their ends. */
enum { HEADER_BYTES = (sizeof(ByteTile) + JOB_ALIGNMENT - 1) / JOB_ALIGNMENT * JOB_ALIGNMENT };

static bool is_needed(const ByteTileMap *map, const ByteTile *tile)
{
    return tile->landmark || !box_is_empty(tile->due) || tile->cells[0] ||
           memcmp(tile->cells, tile->cells + 1, byte_tile_area(map) - 1) != 0;
}

/* Moves the tiles to new slots. After a stop it only ceases to prune, so that no tile is lost. */
static Status rebuild(Job *job, ByteTileMap *map, size_t size, bool prunes)
{
    ByteTile **slots = job_alloc_zeroed(job, size, sizeof(ByteTile *)), **old = map->slots;
    if (!slots)
        return STATUS_NO_MEMORY;
    size_t old_size = map->size;
    map->slots = slots;
    map->size = size;
    Status status = STATUS_OK;
    for (size_t i = 0; i < old_size; i++) {
        if (!old[i])
            continue;
        if (prunes && status == STATUS_OK) {
            status = job_poll(job, byte_tile_area(map) / BYTES_A_UNIT_OF_WORK);
            if (!is_needed(map, old[i])) {
                job_free(job, old[i]);
                map->count--;
                continue;
            }
        }
        *byte_tile_slot(map, old[i]->corner) = old[i];
    }
    job_free(job, old);
    return status == STATUS_OK ? job_poll(job, old_size * WORK_A_SLOT) : status;
}

Status byte_tile_map_prune(Job *job, ByteTileMap *map)
{
    return map->count ? rebuild(job, map, map->size, true) : STATUS_OK;
}

Status byte_tile_get(Job *job, ByteTileMap *map, Point corner, ByteTile **tile)
{
    if (2 * map->count == map->size)
        TRY(rebuild(job, map, MAX(2 * map->size, (size_t)FIRST_SIZE), false));
    ByteTile **slot = byte_tile_slot(map, corner);
    *tile = *slot;
    if (*tile)
        return STATUS_OK;
    size_t area = byte_tile_area(map);
    ByteTile *made = job_alloc_zeroed(job, 1, HEADER_BYTES + 2 * area + BLOCK_SLACK);
    if (!made)
        return STATUS_NO_MEMORY;
    uint8_t *cells = (uint8_t *)made + HEADER_BYTES;
    *made = (ByteTile){.corner = corner, .cells = cells, .spare = cells + area, .due = NO_CELLS};
    *tile = *slot = made;
    map->count++;
    return job_poll(job, area / BYTES_A_UNIT_OF_WORK);
}

void byte_tile_map_free(Job *job, ByteTileMap *map)
{
    for (size_t i = 0; i < map->size; i++) {
        if (map->slots[i])
            job_free(job, map->slots[i]->landmark);
        job_free(job, map->slots[i]);
    }
    job_free(job, map->slots);
}
