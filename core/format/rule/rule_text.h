/* Rules as they are spelled: B3/S23, B2-a/S12, MAP..., HighLife, 345/2/4, with a grid such as
 * :T8,8. */
#pragma once

#include "core/format/states/rule_book.h"
#include "core/life/cells/surface.h"

typedef struct {
    Rule rule;
    Topology topology; /* TOPOLOGY_INFINITE without a suffix. */
    Rect grid;         /* With a suffix: the grid, in Golly's coordinates. */
    Joins joins;
    bool history; /* Spelled LifeHistory, so a file's cells have more than two states. */
} RuleSpec;

/* A misspelt rule is STATUS_INVALID; one of a family that Grove lacks, STATUS_UNSUPPORTED. */
MUST_CHECK Status rule_text_read(Job *job, Text text, RuleSpec *spec);
/* The same, but a name may be that of a table in the book, unless that is NULL. */
MUST_CHECK Status rule_text_read_in(Job *job, RuleBook *book, Text text, RuleSpec *spec);
/* Reads only `history` and, if wanted, the suffix: for a rule that another will replace. */
MUST_CHECK Status rule_text_read_replaced(Job *job, Text text, bool keep_grid, RuleSpec *spec);

enum { GRID_SIDE_MAX = 2000000000 }; /* Golly's */

/* A finite grid in Golly's coordinates. */
static inline Rect rule_text_grid(int64_t width, int64_t height)
{
    return (Rect){-(width / 2), -(height / 2), width, height};
}

typedef struct {
    char string[sizeof(Rule){0}.name + sizeof ":K*,*" + 4 * (size_t)DIGITS_MAX + 8];
} RuleText;
/* The canonical spelling. A finite grid adds a suffix, unless it has no cells: 0 means infinite. */
RuleText rule_text_write(const RuleSpec *spec);
