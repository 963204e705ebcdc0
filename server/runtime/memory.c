#include "server/runtime/memory.h"

#include "core/base/job.h"
#include "core/base/status.h"
#include "server/base/machine.h"

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(__has_feature)
#define HAS_FEATURE(name) __has_feature(name)
#else
#define HAS_FEATURE(name) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || HAS_FEATURE(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define MAPPING_SANITIZED
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

#if defined(__SANITIZE_THREAD__) || HAS_FEATURE(thread_sanitizer)
#define MAPPING_SANITIZED
#endif

enum {
    HUGE_PAGE = 2 << 20,
    MAPPED_MIN = 64 << 10,
    SMALL_ACCOUNT = 512 << 10,
    RESERVE_MAX = 32 << 20,
    SPARES_MAX = 32,
    SPARE_BYTES_MAX = 96 << 20,
    SPARE_BYTES_HARMLESS = 8 << 20, /* Spares past this are unmapped before new pages are mapped. */
};

/* What was taken from the system for a block. A copy stands just before the block. */
typedef struct {
    char *start;
    size_t size;
} Extent;

static size_t budget;
static atomic_size_t charged, uploads, reservation;
static atomic_size_t guests_charged, guest_uploads; /* Only the first is a part of its namesake. */
static atomic_uint evictions;
static atomic_bool heap_was_used;

static struct {
    pthread_mutex_t lock;
    Extent extents[SPARES_MAX]; /* Oldest first. */
    size_t count;
    size_t stale; /* How many of them were already there at the last trim. */
    atomic_size_t bytes;
} spares = {.lock = PTHREAD_MUTEX_INITIALIZER};

static size_t mapping_round_up(size_t size)
{
    size_t page = (size_t)getpagesize();
    return (size + page - 1) & ~(page - 1);
}

/*
 * Large blocks come straight from the kernel, so that what is freed leaves the process at once.
 * Their sizes come from mapping_round_up(). A call that fails returns NULL and changes nothing.
 */
#ifdef MAPPING_SANITIZED /* The sanitizers follow the heap, but lose track at mremap. */

static void *mapping_create(size_t size)
{
    return aligned_alloc((size_t)getpagesize(), size);
}

static void *mapping_resize(void *pages, size_t old_size, size_t new_size)
{
    void *moved = mapping_create(new_size);
    if (moved) {
        ASAN_UNPOISON_MEMORY_REGION(pages, old_size);
        memcpy(moved, pages, MIN(old_size, new_size));
        free(pages);
    }
    return moved;
}

static void mapping_free(void *pages, size_t size)
{
    (void)size;
    free(pages);
}

#else

