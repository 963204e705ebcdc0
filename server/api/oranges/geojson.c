/*
 * An object's `type` and `crs` may come after the members that they explain. So each object is
 * walked once to find its members, and they are then read in the order that suits. A file from a
 * GIS has many other members and properties, which are passed over.
 */
#include "server/api/oranges/geojson.h"

#include "server/api/options.h"

#include <stdio.h>

/* Reading */

typedef enum { TYPE, CRS, FEATURES, GEOMETRY, COORDINATES, PROPERTIES, NAME, MINUTE, KEYS } Key;

static const char *const key_names[KEYS] = {"type",        "crs",        "features", "geometry",
                                            "coordinates", "properties", "name",     "minute"};

typedef struct {
    const Value *value;
    Scanner members[KEYS]; /* Each stands before its value. Zeroed if that is missing or null. */
} Object;

typedef struct {
    bool with_minutes;
    GeoPointVisitor *visit;
    void *context;
    GeoPoint point;  /* With what the enclosing objects have said */
    size_t ordinate; /* How many numbers of its position have been read */
} PointReader;

static Status find_members(Value *value, Object *object)
{
    Scanner *scanner = value->scanner;
    *object = (Object){.value = value};
    if (scanner_peek(scanner) != '{')
        return value_fail_expecting(value, "an object");
    for (Container members = scanner_enter(scanner);;) {
        bool more = false;
        TRY(scanner_next(scanner, &members, &more));
        if (!more)
            return STATUS_OK;
        Text token;
        Word name = {0};
        TRY(scanner_name(scanner, &token));
        bool counts = word_from_token(token, &name) && scanner_peek(scanner) != 'n';
        for (Key key = 0; key < KEYS && counts; key++)
            if (text_equals(word_text(&name), key_names[key]))
                object->members[key] = *scanner;
        TRY(scanner_value(scanner, &token));
        TRY(job_poll(value->job, 200));
    }
}

static bool has(const Object *object, Key key)
{
    return object->members[key].cursor != NULL;
}

static Status read_member(const Object *object, Key key, ValueReader *read, void *target)
{
    if (!has(object, key))
        return value_fail(object->value, "is GeoJSON without `%s`.", key_names[key]);
    Scanner scanner = object->members[key];
    Value member = value_member(object->value, key_names[key]);
    member.scanner = &scanner;
    return read(&member, target);
}

static Status read_word(Value *value, void *word)
{
    return value_word(value, word);
}

/* Such as urn:ogc:def:crs:EPSG::32611, EPSG:32611 or urn:ogc:def:crs:OGC:1.3:CRS84. */
static Status read_crs_name(Value *value, void *epsg)
{
    Word word = {0};
    TRY(value_word(value, &word));
    Text name = word_text(&word);
    const char *digits = text_end(name);
    while (digits > name.bytes && is_digit(digits[-1]))
        digits--;
    Wide code = EPSG_WGS_84;
    if (!text_find(name, "CRS84") &&
        (!(text_find(name, "EPSG") || text_find(name, "epsg")) ||
         number_read(text_between(digits, text_end(name)), &code) != NUMBER_WHOLE || code < 1 ||
         code > INT32_MAX))
        return value_fail(value, "must name an EPSG code, not %s.", text_quote(name).string);
    *(unsigned *)epsg = (unsigned)code;
    return STATUS_OK;
}

static Status read_crs_properties(Value *value, void *epsg)
{
    Object properties;
    TRY(find_members(value, &properties));
    return read_member(&properties, NAME, read_crs_name, epsg);
}

static Status read_crs(Value *value, void *epsg)
{
    Object crs;
    TRY(find_members(value, &crs));
    return read_member(&crs, PROPERTIES, read_crs_properties, epsg);
}

static Status read_minute(Value *value, void *minute)
{
    return value_real(value, 0, COST_MAX, minute);
}

static Status read_properties(Value *value, void *minute)
{
    Object properties;
    TRY(find_members(value, &properties));
    return has(&properties, MINUTE) ? read_member(&properties, MINUTE, read_minute, minute)
                                    : STATUS_OK;
}

/* A third number is a height, which has no bearing on the cell. */
static Status read_ordinate(Value *value, void *context)
{
    PointReader *reader = context;
    double height = 0, *ordinates[] = {&reader->point.at.x, &reader->point.at.y, &height};
    double *ordinate = ordinates[MIN(reader->ordinate, 2)];
    reader->ordinate++;
    return value_real(value, -MAP_COORDINATE_MAX, MAP_COORDINATE_MAX, ordinate);
}

static Status read_position(Value *value, void *context)
{
    PointReader *reader = context;
    reader->ordinate = 0;
    TRY(value_each_item(value, read_ordinate, reader));
    return reader->ordinate < 2 ? value_fail(value, "must be [x,y].")
                                : reader->visit(value->job, reader->point, reader->context);
}

static Status read_positions(Value *value, void *reader)
{
    return value_each_item(value, read_position, reader);
}

/* Takes a copy of the enclosing object's reader, so that what it learns stays within it. */
static Status open_object(Value *value, PointReader *reader, Object *object, Word *type)
{
    TRY(find_members(value, object));
    TRY(read_member(object, TYPE, read_word, type));
    return has(object, CRS) ? read_member(object, CRS, read_crs, &reader->point.epsg) : STATUS_OK;
}

