#include "core/life/engine/cycle_search.h"

#include "core/base/word.h"

/* A shorter run is not worth the memory. */
enum { FIRST_LANDMARK = 1 << 12, BYTES_A_UNIT_OF_WORK = 16 };

static Status set_landmark(Job *job, ByteTileMap *map)
{
    size_t area = byte_tile_area(map);
    for (size_t i = 0; i < map->size; i++)
        if (map->slots[i]) {
            job_free(job, map->slots[i]->landmark);
            map->slots[i]->landmark = NULL;
        }
    TRY(byte_tile_map_prune(job, map));
    for (size_t i = 0; i < map->size; i++) {
        ByteTile *tile = map->slots[i];
        if (!tile)
            continue;
        tile->landmark = job_alloc(job, 1, area);
        if (!tile->landmark)
            return STATUS_NO_MEMORY;
        memcpy(tile->landmark, tile->cells, area);
        TRY(job_poll(job, area / BYTES_A_UNIT_OF_WORK));
    }
    return STATUS_OK;
}

static uint64_t change_at(const ByteTile *tile, size_t offset)
{
    return load_word(tile->cells + offset) ^
           (tile->landmark ? load_word(tile->landmark + offset) : 0);
}

/* It goes on from the last witness, so that it comes to rest on one that lasts. */
static Status find_witness(Job *job, CycleSearch *search, const ByteTileMap *map, bool *found)
{
    size_t area = byte_tile_area(map);
    size_t first = (size_t)(byte_tile_slot(map, search->witness) - map->slots);
    for (size_t i = 0; i < map->size; i++) {
        const ByteTile *tile = map->slots[(first + i) & (map->size - 1)];
        if (!tile)
            continue;
        for (size_t done = 0; done < area; done += sizeof(uint64_t)) {
            size_t offset = (search->witness_offset + done) & (area - 1);
            *found = change_at(tile, offset);
            if (*found) {
                search->witness = tile->corner;
                search->witness_offset = offset;
                return STATUS_OK;
            }
        }
        TRY(job_poll(job, area / BYTES_A_UNIT_OF_WORK));
    }
    return STATUS_OK;
}

Status cycle_search_look(Job *job, CycleSearch *search, ByteTileMap *map)
{
    if (search->period || ++search->age < FIRST_LANDMARK)
        return STATUS_OK;
    if (!(search->age & (search->age - 1))) {
        search->landmark_age = search->age;
        return set_landmark(job, map);
    }
    bool differs = false;
    TRY(find_witness(job, search, map, &differs));
    if (!differs)
        search->period = search->age - search->landmark_age;
    return STATUS_OK;
}
