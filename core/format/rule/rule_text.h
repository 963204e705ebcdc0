/* A rule as text, such as B3/S23, HighLife or 345/2/4, with a grid suffix such as :T8,8. */
#pragma once

#include "core/format/rule/rule_book.h"
#include "core/life/cells/surface.h"

typedef struct {
    Rule rule;
    Surface surface; /* The infinite plane, or the suffix's grid in Golly's coordinates. */
} RuleSpec;

/* A rule without a suffix. */
static inline RuleSpec rule_spec_on_plane(const Rule *rule)
{
    return (RuleSpec){.rule = *rule, .surface.topology = TOPOLOGY_INFINITE};
}

/* A misspelt rule is STATUS_INVALID; one of a family that Grove lacks, STATUS_UNSUPPORTED. */
MUST_CHECK Status rule_text_read(Job *job, Text text, RuleSpec *spec);
/* The same, but a name may be that of a table in the book, unless that is NULL. */
MUST_CHECK Status rule_text_read_in(Job *job, const RuleBook *book, Text text, RuleSpec *spec);
/*
 * For a rule that another will replace. It reads the suffix only if `keep_grid`, and the rule only
 * if that is of History or Super. Any other text gives B3/S23.
 */
MUST_CHECK Status rule_text_read_replaced(Job *job, Text text, bool keep_grid, RuleSpec *spec);

/* The Life-like rule that a History or Super rule adds its marks to. Any other stays as it is. */
Rule rule_without_marks(const Rule *rule);

/* What stands before the suffix. */
Text rule_text_without_grid(Text text);

enum { GRID_SIDE_MAX = 2000000000 }; /* As in Golly. */

/* A finite grid in Golly's coordinates. */
static inline Rect rule_text_grid(int64_t width, int64_t height)
{
    return (Rect){-(width / 2), -(height / 2), width, height};
}

typedef struct {
    char string[sizeof(Rule){0}.name + sizeof ":K*,*" + 4 * (size_t)DIGITS_MAX + 8];
} RuleText;
/* The canonical spelling. A grid without cells gets no suffix, where a side of 0 means endless. */
RuleText rule_text_write(const RuleSpec *spec);
/* Spells the table of an isotropic Life-like rule in Hensel's notation, whatever its name is. */
RuleText rule_text_of_table(const Rule *rule);
