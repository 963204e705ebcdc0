#include "server/api/life/life_states.h"

typedef struct {
    unsigned states;
    CellsBuilder *builder;
    int64_t fields[3]; /* Of the cell being read: x, y and state. */
    size_t count;      /* Of those read so far. */
    Point *dead;       /* The cells of state 0, which the builder does not keep. */
    size_t dead_count, dead_capacity;
} CellReader;

static Status fail_not_a_cell(const Value *cell, const CellReader *reader)
{
    return value_fail(cell, "must be %s.",
                      reader->states > 2 ? "whole numbers, [x, y, state]"
                                         : "a pair of whole numbers, [x, y]");
}

static Status read_field(Value *value, void *context)
{
    CellReader *reader = context;
    if (reader->count == (reader->states > 2 ? 3 : 2))
        return fail_not_a_cell(value->parent, reader);
    int64_t *field = &reader->fields[reader->count++];
    return value->index < 2 ? value_integer(value, -COORDINATE_MAX, COORDINATE_MAX, field)
                            : value_integer(value, 0, reader->states - 1, field);
}

static Status keep_dead(Job *job, CellReader *reader, Point place)
{
    Point *dead =
        job_grow(job, reader->dead, &reader->dead_capacity, reader->dead_count + 1, sizeof *dead);
    if (!dead)
        return STATUS_NO_MEMORY;
    reader->dead = dead;
    dead[reader->dead_count++] = place;
    return STATUS_OK;
}

static Status check_dead(Value *value, const CellReader *reader, const Cells *cells)
{
    for (size_t i = 0; i < reader->dead_count; i++) {
        Point place = reader->dead[i];
        uint8_t state = 0;
        TRY(cells_to_bytes(value->job, cells, (Rect){place.x, place.y, 1, 1}, &state, 1));
        if (state) {
            leaf_refuse_two_states(value->job, place, 0, state);
            return value_blame(value);
        }
        TRY(job_poll(value->job, 100));
    }
    return STATUS_OK;
}

/* A pair is a cell of state 1. */
static Status read_cell(Value *value, void *context)
{
    CellReader *reader = context;
    reader->count = 0;
    reader->fields[2] = 1;
    if (scanner_peek(value->scanner) == '[')
        TRY(value_each_item(value, read_field, reader));
    if (reader->count < 2)
        return fail_not_a_cell(value, reader);
    Point place = {reader->fields[0], reader->fields[1]};
    if (reader->fields[2] == 0)
        return keep_dead(value->job, reader, place);
    Status status =
        cells_builder_add(value->job, reader->builder, place, 1, (uint8_t)reader->fields[2]);
    return status_blames_input(status) ? value_blame(value) : status;
}

Status value_life_cells(Value *value, void *target)
{
    Job *job = value->job;
    Pattern *pattern = target;
    CellReader reader = {.states = rule_states(&pattern->rule)};
    TRY(cells_builder_create(job, leaf_format_for(&pattern->rule), &reader.builder));
    Status status = value_each_item(value, read_cell, &reader);
    if (status == STATUS_OK)
        status = cells_builder_finish(job, reader.builder, &pattern->cells);
    if (status == STATUS_OK)
        status = check_dead(value, &reader, &pattern->cells);
    cells_builder_free(job, reader.builder);
    job_free(job, reader.dead);
    return status;
}

/* Writes each row as its runs come, with zeros in between. */
typedef struct {
    Buffer *out;
    Rect view;
    Point next;
} Rows;

/* Each cell leaves a comma behind. */
static Status repeat(Job *job, Rows *rows, uint8_t state, int64_t count)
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

static Status end_rows_above(Job *job, Rows *rows, int64_t y)
{
    Rect view = rows->view;
    while (rows->next.y < y) {
        TRY(repeat(job, rows, 0, view.x + view.width - rows->next.x));
        rows->out->length -= view.width > 0;
        rows->next = (Point){view.x, rows->next.y + 1};
        TRY(buffer_append_string(job, rows->out,
                                 rows->next.y < view.y + view.height ? "],[" : "]"));
        TRY(job_poll(job, 10));
    }
    return STATUS_OK;
}

static Status write_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    Rows *rows = context;
    TRY(end_rows_above(job, rows, start.y));
    TRY(repeat(job, rows, 0, start.x - rows->next.x));
    return repeat(job, rows, state, length);
}

Status write_board_of_states(Writer *writer, const Cells *cells, Rect view)
{
    Job *job = writer->job;
    Rows rows = {writer->out, view, {view.x, view.y}};
    TRY(writer_check_grid(writer, view.width, view.height));
    TRY(writer_begin_value(writer, "board"));
    TRY(buffer_append_string(job, rows.out, view.height ? "[[" : "["));
    TRY(cells_visit_runs(job, cells, view, write_run, &rows));
    TRY(end_rows_above(job, &rows, view.y + view.height));
    return buffer_append_string(job, rows.out, "]");
}

Status write_states(Writer *writer, const Pattern *pattern)
{
    Wide counts[STATES_MAX];
    TRY(cells_count_states(writer->job, &pattern->cells, counts));
    TRY(writer_open_array(writer, "states"));
    for (unsigned state = 1; state < rule_states(&pattern->rule); state++)
        TRY(writer_whole(writer, NULL, counts[state]));
    return writer_close_array(writer);
}
