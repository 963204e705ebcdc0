#include "server/api/oranges/oranges_input.h"

#include "server/api/oranges/terrain_value.h"
#include "server/api/picture_options.h"

/* The options as they come, in any order. Places are checked once the grid is known. */
typedef struct {
    OrangesInput input;
    GivenTerrain terrain;
    GivenPlaces sources, targets;
    bool has_targets; /* An empty list counts. */
    bool has_neighbors;
    CellSize cell_size;
    Buffer transcoded;
} Draft;

static OrangesInput *input_of(void *draft)
{
    return &((Draft *)draft)->input;
}

static Status read_grid(Value *value, void *draft)
{
    return value_terrain_grid(value, &((Draft *)draft)->terrain);
}

static Status read_legend(Value *value, void *draft)
{
    return value_terrain_legend(value, &((Draft *)draft)->terrain);
}

static Status read_costs(Value *value, void *draft)
{
    return value_terrain_costs(value, &((Draft *)draft)->terrain);
}

static Status read_cell_size(Value *value, void *draft)
{
    return value_cell_size(value, &((Draft *)draft)->cell_size);
}

static Status read_sources(Value *value, void *draft)
{
    return value_sources(value, &((Draft *)draft)->sources);
}

static Status read_targets(Value *value, void *draft)
{
    ((Draft *)draft)->has_targets = true;
    return value_targets(value, &((Draft *)draft)->targets);
}

static Status read_paths(Value *value, void *draft)
{
    return value_boolean(value, &input_of(draft)->has_paths);
}

static Status read_neighbors(Value *value, void *draft)
{
    Text token;
    Wide count = 0;
    TRY(value_token(value, &token));
    if (!value_is_whole(value, token, &count) || (count != 4 && count != 8))
        return value_fail(value, "must be 4 or 8, not %s.", text_quote(token).string);
    input_of(draft)->spread.moves.adjacency.diagonal = count == 8;
    ((Draft *)draft)->has_neighbors = true;
    return STATUS_OK;
}

static Status read_topology(Value *value, void *draft)
{
    const char *const finite[] = {topology_names[TOPOLOGY_BOUNDED], topology_names[TOPOLOGY_TORUS],
                                  NULL};
    int choice = 0;
    TRY(value_choice(value, finite, &choice));
    input_of(draft)->spread.moves.adjacency.torus = choice == 1;
    return STATUS_OK;
}

static Status read_diagonal(Value *value, void *draft)
{
    Text token;
    double *length = &input_of(draft)->spread.moves.diagonal_length;
    TRY(value_token(value, &token));
    if (text_equals_any_case(token, value->source == FROM_JSON ? "\"sqrt2\"" : "sqrt2"))
        *length = M_SQRT2;
    else if (!value_is_real(value, token, length) || *length < 1 || *length > COST_MAX)
        return value_fail(value, "must be `sqrt2` or a number from 1 to %g, not %s.", COST_MAX,
                          text_quote(token).string);
    return STATUS_OK;
}

static Status read_corners(Value *value, void *draft)
{
    int64_t may_be_empty = 0;
    TRY(value_integer(value, 0, 2, &may_be_empty));
    input_of(draft)->spread.moves.adjacency.sides_needed = (uint8_t)(2 - may_be_empty);
    return STATUS_OK;
}

static Status read_step(Value *value, void *draft)
{
    static const char *const names[] = {[STEP_ENTER] = "enter", [STEP_MEAN] = "mean", NULL};
    int choice = 0;
    TRY(value_choice(value, names, &choice));
    input_of(draft)->spread.moves.step = (StepModel)choice;
    return STATUS_OK;
}

static Status read_until(Value *value, void *draft)
{
    return value_real(value, 0, COST_MAX, &input_of(draft)->spread.until);
}

static Status read_included(Value *value, void *draft)
{
    static const char *const names[] = {
        [INCLUDE_GRID] = "grid",       [INCLUDE_TIMES] = "times",
        [INCLUDE_NEAREST] = "nearest", [INCLUDE_TIMELINE] = "timeline",
        [INCLUDE_REGIONS] = "regions", [INCLUDE_FLOW] = "flow",
        [INCLUDE_INPUT] = "input",     NULL,
    };
    int choice = 0;
    TRY(value_choice(value, names, &choice));
    input_of(draft)->include[choice] = true;
    return STATUS_OK;
}

static Status read_include(Value *value, void *draft)
{
    return value_each_item(value, read_included, draft);
}

