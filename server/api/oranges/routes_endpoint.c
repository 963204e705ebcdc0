/* /oranges/routes: the quickest ways between pairs of cells, or a matrix of their minutes. */
#include "core/oranges/search/path.h"
#include "core/oranges/search/routes.h"
#include "server/api/oranges/spread_text.h"
#include "server/api/oranges/terrain_input.h"
#include "server/api/title_options.h"

/* The request */

typedef enum { ROUTES_JSON } RoutesForm;

static const char *const form_names[] = {[ROUTES_JSON] = "json", NULL};

/* The options that must wait until all are known. They are freed before the search begins. */
typedef struct {
    GivenTerrain terrain;
    GivenMoves moves;
    GivenPlaces sources, targets; /* Of a matrix, or the two ends of each pair. */
    bool has_pairs, has_sources, has_targets, has_paths; /* An empty list counts. */
    Buffer transcoded;
} RoutesGiven;

typedef struct {
    Terrain terrain;
    RouteBatch batch;
    Targets sources, targets;
    PathForm path_form;
    RoutesForm form;
    RoutesGiven given;
} RoutesInput;

/* In a query, a pair is its two places with a colon between them. */
static Status read_pair_parameter(Value *value, RoutesGiven *given)
{
    Text rest = value->text, first, second;
    if (!text_take_field(&rest, ':', &first) || !text_take_field(&rest, ':', &second) ||
        !rest.bytes)
        return value_fail_expecting(value, "two places, as in 0:0:5:7");
    Value from = value_member(value, "from"), to = value_member(value, "to");
    from.text = text_between(value->text.bytes, rest.bytes - 1);
    to.text = rest;
    TRY(value_place(&from, &given->sources));
    return value_place(&to, &given->targets);
}

static Status read_pair(Value *value, void *given)
{
    static const Option ends[] = {
        {"from", AS_CUSTOM(RoutesGiven, sources, value_place), .synonyms = "start source"},
        {"to", AS_CUSTOM(RoutesGiven, targets, value_place), .synonyms = "end goal target"},
        {0},
    };
    return value_is_json(value) ? value_record(value, &(Record){ends, 2, ':'}, given)
                                : read_pair_parameter(value, given);
}

static Status read_pairs(Value *value, void *given)
{
    return value_each_item(value, read_pair, given);
}

static const Option own_options[] = {
    {"pairs", AS_CUSTOM(RoutesInput, given, read_pairs), "ROW:COL:ROW:COL,...",
     "The start and the end of each route", .traits = OPTION_LIST,
     .synonyms = "routes queries from to start end goal",
     .given = SETS(RoutesInput, given.has_pairs)},
    {"sources", AS_CUSTOM(RoutesInput, given.sources, value_targets), "ROW:COL,...",
     "For a matrix: the cells at which its rows start", .traits = OPTION_LIST,
     .synonyms = "starts origins", .given = SETS(RoutesInput, given.has_sources)},
    {"targets", AS_CUSTOM(RoutesInput, given.targets, value_targets), "ROW:COL,...",
     "For a matrix: the cells at which its columns end", .traits = OPTION_LIST,
     .synonyms = "goals ends destinations", .given = SETS(RoutesInput, given.has_targets)},
    {"paths", AS_SWITCH_OR(RoutesInput, path_form, path_form_names), "[false|turns]",
     "With false, the routes have no paths; with turns, only the cells where those turn",
     .synonyms = "trace", .given = SETS(RoutesInput, given.has_paths)},
    {"output", AS_CHOICE(RoutesInput, form, form_names), "FORM", "json", .synonyms = "format type"},
    {0},
};

static const OptionTable own_table = {own_options, sizeof(RoutesInput), NULL};

const RouteOptions routes_options[] = {
    {&terrain_table, offsetof(RoutesInput, given.terrain)},
    {&own_table, 0},
    {&moves_table, offsetof(RoutesInput, given.moves)},
    {&grid_table, offsetof(RoutesInput, given.terrain.grid)},
    {0},
};

static Status choose_pairs_or_matrix(Job *job, const RoutesGiven *given, RouteBatch *batch)
{
    batch->is_matrix = given->has_sources || given->has_targets;
    if (given->has_pairs && batch->is_matrix)
        return options_refuse(job, given->has_sources ? "sources" : "targets",
                              "Give either `pairs`, or `sources` and `targets`, but not both.");
    if (given->has_pairs)
        return STATUS_OK;
    if (!batch->is_matrix)
        return job_fail(job, STATUS_INVALID,
                        "The request needs `pairs`, or `sources` and `targets` for a matrix.");
    if (!given->has_sources || !given->has_targets)
        return options_refuse(job, given->has_sources ? "sources" : "targets",
                              "A matrix needs both `sources` and `targets`.");
    if (given->has_paths && batch->paths)
        return options_refuse(job, "paths", "A matrix has no paths. For those, give `pairs`.");
    batch->paths = false;
    return STATUS_OK;
}

static Status place_ends(Job *job, RoutesInput *input)
{
    RouteBatch *batch = &input->batch;
    PlaceNames from = {"pairs", "from"}, to = {"pairs", "to"};
    if (batch->is_matrix) {
        from = (PlaceNames){"sources", NULL};
        to = (PlaceNames){"targets", NULL};
    }
    TRY(place_each(job, &input->given.sources, from, &input->terrain, &batch->moves,
                   &input->sources));
    TRY(place_each(job, &input->given.targets, to, &input->terrain, &batch->moves,
                   &input->targets));
    batch->sources = input->sources.items;
    batch->source_count = input->sources.count;
    batch->targets = input->targets.items;
    batch->target_count = input->targets.count;
    return STATUS_OK;
}

