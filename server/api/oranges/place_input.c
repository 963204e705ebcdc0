#include "server/api/oranges/place_input.h"

#include "core/oranges/terrain/clearance.h"
#include "server/api/options.h"
#include "server/api/oranges/geojson.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

/* Reading */

typedef struct {
    GivenPlaces *list;
    bool with_minutes;
} PlaceReader;

static Status append_place(Job *job, GivenPlaces *list, GivenPlace place)
{
    GivenPlace *items = job_grow(job, list->items, &list->capacity, list->count + 1, sizeof *items);
    if (!items)
        return STATUS_NO_MEMORY;
    list->items = items;
    items[list->count++] = place;
    return STATUS_OK;
}

static Status append_point(Job *job, GeoPoint point, void *list)
{
    return append_place(
        job, list, (GivenPlace){point.at.x, point.at.y, point.minute, PLACE_GEOJSON, point.epsg});
}

/* An object's spelling is that of the first member that has one. The scanner is a copy. */
static Status find_spelling(Scanner scanner, PlaceSpelling *spelling)
{
    *spelling = PLACE_UNNAMED;
    if (scanner_peek(&scanner) != '{')
        return STATUS_OK;
    *spelling = PLACE_ROW_COL;
    for (Container object = scanner_enter(&scanner);;) {
        bool more = false;
        Text token;
        TRY(scanner_next(&scanner, &object, &more));
        if (!more)
            return STATUS_OK;
        TRY(scanner_name(&scanner, &token));
        if (text_equals(token, "\"x\"") || text_equals(token, "\"y\""))
            *spelling = PLACE_X_Y;
        if (text_equals(token, "\"type\""))
            *spelling = PLACE_GEOJSON;
        if (*spelling != PLACE_ROW_COL || text_equals(token, "\"row\""))
            return STATUS_OK;
        TRY(scanner_value(&scanner, &token));
        TRY(job_poll(scanner.job, 100));
    }
}

static Status read_index(Value *value, void *number)
{
    int64_t index = 0;
    TRY(value_integer(value, -PLACES_MAX, PLACES_MAX, &index));
    *(double *)number = (double)index;
    return STATUS_OK;
}

static Status read_coordinate(Value *value, void *number)
{
    Text token;
    TRY(value_token(value, &token));
    return value_is_real(value, token, number) && isfinite(*(double *)number)
               ? STATUS_OK
               : value_fail(value, "must be a number, not %s.", text_quote(token).string);
}

static Status read_spelled(Value *value, const PlaceReader *reader, PlaceSpelling spelling)
{
    ValueReader *read = spelling == PLACE_ROW_COL ? read_index : read_coordinate;
    Option fields[] = {
        {spelling == PLACE_X_Y ? "x" : "row", .value = AS_CUSTOM(GivenPlace, first, read)},
        {spelling == PLACE_X_Y ? "y" : "col", .value = AS_CUSTOM(GivenPlace, second, read)},
        {"minute", .value = AS_REAL(GivenPlace, minute, 0, COST_MAX)},
        {0},
    };
    if (!reader->with_minutes)
        fields[2] = (Option){0};
    GivenPlace place = {.spelling = spelling};
    TRY(value_record(value, &(Record){fields, 2, ':'}, &place));
    return append_place(value->job, reader->list, place);
}

static Status read_json_place(Value *value, void *context)
{
    const PlaceReader *reader = context;
    PlaceSpelling spelling;
    TRY(find_spelling(*value->scanner, &spelling));
    return spelling == PLACE_GEOJSON
               ? geojson_read_points(value, reader->with_minutes, append_point, reader->list)
               : read_spelled(value, reader, spelling);
}

static Status read_place(Value *value, void *reader)
{
    if (value_is_json(value))
        return value_as_json(value, read_json_place, reader);
    if (text_find(value->text, ":"))
        return read_spelled(value, reader, PLACE_UNNAMED);
    return value_fail_expecting(value, text_find(value->text, "json")
                                           ? "a place, or the text of a GeoJSON file"
                                           : "row:col, or x:y on a map");
}

static Status read_json_list(Value *value, void *reader)
{
    PlaceSpelling spelling;
    TRY(find_spelling(*value->scanner, &spelling));
    return spelling == PLACE_GEOJSON ? read_json_place(value, reader)
                                     : value_each_item(value, read_place, reader);
}

static Status read_list(Value *value, PlaceReader reader)
{
    return value_is_json(value) ? value_as_json(value, read_json_list, &reader)
                                : value_each_item(value, read_place, &reader);
}

Status value_sources(Value *value, void *sources)
{
    return read_list(value, (PlaceReader){sources, true});
}

Status value_targets(Value *value, void *targets)
{
    return read_list(value, (PlaceReader){targets, false});
}

