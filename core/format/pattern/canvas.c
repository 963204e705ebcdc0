#include "core/format/pattern/canvas.h"

enum { SMALL_BOARD_BYTES = 4096 };

static Rect expected_box(const Canvas *canvas)
{
    const Cells *cells = &canvas->expected;
    return cells_board_rect(cells);
}

Status canvas_expect(Job *job, Canvas *canvas, Rect box, size_t text_length)
{
    Wide bytes = (Wide)(box.width / 64 + 1) * box.height * (Wide)sizeof(uint64_t);
    if (rect_is_empty(box) || bytes > (Wide)MAX(text_length, SMALL_BOARD_BYTES) ||
        !coordinate_fits((Wide)box.x + box.width) || !coordinate_fits((Wide)box.y + box.height))
        return STATUS_OK;
    canvas->expected.origin = (Point){box.x, box.y};
    return bitgrid_init(job, &canvas->expected.board, (size_t)box.width, (size_t)box.height);
}

static Status add_to_others(Job *job, void *context, Point start, int64_t length, uint8_t state)
{
    Canvas *canvas = context;
    if (!canvas->others)
        TRY(cells_builder_create(job, LEAF_BITS, &canvas->others));
    return cells_builder_add(job, canvas->others, start, length, state);
}

Status canvas_add_run(Job *job, Canvas *canvas, Point start, int64_t length)
{
    Rect box = expected_box(canvas);
    if (!rect_contains(box, (Rect){start.x, start.y, length, 1}))
        return add_to_others(job, canvas, start, length, 1);
    bitgrid_set_run(&canvas->expected.board, (size_t)(start.x - box.x), (size_t)(start.y - box.y),
                    (size_t)length);
    return job_poll(job, (uint64_t)length / 64);
}

Status canvas_add_bits(Job *job, Canvas *canvas, Point start, uint64_t bits)
{
    Rect box = expected_box(canvas);
    if (bits && rect_contains(box, (Rect){start.x, start.y, 64 - __builtin_clzll(bits), 1})) {
        size_t x = (size_t)(start.x - box.x);
        uint64_t *words = bitgrid_row(&canvas->expected.board, (size_t)(start.y - box.y)) + x / 64;
        uint64_t overhang = bits >> 1 >> (63 - x % 64);
        words[0] |= bits << (x % 64);
        if (overhang)
            words[1] |= overhang;
        return STATUS_OK;
    }
    while (bits) {
        /* Adding the lowest bit carries through the lowest run, and clears it. */
        uint64_t later = bits & (bits + (bits & -bits));
        Point first = {start.x + __builtin_ctzll(bits), start.y};
        TRY(canvas_add_run(job, canvas, first, __builtin_popcountll(bits ^ later)));
        bits = later;
    }
    return STATUS_OK;
}

Status canvas_add_state(Job *job, Canvas *canvas, Point start, int64_t length, uint8_t state)
{
    if (!canvas->states)
        TRY(cells_builder_create(job, LEAF_BYTES, &canvas->states));
    return cells_builder_add(job, canvas->states, start, length, state);
}

Status canvas_finish(Job *job, Canvas *canvas, Cells *cells)
{
    if (canvas->states)
        return cells_builder_finish(job, canvas->states, cells);
    if (!canvas->others) {
        *cells = canvas->expected;
        canvas->expected = (Cells){0};
        return STATUS_OK;
    }
    TRY(cells_visit_runs(job, &canvas->expected, expected_box(canvas), add_to_others, canvas));
    return cells_builder_finish(job, canvas->others, cells);
}

void canvas_free(Job *job, Canvas *canvas)
{
    cells_free(job, &canvas->expected);
    cells_builder_free(job, canvas->others);
    cells_builder_free(job, canvas->states);
    *canvas = (Canvas){0};
}
