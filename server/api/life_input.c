#include "server/api/life_input.h"

#include "core/life/run.h"
#include "server/api/grid_value.h"
#include "server/api/members.h"

static const char *const form_names[] = {
    [INPUT_BOARD] = "board",
    [INPUT_CELLS] = "cells",
    [INPUT_PATTERN] = "pattern",
};

/* The options as they come, in any order. */
typedef struct {
    LifeInput *input;
    Text file; /* Read last, because the rule bears on it. */
    bool file_is_body;
    Buffer file_storage, transcoded;
    RuleSpec rule;
    Topology topology;
    Point origin;
    bool has_rule, has_topology, has_origin;
} Draft;

static Status claim_form(Value *value, Draft *draft, InputForm form)
{
    InputForm earlier = draft->input->form;
    if (earlier != INPUT_NONE && value->source == FROM_BODY)
        return options_refuse(value->job, form_names[earlier],
                              "The cells are given twice, in the query and as the body. Drop one.");
    if (earlier != INPUT_NONE)
        return value_fail(value,
                          "comes on top of `%s`. Give one of `board`, `cells` and `pattern`.",
                          form_names[earlier]);
    draft->input->form = form;
    return STATUS_OK;
}

static Status read_board(Value *value, void *target)
{
    Draft *draft = target;
    CellGrid grid;
    TRY(claim_form(value, draft, INPUT_BOARD));
    TRY(value_grid(value, GRID_OF_LIFE, &grid));
    draft->input->pattern.cells.board = grid.ones;
    return STATUS_OK;
}

static Status fail_not_a_pair(const Value *cell)
{
    return value_fail(cell, "must be a pair of whole numbers, [x, y].");
}

static Status read_coordinate(Value *value, void *coordinates)
{
    if (value->index >= 2)
        return fail_not_a_pair(value->parent);
    return value_integer(value, -COORDINATE_MAX, COORDINATE_MAX,
                         (int64_t *)coordinates + value->index);
}

static Status read_cell(Value *value, void *builder)
{
    const int64_t missing = INT64_MIN;
    int64_t coordinates[2] = {missing, missing};
    if (scanner_peek(value->scanner) == '[')
        TRY(value_each_item(value, read_coordinate, coordinates));
    if (coordinates[1] == missing)
        return fail_not_a_pair(value);
    return cells_builder_add(value->job, builder, (Point){coordinates[0], coordinates[1]}, 1);
}

static Status read_cells(Value *value, void *target)
{
    Draft *draft = target;
    if (value->source == FROM_QUERY)
        return value_fail(value, "belongs in the JSON body, as [x, y] pairs.");
    TRY(claim_form(value, draft, INPUT_CELLS));
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(value->job, &builder));
    Status status = value_each_item(value, read_cell, builder);
    if (status == STATUS_OK)
        status = cells_builder_finish(value->job, builder, &draft->input->pattern.cells);
    cells_builder_free(value->job, builder);
    return status;
}

static Status read_pattern(Value *value, void *target)
{
    Draft *draft = target;
    TRY(claim_form(value, draft, INPUT_PATTERN));
    draft->file_is_body = value->source == FROM_BODY;
    return value_text(value, &draft->file_storage, &draft->file);
}

static Status read_body(Value *value, void *draft)
{
    if (!pattern_file_detect(value->text))
        return read_board(value, draft);
    if (value->sent_as_form)
        TRY(pattern_file_check_line_ends(value->job, value->text));
    return read_pattern(value, draft);
}

static Status read_generations(Value *value, void *target)
{
    Draft *draft = target;
    int64_t generations = 0;
    TRY(value_integer(value, 0, GENERATIONS_MAX, &generations));
    draft->input->generations = (uint64_t)generations;
    return STATUS_OK;
}

static Status read_rule(Value *value, void *target)
{
    Draft *draft = target;
    Word word;
    TRY(value_word(value, &word));
    draft->has_rule = true;
    if (rule_text_read(value->job, word_text(&word), &draft->rule) != STATUS_OK)
        return value_blame(value);
    return STATUS_OK;
}

static Status read_topology(Value *value, void *target)
{
    Draft *draft = target;
    int choice = 0;
    TRY(value_choice(value, topology_names, &choice));
    draft->topology = (Topology)choice;
    draft->has_topology = true;
    return STATUS_OK;
}

static Status read_origin(Value *value, void *target)
{
    static const Record point = {
        {{"x", -COORDINATE_MAX, COORDINATE_MAX}, {"y", -COORDINATE_MAX, COORDINATE_MAX}}, ','};
    Draft *draft = target;
    int64_t fields[2];
    TRY(value_record(value, &point, fields));
    draft->origin = (Point){fields[0], fields[1]};
    draft->has_origin = true;
    return STATUS_OK;
}

