/* /oranges: the options that only a spread has, and its replies. */
#include "core/oranges/search/window.h"
#include "core/picture/spread_picture.h"
#include "server/api/oranges/geojson.h"
#include "server/api/oranges/terrain_input.h"
#include "server/api/picture_options.h"
#include "server/api/title_options.h"

/* The request */

typedef enum {
    INCLUDE_GRID,
    INCLUDE_TIMES,
    INCLUDE_NEAREST,
    INCLUDE_TIMELINE,
    INCLUDE_REGIONS,
    INCLUDE_FLOW,
    INCLUDE_REACHED,
    INCLUDE_LABELS,
    INCLUDE_INPUT,
    INCLUDES,
} Include;

static const char *const include_names[] = {
    [INCLUDE_GRID] = "grid",       [INCLUDE_TIMES] = "times",
    [INCLUDE_NEAREST] = "nearest", [INCLUDE_TIMELINE] = "timeline",
    [INCLUDE_REGIONS] = "regions", [INCLUDE_FLOW] = "flow",
    [INCLUDE_REACHED] = "reached", [INCLUDE_LABELS] = "labels",
    [INCLUDE_INPUT] = "input",     NULL,
};

typedef enum {
    ORANGES_JSON,
    ORANGES_PNG,
    ORANGES_GIF,
    ORANGES_CSV,
    ORANGES_ASC,
    ORANGES_GEOTIFF,
    ORANGES_GEOJSON,
} OrangesForm;

static const char *const form_names[] = {
    [ORANGES_JSON] = "json",       [ORANGES_PNG] = "png",
    [ORANGES_GIF] = "gif",         [ORANGES_CSV] = "csv",
    [ORANGES_ASC] = "asc",         [ORANGES_GEOTIFF] = "geotiff",
    [ORANGES_GEOJSON] = "geojson", NULL,
};

typedef struct {
    Terrain terrain;
    CellGrid cells_as_read; /* Only for `include=input`. */
    SpreadOptions spread;
    Sources sources;
    Targets targets;
    bool include[INCLUDES];
    PathForm path_form;
    bool has_paths; /* The reply has `paths`, even if the list of targets is empty. */
    OrangesForm form;
    Layer layer;
    const Georeference *frame; /* Of its places; NULL for rows and columns. */
    PictureStyle style;
    bool has_targets; /* An empty list counts. */
    bool has_layer;
    GivenSearch given;
} OrangesInput;

static bool is_picture(OrangesForm form)
{
    return form == ORANGES_PNG || form == ORANGES_GIF;
}

static bool is_table(OrangesForm form)
{
    return form == ORANGES_CSV || form == ORANGES_ASC || form == ORANGES_GEOTIFF;
}

static const Option sources_options[] = {
    {"sources", AS_CUSTOM(OrangesInput, given.sources, value_sources), "ROW:COL[:MINUTE],...",
     "More cells that start rotten, at once or later", .traits = OPTION_LIST,
     .synonyms = "start starts rotten from"},
    {0},
};

static const Option spread_options[] = {
    {"until", AS_REAL(OrangesInput, spread.until, 0, COST_MAX), "MINUTE", "Stop after this minute",
     .synonyms = "minutes steps limit generations"},
    {"include", AS_CHOICES(OrangesInput, include, include_names), "LIST",
     "Any of grid, times, nearest, timeline, regions, flow, reached, labels and input",
     .traits = OPTION_LIST, .synonyms = "fields"},
    {"targets", AS_CUSTOM(OrangesInput, given.targets, value_targets), "ROW:COL,...",
     "Cells to trace a path to", .traits = OPTION_LIST, .synonyms = "goal goals end to",
     .given = SETS(OrangesInput, has_targets)},
    {"paths", AS_SWITCH_OR(OrangesInput, path_form, path_form_names), "[false|turns]",
     "With false, the targets get no paths; with turns, only the cells where those turn",
     .synonyms = "routes trace"},
    {"output", AS_CHOICE(OrangesInput, form, form_names), "FORM",
     "json, png or gif; a layer as csv, asc or geotiff; or the paths as geojson",
     .synonyms = "format type"},
    {"layer", AS_CHOICE(OrangesInput, layer, layer_names), "LAYER", "times, nearest or flow",
     .synonyms = "band", .given = SETS(OrangesInput, has_layer)},
    {0},
};

