#include "core/base/key_table.h"

#include "core/base/fnv.h"

enum { LEAST_SLOTS = 64, WORK_PER_ENTRY = 10 };

struct KeyEntry {
    size_t start, key_length; /* The value follows the key, at the next whole word. */
    uint64_t hash;
};

void key_table_free(Job *job, KeyTable *table)
{
    job_free(job, table->entries);
    job_free(job, table->slots);
    buffer_free(job, &table->bytes);
    *table = (KeyTable){0};
}

/* FNV's high bits are the better mixed. */
static uint64_t hash_of(Text key)
{
    uint64_t hash = fnv_add(FNV_START, key);
    return hash ^ hash >> 32;
}

size_t key_table_find(const KeyTable *table, Text key)
{
    if (table->count == 0)
        return NO_ENTRY;
    uint64_t hash = hash_of(key);
    size_t mask = table->slot_count - 1;
    for (size_t slot = hash & mask; table->slots[slot]; slot = (slot + 1) & mask) {
        const KeyEntry *entry = &table->entries[table->slots[slot] - 1];
        if (entry->hash == hash && entry->key_length == key.length &&
            memcmp(table->bytes.bytes + entry->start, key.bytes, key.length) == 0)
            return table->slots[slot] - 1;
    }
    return NO_ENTRY;
}

static void take_slot(KeyTable *table, size_t entry)
{
    size_t mask = table->slot_count - 1, slot = table->entries[entry].hash & mask;
    while (table->slots[slot])
        slot = (slot + 1) & mask;
    table->slots[slot] = entry + 1;
}

static Status make_room(Job *job, KeyTable *table)
{
    KeyEntry *entries =
        job_grow(job, table->entries, &table->capacity, table->count + 1, sizeof *entries);
    if (!entries)
        return STATUS_NO_MEMORY;
    table->entries = entries;
    if (2 * table->count < table->slot_count)
        return STATUS_OK;

    size_t slot_count = MAX(2 * table->slot_count, (size_t)LEAST_SLOTS);
    size_t *slots = job_alloc_zeroed(job, slot_count, sizeof *slots);
    if (!slots)
        return STATUS_NO_MEMORY;
    job_free(job, table->slots);
    table->slots = slots;
    table->slot_count = slot_count;
    for (size_t entry = 0; entry < table->count; entry++)
        take_slot(table, entry);
    return job_poll(job, WORK_PER_ENTRY * table->count);
}

static size_t in_whole_words(size_t size)
{
    return (size + sizeof(uint64_t) - 1) / sizeof(uint64_t) * sizeof(uint64_t);
}

Status key_table_add(Job *job, KeyTable *table, Text key, size_t value_size)
{
    TRY(make_room(job, table));
    size_t size = in_whole_words(key.length) + in_whole_words(value_size);
    TRY(buffer_reserve(job, &table->bytes, size));
    memset(buffer_end(&table->bytes), 0, size);
    memcpy(buffer_end(&table->bytes), key.bytes, key.length);
    table->entries[table->count] = (KeyEntry){table->bytes.length, key.length, hash_of(key)};
    table->bytes.length += size;
    take_slot(table, table->count++);
    return STATUS_OK;
}

Text key_table_key(const KeyTable *table, size_t entry)
{
    return (Text){table->bytes.bytes + table->entries[entry].start,
                  table->entries[entry].key_length};
}

void *key_table_value(const KeyTable *table, size_t entry)
{
    const KeyEntry *place = &table->entries[entry];
    return table->bytes.bytes + place->start + in_whole_words(place->key_length);
}
