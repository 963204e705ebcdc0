#include "server/runtime/pages.h"

#include "core/base/number.h"
#include "core/base/status.h"
#include "server/base/bounded.h"
#include "server/base/sanitizer.h"

#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    /* Faulting this much in by small pages takes about as long as zeroing a huge one. */
    WORTH_A_HUGE_PAGE = 512 << 10,
    SPARES_MAX = 128,
    SPARE_BYTES_MAX = 256 << 20,
    SPARE_BYTES_HARMLESS = 8 << 20, /* Spares past this are unmapped before new pages are mapped. */
    SHELVES = 32,
    SMALLEST_PAGE = 4 << 10,
    SMALL_SIZES = SMALL_EXTENT_MAX / SMALLEST_PAGE,
    SLOTS_FOR_A_SIZE = 2,
    CACHE_LINE = 64,
};

static size_t limit;
static atomic_size_t mapped; /* It rises before pages are mapped, and falls after they are gone. */
static atomic_size_t mappings_made;

/* No system call is made under the lock, since the smallest requests take it too. */
static struct {
    pthread_mutex_t lock;
    Extent extents[SPARES_MAX]; /* Oldest first. */
    size_t count;
    atomic_size_t bytes;
    size_t unused; /* The least that `bytes` has been since the last trim. */
} spares = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* It is NULL, or points at a free small extent, which holds its own record. */
typedef Extent *_Atomic Slot;

typedef struct {
    _Alignas(CACHE_LINE) Slot slots[SMALL_SIZES][SLOTS_FOR_A_SIZE];
} Shelf;

static Shelf shelves[SHELVES];

void pages_init(size_t size)
{
    limit = size;
}

size_t pages_round_up(size_t size)
{
    size_t page = (size_t)getpagesize();
    return (size + page - 1) & ~(page - 1);
}

static char *end_of(Extent extent)
{
    return extent.start + extent.size;
}

static bool follows(Extent second, Extent first)
{
    return second.mapping == first.mapping && second.start == end_of(first);
}

static Extent cut_start(Extent *extent, size_t size)
{
    Extent part = {extent->start, size, extent->mapping};
    extent->start += size;
    extent->size -= size;
    return part;
}

static Extent cut_end(Extent *extent, size_t size)
{
    extent->size -= size;
    return (Extent){end_of(*extent), size, extent->mapping};
}

/* The kernel. A call that fails returns NULL and changes nothing. */

