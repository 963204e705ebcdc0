#include "server/runtime/memory.h"

#include "core/base/job.h"
#include "core/base/status.h"
#include "server/base/bounded.h"
#include "server/base/machine.h"
#include "server/base/sanitizer.h"

#include <malloc.h>
#include <string.h>

enum {
    SMALL_ACCOUNT = 512 << 10,
    RESERVE_MAX = 32 << 20,
};

static size_t budget;
static atomic_size_t charged, uploads, reservation;
static atomic_size_t guests_charged, guest_uploads; /* Only the first is a part of its namesake. */
static atomic_uint evictions;
static atomic_bool was_used; /* Since the last trim. */

void memory_init(size_t size)
{
    budget = size;
    pages_init(size);
#ifdef __GLIBC__
    /* Connections and libraries use malloc. This also fixes the size from which it maps a block. */
    mallopt(M_TRIM_THRESHOLD, 256 << 10);
    /* Each arena may keep that much unused, so parked threads must not get one each. */
    mallopt(M_ARENA_MAX, (int)(2 * machine_measure().cpus));
#endif
}

/* The books */

size_t memory_ceiling(void)
{
    return budget - MIN(budget / 16, RESERVE_MAX);
}

size_t memory_in_use(void)
{
    return charged;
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

static bool charge(Account *account, size_t size)
{
    size_t limit = limit_for(account, size);
    if (account->charged + size > MAX(limit, memory_ceiling())) {
        account->contended = false;
        return false;
    }
    if (add_to_account(account, size)) {
        if (add_within(&charged, size, limit))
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

/* Pages. They are charged before they are taken, and refunded after they are given back. */

static Extent acquire(Account *account, size_t size, bool is_growing)
{
    if (!charge(account, size))
        return (Extent){0};
    Extent extent = pages_take(size, is_growing);
    if (!extent.start) {
        refund(account, size);
        account->contended = false; /* The system refused, so it is no use to wait for others. */
    }
    return extent;
}

static void release(Account *account, Extent extent)
{
    if (!extent.size)
        return;
    pages_give_back(extent);
    refund(account, extent.size);
    if (!atomic_load_explicit(&was_used, memory_order_relaxed))
        was_used = true;
}

/* Blocks. A small one lies in the account's heap. A large one follows the record of its extent. */

static bool is_large(size_t size)
{
    return size > HEAP_BLOCK_MAX;
}

static size_t extent_size(size_t block_size)
{
    return pages_round_up(JOB_ALIGNMENT + block_size);
}

static Extent extent_of(void *block)
{
    return *(Extent *)((char *)block - JOB_ALIGNMENT);
}

static void *place_block(Extent extent, size_t size)
{
    if (!extent.start)
        return NULL;
    char *block = extent.start + JOB_ALIGNMENT;
    ASAN_POISON_MEMORY_REGION(extent.start, extent.size);
    ASAN_UNPOISON_MEMORY_REGION(extent.start, sizeof extent);
    ASAN_UNPOISON_MEMORY_REGION(block, size);
    *(Extent *)extent.start = extent;
    return block;
}

static void *allocate(Account *account, size_t size, bool is_growing)
{
    if (is_large(size))
        return place_block(acquire(account, extent_size(size), is_growing), size);
    void *block = heap_take(&account->heap, size);
    if (block)
        return block;
    Extent chunk = acquire(account, heap_chunk_size(&account->heap, size), false);
    if (!chunk.start)
        return NULL;
    heap_add_chunk(&account->heap, chunk);
    return heap_take(&account->heap, size);
}

static void *resize_by_copy(Account *account, void *block, size_t old_size, size_t new_size)
{
    void *moved = new_size ? allocate(account, new_size, block && new_size > old_size) : NULL;
    if (block && moved)
        memcpy(moved, block, MIN(old_size, new_size));
    if (block && (moved || !new_size))
        release(account,
                is_large(old_size) ? extent_of(block) : heap_give_back(&account->heap, block));
    return moved;
}

static void *resize_large(Account *account, void *block, size_t old_size, size_t new_size)
{
    Extent extent = extent_of(block);
    size_t held = extent.size, needed = extent_size(new_size);
    if (needed <= held) {
        pages_shrink(&extent, needed);
        refund(account, held - needed);
        return place_block(extent, new_size);
    }
    if (!charge(account, needed - held))
        return NULL;
    if (held >= HUGE_PAGE ? pages_grow(&extent, needed) : pages_grow_in_place(&extent, needed))
        return place_block(extent, new_size);
    refund(account, needed - held);
    return resize_by_copy(account, block, old_size, new_size);
}

void *memory_resize(Account *account, void *block, size_t old_size, size_t new_size)
{
    if (new_size > budget) {
        account->contended = false;
        return NULL;
    }
    if (is_large(old_size) && is_large(new_size))
        return resize_large(account, block, old_size, new_size);
    return resize_by_copy(account, block, old_size, new_size);
}

/* Uploads */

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

void memory_trim(void)
{
    pages_trim();
    if (atomic_exchange(&was_used, false))
        machine_trim_malloc();
}
