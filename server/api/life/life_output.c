#include "server/api/life/life_output.h"

#include "server/api/title_options.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MARGIN_MAX = 1 << 15 };

/* The options */

static const char *const output_names[] = {
    [OUTPUT_BOARD] = "board",
    [OUTPUT_CELLS] = "cells",
    [OUTPUT_RLE] = "rle",
    [OUTPUT_PLAINTEXT] = "plaintext",
    [OUTPUT_MACROCELL] = "macrocell",
    [OUTPUT_SUMMARY] = "summary",
    [OUTPUT_PNG] = "png",
    [OUTPUT_SVG] = "svg",
    [OUTPUT_GIF] = "gif",
    NULL,
};

static const char *const include_names[] = {[INCLUDE_SETUP] = "setup", NULL};

/* Each route reads the other's pictures too, so that it can say which route draws them. */
enum { STILL_FORMS = 1 << OUTPUT_PNG | 1 << OUTPUT_SVG, ANIMATED_FORMS = 1 << OUTPUT_GIF };

/* clang-format off */
#define OUTPUT_OPTIONS(unlisted, pictures)                                                 \
    {"comments", AS_SWITCH(LifeRequest, input.given.keeps_comments),                       \
     .meaning = "Keep a file's name, author and remarks in file output"},                  \
    {"output", AS_CHOICE_UNLISTED(LifeRequest, output.form, output_names, unlisted),       \
     "FORM", "board, cells, rle, plaintext, macrocell, summary" pictures,                  \
     .synonyms = "format type", .given = SETS(LifeRequest, output.has_form)},              \
    {"window", AS_RECT(LifeRequest, output.window), "X,Y,WIDTH,HEIGHT",                    \
     "Show only this rectangle", .synonyms = "view viewport crop region",                  \
     .given = SETS(LifeRequest, output.has_window)}
/* clang-format on */

static const Option life_output_options[] = {
    OUTPUT_OPTIONS(ANIMATED_FORMS, ", png or svg"),
    {"include", AS_CHOICES(LifeRequest, output.include, include_names), "LIST",
     "setup: the rule, its grid, colours and table, as members", .traits = OPTION_LIST,
     .synonyms = "fields"},
    {0},
};

static const Option frames_output_options[] = {OUTPUT_OPTIONS(STILL_FORMS, " or gif"), {0}};

/* As in CSS, f80 is short for ff8800. */
static bool read_hex_colour(Text text, uint32_t *colour)
{
    text_take_prefix(&text, "#");
    *colour = 0;
    for (size_t i = 0; i < text.length; i++) {
        int digit = hex_digit_value(text.bytes[i]);
        if (digit < 0)
            return false;
        *colour = text.length == 3 ? *colour << 8 | (uint32_t)digit * 0x11
                                   : *colour << 4 | (uint32_t)digit;
    }
    return text.length == 3 || text.length == 6;
}

static Status read_colour(Value *value, void *target)
{
    PictureStyle *style = target;
    Word word;
    TRY(value_word(value, &word));
    if (style->colour_count == STATES_MAX)
        return value_fail(value, "is one too many: no rule has more than %d states.", STATES_MAX);
    if (!read_hex_colour(word_text(&word), &style->colours[style->colour_count++]))
        return value_fail(value, "must be a hex colour such as ff8000 or f80, not %s.",
                          text_quote(word_text(&word)).string);
    return STATUS_OK;
}

static Status read_colours(Value *value, void *style)
{
    /* A URL ends at a # that is not written %23, which leaves the parameter empty. */
    if (value->source == FROM_QUERY && value->text.length == 0)
        return value_fail(value, "is empty. Write colours without the #, as in ffffff,000000.");
    return value_each_item(value, read_colour, style);
}

static const Option life_picture_options[] = {
    {"margin", AS_WHOLE(LifeRequest, output.style.margin, 0, MARGIN_MAX), "N",
     "Dead cells around a picture", .synonyms = "padding border",
     .given = SETS(LifeRequest, output.style.has_margin)},
    {"colors", AS_CUSTOM(LifeRequest, output.style, read_colours), "HEX,...",
     "A picture's colours, from state 0 up", .traits = OPTION_LIST,
     .synonyms = "colour colours palette"},
    {0},
};

