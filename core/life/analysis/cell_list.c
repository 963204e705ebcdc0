#include "core/life/analysis/cell_list.h"

#include "core/base/sort.h"

enum { WORK_PER_CELL = 5 };

void cell_list_free(Job *job, CellList *list)
{
    job_free(job, list->cells);
    *list = (CellList){0};
}

Status cell_list_reserve(Job *job, CellList *list, size_t count)
{
    LiveCell *cells =
        job_grow(job, list->cells, &list->capacity, list->count + count, sizeof *cells);
    if (!cells)
        return STATUS_NO_MEMORY;
    list->cells = cells;
    return STATUS_OK;
}

Status cell_list_append(Job *job, CellList *list, CellSpan span, Point offset)
{
    TRY(cell_list_reserve(job, list, span.count));
    for (size_t i = 0; i < span.count; i++) {
        LiveCell cell = span.cells[i];
        list->cells[list->count++] = (LiveCell){cell.x + offset.x, cell.y + offset.y, cell.group};
        TRY(job_poll(job, WORK_PER_CELL));
    }
    return STATUS_OK;
}

static Status collect_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    (void)state;
    CellList *list = context;
    TRY(cell_list_reserve(job, list, (size_t)length));
    for (int64_t i = 0; i < length; i++, list->count++) {
        list->cells[list->count] = (LiveCell){start.x + i, start.y, list->count};
        TRY(job_poll(job, WORK_PER_CELL));
    }
    return STATUS_OK;
}

Status cell_list_collect(Job *job, CellList *list, const Cells *cells)
{
    Rect bounds;
    TRY(cells_bounds(job, cells, &bounds));
    return cells_visit_runs(job, cells, bounds, collect_run, list);
}

Status cell_span_to_cells(Job *job, CellSpan span, Cells *cells)
{
    CellsBuilder *builder = NULL;
    TRY(cells_builder_create(job, LEAF_BITS, &builder));
    Status status = STATUS_OK;
    for (size_t i = 0; i < span.count && status == STATUS_OK; i++)
        status = cells_builder_add(job, builder, (Point){span.cells[i].x, span.cells[i].y}, 1, 1);
    if (status == STATUS_OK)
        status = cells_builder_finish(job, builder, cells);
    cells_builder_free(job, builder);
    return status;
}

static bool is_read_before(const void *first, const void *second)
{
    const LiveCell *a = first, *b = second;
    return a->y != b->y ? a->y < b->y : a->x < b->x;
}

Status cell_list_sort(Job *job, CellList *list)
{
    return sort(job, list->cells, list->count, sizeof *list->cells, is_read_before);
}

static bool in_earlier_group(const void *a, const void *b)
{
    return ((const LiveCell *)a)->group < ((const LiveCell *)b)->group;
}

Status cell_list_sort_by_group(Job *job, CellList *list)
{
    return sort(job, list->cells, list->count, sizeof *list->cells, in_earlier_group);
}

Rect cell_span_bounds(CellSpan span)
{
    if (!span.count)
        return (Rect){0};
    int64_t left = INT64_MAX, right = INT64_MIN;
    for (size_t i = 0; i < span.count; i++) {
        left = MIN(left, span.cells[i].x);
        right = MAX(right, span.cells[i].x);
    }
    int64_t top = span.cells[0].y, bottom = span.cells[span.count - 1].y;
    return (Rect){left, top, right - left + 1, bottom - top + 1};
}

/* Each cell is the step to it from the last. Most steps take two bytes. */
Status cell_span_write_shape(Job *job, CellSpan span, Buffer *key)
{
    key->length = 0;
    for (size_t i = 0; i < span.count; i++) {
        LiveCell last = span.cells[i > 0 ? i - 1 : 0];
        Point step = {span.cells[i].x - last.x, span.cells[i].y - last.y};
        bool is_short = step.x >= INT8_MIN && step.x <= INT8_MAX && step.y <= INT8_MAX;
        int8_t bytes[] = {(int8_t)(is_short ? step.x : 0), (int8_t)(is_short ? step.y : -1)};
        TRY(buffer_append(job, key, bytes, sizeof bytes));
        if (!is_short)
            TRY(buffer_append(job, key, &step, sizeof step));
    }
    return job_poll(job, WORK_PER_CELL * span.count);
}

bool cell_span_same_shape(CellSpan from, CellSpan to, Point *offset)
{
    *offset = (Point){0};
    if (from.count && to.count)
        *offset = (Point){to.cells[0].x - from.cells[0].x, to.cells[0].y - from.cells[0].y};
    return cell_span_equals(from, to, *offset);
}

bool cell_span_equals(CellSpan from, CellSpan to, Point offset)
{
    if (from.count != to.count)
        return false;
    for (size_t i = 0; i < from.count; i++)
        if ((Wide)from.cells[i].x + offset.x != to.cells[i].x ||
            (Wide)from.cells[i].y + offset.y != to.cells[i].y)
            return false;
    return true;
}