static SettingVerdict judge_places(Job *job, const void *tried, const void *request)
{
    (void)job;
    const GivenSearch *title = &((const OrangesInput *)tried)->given;
    const GivenSearch *given = &((const OrangesInput *)request)->given;
    if (title->sources.count)
        return setting_verdict(given_places_equal(&title->sources, &given->sources));
    if (title->targets.count)
        return setting_verdict(given_places_equal(&title->targets, &given->targets));
    return SETTING_UNKNOWN;
}

static const OptionTable sources_table = {sources_options, sizeof(OrangesInput), judge_places};
static const OptionTable spread_table = {spread_options, sizeof(OrangesInput), judge_places};

const RouteOptions oranges_options[] = {
    {&terrain_table, offsetof(OrangesInput, given.terrain)},
    {&sources_table, 0},
    {&moves_table, offsetof(OrangesInput, given.moves)},
    {&spread_table, 0},
    {&map_table, offsetof(OrangesInput, given.terrain.map)},
    {&grid_table, offsetof(OrangesInput, given.terrain.grid)},
    {&picture_table, offsetof(OrangesInput, style)},
    {&animation_table, offsetof(OrangesInput, style)},
    {0},
};

static const Include layer_includes[] = {
    [LAYER_TIMES] = INCLUDE_TIMES, [LAYER_NEAREST] = INCLUDE_NEAREST, [LAYER_FLOW] = INCLUDE_FLOW};

/* Refuses what the form has no room for. */
static Status check_form(Job *job, const OrangesInput *input)
{
    OrangesForm form = input->form;
    if (input->has_layer && !is_table(form))
        return options_refuse(job, "layer",
                              "`layer` needs `output` to be `csv`, `asc` or `geotiff`. In JSON, "
                              "ask with `include`.");
    if ((form == ORANGES_ASC || form == ORANGES_GEOTIFF) && input->spread.moves.adjacency.hex)
        return options_refuse(job, "output",
                              "A raster's cells are no hexagons. Set `output` to `csv`.");
    if (form == ORANGES_JSON)
        return STATUS_OK;
    for (size_t i = 0; i < INCLUDES; i++)
        if (input->include[i] && !(is_table(form) && i == layer_includes[input->layer]))
            return options_refuse(job, "include",
                                  "A %s has no place for what `include` asks for. Drop it, or set "
                                  "`output` to `json`.",
                                  is_table(form)     ? "table of one `layer`"
                                  : is_picture(form) ? "picture"
                                                     : "GeoJSON of paths");
    if (input->given.targets.count && is_table(form))
        return options_refuse(job, "targets",
                              "A table has no place for the paths to `targets`. Drop them, or set "
                              "`output` to `json`, `geojson` or `png`.");
    return STATUS_OK;
}

static Status check_geojson(Job *job, const OrangesInput *input)
{
    if (!input->has_paths)
        return options_refuse(job, input->path_form == PATHS_NONE ? "paths" : "output",
                              "GeoJSON holds paths, so it needs `targets` and their `paths`.");
    return geojson_check_paths(job, &input->spread.moves, &input->terrain.georeference);
}

/* Else the reply needs only the times of rotten cells, which a window gives. */
static bool needs_every_cell(const OrangesInput *input)
{
    const bool *include = input->include;
    return include[INCLUDE_TIMES] || include[INCLUDE_NEAREST] || include[INCLUDE_FLOW] ||
           include[INCLUDE_TIMELINE] || input->form != ORANGES_JSON || input->targets.count > 0;
}

/* Has the search record just what the reply needs. */
static void choose_records(OrangesInput *input)
{
    SpreadOptions *spread = &input->spread;
    spread->times = input->include[INCLUDE_TIMES] || input->include[INCLUDE_REACHED] ||
                    input->form != ORANGES_JSON || input->targets.count > 0;
    spread->nearest = input->include[INCLUDE_NEAREST] || input->layer == LAYER_NEAREST;
    spread->timeline = input->include[INCLUDE_TIMELINE];
    spread->flow =
        input->include[INCLUDE_FLOW] || input->layer == LAYER_FLOW ||
        (is_picture(input->form) && (input->terrain.costs || spread_has_late_sources(spread)));
    spread->paths = input->has_paths && input->targets.count > 0;
}