static Status settle(Job *job, const Request *request, RoutesInput *input)
{
    RoutesGiven *given = &input->given;
    if (!given->terrain.grid.is_given)
        return options_fail_missing(job, request, "`grid`");
    TRY(given_terrain_read(&given->terrain, &given->sources, &given->targets, &input->terrain));
    TRY(given_terrain_check_titles(job, &given->terrain, routes_options, input));
    TRY(given_moves_settle(job, &given->moves, &input->batch.moves));
    TRY(given_terrain_apply_cell_size(job, &given->terrain, &input->terrain));
    input->batch.paths = input->path_form != PATHS_NONE;
    TRY(choose_pairs_or_matrix(job, given, &input->batch));
    TRY(moves_fit_terrain(job, &input->batch.moves, &input->terrain));
    return place_ends(job, input);
}

static Status read_input(Job *job, const Request *request, RoutesInput *input)
{
    RoutesGiven *given = &input->given;
    Status status = options_read(job, request, routes_options, input, &given->transcoded);
    if (status == STATUS_OK)
        status = settle(job, request, input);
    given_terrain_free(job, &given->terrain);
    job_free(job, given->sources.items);
    job_free(job, given->targets.items);
    buffer_free(job, &given->transcoded);
    return status;
}

/* The reply */

typedef struct {
    const RoutesInput *input;
    Writer writer;
    Stopwatch *stopwatch;
} RoutesOutput;

static Status write_minutes(Writer *writer, const char *name, const Way *way)
{
    return way->outcome == WAY_FOUND ? write_time(writer, name, way->minutes)
                                     : writer_null(writer, name);
}

static Status write_path(Writer *writer, const RoutesInput *input, const Way *way)
{
    size_t length = way->length;
    if (input->path_form == PATHS_TURNS) {
        GridGraph graph;
        TRY(graph_of(writer->job, &input->terrain.cells.ones, input->batch.moves.adjacency,
                     &graph));
        TRY(path_keep_turns(writer->job, graph, way->path, &length));
    }
    return write_places(writer, "path", way->path, length);
}

static Status write_route(Writer *writer, const RoutesInput *input, size_t index, const Way *way)
{
    const RouteBatch *batch = &input->batch;
    static const char *const reasons[] = {[WAY_EMPTY_START] = "empty-start",
                                          [WAY_EMPTY_END] = "empty-end",
                                          [WAY_CUT_OFF] = "cut-off"};
    bool is_found = way->outcome == WAY_FOUND;
    TRY(writer_open_object(writer, NULL));
    TRY(write_place(writer, "from", batch->sources[index]));
    TRY(write_place(writer, "to", batch->targets[index]));
    TRY(write_minutes(writer, "minutes", way));
    if (batch->paths)
        TRY(is_found ? write_path(writer, input, way) : writer_null(writer, "path"));
    if (!is_found)
        TRY(writer_string(writer, "why", reasons[way->outcome]));
    return writer_close_object(writer);
}

static Status write_matrix_row(Writer *writer, const Way *ways, size_t count)
{
    TRY(writer_open_array(writer, NULL));
    for (size_t i = 0; i < count; i++) {
        TRY(write_minutes(writer, NULL, &ways[i]));
        TRY(job_poll(writer->job, 40));
    }
    return writer_close_array(writer);
}

static Status write_ways(Job *job, size_t source, const Way *ways, void *context)
{
    RoutesOutput *output = context;
    const RouteBatch *batch = &output->input->batch;
    stopwatch_enter(output->stopwatch, PHASE_ENCODE);
    TRY(batch->is_matrix ? write_matrix_row(&output->writer, ways, batch->target_count)
                         : write_route(&output->writer, output->input, source, ways));
    stopwatch_enter(output->stopwatch, PHASE_COMPUTE);
    return job_poll(job, 100);
}

/* Refuses, before the work is done, a reply that is sure to be too large. */
static Status check_room(Job *job, const RouteBatch *batch, const Buffer *out)
{
    Wide each = batch->is_matrix ? 2 * (Wide)batch->target_count : 2 * PLACE_LENGTH_MIN;
    return buffer_check_room(job, out, each * batch->source_count);
}

/* The endpoint */

static Status answer(Job *job, const Request *request, RoutesInput *input, Reply *reply)
{
    TRY(read_input(job, request, input));
    TRY(check_room(job, &input->batch, &reply->body));
    reply->content_type = "application/json";
    RoutesOutput output = {input, writer_start(job, &reply->body), &reply->stopwatch};
    TRY(writer_open_object(&output.writer, NULL));
    TRY(writer_open_array(&output.writer, input->batch.is_matrix ? "matrix" : "routes"));
    stopwatch_enter(&reply->stopwatch, PHASE_COMPUTE);
    TRY(routes_visit(job, &input->terrain, &input->batch, write_ways, &output));
    stopwatch_enter(&reply->stopwatch, PHASE_ENCODE);
    TRY(writer_close_array(&output.writer));
    return writer_finish(&output.writer);
}

Status routes_endpoint(Job *job, const Request *request, Reply *reply)
{
    RoutesInput input = {.given.moves = DEFAULT_MOVES};
    Status status = answer(job, request, &input, reply);
    if (status == STATUS_TOO_LARGE && input.batch.paths)
        job_narrow_cause(job, CAUSE_OUTPUT_TOO_LARGE, CAUSE_ROUTES_TOO_LARGE);
    terrain_free(job, &input.terrain);
    job_free(job, input.sources.items);
    job_free(job, input.targets.items);
    return status;
}