static char *map_anywhere(size_t size)
{
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

/* Huge pages save both faults and TLB misses. The mapping starts `offset` bytes into one. */
static char *map_huge(size_t size, size_t offset)
{
    char *wide = map_anywhere(size + HUGE_PAGE);
    if (!wide)
        return NULL;
    size_t before = (offset - (uintptr_t)wide) % HUGE_PAGE;
    if (before)
        munmap(wide, before);
    munmap(wide + before + size, HUGE_PAGE - before);
    madvise(wide + before, size, MADV_HUGEPAGE);
    return wide + before;
}

#ifdef SANITIZED /* The sanitizers lose track at mremap. */

static char *remap(Extent old, size_t size)
{
    char *place = map_huge(size, (uintptr_t)old.start % HUGE_PAGE);
    if (place) {
        ASAN_UNPOISON_MEMORY_REGION(old.start, old.size);
        memcpy(place, old.start, old.size);
        munmap(old.start, old.size);
    }
    return place;
}

#else

static char *remap(Extent old, size_t size)
{
    if (mremap(old.start, old.size, size, 0) != MAP_FAILED)
        return old.start;
    /* Left to choose the place, the kernel may misalign the huge pages and split them. */
    char *place = map_huge(size, (uintptr_t)old.start % HUGE_PAGE);
    if (place &&
        mremap(old.start, old.size, size, MREMAP_MAYMOVE | MREMAP_FIXED, place) == MAP_FAILED) {
        munmap(place, size);
        return NULL;
    }
    return place;
}

#endif

static void unmap(Extent extent)
{
    if (!extent.size)
        return;
    ASAN_UNPOISON_MEMORY_REGION(extent.start, extent.size);
    /* It fails if the process has all the mappings that it may. The memory must go even then. */
    if (munmap(extent.start, extent.size) != 0)
        madvise(extent.start, extent.size, MADV_DONTNEED);
    mapped -= extent.size;
}

/* Spares. From here to take_spare(), each function is called with the lock. */

typedef Extent Cut(Extent *extent, size_t size);

/* Takes `size` bytes of a spare, or all of a smaller one. */
static Extent cut_spare(Extent *spare, Cut *cut, size_t size)
{
    Extent part = cut(spare, MIN(size, spare->size));
    if (!spare->size) {
        spares.count--;
        memmove(spare, spare + 1, (size_t)(spares.extents + spares.count - spare) * sizeof *spare);
    }
    spares.bytes -= part.size;
    return part;
}

static void note_use_of_spares(void)
{
    size_t bytes = spares.bytes;
    spares.unused = MIN(spares.unused, bytes);
}

static Extent *spare_after(Extent extent)
{
    for (size_t i = spares.count; i--;)
        if (follows(spares.extents[i], extent))
            return &spares.extents[i];
    return NULL;
}

static Extent *spare_before(Extent extent)
{
    for (size_t i = spares.count; i--;)
        if (follows(extent, spares.extents[i]))
            return &spares.extents[i];
    return NULL;
}

/* Of equals it gives the newest, which is the likeliest to be in a cache. */
static Extent *smallest_spare(size_t at_least)
{
    Extent *best = NULL;
    for (Extent *spare = spares.extents; spare < spares.extents + spares.count; spare++)
        if (spare->size >= at_least && (!best || spare->size <= best->size))
            best = spare;
    return best;
}

static Extent *largest_spare(size_t at_least)
{
    Extent *best = NULL;
    for (Extent *spare = spares.extents; spare < spares.extents + spares.count; spare++)
        if (spare->size >= (best ? best->size : at_least))
            best = spare;
    return best;
}

/* It is empty if no spare will do. One that is too small is large enough to be remapped. */
static Extent take_spare(size_t size, bool is_growing)
{
    Extent extent = {0};
    pthread_mutex_lock(&spares.lock);
    Extent *spare = is_growing && size >= HUGE_PAGE ? NULL : smallest_spare(size);
    if (spare)
        extent = cut_spare(spare, cut_end, size);
    else if ((spare = largest_spare(HUGE_PAGE)))
        extent = cut_spare(spare, cut_start, size);
    note_use_of_spares();
    pthread_mutex_unlock(&spares.lock);
    return extent;
}

/* Grows an extent towards `size` from the spare that follows it, if that has `at_least` bytes. */
static void annex_spare(Extent *extent, size_t size, size_t at_least)
{
    pthread_mutex_lock(&spares.lock);
    Extent *spare = spare_after(*extent);
    if (spare && spare->size >= at_least)
        extent->size += cut_spare(spare, cut_start, size - extent->size).size;
    note_use_of_spares();
    pthread_mutex_unlock(&spares.lock);
}

/* Unmaps at least `size` bytes of the oldest spares, or all. Returns false if there were none. */
static bool drop_spares(size_t size)
{
    size_t dropped = 0;
    while (dropped < size) {
        Extent part = {0};
        pthread_mutex_lock(&spares.lock);
        if (spares.count) {
            Extent *oldest = &spares.extents[0];
            size_t wanted = size - dropped;
            size_t rest_of_huge_page = ((uintptr_t)end_of(*oldest) - wanted) % HUGE_PAGE;
            part = cut_spare(oldest, cut_end, wanted + rest_of_huge_page);
            spares.unused -= MIN(part.size, spares.unused);
        }
        pthread_mutex_unlock(&spares.lock);
        if (!part.size)
            break;
        unmap(part);
        dropped += part.size;
    }
    return dropped > 0;
}

static size_t spare_bytes_over(size_t allowed)
{
    size_t bytes = spares.bytes;
    return bytes - MIN(allowed, bytes);
}

static void keep_spare(Extent extent)
{
    if (!extent.size)
        return;
    ASAN_POISON_MEMORY_REGION(extent.start, extent.size);
    pthread_mutex_lock(&spares.lock);
    Extent *neighbour = spare_after(extent), evicted = {0};
    if (neighbour)
        extent.size += cut_spare(neighbour, cut_start, SIZE_MAX).size;
    if ((neighbour = spare_before(extent))) {
        Extent before = cut_spare(neighbour, cut_start, SIZE_MAX);
        extent.start = before.start;
        extent.size += before.size;
    }
    if (spares.count == SPARES_MAX)
        evicted = cut_spare(smallest_spare(0), cut_start, SIZE_MAX);
    spares.extents[spares.count++] = extent;
    spares.bytes += extent.size;
    pthread_mutex_unlock(&spares.lock);
    unmap(evicted);
    drop_spares(spare_bytes_over(MIN(limit / 4, SPARE_BYTES_MAX)));
}

/* Shelves. Small requests use their thread's, so they take no lock and stay in its cache. */

static bool is_small(size_t size)
{
    return size > 0 && size <= SMALL_EXTENT_MAX;
}

static Slot *own_slots(size_t size)
{
    static atomic_uint threads;
    static _Thread_local Shelf *shelf;
    if (!shelf)
        shelf = &shelves[threads++ % SHELVES];
    return shelf->slots[size / SMALLEST_PAGE - 1];
}

static bool put_on_shelf(Slot *slots, Extent extent)
{
    Extent *record = (Extent *)extent.start;
    ASAN_POISON_MEMORY_REGION(extent.start, extent.size);
    ASAN_UNPOISON_MEMORY_REGION(record, sizeof *record);
    *record = extent;
    for (size_t i = 0; i < SLOTS_FOR_A_SIZE; i++) {
        Extent *empty = NULL;
        if (!slots[i] && atomic_compare_exchange_strong(&slots[i], &empty, record))
            return true;
    }
    return false;
}

static bool take_from_shelf(Slot *slots, Extent *extent)
{
    Extent *record = NULL;
    for (size_t i = SLOTS_FOR_A_SIZE; i-- && !record;)
        if (slots[i])
            record = atomic_exchange(&slots[i], NULL);
    if (record)
        *extent = *record;
    return record != NULL;
}

static void clear_slots(Slot *slots)
{
    Extent extent;
    for (size_t i = 0; i < SLOTS_FOR_A_SIZE && take_from_shelf(slots, &extent); i++)
        keep_spare(extent);
}

static void clear_shelves(void)
{
    for (Shelf *shelf = shelves; shelf < shelves + SHELVES; shelf++)
        for (size_t i = 0; i < SMALL_SIZES; i++)
            clear_slots(shelf->slots[i]);
}

void pages_give_back(Extent extent)
{
    if (!is_small(extent.size) || !put_on_shelf(own_slots(extent.size), extent))
        keep_spare(extent);
}

void pages_trim(void)
{
    clear_shelves();
    pthread_mutex_lock(&spares.lock);
    size_t unused = spares.unused;
    pthread_mutex_unlock(&spares.lock);
    drop_spares(unused);
    pthread_mutex_lock(&spares.lock);
    spares.unused = spares.bytes;
    pthread_mutex_unlock(&spares.lock);
}

/* Fresh pages */

static void make_room(size_t size)
{
    size_t idle = spare_bytes_over(SPARE_BYTES_HARMLESS);
    drop_spares(MIN(size, idle));
    while (!add_within(&mapped, size, limit)) {
        if (drop_spares(MIN(size, HUGE_PAGE)))
            continue;
        /* The pages that are in the way lie on shelves, or another thread is unmapping them. */
        clear_shelves();
        sched_yield();
    }
}

/* What to map beyond an extent, so that it ends in a huge page. The surplus becomes a spare. */
static size_t surplus_for(const char *start, size_t size)
{
    size_t in_last_page = ((uintptr_t)start + size) % HUGE_PAGE;
    if (size >= HUGE_PAGE) /* For a few bytes, a huge page is not worth zeroing. */
        return in_last_page < WORTH_A_HUGE_PAGE / 4 ? 0 : HUGE_PAGE - in_last_page;
    return (mapped > WORTH_A_HUGE_PAGE ? HUGE_PAGE : MAX(size, WORTH_A_HUGE_PAGE / 2)) - size;
}

/* Brings an extent, which may be empty, up to `size`. */
static bool add_fresh_pages(Extent *extent, size_t size)
{
    make_room(size - extent->size);
    size_t surplus = surplus_for(extent->start, size);
    if (!add_within(&mapped, surplus, limit))
        surplus = 0;
    size_t whole = size + surplus;
    char *start = extent->size         ? remap(*extent, whole)
                  : whole >= HUGE_PAGE ? map_huge(whole, 0)
                                       : map_anywhere(whole);
    if (!start) {
        mapped -= whole - extent->size;
        return false;
    }
    *extent = (Extent){start, whole, ++mappings_made};
    pages_shrink(extent, size);
    return true;
}

Extent pages_take(size_t size, bool is_growing)
{
    Extent extent;
    if (is_small(size) && take_from_shelf(own_slots(size), &extent))
        return extent;
    extent = take_spare(size, is_growing);
    if (extent.size == size || add_fresh_pages(&extent, size))
        return extent;
    pages_give_back(extent);
    return (Extent){0};
}

bool pages_grow_in_place(Extent *extent, size_t size)
{
    annex_spare(extent, size, size - extent->size);
    return extent->size == size;
}

bool pages_grow(Extent *extent, size_t size)
{
    size_t old_size = extent->size;
    annex_spare(extent, size, 0);
    if (extent->size == size || add_fresh_pages(extent, size))
        return true;
    pages_shrink(extent, old_size);
    return false;
}

void pages_shrink(Extent *extent, size_t size)
{
    keep_spare(cut_end(extent, extent->size - size));
}