static Status read_input(Job *job, const Request *request, OrangesInput *input)
{
    GivenSearch *given = &input->given;
    SpreadOptions *spread = &input->spread;
    TRY(given_search_read(job, request, oranges_options, input, given, &input->terrain,
                          &spread->moves));
    TRY(picture_options_check(job, &input->style, is_picture(input->form)));
    if (input->style.delay && input->form != ORANGES_GIF)
        return options_refuse(job, "delay", "`delay` needs `output` to be `gif`.");
    if (input->include[INCLUDE_INPUT]) {
        TRY(bitgrid_copy(job, &input->terrain.cells.ones, &input->cells_as_read.ones));
        TRY(bitgrid_copy(job, &input->terrain.cells.twos, &input->cells_as_read.twos));
    }
    TRY(moves_fit_terrain_with_sources(job, &spread->moves, &input->terrain));
    PlaceFinder finder = given_map_finder(&given->terrain.map, &spread->moves, &input->terrain);
    input->frame = finder.frame;
    TRY(place_sources(job, &given->sources, finder, &input->sources));
    spread->sources = input->sources.items;
    spread->source_count = input->sources.count;
    TRY(check_form(job, input));
    if (!is_table(input->form))
        TRY(place_targets(job, &given->targets, finder, &input->targets));
    input->has_paths =
        input->path_form != PATHS_NONE && (input->has_targets || input->targets.count > 0);
    if (input->form == ORANGES_GEOJSON)
        TRY(check_geojson(job, input));
    if (spread->until != floor(spread->until) && spread_has_unit_steps(&input->terrain, spread))
        return options_refuse(job, "until",
                              "`until` must be a whole number where every step takes a minute.");
    choose_records(input);
    return STATUS_OK;
}

/* The reply's member `input`: what Grove made of a request or a file, in one plain form. */

static Status write_costs(Writer *writer, const Terrain *terrain)
{
    const double *cost = terrain->costs;
    TRY(writer_open_array(writer, "costs"));
    for (size_t row = 0; row < terrain->cells.ones.height; row++) {
        TRY(writer_open_array(writer, NULL));
        for (size_t col = 0; col < terrain->cells.ones.width; col++) {
            TRY(write_exactly(writer, NULL, *cost++));
            TRY(job_poll(writer->job, 200));
        }
        TRY(writer_close_array(writer));
    }
    return writer_close_array(writer);
}

static Status write_sources(Writer *writer, const OrangesInput *input, bool only_late)
{
    TRY(writer_open_array(writer, only_late ? "late_sources" : "sources"));
    for (size_t i = 0; i < input->sources.count; i++) {
        Source source = input->sources.items[i];
        if (!only_late || source.minute > 0)
            TRY(write_source(writer, input->frame, source));
        TRY(job_poll(writer->job, 300));
    }
    return writer_close_array(writer);
}

/* The grid at minute 0, but before the radius, so that sending both back gives the same walls. */
static Status write_first_grid(Writer *writer, OrangesInput *input)
{
    CellGrid *grid = &input->cells_as_read;
    TRY(spread_place_sources(writer->job, &input->spread, grid));
    return writer_grid(writer, "grid", &grid->ones, &grid->twos);
}

static Status write_input(Writer *writer, OrangesInput *input)
{
    const Terrain *terrain = &input->terrain;
    TRY(writer_open_object(writer, "input"));
    TRY(write_moves(writer, &input->spread.moves));
    if (input->spread.until != SPREAD_FOREVER)
        TRY(write_exactly(writer, "until", input->spread.until));
    TRY(write_map(writer, &terrain->georeference, input->frame));
    TRY(write_sources(writer, input, false));
    TRY(write_sources(writer, input, true));
    TRY(write_places(writer, "targets", input->frame, input->targets.items, input->targets.count));
    TRY(write_first_grid(writer, input));
    if (terrain->costs)
        TRY(write_costs(writer, terrain));
    return writer_close_object(writer);
}

/* The reply */

