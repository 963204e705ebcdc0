#include "core/oranges/wave.h"

#define INLINE __attribute__((always_inline)) static inline

enum {
    PATCH_WORK = 10,
    SWEEP_BATCH = 256, /* Patches between two polls. */
    REACH_MAX = 9,     /* The tiles that one patch can reach, seams aside. */
    NARROW_MAX = 8,    /* The most patches in a front that creeps. */
    CREEP_BATCH = 256, /* Patches that one creep should yield. */
};

static Status reserve_patches(Job *job, PatchList *list, size_t more)
{
    if (list->count + more <= list->capacity)
        return STATUS_OK;
    Patch *items = job_grow(job, list->items, &list->capacity, list->count + more, sizeof *items);
    if (!items)
        return STATUS_NO_MEMORY;
    list->items = items;
    return STATUS_OK;
}

static Status reserve_changed(Job *job, Wave *wave, size_t more)
{
    size_t needed = wave->changed_count + more;
    if (needed <= wave->changed_capacity)
        return STATUS_OK;
    int32_t *tiles = job_grow(job, wave->changed, &wave->changed_capacity, needed, sizeof *tiles);
    if (!tiles)
        return STATUS_NO_MEMORY;
    wave->changed = tiles;
    return STATUS_OK;
}

Status wave_init(Job *job, Wave *wave, const BitGrid *fresh, Adjacency adjacency)
{
    /* Along a side of 1 or 2, wrapping brings no new neighbour. */
    *wave = (Wave){.wraps_rows = adjacency.torus && fresh->height > 2,
                   .wraps_cols = adjacency.torus && fresh->width > 2};
    return orchard_init(job, &wave->orchard, fresh, adjacency);
}

void wave_free(Job *job, Wave *wave)
{
    orchard_free(job, &wave->orchard);
    job_free(job, wave->news.items);
    job_free(job, wave->spare.items);
    job_free(job, wave->changed);
    *wave = (Wave){0};
}

void wave_restart(Wave *wave)
{
    wave->news.count = wave->front = 0;
    wave->minute = 0;
}

Status wave_seed(Job *job, Wave *wave, int32_t tile, uint64_t cells, int32_t source)
{
    TRY(reserve_patches(job, &wave->news, 1));
    wave->news.items[wave->news.count++] = (Patch){cells, tile, source, 0};
    wave->orchard.tiles[tile].closed |= cells;
    wave->orchard.tiles[tile].settled |= cells;
    return job_poll(job, PATCH_WORK);
}

/* Each gives the cells themselves with their neighbours in the same tile. */

INLINE uint64_t widen(uint64_t cells)
{
    return cells | (cells & ~TILE_FIRST_COL) >> 1 | (cells & ~TILE_LAST_COL) << 1;
}

INLINE uint64_t heighten(uint64_t cells)
{
    return cells | cells >> TILE_SIDE | cells << TILE_SIDE;
}

/* Each gives the neighbours in the next tile that way. */

INLINE uint64_t spill_left(uint64_t cells)
{
    return (cells & TILE_FIRST_COL) << 7;
}

INLINE uint64_t spill_right(uint64_t cells)
{
    return cells >> 7 & TILE_FIRST_COL;
}

INLINE uint64_t spill_up(uint64_t cells)
{
    return cells << 56;
}

INLINE uint64_t spill_down(uint64_t cells)
{
    return cells >> 56;
}

/* The cells of the patch that have neighbours on the far side of a torus. */
static uint64_t cells_on_seams(const Wave *wave, const Patch *patch)
{
    Place corner = orchard_corner(&wave->orchard, patch->tile);
    uint32_t last_row = wave->orchard.field.rows - 1 - corner.row;
    uint32_t last_col = wave->orchard.field.cols - 1 - corner.col;
    uint64_t seams = 0;
    if (wave->wraps_rows)
        seams |= (corner.row == 0 ? TILE_FIRST_ROW : 0) |
                 (last_row < TILE_SIDE ? TILE_FIRST_ROW << last_row * TILE_SIDE : 0);
    if (wave->wraps_cols)
        seams |= (corner.col == 0 ? TILE_FIRST_COL : 0) |
                 (last_col < TILE_SIDE ? TILE_FIRST_COL << last_col : 0);
    return patch->cells & seams;
}

static bool has_seams(const Wave *wave)
{
    return wave->wraps_rows || wave->wraps_cols;
}

/* The wide gait. */

/* Always writes the tile to the list, but keeps it there only if it changed. */
INLINE int32_t *close_cells(OrchardTile *tiles, ptrdiff_t tile, uint64_t cells, int32_t *changed)
{
    uint64_t before = tiles[tile].closed, after = before | cells;
    tiles[tile].closed = after;
    *changed = (int32_t)tile;
    return changed + (before < after);
}

