#include "server/api/oranges/terrain_input.h"

#include "server/api/oranges/spread_text.h"
#include "server/api/title_options.h"

#include <inttypes.h>
#include <stdio.h>

/* Places */

static const Option target_fields[] = {
    {"row", .value = AS_WHOLE(GivenPlace, row, -PLACES_MAX, PLACES_MAX)},
    {"col", .value = AS_WHOLE(GivenPlace, col, -PLACES_MAX, PLACES_MAX)},
    {0},
};

static const Option source_fields[] = {
    {"row", .value = AS_WHOLE(GivenPlace, row, -PLACES_MAX, PLACES_MAX)},
    {"col", .value = AS_WHOLE(GivenPlace, col, -PLACES_MAX, PLACES_MAX)},
    {"minute", .value = AS_REAL(GivenPlace, minute, 0, COST_MAX)},
    {0},
};

static Status add_place(Value *value, const Option fields[], GivenPlaces *list)
{
    GivenPlace place = {0};
    TRY(value_record(value, &(Record){fields, 2, ':'}, &place));
    GivenPlace *items =
        job_grow(value->job, list->items, &list->capacity, list->count + 1, sizeof *items);
    if (!items)
        return STATUS_NO_MEMORY;
    list->items = items;
    items[list->count++] = place;
    return STATUS_OK;
}

static Status read_source(Value *value, void *list)
{
    return add_place(value, source_fields, list);
}

Status value_place(Value *value, void *places)
{
    return add_place(value, target_fields, places);
}

Status value_sources(Value *value, void *sources)
{
    return value_each_item(value, read_source, sources);
}

Status value_targets(Value *value, void *targets)
{
    return value_each_item(value, value_place, targets);
}

static Status refuse_place(Job *job, PlaceNames names, size_t index, GivenPlace given,
                           const char *complaint)
{
    const char *member = names.member ? names.member : "";
    job_fail(job, STATUS_INVALID, "`%s[%zu]%s%s`, at row %" PRId32 " and column %" PRId32 ", %s",
             names.list, index, *member ? "." : "", member, given.row, given.col, complaint);
    return job_point_at(job, "/%s/%zu%s%s", names.list, index, *member ? "/" : "", member);
}

static Status find_place(Job *job, const BitGrid *grid, PlaceNames names, const GivenPlaces *list,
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
    return refuse_place(job, names, index, given, job->error.detail);
}

Status place_sources(Job *job, const GivenPlaces *given, const CellGrid *grid, Sources *sources)
{
    if (given->count == 0)
        return STATUS_OK;
    sources->items = job_alloc(job, given->count, sizeof *sources->items);
    if (!sources->items)
        return STATUS_NO_MEMORY;
    PlaceNames names = {"sources", NULL};
    for (size_t i = 0; i < given->count; i++) {
        Place at;
        TRY(find_place(job, &grid->ones, names, given, i, &at));
        if (!bitgrid_get(&grid->ones, at.col, at.row) && !bitgrid_get(&grid->twos, at.col, at.row))
            return refuse_place(job, names, i, given->items[i],
                                "is an empty cell. Choose one that holds an orange.");
        sources->items[sources->count++] = (Source){at, given->items[i].minute};
    }
    return STATUS_OK;
}

Status place_each(Job *job, const GivenPlaces *given, PlaceNames names, const Terrain *terrain,
                  Targets *places)
{
    if (given->count == 0)
        return STATUS_OK;
    places->items = job_alloc(job, given->count, sizeof *places->items);
    if (!places->items)
        return STATUS_NO_MEMORY;
    for (; places->count < given->count; places->count++)
        TRY(find_place(job, &terrain->cells.ones, names, given, places->count,
                       &places->items[places->count]));
    return STATUS_OK;
}

Status place_targets(Job *job, const GivenPlaces *given, const Terrain *terrain, Targets *targets)
{
    TRY(place_each(job, given, (PlaceNames){"targets", NULL}, terrain, targets));
    uint64_t marked = 0;
    TRY(bitgrid_count(job, &terrain->targets, &marked));
    if (marked == 0)
        return STATUS_OK;
    Place *items = job_resize(job, targets->items, given->count + marked, sizeof *items);
    if (!items)
        return STATUS_NO_MEMORY;
    targets->items = items;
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
    bool is_object =
        is_json ? scanner_peek(value->scanner) == '{'
                : text_starts_with(value->text, "{") && !text_starts_with(value->text, "{:");
    if (is_json && !is_object && scanner_peek(value->scanner) != '"')
        return value_fail_expecting(value, "an object such as {\"#\": \"empty\", \"other\": 1}");
    TRY(is_object ? value_as_json(value, read_legend_object, given->legend)
                  : read_legend_list(value, given->legend));
    return legend_has_keys(given->legend) ? STATUS_OK : value_fail(value, "has no key.");
}

