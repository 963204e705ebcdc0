/* Holds `radius` and `snap` to the distances between all pairs of cells. */
#include "core/oranges/terrain/clearance.h"

#include "core/oranges/terrain/ruler.h"
#include "tests/support/test_job.h"
#include "tests/unit/oranges/plain_dijkstra.h"

#include <stdlib.h>

typedef enum { SQUARES, OBLONGS, MAP_UNITS, DEGREES, HEXAGONS, SHAPES } Shape;

typedef struct {
    Oranges oranges;
    Moves moves;
    Georeference map;
    double width, height; /* Of a flat cell, in the moves' unit. */
    Ruler earth;          /* In degrees. moves_test.c holds it to the geodesic. */
} Scene;

static Scene any_scene(Random *random, Shape shape)
{
    static const double empty[] = {0, 0.01, 0.05, 0.3, 0.9, 0.98}, heights[] = {0.3, 0.5, 2, 7};
    size_t rows = 1 + random_below(random, 12), cols = 1 + random_below(random, 12);
    if (random_chance(random, 0.1))
        cols += 60 * (1 + random_below(random, 2));
    Scene scene = {oranges_random(random, rows, cols, empty[random_below(random, 6)], 0.01),
                   .moves.adjacency.torus = random_chance(random, 0.5), .width = 1, .height = 1};
    if (shape == OBLONGS || shape == MAP_UNITS) {
        scene.width = shape == MAP_UNITS ? 0.05 : 1;
        scene.height = scene.width * heights[random_below(random, COUNT_OF(heights))];
        scene.map =
            (Georeference){.cell_width = 0.05, .cell_height = 0.05 * scene.height / scene.width};
    }
    scene.moves.unit = shape == MAP_UNITS || shape == DEGREES ? UNIT_MAP : UNIT_CELL;
    if (shape == HEXAGONS) {
        scene.moves.adjacency.hex = (uint8_t)(HEX_ODD_R + random_below(random, 4));
        scene.moves.adjacency.torus &=
            (scene.moves.adjacency.hex <= HEX_EVEN_R ? rows : cols) % 2 == 0;
    }
    if (shape == DEGREES) {
        scene.moves.adjacency.torus = false;
        scene.map = (Georeference){.cell_width = 0.1,
                                   .cell_height = 0.1,
                                   .degrees = true,
                                   .top = (double)random_below(random, 140) - 70};
        Terrain terrain = {.georeference = scene.map};
        assert_ok(test_job(), ruler_of(test_job(), &terrain, &scene.moves, &scene.earth));
        scene.width = 9000;
    }
    return scene;
}

/* Most are whole or half cells, which lie just on the line. */
static double any_distance(Random *random, const Scene *scene)
{
    double cells = random_chance(random, 0.1)   ? (double)random_below(random, 200)
                   : random_chance(random, 0.6) ? (double)random_below(random, 12) / 2
                                                : (double)random_below(random, 5000) / 1000;
    return cells * scene->width;
}

/* From a cell's centre to the nearest point within `half` a cell of another's, over any seam. */
static double distance_between(const Scene *scene, size_t from, size_t to, double half)
{
    long rows = (long)scene->oranges.rows, cols = (long)scene->oranges.cols;
    long laps = scene->moves.adjacency.torus;
    Offset here = plain_centre(scene->moves.adjacency.hex, (long)from / cols, (long)from % cols);
    double least = INFINITY;
    for (long down = -laps; down <= laps; down++)
        for (long right = -laps; right <= laps; right++) {
            Offset there = plain_centre(scene->moves.adjacency.hex, (long)to / cols + down * rows,
                                        (long)to % cols + right * cols);
            double x = MAX(fabs(there.east - here.east) - half, 0);
            double y =
                copysign(MAX(fabs(there.south - here.south) - half, 0), there.south - here.south);
            double distance = scene->map.degrees
                                  ? ruler_distance(&scene->earth, (uint32_t)here.south, y, x)
                                  : hypot(x * scene->width, y * scene->height);
            least = MIN(least, distance);
        }
    return least;
}

static uint8_t cell_after_radius(const Scene *scene, size_t cell)
{
    for (size_t i = 0; i < scene->oranges.rows * scene->oranges.cols; i++)
        if (scene->oranges.cells[i] == ORANGE_NONE &&
            distance_between(scene, cell, i, 0.5) < scene->moves.radius - 1e-9)
            return ORANGE_NONE;
    return scene->oranges.cells[cell];
}

