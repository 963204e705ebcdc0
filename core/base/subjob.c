#include "core/base/subjob.h"

#include <stdatomic.h>
#include <string.h>

/* A small block has the size of its class, a power of two. */
enum { LEAST_CLASS = 7, CLASSES = 17 };

typedef struct Spare Spare;
struct Spare {
    Spare *next;
};

typedef struct {
    _Alignas(JOB_ALIGNMENT) Job job; /* Aligned, so that no two subjobs share a cache line. */
    Subjobs *all;
    Spare *spares[CLASSES];
    Status status;
} Subjob;

struct Subjobs {
    Job *parent;
    size_t count;
    SubjobTask *task;
    void *argument;
    atomic_bool locked; /* Guards the parent. It is held only for one allocation. */
    atomic_bool ending;
    Subjob each[];
};

static void *resize_in_parent(Subjobs *all, void *block, size_t size)
{
    while (atomic_exchange_explicit(&all->locked, true, memory_order_acquire))
        while (atomic_load_explicit(&all->locked, memory_order_relaxed))
            continue;
    void *moved = size ? job_resize(all->parent, block, size, 1) : NULL;
    if (!size)
        job_free(all->parent, block);
    atomic_store_explicit(&all->locked, false, memory_order_release);
    return moved;
}

static unsigned class_of(size_t size)
{
    return size <= 1 << LEAST_CLASS ? LEAST_CLASS : 64 - (unsigned)__builtin_clzll(size - 1);
}

static void *take_block(Subjob *subjob, size_t size)
{
    unsigned size_class = class_of(size);
    if (size_class >= CLASSES)
        return resize_in_parent(subjob->all, NULL, size);
    Spare *spare = subjob->spares[size_class];
    if (!spare)
        return resize_in_parent(subjob->all, NULL, (size_t)1 << size_class);
    subjob->spares[size_class] = spare->next;
    return spare;
}

static void give_back(Subjob *subjob, void *block, size_t size)
{
    unsigned size_class = class_of(size);
    if (size_class >= CLASSES) {
        resize_in_parent(subjob->all, block, 0);
        return;
    }
    Spare *spare = block;
    spare->next = subjob->spares[size_class];
    subjob->spares[size_class] = spare;
}

static void *resize(void *context, void *block, size_t old_size, size_t new_size)
{
    Subjob *subjob = context;
    if (block && new_size) {
        if (MIN(class_of(old_size), class_of(new_size)) >= CLASSES)
            return resize_in_parent(subjob->all, block, new_size);
        if (class_of(old_size) == class_of(new_size))
            return block;
    }
    void *moved = new_size ? take_block(subjob, new_size) : NULL;
    if (block && moved)
        memcpy(moved, block, MIN(old_size, new_size));
    if (block && (moved || !new_size))
        give_back(subjob, block, old_size);
    return moved;
}

static bool should_stop(void *context)
{
    Subjobs *all = ((Subjob *)context)->all;
    Job *parent = all->parent;
    if (all->count == 1)
        return job_ask_host(parent) != STATUS_OK;
    if (!all->ending && parent->host->should_yield(parent->context))
        all->ending = true;
    return all->ending;
}

size_t subjobs_available(const Job *parent)
{
    size_t threads = parent->host->should_yield ? job_threads(parent) : 1;
    return MIN(threads, (size_t)SUBJOBS_MAX);
}

Status subjobs_create(Job *parent, size_t count, Subjobs **subjobs)
{
    static const JobHost host = {.resize = resize, .should_stop = should_stop};
    Subjobs *all = *subjobs = job_alloc_zeroed(parent, 1, sizeof *all + count * sizeof(Subjob));
    if (!all)
        return STATUS_NO_MEMORY;
    all->parent = parent;
    all->count = count;
    for (Subjob *subjob = all->each; subjob < all->each + count; subjob++) {
        subjob->all = all;
        job_init(&subjob->job, &host, subjob, parent->memory_limit - parent->memory_used);
        subjob->job.simd = parent->simd;
        subjob->job.memory_share = MIN(parent->memory_share, subjob->job.memory_limit) / count;
        subjob->job.poll_interval = parent->poll_interval;
    }
    return STATUS_OK;
}

static void return_spares(Subjobs *all)
{
    for (Subjob *subjob = all->each; subjob < all->each + all->count; subjob++)
        for (unsigned size_class = LEAST_CLASS; size_class < CLASSES; size_class++)
            while (subjob->spares[size_class])
                job_free(all->parent, take_block(subjob, (size_t)1 << size_class));
}

void subjobs_free(Subjobs *subjobs)
{
    if (!subjobs)
        return;
    return_spares(subjobs);
    job_free(subjobs->parent, subjobs);
}

Job *subjobs_get(Subjobs *subjobs, size_t index)
{
    return &subjobs->each[index].job;
}

static void run_one(void *argument, size_t index)
{
    Subjobs *all = argument;
    Subjob *subjob = &all->each[index];
    subjob->status = all->ending ? STATUS_STOPPED : all->task(&subjob->job, all->argument, index);
    if (subjob->status != STATUS_OK)
        all->ending = true;
}

Status subjobs_run(Subjobs *subjobs, SubjobTask *task, void *argument)
{
    subjobs->task = task;
    subjobs->argument = argument;
    subjobs->ending = false;
    job_parallel_for(subjobs->parent, subjobs->count, run_one, subjobs);
    return_spares(subjobs);
    for (const Subjob *subjob = subjobs->each; subjob < subjobs->each + subjobs->count; subjob++) {
        bool yielded = subjobs->count > 1 &&
                       (subjob->status == STATUS_STOPPED || subjob->status == STATUS_NO_MEMORY);
        if (subjob->status != STATUS_OK && !yielded) {
            subjobs->parent->error = subjob->job.error;
            return subjob->status;
        }
    }
    return job_ask_host(subjobs->parent);
}
