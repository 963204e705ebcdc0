#include "server/api/life/life_input.h"

#include "core/format/pattern/embedded_rule.h"
#include "core/life/engine/run.h"
#include "server/api/life/life_grid.h"
#include "server/api/life/life_parts.h"
#include "server/api/life/life_titles.h"
#include "server/api/life/pattern_name.h"
#include "server/api/life/pattern_text.h"
#include "server/api/members.h"

static const char *const form_names[] = {
    [INPUT_BOARD] = "board",
    [INPUT_CELLS] = "cells",
    [INPUT_PATTERN] = "pattern",
    [INPUT_PARTS] = "parts",
};

static Status claim_form(Value *value, LifeInput *input, InputForm form)
{
    InputForm earlier = input->form;
    if (earlier != INPUT_NONE && value->source == FROM_BODY)
        return options_refuse(value->job, form_names[earlier],
                              "The cells are given twice, as an option and as a file. Drop one.");
    if (earlier != INPUT_NONE)
        return value_fail(
            value, "comes on top of `%s`. Give one of `board`, `cells`, `pattern` and `parts`.",
            form_names[earlier]);
    input->form = form;
    return STATUS_OK;
}

static Status read_board(Value *value, void *target)
{
    LifeInput *input = target;
    TRY(claim_form(value, input, INPUT_BOARD));
    input->given.file_is_body = value->source == FROM_BODY;
    return given_grid_take(value, GRID_OF_LIFE, false, &input->given.board);
}

static Status read_cells(Value *value, void *target)
{
    LifeInput *input = target;
    if (!value_is_json(value))
        return value_fail_expecting(value, "a JSON array of [x, y] pairs");
    TRY(claim_form(value, input, INPUT_CELLS));
    input->given.cells = value_keep(value);
    return kept_value_skip(&input->given.cells, value);
}

static Status read_pattern(Value *value, void *target)
{
    LifeInput *input = target;
    TRY(claim_form(value, input, INPUT_PATTERN));
    input->given.file_is_body = value->source == FROM_BODY;
    return value_text(value, &input->given.file_storage, &input->given.file);
}

static Status read_parts(Value *value, void *target)
{
    LifeInput *input = target;
    TRY(claim_form(value, input, INPUT_PARTS));
    if (!value_is_json(value) ||
        (value->source == FROM_JSON && scanner_peek(value->scanner) != '['))
        return value_fail_expecting(value, "a JSON array of objects");
    return value_token(value, &input->given.parts);
}

/* With `skip`, the lines that it leaves out have no say in what the body is. */
static Status read_body(Value *value, void *target)
{
    LifeInput *input = target;
    Text below = value->text, line;
    for (int64_t i = 0; i < input->given.board.skip && text_take_line(&below, &line); i++)
        TRY(job_poll(value->job, 20 + line.length));
    if (!pattern_text_detect(below))
        return read_board(value, input);
    if (value->sent_as_form || value->text.length > 1)
        TRY(pattern_file_check_line_ends(value->job, value->text));
    return read_pattern(value, input);
}

static Status read_generations(Value *value, void *target)
{
    LifeInput *input = target;
    int64_t generations = 0;
    TRY(value_integer(value, 0, GENERATIONS_MAX, &generations));
    input->generations = (uint64_t)generations;
    return STATUS_OK;
}

static Status read_rule(Value *value, void *target)
{
    LifeInput *input = target;
    input->given.has_rule = true;
    return value_word(value, &input->given.rule_text);
}

static Status read_rule_file(Value *value, void *target)
{
    LifeInput *input = target;
    Buffer storage = {0};
    Text file;
    Status status = value_text(value, &storage, &file);
    if (status == STATUS_OK && rule_book_take(value->job, &input->book, file) != STATUS_OK)
        status = value_blame(value);
    buffer_free(value->job, &storage);
    return status;
}

static Status read_file_rule(Value *value, void *target)
{
    static const char *const names[] = {
        [FILE_RULE_REPLACE] = "replace",
        [FILE_RULE_PREFER] = "prefer",
        [FILE_RULE_IGNORE] = "ignore",
        NULL,
    };
    LifeInput *input = target;
    int choice = 0;
    TRY(value_choice(value, names, &choice));
    input->given.file_rule = (FileRule)choice;
    return STATUS_OK;
}

static Status read_center(Value *value, void *input)
{
    return value_boolean(value, &((LifeInput *)input)->given.centers);
}

static Status read_topology(Value *value, void *target)
{
    LifeInput *input = target;
    int choice = 0;
    unsigned without_suffix = (2U << TOPOLOGY_INFINITE) - 1;
    TRY(value_choice_offering(value, topology_names, without_suffix, &choice));
    input->given.topology = (Topology)choice;
    input->given.has_topology = true;
    return STATUS_OK;
}

static Status read_origin(Value *value, void *target)
{
    static const Record point = {
        {{"x", -COORDINATE_MAX, COORDINATE_MAX}, {"y", -COORDINATE_MAX, COORDINATE_MAX}}, ','};
    LifeInput *input = target;
    int64_t fields[2];
    TRY(value_record(value, &point, fields));
    input->given.origin = (Point){fields[0], fields[1]};
    input->given.has_origin = true;
    return STATUS_OK;
}

