#include "core/oranges/surge.h"

#include "core/oranges/block_kernel.h"

enum {
    BLOCKS_A_CELL = 3, /* As many blocks run a minute in the time that one cell takes to creep. */
    BLOCKS_A_POLL = 4096,
    BLOCK_WORK = 8,
};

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

static size_t block_count(const Orchard *orchard)
{
    return orchard->words / BLOCK_ROWS;
}

static uint16_t *front_at(const Surge *surge, uint64_t minute)
{
    return surge->fronts[minute & (surge->front_count - 1)];
}

static Status prepare(Job *job, Surge *surge, const Wave *wave)
{
    if (surge->front_count)
        return STATUS_OK;
    surge->front_count = wave->record->times ? ROUND_MINUTES : 2;
    for (size_t i = 0; i < surge->front_count; i++)
        TRY(orchard_create_plane(job, &wave->orchard, &surge->fronts[i]));
    size_t blocks = block_count(&wave->orchard);
    surge->awake.items = job_alloc(job, blocks, sizeof *surge->awake.items);
    surge->spare.items = job_alloc(job, blocks, sizeof *surge->spare.items);
    surge->listed = job_alloc_zeroed(job, blocks, sizeof *surge->listed);
    return surge->awake.items && surge->spare.items && surge->listed ? STATUS_OK : STATUS_NO_MEMORY;
}

void surge_free(Job *job, Surge *surge, const Wave *wave)
{
    for (size_t i = 0; i < surge->front_count; i++)
        orchard_free_plane(job, &wave->orchard, surge->fronts[i]);
    job_free(job, surge->awake.items);
    job_free(job, surge->spare.items);
    job_free(job, surge->listed);
    *surge = (Surge){0};
}

static void list_once(Surge *surge, BlockList *list, size_t block)
{
    if (!surge->listed[block])
        list->items[list->count++] = (uint32_t)block;
    surge->listed[block] = true;
}

static void end_listing(Surge *surge, const BlockList *list)
{
    for (size_t i = 0; i < list->count; i++)
        surge->listed[list->items[i]] = false;
}

/* The block may be a spare one, which has no fresh cell. */
static inline void wake(Surge *surge, const Orchard *orchard, ptrdiff_t block)
{
    const uint16_t *fresh = orchard->fresh + block * BLOCK_ROWS;
    uint64_t any = 0;
    for (size_t part = 0; part < BLOCK_PARTS; part++)
        any |= block_part(fresh, 0, part);
    if (any)
        list_once(surge, &surge->spare, (size_t)block);
}

static inline void wake_beside(Surge *surge, const Orchard *orchard, ptrdiff_t block,
                               uint64_t cells)
{
    ptrdiff_t across = (ptrdiff_t)orchard->pitch / BLOCK_ROWS;
    if (cells & LEFT_HALVES)
        wake(surge, orchard, block - across);
    if (cells)
        wake(surge, orchard, block);
    if (cells & ~LEFT_HALVES)
        wake(surge, orchard, block + across);
}

/* Lists in `spare` the blocks that the next round needs. */
static Status plan_round(Job *job, Surge *surge, const Wave *wave)
{
    const uint16_t *front = front_at(surge, wave->minute);
    surge->spare.count = 0;
    for (size_t i = 0; i < surge->awake.count; i++) {
        uint32_t block = surge->awake.items[i];
        uint64_t top = block_part(front, block, 0) | block_part(front, block, 1);
        uint64_t bottom = block_part(front, block, 2) | block_part(front, block, 3);
        if (top | bottom) {
            wake_beside(surge, &wave->orchard, (ptrdiff_t)block - 1, top);
            wake_beside(surge, &wave->orchard, block, top | bottom);
            wake_beside(surge, &wave->orchard, (ptrdiff_t)block + 1, bottom);
        }
        TRY(job_poll(job, 4 * BLOCK_WORK));
    }
    end_listing(surge, &surge->spare);
    return STATUS_OK;
}

static Status count_front(Job *job, const Surge *surge, uint64_t minute, uint64_t *cells)
{
    *cells = 0;
    for (size_t done = 0; done < surge->awake.count; done += BLOCKS_A_POLL) {
        size_t count = MIN(surge->awake.count - done, (size_t)BLOCKS_A_POLL);
        *cells += kernel_for(job)->count(surge->awake.items + done, count, front_at(surge, minute));
        TRY(job_poll(job, count * BLOCK_WORK));
    }
    return STATUS_OK;
}

static Status run_minute(Job *job, const Surge *surge, Wave *wave, bool *moved)
{
    const uint16_t *front = front_at(surge, wave->minute);
    uint16_t *next = front_at(surge, wave->minute + 1);
    *moved = false;
    for (size_t done = 0; done < surge->awake.count; done += BLOCKS_A_POLL) {
        size_t count = MIN(surge->awake.count - done, (size_t)BLOCKS_A_POLL);
        *moved |=
            kernel_for(job)->step(&wave->orchard, surge->awake.items + done, count, front, next);
        TRY(job_poll(job, count * BLOCK_WORK));
    }
    wave->minute += *moved;
    if (*moved && wave->record->timeline) {
        uint64_t cells = 0;
        TRY(count_front(job, surge, wave->minute, &cells));
        wave->record->timeline[wave->minute - 1] = (int32_t)cells;
    }
    return STATUS_OK;
}