static char *map_anywhere(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

/* Huge pages save both faults and TLB misses, but only at an aligned address. */
static char *map_huge(size_t size)
{
    char *wide = map_anywhere(size + HUGE_PAGE);
    if (!wide)
        return NULL;
    size_t before = -(uintptr_t)wide % HUGE_PAGE;
    if (before)
        munmap(wide, before);
    munmap(wide + before + size, HUGE_PAGE - before);
    madvise(wide + before, size, MADV_HUGEPAGE);
    return wide + before;
}

static void *mapping_create(size_t size)
{
    return size < HUGE_PAGE ? map_anywhere(size) : map_huge(size);
}

static void *mapping_resize(void *pages, size_t old_size, size_t new_size)
{
    if (mremap(pages, old_size, new_size, 0) != MAP_FAILED)
        return pages;
    /* Left to choose the place, the kernel may misalign the huge pages and split them. */
    void *place = mapping_create(new_size);
    if (place &&
        mremap(pages, old_size, new_size, MREMAP_MAYMOVE | MREMAP_FIXED, place) == MAP_FAILED) {
        munmap(place, new_size);
        return NULL;
    }
    return place;
}

static void mapping_free(void *pages, size_t size)
{
    munmap(pages, size);
}

#endif

void memory_init(size_t size)
{
    budget = size;
#ifdef __GLIBC__
    /* Otherwise glibc would return and refault the top of its heap at every other request. */
    mallopt(M_TRIM_THRESHOLD, 1 << 20);
    /* Each arena may keep that much unused, so parked threads must not get one each. */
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

size_t memory_available(const Account *account)
{
    size_t ceiling = ceiling_for(account), in_use = memory_in_use();
    size_t room = ceiling - MIN(in_use, ceiling), guests_room = budget / 2 - guests_charged;
    return account->charged + (account->is_guest ? MIN(room, guests_room) : room);
}

void memory_evict_guests(const Account *account, size_t total)
{
    size_t available = memory_available(account), held_by_guests = guests_charged;
    if (!account->is_guest && available < total && total - available <= held_by_guests)
        evictions++;
}

unsigned memory_evictions(void)
{
    return evictions;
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
    bool may_use_reserve = !account->is_guest && account->charged + more <= SMALL_ACCOUNT;
    return may_use_reserve ? budget : ceiling_for(account);
}

/* It fails only if the guests' half is full. */
static bool add_to_account(Account *account, size_t size)
{
    if (account->is_guest && !add_within(&guests_charged, size, budget / 2))
        return false;
    account->charged += size;
    return true;
}

static void take_from_account(Account *account, size_t size)
{
    if (account->is_guest)
        guests_charged -= size;
    account->charged -= size;
}

static bool add_to_budget(size_t size, size_t limit)
{
    for (bool spares_left = true; !add_within(&charged, size, limit);) {
        if (!spares_left)
            return false;
        spares_left = drop_spare(false) > 0;
    }
    return true;
}

static bool charge(Account *account, size_t size)
{
    size_t limit = limit_for(account, size);
    if (account->charged + size > MAX(limit, memory_ceiling())) {
        account->contended = false;
        return false;
    }
    if (add_to_account(account, size)) {
        if (add_to_budget(size, limit))
            return true;
        take_from_account(account, size);
    }
    account->contended = true;
    account->wanted = account->charged + size;
    return false;
}

static void refund(Account *account, size_t size)
{
    take_from_account(account, size);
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
        if (spare.start && add_to_account(account, spare.size))
            return spare;
        if (spare.start)
            unmap(spare);
        make_way_for_fresh_pages(size);
    }
    if (!charge(account, size))
        return (Extent){0};
    Extent extent = {mapped ? mapping_create(size) : malloc(size), size};
    if (!extent.start) {
        refund(account, size);
        account->contended = false;
    }
    return extent;
}

static void release(Account *account, Extent extent)
{
    if (extent.size >= MAPPED_MIN) {
        take_from_account(account, extent.size);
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
    account->contended &= extent.start != NULL;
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
        account->contended = false;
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

static atomic_size_t *uploads_beside(const Account *account)
{
    return account->is_guest ? &guest_uploads : &uploads;
}

static size_t room_for_uploads(const Account *account)
{
    return account->is_guest ? budget / 4 : budget / 2;
}

bool memory_claim_upload(Account *account, size_t size)
{
    atomic_size_t *total = uploads_beside(account);
    /* An upload that is alone may take more than its room, up to the ceiling. */
    if (size > account->upload &&
        !add_within(total, size - account->upload, MAX(room_for_uploads(account), size))) {
        account->contended = true;
        return false;
    }
    if (size < account->upload)
        *total -= account->upload - size;
    account->upload = size;
    return true;
}

bool memory_is_ample_for_upload(const Account *account, size_t size)
{
    return *uploads_beside(account) + size <= room_for_uploads(account) / 2;
}

static void trim_heap(void)
{
#ifdef __GLIBC__ /* musl gives freed pages back by itself. */
    malloc_trim(0);
#endif
}

void memory_trim(void)
{
    while (drop_spare(true))
        continue;
    pthread_mutex_lock(&spares.lock);
    spares.stale = spares.count;
    pthread_mutex_unlock(&spares.lock);
    if (atomic_exchange(&heap_was_used, false))
        trim_heap();
}