INLINE int32_t *close_column(OrchardTile *tiles, ptrdiff_t tile, ptrdiff_t down, uint64_t cells,
                             int32_t *changed)
{
    changed = close_cells(tiles, tile - down, spill_up(cells), changed);
    changed = close_cells(tiles, tile, heighten(cells), changed);
    return close_cells(tiles, tile + down, spill_down(cells), changed);
}

static void close_around(Wave *wave, const Patch *patch, const Patch *end)
{
    OrchardTile *tiles = wave->orchard.tiles;
    ptrdiff_t down = wave->orchard.down;
    bool diagonal = wave->orchard.field.adjacency.diagonal;
    int32_t *changed = wave->changed + wave->changed_count;
    for (; patch < end; patch++) {
        ptrdiff_t tile = patch->tile;
        uint64_t cells = patch->cells;
        if (diagonal) {
            changed = close_column(tiles, tile - 1, down, spill_left(cells), changed);
            changed = close_column(tiles, tile, down, widen(cells), changed);
            changed = close_column(tiles, tile + 1, down, spill_right(cells), changed);
        } else {
            changed = close_cells(tiles, tile - down, spill_up(cells), changed);
            changed = close_cells(tiles, tile - 1, spill_left(cells), changed);
            changed = close_cells(tiles, tile, widen(cells) | heighten(cells), changed);
            changed = close_cells(tiles, tile + 1, spill_right(cells), changed);
            changed = close_cells(tiles, tile + down, spill_down(cells), changed);
        }
    }
    wave->changed_count = (size_t)(changed - wave->changed);
}

/* A seam may fall anywhere in a tile, and few cells lie on one, so these go one by one. */
static Status close_across_seams(Job *job, Wave *wave, const Patch *patch)
{
    Orchard *orchard = &wave->orchard;
    for (uint64_t cells = cells_on_seams(wave, patch); cells; cells &= cells - 1) {
        TRY(reserve_changed(job, wave, NEIGHBORS_MAX));
        Place place = tile_first_place(orchard_corner(orchard, patch->tile), cells);
        Place neighbors[NEIGHBORS_MAX];
        size_t count = field_neighbors(orchard->field, place, neighbors);
        int32_t *changed = wave->changed + wave->changed_count;
        for (size_t i = 0; i < count; i++)
            changed = close_cells(orchard->tiles, orchard_tile_at(orchard, neighbors[i]),
                                  tile_cell_at(neighbors[i]), changed);
        wave->changed_count = (size_t)(changed - wave->changed);
        TRY(job_poll(job, 4 * count));
    }
    return STATUS_OK;
}

static Status close_neighbors(Job *job, Wave *wave, const Patch *patches, size_t count)
{
    wave->changed_count = 0;
    for (size_t done = 0; done < count; done += SWEEP_BATCH) {
        size_t batch = MIN(count - done, (size_t)SWEEP_BATCH);
        TRY(reserve_changed(job, wave, batch * REACH_MAX));
        close_around(wave, patches + done, patches + done + batch);
        for (size_t i = 0; has_seams(wave) && i < batch; i++)
            TRY(close_across_seams(job, wave, &patches[done + i]));
        TRY(job_poll(job, batch * PATCH_WORK));
    }
    return STATUS_OK;
}

/* Makes a patch of what each changed tile has lost. */
static Status settle(Job *job, Wave *wave, int32_t source, PatchList *list)
{
    OrchardTile *tiles = wave->orchard.tiles;
    const int32_t *changed = wave->changed;
    int32_t minute = (int32_t)wave->minute + 1;
    for (size_t done = 0; done < wave->changed_count; done += SWEEP_BATCH) {
        size_t batch = MIN(wave->changed_count - done, (size_t)SWEEP_BATCH);
        TRY(reserve_patches(job, list, batch));
        Patch *out = list->items + list->count;
        for (size_t i = done; i < done + batch; i++) {
            OrchardTile *tile = &tiles[changed[i]];
            uint64_t cells = tile->closed ^ tile->settled;
            tile->settled = tile->closed;
            *out = (Patch){cells, changed[i], source, minute};
            out += cells != 0;
        }
        list->count = (size_t)(out - list->items);
        TRY(job_poll(job, 2 * batch));
    }
    return STATUS_OK;
}

static const Patch *end_of_source(const Patch *patch, const Patch *end)
{
    int32_t source = patch->source;
    if (end[-1].source == source)
        return end;
    while (patch->source == source)
        patch++;
    return patch;
}

static Status sweep(Job *job, Wave *wave, const Patch *patch, const Patch *end, PatchList *list)
{
    while (patch < end) {
        const Patch *next = end_of_source(patch, end);
        TRY(close_neighbors(job, wave, patch, (size_t)(next - patch)));
        TRY(settle(job, wave, patch->source, list));
        patch = next;
    }
    return STATUS_OK;
}

