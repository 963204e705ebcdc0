/* What the three Life routes take in common: the cells, their rule and grid, and a count. */
#pragma once

#include "core/format/pattern/pattern_file.h"
#include "server/api/grid_value.h"
#include "server/api/life/life_echo.h"
#include "server/api/life/life_states.h"
#include "server/api/options.h"
#include "server/base/json_writer.h"

typedef enum { INPUT_NONE, INPUT_BOARD, INPUT_CELLS, INPUT_PATTERN, INPUT_PARTS } InputForm;

/* What becomes of the rule that a pattern file names. */
typedef enum {
    FILE_RULE_REPLACE, /* `rule` replaces it, and keeps the file's grid unless it has a suffix. */
    FILE_RULE_PREFER,  /* It wins, so the request's rule is only for a file that names none. */
    FILE_RULE_IGNORE,  /* The file's rule, grid and table are all left out. */
} FileRule;

/* The options as they come, in any order. They are of no use once the request has been read. */
typedef struct {
    Text file; /* Read last, because the rule bears on it. */
    bool file_is_body;
    Text parts; /* Likewise. */
    Buffer file_storage, transcoded;
    GivenGrid board; /* Its titles also get those of a pattern file. */
    GridReading board_cells;
    KeptValue cells;
    Word rule_text; /* Read late, because it may name a table that is still to come. */
    RuleSpec rule;
    FileRule file_rule;
    bool centers;
    Topology topology;
    Point origin, size;
    bool has_rule, has_topology, has_origin, has_size, keeps_comments;
    LifeEcho echo;
} LifeGiven;

typedef struct {
    Pattern pattern;
    uint64_t generations;
    InputForm form;
    PatternFormat format; /* Of INPUT_PATTERN. */
    Rect board_place;     /* Of INPUT_BOARD without a suffix. */
    bool has_suffix;      /* The grid comes from the rule, not from the board. */
    RuleBook book;        /* The rule may borrow from it. */
    Buffer comments;      /* The pattern borrows them. */
    LifeGiven given;
} LifeInput;

/* Read into a LifeInput. The second is for the routes that write files. */
extern const Option life_input_options[], life_comment_options[];

/* The first tables of every Life route. */
#define LIFE_INPUT_TABLES                                                    \
    {life_input_options, 0, sizeof(LifeInput)},                              \
        {grid_options, offsetof(LifeInput, given.board), sizeof(GivenGrid)}, \
    {                                                                        \
        life_echo_options, offsetof(LifeInput, given.echo), sizeof(LifeEcho) \
    }

/*
 * Reads the request by the route's tables, whose offsets count from `input`: so that is the first
 * member of a struct with the route's other options. On success the caller frees the input.
 */
MUST_CHECK Status life_input_read(Job *job, const Request *request, const OptionTable tables[],
                                  uint64_t default_generations, LifeInput *input);
void life_input_free(Job *job, LifeInput *input);

/* Writes the members `rule` and `topology`. */
MUST_CHECK Status life_write_rule_and_topology(Writer *writer, const LifeInput *input);

/* Has the job count the generations from the pattern's own to the last one asked for. */
static inline void life_input_count_progress(Job *job, const LifeInput *input)
{
    Wide generation = input->pattern.generation;
    job->progress = (Progress){PROGRESS_RUN, generation, generation + input->generations};
}

/* The rule as run, in canonical spelling. */
RuleText life_input_rule(const LifeInput *input);
