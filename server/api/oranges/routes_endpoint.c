/* /oranges/routes: the quickest ways between pairs of cells, or a matrix of their minutes. */
#include "core/oranges/search/path.h"
#include "core/oranges/search/routes.h"
#include "server/api/oranges/geojson.h"
#include "server/api/oranges/terrain_input.h"

/* The request */

typedef enum { ROUTES_JSON, ROUTES_GEOJSON } RoutesForm;

static const char *const form_names[] = {
    [ROUTES_JSON] = "json", [ROUTES_GEOJSON] = "geojson", NULL};

typedef struct {
    Terrain terrain;
    RouteBatch batch;
    Targets sources, targets;
    PathForm path_form;
    RoutesForm form;
    const Georeference *frame; /* Of its places; NULL for rows and columns. */
    bool has_pairs, has_sources, has_targets, has_paths; /* An empty list counts. */
    GivenSearch given; /* Its places are those of a matrix, or the two ends of each pair. */
} RoutesInput;

/* In a query, a pair is its two places with a colon between them. */
static Status read_pair_parameter(Value *value, GivenSearch *given)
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
        {"from", AS_CUSTOM(GivenSearch, sources, value_place), .synonyms = "start source"},
        {"to", AS_CUSTOM(GivenSearch, targets, value_place), .synonyms = "end goal target"},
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
     .synonyms = "routes queries from to start end goal", .given = SETS(RoutesInput, has_pairs)},
    {"sources", AS_CUSTOM(RoutesInput, given.sources, value_targets), "ROW:COL,...",
     "For a matrix: the cells at which its rows start", .traits = OPTION_LIST,
     .synonyms = "starts origins", .given = SETS(RoutesInput, has_sources)},
    {"targets", AS_CUSTOM(RoutesInput, given.targets, value_targets), "ROW:COL,...",
     "For a matrix: the cells at which its columns end", .traits = OPTION_LIST,
     .synonyms = "goals ends destinations", .given = SETS(RoutesInput, has_targets)},
    {"paths", AS_SWITCH_OR(RoutesInput, path_form, path_form_names), "[false|turns]",
     "With false, the routes have no paths; with turns, only the cells where those turn",
     .synonyms = "trace", .given = SETS(RoutesInput, has_paths)},
    {"output", AS_CHOICE(RoutesInput, form, form_names), "FORM", "json or geojson",
     .synonyms = "format type"},
    {0},
};

static const OptionTable own_table = {own_options, sizeof(RoutesInput), NULL};

const RouteOptions routes_options[] = {
    {&terrain_table, offsetof(RoutesInput, given.terrain)},
    {&own_table, 0},
    {&moves_table, offsetof(RoutesInput, given.moves)},
    {&map_table, offsetof(RoutesInput, given.terrain.map)},
    {&grid_table, offsetof(RoutesInput, given.terrain.grid)},
    {0},
};

static Status choose_pairs_or_matrix(Job *job, RoutesInput *input)
{
    RouteBatch *batch = &input->batch;
    batch->is_matrix = input->has_sources || input->has_targets;
    if (input->has_pairs && batch->is_matrix)
        return options_refuse(job, input->has_sources ? "sources" : "targets",
                              "Give either `pairs`, or `sources` and `targets`, but not both.");
    if (input->has_pairs)
        return STATUS_OK;
    if (!batch->is_matrix)
        return job_fail(job, STATUS_INVALID,
                        "The request needs `pairs`, or `sources` and `targets` for a matrix.");
    if (!input->has_sources || !input->has_targets)
        return options_refuse(job, input->has_sources ? "sources" : "targets",
                              "A matrix needs both `sources` and `targets`.");
    if (input->has_paths && batch->paths)
        return options_refuse(job, "paths", "A matrix has no paths. For those, give `pairs`.");
    batch->paths = false;
    return STATUS_OK;
}

static Status check_geojson(Job *job, const RoutesInput *input)
{
    const RouteBatch *batch = &input->batch;
    if (!batch->paths)
        return options_refuse(job, batch->is_matrix ? "output" : "paths",
                              "GeoJSON holds paths, so it needs `pairs` and their `paths`.");
    return geojson_check_paths(job, &batch->moves, &input->terrain.georeference);
}

