/*
 * The one budget that all requests share, and the allocator that spends it.
 *
 * A request is charged for pages (pages.h), and not for the bytes that it asked for: a large block
 * has pages of its own, and small ones share the chunks of the request's heap (heap.h). So whatever
 * is resident for a request is in the budget, in any order of allocating and freeing.
 *
 * Two rules keep requests from starving each other. The last part of the budget is open only to
 * small requests, and large uploads together may take only half, so that work can finish.
 *
 * Guests together hold at most half of the budget, and their large uploads half of that. They have
 * no part in the small requests' reserve or in the others' half for uploads, and they are evicted
 * when another caller needs what they hold.
 */
#pragma once

#include "server/runtime/heap.h"

#include <stdbool.h>
#include <stddef.h>

/* What one request holds. One thread uses it at a time. */
typedef struct {
    bool is_guest;
    size_t charged;
    size_t upload;   /* Its claim on the half of the budget that uploads share. */
    bool contended;  /* Its last allocation failed only because of other requests. */
    size_t wanted;   /* What it would have held with that allocation. */
    size_t reserved; /* As given to memory_reserve(). */
    Heap heap;
} Account;

void memory_init(size_t size);

/* As JobHost.resize. */
void *memory_resize(Account *account, void *block, size_t old_size, size_t new_size);

/* Sets the account's claim on the uploads' half. Lowering it always works. */
bool memory_claim_upload(Account *account, size_t size);
/* Whether a claim this large would still leave most of the uploads' half to others. */
bool memory_is_ample_for_upload(const Account *account, size_t size);

/*
 * Holds back memory from others until this account can hold `total`. A total of 0 ends that. Only
 * one account may have a reservation at a time.
 */
void memory_reserve(Account *account, size_t total);

/*
 * Counts an eviction if this account cannot hold `total` now, but could without the guests. The
 * front end must then end each guest's request that began before it.
 */
void memory_evict_guests(const Account *account, size_t total);
unsigned memory_evictions(void);

/* The most that one request may hold, and the most that this one could hold just now. */
size_t memory_ceiling(void);
size_t memory_available(const Account *account);

/* What requests hold, without the spares. */
size_t memory_in_use(void);

/* Call it every second or so: it gives the system back what has lain unused since the last call. */
void memory_trim(void);
