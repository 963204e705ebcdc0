#include "server/api/life/life_input.h"

#include "core/format/pattern/embedded_rule.h"
#include "core/life/engine/run.h"
#include "server/api/title_options.h"

/* The options */

static const char *const form_names[] = {
    [INPUT_BOARD] = "board",
    [INPUT_CELLS] = "cells",
    [INPUT_PATTERN] = "pattern",
    [INPUT_PARTS] = "parts",
};

/* A request gives its cells in only one form. */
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
    input->given.cells_are_body = value->source == FROM_BODY;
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
    input->given.cells_are_body = value->source == FROM_BODY;
    return value_text(value, &input->given.file.storage, &input->given.file.text);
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

/* A raw body is a pattern file or a board. The lines that `skip` leaves out do not decide which. */
static Status read_body(Value *value, void *target)
{
    LifeInput *input = target;
    Text below = value->text, line;
    for (int64_t i = 0; i < input->given.board.skip && text_take_line(&below, &line); i++)
        TRY(job_poll(value->job, 20 + line.length));
    if (!life_cells_text_is_pattern(below))
        return read_board(value, input);
    if (value->sent_as_form || value->text.length > 1)
        TRY(pattern_file_check_line_ends(value->job, value->text));
    return read_pattern(value, input);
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

static Status read_wide(Value *value, void *whole)
{
    Text token;
    TRY(value_token(value, &token));
    if (!value_is_whole(value, token, whole))
        return value_fail(value, "must be a whole number, not %s.", text_quote(token).string);
    return STATUS_OK;
}

static Status add_count(Value *value, void *sum)
{
    Wide count = 0;
    TRY(read_wide(value, &count));
    if (count < 0 || __builtin_add_overflow(*(Wide *)sum, count, (Wide *)sum))
        return value_fail(value, "must be a count of cells.");
    return STATUS_OK;
}

static Status read_states(Value *value, void *sum)
{
    return value_each_item(value, add_count, sum);
}

static Status ignore(Value *value, void *unused)
{
    (void)unused;
    Text token;
    return value_token(value, &token);
}

static Status read_rect_or_null(Value *value, void *rect)
{
    bool is_null = value->source == FROM_JSON ? scanner_peek(value->scanner) == 'n'
                                              : text_equals(value->text, "null");
    return is_null ? ignore(value, NULL) : value_rect(value, rect);
}

static const char *const file_rule_names[] = {
    [FILE_RULE_REPLACE] = "replace",
    [FILE_RULE_PREFER] = "prefer",
    [FILE_RULE_IGNORE] = "ignore",
    NULL,
};

/* A posted reply may name these topologies, but only a rule's suffix can choose them. */
enum {
    SUFFIX_TOPOLOGIES = 1 << TOPOLOGY_KLEIN | 1 << TOPOLOGY_CROSS_SURFACE | 1 << TOPOLOGY_SPHERE
};

static const Option size_fields[] = {
    {"width", .value = AS_WHOLE(Point, x, 1, GRID_SIDE_MAX)},
    {"height", .value = AS_WHOLE(Point, y, 1, GRID_SIDE_MAX)},
    {0},
};

static const Option origin_fields[] = {
    {"x", .value = AS_WHOLE(Point, x, -COORDINATE_MAX, COORDINATE_MAX)},
    {"y", .value = AS_WHOLE(Point, y, -COORDINATE_MAX, COORDINATE_MAX)},
    {0},
};

static const Record size_record = {size_fields, 2, ','}, origin_record = {origin_fields, 2, ','};

static const Option input_options[] = {
    {NULL, READ_BY(read_body), .traits = OPTION_BODY},
    {"board", READ_BY(read_board), "ROWS", "The cells as rows of 0 and 1", .traits = OPTION_INPUT,
     .synonyms = "grid matrix field world universe state rows"},
    {"cells", READ_BY(read_cells), "JSON", "The live cells as [x, y] pairs", .traits = OPTION_INPUT,
     .synonyms = "points live alive coordinates"},
    {"pattern", READ_BY(read_pattern), "TEXT", "A pattern file, or a well-known name",
     .traits = OPTION_INPUT, .synonyms = "rle name file"},
    {"parts", READ_BY(read_parts), "JSON",
     "The cells as [{pattern, x, y, generations, flip, rotate}]", .traits = OPTION_INPUT,
     .synonyms = "patterns objects"},
    {"generations", AS_WHOLE(LifeInput, generations, 0, GENERATIONS_MAX), "N",
     "How many to run; else 1, or 100 for frames, or up to 100000 for an analysis",
     .synonyms = "steps step n gen gens iterations ticks turns count"},
    {"rule", AS_WORD(LifeInput, given.rule_text), "RULE",
     "Such as B36/S23; else the file's, or Conway's", .synonyms = "rulestring",
     .given = SETS(LifeInput, given.has_rule)},
    {"rule_file", READ_BY(read_rule_file), "FILE", "A Golly .rule file, with a table or a tree",
     .traits = OPTION_FILE, .synonyms = "table rule_table rulefile"},
    {"file_rule", AS_CHOICE(LifeInput, given.file_rule, file_rule_names), "CHOICE",
     "replace, prefer or ignore the rule that a file names", .synonyms = "default_rule"},
    {"center", AS_SWITCH(LifeInput, given.centers), NULL,
     "Move the cells to the middle of the grid, or to (0, 0)",
     .synonyms = "centre centred centered"},
    {"topology", AS_CHOICE_UNLISTED(LifeInput, given.topology, topology_names, SUFFIX_TOPOLOGIES),
     "KIND", "bounded, torus or infinite", .synonyms = "wrap toroidal edges boundary",
     .given = SETS(LifeInput, given.has_topology)},
    {"size", AS_POINT(LifeInput, given.size, size_record), "WIDTH,HEIGHT",
     "A finite grid, for any input but a board", .synonyms = "width height dimensions",
     .given = SETS(LifeInput, given.has_size)},
    {"origin", AS_POINT(LifeInput, given.origin, origin_record), "X,Y",
     "The top-left cell of a board, or of that grid", .synonyms = "offset position",
     .given = SETS(LifeInput, given.has_origin)},

    {"generation", AS_CUSTOM(LifeInput, given.echo.generation, read_wide), .traits = OPTION_ECHO,
     .given = SETS(LifeInput, given.echo.has_generation)},
    {"population", AS_CUSTOM(LifeInput, given.echo.population, read_wide), .traits = OPTION_ECHO,
     .given = SETS(LifeInput, given.echo.has_population)},
    {"bounds", AS_CUSTOM(LifeInput, given.echo.bounds, read_rect_or_null), .traits = OPTION_ECHO,
     .given = SETS(LifeInput, given.echo.has_bounds)},
    {"extent", AS_CUSTOM(LifeInput, given.echo.extent, read_rect_or_null), .traits = OPTION_ECHO,
     .given = SETS(LifeInput, given.echo.has_extent)},
    {"states", AS_CUSTOM(LifeInput, given.echo.listed, read_states), .traits = OPTION_ECHO,
     .given = SETS(LifeInput, given.echo.has_states)},
    {"background", AS_WHOLE(LifeInput, given.echo.background, 0, 1), .traits = OPTION_ECHO,
     .given = SETS(LifeInput, given.echo.has_background)},
    {"setup", READ_BY(ignore), .traits = OPTION_ECHO},
    {0},
};

/* Titles */

/* A real rule that Grove cannot run still counts as a setting, so its title is refused too. */
static SettingVerdict judge_rule(Job *job, Text text, const LifeInput *input)
{
    if (text_equals_any_case(text, input->pattern.rule.name))
        return setting_verdict(true);
    RuleBook book = {.library = input->book.library};
    RuleSpec spec;
    Status status = rule_text_read_in(job, &book, text, &spec);
    if (status != STATUS_OK)
        return status == STATUS_UNSUPPORTED && job->error.cause != CAUSE_UNKNOWN_RULE
                   ? SETTING_LOST
                   : SETTING_INVALID;
    bool same = spec.surface.topology == TOPOLOGY_INFINITE
                    ? strcmp(spec.rule.name, input->pattern.rule.name) == 0
                    : strcmp(rule_text_write(&spec).string, life_input_rule(input).string) == 0;
    return setting_verdict(same);
}

static SettingVerdict judge_title(Job *job, const void *tried, const void *request)
{
    const LifeGiven *title = &((const LifeInput *)tried)->given;
    const LifeInput *input = request;
    Point origin = input->given.origin;
    Rect grid = input->pattern.surface.grid;
    if (title->has_rule)
        return judge_rule(job, word_text(&title->rule_text), input);
    if (title->has_topology)
        return setting_verdict(title->topology == input->pattern.surface.topology);
    if (title->has_size)
        return setting_verdict((title->size.x == grid.width && title->size.y == grid.height) ||
                               (title->size.x == input->board_place.width &&
                                title->size.y == input->board_place.height));
    if (title->has_origin)
        return setting_verdict(title->origin.x == origin.x && title->origin.y == origin.y);
    return SETTING_UNKNOWN;
}

const OptionTable life_input_table = {input_options, sizeof(LifeInput), judge_title};

Status life_input_check_titles(Job *job, const RouteOptions route[], LifeInput *input)
{
    LifeGiven *given = &input->given;
    Titles *titles = &given->board.titles;
    if (input->form == INPUT_PATTERN)
        TRY(pattern_file_keep_titles(job, given->file.text, titles));
    Status status = title_options_check(job, titles, route, input);
    if (!status_blames_input(status) || given->cells_are_body)
        return status;
    return job_point_at(job, input->form == INPUT_PATTERN ? "/pattern" : "/board");
}

/* Settling */

/* A member of a reply that comes alone is most likely a misspelt option. */
static Status check_echo(Job *job, const LifeEcho *echo)
{
    bool has_rest = echo->has_population || echo->has_bounds;
    if (echo->has_generation && !has_rest)
        return options_refuse(job, "generation",
                              "`generation` is a member of a reply, and comes only with the rest "
                              "of one. Did you mean `generations`?");
    if (echo->has_generation || !(has_rest || echo->has_extent))
        return STATUS_OK;
    const char *name = echo->has_bounds ? "bounds" : echo->has_extent ? "extent" : "population";
    return options_refuse(
        job, name, "`%s` is a member of a reply, and comes only with the rest of one.%s", name,
        echo->has_bounds || echo->has_extent ? " Did you mean `size` or `window`?" : "");
}

/* Reads `rule`, which may name a table that was sent in `rule_file` or below a pattern. */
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
        TRY(life_cells_take_table_of_parts(job, input));
    Status status = given->file_rule == FILE_RULE_REPLACE
                        ? embedded_rule_take(job, &input->book, given->file.text, rule)
                        : STATUS_OK;
    if (status == STATUS_OK)
        status = rule_text_read_in(job, &input->book, rule, &given->rule);
    bool in_table = job->error.position.line > 0;
    return status == STATUS_OK ? status : job_point_at(job, in_table ? "/pattern" : "/rule");
}