static Status place_ends(Job *job, RoutesInput *input)
{
    RouteBatch *batch = &input->batch;
    PlaceNames from = {"pairs", "from"}, to = {"pairs", "to"};
    if (batch->is_matrix) {
        from = (PlaceNames){"sources", NULL};
        to = (PlaceNames){"targets", NULL};
    }
    PlaceFinder finder =
        given_map_finder(&input->given.terrain.map, &batch->moves, &input->terrain);
    input->frame = finder.frame;
    TRY(place_each(job, &input->given.sources, from, finder, &input->sources));
    TRY(place_each(job, &input->given.targets, to, finder, &input->targets));
    batch->sources = input->sources.items;
    batch->source_count = input->sources.count;
    batch->targets = input->targets.items;
    batch->target_count = input->targets.count;
    return STATUS_OK;
}

static Status read_input(Job *job, const Request *request, RoutesInput *input)
{
    TRY(given_search_read(job, request, routes_options, input, &input->given, &input->terrain,
                          &input->batch.moves));
    input->batch.paths = input->path_form != PATHS_NONE;
    TRY(choose_pairs_or_matrix(job, input));
    if (input->form == ROUTES_GEOJSON)
        TRY(check_geojson(job, input));
    TRY(moves_fit_terrain(job, &input->batch.moves, &input->terrain));
    return place_ends(job, input);
}

/* The reply */

typedef struct {
    const RoutesInput *input;
    Writer writer;
    Stopwatch *stopwatch;
    Georeference map; /* For GeoJSON */
} RoutesOutput;

static Status write_minutes(Writer *writer, const char *name, const Way *way)
{
    return way->outcome == WAY_FOUND ? write_time(writer, name, way->minutes)
                                     : writer_null(writer, name);
}

static Status path_of(Job *job, const RoutesInput *input, const Way *way, TimedPath *path)
{
    static const char *const reasons[] = {[WAY_EMPTY_START] = "empty-start",
                                          [WAY_EMPTY_END] = "empty-end",
                                          [WAY_CUT_OFF] = "cut-off"};
    bool is_found = way->outcome == WAY_FOUND;
    *path = is_found ? (TimedPath){way->path, way->length, way->minutes, NULL}
                     : (TimedPath){.why = reasons[way->outcome]};
    if (!is_found || input->path_form != PATHS_TURNS)
        return STATUS_OK;
    GridGraph graph;
    TRY(graph_of(job, &input->terrain.cells.ones, input->batch.moves.adjacency, &graph));
    return path_keep_turns(job, graph, way->path, &path->length);
}

static Status write_route(RoutesOutput *output, size_t index, const Way *way)
{
    const RoutesInput *input = output->input;
    const RouteBatch *batch = &input->batch;
    Writer *writer = &output->writer;
    TimedPath path;
    TRY(path_of(writer->job, input, way, &path));
    if (input->form == ROUTES_GEOJSON)
        return geojson_write_path(writer, &output->map, &path);
    TRY(writer_open_object(writer, NULL));
    TRY(write_place(writer, "from", input->frame, batch->sources[index]));
    TRY(write_place(writer, "to", input->frame, batch->targets[index]));
    TRY(write_minutes(writer, "minutes", way));
    if (batch->paths)
        TRY(path.why ? writer_null(writer, "path")
                     : write_places(writer, "path", input->frame, path.places, path.length));
    if (path.why)
        TRY(writer_string(writer, "why", path.why));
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

/* Opens the outermost object, and the array in it. */
static Status open_reply(RoutesOutput *output)
{
    if (output->input->form == ROUTES_GEOJSON)
        return geojson_open_collection(&output->writer, &output->map);
    TRY(writer_open_object(&output->writer, NULL));
    return writer_open_array(&output->writer, output->input->batch.is_matrix ? "matrix" : "routes");
}

static Status write_ways(Job *job, size_t source, const Way *ways, void *context)
{
    RoutesOutput *output = context;
    const RouteBatch *batch = &output->input->batch;
    stopwatch_enter(output->stopwatch, PHASE_ENCODE);
    TRY(batch->is_matrix ? write_matrix_row(&output->writer, ways, batch->target_count)
                         : write_route(output, source, ways));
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
    Status status = read_input(job, request, input);
    given_search_free(job, &input->given);
    TRY(status);
    TRY(check_room(job, &input->batch, &reply->body));
    const Terrain *terrain = &input->terrain;
    RoutesOutput output = {
        input, writer_start(job, &reply->body), &reply->stopwatch,
        georeference_or_default(&terrain->georeference, terrain->cells.ones.height)};
    reply->content_type = input->form == ROUTES_GEOJSON ? GEOJSON_TYPE : "application/json";
    TRY(open_reply(&output));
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
