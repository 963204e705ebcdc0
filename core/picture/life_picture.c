/* From a scene to a file: the framing of its subject, its rasters, and the frames of a GIF. */
#include "core/picture/life_picture.h"

#include "core/picture/gif_writer.h"
#include "core/picture/life_view.h"
#include "core/picture/png_writer.h"
#include "core/picture/svg_writer.h"

/* Framing: the subject, the margin around it, and the scale */

enum {
    FITTED_MARGIN_MIN = 2,
    CELLS_A_MARGIN = 24,
    TRACED_SIDE_MAX = 2048, /* The outline of a larger pattern is taken to be its bounds. */
};

/* Follows how far to the left and right the cells of a hexagonal rule are drawn. */
typedef struct {
    Subject *subject;
    Point offset;
    bool begun;
} HexOutline;

static Status trace_run(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    (void)state;
    HexOutline *outline = context;
    Subject *subject = outline->subject;
    Wide left = 2 * ((Wide)start.x - outline->offset.x) - ((Wide)start.y - outline->offset.y);
    Wide right = left + 2 * (Wide)(length - 1);
    subject->leftmost = outline->begun ? MIN(subject->leftmost, left) : left;
    subject->rightmost = outline->begun ? MAX(subject->rightmost, right) : right;
    outline->begun = true;
    return job_poll(job, 10);
}

Status subject_add(Job *job, Subject *subject, const Rule *rule, const Cells *cells, Point offset)
{
    Rect bounds;
    TRY(cells_bounds(job, cells, &bounds));
    if (rect_is_empty(bounds))
        return STATUS_OK;
    HexOutline outline = {subject, offset, .begun = !rect_is_empty(subject->rect)};
    subject->rect = rect_union(subject->rect, rect_moved(bounds, (Point){-offset.x, -offset.y}));
    if (!rule_is_hexagonal(rule))
        return STATUS_OK;
    if (MAX(bounds.width, bounds.height) <= TRACED_SIDE_MAX)
        return cells_visit_runs(job, cells, bounds, trace_run, &outline);
    TRY(trace_run(job, &outline, (Point){bounds.x, bounds.y}, bounds.width, 1));
    return trace_run(job, &outline, (Point){bounds.x, bounds.y + bounds.height - 1}, bounds.width,
                     1);
}

typedef struct {
    Rect viewport; /* The cells that become dots. */
    Layout layout;
    bool is_hexagonal;
    HexStrip strip;
} Framing;

static int64_t margin_for(const Subject *subject, const PictureStyle *style)
{
    if (style->has_margin || style->scale || subject->is_fixed)
        return style->margin;
    return MAX(MAX(subject->rect.width, subject->rect.height) / CELLS_A_MARGIN, FITTED_MARGIN_MIN);
}

/* The rectangle with these first and last cells, cut off at the edges of the plane. */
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
    framing->strip = (HexStrip){(int64_t)((left - first_dot) / zoom),
                                (int64_t)((halves - 1) / zoom + 1), .rows = ROWS_LEAN};
    return STATUS_OK;
}

/* Refuses a picture that is too large. Allocates nothing. */
static Status plan_framing(Job *job, const Subject *subject, const Rule *rule,
                           const PictureStyle *style, Framing *framing)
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

/* Drawing and writing */

typedef struct {
    LifeScene scene;
    Framing framing;
    LifeInks inks;
    Raster dots;
    Raster hexagons; /* The dots again, pixel by pixel, for a hexagonal rule. */
} Drawing;

struct LifeGif {
    Drawing drawing;
    uint8_t *first_frame;
    uint64_t frames_left;
    unsigned delay;
    GifWriter *writer;
};

static Status plan(Job *job, const LifeScene *scene, Drawing *drawing)
{
    *drawing = (Drawing){.scene = *scene};
    return plan_framing(job, &scene->subject, scene->rule, scene->style, &drawing->framing);
}

static Layout final_layout(const Framing *framing)
{
    return framing->is_hexagonal ? hex_layout(&framing->layout, framing->strip) : framing->layout;
}

static Status make_dots(Job *job, Drawing *drawing)
{
    TRY(raster_init(job, drawing->framing.layout, &drawing->dots));
    drawing->inks =
        life_view_set_palette(drawing->scene.rule, drawing->scene.style, &drawing->dots);
    return STATUS_OK;
}

static Status make_rasters(Job *job, Drawing *drawing)
{
    TRY(make_dots(job, drawing));
    if (!drawing->framing.is_hexagonal)
        return STATUS_OK;
    return raster_init_like(job, final_layout(&drawing->framing), &drawing->dots,
                            &drawing->hexagons);
}

