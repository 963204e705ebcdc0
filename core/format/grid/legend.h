/*
 * A legend: what the numbers, characters and words of a grid mean.
 *
 * A digit is the number that it spells. An exact key beats a range, a range beats a number's own
 * cost, and `other` takes what is left. An empty field has a meaning only through the key `blank`.
 */
#pragma once

#include "core/base/key_table.h"
#include "core/oranges/terrain/terrain.h"

/* Made of bits, so that they go to a Terrain's planes without a branch. */
enum { CELL_IS_FRESH = 1, CELL_IS_ROTTEN = 2, CELL_IS_TARGET = 4, CELL_IS_KNOWN = 8 };
typedef enum {
    CELL_UNKNOWN, /* No key covers the value. */
    CELL_EMPTY = CELL_IS_KNOWN,
    CELL_FRESH = CELL_IS_KNOWN | CELL_IS_FRESH,
    CELL_ROTTEN = CELL_IS_KNOWN | CELL_IS_ROTTEN,
    CELL_TARGET = CELL_FRESH | CELL_IS_TARGET,
} CellKind;

typedef struct {
    CellKind kind;
    double cost;
} Meaning;

typedef struct {
    double low, high; /* Equal in an exact key. A character stands as its bytes. */
    Meaning meaning;
} LegendKey;

/* In order, and without overlaps. */
typedef struct {
    LegendKey *keys;
    size_t count, capacity;
} LegendKeys;

enum { LEGEND_KEYS_MAX = 4096, LEGEND_TABLED = 256 };

/* One of Grove's own. */
typedef struct {
    const char *list;     /* As for legend_add_list(). */
    const char *sentence; /* Says what a cell may be, in a refusal that has this cause: */
    Cause cause;
} BuiltInLegend;

typedef struct {
    LegendKeys numbers, ranges, characters;
    KeyTable words; /* In lower case, each with its Meaning. */
    Meaning other, blank;
    bool numbers_are_costs;
    bool states_cost; /* A value is a number, if only 1. */
    bool has_costs;   /* A cell may cost other than 1. */
    bool has_targets;
    const BuiltInLegend *built_in; /* Or NULL */
    /* From legend_finish(): whether no key names a number above 0, and the commonest answers. */
    bool only_costs;
    Meaning of_whole[LEGEND_TABLED], of_byte[LEGEND_TABLED];
} Legend;

/* Starts a legend that covers nothing, unless there is one already. */
MUST_CHECK Status legend_start(Job *job, Legend **legend);
/*
 * A key is a character, a number, `lo..hi`, a word, `blank` or `other`. A value is empty, fresh,
 * rotten, target or a cost. Refuses a key that is there already, and ranges that overlap.
 */
MUST_CHECK Status legend_add(Job *job, Legend *legend, Text key, Text value);
/* Adds a list such as `0:rotten,1..9:5,other:empty`. A comma, a colon or a space may be a key. */
MUST_CHECK Status legend_add_list(Job *job, Legend *legend, Text list);
/* Comes before any look-up. */
void legend_finish(Legend *legend);
/* Gives it finished. The caller frees it, also on failure. */
MUST_CHECK Status legend_build_in(Job *job, const BuiltInLegend *built_in, Legend **legend);
void legend_free(Job *job, Legend *legend);

Meaning legend_number(const Legend *legend, double number);
/* The same, and quick for costs and for small whole numbers. */
static inline Meaning legend_look_up(const Legend *legend, double number)
{
    bool is_plain_cost = legend->only_costs && number > 0 && number <= COST_MAX;
    if (is_plain_cost)
        return (Meaning){CELL_FRESH, number};
    bool is_tabled = number >= 0 && number < LEGEND_TABLED && number == (int)number;
    return is_tabled ? legend->of_whole[(int)number] : legend_number(legend, number);
}

/* 1,250 is a thousand and more to some, and little more than one to others. */
bool may_be_thousands(Text word);
/* The meaning of a field: a number, one character, or a word. */
Meaning legend_word(const Legend *legend, Text word);
/* Whether a key of its own names this character, which is no digit. */
bool legend_names(const Legend *legend, Text character);
/* Whether the number's key covers no single digit, as 255 or 10..20 does. */
bool legend_names_several_digits(const Legend *legend, double number);
/* Whether it is a letter or a word of the user's that only `other` covers, so may be a name too. */
bool legend_leaves_to_other(const Legend *legend, Text word);

/* Whether # or %, which else open a comment, may be a cell. The legend may be NULL. */
static inline bool legend_has_comment_marks(const Legend *legend)
{
    return legend && (legend->of_byte['#'].kind || legend->of_byte['%'].kind);
}

/* Whether the text holds one of these separators that no key names as a cell. */
bool legend_sees_separator(const Legend *legend, Text text, const char *separators);

static inline bool legend_has_keys(const Legend *legend)
{
    return legend->numbers.count || legend->ranges.count || legend->characters.count ||
           legend->words.count || legend->other.kind || legend->blank.kind;
}

/* Whether both have the same keys, with the same meanings. */
bool legend_has_same_keys(const Legend *a, const Legend *b);

/* Says why a word has no meaning. */
Status legend_refuse(Job *job, const Legend *legend, Text word, Position at);