/* Refuses, before the work is done, a reply that is sure to be too large. */
static Status check_room(Job *job, const OrangesInput *input, const Buffer *out)
{
    size_t width = input->terrain.cells.ones.width, height = input->terrain.cells.ones.height;
    if (is_picture(input->form)) {
        GridGraph graph = {(uint32_t)height, (uint32_t)width, input->spread.moves.adjacency};
        Layout layout;
        return spread_plan_layout(job, graph, &input->style, &layout);
    }
    if (is_table(input->form)) {
        size_t binary = input->layer == LAYER_TIMES ? sizeof(double) : sizeof(int32_t);
        return buffer_check_room(
            job, out, (Wide)width * height * (input->form == ORANGES_GEOTIFF ? binary : 1));
    }
    const bool *include = input->include;
    int grids = include[INCLUDE_GRID] + include[INCLUDE_TIMES] + include[INCLUDE_NEAREST] +
                include[INCLUDE_FLOW] + include[INCLUDE_LABELS];
    uint64_t sources = 0;
    if (include[INCLUDE_NEAREST]) {
        TRY(bitgrid_count(job, &input->terrain.cells.twos, &sources));
        sources += input->sources.count;
    }
    return buffer_check_room(job, out,
                             (Wide)grids * 2 * width * height + (Wide)sources * PLACE_LENGTH_MIN);
}

static Status write_summary(Writer *writer, const OrangesInput *input, const Spread *spread)
{
    TRY(write_time(writer, "minutes", spread_minutes(spread)));
    TRY(write_time(writer, "elapsed", spread->elapsed));
    TRY(writer_whole(writer, "rotted", spread->rotted));
    TRY(writer_whole(writer, "fresh", spread->fresh));
    if (input->spread.until == SPREAD_FOREVER)
        return STATUS_OK;
    return writer_boolean(writer, "finished", spread->finished);
}

static Status write_arrivals(Writer *writer, const Spread *spread, Targets targets)
{
    TRY(writer_open_array(writer, "arrivals"));
    for (size_t i = 0; i < targets.count; i++) {
        double time = spread_time(spread, graph_index(spread->graph, targets.items[i]));
        TRY(time < 0 ? writer_null(writer, NULL) : write_time(writer, NULL, time));
        TRY(job_poll(writer->job, 40));
    }
    return writer_close_array(writer);
}

/* `echo` holds the member `input`, if that was asked for. */
static Status write_json(Job *job, const OrangesInput *input, const Spread *spread, Text echo,
                         Buffer *out)
{
    const bool *include = input->include;
    Writer writer = writer_start(job, out);
    TRY(writer_open_object(&writer, NULL));
    TRY(write_summary(&writer, input, spread));
    if (include[INCLUDE_GRID])
        TRY(writer_grid(&writer, "grid", &input->terrain.cells.ones, &input->terrain.cells.twos));
    if (include[INCLUDE_TIMES])
        TRY(spread->times ? write_number_rows(&writer, "times", spread->times, spread->graph)
                          : write_time_rows(&writer, "times", spread));
    if (include[INCLUDE_NEAREST]) {
        TRY(write_number_rows(&writer, "nearest", spread->nearest, spread->graph));
        TRY(write_places(&writer, "sources", input->frame, spread->sources, spread->source_count));
    }
    if (include[INCLUDE_TIMELINE])
        TRY(write_numbers(&writer, "timeline", spread->timeline, spread->timeline_length));
    if (include[INCLUDE_REGIONS])
        TRY(write_regions(&writer, "regions", input->frame, &input->terrain.cells,
                          input->spread.moves.adjacency));
    if (include[INCLUDE_FLOW])
        TRY(write_flow_rows(&writer, "flow", spread));
    if (include[INCLUDE_REACHED])
        TRY(write_reached(&writer, "reached", input->frame, spread, &input->terrain.cells.twos));
    if (include[INCLUDE_LABELS])
        TRY(write_labels(&writer, "labels", &input->terrain.cells, input->spread.moves.adjacency));
    if (input->targets.count)
        TRY(write_arrivals(&writer, spread, input->targets));
    if (input->has_paths) {
        TRY(writer_open_array(&writer, "paths"));
        TRY(write_paths(&writer, spread, input->targets.items, input->targets.count,
                        (PathStyle){input->path_form, write_path_as_places, input->frame}));
        TRY(writer_close_array(&writer));
    }
    if (echo.length)
        TRY(writer_members(&writer, echo));
    return writer_finish(&writer);
}

