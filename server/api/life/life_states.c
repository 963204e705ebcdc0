#include "server/api/life/life_states.h"

#include "server/api/grid_value.h"
#include "server/api/life/pattern_name.h"

Status read_or_postpone(Value *value, ValueReader *read, void *target, PostponedCells *postponed)
{
    KeptValue kept = value_keep(value);
    Status status = read(value, target);
    if (status != STATUS_INVALID && status != STATUS_MALFORMED && status != STATUS_AMBIGUOUS)
        return status;
    *postponed = (PostponedCells){true, kept, value->job->error};
    return kept_value_skip(&kept, value);
}

/* Sets *value to the one that was postponed. */
static Status resume(PostponedCells *postponed, const Rule *rule, Value *value)
{
    *value = kept_value_resume(&postponed->kept);
    if (rule_states(rule) > 2)
        return STATUS_OK;
    value->job->error = postponed->two_state_error;
    Status status = postponed->two_state_error.status;
    if (status == STATUS_MALFORMED && value->source == FROM_BODY &&
        pattern_name_is_misspelt(value->text))
        return pattern_name_refuse(value->job, value->text);
    return status;
}

Status read_postponed_board(PostponedCells *postponed, const Rule *rule, Titles *titles,
                            StateBoard *board, bool *is_one_long_row)
{
    Value value;
    TRY(resume(postponed, rule, &value));
    Job *job = value.job;
    StateLegend states;
    GridReading grid = {0};
    titles_free(job, titles);
    Status status = state_legend_init(job, rule, &states);
    if (status == STATUS_OK)
        status = value_grid(&value, (GridOptions){GRID_OF_ORANGES, states.legend, .titles = titles},
                            &grid);
    if (status == STATUS_OK)
        status = state_board_of(job, &grid.terrain, board);
    *is_one_long_row = grid.is_one_long_row;
    terrain_free(job, &grid.terrain);
    legend_free(job, states.legend);
    return status;
}

typedef struct {
    const Rule *rule;
    CellsBuilder *builder;
    int64_t fields[3]; /* Of the cell being read: x, y and state. */
    size_t count;      /* Of those read so far. */
} Reading;

static Status fail_not_a_cell(const Value *cell)
{
    return value_fail(cell, "must be whole numbers, [x, y, state].");
}

static Status read_field(Value *value, void *context)
{
    Reading *reading = context;
    if (reading->count == COUNT_OF(reading->fields))
        return fail_not_a_cell(value->parent);
    int64_t *field = &reading->fields[reading->count++];
    return value->index < 2 ? value_integer(value, -COORDINATE_MAX, COORDINATE_MAX, field)
                            : value_integer(value, 0, rule_states(reading->rule) - 1, field);
}

/* A pair is a cell of state 1. */
static Status read_cell(Value *value, void *context)
{
    Reading *reading = context;
    int64_t *fields = reading->fields;
    reading->count = 0;
    fields[2] = 1;
    if (scanner_peek(value->scanner) == '[')
        TRY(value_each_item(value, read_field, reading));
    if (reading->count < 2)
        return fail_not_a_cell(value);
    Status status = cells_builder_add(value->job, reading->builder, (Point){fields[0], fields[1]},
                                      1, (uint8_t)fields[2]);
    return status == STATUS_OK ? status : value_blame(value);
}

Status read_postponed_cells(PostponedCells *postponed, const Rule *rule, Cells *cells)
{
    Value value;
    TRY(resume(postponed, rule, &value));
    Job *job = value.job;
    Reading reading = {.rule = rule};
    TRY(cells_builder_create(job, LEAF_BYTES, &reading.builder));
    Status status = value_each_item(&value, read_cell, &reading);
    if (status == STATUS_OK)
        status = cells_builder_finish(job, reading.builder, cells);
    cells_builder_free(job, reading.builder);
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
