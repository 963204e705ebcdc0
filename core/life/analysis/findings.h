/* What some soups gave. Findings add up in any order to the same sum. */
#pragma once

#include "core/base/key_table.h"

enum { LONGEST_SOUPS = 10 };

typedef struct {
    uint64_t soup;
    int64_t lifespan;
    Wide population;
} LongLived;

typedef struct {
    uint64_t count;
    uint64_t first; /* The least soup that it was counted in. */
    char apgcode[]; /* Empty for what is too large for one. */
} Tally;

static inline void tally_count(Tally *tally, uint64_t count, uint64_t soup)
{
    tally->first = tally->count > 0 ? MIN(tally->first, soup) : soup;
    tally->count += count;
}

/* Zeroed findings are empty. */
typedef struct {
    KeyTable tallies;
    LongLived longest[LONGEST_SOUPS]; /* The longest first, and the lower number in a tie. */
    size_t longest_count;
    uint64_t *unsettled;
    size_t unsettled_count, unsettled_capacity;
} Findings;

void findings_free(Job *job, Findings *findings);

/* Adds a last tally, at 0, under a key that has none. */
MUST_CHECK Status findings_add_tally(Job *job, Findings *findings, Text key, const char *apgcode);

/* Keeps the soup if it is among the longest lived. */
void findings_rank(Findings *findings, LongLived soup);
/* No shorter lifespan will be kept. */
int64_t findings_least_lifespan(const Findings *findings);

MUST_CHECK Status findings_add_unsettled(Job *job, Findings *findings, uint64_t soup);

/* The sum has one tally for each apgcode, whatever keys the part has. */
MUST_CHECK Status findings_add(Job *job, Findings *sum, const Findings *part);
