/*
 * One thread's part of a soup search.
 *
 * Nearly every object is one that was seen before. So objects are tallied by their cells as they
 * lie, and an apgcode, which tries every phase and orientation, is written once for each new shape.
 */
#pragma once

#include "core/life/analysis/analysis.h"
#include "core/life/analysis/apgcode.h"
#include "core/life/analysis/findings.h"
#include "core/life/analysis/soup.h"

/* What is the same for all soups. Threads only read it. */
typedef struct {
    SoupSeed seed;
    Rule rule;
    Kernel kernel;
    Symmetries symmetries;
    uint64_t horizon;
} SoupSetting;

/* A zeroed one is ready. */
typedef struct {
    Findings findings;
    KnownClusters known;
    Buffer shape;
    Buffer found; /* For each object of this soup, the index of its entry. */
} Searcher;

void searcher_free(Job *job, Searcher *searcher);

/*
 * Adds a soup to the findings, but does not rank a lifespan below `least_lifespan`. After a failure
 * nothing of this soup has been counted, and only the findings are of use.
 */
MUST_CHECK Status searcher_add_soup(Job *job, Searcher *searcher, const SoupSetting *setting,
                                    uint64_t soup, int64_t least_lifespan);