/* Refuses a table that was sent but would not be used. */
static Status check_table_is_used(Job *job, const LifeInput *input)
{
    const char *sent = rule_book_sent_name(&input->book), *used = input->pattern.rule.name;
    bool gave_way = input->given.file_rule == FILE_RULE_PREFER && input->pattern.names_rule;
    if (!sent || input->pattern.rule.file.length || gave_way)
        return STATUS_OK;
    return options_refuse_ambiguous(
        job, "rule_file",
        "`rule_file` defines %s, but the rule is %s. Set `rule` to %s, or drop the file.", sent,
        used, sent);
}

/* The background follows from the generation. Where none is given, it says which of 0 and 1. */
static Status settle_generation(Job *job, LifeInput *input)
{
    const LifeEcho *echo = &input->given.echo;
    Pattern *pattern = &input->pattern;
    if (echo->has_generation)
        pattern->generation = echo->generation;
    if (!echo->has_background ||
        rule_background(&pattern->rule, pattern->generation) == echo->background)
        return STATUS_OK;
    if (!echo->has_generation && pattern->generation == 0 && echo->background &&
        rule_background(&pattern->rule, 1)) {
        pattern->generation = 1;
        return STATUS_OK;
    }
    return options_refuse_ambiguous(
        job, "background", "`background` is %u, but under %s it is %u at generation %s. Drop it.",
        echo->background, pattern->rule.name, !echo->background,
        decimal(pattern->generation).string);
}