/* The narrow gait. */

INLINE Patch *rot_cells(OrchardTile *tiles, ptrdiff_t tile, uint64_t cells, const Patch *from,
                        Patch *out)
{
    uint64_t closed = tiles[tile].closed;
    cells &= ~closed;
    if (!cells)
        return out;
    tiles[tile] = (OrchardTile){closed | cells, closed | cells};
    *out = (Patch){cells, (int32_t)tile, from->source, from->minute + 1};
    return out + 1;
}

/* Rots `within` in the tile, and what `edge` reaches above and below it. */
INLINE Patch *rot_column(const Orchard *orchard, ptrdiff_t tile, uint64_t within, uint64_t edge,
                         const Patch *from, Patch *out)
{
    out = rot_cells(orchard->tiles, tile, within, from, out);
    if (spill_up(edge))
        out = rot_cells(orchard->tiles, tile - orchard->down, spill_up(edge), from, out);
    if (spill_down(edge))
        out = rot_cells(orchard->tiles, tile + orchard->down, spill_down(edge), from, out);
    return out;
}

INLINE Patch *rot_beside(const Orchard *orchard, bool diagonal, ptrdiff_t tile, uint64_t cells,
                         const Patch *from, Patch *out)
{
    if (!cells)
        return out;
    return diagonal ? rot_column(orchard, tile, heighten(cells), cells, from, out)
                    : rot_cells(orchard->tiles, tile, cells, from, out);
}

INLINE Patch *rot_around(const Orchard *orchard, bool diagonal, const Patch *from, Patch *out)
{
    ptrdiff_t tile = from->tile;
    uint64_t cells = from->cells, wide = widen(cells);
    out = diagonal ? rot_column(orchard, tile, heighten(wide), wide, from, out)
                   : rot_column(orchard, tile, wide | heighten(cells), cells, from, out);
    out = rot_beside(orchard, diagonal, tile - 1, spill_left(cells), from, out);
    return rot_beside(orchard, diagonal, tile + 1, spill_right(cells), from, out);
}

INLINE bool can_creep(const Wave *wave, bool seams, const Patch *patch, const Patch *end)
{
    if (patch == end || end - patch > NARROW_MAX)
        return false;
    for (; seams && patch < end; patch++)
        if (cells_on_seams(wave, patch))
            return false;
    return true;
}

/* Returns where the last minute begins in the list. */
INLINE size_t creep_by(const Wave *wave, bool diagonal, const Patch *patch, const Patch *end,
                       uint64_t minutes, PatchList *list)
{
    const Orchard orchard = wave->orchard;
    bool seams = has_seams(wave);
    Patch *out = list->items;
    const Patch *full = list->items + list->capacity - NARROW_MAX * REACH_MAX;
    do {
        const Patch *next = out;
        for (; patch < end; patch++)
            out = rot_around(&orchard, diagonal, patch, out);
        patch = next;
        end = out;
    } while (--minutes && out <= full && can_creep(wave, seams, patch, end));
    list->count = (size_t)(out - list->items);
    return (size_t)(patch - list->items);
}

static Status creep(Job *job, Wave *wave, const Patch *patch, const Patch *end, uint64_t minutes,
                    PatchList *list)
{
    TRY(reserve_patches(job, list, NARROW_MAX * REACH_MAX + MIN(wave->minute, CREEP_BATCH)));
    minutes = MIN(minutes, CREEP_BATCH);
    wave->front = wave->orchard.field.adjacency.diagonal
                      ? creep_by(wave, true, patch, end, minutes, list)
                      : creep_by(wave, false, patch, end, minutes, list);
    return job_poll(job, (list->count + 1) * PATCH_WORK);
}

Status wave_advance(Job *job, Wave *wave, uint64_t until)
{
    PatchList old = wave->news;
    const Patch *front = old.items + wave->front, *end = old.items + old.count;
    wave->news = wave->spare;
    wave->spare = old;
    wave->news.count = wave->front = 0;
    if (can_creep(wave, has_seams(wave), front, end))
        TRY(creep(job, wave, front, end, until - wave->minute, &wave->news));
    else
        TRY(sweep(job, wave, front, end, &wave->news));
    if (wave->news.count)
        wave->minute = (uint64_t)wave->news.items[wave->news.count - 1].minute;
    return STATUS_OK;
}

Status wave_would_advance(Job *job, Wave *wave, bool *would)
{
    *would = false;
    if (wave_is_spent(wave))
        return STATUS_OK;
    TRY(close_neighbors(job, wave, wave->news.items + wave->front, wave->news.count - wave->front));
    *would = wave->changed_count > 0;
    return STATUS_OK;
}
