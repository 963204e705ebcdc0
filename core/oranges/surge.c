#include "core/oranges/surge.h"

enum { BLOCKS_A_POLL = 2048, BLOCK_WORK = 8 };

#define LEFT_HALVES UINT64_C(0x00FF00FF00FF00FF)

bool surge_is_possible(const Wave *wave)
{
    OrangeField field = wave->orchard.field;
    return field.rows >= BLOCK_ROWS && !field.adjacency.torus && !wave->record->nearest;
}

static const BlockKernel *kernel_for(const Job *job)
{
#ifdef __x86_64__
    if (job->simd >= SIMD_AVX2)
        return &block_kernel_avx2;
#endif
    (void)job;
    return &block_kernel_portable;
}

static uint16_t *front_at(const Surge *surge, uint64_t minute)
{
    return surge->fronts[minute % 2];
}

static Status prepare(Job *job, Surge *surge, const Wave *wave)
{
    if (surge->kernel)
        return STATUS_OK;
    surge->kernel = kernel_for(job);
    for (size_t i = 0; i < COUNT_OF(surge->fronts); i++)
        TRY(orchard_create_plane(job, &wave->orchard, &surge->fronts[i]));
    TRY(block_list_init(job, &wave->orchard, &surge->awake));
    TRY(block_list_init(job, &wave->orchard, &surge->planned));
    return block_set_init(job, &wave->orchard, &surge->woken);
}

void surge_free(Job *job, Surge *surge, const Wave *wave)
{
    for (size_t i = 0; i < COUNT_OF(surge->fronts); i++)
        orchard_free_plane(job, &wave->orchard, surge->fronts[i]);
    job_free(job, surge->awake.items);
    job_free(job, surge->planned.items);
    job_free(job, surge->woken.words);
    job_free(job, surge->histories);
    *surge = (Surge){0};
}

/* Bits for the block above, the block itself and the one below: which its two halves wake. */
static uint64_t blocks_near(uint64_t top, uint64_t bottom)
{
    enum { ABOVE = 1, ITSELF = 2, BELOW = 4 };
    return (top ? ABOVE | ITSELF : 0) | (bottom ? ITSELF | BELOW : 0);
}

static Status plan_round(Job *job, Surge *surge, const Wave *wave)
{
    const uint16_t *front = front_at(surge, wave->minute);
    ptrdiff_t across = (ptrdiff_t)wave->orchard.pitch / BLOCK_ROWS;
    BlockSet woken = surge->woken;
    for (size_t i = 0; i < surge->awake.count; i++) {
        ptrdiff_t block = surge->awake.items[i], above = block - 1;
        const uint16_t *cells = front + block * BLOCK_ROWS;
        uint64_t top = block_part(cells, 0) | block_part(cells, 1);
        uint64_t bottom = block_part(cells, 2) | block_part(cells, 3);
        uint64_t left = blocks_near(top & LEFT_HALVES, bottom & LEFT_HALVES);
        uint64_t right = blocks_near(top & ~LEFT_HALVES, bottom & ~LEFT_HALVES);
        block_set_add(&woken, above - across, left);
        block_set_add(&woken, above, left | right);
        block_set_add(&woken, above + across, right);
        TRY(job_poll(job, 2 * BLOCK_WORK));
    }
    return block_set_drain(job, &woken, wave->orchard.fresh, &surge->planned);
}

/* The awake blocks from `done` on, as many as go between two polls. */
static BlockList batch_at(const Surge *surge, size_t done)
{
    return (BlockList){surge->awake.items + done,
                       MIN(surge->awake.count - done, (size_t)BLOCKS_A_POLL)};
}

static Status measure_front(Job *job, const Surge *surge, const Wave *wave, uint64_t *width)
{
    *width = 0;
    for (size_t done = 0; done < surge->awake.count; done += BLOCKS_A_POLL) {
        BlockList batch = batch_at(surge, done);
        *width += surge->kernel->count_cells(batch, front_at(surge, wave->minute));
        TRY(job_poll(job, batch.count * BLOCK_WORK));
    }
    return STATUS_OK;
}

static Status step_awake(Job *job, const Surge *surge, const Orchard *orchard, Step step, bool *any)
{
    *any = false;
    for (size_t done = 0; done < surge->awake.count; done += BLOCKS_A_POLL) {
        step.blocks = batch_at(surge, done);
        *any |= surge->kernel->step(orchard, &step);
        if (step.histories)
            step.histories += step.blocks.count;
        TRY(job_poll(job, step.blocks.count * BLOCK_WORK));
    }
    return STATUS_OK;
}

static Status run_minute(Job *job, const Surge *surge, Wave *wave, uint64_t start, bool *moved)
{
    Step step = {.front = front_at(surge, wave->minute),
                 .next = front_at(surge, wave->minute + 1),
                 .histories = surge->histories,
                 .minute = (unsigned)(wave->minute - start)};
    TRY(step_awake(job, surge, &wave->orchard, step, moved));
    wave->minute += *moved;
    if (*moved && wave->record->timeline) {
        uint64_t width = 0;
        TRY(measure_front(job, surge, wave, &width));
        wave->record->timeline[wave->minute - 1] = (int32_t)width;
    }
    return STATUS_OK;
}

