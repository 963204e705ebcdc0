/* What the three Life routes take in common: the cells, their rule and grid, and a count. */
#pragma once

#include "core/format/pattern/pattern_file.h"
#include "server/api/options.h"

typedef enum { INPUT_NONE, INPUT_BOARD, INPUT_CELLS, INPUT_PATTERN } InputForm;

typedef struct {
    Pattern pattern;
    uint64_t generations;
    InputForm form;
    PatternFormat format; /* Of INPUT_PATTERN. */
    Rect board_place;     /* Of INPUT_BOARD without a suffix. */
    bool has_suffix;      /* The grid comes from the rule, not from the board. */
} LifeInput;

/*
 * Reads the request, with up to two tables of the route's own options. On success the caller
 * frees input->pattern.
 */
MUST_CHECK Status life_input_read(Job *job, const Request *request, uint64_t default_generations,
                                  const OptionTable more[], size_t more_count, LifeInput *input);

/* The rule as run, in canonical spelling. */
RuleText life_input_rule(const LifeInput *input);
