#include "server/api/oranges/terrain_input.h"

#include "core/oranges/terrain/clearance.h"
#include "core/oranges/terrain/ruler.h"
#include "server/api/oranges/spread_text.h"
#include "server/api/title_options.h"

#include <inttypes.h>

/* The terrain */

static Status read_grid(Value *value, void *target)
{
    GivenTerrain *given = target;
    if (given->grid.is_given)
        return options_refuse(value->job, "grid",
                              "The grid is given twice, in the query and as the body. Drop one.");
    return given_grid_take(value, GRID_OF_ORANGES, given->legend || given->costs, &given->grid);
}

static Status unquote_legend_word(Value *value, Text token, Word *word, Text *text)
{
    *text = token;
    if (!text_starts_with(token, "\""))
        return STATUS_OK;
    if (!word_from_token(token, word))
        return value_fail(value, "holds %s, which is no key or value of a legend.",
                          text_quote(token).string);
    *text = word_text(word);
    return STATUS_OK;
}

static Status read_legend_object(Value *value, void *legend)
{
    Scanner *scanner = value->scanner;
    Container object = scanner_enter(scanner);
    for (;;) {
        bool more = false;
        TRY(scanner_next(scanner, &object, &more));
        if (!more)
            return STATUS_OK;
        Text key, meaning;
        Word words[2];
        TRY(scanner_name(scanner, &key));
        TRY(scanner_value(scanner, &meaning));
        TRY(unquote_legend_word(value, key, &words[0], &key));
        TRY(unquote_legend_word(value, meaning, &words[1], &meaning));
        TRY(value_blame_if_refused(value, legend_add(value->job, legend, key, meaning)));
    }
}

static Status read_legend_list(Value *value, Legend *legend)
{
    Buffer storage = {0};
    Text list;
    Status status = value_text(value, &storage, &list);
    if (status == STATUS_OK)
        status = value_blame_if_refused(value, legend_add_list(value->job, legend, list));
    buffer_free(value->job, &storage);
    return status;
}

/* A JSON object, or a list such as 0:rotten,other:fresh. */
static Status read_legend(Value *value, void *target)
{
    GivenTerrain *given = target;
    TRY(legend_start(value->job, &given->legend));
    bool is_json = value->source == FROM_JSON;
    /* A list may begin with the key {, as in {:empty. That is no JSON object. */
    bool is_object = is_json ? scanner_peek(value->scanner) == '{'
                             : text_starts_with(text_trim(value->text), "{") &&
                                   !text_starts_with(text_trim(value->text), "{:");
    if (is_json && !is_object && scanner_peek(value->scanner) != '"')
        return value_fail_expecting(value, "an object such as {\"#\": \"empty\", \"other\": 1}");
    TRY(is_object ? value_as_json(value, read_legend_object, given->legend)
                  : read_legend_list(value, given->legend));
    return legend_has_keys(given->legend) ? STATUS_OK : value_fail(value, "has no key.");
}

static const Option terrain_options[] = {
    {NULL, READ_BY(read_grid), .traits = OPTION_BODY},
    {"grid", READ_BY(read_grid), "ROWS", "Rows of 0 (empty), 1 (fresh) and 2 (rotten)",
     .traits = OPTION_INPUT, .synonyms = "board matrix map maze oranges cells rows"},
    {"legend", READ_BY(read_legend), "KEY:VALUE,...",
     "What the grid's characters, words and numbers mean: empty, fresh, rotten, target, or a cost",
     .traits = OPTION_LIST, .synonyms = "key mapping symbols values walls"},
    {"costs", AS_SWITCH(GivenTerrain, costs), NULL,
     "Each number that the legend does not name is a cell's cost", .synonyms = "weights weighted"},
    {0},
};