static size_t cell_after_snap(const Scene *scene, size_t cell)
{
    size_t best = cell;
    double least = scene->moves.snap + 2e-9;
    for (size_t i = 0; i < scene->oranges.rows * scene->oranges.cols; i++) {
        if (scene->oranges.cells[i] == ORANGE_NONE)
            continue;
        double distance = distance_between(scene, cell, i, 0);
        if (distance < least - 1e-9) {
            least = distance;
            best = i;
        }
    }
    return best;
}

static Status check_radius(Job *job, const void *argument)
{
    const Scene *scene = argument;
    Terrain terrain = {.georeference = scene->map};
    TRY(oranges_pack(job, &scene->oranges, &terrain.cells));
    Status status = terrain_apply_radius(job, &terrain, &scene->moves);
    size_t cols = scene->oranges.cols;
    for (size_t i = 0; status == STATUS_OK && i < scene->oranges.rows * cols; i++)
        if (bitgrid_get(&terrain.cells.ones, i % cols, i / cols) +
                2 * bitgrid_get(&terrain.cells.twos, i % cols, i / cols) !=
            cell_after_radius(scene, i))
            ck_abort_msg("radius %g is wrong at cell %zu", scene->moves.radius, i);
    terrain_free(job, &terrain);
    return status;
}

static Status check_snap(Job *job, const void *argument)
{
    const Scene *scene = argument;
    Terrain terrain = {.georeference = scene->map};
    TRY(oranges_pack(job, &scene->oranges, &terrain.cells));
    GridGraph graph = {.rows = (uint32_t)scene->oranges.rows,
                       .cols = (uint32_t)scene->oranges.cols};
    enum { PLACES = 60 };
    Place places[PLACES];
    uint32_t size = (uint32_t)graph_size(graph), stride = 7919;
    for (uint32_t i = 0; i < PLACES; i++)
        places[i] = graph_place(graph, i * stride % size);
    Status status = terrain_snap(job, &terrain, &scene->moves, places, PLACES);
    for (uint32_t i = 0; status == STATUS_OK && i < PLACES; i++)
        if (graph_index(graph, places[i]) != cell_after_snap(scene, i * stride % size))
            ck_abort_msg("snap %g is wrong from cell %u", scene->moves.snap, i * stride % size);
    terrain_free(job, &terrain);
    return status;
}

TEST_EACH(a_radius_agrees_with_brute_force, HEXAGONS)
{
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 200; round++) {
        Scene scene = any_scene(&random, (Shape)_i);
        scene.moves.radius = any_distance(&random, &scene);
        assert_ok(test_job(), check_radius(test_job(), &scene));
        oranges_free(&scene.oranges);
    }
}

TEST_EACH(a_snap_agrees_with_brute_force, SHAPES)
{
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 300; round++) {
        Scene scene = any_scene(&random, (Shape)_i);
        scene.moves.snap = any_distance(&random, &scene);
        assert_ok(test_job(), check_snap(test_job(), &scene));
        oranges_free(&scene.oranges);
    }
}

TEST_EACH(a_far_snap_on_a_nearly_empty_map_agrees_with_brute_force, SHAPES)
{
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 30; round++) {
        Scene scene = any_scene(&random, (Shape)_i);
        oranges_free(&scene.oranges);
        size_t rows = 130 + 2 * random_below(&random, 30), cols = 2 + 2 * random_below(&random, 90);
        scene.oranges = oranges_random(&random, rows, cols, 1 - 3.0 / (double)(rows * cols), 0);
        scene.moves.snap = (double)(40 + random_below(&random, 200)) * scene.width;
        assert_ok(test_job(), check_snap(test_job(), &scene));
        oranges_free(&scene.oranges);
    }
}

TEST(a_far_snap_survives_every_fault)
{
    Scene scene = {
        oranges_random(&(Random){1}, 150, 2, 1, 0), {.snap = 200}, .width = 1, .height = 1};
    scene.oranges.cells[0] = ORANGE_FRESH;
    assert_survives_every_fault(check_snap, &scene);
    oranges_free(&scene.oranges);
}

TEST(a_radius_and_a_snap_survive_every_fault)
{
    Scene scene = {oranges_random(&(Random){1}, 6, 7, 0.2, 0.1),
                   {.radius = 1, .snap = 3},
                   .width = 1,
                   .height = 1};
    assert_survives_every_fault(check_radius, &scene);
    assert_survives_every_fault(check_snap, &scene);
    oranges_free(&scene.oranges);
}
