#include "core/oranges/regions.h"

#include "core/oranges/wave.h"

static Rect patch_bounds(const Orchard *orchard, const Patch *patch)
{
    uint64_t columns = patch->cells | patch->cells >> 32;
    columns |= columns >> 16;
    columns = (columns | columns >> 8) & TILE_FIRST_ROW;
    int left = __builtin_ctzll(columns), right = 63 - __builtin_clzll(columns);
    int top = __builtin_ctzll(patch->cells) / TILE_SIDE;
    int bottom = (63 - __builtin_clzll(patch->cells)) / TILE_SIDE;
    Place corner = orchard_corner(orchard, patch->tile);
    return (Rect){(int64_t)corner.col + left, (int64_t)corner.row + top, right - left + 1,
                  bottom - top + 1};
}

static Status add_news(Job *job, const Wave *wave, Region *region)
{
    for (size_t i = 0; i < wave->news.count; i++) {
        const Patch *patch = &wave->news.items[i];
        region->size += (uint64_t)__builtin_popcountll(patch->cells);
        region->bounds = rect_union(region->bounds, patch_bounds(&wave->orchard, patch));
        TRY(job_poll(job, 10));
    }
    return STATUS_OK;
}

/* A region is all that would rot from any one of its cells. */
static Status flood(Job *job, Wave *wave, Place first, Region *region)
{
    *region = (Region){.first = first};
    wave_restart(wave);
    TRY(wave_seed(job, wave, orchard_tile_at(&wave->orchard, first), tile_cell_at(first), 0));
    TRY(add_news(job, wave, region));
    while (!wave_is_spent(wave)) {
        TRY(wave_advance(job, wave, UINT64_MAX));
        TRY(add_news(job, wave, region));
    }
    return STATUS_OK;
}

/* Goes along one row of a band, where each tile holds a byte of it. */
static Status visit_row(Job *job, Wave *wave, uint32_t row, RegionVisitor *visit, void *context)
{
    const Orchard *orchard = &wave->orchard;
    const OrchardTile *tiles = &orchard->tiles[orchard_tile_at(orchard, (Place){row, 0})];
    uint64_t row_cells = TILE_FIRST_ROW << row % TILE_SIDE * TILE_SIDE;
    for (uint32_t i = 0; i < orchard->across; i++) {
        while (row_cells & ~tiles[i].closed) {
            Place corner = {row - row % TILE_SIDE, i * TILE_SIDE};
            Region region;
            TRY(flood(job, wave, tile_first_place(corner, row_cells & ~tiles[i].closed), &region));
            TRY(visit(job, &region, context));
        }
        TRY(job_poll(job, 1));
    }
    return STATUS_OK;
}

Status regions_visit(Job *job, const BitGrid *fresh, Adjacency adjacency, RegionVisitor *visit,
                     void *context)
{
    Wave wave;
    Status status = wave_init(job, &wave, fresh, adjacency);
    for (uint32_t row = 0; status == STATUS_OK && row < fresh->height; row++)
        status = visit_row(job, &wave, row, visit, context);
    wave_free(job, &wave);
    return status;
}
