/*
 * What /life, /life/frames and /life/analyze all read: the cells, their rule, their grid, and a
 * number of generations.
 *
 * Options come in any order, so they are first stored as given. Then they are settled in the order
 * in which they depend on each other: the rule (life_input.c), the cells under that rule
 * (life_cells.c), and the grid that the cells lie in (life_grid.c).
 */
#pragma once

#include "core/format/pattern/pattern_file.h"
#include "server/api/grid_value.h"
#include "server/base/json_writer.h"

typedef enum { INPUT_NONE, INPUT_BOARD, INPUT_CELLS, INPUT_PATTERN, INPUT_PARTS } InputForm;

/* What becomes of the rule that a pattern file names. */
typedef enum {
    FILE_RULE_REPLACE, /* `rule` replaces it, and keeps the file's grid unless it has a suffix. */
    FILE_RULE_PREFER,  /* It wins, so the request's rule is only for a file that names none. */
    FILE_RULE_IGNORE,  /* The file's rule, grid and table are all left out. */
} FileRule;

/* The members that only a reply has. A reply of /life may be posted back, to continue its run. */
typedef struct {
    Wide generation, population;
    Wide listed; /* The sum of `states`. */
    Rect bounds, extent;
    unsigned background;
    bool has_generation, has_population, has_states, has_bounds, has_extent, has_background;
} LifeEcho;

/* The options as they were given. They are of no use once the request has been read. */
typedef struct {
    /* The cells, in the member for their InputForm. They are read once the rule is known. */
    GivenGrid board; /* Its `titles` also serve for a pattern file. */
    KeptValue cells;
    GivenText file;
    Text parts;
    bool cells_are_body; /* The board or the file is the whole body. */

    Word rule_text; /* It is read last, because it may name a table that is still to come. */
    FileRule file_rule;
    Topology topology;
    Point origin, size;
    bool has_rule, has_topology, has_origin, has_size, centers, keeps_comments;
    LifeEcho echo;
    Buffer transcoded;

    /* What one step of the settling hands to the next. */
    RuleSpec rule;
    GridReading board_cells;
} LifeGiven;

typedef struct {
    Pattern pattern;
    uint64_t generations;
    InputForm form;
    PatternFormat format; /* Of INPUT_PATTERN. */
    Rect board_place;     /* Of INPUT_BOARD, unless a suffix placed it. */
    bool has_suffix;      /* The grid comes from the rule's suffix, as in B3/S23:T64,64. */
    RuleBook book;        /* The rule may borrow from it. */
    Buffer comments;      /* The pattern borrows them. */
    LifeGiven given;
} LifeInput;

/* Read into a LifeInput. A route also needs grid_table, for `given.board`. */
extern const OptionTable life_input_table;

/*
 * The route's offsets count from `input`, so that must be the first member of the struct that holds
 * the route's other options. On success the caller frees the input.
 */
MUST_CHECK Status life_input_read(Job *job, const Request *request, const RouteOptions route[],
                                  uint64_t default_generations, LifeInput *input);
void life_input_free(Job *job, LifeInput *input);

/* Under History or Super, keeps only the live cells, under the plain rule. */
MUST_CHECK Status life_input_drop_marks(Job *job, LifeInput *input);

/* Writes the members `rule` and `topology`. */
MUST_CHECK Status life_write_rule_and_topology(Writer *writer, const LifeInput *input);

/* Sets the job's progress to count from the pattern's generation to the last one asked for. */
static inline void life_input_count_progress(Job *job, const LifeInput *input)
{
    Wide generation = input->pattern.generation;
    job->progress = (Progress){PROGRESS_RUN, generation, generation + input->generations};
}

/* The rest is only for the three files that settle an input. */

/* life_input.c: the rule as it is run, in canonical spelling. */
RuleText life_input_rule(const LifeInput *input);
/* Holds the titles above a board or a file against the route's options, once those are settled. */
MUST_CHECK Status life_input_check_titles(Job *job, const RouteOptions route[], LifeInput *input);

/* life_cells.c: whether a raw body is meant as `pattern` would be, rather than as a board. */
bool life_cells_text_is_pattern(Text text);
/* For FILE_RULE_PREFER: if the file names a rule, drops what the request says against that. */
MUST_CHECK Status life_cells_prefer_file_rule(Job *job, LifeInput *input);
/* Puts the table that `rule` names into the book, if the pattern of one of `parts` holds it. */
MUST_CHECK Status life_cells_take_table_of_parts(Job *job, LifeInput *input);
/*
 * Gives the pattern its rule, its cells, and the grid of a suffix. A board's cells wait in
 * `given.board_cells` instead, since their place depends on the grid.
 */
MUST_CHECK Status life_cells_read(Job *job, LifeInput *input);

/* life_grid.c: gives the pattern its grid, and places the cells in it. */
MUST_CHECK Status life_grid_settle(Job *job, LifeInput *input);