Status value_place(Value *value, void *places)
{
    GivenPlaces *list = places;
    size_t before = list->count;
    TRY(read_place(value, &(PlaceReader){list, false}));
    return list->count == before + 1 ? STATUS_OK : value_fail(value, "must be one point.");
}

bool given_places_equal(const GivenPlaces *a, const GivenPlaces *b)
{
    for (size_t i = 0; i < MIN(a->count, b->count); i++) {
        GivenPlace one = a->items[i], other = b->items[i];
        if (one.first != other.first || one.second != other.second || one.minute != other.minute)
            return false;
    }
    return a->count == b->count;
}

bool given_places_count_from_end(const GivenPlaces *places)
{
    for (size_t i = 0; i < places->count; i++)
        if (places->items[i].first < 0 || places->items[i].second < 0)
            return true;
    return false;
}

/* Finding their cells */

/* One place that is being looked for. */
typedef struct {
    Job *job;
    PlaceFinder finder;
    PlaceNames names;
    size_t index;
    GivenPlace given;
} Lookup;

PRINTF_LIKE(3)
static Status refuse_place(const Lookup *lookup, Status status, const char *format, ...)
{
    char complaint[sizeof lookup->job->error.detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);

    GivenPlace given = lookup->given;
    const char *list = lookup->names.list,
               *member = lookup->names.member ? lookup->names.member : "";
    bool is_x_y = given.spelling == PLACE_UNNAMED ? lookup->finder.frame != NULL
                                                  : given.spelling != PLACE_ROW_COL;
    job_fail(lookup->job, status, "`%s[%zu]%s%s`, at %s %.15g and %s %.15g, %s", list,
             lookup->index, *member ? "." : "", member, is_x_y ? "x" : "row", given.first,
             is_x_y ? "y" : "column", given.second, complaint);
    if (given.spelling == PLACE_GEOJSON) /* Its points are not the items of one array. */
        return job_point_at(lookup->job, "/%s", list);
    return job_point_at(lookup->job, "/%s/%zu%s%s", list, lookup->index, *member ? "/" : "",
                        member);
}

#define TO_NAME_POINTS "For places on the map, set `coordinates` to `map`."

/* A place such as -2:-1 may well be a robot's pose, or a longitude and a latitude. */
static bool may_be_point(const Lookup *lookup)
{
    const Terrain *terrain = lookup->finder.terrain;
    GivenPlace given = lookup->given;
    Place place;
    if (!lookup->finder.may_mean_points || given.spelling != PLACE_UNNAMED)
        return false;
    return terrain->georeference.system == SYSTEM_UNKNOWN ||
           georeference_find(&terrain->georeference, &terrain->cells.ones,
                             (MapPoint){given.first, given.second}, &place);
}

static Status find_by_row_and_column(const Lookup *lookup, Place *place)
{
    const Terrain *terrain = lookup->finder.terrain;
    const BitGrid *grid = &terrain->cells.ones;
    double row = lookup->given.first, col = lookup->given.second;
    if (lookup->given.spelling == PLACE_X_Y || lookup->given.spelling == PLACE_GEOJSON)
        return refuse_place(lookup, STATUS_INVALID, "has no `row` and `col`. " TO_NAME_POINTS);
    if (row != floor(row) || col != floor(col))
        return refuse_place(lookup, STATUS_INVALID,
                            "is no cell: each must be a whole number. " TO_NAME_POINTS);
    if ((row < 0 || col < 0) && may_be_point(lookup))
        return refuse_place(lookup, STATUS_AMBIGUOUS,
                            "may count from the grid's end, or be x and y. Set `coordinates` to "
                            "`cells` or `map`.");
    row += row < 0 ? (double)grid->height : 0;
    col += col < 0 ? (double)grid->width : 0;
    if (row < 0 || col < 0 || row >= (double)grid->height || col >= (double)grid->width)
        return refuse_place(lookup, STATUS_INVALID,
                            "lies outside the grid of %zu by %zu (rows by columns). Both are "
                            "counted from 0, or back from -1.%s",
                            grid->height, grid->width,
                            georeference_has_place(&terrain->georeference) ? " " TO_NAME_POINTS
                                                                           : "");
    *place = (Place){(uint32_t)row, (uint32_t)col};
    return STATUS_OK;
}

/* Grove projects nothing. GeoJSON that names no system is in degrees by its standard, if not
 * always. */
