/*
 * On the earth, a distance is worked out from the chord between the two points, which has a closed
 * form on an ellipsoid, and is then bent to a circle of the earth's mean radius. Over a thousand
 * kilometres the bend adds a thousandth, so the error of taking it as a circle is far smaller
 * still.
 */
#include "core/oranges/terrain/ruler.h"

#include <math.h>

#include "core/base/cause.h"

/* WGS 84, in metres. */
#define EQUATOR_RADIUS 6378137.0
#define FLATTENING (1 / 298.257223563)
#define ECCENTRICITY_SQUARED (FLATTENING * (2 - FLATTENING))
#define MEAN_DIAMETER (2 * EQUATOR_RADIUS * (1 - FLATTENING / 3))

#define RADIANS_A_DEGREE (M_PI / 180)
/* From a line of hexagons to the next: half the square root of 3. */
#define HEX_PITCH 0.86602540378443864676

static Status hex_ruler(Job *job, const Georeference *map, const Moves *moves, Ruler *ruler)
{
    HexLayout hex = moves->adjacency.hex;
    if (moves->unit == UNIT_MAP || map->degrees || map->cell_width != map->cell_height)
        return job_fail(job, STATUS_INVALID,
                        "Hexagons have centres that are 1 apart, so they cannot %s. Set "
                        "`neighbors` to 4 or 8.",
                        moves->unit == UNIT_MAP ? "count in a map's units"
                        : map->degrees          ? "lie on a map in degrees"
                                                : "stand for cells that are not square");
    *ruler = hex_shifts_rows(hex) ? (Ruler){.width = 1, .height = HEX_PITCH, .hex = hex}
                                  : (Ruler){.width = HEX_PITCH, .height = 1, .hex = hex};
    return STATUS_OK;
}

static Status geodesic_ruler(Job *job, const Terrain *terrain, const Moves *moves, Ruler *ruler)
{
    const Georeference *map = &terrain->georeference;
    if (moves->unit == UNIT_CELL) {
        job_fail(job, STATUS_AMBIGUOUS,
                 "The map is in degrees, so a cell's width depends on its row.");
        return job_because(job, CAUSE_DEGREES_IN_CELLS);
    }
    if (moves->adjacency.torus)
        return job_fail(job, STATUS_INVALID,
                        "A torus would join the map's north edge to its south edge, and no length "
                        "in metres fits that step. Set `topology` to `bounded`.");
    double north = map->top - map->cell_height / 2;
    double south = north - map->cell_height * ((double)terrain->cells.ones.height - 1);
    /* A row may be centred on a pole, and its header rounded. */
    if (MAX(north, -south) > 90 + map->cell_height / 100)
        return job_fail(job, STATUS_INVALID,
                        "The map's rows lie from %.10g to %.10g, which cannot be latitudes. If it "
                        "is not in degrees, set `degrees` to false.",
                        south, north);
    *ruler = (Ruler){true, map->cell_width * RADIANS_A_DEGREE, map->cell_height * RADIANS_A_DEGREE,
                     .latitude = north * RADIANS_A_DEGREE};
    return STATUS_OK;
}

Status ruler_of(Job *job, const Terrain *terrain, const Moves *moves, Ruler *ruler)
{
    const Georeference *map = &terrain->georeference;
    double width = map->cell_width, height = map->cell_height;
    *ruler = (Ruler){.width = 1, .height = 1};
    if (moves->adjacency.hex)
        return hex_ruler(job, map, moves, ruler);
    if (width == 0 && (moves->unit == UNIT_MAP || map->degrees))
        return job_fail(job, STATUS_INVALID,
                        "The grid does not say how large its cells are on the map. Give "
                        "`cell_size`.");
    if (width == 0)
        return STATUS_OK;
    if (MAX(height / width, width / height) > CELL_ASPECT_MAX)
        return job_fail(job, STATUS_UNSUPPORTED,
                        "The cells are %g wide and %g high, but one side may be at most %g times "
                        "the other.",
                        width, height, CELL_ASPECT_MAX);
    if (map->degrees)
        return geodesic_ruler(job, terrain, moves, ruler);
    double unit = moves->unit == UNIT_MAP ? 1 : width;
    *ruler = (Ruler){.width = width / unit, .height = height / unit};
    return STATUS_OK;
}

/* The radius of the ellipsoid's curve from east to west, over that of the equator. */
static double normal_share(double latitude)
{
    return 1 / sqrt(1 - ECCENTRICITY_SQUARED * sin(latitude) * sin(latitude));
}

static double parallel_diameter(double latitude)
{
    return 2 * EQUATOR_RADIUS * normal_share(latitude) * fabs(cos(latitude));
}

/* A chord's square is `meridian` + `parallels` * the squared sine of half the longitude between. */
typedef struct {
    double meridian, parallels;
} ChordTerms;

static ChordTerms chord_terms(const Ruler *ruler, uint32_t row, double down)
{
    double from = ruler->latitude - row * ruler->height;
    double to = ruler->latitude - (row + down) * ruler->height;
    double share = normal_share((from + to) / 2);
    double radius = EQUATOR_RADIUS * (1 - ECCENTRICITY_SQUARED) * share * share * share;
    double chord = 2 * radius * sin(down * ruler->height / 2);
    return (ChordTerms){chord * chord, parallel_diameter(from) * parallel_diameter(to)};
}

double ruler_distance(const Ruler *ruler, uint32_t row, double down, double right)
{
    double x = fabs(right) * ruler->width, y = down * ruler->height;
    if (!ruler->is_geodesic)
        return sqrt(x * x + y * y);
    ChordTerms terms = chord_terms(ruler, row, down);
    double sine = sin(MIN(x, M_PI) / 2);
    double chord = sqrt(terms.meridian + terms.parallels * sine * sine);
    return MEAN_DIAMETER * asin(MIN(chord / MEAN_DIAMETER, 1));
}

double ruler_reach(const Ruler *ruler, uint32_t row, double down, double distance)
{
    double y = down * ruler->height;
    if (!ruler->is_geodesic)
        return sqrt(MAX(distance * distance - y * y, 0)) / ruler->width;
    if (distance > MEAN_DIAMETER * M_PI_2)
        return INFINITY;
    ChordTerms terms = chord_terms(ruler, row, down);
    double chord = MEAN_DIAMETER * sin(distance / MEAN_DIAMETER);
    double rest = MAX(chord * chord - terms.meridian, 0);
    return rest > terms.parallels ? INFINITY
                                  : 2 * asin(sqrt(rest / terms.parallels)) / ruler->width;
}

double ruler_between_cells(const Ruler *ruler, Place from, int64_t down, int64_t right)
{
    HexLayout hex = ruler->hex;
    Place to = {from.row + (uint32_t)down, from.col + (uint32_t)right};
    double shift = hex ? (hex_is_shifted(hex, to) - hex_is_shifted(hex, from)) / 2.0 : 0;
    return hex_shifts_rows(hex)
               ? ruler_distance(ruler, from.row, (double)down, (double)right + shift)
               : ruler_distance(ruler, from.row, (double)down + shift, (double)right);
}
