#include "server/runtime/heap.h"

#include "core/base/job.h"
#include "server/base/sanitizer.h"

#include <stdint.h>

/* A chunk is its Extent, then blocks that each follow their tag, and last a tag of size 0. */
struct Tag {
    uint32_t size;        /* From this tag to the next. */
    uint32_t size_before; /* 0 for the first of a chunk. */
    bool is_free;
    Tag *previous, *next; /* In its list, while it is free. */
};

enum {
    FIRST_TAG = JOB_ALIGNMENT - sizeof(Tag),
    CHUNK_OVERHEAD = FIRST_TAG + sizeof(Tag),
    CHUNK_MAX = HUGE_PAGE / 2 - CHUNK_OVERHEAD,
};

_Static_assert(sizeof(Extent) <= FIRST_TAG, "A chunk's extent fits before its first tag.");
_Static_assert(CHUNK_MAX < JOB_ALIGNMENT << HEAP_LISTS, "Every size has a list.");

static size_t size_with_tag(size_t size)
{
    return (size + sizeof(Tag) + JOB_ALIGNMENT - 1) / JOB_ALIGNMENT * JOB_ALIGNMENT;
}

static unsigned list_for(size_t size)
{
    return 63 - (unsigned)__builtin_clzll(size / JOB_ALIGNMENT);
}

static Tag *tag_after(Tag *tag)
{
    return (Tag *)((char *)tag + tag->size);
}

static Tag *tag_before(Tag *tag)
{
    return (Tag *)((char *)tag - tag->size_before);
}

static Tag *new_tag(void *place)
{
    Tag *tag = place;
    ASAN_UNPOISON_MEMORY_REGION(tag, sizeof *tag);
    *tag = (Tag){0};
    return tag;
}

static void set_size(Tag *tag, size_t size)
{
    tag->size = (uint32_t)size;
    tag_after(tag)->size_before = tag->size;
}

static void add_to_list(Heap *heap, Tag *tag)
{
    Tag **list = &heap->free[list_for(tag->size)];
    tag->is_free = true;
    tag->previous = NULL;
    tag->next = *list;
    if (tag->next)
        tag->next->previous = tag;
    *list = tag;
}

static void remove_from_list(Heap *heap, Tag *tag)
{
    tag->is_free = false;
    if (tag->previous)
        tag->previous->next = tag->next;
    else
        heap->free[list_for(tag->size)] = tag->next;
    if (tag->next)
        tag->next->previous = tag->previous;
}

/* It looks only at the head of each list, so its time is bounded. */
static Tag *find_free(const Heap *heap, size_t size)
{
    for (unsigned list = list_for(size); list < HEAP_LISTS; list++)
        if (heap->free[list] && heap->free[list]->size >= size)
            return heap->free[list];
    return NULL;
}

void *heap_take(Heap *heap, size_t size)
{
    size_t needed = size_with_tag(size);
    Tag *tag = find_free(heap, needed);
    if (!tag)
        return NULL;
    remove_from_list(heap, tag);
    if (tag->size > needed) {
        Tag *rest = new_tag((char *)tag + needed);
        set_size(rest, tag->size - needed);
        set_size(tag, needed);
        add_to_list(heap, rest);
    }
    ASAN_UNPOISON_MEMORY_REGION(tag + 1, size);
    return tag + 1;
}

/*
 * Chunks grow with the heap, so that there are few, and little of the last one is idle. The first
 * may be one page, since thousands of requests may each hold a few bytes while their clients are
 * slow. Blocks come in runs of one size, such as tiles, so a chunk holds a whole number of the
 * block that asks.
 */
size_t heap_chunk_size(const Heap *heap, size_t size)
{
    size_t while_small = MIN(heap->size / 4, SMALL_EXTENT_MAX - CHUNK_OVERHEAD);
    size_t room = MAX(while_small, MIN(heap->size / 16, CHUNK_MAX)), needed = size_with_tag(size);
    return pages_round_up(MAX(room / needed, 1) * needed + CHUNK_OVERHEAD);
}

void heap_add_chunk(Heap *heap, Extent chunk)
{
    ASAN_POISON_MEMORY_REGION(chunk.start, chunk.size);
    ASAN_UNPOISON_MEMORY_REGION(chunk.start, sizeof chunk);
    *(Extent *)chunk.start = chunk;
    Tag *first = new_tag(chunk.start + FIRST_TAG);
    new_tag(chunk.start + chunk.size - sizeof(Tag));
    set_size(first, chunk.size - CHUNK_OVERHEAD);
    add_to_list(heap, first);
    heap->size += chunk.size;
}

static void merge_with_next(Tag *tag)
{
    Tag *next = tag_after(tag);
    set_size(tag, tag->size + next->size);
    ASAN_POISON_MEMORY_REGION(next, sizeof *next);
}

Extent heap_give_back(Heap *heap, void *block)
{
    Tag *tag = (Tag *)block - 1;
    ASAN_POISON_MEMORY_REGION(block, tag->size - sizeof *tag);
    if (tag_after(tag)->is_free) {
        remove_from_list(heap, tag_after(tag));
        merge_with_next(tag);
    }
    if (tag->size_before && tag_before(tag)->is_free) {
        tag = tag_before(tag);
        remove_from_list(heap, tag);
        merge_with_next(tag);
    }
    if (tag->size_before || tag_after(tag)->size) {
        add_to_list(heap, tag);
        return (Extent){0};
    }
    Extent chunk = *(Extent *)((char *)tag - FIRST_TAG);
    heap->size -= chunk.size;
    return chunk;
}
