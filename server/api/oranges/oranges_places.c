#include "server/api/oranges/oranges_places.h"

#include "server/api/options.h"
#include "server/api/oranges/spread_text.h"

#include <inttypes.h>
#include <stdio.h>

static Status read_minute(Value *value, void *minute)
{
    return value_real(value, 0, COST_MAX, minute);
}

static Status read_place(Value *value, bool may_have_minute, GivenPlaces *list)
{
    static const Record place = {
        {{"row", -PLACES_MAX, PLACES_MAX}, {"col", -PLACES_MAX, PLACES_MAX}}, ':'};
    int64_t fields[2];
    double minute = 0;
    Extra extra = {may_have_minute ? "minute" : NULL, read_minute, &minute};
    TRY(value_record_with(value, &place, fields, extra));
    GivenPlace *items =
        job_grow(value->job, list->items, &list->capacity, list->count + 1, sizeof *items);
    if (!items)
        return STATUS_NO_MEMORY;
    list->items = items;
    items[list->count++] = (GivenPlace){(int32_t)fields[0], (int32_t)fields[1], minute};
    return STATUS_OK;
}

static Status read_source(Value *value, void *list)
{
    return read_place(value, true, list);
}

static Status read_target(Value *value, void *list)
{
    return read_place(value, false, list);
}

Status value_sources(Value *value, GivenPlaces *sources)
{
    return value_each_item(value, read_source, sources);
}

Status value_targets(Value *value, GivenPlaces *targets)
{
    return value_each_item(value, read_target, targets);
}

static Status refuse_place(Job *job, const char *name, size_t index, GivenPlace given,
                           const char *complaint)
{
    job_fail(job, STATUS_INVALID, "`%s[%zu]`, at row %" PRId32 " and column %" PRId32 ", %s", name,
             index, given.row, given.col, complaint);
    return job_point_at(job, "/%s/%zu", name, index);
}

static Status find_place(Job *job, const BitGrid *grid, const char *name, const GivenPlaces *list,
                         size_t index, Place *place)
{
    GivenPlace given = list->items[index];
    size_t row = (size_t)given.row + (given.row < 0 ? grid->height : 0);
    size_t col = (size_t)given.col + (given.col < 0 ? grid->width : 0);
    *place = (Place){(uint32_t)row, (uint32_t)col};
    if (row < grid->height && col < grid->width)
        return job_poll(job, 20);
    job_fail(job, STATUS_INVALID,
             "lies outside the grid of %zu by %zu (rows by columns). Both are counted from 0, or "
             "back from -1.",
             grid->height, grid->width);
    return refuse_place(job, name, index, given, job->error.detail);
}

Status place_sources(Job *job, const GivenPlaces *given, const CellGrid *grid, Sources *sources)
{
    if (given->count == 0)
        return STATUS_OK;
    sources->items = job_alloc(job, given->count, sizeof *sources->items);
    if (!sources->items)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < given->count; i++) {
        Place at;
        TRY(find_place(job, &grid->ones, "sources", given, i, &at));
        if (!bitgrid_get(&grid->ones, at.col, at.row) && !bitgrid_get(&grid->twos, at.col, at.row))
            return refuse_place(job, "sources", i, given->items[i],
                                "is an empty cell. Choose one that holds an orange.");
        sources->items[sources->count++] = (Source){at, given->items[i].minute};
    }
    return STATUS_OK;
}

Status place_targets(Job *job, const GivenPlaces *given, const Terrain *terrain, Targets *targets)
{
    uint64_t marked = 0;
    TRY(bitgrid_count(job, &terrain->targets, &marked));
    if (given->count + marked == 0)
        return STATUS_OK;
    Place *items = targets->items = job_alloc(job, given->count + marked, sizeof *items);
    if (!items)
        return STATUS_NO_MEMORY;
    for (; targets->count < given->count; targets->count++)
        TRY(find_place(job, &terrain->cells.ones, "targets", given, targets->count,
                       &items[targets->count]));
    for (Place place = {0}; marked-- > 0; place.col++) {
        TRY(place_find_next(job, &terrain->targets, &place));
        items[targets->count++] = place;
    }
    return STATUS_OK;
}

bool given_places_equal(const GivenPlaces *a, const GivenPlaces *b)
{
    for (size_t i = 0; i < MIN(a->count, b->count); i++) {
        GivenPlace one = a->items[i], other = b->items[i];
        if (one.row != other.row || one.col != other.col || one.minute != other.minute)
            return false;
    }
    return a->count == b->count;
}

static Status read_side(Value *value, void *target)
{
    CellSize *size = target;
    if (size->count == COUNT_OF(size->sides))
        return value_fail(value, "is a side too many. Give a width, or a width and a height.");
    return value_real(value, 1e-40, 1e40, &size->sides[size->count++]);
}

Status value_cell_size(Value *value, CellSize *size)
{
    size->count = 0;
    if (value->source == FROM_JSON && scanner_peek(value->scanner) != '[')
        return read_side(value, size);
    TRY(value_each_item(value, read_side, size));
    return size->count ? STATUS_OK : value_fail(value, "must hold a width.");
}

Status place_cell_size(Job *job, CellSize size, Georeference *georeference)
{
    if (size.count == 0)
        return STATUS_OK;
    if (*georeference->placement)
        return options_refuse(job, "cell_size",
                              "The raster states the size of its cells. Drop `cell_size`.");
    georeference->cell_width = size.sides[0];
    georeference->cell_height = size.sides[size.count - 1];
    ExactText width = exact_text(georeference->cell_width);
    ExactText height = exact_text(georeference->cell_height);
    if (georeference->cell_width == georeference->cell_height)
        snprintf(georeference->placement, sizeof georeference->placement,
                 "xllcorner 0\nyllcorner 0\ncellsize %s\n", width.string);
    else
        snprintf(georeference->placement, sizeof georeference->placement,
                 "xllcorner 0\nyllcorner 0\ndx %s\ndy %s\n", width.string, height.string);
    return STATUS_OK;
}