/* Whether the grid is read by the same keys as this legend has. */
static bool has_legend(Job *job, const GivenTerrain *given, const Legend *legend)
{
    if (given->legend)
        return legend_has_same_keys(given->legend, legend);
    Legend *usual = NULL;
    bool is_usual = legend_start(job, &usual) == STATUS_OK &&
                    legend_add_list(job, usual, text_of("0:empty,1:fresh,2:rotten")) == STATUS_OK &&
                    legend_has_same_keys(usual, legend);
    legend_free(job, usual);
    return is_usual;
}

static SettingVerdict judge_terrain(Job *job, const void *tried, const void *given)
{
    const GivenTerrain *title = tried;
    return title->legend ? setting_verdict(has_legend(job, given, title->legend)) : SETTING_UNKNOWN;
}

const OptionTable terrain_table = {terrain_options, sizeof(GivenTerrain), judge_terrain};

/* It takes the places, because blank edges that would shift one of them are refused. */
static Status read_terrain(GivenTerrain *given, const GivenPlaces *sources,
                           const GivenPlaces *targets, Terrain *terrain)
{
    if (given->costs) {
        TRY(legend_start(given->grid.kept.value.job, &given->legend));
        given->legend->numbers_are_costs = true;
    }
    if (given->legend)
        legend_finish(given->legend);
    /* A map's places count from its lower left corner, so from both the start and the end. */
    bool on_map = given->map.has_lower_left || given->map.coordinates == COORDINATES_MAP;
    GridOptions options = {
        GRID_OF_ORANGES,
        given->legend,
        .names_place = on_map || sources->count || targets->count,
        .names_place_from_end =
            on_map || given_places_count_from_end(sources) || given_places_count_from_end(targets),
    };
    GridReading grid;
    TRY(given_grid_read(&given->grid, options, &grid));
    *terrain = grid.terrain;
    return STATUS_OK;
}

static Status check_titles(Job *job, const GivenTerrain *given, const RouteOptions route[],
                           const void *target)
{
    Status status = title_options_check(job, &given->grid.titles, route, target);
    bool is_body = given->grid.kept.value.source == FROM_BODY;
    return status_blames_input(status) && !is_body ? job_point_at(job, "/grid") : status;
}

/* The moves */

static const char *const preset_names[] = {
    [PRESET_OCTILE] = "octile", [PRESET_RASTER] = "raster", NULL};
static const char *const hex_names[] = {"odd-r", "even-r", "odd-q", "even-q", NULL};
static const char *const step_names[] = {[STEP_ENTER] = "enter", [STEP_MEAN] = "mean", NULL};
static const char *const unit_names[] = {[UNIT_CELL] = "cell", [UNIT_MAP] = "map", NULL};
static const char *const finite_topology_names[] = {
    [TOPOLOGY_BOUNDED] = "bounded", [TOPOLOGY_TORUS] = "torus", NULL};

static Status read_diagonal(Value *value, void *target)
{
    Text token;
    double *length = target;
    TRY(value_token(value, &token));
    if (text_equals_any_case(token, value->source == FROM_JSON ? "\"sqrt2\"" : "sqrt2"))
        *length = M_SQRT2;
    else if (!value_is_real(value, token, length) || *length < 1 || *length > COST_MAX)
        return value_fail(value, "must be `sqrt2` or a number from 1 to %g, not %s.", COST_MAX,
                          text_quote(token).string);
    return STATUS_OK;
}

static void apply_preset(GivenMoves *given)
{
    if (!given->has_neighbors)
        given->neighbors = 8;
    if (!given->has_diagonal)
        given->diagonal = M_SQRT2;
    if (!given->has_corners && given->preset == PRESET_OCTILE)
        given->corners = 0;
    if (!given->has_step && given->preset == PRESET_RASTER)
        given->step = STEP_MEAN;
}