static Status read_side(Value *value, void *target)
{
    CellSize *size = target;
    if (size->count == COUNT_OF(size->sides))
        return value_fail(value, "is a side too many. Give a width, or a width and a height.");
    return value_real(value, 1e-40, 1e40, &size->sides[size->count++]);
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

static const Option terrain_options[] = {
    {NULL, READ_BY(read_grid), .traits = OPTION_BODY},
    {"grid", READ_BY(read_grid), "ROWS", "Rows of 0 (empty), 1 (fresh) and 2 (rotten)",
     .traits = OPTION_INPUT, .synonyms = "board matrix map maze oranges cells rows"},
    {"legend", READ_BY(read_legend), "KEY:VALUE,...",
     "What the grid's characters, words and numbers mean: empty, fresh, rotten, target, or a cost",
     .traits = OPTION_LIST, .synonyms = "key mapping symbols values walls"},
    {"costs", AS_SWITCH(GivenTerrain, costs), NULL,
     "Each number that the legend does not name is a cell's cost", .synonyms = "weights weighted"},
    {"cell_size", AS_CUSTOM(GivenTerrain, cell_size, read_cell_size), "WIDTH[,HEIGHT]",
     "Of a grid whose file states none", .synonyms = "cellsize resolution"},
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

static bool any_counts_from_end(const GivenPlaces *places)
{
    for (size_t i = 0; i < places->count; i++)
        if (places->items[i].row < 0 || places->items[i].col < 0)
            return true;
    return false;
}

Status given_terrain_read(GivenTerrain *given, const GivenPlaces *sources,
                          const GivenPlaces *targets, Terrain *terrain)
{
    if (given->costs) {
        TRY(legend_start(given->grid.kept.value.job, &given->legend));
        given->legend->numbers_are_costs = true;
    }
    if (given->legend)
        legend_finish(given->legend);
    GridOptions options = {
        GRID_OF_ORANGES,
        given->legend,
        .names_place = sources->count || targets->count,
        .names_place_from_end = any_counts_from_end(sources) || any_counts_from_end(targets),
    };
    GridReading grid;
    TRY(given_grid_read(&given->grid, options, &grid));
    *terrain = grid.terrain;
    return STATUS_OK;
}

Status given_terrain_check_titles(Job *job, const GivenTerrain *given, const RouteOptions route[],
                                  const void *target)
{
    Status status = title_options_check(job, &given->grid.titles, route, target);
    bool is_body = given->grid.kept.value.source == FROM_BODY;
    return status_blames_input(status) && !is_body ? job_point_at(job, "/grid") : status;
}

Status given_terrain_apply_cell_size(Job *job, const GivenTerrain *given, Terrain *terrain)
{
    CellSize size = given->cell_size;
    Georeference *georeference = &terrain->georeference;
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

void given_terrain_free(Job *job, GivenTerrain *given)
{
    given_grid_free(job, &given->grid);
    legend_free(job, given->legend);
}

/* The moves */

static const char *const step_names[] = {[STEP_ENTER] = "enter", [STEP_MEAN] = "mean", NULL};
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

static const Option moves_options[] = {
    {"neighbors", AS_MULTIPLE(GivenMoves, neighbors, 4, 8, 4, "4 or 8"), "N",
     "4, or 8 with the diagonals", .synonyms = "connectivity directions",
     .given = SETS(GivenMoves, has_neighbors)},
    {"diagonal", AS_CUSTOM(GivenMoves, diagonal, read_diagonal), "LENGTH",
     "Of a diagonal step: a number from 1, or sqrt2", .synonyms = "diagonal_cost diagonal_length"},
    {"corners", AS_WHOLE(GivenMoves, corners, 0, 2), "N",
     "How many cells beside a diagonal step may be empty: 2, 1 or 0",
     .synonyms = "cut_corners corner_cutting"},
    {"step", AS_CHOICE(GivenMoves, step, step_names), "MODEL",
     "Whose cost a step takes: enter, or the mean of both cells", .synonyms = "model"},
    {"topology", AS_CHOICE(GivenMoves, topology, finite_topology_names), "KIND", "bounded or torus",
     .synonyms = "wrap toroidal edges boundary"},
    {0},
};

static SettingVerdict judge_moves(Job *job, const void *tried, const void *request)
{
    (void)job;
    const GivenMoves *title = tried, *given = request;
    return title->has_neighbors ? setting_verdict(title->neighbors == given->neighbors)
                                : SETTING_UNKNOWN;
}

const OptionTable moves_table = {moves_options, sizeof(GivenMoves), judge_moves};

Status given_moves_settle(Job *job, const GivenMoves *given, Moves *moves)
{
    /* These two do nothing without diagonal steps, so the caller most likely forgot `neighbors`. */
    const char *name = given->diagonal > 1 ? "diagonal" : given->corners < 2 ? "corners" : NULL;
    if (name && !given->has_neighbors)
        return options_refuse_ambiguous(
            job, name,
            "`%s` is about diagonal steps, but by default there are "
            "none. Set `neighbors` to 8 for them, or to 4 to go without.",
            name);
    Adjacency adjacency = {.diagonal = given->neighbors == 8,
                           .torus = given->topology == TOPOLOGY_TORUS,
                           .sides_needed = (uint8_t)(2 - given->corners)};
    *moves =
        (Moves){adjacency, given->step, .diagonal_length = given->diagonal, .unit = given->unit};
    return STATUS_OK;
}

Status write_moves(Writer *writer, const Moves *moves)
{
    Topology topology = moves->adjacency.torus ? TOPOLOGY_TORUS : TOPOLOGY_BOUNDED;
    TRY(writer_whole(writer, "neighbors", moves->adjacency.diagonal ? 8 : 4));
    TRY(writer_string(writer, "topology", finite_topology_names[topology]));
    TRY(write_exactly(writer, "diagonal", moves->diagonal_length));
    TRY(writer_whole(writer, "corners", 2 - moves->adjacency.sides_needed));
    return writer_string(writer, "step", step_names[moves->step]);
}
