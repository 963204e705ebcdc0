/* A hash table from keys of any bytes to values of any size. Entries are numbered as they come. */
#pragma once

#include "core/base/buffer.h"

#define NO_ENTRY SIZE_MAX

typedef struct KeyEntry KeyEntry;

/* A zeroed one is empty. */
typedef struct {
    KeyEntry *entries;
    size_t count, capacity;
    size_t *slots;     /* An entry's number plus one, or 0. */
    size_t slot_count; /* A power of two, or 0. */
    Buffer bytes;      /* The keys and the values. */
} KeyTable;

void key_table_free(Job *job, KeyTable *table);

/* The number of the key's entry, or NO_ENTRY. */
size_t key_table_find(const KeyTable *table, Text key);

/* Adds a last entry for a key that has none, with a zeroed value. A failure adds nothing. */
MUST_CHECK Status key_table_add(Job *job, KeyTable *table, Text key, size_t value_size);

Text key_table_key(const KeyTable *table, size_t entry);

/* An entry's value. It is aligned for 64-bit words, and may move when an entry is added. */
void *key_table_value(const KeyTable *table, size_t entry);
