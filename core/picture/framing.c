#include "core/picture/framing.h"

enum {
    FITTED_MARGIN_MIN = 2,
    CELLS_A_MARGIN = 24,
    TRACED_SIDE_MAX = 2048, /* The outline of a larger pattern is taken to be its bounds. */
};

typedef struct {
    Subject *subject;
    Point offset;
    bool begun;
} Trace;

static Status trace_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    (void)state;
    Trace *trace = context;
    Subject *subject = trace->subject;
    Wide left = 2 * ((Wide)start.x - trace->offset.x) - ((Wide)start.y - trace->offset.y);
    Wide right = left + 2 * (Wide)(length - 1);
    subject->leftmost = trace->begun ? MIN(subject->leftmost, left) : left;
    subject->rightmost = trace->begun ? MAX(subject->rightmost, right) : right;
    trace->begun = true;
    return job_poll(job, 10);
}

Status subject_add(Job *job, Subject *subject, const Rule *rule, const Cells *cells, Point offset)
{
    Rect bounds;
    TRY(cells_bounds(job, cells, &bounds));
    if (rect_is_empty(bounds))
        return STATUS_OK;
    Trace trace = {subject, offset, .begun = !rect_is_empty(subject->rect)};
    subject->rect = rect_union(subject->rect, rect_moved(bounds, (Point){-offset.x, -offset.y}));
    if (!rule_is_hexagonal(rule))
        return STATUS_OK;
    if (MAX(bounds.width, bounds.height) <= TRACED_SIDE_MAX)
        return cells_visit_runs(job, cells, bounds, trace_run, &trace);
    TRY(trace_run(job, &trace, (Point){bounds.x, bounds.y}, bounds.width, 1));
    return trace_run(job, &trace, (Point){bounds.x, bounds.y + bounds.height - 1}, bounds.width, 1);
}

static int64_t margin_for(const Subject *subject, const PictureStyle *style)
{
    if (style->has_margin || style->scale || subject->is_fixed)
        return style->margin;
    return MAX(MAX(subject->rect.width, subject->rect.height) / CELLS_A_MARGIN, FITTED_MARGIN_MIN);
}

/* From its first and last cells, as far as the plane has them. */
static Rect rect_on_plane(Wide left, Wide top, Wide right, Wide bottom)
{
    int64_t x = (int64_t)MAX(left, -COORDINATE_MAX), y = (int64_t)MAX(top, -COORDINATE_MAX);
    return (Rect){x, y, (int64_t)(MIN(right, COORDINATE_MAX) - x + 1),
                  (int64_t)(MIN(bottom, COORDINATE_MAX) - y + 1)};
}

static Status plan_scale(Job *job, uint64_t width, uint64_t height, const PictureStyle *style,
                         Layout *layout)
{
    TRY(layout_plan_styled(job, width, height, style, layout));
    layout->ruled &= style->gridlines;
    return STATUS_OK;
}

/*
 * A fixed subject is drawn whole, leaning. Otherwise the viewport is widened until it fills the
 * upright strip around the cells.
 */
static Status plan_hexagonal(Job *job, const Subject *subject, int64_t margin,
                             const PictureStyle *style, Framing *framing)
{
    Rect *view = &framing->viewport;
    Wide top = view->y, bottom = top + view->height - 1;
    Wide left = 2 * (Wide)view->x - bottom, right = 2 * ((Wide)view->x + view->width - 1) - top;
    if (!subject->is_fixed) {
        left = subject->leftmost - 2 * (Wide)margin;
        right = subject->rightmost + 2 * (Wide)margin;
        *view = rect_on_plane((left + top) / 2 - 1, top, (right + bottom) / 2 + 1, bottom);
    }
    Layout *layout = &framing->layout;
    Wide halves = right - left + 2;
    TRY(plan_scale(job, (uint64_t)((halves + 1) / 2), (uint64_t)view->height, style, layout));
    layout->columns = ((uint64_t)view->width - 1) / layout->zoom + 1;
    Wide zoom = layout->zoom, first_dot = 2 * (Wide)view->x - top;
    /* A dot of many cells is drawn where its first row is, so the strip may be one half dot off. */
    framing->strip =
        (HexStrip){(int64_t)((left - first_dot) / zoom), (int64_t)((halves - 1) / zoom + 1)};
    return STATUS_OK;
}

Status framing_plan(Job *job, const Subject *subject, const Rule *rule, const PictureStyle *style,
                    Framing *framing)
{
    Rect rect = rect_is_empty(subject->rect) ? (Rect){0, 0, 1, 1} : subject->rect;
    int64_t margin = margin_for(subject, style);
    *framing = (Framing){
        .viewport = rect_on_plane((Wide)rect.x - margin, (Wide)rect.y - margin,
                                  (Wide)rect.x + rect.width - 1 + margin,
                                  (Wide)rect.y + rect.height - 1 + margin),
        .is_hexagonal = rule_is_hexagonal(rule),
    };
    if (framing->is_hexagonal)
        return plan_hexagonal(job, subject, margin, style, framing);
    return plan_scale(job, (uint64_t)framing->viewport.width, (uint64_t)framing->viewport.height,
                      style, &framing->layout);
}
