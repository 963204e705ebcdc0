#include "server/runtime/memory.h"

#include "core/base/job.h"
#include "server/base/machine.h"
#include "server/runtime/mapping.h"

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAPPED_MIN = 64 << 10,
    SMALL_ACCOUNT = 512 << 10,
    RESERVE_MAX = 32 << 20,
    SPARES_MAX = 32,
    SPARE_BYTES_MAX = 96 << 20,
    SPARE_BYTES_HARMLESS = 8 << 20, /* Spares beyond this never raise the peak. */
};

/* What was taken from the system for a block. A copy stands just before the block. */
typedef struct {
    char *start;
    size_t size;
} Extent;

static size_t budget;
static atomic_size_t charged, uploads, reservation;
static atomic_bool heap_was_used;

static struct {
    pthread_mutex_t lock;
    Extent extents[SPARES_MAX]; /* Oldest first. */
    size_t count;
    size_t stale; /* So many were already there at the last tidying. */
    atomic_size_t bytes;
} spares = {.lock = PTHREAD_MUTEX_INITIALIZER};

void memory_init(size_t size)
{
    budget = size;
#ifdef __GLIBC__
    /* Or it would return and refault the top of its heap at every other request. */
    mallopt(M_TRIM_THRESHOLD, 1 << 20);
    /* Each arena keeps that much, and parked threads have no use for one each. */
    mallopt(M_ARENA_MAX, (int)(2 * machine_measure().cpus));
#endif
}

size_t memory_ceiling(void)
{
    return budget - MIN(budget / 16, RESERVE_MAX);
}

size_t memory_in_use(void)
{
    size_t spare = spares.bytes, all = charged;
    return all - MIN(spare, all);
}

void memory_reserve(Account *account, size_t total)
{
    if (total || account->reserved)
        reservation = total - MIN(total, account->charged);
    account->reserved = total;
}

static size_t ceiling_for(const Account *account)
{
    size_t ceiling = memory_ceiling(), for_another = account->reserved ? 0 : reservation;
    return ceiling - MIN(for_another, ceiling);
}

size_t memory_within_reach(const Account *account)
{
    size_t ceiling = ceiling_for(account), in_use = memory_in_use();
    return account->charged + ceiling - MIN(in_use, ceiling);
}

static bool add_within(atomic_size_t *total, size_t more, size_t limit)
{
    size_t now = *total;
    while (more <= limit && now <= limit - more)
        if (atomic_compare_exchange_weak(total, &now, now + more))
            return true;
    return false;
}

/* The lock is held. */
static Extent remove_spare(size_t index)
{
    Extent extent = spares.extents[index];
    spares.count--;
    memmove(&spares.extents[index], &spares.extents[index + 1],
            (spares.count - index) * sizeof extent);
    spares.stale -= index < spares.stale;
    spares.bytes -= extent.size;
    return extent;
}

static void unmap(Extent extent)
{
    mapping_free(extent.start, extent.size);
    charged -= extent.size;
}

/* Unmaps the oldest spare, and returns its size: 0 if there was none. */
static size_t drop_spare(bool only_if_stale)
{
    pthread_mutex_lock(&spares.lock);
    size_t size = 0;
    if (only_if_stale ? spares.stale : spares.count) {
        /* Under the lock, so that whoever finds no spare also finds its bytes refunded. */
        Extent extent = remove_spare(0);
        unmap(extent);
        size = extent.size;
    }
    pthread_mutex_unlock(&spares.lock);
    return size;
}

static void keep_spare(Extent extent)
{
    size_t room = MIN(budget / 4, SPARE_BYTES_MAX);
    if (extent.size > room / 2) {
        unmap(extent);
        return;
    }
    ASAN_POISON_MEMORY_REGION(extent.start, extent.size);
    pthread_mutex_lock(&spares.lock);
    while (spares.count == SPARES_MAX || spares.bytes + extent.size > room)
        unmap(remove_spare(0));
    spares.extents[spares.count++] = extent;
    spares.bytes += extent.size;
    pthread_mutex_unlock(&spares.lock);
}

/* Takes the newest spare that fits well, since it is the likeliest to be in a cache. */
static Extent take_spare(size_t size)
{
    Extent extent = {0};
    pthread_mutex_lock(&spares.lock);
    for (size_t i = spares.count; i-- > 0 && !extent.start;)
        if (spares.extents[i].size >= size && spares.extents[i].size <= size + size / 8)
            extent = remove_spare(i);
    pthread_mutex_unlock(&spares.lock);
    return extent;
}

static size_t limit_for(const Account *account, size_t more)
{
    return account->charged + more <= SMALL_ACCOUNT ? budget : ceiling_for(account);
}