static Status read_form(Value *value, void *draft)
{
    static const char *const names[] = {
        [ORANGES_JSON] = "json", [ORANGES_PNG] = "png", [ORANGES_GIF] = "gif",
        [ORANGES_CSV] = "csv",   [ORANGES_ASC] = "asc", NULL,
    };
    int choice = 0;
    TRY(value_choice(value, names, &choice));
    input_of(draft)->form = (OrangesForm)choice;
    return STATUS_OK;
}

static const Option options[] = {
    {NULL, read_grid, .traits = OPTION_BODY},
    {"grid", read_grid, "ROWS", "Rows of 0 (empty), 1 (fresh) and 2 (rotten)", OPTION_INPUT,
     "board matrix map maze oranges cells rows"},
    {"legend", read_legend, "KEY:VALUE,...",
     "What the grid's characters, words and numbers mean: empty, fresh, rotten, target, or a cost",
     OPTION_LIST, "key mapping symbols values walls"},
    {"costs", read_costs, NULL, "Each number that the legend does not name is a cell's cost",
     OPTION_SWITCH, "weights weighted"},
    {"cell_size", read_cell_size, "WIDTH[,HEIGHT]", "Of a grid whose file states none",
     .synonyms = "cellsize resolution"},
    {"sources", read_sources, "ROW:COL[:MINUTE],...",
     "More cells that start rotten, at once or later", OPTION_LIST, "start starts rotten from"},
    {"neighbors", read_neighbors, "N", "4, or 8 with the diagonals",
     .synonyms = "connectivity directions"},
    {"diagonal", read_diagonal, "LENGTH", "Of a diagonal step: a number from 1, or sqrt2",
     .synonyms = "diagonal_cost diagonal_length"},
    {"corners", read_corners, "N", "How many cells beside a diagonal step may be empty: 2, 1 or 0",
     .synonyms = "cut_corners corner_cutting"},
    {"step", read_step, "MODEL", "Whose cost a step takes: enter, or the mean of both cells",
     .synonyms = "model"},
    {"topology", read_topology, "KIND", "bounded or torus",
     .synonyms = "wrap toroidal edges boundary"},
    {"until", read_until, "MINUTE", "Stop after this minute",
     .synonyms = "minutes steps limit generations"},
    {"include", read_include, "LIST",
     "Any of grid, times, nearest, timeline, regions, flow and input", OPTION_LIST, "fields"},
    {"targets", read_targets, "ROW:COL,...", "Cells to trace a path to", OPTION_LIST,
     "goal goals end to"},
    {"paths", read_paths, NULL, "With false, the targets get their arrivals and no paths",
     OPTION_SWITCH, "routes trace"},
    {"output", read_form, "FORM", "json, png, gif, or the times as csv or asc",
     .synonyms = "format type"},
    {0},
};

const OptionTable oranges_options[] = {
    {options, 0, sizeof(Draft)},
    {grid_options, offsetof(Draft, terrain.grid), sizeof(GivenGrid)},
    {picture_options, offsetof(Draft, input.style), sizeof(PictureStyle)},
    {animation_options, offsetof(Draft, input.style), sizeof(PictureStyle)},
    {0},
};

static Status check_form(Job *job, const OrangesInput *input, const GivenPlaces *targets)
{
    bool is_picture = oranges_form_is_picture(input->form);
    for (size_t i = 0; i < INCLUDES; i++)
        if (input->include[i] && (is_picture || i != INCLUDE_TIMES)) {
            job_fail(job, STATUS_INVALID,
                     "A %s has no place for what `include` asks for. Drop it, or set `output` to "
                     "`json`.",
                     is_picture ? "picture" : "table of times");
            return job_point_at(job, "/include");
        }
    if (targets->count && !is_picture)
        return options_refuse(job, "targets",
                              "A table of times has no place for the paths to `targets`. Drop "
                              "them, or set `output` to `json` or `png`.");
    return STATUS_OK;
}

/* Without diagonal steps these options do nothing, so one who gave them likely forgot to ask. */
static Status check_diagonals(Job *job, const Draft *draft)
{
    const SpreadOptions *spread = &draft->input.spread;
    const char *name = spread->moves.diagonal_length > 1          ? "diagonal"
                       : spread->moves.adjacency.sides_needed > 0 ? "corners"
                                                                  : NULL;
    if (!name || draft->has_neighbors)
        return STATUS_OK;
    job_fail(job, STATUS_AMBIGUOUS,
             "`%s` is about diagonal steps, but by default there are none. Set `neighbors` to 8 "
             "for them, or to 4 to go without.",
             name);
    return job_point_at(job, "/%s", name);
}