/* The form that was asked for, or else the one that the cells came in. */
static OutputForm form_of(const LifeInput *input, const LifeOutput *output)
{
    if (output->has_form)
        return output->form;
    if (input->form == INPUT_PARTS)
        return OUTPUT_RLE;
    if (input->form != INPUT_PATTERN)
        return input->form == INPUT_BOARD ? OUTPUT_BOARD : OUTPUT_CELLS;
    if (input->format == FORMAT_PLAINTEXT && rule_states(&input->pattern.rule) == 2)
        return OUTPUT_PLAINTEXT;
    return input->format == FORMAT_MACROCELL ? OUTPUT_MACROCELL : OUTPUT_RLE;
}

static bool margin_is(unsigned margin, const LifeInput *input, const LifeOutput *output)
{
    /* A picture that is fitted to its cells chooses a margin of its own, unless one is given. */
    bool is_chosen = output->form >= OUTPUT_PNG && !output->style.has_margin &&
                     !output->style.scale && !life_output_view_is_fixed(input, output);
    return !is_chosen && margin == output->style.margin;
}

static SettingVerdict judge_title(Job *job, const void *tried, const void *request)
{
    (void)job;
    const LifeOutput *title = &((const LifeRequest *)tried)->output;
    const LifeInput *input = &((const LifeRequest *)request)->input;
    const LifeOutput *output = &((const LifeRequest *)request)->output;
    if (title->has_form)
        return setting_verdict(title->form == form_of(input, output));
    if (title->has_window)
        return setting_verdict(rect_equals(
            title->window, output->has_window ? output->window : input->pattern.surface.grid));
    if (title->style.has_margin)
        return setting_verdict(margin_is(title->style.margin, input, output));
    if (title->style.colour_count)
        return setting_verdict(
            title->style.colour_count == output->style.colour_count &&
            memcmp(title->style.colours, output->style.colours, sizeof title->style.colours) == 0);
    return SETTING_UNKNOWN;
}

const OptionTable life_output_table = {life_output_options, sizeof(LifeRequest), judge_title};
const OptionTable frames_output_table = {frames_output_options, sizeof(LifeRequest), judge_title};
const OptionTable life_picture_table = {life_picture_options, sizeof(LifeRequest), judge_title};

bool life_output_is_file(const LifeOutput *output)
{
    return output->form == OUTPUT_RLE || output->form == OUTPUT_PLAINTEXT ||
           output->form == OUTPUT_MACROCELL;
}

static PatternFormat file_format(const LifeOutput *output)
{
    if (output->form == OUTPUT_PLAINTEXT)
        return FORMAT_PLAINTEXT;
    return output->form == OUTPUT_MACROCELL ? FORMAT_MACROCELL : FORMAT_RLE;
}

Status life_output_settle(Job *job, const LifeInput *input, LifeOutput *output)
{
    const Pattern *pattern = &input->pattern;
    Rect grid = pattern->surface.grid;
    output->form = form_of(input, output);
    if (output->has_window && pattern->surface.topology != TOPOLOGY_INFINITE &&
        !rect_contains(grid, output->window))
        return options_refuse(job, "window", "`window` overhangs the %s.",
                              describe_grid(grid).string);
    if (life_output_is_file(output) &&
        pattern_file_check_writable(job, pattern, file_format(output)) != STATUS_OK)
        return job_point_at(job, "/output");
    TRY(picture_options_check(job, &output->style, output->form >= OUTPUT_PNG));
    if (output->style.colour_count <= rule_states(&pattern->rule))
        return STATUS_OK;
    return options_refuse(job, "colors", "`colors` has %u colours, but the rule has %u states.",
                          output->style.colour_count, rule_states(&pattern->rule));
}

/* What is shown */

/* The rectangle to show, given the bounds of the live cells. */
static Rect view_of(const LifeInput *input, const LifeOutput *output, Rect bounds)
{
    if (output->has_window)
        return output->window;
    if (input->pattern.surface.topology != TOPOLOGY_INFINITE)
        return pattern_extent(&input->pattern, bounds);
    /* A board without cells, such as [[]], keeps its shape. */
    return rect_is_empty(bounds) && rect_is_empty(input->board_place) ? input->board_place : bounds;
}

bool life_output_view_is_fixed(const LifeInput *input, const LifeOutput *output)
{
    Surface surface = input->pattern.surface;
    return output->has_window || surface_is_finite(&surface);
}