static Status use_geometry(const Object *object, Text type, PointReader *reader)
{
    if (text_equals(type, "Point"))
        return read_member(object, COORDINATES, read_position, reader);
    if (text_equals(type, "MultiPoint"))
        return read_member(object, COORDINATES, read_positions, reader);
    return value_fail(object->value, "is GeoJSON of the type %s, but a place is a Point.",
                      text_quote(type).string);
}

static Status read_geometry(Value *value, void *outer)
{
    PointReader reader = *(PointReader *)outer;
    Object object;
    Word type = {0};
    TRY(open_object(value, &reader, &object, &type));
    return use_geometry(&object, word_text(&type), &reader);
}

static Status use_feature(const Object *object, Text type, PointReader *reader)
{
    if (!text_equals(type, "Feature"))
        return use_geometry(object, type, reader);
    if (reader->with_minutes && has(object, PROPERTIES))
        TRY(read_member(object, PROPERTIES, read_properties, &reader->point.minute));
    return read_member(object, GEOMETRY, read_geometry, reader);
}

static Status read_feature(Value *value, void *outer)
{
    PointReader reader = *(PointReader *)outer;
    Object object;
    Word type = {0};
    TRY(open_object(value, &reader, &object, &type));
    return use_feature(&object, word_text(&type), &reader);
}

static Status read_features(Value *value, void *reader)
{
    return value_each_item(value, read_feature, reader);
}

Status geojson_read_points(Value *value, bool with_minutes, GeoPointVisitor *visit, void *context)
{
    PointReader reader = {with_minutes, visit, .context = context};
    Object object;
    Word type = {0};
    TRY(open_object(value, &reader, &object, &type));
    return text_equals(word_text(&type), "FeatureCollection")
               ? read_member(&object, FEATURES, read_features, &reader)
               : use_feature(&object, word_text(&type), &reader);
}

/* Writing */

Status geojson_check_paths(Job *job, const Moves *moves, const Georeference *map)
{
    if (moves->adjacency.hex || moves->adjacency.torus)
        return options_refuse(job, "output",
                              "A path %s is no line on a map. Set `output` to `json`.",
                              moves->adjacency.hex ? "over hexagons" : "around a torus");
    if (map->system == SYSTEM_PROJECTED && !map->epsg)
        return options_refuse(
            job, "output",
            "The map's projection has no EPSG code for GeoJSON to name, so a GIS "
            "would take the paths for degrees. Set `output` to `json` and "
            "`coordinates` to `map`, or give the map a code with gdalwarp -t_srs.");
    return STATUS_OK;
}

static Status write_crs(Writer *writer, const char *name)
{
    TRY(writer_open_object(writer, "crs"));
    TRY(writer_string(writer, "type", "name"));
    TRY(writer_open_object(writer, "properties"));
    TRY(writer_string(writer, "name", name));
    TRY(writer_close_object(writer));
    return writer_close_object(writer);
}

/*
 * GeoJSON without `crs` is in degrees, and GDAL takes a null one so too. But it reads a name as
 * WKT, in which a local system is one that has no known place on the earth.
 */
Status geojson_open_collection(Writer *writer, const Georeference *map)
{
    TRY(writer_open_object(writer, NULL));
    TRY(writer_string(writer, "type", "FeatureCollection"));
    if (map->epsg && map->epsg != EPSG_WGS_84) {
        char name[48];
        snprintf(name, sizeof name, "urn:ogc:def:crs:EPSG::%u", map->epsg);
        TRY(write_crs(writer, name));
    } else if (map->system == SYSTEM_UNKNOWN && !map->degrees) {
        TRY(write_crs(writer, "LOCAL_CS[\"Unknown\",UNIT[\"unknown\",1]]"));
    }
    return writer_open_array(writer, "features");
}

/* A LineString needs two positions, so a path of one cell has it twice. */
static Status write_line(Writer *writer, const Georeference *map, const Place *path, size_t length)
{
    TRY(writer_open_object(writer, "geometry"));
    TRY(writer_string(writer, "type", "LineString"));
    TRY(writer_open_array(writer, "coordinates"));
    for (size_t i = 0; i < MAX(length, 2); i++) {
        MapPoint centre = georeference_centre(map, path[MIN(i, length - 1)]);
        TRY(writer_open_array(writer, NULL));
        TRY(write_exactly(writer, NULL, centre.x));
        TRY(write_exactly(writer, NULL, centre.y));
        TRY(writer_close_array(writer));
        TRY(job_poll(writer->job, 600));
    }
    TRY(writer_close_array(writer));
    return writer_close_object(writer);
}

Status geojson_write_path(Writer *writer, const Georeference *map, const TimedPath *path)
{
    TRY(writer_open_object(writer, NULL));
    TRY(writer_string(writer, "type", "Feature"));
    TRY(writer_open_object(writer, "properties"));
    TRY(path->length ? write_time(writer, "minutes", path->minutes)
                     : writer_null(writer, "minutes"));
    if (path->why)
        TRY(writer_string(writer, "why", path->why));
    TRY(writer_close_object(writer));
    TRY(path->length ? write_line(writer, map, path->places, path->length)
                     : writer_null(writer, "geometry"));
    return writer_close_object(writer);
}