static Status read_size(Value *value, void *target)
{
    static const Record size = {
        .fields = {{"width", 1, GRID_SIDE_MAX}, {"height", 1, GRID_SIDE_MAX}}, .separator = ','};
    LifeInput *input = target;
    int64_t fields[2];
    TRY(value_record(value, &size, fields));
    input->given.size = (Point){fields[0], fields[1]};
    input->given.has_size = true;
    return STATUS_OK;
}

static Status read_comments(Value *value, void *input)
{
    return value_boolean(value, &((LifeInput *)input)->given.keeps_comments);
}

const Option life_comment_options[] = {
    {"comments", read_comments, NULL, "Keep a file's name, author and remarks in file output",
     OPTION_SWITCH, NULL},
    {0},
};

const Option life_input_options[] = {
    {NULL, read_body, .traits = OPTION_BODY},
    {"board", read_board, "ROWS", "The cells as rows of 0 and 1", OPTION_INPUT,
     "grid matrix field world universe state rows"},
    {"cells", read_cells, "JSON", "The live cells as [x, y] pairs", OPTION_INPUT,
     "points live alive coordinates"},
    {"pattern", read_pattern, "TEXT", "A pattern file, or a well-known name", OPTION_INPUT,
     "rle name file"},
    {"parts", read_parts, "JSON", "The cells as [{pattern, x, y, generations, flip, rotate}]",
     OPTION_INPUT, "patterns objects"},
    {"generations", read_generations, "N", "How many generations to run",
     .synonyms = "steps step n gen gens iterations ticks turns count"},
    {"rule", read_rule, "RULE", "Such as B36/S23; else the file's, or Conway's",
     .synonyms = "rulestring"},
    {"rule_file", read_rule_file, "FILE", "A Golly .rule file, with a table or a tree", OPTION_FILE,
     "table rule_table rulefile"},
    {"file_rule", read_file_rule, "CHOICE", "replace, prefer or ignore the rule that a file names",
     .synonyms = "default_rule"},
    {"center", read_center, NULL, "Move the cells to the middle of the grid, or to (0, 0)",
     OPTION_SWITCH, "centre centred centered"},
    {"topology", read_topology, "KIND", "bounded, torus or infinite",
     .synonyms = "wrap toroidal edges boundary"},
    {"size", read_size, "WIDTH,HEIGHT", "A finite grid, for any input but a board",
     .synonyms = "width height dimensions"},
    {"origin", read_origin, "X,Y", "The top-left cell of a board, or of that grid",
     .synonyms = "offset position"},
    {0},
};

/* Reads the file once on trial. If it names a rule, drops what the request says against that. */
static Status prefer_file_rule(Job *job, LifeInput *input)
{
    RuleBook own = {.library = input->book.library};
    Pattern trial = {0};
    Status status =
        pattern_text_read(job, &own, input->given.file, NULL, &trial, &input->format, NULL);
    if (trial.names_rule)
        input->given.has_rule = false;
    if (rule_book_sent_name(&own)) {
        rule_book_free(job, &input->book);
        input->book.library = own.library;
    }
    pattern_free(job, &trial);
    rule_book_free(job, &own);
    return status_blames_input(status) ? STATUS_OK : status;
}

/* The option `rule`, which may name a table below the pattern or below a part. */
static Status settle_rule(Job *job, LifeInput *input)
{
    LifeGiven *given = &input->given;
    const char *sent = rule_book_sent_name(&input->book);
    if (!given->has_rule) {
        given->rule = rule_spec_on_plane(rule_conway());
        return sent ? rule_text_read_in(job, &input->book, text_of(sent), &given->rule) : STATUS_OK;
    }
    Text rule = word_text(&given->rule_text);
    if (input->form == INPUT_PARTS)
        TRY(life_parts_take_table(job, &input->book, given->parts, rule));
    Status status = given->file_rule == FILE_RULE_REPLACE
                        ? embedded_rule_take(job, &input->book, given->file, rule)
                        : STATUS_OK;
    if (status == STATUS_OK)
        status = rule_text_read_in(job, &input->book, rule, &given->rule);
    bool in_table = job->error.position.line > 0;
    return status == STATUS_OK ? status : job_point_at(job, in_table ? "/pattern" : "/rule");
}

/* A table that the run would not use is a mistake. */
static Status check_table_is_used(Job *job, const LifeInput *input)
{
    const char *sent = rule_book_sent_name(&input->book), *used = input->pattern.rule.name;
    bool gave_way = input->given.file_rule == FILE_RULE_PREFER && input->pattern.names_rule;
    if (!sent || input->pattern.rule.file.length || gave_way)
        return STATUS_OK;
    job_fail(job, STATUS_AMBIGUOUS,
             "`rule_file` defines %s, but the rule is %s. Set `rule` to %s, or drop the file.",
             sent, used, sent);
    return job_point_at(job, "/rule_file");
}