LifeScene life_output_scene(const LifeInput *input, const LifeOutput *output, Subject cells)
{
    Subject view = {.rect = view_of(input, output, cells.rect), .is_fixed = true};
    bool shows_cells = !output->has_window && input->pattern.surface.topology == TOPOLOGY_INFINITE;
    return (LifeScene){&input->pattern.rule, &output->style, shows_cells ? cells : view};
}

/* `board` and `cells` */

/* Under a rule of two states, a reply spells no states but 0 and 1, and has no `states`. */
static bool lists_states(const Pattern *pattern)
{
    return rule_states(&pattern->rule) > 2;
}

/* Writes rows of states from their runs, and fills the gaps between runs with zeros. */
typedef struct {
    Buffer *out;
    Rect view;
    Point next;
} RowWriter;

/* Writes a comma after each cell. The last one of a row is taken back when the row ends. */
static Status repeat_cell(Job *job, RowWriter *rows, uint8_t state, int64_t count)
{
    enum { PIECE = 1 << 12 };
    char cell[DIGITS_MAX + 1] = "";
    size_t length = (size_t)(digits_write(cell, state) - cell);
    cell[length++] = ',';
    rows->next.x += count;
    for (; count > 0; count -= PIECE) {
        size_t piece = (size_t)MIN(count, PIECE);
        TRY(buffer_reserve(job, rows->out, piece * length));
        for (size_t i = 0; i < piece; i++)
            memcpy(buffer_end(rows->out) + i * length, cell, sizeof "255," - 1);
        rows->out->length += piece * length;
        TRY(job_poll(job, 10 + piece));
    }
    return STATUS_OK;
}

static Status end_rows_above(Job *job, RowWriter *rows, int64_t y)
{
    Rect view = rows->view;
    while (rows->next.y < y) {
        TRY(repeat_cell(job, rows, 0, view.x + view.width - rows->next.x));
        rows->out->length -= view.width > 0;
        rows->next = (Point){view.x, rows->next.y + 1};
        TRY(buffer_append_string(job, rows->out,
                                 rows->next.y < view.y + view.height ? "],[" : "]"));
        TRY(job_poll(job, 10));
    }
    return STATUS_OK;
}

static Status write_run_in_row(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    RowWriter *rows = context;
    TRY(end_rows_above(job, rows, start.y));
    TRY(repeat_cell(job, rows, 0, start.x - rows->next.x));
    return repeat_cell(job, rows, state, length);
}

static Status write_rows_of_states(Writer *writer, const Cells *cells, Rect view)
{
    Job *job = writer->job;
    RowWriter rows = {writer->out, view, {view.x, view.y}};
    TRY(writer_check_grid(writer, view.width, view.height));
    TRY(writer_begin_value(writer, "board"));
    TRY(buffer_append_string(job, rows.out, view.height ? "[[" : "["));
    TRY(cells_visit_runs(job, cells, view, write_run_in_row, &rows));
    TRY(end_rows_above(job, &rows, view.y + view.height));
    return buffer_append_string(job, rows.out, "]");
}

static Status write_rows_of_bits(Writer *writer, const Cells *cells, Rect view)
{
    const BitGrid *held = cells_board_at(cells, view);
    if (held)
        return writer_grid(writer, "board", held, NULL);
    TRY(writer_check_grid(writer, view.width, view.height));
    BitGrid board;
    TRY(cells_to_board(writer->job, cells, view, &board));
    Status status = writer_grid(writer, "board", &board, NULL);
    bitgrid_free(writer->job, &board);
    return status;
}

static Status write_board(Writer *writer, const Pattern *pattern, Rect view)
{
    TRY(lists_states(pattern) ? write_rows_of_states(writer, &pattern->cells, view)
                              : write_rows_of_bits(writer, &pattern->cells, view));
    return writer_point(writer, "origin", (Point){view.x, view.y});
}