static const Option moves_options[] = {
    {"moves", AS_CHOICE(GivenMoves, preset, preset_names), "PRESET",
     "octile as in games, or raster as in r.cost", .synonyms = "preset movement metric",
     .given = SETS(GivenMoves, has_preset)},
    {"neighbors", AS_MULTIPLE(GivenMoves, neighbors, 4, 8, 2, "4, 6 or 8"), "N",
     "4; 8 with the diagonals; or 6, for hexagons", .synonyms = "connectivity directions",
     .given = SETS(GivenMoves, has_neighbors)},
    {"hex", AS_CHOICE(GivenMoves, hex, hex_names), "LAYOUT",
     "Which lines of hexagons are shifted: odd-r, even-r, odd-q or even-q",
     .synonyms = "hexagons hexagonal layout", .given = SETS(GivenMoves, has_hex)},
    {"diagonal", AS_CUSTOM(GivenMoves, diagonal, read_diagonal), "LENGTH",
     "Of a diagonal step: a number from 1, or sqrt2", .synonyms = "diagonal_cost diagonal_length",
     .given = SETS(GivenMoves, has_diagonal)},
    {"corners", AS_WHOLE(GivenMoves, corners, 0, 2), "N",
     "How many cells beside a diagonal step may be empty: 2, 1 or 0",
     .synonyms = "cut_corners corner_cutting", .given = SETS(GivenMoves, has_corners)},
    {"step", AS_CHOICE(GivenMoves, step, step_names), "MODEL",
     "Whose cost a step takes: enter, or the mean of both cells", .synonyms = "model",
     .given = SETS(GivenMoves, has_step)},
    {"topology", AS_CHOICE(GivenMoves, topology, finite_topology_names), "KIND", "bounded or torus",
     .synonyms = "wrap toroidal edges boundary", .given = SETS(GivenMoves, has_topology)},
    {"unit", AS_CHOICE(GivenMoves, unit, unit_names), "UNIT",
     "What a cost is paid for: a cell's width, or a unit of the map", .synonyms = "units",
     .given = SETS(GivenMoves, has_unit)},
    {"radius", AS_REAL(GivenMoves, radius, 0, COST_MAX), "DISTANCE",
     "Cells nearer than this to an empty one are empty too",
     .synonyms = "clearance inflate inflation robot_radius"},
    {"snap", AS_REAL(GivenMoves, snap, 0, COST_MAX), "DISTANCE",
     "How far a place on an empty cell may move to another", .synonyms = "tolerance"},
    {0},
};

static SettingVerdict judge_moves(Job *job, const void *tried, const void *request)
{
    (void)job;
    const GivenMoves *title = tried, *given = request;
    if (title->has_preset)
        return setting_verdict(given->has_preset && title->preset == given->preset);
    if (title->has_neighbors)
        return setting_verdict(title->neighbors == given->neighbors);
    if (title->has_hex)
        return setting_verdict(title->hex == given->hex && given->neighbors == HEX_NEIGHBORS);
    if (title->has_diagonal)
        return setting_verdict(title->diagonal == given->diagonal);
    if (title->has_corners)
        return setting_verdict(title->corners == given->corners);
    return title->has_step ? setting_verdict(title->step == given->step) : SETTING_UNKNOWN;
}

const OptionTable moves_table = {moves_options, sizeof(GivenMoves), judge_moves};

static Status settle_hexagons(Job *job, const GivenMoves *given, Moves *moves)
{
    const char *name = given->has_diagonal  ? "diagonal"
                       : given->has_corners ? "corners"
                       : given->radius > 0  ? "radius"
                                            : NULL;
    if (name)
        return options_refuse(
            job, name,
            "`%s` is for square cells, but with 6 `neighbors` they are hexagons. Drop it.", name);
    moves->adjacency.hex = (uint8_t)(HEX_ODD_R + given->hex);
    return STATUS_OK;
}

