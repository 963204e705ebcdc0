#include "server/api/oranges/map_input.h"

#include "server/api/oranges/spread_text.h"

static Status read_side(Value *value, void *target)
{
    CellSize *size = target;
    if (size->count == COUNT_OF(size->sides))
        return value_fail(value, "is a side too many. Give a width, or a width and a height.");
    return value_real(value, CELL_SIZE_MIN, CELL_SIZE_MAX, &size->sides[size->count++]);
}

static Status read_cell_size(Value *value, void *target)
{
    CellSize *size = target;
    size->count = 0;
    if (value->source == FROM_JSON && scanner_peek(value->scanner) != '[')
        return read_side(value, size);
    TRY(value_each_item(value, read_side, size));
    return size->count ? STATUS_OK : value_fail(value, "must hold a width.");
}

/* A ROS map's `origin` has its yaw as a third number. */
static Status read_yaw(Value *value, void *target)
{
    (void)target;
    double yaw = 0;
    TRY(value_real(value, -MAP_COORDINATE_MAX, MAP_COORDINATE_MAX, &yaw));
    return yaw == 0 ? STATUS_OK : value_fail(value, "must be 0: a map cannot be rotated.");
}

static Status read_corner(Value *value, void *corner)
{
    static const Option fields[] = {
        {"x", .value = AS_REAL(MapPoint, x, -MAP_COORDINATE_MAX, MAP_COORDINATE_MAX)},
        {"y", .value = AS_REAL(MapPoint, y, -MAP_COORDINATE_MAX, MAP_COORDINATE_MAX)},
        {"yaw", .value = READ_BY(read_yaw)},
        {0},
    };
    /* It is a place too, so it may be spelled as the others are. */
    bool has_colon = !value_is_json(value) && text_find(value->text, ":");
    return value_record(value, &(Record){fields, 2, has_colon ? ':' : ','}, corner);
}

static const char *const coordinates_names[] = {
    [COORDINATES_CELLS] = "cells", [COORDINATES_MAP] = "map", NULL};

static const Option map_options[] = {
    {"cell_size", AS_CUSTOM(GivenMap, cell_size, read_cell_size), "WIDTH[,HEIGHT]",
     "Of a grid whose file states none", .synonyms = "cellsize resolution"},
    {"lower_left", AS_CUSTOM(GivenMap, lower_left, read_corner), "X,Y",
     "Where that grid's lower left corner lies on the map", .synonyms = "origin corner",
     .given = SETS(GivenMap, has_lower_left)},
    {"degrees", AS_SWITCH(GivenMap, degrees), NULL, "The map's x and y are longitude and latitude",
     .synonyms = "geographic lonlat latlon crs srs epsg", .given = SETS(GivenMap, has_degrees)},
    {"coordinates", AS_CHOICE(GivenMap, coordinates, coordinates_names), "KIND",
     "What names a place: cells, by row and column; or map, by x and y", .synonyms = "coords",
     .given = SETS(GivenMap, has_coordinates)},
    {0},
};

const OptionTable map_table = {map_options, sizeof(GivenMap), NULL};

static Status apply_place(Job *job, const GivenMap *given, Georeference *map, size_t rows)
{
    const CellSize *size = &given->cell_size;
    const char *name = size->count ? "cell_size" : "lower_left";
    if (!size->count && !given->has_lower_left)
        return STATUS_OK;
    if (georeference_has_place(map) || *map->esri_lines)
        return options_refuse(job, name, "The raster states %s. Drop `%s`.",
                              size->count ? "the size of its cells" : "where it lies", name);
    if (!size->count)
        return options_refuse(job, name, "`lower_left` needs `cell_size` too.");
    georeference_set_cell_size(map, size->sides[0], size->sides[size->count - 1]);
    georeference_set_lower_left(map, given->lower_left, rows);
    return STATUS_OK;
}

static Status apply_degrees(Job *job, const GivenMap *given, Georeference *map)
{
    if (given->has_degrees)
        map->degrees = given->degrees;
    if (!map->degrees)
        return STATUS_OK;
    if (map->system == SYSTEM_PROJECTED)
        return options_refuse(job, "degrees",
                              "The GeoTIFF says that it is projected, so its coordinates are no "
                              "degrees. Drop `degrees`.");
    if (given->cell_size.count && !given->has_lower_left)
        return options_refuse(job, "cell_size",
                              "In degrees, a cell's size depends on its latitude. Give "
                              "`lower_left` too.");
    return STATUS_OK;
}

Status given_map_apply(Job *job, const GivenMap *given, const Moves *moves, Terrain *terrain)
{
    Georeference *map = &terrain->georeference;
    TRY(apply_place(job, given, map, terrain->cells.ones.height));
    TRY(apply_degrees(job, given, map));
    bool on_map = given->coordinates == COORDINATES_MAP;
    const char *name = on_map ? "coordinates" : given->degrees ? "degrees" : NULL;
    if (name && !georeference_has_place(map))
        return options_refuse(job, name,
                              "`%s` is about a map, but the grid does not say where it lies. Give "
                              "`cell_size` and `lower_left`.",
                              name);
    if (on_map && moves->adjacency.hex)
        return options_refuse(job, "coordinates",
                              "Hexagons have no place on a map. Name them by row and column.");
    return STATUS_OK;
}

PlaceFinder given_map_finder(const GivenMap *given, const Moves *moves, const Terrain *terrain)
{
    bool is_placed = given->cell_size.count || (georeference_has_place(&terrain->georeference) &&
                                                terrain->georeference.system != SYSTEM_UNKNOWN);
    return (PlaceFinder){terrain, moves,
                         given->coordinates == COORDINATES_MAP ? &terrain->georeference : NULL,
                         is_placed && !given->has_coordinates};
}

Status write_map(Writer *writer, const Georeference *map, const Georeference *frame)
{
    if (!georeference_has_place(map))
        return STATUS_OK;
    TRY(writer_open_array(writer, "cell_size"));
    TRY(write_exactly(writer, NULL, map->cell_width));
    TRY(write_exactly(writer, NULL, map->cell_height));
    TRY(writer_close_array(writer));
    TRY(writer_open_object(writer, "lower_left"));
    TRY(write_exactly(writer, "x", map->left));
    TRY(write_exactly(writer, "y", map->bottom));
    TRY(writer_close_object(writer));
    if (map->degrees)
        TRY(writer_boolean(writer, "degrees", true));
    return frame ? writer_string(writer, "coordinates", coordinates_names[COORDINATES_MAP])
                 : STATUS_OK;
}