/* Writes [x, y, state] for each cell, or [x, y] if the state is given as 0. */
static Status write_run_of_cells(Job *job, void *context, Point start, int64_t length,
                                 uint8_t state)
{
    Writer *writer = context;
    for (int64_t x = start.x; x < start.x + length; x++) {
        char cell[sizeof "[,,255]" + WHOLE_LENGTH_MAX + WHOLE_LENGTH_MAX] = "[";
        char *end = write_whole(cell + 1, x);
        *end++ = ',';
        end = write_whole(end, start.y);
        if (state) {
            *end++ = ',';
            end = digits_write(end, state);
        }
        *end++ = ']';
        TRY(writer_begin_value(writer, NULL));
        TRY(buffer_append(job, writer->out, cell, (size_t)(end - cell)));
        TRY(job_poll(job, 40));
    }
    return STATUS_OK;
}

static Status write_run_of_pairs(Job *job, void *writer, Point start, int64_t length, uint8_t state)
{
    (void)state;
    return write_run_of_cells(job, writer, start, length, 0);
}

static Status write_cells(Writer *writer, const Pattern *pattern, Rect view)
{
    const Cells *cells = &pattern->cells;
    Job *job = writer->job;
    Wide count = 0;
    TRY(cells_population_in(job, cells, view, &count));
    TRY(buffer_check_room(job, writer->out, MIN(count, (Wide)INT64_MAX) * (Wide)strlen("[0,0],")));
    TRY(writer_open_array(writer, "cells"));
    TRY(lists_states(pattern) ? cells_visit_runs(job, cells, view, write_run_of_cells, writer)
                              : cells_visit_runs(job, cells, view, write_run_of_pairs, writer));
    return writer_close_array(writer);
}

/* A file */

static Status write_differences(Job *job, Pattern pattern, PatternFormat format, const Rect *window,
                                Buffer *out)
{
    Cells live = pattern.cells;
    TRY(cells_copy_as_tree(job, &live, &pattern.cells));
    Status status = pattern_file_toggle_background(job, &pattern);
    if (status == STATUS_OK)
        status = pattern_file_write(job, &pattern, format, window, out);
    pattern_free(job, &pattern);
    return status;
}

Status life_output_file(Job *job, const LifeInput *input, const LifeOutput *output, Buffer *out)
{
    Pattern pattern = input->pattern;
    const Rect *window = output->has_window ? &output->window : NULL;
    if (pattern_file_lists_differences(&pattern.rule) && surface_is_finite(&pattern.surface))
        return write_differences(job, pattern, file_format(output), window, out);
    /* Plaintext states the reply's `rule`, which has a suffix only if the request had one. */
    if (output->form == OUTPUT_PLAINTEXT && !input->has_suffix &&
        pattern.surface.topology != TOPOLOGY_INFINITE) {
        window = window ? window : &input->pattern.surface.grid;
        pattern.surface.topology = TOPOLOGY_INFINITE;
    }
    return pattern_file_write(job, &pattern, file_format(output), window, out);
}

/* The members of a JSON reply */

static Status write_result(Writer *writer, const LifeInput *input, const LifeOutput *output,
                           Rect bounds)
{
    Rect view = view_of(input, output, bounds);
    if (output->form == OUTPUT_BOARD)
        return write_board(writer, &input->pattern, view);
    if (output->form == OUTPUT_CELLS)
        return write_cells(writer, &input->pattern, view);
    if (output->form == OUTPUT_SUMMARY)
        return STATUS_OK;
    TRY(writer_begin_value(writer, "pattern"));
    size_t start = writer->out->length;
    TRY(life_output_file(writer->job, input, output, writer->out));
    return writer_quote_from(writer, start);
}

/* A reply must be able to continue the run, so it repeats a sent table that its file lacks. */
static bool needs_rule_file(const Pattern *pattern, const LifeOutput *output)
{
    return pattern->rule.file.length && !output->is_animated && output->form != OUTPUT_RLE &&
           output->form != OUTPUT_MACROCELL && output->form != OUTPUT_SUMMARY;
}

/* For the same reason it states a finite grid that neither the rule nor a whole board shows. */
static bool needs_extent(const LifeInput *input, const LifeOutput *output)
{
    const Pattern *pattern = &input->pattern;
    if (pattern->surface.topology == TOPOLOGY_INFINITE || input->has_suffix ||
        output->form == OUTPUT_SUMMARY)
        return false;
    return output->form != OUTPUT_BOARD ||
           (output->has_window && !rect_equals(output->window, pattern->surface.grid));
}