static Status settle_squares(Job *job, const GivenMoves *given, Moves *moves)
{
    if (given->has_hex)
        return options_refuse(job, "hex",
                              "`hex` lays out hexagons. Set `neighbors` to 6 for them.");
    /* These two do nothing without diagonal steps, so the caller most likely forgot `neighbors`. */
    const char *name = given->diagonal > 1 ? "diagonal" : given->corners < 2 ? "corners" : NULL;
    if (name && !given->has_neighbors && !given->has_preset)
        return options_refuse_ambiguous(
            job, name,
            "`%s` is about diagonal steps, but by default there are "
            "none. Set `neighbors` to 8 for them, or to 4 to go without.",
            name);
    moves->adjacency.diagonal = given->neighbors == 8;
    moves->adjacency.sides_needed = (uint8_t)(2 - given->corners);
    moves->diagonal_length = given->diagonal;
    return STATUS_OK;
}

/* A radius in metres that was taken for one in cells would send a robot through too narrow a door.
 */
static Status check_unit(Job *job, const GivenMoves *given, const GivenMap *map)
{
    const char *name = given->radius > 0 ? "radius" : given->snap > 0 ? "snap" : NULL;
    bool is_on_map =
        map->cell_size.count ? map->cell_size.sides[0] != 1 : map->coordinates == COORDINATES_MAP;
    if (!name || given->has_unit || !is_on_map)
        return STATUS_OK;
    return options_refuse_ambiguous(
        job, name, "`%s` may count in cells or in the map's units. Set `unit` to `cell` or `map`.",
        name);
}

static Status settle_moves(Job *job, const GivenMoves *given, const GivenMap *map, Moves *moves)
{
    *moves = (Moves){.adjacency.torus = given->topology == TOPOLOGY_TORUS,
                     .step = given->step,
                     .unit = given->unit,
                     .radius = given->radius,
                     .snap = given->snap};
    if (given->neighbors == HEX_NEIGHBORS)
        return settle_hexagons(job, given, moves);
    TRY(settle_squares(job, given, moves));
    return check_unit(job, given, map);
}

Status moves_fit_terrain(Job *job, const Moves *moves, Terrain *terrain)
{
    GridGraph graph;
    Ruler ruler;
    Status status = graph_of(job, &terrain->cells.ones, moves->adjacency, &graph);
    if (status != STATUS_OK)
        return status == STATUS_INVALID ? job_point_at(job, "/topology") : status;
    bool measures =
        moves->adjacency.hex || moves->unit == UNIT_MAP || moves->radius > 0 || moves->snap > 0;
    if (measures && ruler_of(job, terrain, moves, &ruler) != STATUS_OK)
        return job_point_at(job, moves->adjacency.hex ? "/neighbors" : "/unit");
    return terrain_apply_radius(job, terrain, moves);
}

static Status restore_sources(Job *job, const Moves *moves, Targets snapped, Terrain *terrain)
{
    for (size_t i = 0; i < snapped.count; i++) {
        Place at = snapped.items[i];
        if (!place_has_orange(&terrain->cells, at))
            return options_refuse(
                job, "radius",
                "The grid's source at row %" PRIu32 " and column %" PRIu32
                " is within `radius` of an empty cell. %s `snap` to move it clear.",
                at.row, at.col, moves->snap > 0 ? "Raise" : "Set");
        bitgrid_clear(&terrain->cells.ones, at.col, at.row);
        bitgrid_set(&terrain->cells.twos, at.col, at.row);
        TRY(job_poll(job, 5));
    }
    return STATUS_OK;
}

Status moves_fit_terrain_with_sources(Job *job, const Moves *moves, Terrain *terrain)
{
    BitGrid rotten = {0};
    Targets snapped = {0};
    if (moves->radius > 0)
        TRY(bitgrid_copy(job, &terrain->cells.twos, &rotten));
    Status status = moves_fit_terrain(job, moves, terrain);
    if (status == STATUS_OK)
        status =
            place_marked(job, &rotten, (PlaceFinder){.terrain = terrain, .moves = moves}, &snapped);
    if (status == STATUS_OK)
        status = restore_sources(job, moves, snapped, terrain);
    job_free(job, snapped.items);
    bitgrid_free(job, &rotten);
    return status;
}

