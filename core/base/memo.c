#include "core/base/memo.h"

#include <string.h>

enum { NO_KEY = 0, FIRST_SIZE = 64, WORK_AN_ENTRY = 50 };

struct MemoEntry {
    Wide value;
    uint32_t key; /* NO_KEY in a free entry. */
    unsigned variant;
};

/* The entry that holds the value, or the free one that would. */
static MemoEntry *entry_for(const Memo *memo, uint32_t key, unsigned variant)
{
    size_t place = (key + ((uint64_t)variant << 27)) * 0x9E3779B97F4A7C15 >> 32;
    for (;; place++) {
        MemoEntry *entry = &memo->entries[place & (memo->size - 1)];
        if (entry->key == NO_KEY || (entry->key == key && entry->variant == variant))
            return entry;
    }
}

bool memo_find(const Memo *memo, uint32_t key, unsigned variant, Wide *value)
{
    const MemoEntry *entry = memo->count ? entry_for(memo, key, variant) : NULL;
    if (!entry || entry->key == NO_KEY)
        return false;
    *value = entry->value;
    return true;
}

static Status refill(Job *job, const Memo *from, Memo *to)
{
    for (size_t done = 0; done < to->size; done += FIRST_SIZE) {
        memset(to->entries + done, 0, FIRST_SIZE * sizeof *to->entries);
        TRY(job_poll(job, FIRST_SIZE * 10));
    }
    for (size_t done = 0; done < from->size; done += FIRST_SIZE) {
        for (const MemoEntry *old = from->entries + done; old < from->entries + done + FIRST_SIZE;
             old++)
            if (old->key != NO_KEY)
                *entry_for(to, old->key, old->variant) = *old;
        TRY(job_poll(job, FIRST_SIZE * WORK_AN_ENTRY));
    }
    return STATUS_OK;
}

static Status grow(Job *job, Memo *memo)
{
    Memo larger = {.size = memo->size ? 2 * memo->size : FIRST_SIZE, .count = memo->count};
    larger.entries = job_alloc(job, larger.size, sizeof *larger.entries);
    if (!larger.entries)
        return STATUS_NO_MEMORY;
    Status status = refill(job, memo, &larger);
    job_free(job, status == STATUS_OK ? memo->entries : larger.entries);
    if (status == STATUS_OK)
        *memo = larger;
    return status;
}

Status memo_add(Job *job, Memo *memo, uint32_t key, unsigned variant, Wide value)
{
    if (memo->count >= memo->size - memo->size / 4)
        TRY(grow(job, memo));
    *entry_for(memo, key, variant) = (MemoEntry){value, key, variant};
    memo->count++;
    return job_poll(job, WORK_AN_ENTRY);
}

void memo_free(Job *job, Memo *memo)
{
    job_free(job, memo->entries);
    *memo = (Memo){0};
}
