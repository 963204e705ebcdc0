#include "server/api/life/life_output.h"

#include "server/api/members.h"
#include "server/base/json_writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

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

static Status read_form(Value *value, void *target)
{
    LifeOutput *output = target;
    int choice = 0;
    unsigned elsewhere =
        output->is_animated ? 1U << OUTPUT_PNG | 1U << OUTPUT_SVG : 1U << OUTPUT_GIF;
    TRY(value_choice_offering(value, output_names, ~elsewhere, &choice));
    output->form = (OutputForm)choice;
    output->has_form = true;
    return STATUS_OK;
}

static Status read_window(Value *value, void *target)
{
    LifeOutput *output = target;
    output->has_window = true;
    return value_rect(value, &output->window);
}

#define OUTPUT_OPTIONS(pictures)                                                                   \
    {                                                                                              \
        {"output", read_form, "FORM", "board, cells, rle, plaintext, macrocell, summary" pictures, \
         .synonyms = "format type"},                                                               \
            {"window", read_window, "X,Y,WIDTH,HEIGHT", "Show only this rectangle",                \
             .synonyms = "view viewport crop region"},                                             \
        {                                                                                          \
            0                                                                                      \
        }                                                                                          \
    }

const Option life_output_options[] = OUTPUT_OPTIONS(", png or svg");
const Option frames_output_options[] = OUTPUT_OPTIONS(" or gif");

static Status read_included(Value *value, void *output)
{
    static const char *const names[] = {"setup", NULL};
    int choice = 0;
    ((LifeOutput *)output)->includes_setup = true;
    return value_choice(value, names, &choice);
}

static Status read_include(Value *value, void *output)
{
    return value_each_item(value, read_included, output);
}

const Option life_include_options[] = {
    {"include", read_include, "LIST", "setup: the rule, its grid, colours and table, as members",
     OPTION_LIST, "fields"},
    {0},
};

OutputForm life_output_form(const LifeInput *input, const LifeOutput *output)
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
    output->form = life_output_form(input, output);
    if (output->has_window && pattern->surface.topology != TOPOLOGY_INFINITE &&
        !rect_contains(grid, output->window)) {
        job_fail(job, STATUS_INVALID, "`window` overhangs the %s.", describe_grid(grid).string);
        return job_point_at(job, "/window");
    }
    if (life_output_is_file(output) &&
        pattern_file_check_writable(job, pattern, file_format(output)) != STATUS_OK)
        return job_point_at(job, "/output");
    TRY(picture_options_check(job, &output->style, output->form >= OUTPUT_PNG));
    if (output->style.colour_count <= rule_states(&pattern->rule))
        return STATUS_OK;
    job_fail(job, STATUS_INVALID, "`colors` has %u colours, but the rule has %u states.",
             output->style.colour_count, rule_states(&pattern->rule));
    return job_point_at(job, "/colors");
}

Rect life_output_view(const LifeInput *input, const LifeOutput *output, Rect bounds)
{
    if (output->has_window)
        return output->window;
    if (input->pattern.surface.topology != TOPOLOGY_INFINITE)
        return pattern_extent(&input->pattern, bounds);
    /* A board without cells, such as [[]], goes back as it came. */
    return rect_is_empty(bounds) && rect_is_empty(input->board_place) ? input->board_place : bounds;
}

bool life_output_view_is_fixed(const LifeInput *input, const LifeOutput *output)
{
    Surface surface = input->pattern.surface;
    return output->has_window || surface_is_finite(&surface);
}

LifeScene life_output_scene(const LifeInput *input, const LifeOutput *output, Subject cells)
{
    Subject view = {.rect = life_output_view(input, output, cells.rect), .is_fixed = true};
    bool shows_cells = !output->has_window && input->pattern.surface.topology == TOPOLOGY_INFINITE;
    return (LifeScene){&input->pattern.rule, &output->style, shows_cells ? cells : view};
}

static Status write_rows(Writer *writer, const Cells *cells, Rect view)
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
    TRY(rule_states(&pattern->rule) > 2 ? write_board_of_states(writer, &pattern->cells, view)
                                        : write_rows(writer, &pattern->cells, view));
    return writer_point(writer, "origin", (Point){view.x, view.y});
}

/* A state of 0 is left out. */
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
    TRY(rule_states(&pattern->rule) > 2
            ? cells_visit_runs(job, cells, view, write_run_of_cells, writer)
            : cells_visit_runs(job, cells, view, write_run_of_pairs, writer));
    return writer_close_array(writer);
}

Status life_output_file(Job *job, const LifeInput *input, const LifeOutput *output, Buffer *out)
{
    Pattern pattern = input->pattern;
    const Rect *window = output->has_window ? &output->window : NULL;
    /* Plaintext states the reply's `rule`, which has a suffix only if the request had one. */
    if (output->form == OUTPUT_PLAINTEXT && !input->has_suffix &&
        pattern.surface.topology != TOPOLOGY_INFINITE) {
        window = window ? window : &input->pattern.surface.grid;
        pattern.surface.topology = TOPOLOGY_INFINITE;
    }
    return pattern_file_write(job, &pattern, file_format(output), window, out);
}

static Status write_result(Writer *writer, const LifeInput *input, const LifeOutput *output,
                           Rect bounds)
{
    Rect view = life_output_view(input, output, bounds);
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

/* A table that was sent goes back, so that the reply can continue the run, unless a file has it. */
static bool needs_rule_file(const Pattern *pattern, const LifeOutput *output)
{
    return pattern->rule.file.length && !output->is_animated && output->form != OUTPUT_RLE &&
           output->form != OUTPUT_MACROCELL && output->form != OUTPUT_SUMMARY;
}

/* A finite grid that neither the rule nor a whole board shows goes back for the same reason. */
static bool needs_extent(const LifeInput *input, const LifeOutput *output)
{
    const Pattern *pattern = &input->pattern;
    if (pattern->surface.topology == TOPOLOGY_INFINITE || input->has_suffix ||
        output->form == OUTPUT_SUMMARY)
        return false;
    return output->form != OUTPUT_BOARD ||
           (output->has_window && !rect_equals(output->window, pattern->surface.grid));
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
    TRY(cells_population(writer->job, &pattern->cells, &population));
    TRY(cells_bounds(writer->job, &pattern->cells, &bounds));

    TRY(write_result(writer, input, output, bounds));
    TRY(writer_whole(writer, "generation", pattern->generation));
    TRY(writer_whole(writer, "population", population));
    if (rule_states(&pattern->rule) > 2)
        TRY(write_states(writer, pattern));
    TRY(writer_rect(writer, "bounds", bounds));
    TRY(life_write_rule_and_topology(writer, input));
    if (needs_extent(input, output))
        TRY(writer_rect(writer, "extent", pattern->surface.grid));
    if (output->includes_setup)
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