static void choose_records(OrangesInput *input)
{
    SpreadOptions *spread = &input->spread;
    spread->times =
        input->include[INCLUDE_TIMES] || input->form != ORANGES_JSON || input->targets.count > 0;
    spread->nearest = input->include[INCLUDE_NEAREST];
    spread->timeline = input->include[INCLUDE_TIMELINE];
    spread->flow =
        input->include[INCLUDE_FLOW] || (oranges_form_is_picture(input->form) &&
                                         (input->terrain.costs || spread_has_late_sources(spread)));
    spread->paths = input->has_paths && input->targets.count > 0;
}

static SettingVerdict judge_title(Job *job, const OptionTable *table, const void *tried,
                                  const void *context)
{
    const Draft *draft = context, *title = tried;
    if (table->options == grid_options)
        return SETTING_UNKNOWN;
    if (table->options != options)
        return picture_options_judge(tried, &draft->input.style);
    if (title->terrain.legend)
        return setting_verdict(
            given_terrain_has_legend(job, &draft->terrain, title->terrain.legend));
    if (title->sources.count)
        return setting_verdict(given_places_equal(&title->sources, &draft->sources));
    if (title->targets.count)
        return setting_verdict(given_places_equal(&title->targets, &draft->targets));
    if (title->has_neighbors)
        return setting_verdict(title->input.spread.moves.adjacency.diagonal ==
                               draft->input.spread.moves.adjacency.diagonal);
    return SETTING_UNKNOWN;
}

static Status check_titles(Job *job, const Draft *draft)
{
    OptionsInForce in_force = {oranges_options, draft, judge_title, draft};
    Status status = title_options_check(job, &draft->terrain.grid.titles, in_force);
    bool is_body = draft->terrain.grid.kept.value.source == FROM_BODY;
    return status_blames_input(status) && !is_body ? job_point_at(job, "/grid") : status;
}

static Status settle(Job *job, const Request *request, Draft *draft)
{
    OrangesInput *input = &draft->input;
    SpreadOptions *spread = &input->spread;
    if (!draft->terrain.grid.is_given)
        return options_fail_missing(job, request, "`grid`");
    TRY(given_terrain_read(&draft->terrain, &draft->sources, &draft->targets, &input->terrain));
    TRY(check_titles(job, draft));
    TRY(check_diagonals(job, draft));
    TRY(place_cell_size(job, draft->cell_size, &input->terrain.georeference));
    TRY(picture_options_check(job, &input->style, oranges_form_is_picture(input->form)));
    if (input->style.delay && input->form != ORANGES_GIF)
        return options_refuse(job, "delay", "`delay` needs `output` to be `gif`.");
    TRY(place_sources(job, &draft->sources, &input->terrain.cells, &input->sources));
    spread->sources = input->sources.items;
    spread->source_count = input->sources.count;
    if (input->form != ORANGES_JSON)
        TRY(check_form(job, input, &draft->targets));
    if (input->form == ORANGES_JSON || oranges_form_is_picture(input->form))
        TRY(place_targets(job, &draft->targets, &input->terrain, &input->targets));
    input->has_paths &= draft->has_targets || input->targets.count > 0;
    if (spread->until != floor(spread->until) && spread_has_unit_steps(&input->terrain, spread))
        return options_refuse(job, "until",
                              "`until` must be a whole number where every step takes a minute.");
    choose_records(input);
    return STATUS_OK;
}

Status oranges_input_read(Job *job, const Request *request, OrangesInput *input)
{
    Draft draft = {.input.has_paths = true,
                   .input.spread = {.until = SPREAD_FOREVER, .moves.diagonal_length = 1}};
    Status status = options_read(job, request, oranges_options, &draft, &draft.transcoded);
    if (status == STATUS_OK)
        status = settle(job, request, &draft);
    *input = draft.input;
    given_terrain_free(job, &draft.terrain);
    job_free(job, draft.sources.items);
    job_free(job, draft.targets.items);
    buffer_free(job, &draft.transcoded);
    if (status != STATUS_OK)
        oranges_input_free(job, input);
    return status;
}

void oranges_input_free(Job *job, OrangesInput *input)
{
    terrain_free(job, &input->terrain);
    job_free(job, input->sources.items);
    job_free(job, input->targets.items);
    *input = (OrangesInput){0};
}