static Status write_geojson(Job *job, const OrangesInput *input, const Spread *spread, Buffer *out)
{
    Georeference map = georeference_or_default(&input->terrain.georeference, spread->graph.rows);
    Writer writer = writer_start(job, out);
    TRY(geojson_open_collection(&writer, &map));
    TRY(write_paths(&writer, spread, input->targets.items, input->targets.count,
                    (PathStyle){input->path_form, geojson_write_path, &map}));
    TRY(writer_close_array(&writer));
    return writer_finish(&writer);
}

static Status write_reply(Job *job, const OrangesInput *input, const Spread *spread, Text echo,
                          Reply *reply)
{
    static const char *const content_types[] = {
        [ORANGES_JSON] = "application/json",
        [ORANGES_PNG] = "image/png",
        [ORANGES_GIF] = "image/gif",
        [ORANGES_CSV] = "text/csv; charset=utf-8",
        [ORANGES_ASC] = "text/plain; charset=utf-8",
        [ORANGES_GEOTIFF] = "image/tiff",
        [ORANGES_GEOJSON] = GEOJSON_TYPE,
    };
    reply->content_type = content_types[input->form];
    SpreadView view = {input->style, input->targets.items,
                       input->has_paths ? input->targets.count : 0};
    if (input->form == ORANGES_PNG)
        return spread_png(job, spread, view, &reply->body);
    if (input->form == ORANGES_GIF)
        return spread_gif(job, spread, view, &reply->body);
    const Georeference *map = &input->terrain.georeference;
    if (input->form == ORANGES_CSV)
        return write_layer_csv(job, spread, input->layer, &reply->body);
    if (input->form == ORANGES_ASC)
        return write_layer_asc(job, spread, input->layer, map, &reply->body);
    if (input->form == ORANGES_GEOTIFF)
        return write_layer_geotiff(job, spread, input->layer, map, &reply->body);
    if (input->form == ORANGES_GEOJSON)
        return write_geojson(job, input, spread, &reply->body);
    return write_json(job, input, spread, echo, &reply->body);
}

/* The endpoint */

/* Only Dijkstra's search takes long enough to count its cells. */
static Status count_progress(Job *job, const OrangesInput *input)
{
    uint64_t fresh = 0;
    if (spread_has_unit_steps(&input->terrain, &input->spread))
        return STATUS_OK;
    TRY(bitgrid_count(job, &input->terrain.cells.ones, &fresh));
    job->progress = (Progress){PROGRESS_CELLS, 0, fresh};
    return STATUS_OK;
}

static Status answer(Job *job, const Request *request, OrangesInput *input, Spread *spread,
                     Buffer *echo, Reply *reply)
{
    Status status = read_input(job, request, input);
    given_search_free(job, &input->given);
    TRY(status);
    TRY(check_room(job, input, &reply->body));
    if (input->include[INCLUDE_INPUT]) {
        Writer writer = writer_start(job, echo);
        TRY(write_input(&writer, input));
    }
    stopwatch_enter(&reply->stopwatch, PHASE_COMPUTE);
    TRY(count_progress(job, input));
    TRY(needs_every_cell(input)
            ? spread_run(job, &input->terrain, input->spread, spread)
            : spread_run_in_window(job, &input->terrain, input->spread, spread));
    job_free(job, input->terrain.costs); /* A large reply needs their room. */
    input->terrain.costs = NULL;
    stopwatch_enter(&reply->stopwatch, PHASE_ENCODE);
    return write_reply(job, input, spread, buffer_text(echo), reply);
}

Status oranges_endpoint(Job *job, const Request *request, Reply *reply)
{
    OrangesInput input = {.spread.until = SPREAD_FOREVER, .given.moves = DEFAULT_MOVES};
    Spread spread = {0};
    Buffer echo = {.limit = reply->body.limit};
    Status status = answer(job, request, &input, &spread, &echo, reply);
    if (status == STATUS_TOO_LARGE && input.form == ORANGES_JSON)
        job_narrow_cause(job, CAUSE_OUTPUT_TOO_LARGE, CAUSE_SPREAD_TOO_LARGE);
    buffer_free(job, &echo);
    spread_free(job, &spread);
    terrain_free(job, &input.terrain);
    cellgrid_free(job, &input.cells_as_read);
    job_free(job, input.sources.items);
    job_free(job, input.targets.items);
    return status;
}