static Status read_file(Job *job, LifeInput *input)
{
    LifeGiven *given = &input->given;
    bool ignores = given->file_rule == FILE_RULE_IGNORE;
    bool has_suffix = given->rule.surface.topology != TOPOLOGY_INFINITE;
    RuleSpec rule = given->rule;
    /* Cells that are still to be centred need not lie on their grid yet. */
    if (given->centers && has_suffix)
        rule.surface =
            (Surface){TOPOLOGY_BOUNDED, .grid = rule_text_grid(ENDLESS_SIDE, ENDLESS_SIDE)};
    Status status = pattern_text_read(
        job, &input->book, given->file, given->has_rule || ignores ? &rule : NULL, &input->pattern,
        &input->format, given->keeps_comments ? &input->comments : NULL);
    if (ignores || has_suffix)
        input->pattern.surface = given->rule.surface;
    return status == STATUS_OK || given->file_is_body ? status : job_point_at(job, "/pattern");
}

static Status settle_board(Job *job, LifeInput *input)
{
    LifeGiven *given = &input->given;
    GridOptions options = {GRID_OF_LIFE, .states = rule_states(&input->pattern.rule)};
    Status status = given_grid_read(&given->board, options, &given->board_cells);
    Text body = given->board.kept.value.text;
    if (status == STATUS_MALFORMED && given->file_is_body && pattern_name_is_misspelt(body))
        return pattern_name_refuse(job, body);
    return status;
}

/* Afterwards the pattern has its rule, a grid if a suffix gave one, and any cells but a board. */
static Status settle_cells(Job *job, LifeInput *input)
{
    Pattern *pattern = &input->pattern;
    LifeGiven *given = &input->given;
    if (input->form == INPUT_PATTERN)
        return read_file(job, input);
    if (input->form == INPUT_PARTS)
        return life_parts_read(job, &input->book, given->parts,
                               given->has_rule ? &given->rule : NULL, pattern);
    pattern->rule = given->rule.rule;
    pattern->surface = given->rule.surface;
    return input->form == INPUT_BOARD ? settle_board(job, input)
                                      : kept_value_read(&given->cells, value_life_cells, pattern);
}

static Status settle(Job *job, const Request *request, LifeInput *input)
{
    LifeGiven *given = &input->given;
    TRY(life_echo_check(job, &given->echo));
    if (given->file_rule != FILE_RULE_REPLACE && input->form == INPUT_PARTS)
        return options_refuse(job, "file_rule",
                              "`file_rule` is for one file, and cannot go with `parts`.");
    if (given->centers && input->form == INPUT_BOARD)
        return options_refuse(job, "center",
                              "`center` cannot go with a `board`, whose rows place its cells.");
    if (given->file_rule == FILE_RULE_PREFER && input->form == INPUT_PATTERN)
        TRY(prefer_file_rule(job, input));
    TRY(settle_rule(job, input));
    if (input->form == INPUT_NONE)
        return options_fail_missing(job, request, "one of `board`, `cells`, `pattern` and `parts`");
    if (given->has_origin && input->form != INPUT_BOARD && !given->has_size)
        return options_refuse(job, "origin",
                              "`origin` places a `board`, or the grid of `size`. Cells and pattern "
                              "files carry their own place.");
    if (given->board.has_skip && input->form != INPUT_BOARD)
        return options_refuse(job, "skip",
                              "`skip` counts the lines above a `board`, and these cells are in "
                              "another form. Drop it, or send the text as `board`.");
    TRY(settle_cells(job, input));
    TRY(check_table_is_used(job, input));
    TRY(life_grid_settle(job, input));
    if (given->echo.has_generation)
        input->pattern.generation = given->echo.generation;
    input->pattern.comments = buffer_text(&input->comments);
    return STATUS_OK;
}

Status life_input_read(Job *job, const Request *request, const OptionTable tables[],
                       uint64_t default_generations, LifeInput *input)
{
    *input = (LifeInput){.generations = default_generations, .book.library = request->rules};
    input->given.keeps_comments = request->replaces_input;
    Status status = options_read(job, request, tables, input, &input->given.transcoded);
    if (status == STATUS_OK)
        status = settle(job, request, input);
    if (status == STATUS_OK)
        status = life_titles_check(job, tables, input);
    given_grid_free(job, &input->given.board);
    grid_reading_free(job, &input->given.board_cells);
    buffer_free(job, &input->given.file_storage);
    buffer_free(job, &input->given.transcoded);
    if (status != STATUS_OK)
        life_input_free(job, input);
    return status;
}

void life_input_free(Job *job, LifeInput *input)
{
    pattern_free(job, &input->pattern);
    rule_book_free(job, &input->book);
    buffer_free(job, &input->comments);
}

Status life_write_rule_and_topology(Writer *writer, const LifeInput *input)
{
    TRY(writer_string(writer, "rule", life_input_rule(input).string));
    return writer_string(writer, "topology", topology_names[input->pattern.surface.topology]);
}

RuleText life_input_rule(const LifeInput *input)
{
    const Pattern *pattern = &input->pattern;
    RuleSpec spec = rule_spec_on_plane(&pattern->rule);
    if (input->has_suffix)
        spec.surface = pattern->surface;
    return rule_text_write(&spec);
}
