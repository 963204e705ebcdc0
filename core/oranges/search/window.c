/*
 * A search fills an array as large as its grid, however few cells it visits. So this cuts a window
 * around the sources and runs the spread there. If no cell rots on a cut edge, no way leaves the
 * window in time, and the result is exact. Else it tries a wider one, and in the end the whole
 * grid.
 */
#include "core/oranges/search/window.h"

#include <string.h>

enum {
    FIRST_MARGIN = 16,
    MARGIN_GROWTH = 4,
    AREA_SHARE = 16, /* A window may cover one part in so many of the grid. */
};

/* The part of the terrain, with the sources counted from its corner. */
typedef struct {
    Rect rect;
    Terrain terrain;
    Source *sources;
} Window;

static Status bound_sources(Job *job, const Terrain *terrain, const SpreadOptions *options,
                            Rect *bounds)
{
    TRY(bitgrid_bounds(job, &terrain->cells.twos, bounds));
    for (size_t i = 0; i < options->source_count; i++) {
        Place place = options->sources[i].place;
        *bounds = rect_union(*bounds, (Rect){place.col, place.row, 1, 1});
        TRY(job_poll(job, 10));
    }
    return STATUS_OK;
}

/* It holds whole words, and starts on an even row so that the same hexagons are shifted. */
static Rect rect_around(Rect sources, int64_t margin, const BitGrid *grid)
{
    int64_t left = MAX(sources.x - margin, 0) / 64 * 64, top = MAX(sources.y - margin, 0) / 2 * 2;
    int64_t right = MIN((sources.x + sources.width + margin + 63) / 64 * 64, (int64_t)grid->width);
    int64_t bottom = MIN(sources.y + sources.height + margin, (int64_t)grid->height);
    return (Rect){left, top, right - left, bottom - top};
}

static uint64_t *words_in(const BitGrid *grid, Rect rect, size_t row)
{
    return bitgrid_row(grid, (size_t)rect.y + row) + rect.x / 64;
}

static Status cut_terrain(Job *job, const Terrain *whole, Rect rect, Terrain *part)
{
    size_t width = (size_t)rect.width, height = (size_t)rect.height;
    size_t bytes = (width + 63) / 64 * sizeof(uint64_t);
    part->georeference.cell_width = whole->georeference.cell_width;
    part->georeference.cell_height = whole->georeference.cell_height;
    TRY(bitgrid_init(job, &part->cells.ones, width, height));
    TRY(bitgrid_init(job, &part->cells.twos, width, height));
    part->costs = whole->costs ? job_alloc(job, width * height, sizeof *part->costs) : NULL;
    if (whole->costs && !part->costs)
        return STATUS_NO_MEMORY;
    for (size_t row = 0; row < height; row++) {
        memcpy(bitgrid_row(&part->cells.ones, row), words_in(&whole->cells.ones, rect, row), bytes);
        memcpy(bitgrid_row(&part->cells.twos, row), words_in(&whole->cells.twos, rect, row), bytes);
        size_t first = ((size_t)rect.y + row) * whole->cells.ones.width + (size_t)rect.x;
        if (whole->costs)
            memcpy(part->costs + row * width, whole->costs + first, width * sizeof *part->costs);
        TRY(job_poll(job, 10 + width));
    }
    return STATUS_OK;
}

static Status paste_cells(Job *job, const Window *window, CellGrid *whole)
{
    const CellGrid *part = &window->terrain.cells;
    size_t bytes = (part->ones.width + 63) / 64 * sizeof(uint64_t);
    for (size_t row = 0; row < part->ones.height; row++) {
        memcpy(words_in(&whole->ones, window->rect, row), bitgrid_row(&part->ones, row), bytes);
        memcpy(words_in(&whole->twos, window->rect, row), bitgrid_row(&part->twos, row), bytes);
        TRY(job_poll(job, 10 + bytes));
    }
    return STATUS_OK;
}

/* Whether the grid has no cell next to the rotten ones' bounds that the window lacks. */
static bool is_enclosed(Rect rotten, Rect window, const BitGrid *grid, bool torus)
{
    bool ends_left = window.x == 0, ends_right = window.x + window.width == (int64_t)grid->width;
    bool ends_above = window.y == 0, ends_below = window.y + window.height == (int64_t)grid->height;
    return (rotten.x > 0 || (ends_left && !torus)) && (rotten.y > 0 || (ends_above && !torus)) &&
           (rotten.x + rotten.width < window.width || (ends_right && !torus)) &&
           (rotten.y + rotten.height < window.height || (ends_below && !torus));
}

/* Changes the terrain only if the result is exact. The caller frees the window and the spread. */
static Status try_window(Job *job, Terrain *terrain, SpreadOptions options, Window *window,
                         Spread *spread, bool *is_exact)
{
    Place origin = {(uint32_t)window->rect.y, (uint32_t)window->rect.x};
    TRY(cut_terrain(job, terrain, window->rect, &window->terrain));
    window->sources = job_alloc(job, options.source_count, sizeof *window->sources);
    if (!window->sources)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < options.source_count; i++) {
        Source source = options.sources[i];
        window->sources[i] =
            (Source){{source.place.row - origin.row, source.place.col - origin.col}, source.minute};
    }
    bool torus = options.moves.adjacency.torus;
    options.moves.adjacency.torus = false;
    options.sources = window->sources;
    TRY(spread_run(job, &window->terrain, options, spread));
    Rect rotten;
    TRY(bitgrid_bounds(job, &window->terrain.cells.twos, &rotten));
    *is_exact =
        rect_is_empty(rotten) || is_enclosed(rotten, window->rect, &terrain->cells.ones, torus);
    if (!*is_exact)
        return STATUS_OK;
    spread->origin = origin;
    TRY(paste_cells(job, window, &terrain->cells));
    return bitgrid_count(job, &terrain->cells.ones, &spread->fresh);
}

Status spread_run_in_window(Job *job, Terrain *terrain, SpreadOptions options, Spread *spread)
{
    *spread = (Spread){0};
    /* In degrees, a window's steps would differ from the grid's in their last bits. */
    if (options.until == SPREAD_FOREVER || terrain->georeference.degrees)
        return spread_run(job, terrain, options, spread);
    GridGraph graph;
    Rect sources;
    TRY(graph_of(job, &terrain->cells.ones, options.moves.adjacency, &graph));
    TRY(bound_sources(job, terrain, &options, &sources));
    for (int64_t margin = FIRST_MARGIN;; margin *= MARGIN_GROWTH) {
        Window window = {.rect = rect_around(sources, margin, &terrain->cells.ones)};
        if ((size_t)(window.rect.width * window.rect.height) >= graph_size(graph) / AREA_SHARE)
            return spread_run(job, terrain, options, spread);
        bool is_exact = false;
        Status status = try_window(job, terrain, options, &window, spread, &is_exact);
        terrain_free(job, &window.terrain);
        job_free(job, window.sources);
        if (status == STATUS_OK && is_exact)
            return STATUS_OK;
        spread_free(job, spread);
        TRY(status);
    }
}
