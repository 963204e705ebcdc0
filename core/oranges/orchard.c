#include "core/oranges/orchard.h"

enum { BLOCK_WORK = 30 }; /* To move eight tiles between the two layouts. */

static inline void swap_bytes(uint64_t words[static TILE_SIDE], size_t distance, uint64_t mask)
{
    for (size_t i = 0; i < TILE_SIDE; i++) {
        if (i & distance)
            continue;
        uint64_t difference = (words[i] >> 8 * distance ^ words[i + distance]) & mask;
        words[i] ^= difference << 8 * distance;
        words[i + distance] ^= difference;
    }
}

/* Byte j of word i becomes byte i of word j: rows become tiles, and tiles rows. */
static inline void transpose(uint64_t words[static TILE_SIDE])
{
    swap_bytes(words, 4, 0x00000000FFFFFFFF);
    swap_bytes(words, 2, 0x0000FFFF0000FFFF);
    swap_bytes(words, 1, 0x00FF00FF00FF00FF);
}

void orchard_cut(const BitGrid *grid, size_t band, size_t word, uint64_t tiles[static TILE_SIDE])
{
    uint64_t any = 0;
    for (size_t i = 0, y = band * TILE_SIDE; i < TILE_SIDE; i++, y++) {
        tiles[i] = y < grid->height && word < grid->stride ? bitgrid_row(grid, y)[word] : 0;
        any |= tiles[i];
    }
    if (any)
        transpose(tiles);
}

static size_t spare_tiles(const Orchard *orchard)
{
    return (size_t)orchard->down + 1;
}

static Status load(Job *job, Orchard *orchard, const BitGrid *fresh)
{
    OrchardTile *above = orchard->tiles - spare_tiles(orchard);
    OrchardTile *below = orchard->tiles + (size_t)orchard->bands * orchard->across;
    for (size_t i = 0; i < spare_tiles(orchard); i++) {
        above[i] = below[i] = (OrchardTile){UINT64_MAX, UINT64_MAX};
        TRY(job_poll(job, 2));
    }
    OrchardTile *tile = orchard->tiles;
    for (size_t band = 0; band < orchard->bands; band++)
        for (size_t done = 0; done < orchard->across; done += TILE_SIDE) {
            uint64_t block[TILE_SIDE];
            orchard_cut(fresh, band, done / TILE_SIDE, block);
            for (size_t i = 0; i < MIN((size_t)TILE_SIDE, orchard->across - done); i++)
                *tile++ = (OrchardTile){~block[i], ~block[i]};
            TRY(job_poll(job, BLOCK_WORK));
        }
    return STATUS_OK;
}

Status orchard_init(Job *job, Orchard *orchard, const BitGrid *fresh, Adjacency adjacency)
{
    *orchard = (Orchard){0};
    TRY(field_of(job, fresh, adjacency, &orchard->field));
    orchard->bands = (orchard->field.rows + TILE_SIDE - 1) / TILE_SIDE;
    orchard->across = orchard->field.cols / TILE_SIDE + 1;
    orchard->down = orchard->field.rows < TILE_SIDE ? 0 : (int32_t)orchard->across;

    size_t count = (size_t)orchard->bands * orchard->across + 2 * spare_tiles(orchard);
    OrchardTile *tiles = job_alloc(job, count, sizeof *tiles);
    if (!tiles)
        return STATUS_NO_MEMORY;
    orchard->tiles = tiles + spare_tiles(orchard);
    Status status = load(job, orchard, fresh);
    if (status != STATUS_OK)
        orchard_free(job, orchard);
    return status;
}

void orchard_free(Job *job, Orchard *orchard)
{
    if (orchard->tiles)
        job_free(job, orchard->tiles - spare_tiles(orchard));
    *orchard = (Orchard){0};
}

static void store_block(const Orchard *orchard, size_t band, size_t word, CellGrid *grid)
{
    const OrchardTile *tiles = orchard->tiles + band * orchard->across;
    uint64_t block[TILE_SIDE];
    for (size_t i = 0, x = word * TILE_SIDE; i < TILE_SIDE; i++, x++)
        block[i] = x < orchard->across ? tiles[x].settled : 0;
    transpose(block);
    for (size_t i = 0, y = band * TILE_SIDE; i < TILE_SIDE && y < grid->ones.height; i++, y++) {
        uint64_t *fresh = &bitgrid_row(&grid->ones, y)[word];
        bitgrid_row(&grid->twos, y)[word] |= *fresh & block[i];
        *fresh &= ~block[i];
    }
}

Status orchard_store(Job *job, const Orchard *orchard, CellGrid *grid)
{
    for (size_t band = 0; band < orchard->bands; band++)
        for (size_t word = 0; word < grid->ones.stride; word++) {
            store_block(orchard, band, word, grid);
            TRY(job_poll(job, BLOCK_WORK));
        }
    return STATUS_OK;
}
