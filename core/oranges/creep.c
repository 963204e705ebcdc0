#include "core/oranges/creep.h"

#define INLINE __attribute__((always_inline)) static inline

enum { BATCH_MAX = 512, CELL_WORK = 15 };

INLINE Place *rot(const Orchard *orchard, ptrdiff_t row, ptrdiff_t col, Place *tail)
{
    uint16_t *word = &orchard->fresh[orchard_word(orchard, row, col)];
    if (!(*word & orchard_bit(col)))
        return tail;
    *word ^= orchard_bit(col);
    *tail = (Place){(uint32_t)row, (uint32_t)col};
    return tail + 1;
}

INLINE Place *rot_around(const Orchard *orchard, bool diagonal, Place from, Place *tail)
{
    ptrdiff_t row = from.row, col = from.col;
    tail = rot(orchard, row - 1, col, tail);
    tail = rot(orchard, row + 1, col, tail);
    tail = rot(orchard, row, col - 1, tail);
    tail = rot(orchard, row, col + 1, tail);
    if (diagonal) {
        tail = rot(orchard, row - 1, col - 1, tail);
        tail = rot(orchard, row + 1, col - 1, tail);
        tail = rot(orchard, row - 1, col + 1, tail);
        tail = rot(orchard, row + 1, col + 1, tail);
    }
    return tail;
}

/* Along a side of 1 or 2, wrapping brings no new neighbour. */
INLINE bool is_at_seam(uint32_t position, uint32_t side)
{
    return side > 2 && (position == 0 || position == side - 1);
}

static Place *rot_across_seams(const Orchard *orchard, Place from, Place *tail)
{
    Place neighbors[NEIGHBORS_MAX];
    size_t count = field_neighbors(orchard->field, from, neighbors);
    for (size_t i = 0; i < count; i++)
        tail = rot(orchard, neighbors[i].row, neighbors[i].col, tail);
    return tail;
}

/* What a batch must be able to do. Each common case is compiled without the rest. */
typedef struct {
    bool diagonal, torus, times, nearest, timeline;
} Features;

INLINE Place *visit(const Wave *wave, const Orchard *orchard, Features has, Place from,
                    uint64_t minute, Place *tail)
{
    OrangeField field = orchard->field;
    bool wraps =
        has.torus && (is_at_seam(from.row, field.rows) || is_at_seam(from.col, field.cols));
    Place *end = wraps ? rot_across_seams(&wave->orchard, from, tail)
                       : rot_around(orchard, has.diagonal, from, tail);
    for (int32_t *nearest = wave->record->nearest; has.nearest && tail < end; tail++)
        nearest[field_index(field, *tail)] = nearest[field_index(field, from)];
    if (has.times)
        wave->record->times[field_index(field, from)] = (int32_t)minute;
    return end;
}

/* One call of creep(), which is run in batches of cells. */
typedef struct {
    uint64_t last_minute;
    size_t wide, batch;
    size_t due; /* The cells at the head that are of the wave's own minute. 0 ends the leg. */
} Leg;

INLINE void run_batch(Wave *wave, Features has, Leg *leg)
{
    const Orchard orchard = wave->orchard;
    Place *head = wave->queue + wave->head, *tail = wave->queue + wave->tail;
    const Place *next = head + leg->due, *stop = head + leg->batch;
    uint64_t minute = wave->minute;
    while (head < stop) {
        tail = visit(wave, &orchard, has, *head++, minute, tail);
        if (head < next)
            continue;
        if (head == tail)
            break;
        if (has.timeline)
            wave->record->timeline[minute] = (int32_t)(tail - head);
        if (++minute == leg->last_minute || (size_t)(tail - head) >= leg->wide)
            break;
        next = tail;
    }
    leg->due = (size_t)(next - head);
    wave->head = (size_t)(head - wave->queue);
    wave->tail = (size_t)(tail - wave->queue);
    wave->minute = minute;
}

__attribute__((noinline)) static void run_plain_batch(Wave *wave, Leg *leg)
{
    run_batch(wave, (Features){0}, leg);
}

__attribute__((noinline)) static void run_timed_batch(Wave *wave, Leg *leg)
{
    run_batch(wave, (Features){.times = true}, leg);
}

static void run_any_batch(Wave *wave, Leg *leg)
{
    Adjacency adjacency = wave->orchard.field.adjacency;
    const Spread *record = wave->record;
    Features has = {adjacency.diagonal, adjacency.torus, record->times, record->nearest,
                    record->timeline};
    if (has.diagonal || has.torus || has.nearest || has.timeline)
        run_batch(wave, has, leg);
    else if (has.times)
        run_timed_batch(wave, leg);
    else
        run_plain_batch(wave, leg);
}

/* A cell gets its time when it is visited, which the last front has not been. */
static Status time_front(Job *job, const Wave *wave)
{
    for (size_t i = wave->head; wave->record->times && i < wave->tail; i++) {
        size_t cell = field_index(wave->orchard.field, wave->queue[i]);
        wave->record->times[cell] = (int32_t)wave->minute;
        TRY(job_poll(job, CELL_WORK));
    }
    return STATUS_OK;
}

Status creep(Job *job, Wave *wave, uint64_t pause, size_t wide)
{
    if (!wave_is_moving(wave))
        return STATUS_OK;
    Leg leg = {.last_minute = MIN(pause, wave->until),
               .wide = wide,
               .batch = MIN(field_size(wave->orchard.field), (size_t)BATCH_MAX),
               .due = wave_width(wave)};
    while (leg.due > 0) {
        TRY(wave_reserve_cells(job, wave, leg.batch * NEIGHBORS_MAX));
        TRY(wave_reserve_minutes(job, wave, leg.batch));
        size_t head = wave->head;
        run_any_batch(wave, &leg);
        TRY(job_poll(job, (wave->head - head) * CELL_WORK));
    }
    return time_front(job, wave);
}

Status creep_is_finished(Job *job, const Wave *wave, bool *finished)
{
    const Orchard *orchard = &wave->orchard;
    *finished = true;
    for (size_t i = wave->head; *finished && i < wave->tail; i++) {
        Place neighbors[NEIGHBORS_MAX];
        for (size_t n = field_neighbors(orchard->field, wave->queue[i], neighbors); n-- > 0;)
            if (orchard->fresh[orchard_word(orchard, neighbors[n].row, neighbors[n].col)] &
                orchard_bit(neighbors[n].col))
                *finished = false;
        TRY(job_poll(job, 3 * CELL_WORK));
    }
    return STATUS_OK;
}