static int32_t *times_of(const Wave *wave, size_t block)
{
    Place corner = orchard_place(&wave->orchard, block * BLOCK_ROWS);
    return wave->record->times + field_index(wave->orchard.field, corner);
}

/* Goes block by block, not minute by minute, because each row of one lies in a page of its own. */
static Status record_times(Job *job, const Surge *surge, const Wave *wave, uint64_t start)
{
    size_t cols = wave->orchard.field.cols;
    for (size_t i = 0; i < surge->awake.count; i++) {
        size_t block = surge->awake.items[i];
        int32_t *times = times_of(wave, block);
        for (uint64_t minute = start + 1; minute <= wave->minute; minute++)
            for (size_t part = 0; part < BLOCK_PARTS; part++)
                for (uint64_t cells = block_part(front_at(surge, minute), block, part); cells;
                     cells &= cells - 1) {
                    size_t bit = (size_t)__builtin_ctzll(cells);
                    times[(part * PART_ROWS + bit / STRIP_WIDTH) * cols + bit % STRIP_WIDTH] =
                        (int32_t)minute;
                }
        TRY(job_poll(job, 40 * BLOCK_WORK));
    }
    return STATUS_OK;
}

static Status run_round(Job *job, Surge *surge, Wave *wave)
{
    BlockList planned = surge->spare;
    surge->spare = surge->awake;
    surge->awake = planned;
    TRY(wave_reserve_minutes(job, wave, ROUND_MINUTES));
    uint64_t start = wave->minute, end = MIN(start + ROUND_MINUTES, wave->until);
    bool moved = true;
    while (moved && wave->minute < end)
        TRY(run_minute(job, surge, wave, &moved));
    if (wave->record->times)
        TRY(record_times(job, surge, wave, start));
    if (!moved)
        surge->awake.count = 0;
    return STATUS_OK;
}

static Status queue_front(Job *job, const Surge *surge, Wave *wave)
{
    const uint16_t *front = front_at(surge, wave->minute);
    wave->head = wave->tail = 0;
    for (size_t i = 0; i < surge->awake.count; i++) {
        size_t block = surge->awake.items[i];
        Place corner = orchard_place(&wave->orchard, block * BLOCK_ROWS);
        TRY(wave_reserve_cells(job, wave, BLOCK_ROWS * STRIP_WIDTH));
        for (uint32_t part = 0; part < BLOCK_PARTS; part++)
            for (uint64_t cells = block_part(front, block, part); cells; cells &= cells - 1) {
                uint32_t bit = (uint32_t)__builtin_ctzll(cells);
                wave->queue[wave->tail++] =
                    (Place){corner.row + part * PART_ROWS + bit / STRIP_WIDTH,
                            corner.col + bit % STRIP_WIDTH};
            }
        TRY(job_poll(job, 10 * BLOCK_WORK));
    }
    return STATUS_OK;
}

/* The blocks that are awake hold all of the front, and nothing else. */
static Status run(Job *job, Surge *surge, Wave *wave)
{
    while (surge->awake.count > 0 && wave->minute < wave->until) {
        uint64_t width = 0;
        TRY(count_front(job, surge, wave->minute, &width));
        TRY(plan_round(job, surge, wave));
        surge->wanted = surge->spare.count / BLOCKS_A_CELL;
        if (width < surge->wanted)
            break;
        TRY(run_round(job, surge, wave));
    }
    return queue_front(job, surge, wave);
}

Status surge_from_queue(Job *job, Surge *surge, Wave *wave)
{
    TRY(prepare(job, surge, wave));
    uint16_t *front = front_at(surge, wave->minute);
    surge->awake.count = 0;
    for (size_t i = wave->head; i < wave->tail; i++) {
        Place place = wave->queue[i];
        size_t word = (size_t)orchard_word(&wave->orchard, place.row, place.col);
        size_t block = word / BLOCK_ROWS;
        if (!surge->listed[block])
            memset(front + block * BLOCK_ROWS, 0, BLOCK_ROWS * sizeof *front);
        list_once(surge, &surge->awake, block);
        front[word] |= orchard_bit(place.col);
        TRY(job_poll(job, BLOCK_WORK));
    }
    end_listing(surge, &surge->awake);
    return run(job, surge, wave);
}

Status surge_from_grid(Job *job, Surge *surge, Wave *wave, const BitGrid *rotten)
{
    TRY(prepare(job, surge, wave));
    TRY(orchard_load_plane(job, &wave->orchard, rotten, front_at(surge, 0)));
    surge->awake.count = block_count(&wave->orchard);
    for (size_t block = 0; block < surge->awake.count; block++)
        surge->awake.items[block] = (uint32_t)block;
    return run(job, surge, wave);
}