static bool charge(Account *account, size_t size)
{
    size_t limit = limit_for(account, size);
    if (account->charged + size > MAX(limit, memory_ceiling())) {
        account->crowded = false;
        return false;
    }
    for (bool spares_left = true; !add_within(&charged, size, limit);) {
        if (!spares_left) {
            account->crowded = true;
            account->wanted = account->charged + size;
            return false;
        }
        spares_left = drop_spare(false) > 0;
    }
    account->charged += size;
    return true;
}

static void refund(Account *account, size_t size)
{
    account->charged -= size;
    charged -= size;
}

static void make_way_for_fresh_pages(size_t size)
{
    for (size_t dropped = 0; dropped < size && spares.bytes > SPARE_BYTES_HARMLESS;)
        dropped += drop_spare(false);
}

static size_t extent_size(size_t block_size)
{
    size_t on_heap = block_size + sizeof(Extent) + JOB_ALIGNMENT;
    return on_heap < MAPPED_MIN ? on_heap : mapping_round_up(on_heap);
}

static Extent acquire(Account *account, size_t size)
{
    bool mapped = size >= MAPPED_MIN;
    if (mapped && charged <= limit_for(account, size)) {
        Extent spare = take_spare(size);
        account->charged += spare.size;
        if (spare.start)
            return spare;
        make_way_for_fresh_pages(size);
    }
    if (!charge(account, size))
        return (Extent){0};
    Extent extent = {mapped ? mapping_create(size) : malloc(size), size};
    if (!extent.start) {
        refund(account, size);
        account->crowded = false;
    }
    return extent;
}

static void release(Account *account, Extent extent)
{
    if (extent.size >= MAPPED_MIN) {
        account->charged -= extent.size;
        keep_spare(extent);
        return;
    }
    free(extent.start);
    refund(account, extent.size);
    if (!atomic_load_explicit(&heap_was_used, memory_order_relaxed))
        heap_was_used = true;
}

static Extent remap(Account *account, Extent old, size_t size)
{
    size_t more = size - MIN(size, old.size);
    make_way_for_fresh_pages(more);
    if (more && !charge(account, more))
        return (Extent){0};
    Extent extent = {mapping_resize(old.start, old.size, size), size};
    account->crowded &= extent.start != NULL;
    refund(account, extent.start ? old.size + more - size : more);
    return extent;
}

static void *place_block(Extent extent, size_t size)
{
    if (!extent.start)
        return NULL;
    char *block = extent.start + sizeof extent;
    block += -(uintptr_t)block % JOB_ALIGNMENT;
    ASAN_POISON_MEMORY_REGION(extent.start, extent.size);
    ASAN_UNPOISON_MEMORY_REGION(block - sizeof extent, sizeof extent + size);
    ((Extent *)block)[-1] = extent;
    return block;
}

void *memory_resize(Account *account, void *block, size_t old_size, size_t new_size)
{
    if (new_size > budget) {
        account->crowded = false;
        return NULL;
    }
    Extent old = block ? ((Extent *)block)[-1] : (Extent){0};
    size_t size = extent_size(new_size);
    if (new_size && size <= old.size && size >= old.size - old.size / 8 && old.size < MAPPED_MIN)
        return place_block(old, new_size); /* A slight trim is not worth a copy. */
    if (old.size >= HUGE_PAGE && size >= HUGE_PAGE)
        return place_block(remap(account, old, size), new_size);

    void *moved = new_size ? place_block(acquire(account, size), new_size) : NULL;
    if (block && moved)
        memcpy(moved, block, MIN(old_size, new_size));
    if (block && (moved || !new_size))
        release(account, old);
    return moved;
}

bool memory_claim_upload(Account *account, size_t size)
{
    /* An upload that is alone may pass the half: the ceiling is then its only bound. */
    if (size > account->upload &&
        !add_within(&uploads, size - account->upload, MAX(budget / 2, size))) {
        account->crowded = true;
        return false;
    }
    if (size < account->upload)
        uploads -= account->upload - size;
    account->upload = size;
    return true;
}

bool memory_is_ample_for_upload(size_t size)
{
    return uploads + size <= budget / 4;
}

static void trim_heap(void)
{
#ifdef __GLIBC__ /* musl gives freed pages back by itself. */
    malloc_trim(0);
#endif
}

void memory_tidy(void)
{
    while (drop_spare(true))
        continue;
    pthread_mutex_lock(&spares.lock);
    spares.stale = spares.count;
    pthread_mutex_unlock(&spares.lock);
    if (atomic_exchange(&heap_was_used, false))
        trim_heap();
}