static const Option options[] = {
    {"board", read_board},     {"cells", read_cells},
    {"pattern", read_pattern}, {"generations", read_generations},
    {"rule", read_rule},       {"topology", read_topology},
    {"origin", read_origin},   {0},
};

/* Afterwards the pattern has its cells and its rule, and a grid if a suffix gave one. */
static Status settle_rule(Job *job, Draft *draft)
{
    LifeInput *input = draft->input;
    Pattern *pattern = &input->pattern;
    if (input->form == INPUT_PATTERN) {
        Status status = pattern_file_read(job, draft->file, draft->has_rule ? &draft->rule : NULL,
                                          pattern, &input->format);
        return status == STATUS_OK || draft->file_is_body ? status : job_point_at(job, "/pattern");
    }
    pattern->rule = draft->has_rule ? draft->rule.rule : *rule_conway();
    pattern->topology = draft->has_rule ? draft->rule.topology : TOPOLOGY_INFINITE;
    if (pattern->topology != TOPOLOGY_INFINITE)
        pattern->grid = draft->rule.grid;
    return STATUS_OK;
}

static Status settle_by_suffix(Job *job, const Draft *draft)
{
    Pattern *pattern = &draft->input->pattern;
    if (draft->has_topology && draft->topology != pattern->topology) {
        job_fail(job, STATUS_INVALID, "`topology` is %s, but the suffix of %s says %s. Drop one.",
                 topology_names[draft->topology], life_input_rule(draft->input).string,
                 topology_names[pattern->topology]);
        return job_point_at(job, "/topology");
    }
    if (draft->has_origin)
        return options_refuse(
            job, "origin",
            "`origin` cannot go with a rule's grid suffix, which places the board as "
            "Golly does. Drop one.");
    if (draft->input->form == INPUT_BOARD) {
        const BitGrid *board = &pattern->cells.board;
        pattern->cells.origin =
            pattern_file_placing(pattern->grid, (int64_t)board->width, (int64_t)board->height);
    }
    return pattern_check_grid(job, pattern);
}

static Status settle_by_board(Job *job, const Draft *draft)
{
    Pattern *pattern = &draft->input->pattern;
    const BitGrid *board = &pattern->cells.board;
    Rect place = {draft->origin.x, draft->origin.y, (int64_t)board->width, (int64_t)board->height};
    if (place.x + place.width - 1 > COORDINATE_MAX || place.y + place.height - 1 > COORDINATE_MAX)
        return options_refuse(job, "origin", "From this `origin` the board reaches past 2^62 - 1.");
    draft->input->board_place = place;
    pattern->cells.origin = draft->origin;
    pattern->topology = draft->has_topology ? draft->topology : TOPOLOGY_BOUNDED;
    if (pattern->topology != TOPOLOGY_INFINITE)
        pattern->grid = place;
    return STATUS_OK;
}

static Status settle(Job *job, const Request *request, Draft *draft)
{
    LifeInput *input = draft->input;
    if (input->form == INPUT_NONE)
        return options_fail_missing(job, request, "one of `board`, `cells` and `pattern`");
    if (draft->has_origin && input->form != INPUT_BOARD)
        return options_refuse(
            job, "origin",
            "`origin` places a `board`. Cells and pattern files carry their own place.");
    TRY(settle_rule(job, draft));
    input->has_suffix = input->pattern.topology != TOPOLOGY_INFINITE;
    if (input->has_suffix)
        return settle_by_suffix(job, draft);
    if (input->form == INPUT_BOARD)
        return settle_by_board(job, draft);
    if (draft->has_topology && draft->topology != TOPOLOGY_INFINITE)
        return options_refuse(
            job, "topology",
            "A finite `topology` needs a size. Send a `board`, or give the rule a "
            "suffix such as B3/S23:T64,64 for a torus or B3/S23:P64,64 for a box.");
    return STATUS_OK;
}

Status life_input_read(Job *job, const Request *request, uint64_t default_generations,
                       const OptionTable more[], size_t more_count, LifeInput *input)
{
    *input = (LifeInput){.generations = default_generations};
    Draft draft = {.input = input};
    OptionTable tables[3] = {{options, &draft, read_body}};
    for (size_t i = 0; i < more_count; i++)
        tables[1 + i] = more[i];
    Status status = options_read(job, request, tables, 1 + more_count, &draft.transcoded);
    if (status == STATUS_OK)
        status = settle(job, request, &draft);
    buffer_free(job, &draft.file_storage);
    buffer_free(job, &draft.transcoded);
    if (status != STATUS_OK)
        pattern_free(job, &input->pattern);
    return status;
}

RuleText life_input_rule(const LifeInput *input)
{
    const Pattern *pattern = &input->pattern;
    Topology topology = input->has_suffix ? pattern->topology : TOPOLOGY_INFINITE;
    return rule_text_write(
        &(RuleSpec){.rule = pattern->rule, .topology = topology, .grid = pattern->grid});
}