static Status check_system(const Lookup *lookup)
{
    const Georeference *map = lookup->finder.frame;
    GivenPlace given = lookup->given;
    unsigned epsg = map->system == SYSTEM_UNKNOWN && map->degrees ? EPSG_WGS_84 : map->epsg;
    char system[48] = "a system that has no EPSG code";
    if (epsg)
        snprintf(system, sizeof system, "EPSG:%u", epsg);
    if (given.epsg && given.epsg != epsg && (epsg || map->system != SYSTEM_UNKNOWN))
        return refuse_place(lookup, STATUS_INVALID,
                            "is in EPSG:%u, but the map is in %s. Convert the points with ogr2ogr "
                            "-t_srs.",
                            given.epsg, system);
    if (!given.epsg && map->system == SYSTEM_PROJECTED && fabs(given.first) <= 180 &&
        fabs(given.second) <= 90)
        return refuse_place(lookup, STATUS_AMBIGUOUS,
                            "seems to be a longitude and a latitude, but the map is projected, in "
                            "%s. Convert the points with ogr2ogr -t_srs, or send them as {x, y}.",
                            system);
    return STATUS_OK;
}

static Status find_on_map(const Lookup *lookup, Place *place)
{
    const Georeference *map = lookup->finder.frame;
    const BitGrid *grid = &lookup->finder.terrain->cells.ones;
    GivenPlace given = lookup->given;
    if (given.spelling == PLACE_ROW_COL)
        return refuse_place(lookup, STATUS_INVALID,
                            "must have `x` and `y`, since `coordinates` is `map`.");
    if (given.spelling == PLACE_GEOJSON)
        TRY(check_system(lookup));
    if (georeference_find(map, grid, (MapPoint){given.first, given.second}, place))
        return STATUS_OK;
    MapPoint far = georeference_point(map, (double)grid->height, (double)grid->width);
    return refuse_place(lookup, STATUS_INVALID,
                        "lies off the map, where x%s is from %.12g to %.12g, and y from %.12g to "
                        "%.12g.",
                        map->degrees ? ", the longitude," : "", map->left, far.x, far.y, map->top);
}

static const char *complaint_of_empty(const Moves *moves)
{
    if (moves->snap > 0)
        return "is an empty cell, and so are all within `snap` of it. Raise `snap`.";
    if (moves->radius > 0)
        return "is an empty cell, or within `radius` of one. Set `snap` to move it clear.";
    return "is an empty cell. Choose another, or set `snap` to move it to the nearest.";
}

static Status make_sources(Job *job, const GivenPlaces *given, PlaceFinder finder, Targets places,
                           Sources *sources)
{
    sources->items = job_alloc(job, places.count, sizeof *sources->items);
    if (!sources->items)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < places.count; i++) {
        if (!place_has_orange(&finder.terrain->cells, places.items[i]))
            return refuse_place(&(Lookup){job, finder, {"sources", NULL}, i, given->items[i]},
                                STATUS_INVALID, "%s", complaint_of_empty(finder.moves));
        sources->items[sources->count++] = (Source){places.items[i], given->items[i].minute};
        TRY(job_poll(job, 5));
    }
    return STATUS_OK;
}

Status place_sources(Job *job, const GivenPlaces *given, PlaceFinder finder, Sources *sources)
{
    Targets places = {0};
    Status status = place_each(job, given, (PlaceNames){"sources", NULL}, finder, &places);
    if (status == STATUS_OK && places.count)
        status = make_sources(job, given, finder, places, sources);
    job_free(job, places.items);
    return status;
}

Status place_each(Job *job, const GivenPlaces *given, PlaceNames names, PlaceFinder finder,
                  Targets *places)
{
    if (given->count == 0)
        return STATUS_OK;
    places->items = job_alloc(job, given->count, sizeof *places->items);
    if (!places->items)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < given->count; i++, places->count++) {
        Lookup lookup = {job, finder, names, i, given->items[i]};
        Place *place = &places->items[i];
        TRY(finder.frame ? find_on_map(&lookup, place) : find_by_row_and_column(&lookup, place));
        TRY(job_poll(job, 40));
    }
    return terrain_snap(job, finder.terrain, finder.moves, places->items, places->count);
}

Status place_marked(Job *job, const BitGrid *marks, PlaceFinder finder, Targets *places)
{
    uint64_t count = 0;
    TRY(bitgrid_count(job, marks, &count));
    if (count == 0)
        return STATUS_OK;
    Place *items = job_resize(job, places->items, places->count + count, sizeof *items);
    if (!items)
        return STATUS_NO_MEMORY;
    places->items = items;
    Place place = {0};
    for (size_t i = 0; i < count; i++, place.col++) {
        TRY(place_find_next(job, marks, &place));
        items[places->count++] = place;
    }
    return terrain_snap(job, finder.terrain, finder.moves, items + places->count - count, count);
}

Status place_targets(Job *job, const GivenPlaces *given, PlaceFinder finder, Targets *targets)
{
    TRY(place_each(job, given, (PlaceNames){"targets", NULL}, finder, targets));
    return place_marked(job, &finder.terrain->targets, finder, targets);
}