static const Raster *final_raster(const Drawing *drawing)
{
    return drawing->hexagons.dots ? &drawing->hexagons : &drawing->dots;
}

static void drawing_free(Job *job, Drawing *drawing)
{
    raster_free(job, &drawing->dots);
    raster_free(job, &drawing->hexagons);
}

/* The margin around a window is blank, whatever lives there. */
static Status draw(Job *job, Drawing *drawing, const Cells *cells, Point offset)
{
    const Subject *subject = &drawing->scene.subject;
    const Framing *framing = &drawing->framing;
    Cells cropped = {0};
    bool crops = subject->is_fixed && !rect_equals(subject->rect, framing->viewport);
    if (crops)
        TRY(cells_crop(job, cells, rect_moved(subject->rect, offset), &cropped));
    Status status =
        life_view_draw(job, crops ? &cropped : cells, rect_moved(framing->viewport, offset),
                       &drawing->inks, &drawing->dots);
    cells_free(job, &cropped);
    if (status != STATUS_OK || !drawing->hexagons.dots)
        return status;
    return hex_draw(job, &drawing->dots, framing->strip, &drawing->hexagons);
}

static Status write_png(Job *job, Drawing *drawing, const Cells *cells, Buffer *out)
{
    TRY(make_rasters(job, drawing));
    TRY(draw(job, drawing, cells, (Point){0}));
    return raster_write_png(job, final_raster(drawing), out);
}

static Status write_svg(Job *job, Drawing *drawing, const Cells *cells, Buffer *out)
{
    const Framing *framing = &drawing->framing;
    TRY(make_dots(job, drawing));
    TRY(draw(job, drawing, cells, (Point){0}));
    return raster_write_svg(job, &drawing->dots, framing->is_hexagonal ? &framing->strip : NULL,
                            out);
}

typedef Status StillWriter(Job *job, Drawing *drawing, const Cells *cells, Buffer *out);

static Status write_still(Job *job, const LifeScene *scene, const Cells *cells, StillWriter *write,
                          Buffer *out)
{
    Drawing drawing;
    TRY(plan(job, scene, &drawing));
    Status status = write(job, &drawing, cells, out);
    drawing_free(job, &drawing);
    return status;
}

Status life_png(Job *job, const LifeScene *scene, const Cells *cells, Buffer *out)
{
    return write_still(job, scene, cells, write_png, out);
}

Status life_svg(Job *job, const LifeScene *scene, const Cells *cells, Buffer *out)
{
    return write_still(job, scene, cells, write_svg, out);
}

Status life_gif_begin(Job *job, const LifeScene *scene, uint64_t frames, Buffer *out, LifeGif **gif)
{
    *gif = NULL;
    Drawing drawing;
    TRY(plan(job, scene, &drawing));
    TRY(gif_check_size(job, final_layout(&drawing.framing), frames, out));
    LifeGif *made = job_alloc(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    unsigned delay = scene->style->delay ? scene->style->delay : gif_frame_delay(frames);
    *made = (LifeGif){.drawing = drawing, .frames_left = frames, .delay = delay};
    Status status = make_rasters(job, &made->drawing);
    if (status == STATUS_OK)
        status = gif_writer_begin(job, final_raster(&made->drawing), out, &made->writer);
    if (status == STATUS_OK)
        *gif = made;
    else
        life_gif_free(job, made);
    return status;
}

Status life_gif_add(Job *job, LifeGif *gif, const Cells *cells, Point offset)
{
    const Raster *dots = &gif->drawing.dots;
    size_t size = dots->layout.rows * dots->layout.columns;
    TRY(draw(job, &gif->drawing, cells, offset));
    gif->frames_left--;
    if (!gif->first_frame) {
        gif->first_frame = job_alloc(job, size, 1);
        if (!gif->first_frame)
            return STATUS_NO_MEMORY;
        memcpy(gif->first_frame, dots->dots, size);
    } else if (gif->frames_left == 0 && memcmp(gif->first_frame, dots->dots, size) == 0) {
        return STATUS_OK;
    }
    return gif_writer_add(job, gif->writer, gif->delay);
}

Status life_gif_finish(Job *job, LifeGif *gif)
{
    return gif_writer_finish(job, gif->writer);
}

void life_gif_free(Job *job, LifeGif *gif)
{
    if (!gif)
        return;
    gif_writer_free(job, gif->writer);
    drawing_free(job, &gif->drawing);
    job_free(job, gif->first_frame);
    job_free(job, gif);
}
