/* A search of numbered soups: the sum of their analyses, whatever threads it runs on. */
#pragma once

#include "core/life/analysis/findings.h"
#include "core/life/rule/rule.h"

#define SOUP_NUMBER_MAX INT64_C(1000000000000000000)

typedef struct {
    Text seed;
    uint64_t first, count; /* Each is at most SOUP_NUMBER_MAX. */
    const Rule *rule;
    uint64_t horizon;
} SoupSearch;

typedef struct {
    const char *apgcode; /* NULL for all that are too large for one. */
    uint64_t count, first;
} SoupObject;

typedef struct {
    SoupObject *census; /* Commonest first, and then by apgcode. It points into the findings. */
    size_t census_count;
    Findings findings; /* The unsettled soups are in order. */
} SoupReport;

/* Refuses a rule that cannot be analysed on the plane. A failure leaves the report empty. */
MUST_CHECK Status soup_search_run(Job *job, SoupSearch search, SoupReport *report);
void soup_report_free(Job *job, SoupReport *report);
