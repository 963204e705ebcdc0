#include "core/oranges/terrain/georeference.h"

#include <math.h>

void georeference_set_cell_size(Georeference *map, double width, double height)
{
    map->cell_width = width;
    map->cell_height = fabs(width - height) <= 1e-9 * width ? width : height;
}

void georeference_set_lower_left(Georeference *map, MapPoint corner, size_t rows)
{
    map->left = corner.x;
    map->bottom = corner.y;
    map->top = corner.y + (double)rows * map->cell_height;
}

void georeference_set_upper_left(Georeference *map, MapPoint corner, size_t rows)
{
    map->left = corner.x;
    map->top = corner.y;
    map->bottom = corner.y - (double)rows * map->cell_height;
}

Georeference georeference_or_default(const Georeference *map, size_t rows)
{
    Georeference placed = *map;
    if (!georeference_has_place(map)) {
        georeference_set_cell_size(&placed, 1, 1);
        georeference_set_lower_left(&placed, (MapPoint){0, 0}, rows);
    }
    return placed;
}

/* -10 + 200.5 * 0.05 is 0.025000000000000355. No place means more than a billionth of a cell. */
static double round_for_cells(double coordinate, double cell_size)
{
    double scale = pow(10, 9 - floor(log10(cell_size)));
    bool is_exact = scale >= 1 && scale <= 1e22 && fabs(coordinate * scale) < 0x1p53;
    return is_exact ? round(coordinate * scale) / scale + 0.0 : coordinate; /* Never -0 */
}

MapPoint georeference_point(const Georeference *map, double rows, double cols)
{
    return (MapPoint){round_for_cells(map->left + cols * map->cell_width, map->cell_width),
                      round_for_cells(map->top - rows * map->cell_height, map->cell_height)};
}

/* Both outer edges belong to the grid. 0.15 / 0.05 is just under 3, so a near miss is on a line. */
static bool find_along_axis(double cells, size_t count, uint32_t *index)
{
    const double near_miss = 1e-6;
    if (count == 0 || !(cells >= -near_miss && cells <= (double)count + near_miss))
        return false;
    *index = (uint32_t)fmin(cells + near_miss, (double)count - 1);
    return true;
}

bool georeference_find(const Georeference *map, const BitGrid *grid, MapPoint point, Place *place)
{
    static const double turns[] = {0, 360, -360};
    if (!find_along_axis((map->top - point.y) / map->cell_height, grid->height, &place->row))
        return false;
    bool is_longitude = map->degrees && point.x >= -180 && point.x <= 360;
    for (size_t i = 0; i < (is_longitude ? COUNT_OF(turns) : 1); i++) {
        double cells = (point.x + turns[i] - map->left) / map->cell_width;
        if (find_along_axis(cells, grid->width, &place->col))
            return true;
    }
    return false;
}