static Status settle(Job *job, const Request *request, LifeInput *input)
{
    LifeGiven *given = &input->given;
    TRY(check_echo(job, &given->echo));
    if (given->file_rule != FILE_RULE_REPLACE && input->form == INPUT_PARTS)
        return options_refuse(job, "file_rule",
                              "`file_rule` is for one file, and cannot go with `parts`.");
    if (given->centers && input->form == INPUT_BOARD)
        return options_refuse(job, "center",
                              "`center` cannot go with a `board`, whose rows place its cells.");
    if (given->file_rule == FILE_RULE_PREFER && input->form == INPUT_PATTERN)
        TRY(life_cells_prefer_file_rule(job, input));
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
    TRY(life_cells_read(job, input));
    TRY(check_table_is_used(job, input));
    TRY(settle_generation(job, input));
    TRY(life_grid_settle(job, input));
    input->pattern.comments = buffer_text(&input->comments);
    return STATUS_OK;
}

Status life_input_read(Job *job, const Request *request, const RouteOptions route[],
                       uint64_t default_generations, LifeInput *input)
{
    *input = (LifeInput){.generations = default_generations, .book.library = request->rules};
    input->given.keeps_comments = request->replaces_input;
    Status status = options_read(job, request, route, input, &input->given.transcoded);
    if (status == STATUS_OK)
        status = settle(job, request, input);
    if (status == STATUS_OK)
        status = life_input_check_titles(job, route, input);
    given_grid_free(job, &input->given.board);
    grid_reading_free(job, &input->given.board_cells);
    buffer_free(job, &input->given.file.storage);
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

Status life_input_drop_marks(Job *job, LifeInput *input)
{
    if (!rule_has_marks(&input->pattern.rule))
        return STATUS_OK;
    Rule plain = rule_without_marks(&input->pattern.rule);
    return pattern_drop_marks(job, &input->pattern, &plain);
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
