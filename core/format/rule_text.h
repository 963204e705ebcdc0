/* Rules as they are spelled: B3/S23, 23/3, B2-a/S12, MAP..., HighLife, with :Pw,h or :Tw,h. */
#pragma once

#include "core/base/geometry.h"
#include "core/base/job.h"
#include "core/life/rule.h"

typedef struct {
    Rule rule;
    Topology topology; /* TOPOLOGY_INFINITE without a suffix. */
    Rect grid;         /* With a suffix: the grid, in Golly's coordinates. */
} RuleSpec;

/* A misspelt rule is STATUS_INVALID; one of a family that Grove lacks, STATUS_UNSUPPORTED. */
MUST_CHECK Status rule_text_read(Job *job, Text text, RuleSpec *spec);

typedef struct {
    char string[sizeof(Rule){0}.name + sizeof ":T," + DIGITS_MAX + DIGITS_MAX];
} RuleText;
/* The canonical spelling, with a suffix if the topology is finite. */
RuleText rule_text_write(const RuleSpec *spec);