Status write_moves(Writer *writer, const Moves *moves)
{
    Topology topology = moves->adjacency.torus ? TOPOLOGY_TORUS : TOPOLOGY_BOUNDED;
    HexLayout hex = moves->adjacency.hex;
    TRY(writer_whole(writer, "neighbors", hex ? HEX_NEIGHBORS : moves->adjacency.diagonal ? 8 : 4));
    TRY(writer_string(writer, "topology", finite_topology_names[topology]));
    if (moves->radius > 0)
        TRY(write_exactly(writer, "radius", moves->radius));
    if (moves->snap > 0)
        TRY(write_exactly(writer, "snap", moves->snap));
    if (hex) {
        TRY(writer_string(writer, "hex", hex_names[hex - HEX_ODD_R]));
    } else {
        TRY(write_exactly(writer, "diagonal", moves->diagonal_length));
        TRY(writer_whole(writer, "corners", 2 - moves->adjacency.sides_needed));
    }
    if (moves->unit != UNIT_CELL || moves->radius > 0 || moves->snap > 0)
        TRY(writer_string(writer, "unit", unit_names[moves->unit]));
    return writer_string(writer, "step", step_names[moves->step]);
}

/* Both, with the places */

/* No topology joins only west and east, so a way across that seam would go the long way round. */
static Status check_seam(Job *job, const GivenMoves *given, const Terrain *terrain)
{
    const Georeference *map = &terrain->georeference;
    if (given->has_topology || !georeference_circles_the_earth(map, terrain->cells.ones.width))
        return STATUS_OK;
    options_refuse_ambiguous(
        job, "topology",
        "The map spans all 360 degrees, but Grove does not join its west and east edges, so a way "
        "across longitude %.6g would go the long way round.",
        map->left);
    return job_because(job, CAUSE_MAP_CIRCLES_EARTH);
}

/*
 * Costs are paid for true lengths. The reader keeps none if the legend's are all 1, which is the
 * same, and quicker, only where cells are square.
 */
static Status keep_unit_costs(Job *job, const Legend *legend, Terrain *terrain)
{
    const Georeference *map = &terrain->georeference;
    bool is_square = map->cell_width == map->cell_height && !map->degrees;
    size_t count = terrain->cells.ones.width * terrain->cells.ones.height;
    if (!legend || !legend->states_cost || terrain->costs || is_square || count == 0)
        return STATUS_OK;
    terrain->costs = job_alloc(job, count, sizeof *terrain->costs);
    if (!terrain->costs)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        terrain->costs[i] = 1;
        TRY(job_poll(job, 1));
    }
    return STATUS_OK;
}

Status given_search_read(Job *job, const Request *request, const RouteOptions route[], void *target,
                         GivenSearch *given, Terrain *terrain, Moves *moves)
{
    TRY(options_read(job, request, route, target, &given->transcoded));
    if (!given->terrain.grid.is_given)
        return options_fail_missing(job, request, "`grid`");
    if (given->moves.has_preset)
        apply_preset(&given->moves);
    TRY(read_terrain(&given->terrain, &given->sources, &given->targets, terrain));
    TRY(check_titles(job, &given->terrain, route, target));
    TRY(settle_moves(job, &given->moves, &given->terrain.map, moves));
    TRY(given_map_apply(job, &given->terrain.map, moves, terrain));
    TRY(check_seam(job, &given->moves, terrain));
    return keep_unit_costs(job, given->terrain.legend, terrain);
}

void given_search_free(Job *job, GivenSearch *given)
{
    given_grid_free(job, &given->terrain.grid);
    legend_free(job, given->terrain.legend);
    job_free(job, given->sources.items);
    job_free(job, given->targets.items);
    buffer_free(job, &given->transcoded);
}
