#include "server/api/life_output.h"

#include "server/api/members.h"
#include "server/json/writer.h"

#include <inttypes.h>
#include <string.h>

static const char *const output_names[] = {
    [OUTPUT_BOARD] = "board",
    [OUTPUT_CELLS] = "cells",
    [OUTPUT_RLE] = "rle",
    [OUTPUT_PLAINTEXT] = "plaintext",
    [OUTPUT_MACROCELL] = "macrocell",
    [OUTPUT_SUMMARY] = "summary",
    [OUTPUT_PNG] = "png",
    [OUTPUT_GIF] = "gif",
    NULL,
};

static Status read_form(Value *value, void *target)
{
    LifeOutput *output = target;
    int choice = 0;
    TRY(value_choice(value, output_names, &choice));
    output->form = (OutputForm)choice;
    output->has_form = true;
    return STATUS_OK;
}

static Status read_window(Value *value, void *target)
{
    static const Record rect = {{{"x", -COORDINATE_MAX, COORDINATE_MAX},
                                 {"y", -COORDINATE_MAX, COORDINATE_MAX},
                                 {"width", 1, INT64_MAX},
                                 {"height", 1, INT64_MAX}},
                                ','};
    LifeOutput *output = target;
    int64_t fields[4];
    TRY(value_record(value, &rect, fields));
    Rect window = {fields[0], fields[1], fields[2], fields[3]};
    if (!coordinate_fits((Wide)window.x + window.width - 1) ||
        !coordinate_fits((Wide)window.y + window.height - 1))
        return value_fail(value, "reaches past 2^62 - 1, the last coordinate.");
    output->window = window;
    output->has_window = true;
    return STATUS_OK;
}

static Status read_scale(Value *value, void *output)
{
    return value_scale(value, &((LifeOutput *)output)->scale);
}

OptionTable life_output_options(LifeOutput *output)
{
    static const Option options[] = {
        {"output", read_form},
        {"window", read_window},
        {"scale", read_scale},
        {0},
    };
    return (OptionTable){options, output, NULL};
}

static OutputForm form_that_came_in(const LifeInput *input)
{
    if (input->form != INPUT_PATTERN)
        return input->form == INPUT_BOARD ? OUTPUT_BOARD : OUTPUT_CELLS;
    if (input->format == FORMAT_PLAINTEXT)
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
    Rect grid = pattern->grid;
    if (!output->has_form)
        output->form = form_that_came_in(input);
    if (output->has_window && pattern->topology != TOPOLOGY_INFINITE &&
        !rect_contains(grid, output->window)) {
        job_fail(job, STATUS_INVALID,
                 "`window` overhangs the grid, which is %" PRId64 " by %" PRId64
                 " with its top-left at (%" PRId64 ", %" PRId64 ").",
                 grid.width, grid.height, grid.x, grid.y);
        return job_point_at(job, "/window");
    }
    if (life_output_is_file(output) &&
        pattern_file_check_writable(job, pattern, file_format(output)) != STATUS_OK)
        return job_point_at(job, "/output");
    return STATUS_OK;
}

Rect life_output_view(const LifeInput *input, const LifeOutput *output, Rect bounds)
{
    if (output->has_window)
        return output->window;
    if (input->pattern.topology != TOPOLOGY_INFINITE)
        return input->pattern.grid;
    /* A board without cells, such as [[]], goes back as it came. */
    return rect_is_empty(bounds) && rect_is_empty(input->board_place) ? input->board_place : bounds;
}

static Status write_rows(Job *job, const Cells *cells, Rect view, Buffer *out)
{
    if (!cells->tree && rect_equals(cells_board_rect(cells), view))
        return writer_grid(job, out, &cells->board, NULL);
    TRY(writer_check_grid(job, out, view.width, view.height));
    BitGrid board;
    TRY(cells_to_board(job, cells, view, &board));
    Status status = writer_grid(job, out, &board, NULL);
    bitgrid_free(job, &board);
    return status;
}