static Status clear_histories(Job *job, Surge *surge)
{
    History *histories = job_grow(job, surge->histories, &surge->history_capacity,
                                  surge->awake.count, sizeof *histories);
    if (!histories)
        return STATUS_NO_MEMORY;
    surge->histories = histories;
    for (size_t done = 0; done < surge->awake.count; done += BLOCKS_A_POLL) {
        size_t count = batch_at(surge, done).count;
        memset(histories + done, 0, count * sizeof *histories);
        TRY(job_poll(job, count * BLOCK_WORK));
    }
    return STATUS_OK;
}

static Status record_times(Job *job, const Surge *surge, const Wave *wave, uint64_t start)
{
    for (size_t done = 0; done < surge->awake.count; done += BLOCKS_A_POLL) {
        BlockList batch = batch_at(surge, done);
        surge->kernel->write_times(&wave->orchard, batch, surge->histories + done,
                                   (int32_t)start + 1, wave->record->times);
        TRY(job_poll(job, batch.count * BLOCK_ROWS * BLOCK_WORK));
    }
    return STATUS_OK;
}

static Status run_round(Job *job, Surge *surge, Wave *wave)
{
    BlockList planned = surge->planned;
    surge->planned = surge->awake;
    surge->awake = planned;
    TRY(wave_reserve_minutes(job, wave, ROUND_MINUTES));
    if (wave->record->times)
        TRY(clear_histories(job, surge));
    uint64_t start = wave->minute, end = MIN(start + ROUND_MINUTES, wave->until);
    bool moved = true;
    while (moved && wave->minute < end)
        TRY(run_minute(job, surge, wave, start, &moved));
    if (wave->record->times)
        TRY(record_times(job, surge, wave, start));
    if (!moved)
        surge->awake.count = 0;
    return STATUS_OK;
}

/* A step with the roles swapped: the fresh cells pick out those of the front that they touch. */
static Status trim_front(Job *job, const Surge *surge, const Wave *wave, uint16_t *trimmed)
{
    Orchard swapped = wave->orchard;
    swapped.fresh = front_at(surge, wave->minute);
    Step step = {.front = wave->orchard.fresh, .next = trimmed};
    bool any = false;
    return step_awake(job, surge, &swapped, step, &any);
}

/* Leaves out the cells that can rot nothing, which in a grid full of sources is nearly all. */
static Status queue_front(Job *job, const Surge *surge, Wave *wave)
{
    uint16_t *front = front_at(surge, wave->minute + 1);
    TRY(trim_front(job, surge, wave, front));
    wave->head = wave->tail = 0;
    for (size_t i = 0; i < surge->awake.count; i++) {
        size_t first = (size_t)surge->awake.items[i] * BLOCK_ROWS;
        Place corner = orchard_place(&wave->orchard, first);
        TRY(wave_reserve_cells(job, wave, BLOCK_ROWS * STRIP_WIDTH));
        size_t tail = wave->tail;
        for (uint32_t part = 0; part < BLOCK_PARTS; part++)
            for (uint64_t cells = block_part(front + first, part); cells; cells &= cells - 1) {
                uint32_t bit = (uint32_t)__builtin_ctzll(cells);
                Place place = {corner.row + part * PART_ROWS + bit / STRIP_WIDTH,
                               corner.col + bit % STRIP_WIDTH};
                wave->queue[wave->tail++] = orchard_spot(&wave->orchard, place);
            }
        TRY(job_poll(job, 2 * BLOCK_WORK + 4 * (wave->tail - tail)));
    }
    return STATUS_OK;
}

/*
 * The width of front at which the planned round pays. A minute in a block costs about as much as
 * a cell of a creep, and so does the search of the set for each 64 of its words.
 */
static size_t width_that_pays(const Surge *surge)
{
    return surge->planned.count + surge->woken.word_count / 64;
}

/* In the front's plane, the blocks that are awake hold all of the front and nothing else. */
static Status run(Job *job, Surge *surge, Wave *wave)
{
    while (surge->awake.count > 0 && wave->minute < wave->until) {
        uint64_t width = 0;
        TRY(measure_front(job, surge, wave, &width));
        TRY(plan_round(job, surge, wave));
        if (width < width_that_pays(surge))
            break;
        TRY(run_round(job, surge, wave));
    }
    return queue_front(job, surge, wave);
}

Status surge_from_queue(Job *job, Surge *surge, Wave *wave)
{
    TRY(prepare(job, surge, wave));
    uint16_t *front = front_at(surge, wave->minute);
    for (size_t i = wave->head; i < wave->tail; i++) {
        ptrdiff_t bit = wave->queue[i].bit;
        ptrdiff_t block = bit / STRIP_WIDTH / BLOCK_ROWS;
        if (!block_set_has(&surge->woken, block))
            memset(front + block * BLOCK_ROWS, 0, BLOCK_ROWS * sizeof *front);
        block_set_add(&surge->woken, block, 1);
        plane_flip(front, bit);
        TRY(job_poll(job, BLOCK_WORK));
    }
    TRY(block_set_drain(job, &surge->woken, front, &surge->awake));
    return run(job, surge, wave);
}

Status surge_from_grid(Job *job, Surge *surge, Wave *wave, const BitGrid *rotten)
{
    TRY(prepare(job, surge, wave));
    TRY(orchard_load_plane(job, &wave->orchard, rotten, front_at(surge, 0)));
    surge->awake.count = wave->orchard.words / BLOCK_ROWS;
    for (size_t block = 0; block < surge->awake.count; block++)
        surge->awake.items[block] = (uint32_t)block;
    return run(job, surge, wave);
}
