/* Rules as they are spelled: B3/S23, 23/3, B2-a/S12, MAP..., HighLife, with :Pw,h or :Tw,h. */
#pragma once

#include "core/base/geometry.h"
#include "core/base/job.h"
#include "core/life/rule.h"

typedef struct {
    Rule rule;
    Topology topology; /* TOPOLOGY_INFINITE without a suffix. */
    Rect grid;         /* With a suffix: the grid, in Golly's coordinates. */
    bool history;      /* Spelled LifeHistory, so a file's cells have more than two states. */
} RuleSpec;

/* A misspelt rule is STATUS_INVALID; one of a family that Grove lacks, STATUS_UNSUPPORTED. */
MUST_CHECK Status rule_text_read(Job *job, Text text, RuleSpec *spec);
/* Reads only `history` and, if wanted, the suffix: for a rule that another will replace. */
MUST_CHECK Status rule_text_read_replaced(Job *job, Text text, bool keep_grid, RuleSpec *spec);

/* A finite grid in Golly's coordinates. */
static inline Rect rule_text_grid(int64_t width, int64_t height)
{
    return (Rect){-(width / 2), -(height / 2), width, height};
}

typedef struct {
    char string[sizeof(Rule){0}.name + sizeof ":T," + DIGITS_MAX + DIGITS_MAX];
} RuleText;
/* The canonical spelling. A finite grid adds a suffix, unless it has no cells: 0 means infinite. */
RuleText rule_text_write(const RuleSpec *spec);