static Status write_board(Job *job, const Cells *cells, Rect view, Buffer *out)
{
    TRY(writer_name(job, out, "board"));
    TRY(write_rows(job, cells, view, out));
    return writer_point(job, out, "origin", (Point){view.x, view.y});
}

static Status write_run_of_cells(Job *job, void *out, Point start, int64_t length)
{
    for (int64_t x = start.x; x < start.x + length; x++) {
        char pair[sizeof ",[,]" + WHOLE_LENGTH_MAX + WHOLE_LENGTH_MAX];
        char *end = pair;
        if (buffer_end(out)[-1] != '[')
            *end++ = ',';
        *end++ = '[';
        end = write_whole(end, x);
        *end++ = ',';
        end = write_whole(end, start.y);
        *end++ = ']';
        TRY(buffer_append(job, out, pair, (size_t)(end - pair)));
        TRY(job_poll(job, 40));
    }
    return STATUS_OK;
}

static Status write_cells(Job *job, const Cells *cells, Rect view, Buffer *out)
{
    Wide count = 0;
    TRY(cells_population_in(job, cells, view, &count));
    TRY(buffer_check_room(job, out, MIN(count, (Wide)INT64_MAX) * (Wide)strlen("[0,0],")));
    TRY(writer_name(job, out, "cells"));
    TRY(buffer_append_string(job, out, "["));
    TRY(cells_visit_runs(job, cells, view, write_run_of_cells, out));
    return buffer_append_string(job, out, "]");
}

Status life_output_file(Job *job, const LifeInput *input, const LifeOutput *output, Buffer *out)
{
    return pattern_file_write(job, &input->pattern, file_format(output),
                              output->has_window ? &output->window : NULL, out);
}

static Status write_result(Job *job, const LifeInput *input, const LifeOutput *output, Rect bounds,
                           Buffer *out)
{
    Rect view = life_output_view(input, output, bounds);
    if (output->form == OUTPUT_BOARD)
        return write_board(job, &input->pattern.cells, view, out);
    if (output->form == OUTPUT_CELLS)
        return write_cells(job, &input->pattern.cells, view, out);
    if (output->form == OUTPUT_SUMMARY)
        return STATUS_OK;
    TRY(writer_name(job, out, "pattern"));
    size_t start = out->length;
    TRY(life_output_file(job, input, output, out));
    return writer_quote_from(job, out, start);
}

Status life_output_json(Job *job, const LifeInput *input, const LifeOutput *output, Buffer *out)
{
    const Pattern *pattern = &input->pattern;
    Wide population = 0;
    Rect bounds;
    TRY(cells_population(job, &pattern->cells, &population));
    TRY(cells_bounds(job, &pattern->cells, &bounds));

    TRY(writer_open(job, out));
    TRY(write_result(job, input, output, bounds, out));
    TRY(writer_whole(job, out, "generation", pattern->generation));
    TRY(writer_whole(job, out, "population", population));
    TRY(writer_rect(job, out, "bounds", bounds));
    TRY(writer_word(job, out, "rule", life_input_rule(input).string));
    TRY(writer_word(job, out, "topology", topology_names[pattern->topology]));
    return writer_close(job, out);
}

Status life_output_explain_limit(Job *job, const LifeInput *input, Reply *reply)
{
    Buffer summary = {0};
    buffer_free(job, &reply->body);
    Status status = life_output_json(job, input, &(LifeOutput){.form = OUTPUT_SUMMARY}, &summary);
    if (status == STATUS_OK)
        reply->problem_members = json_loadb(summary.bytes, summary.length, 0, NULL);
    buffer_free(job, &summary);
    TRY(status);
    return job_fail(job, STATUS_TOO_LARGE,
                    "%s Ask for a part with `window`, or for `output` `macrocell` or `summary`.",
                    job->error.detail);
}
