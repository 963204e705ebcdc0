/*
 * The pages that requests use. They come straight from the kernel, and never more than the limit
 * are mapped. So no order of allocating and freeing can make more than that resident.
 *
 * Fresh pages cost more than most of the work done in them, so freed ones are kept as spares.
 * A spare is split to fit the next block, and joins its neighbours again when that is freed. Most
 * blocks are cut from a spare's end. A large one that is growing takes the start of the largest,
 * and then grows into the rest: so a store that doubles runs in the pages of the last request's.
 * Spares count against the limit, and are unmapped when it is reached or when they lie unused.
 * Each thread also keeps a few small extents on a shelf, which the same two events clear.
 *
 * Any thread may call. Callers see to it that what they hold together stays within the limit.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    SMALL_EXTENT_MAX = 32 << 10, /* Extents up to this size are the quickest to take. */
    HUGE_PAGE = 2 << 20,
};

/* Whole pages in a row. */
typedef struct {
    char *start;
    size_t size;
    size_t mapping; /* Extents join only within a mapping, since mremap cannot move two at once. */
} Extent;

void pages_init(size_t size);

/* Sizes come from this. */
size_t pages_round_up(size_t size);

/* The start is NULL if the system refuses. */
Extent pages_take(size_t size, bool is_growing);
void pages_give_back(Extent extent);

/* Returns false, and changes nothing, unless a spare that follows the extent has the room. */
bool pages_grow_in_place(Extent *extent, size_t size);
/* Grows an extent of at least HUGE_PAGE without a copy. Returns false if the system refuses. */
bool pages_grow(Extent *extent, size_t size);
void pages_shrink(Extent *extent, size_t size);

/* Unmaps as many spare pages as have lain unused since the last call. */
void pages_trim(void);
