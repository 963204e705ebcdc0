#include "core/oranges/search/path.h"
#include "tests/support/test_job.h"
#include "tests/unit/oranges/plain_dijkstra.h"

/* Vincenty's inverse method on WGS 84, from degrees to metres. It shares nothing with the ruler. */
static double geodesic(double from, double to, double longitude)
{
    const double a = 6378137, f = 1 / 298.257223563, b = a * (1 - f), radians = M_PI / 180;
    double u1 = atan((1 - f) * tan(from * radians)), u2 = atan((1 - f) * tan(to * radians));
    double lambda = longitude * radians, sigma = 0, cos2_alpha = 0, middle = 0;
    for (int i = 0; i < 20; i++) {
        sigma =
            atan2(hypot(cos(u2) * sin(lambda), cos(u1) * sin(u2) - sin(u1) * cos(u2) * cos(lambda)),
                  sin(u1) * sin(u2) + cos(u1) * cos(u2) * cos(lambda));
        double sin_alpha = cos(u1) * cos(u2) * sin(lambda) / sin(sigma);
        cos2_alpha = 1 - sin_alpha * sin_alpha;
        middle = cos2_alpha > 1e-15 ? cos(sigma) - 2 * sin(u1) * sin(u2) / cos2_alpha : 0;
        double c = f / 16 * cos2_alpha * (4 + f * (4 - 3 * cos2_alpha));
        lambda =
            longitude * radians +
            (1 - c) * f * sin_alpha *
                (sigma + c * sin(sigma) * (middle + c * cos(sigma) * (2 * middle * middle - 1)));
    }
    double u = cos2_alpha * (a * a - b * b) / (b * b);
    double first = 1 + u / 4 - 3 * u * u / 64, second = u / 4 - u * u / 8;
    return b * first *
           (sigma -
            second * sin(sigma) * (middle + second / 4 * cos(sigma) * (2 * middle * middle - 1)));
}

TEST(the_oracle_gives_the_known_lengths_of_the_earth)
{
    ck_assert_double_eq_tol(geodesic(0, 90, 0), 10001965.729, 1);
    ck_assert_double_eq_tol(geodesic(0, 0, 1), 111319.491, 0.01);
}

static void assert_steps_are_geodesics(double width, double height, double latitude)
{
    Terrain terrain = {.cells.ones.height = 3,
                       .georeference = {.cell_width = width,
                                        .cell_height = height,
                                        .top = latitude + 1.5 * height,
                                        .degrees = true}};
    Moves moves = {.diagonal_length = M_SQRT2, .unit = UNIT_MAP};
    StepCosts costs;
    assert_ok(test_job(), step_costs_of(test_job(), &terrain, &moves, &costs));
    for (Direction way = NORTH; way <= NORTH_WEST; way++) {
        double truth = geodesic(latitude, latitude - direction_down[way] * height,
                                direction_right[way] * width);
        double length = step_length(&costs, 1, way);
        if (!(fabs(length / truth - 1) < 1e-4))
            ck_abort_msg("%g by %g at %g, direction %d: %.9g, not %.9g", width, height, latitude,
                         way, length, truth);
    }
    step_costs_free(test_job(), &costs);
}

TEST(a_step_in_degrees_is_within_a_ten_thousandth_of_the_geodesic)
{
    static const double sides[] = {1e-6, 1.0 / 3600, 1.0 / 120, 0.25, 1, 5};
    for (int latitude = -85; latitude <= 85; latitude += 5)
        for (size_t i = 0; i < COUNT_OF(sides); i++)
            for (size_t k = 0; k < COUNT_OF(sides); k++)
                assert_steps_are_geodesics(sides[i], sides[k], latitude);
}

TEST_EACH(headings_go_clockwise_from_north_in_sixths, 4)
{
    Setup setup = {.oranges.cols = 2, .options.moves.adjacency.hex = (uint8_t)(HEX_ODD_R + _i)};
    GridGraph graph = {2, 2, setup.options.moves.adjacency};
    for (uint32_t cell = 0; cell < 4; cell++)
        for (unsigned i = 0; i < HEX_NEIGHBORS; i++) {
            Place place = graph_place(graph, cell);
            Direction direction = graph_directions(graph, place)[i];
            Offset step = plain_step_offset(&setup, cell, (int)direction);
            double angle = (i + (_i < 2 ? 0.5 : 0)) * M_PI / 3;
            ck_assert_uint_eq(graph_heading(graph, place, direction), i);
            ck_assert(hypot(step.east - sin(angle), step.south + cos(angle)) < 1e-9);
        }
}

static Status keep_turns_of_a_hook(Job *job, const void *adjacency)
{
    /* Two steps south-east as hexagons see it, and two east, of which one crosses the seam. */
    Place path[] = {{0, 0}, {1, 0}, {2, 1}, {2, 2}, {2, 0}};
    size_t length = COUNT_OF(path);
    GridGraph graph = {4, 3, *(const Adjacency *)adjacency};
    TRY(path_keep_turns(job, graph, path, &length));
    ck_assert_uint_eq(length, graph.adjacency.hex ? 3 : 4);
    ck_assert_uint_eq(graph_index(graph, path[length - 2]), 7);
    ck_assert_uint_eq(graph_index(graph, path[length - 1]), 6);
    return STATUS_OK;
}

TEST(a_path_turns_where_its_drawn_line_does)
{
    assert_survives_every_fault(keep_turns_of_a_hook,
                                &(Adjacency){.torus = true, .hex = HEX_ODD_R});
    assert_survives_every_fault(keep_turns_of_a_hook,
                                &(Adjacency){.torus = true, .diagonal = true});
}