/* Whether the reply lists the cells that differ from a background, and not the live ones. */
static bool needs_background(const Pattern *pattern, const LifeOutput *output)
{
    return rule_has_background(&pattern->rule) &&
           (!surface_is_finite(&pattern->surface) || life_output_is_file(output));
}

static Status write_states(Writer *writer, const Pattern *pattern)
{
    Wide counts[STATES_MAX];
    TRY(cells_count_states(writer->job, &pattern->cells, counts));
    TRY(writer_open_array(writer, "states"));
    for (unsigned state = 1; state < rule_states(&pattern->rule); state++)
        TRY(writer_whole(writer, NULL, counts[state]));
    return writer_close_array(writer);
}

static Status write_colors(Writer *writer, const Rule *rule)
{
    uint32_t colours[STATES_MAX];
    rule_colours(rule, colours);
    TRY(writer_open_array(writer, "colors"));
    for (unsigned state = 0; state < rule_states(rule); state++) {
        char hex[sizeof "#rrggbb"];
        snprintf(hex, sizeof hex, "#%06" PRIx32, colours[state] & 0xFFFFFF);
        TRY(writer_string(writer, NULL, hex));
    }
    return writer_close_array(writer);
}

/* What a client would otherwise have to parse out of a rule's text or a file's header. */
static Status write_setup(Writer *writer, const Pattern *pattern)
{
    RuleText whole =
        rule_text_write(&(RuleSpec){.rule = pattern->rule, .surface = pattern->surface});
    const char *suffix = whole.string + strlen(pattern->rule.name);
    Rect grid = pattern->surface.grid;
    TRY(writer_open_object(writer, "setup"));
    TRY(writer_string(writer, "rule", pattern->rule.name));
    TRY(writer_string(writer, "suffix", suffix));
    if (*suffix) {
        TRY(writer_whole(writer, "width", grid.width == ENDLESS_SIDE ? 0 : grid.width));
        TRY(writer_whole(writer, "height", grid.height == ENDLESS_SIDE ? 0 : grid.height));
    }
    TRY(writer_boolean(writer, "file_names_rule", pattern->names_rule));
    TRY(write_colors(writer, &pattern->rule));
    if (pattern->rule.file.length)
        TRY(writer_text(writer, "rule_file", pattern->rule.file));
    return writer_close_object(writer);
}

static Status write_members(Writer *writer, const LifeInput *input, const LifeOutput *output)
{
    const Pattern *pattern = &input->pattern;
    Wide population = 0;
    Rect bounds;
    TRY(pattern_population(writer->job, pattern, &population));
    TRY(cells_bounds(writer->job, &pattern->cells, &bounds));

    TRY(write_result(writer, input, output, bounds));
    TRY(writer_whole(writer, "generation", pattern->generation));
    TRY(writer_whole(writer, "population", population));
    if (lists_states(pattern))
        TRY(write_states(writer, pattern));
    if (needs_background(pattern, output))
        TRY(writer_whole(writer, "background",
                         rule_background(&pattern->rule, pattern->generation)));
    TRY(writer_rect(writer, "bounds", bounds));
    TRY(life_write_rule_and_topology(writer, input));
    if (needs_extent(input, output))
        TRY(writer_rect(writer, "extent", pattern->surface.grid));
    if (output->include[INCLUDE_SETUP])
        TRY(write_setup(writer, pattern));
    return needs_rule_file(pattern, output) ? writer_text(writer, "rule_file", pattern->rule.file)
                                            : STATUS_OK;
}

Status life_output_json(Job *job, const LifeInput *input, const LifeOutput *output, Buffer *out)
{
    Writer writer = writer_start(job, out);
    TRY(writer_open_object(&writer, NULL));
    TRY(write_members(&writer, input, output));
    return writer_finish(&writer);
}

Status life_output_explain_limit(Job *job, const LifeInput *input, Reply *reply)
{
    buffer_free(job, &reply->body);
    Writer summary = writer_start(job, &reply->problem_members);
    Status status = write_members(&summary, input, &(LifeOutput){.form = OUTPUT_SUMMARY});
    if (status != STATUS_OK) {
        buffer_free(job, &reply->problem_members);
        return status;
    }
    return job_narrow_cause(job, CAUSE_OUTPUT_TOO_LARGE, CAUSE_PATTERN_TOO_LARGE);
}
