/*
 * Random grids, often with whole rows and columns of walls, blanks and no-data at their edges, are
 * written in every form and read under every kind of legend and rule. Each must come back the same
 * or be refused, and a plain one must not be refused.
 */
#include "server/api/grid_value.h"
#include "tests/support/random.h"
#include "tests/support/terrain_text.h"
#include "tests/support/test_job.h"

#include <stdlib.h>

enum { SIDE_MAX = 70, ROUNDS = 150 };

/* What a cell must be read as: one of these, or else a cost or a state. */
enum { EMPTY = -1, ROTTEN = -2, TARGET = -3 };

typedef struct {
    const char *spelling;
    double meaning;
} Cell;

typedef enum {
    CHARACTERS = 1, /* Each cell is one character. */
    NUMBERS = 2,    /* Each is a value in JSON. */
    SPACES = 4,     /* A cell may hold a space. */
    BLANKS = 8,     /* A cell may be an empty field. */
    OTHER = 16,     /* The legend has `other`. */
    WORDS = 32,     /* It covers letters or words with it. */
    HASHES = 64,    /* A cell may be #, which opens a comment in code. */
} VocabularyTrait;

typedef struct {
    GridKind kind;
    unsigned states;
    const char *legend;
    bool costs;
    unsigned traits;
    Cell cells[6]; /* Edges are made of the first two. */
} Vocabulary;

#define LIFE(states) GRID_OF_LIFE, states, NULL, false
#define ORANGES(legend, costs) GRID_OF_ORANGES, 0, legend, costs

/* clang-format off */
static const Vocabulary vocabularies[] = {
    {LIFE(2), CHARACTERS | NUMBERS, {{"0", EMPTY}, {"1", 1}}},
    {LIFE(2), 0, {{"False", EMPTY}, {"TRUE", 1}}},
    {LIFE(2), CHARACTERS | HASHES, {{"#", 1}, {".", EMPTY}}},
    {LIFE(2), CHARACTERS, {{".", EMPTY}, {"O", 1}, {"*", 1}}},
    {LIFE(4), CHARACTERS | NUMBERS, {{"0", 0}, {"3", 3}, {"1", 1}, {"2", 2}}},
    {LIFE(4), CHARACTERS, {{".", 0}, {"X", 1}}},
    {LIFE(256), NUMBERS, {{"0", 0}, {"255", 255}, {"1", 1}, {"2", 2}, {"17", 17}, {"3.0", 3}}},
    {ORANGES(NULL, false), CHARACTERS | NUMBERS, {{"0", EMPTY}, {"1", 1}, {"2", ROTTEN}}},
    {ORANGES(NULL, false), NUMBERS, {{"false", EMPTY}, {"true", 1}, {"2.0", ROTTEN}}},
    {ORANGES(NULL, false), CHARACTERS | HASHES,
     {{"#", EMPTY}, {".", 1}, {"S", ROTTEN}, {"E", TARGET}}},
    {ORANGES(NULL, true), CHARACTERS | NUMBERS, {{"0", 0}, {"9", 9}, {"1", 1}, {"2", 2}, {"3", 3}}},
    {ORANGES(NULL, true), 0,
     {{"inf", EMPTY}, {"NaN", EMPTY}, {"NA", EMPTY}, {"-Infinity", EMPTY}, {"2.5", 2.5}, {"4", 4}}},
    {ORANGES("-1:empty", true), NUMBERS, {{"-1", EMPTY}, {"null", EMPTY}, {"0.25", .25}, {"7", 7}}},
    {ORANGES("blank:empty", true), BLANKS, {{"", EMPTY}, {"nan", EMPTY}, {"1.5", 1.5}, {"3", 3}}},
    {ORANGES("W:empty,~:5,@:rotten,.:1", false), CHARACTERS,
     {{"W", EMPTY}, {"~", 5}, {"@", ROTTEN}, {".", 1}}},
    {ORANGES("#:empty, :fresh,S:rotten", false), CHARACTERS | SPACES | HASHES,
     {{"#", EMPTY}, {" ", 1}, {"S", ROTTEN}}},
    {ORANGES("#:empty,S:rotten,other:fresh", false), CHARACTERS | SPACES | HASHES | OTHER,
     {{"#", EMPTY}, {" ", 1}, {"S", ROTTEN}}},
    {ORANGES("@:rotten,.:1,other:empty", false), CHARACTERS | OTHER | WORDS,
     {{"W", EMPTY}, {"T", EMPTY}, {".", 1}, {"@", ROTTEN}}},
    {ORANGES("0:empty,other:fresh", false), NUMBERS | OTHER, {{"0", EMPTY}, {"-1", 1}, {"42", 1}}},
    {ORANGES("wall:empty,deep water:9,grass:1", false), SPACES,
     {{"wall", EMPTY}, {"deep water", 9}, {"Grass", 1}}},
    {ORANGES("wall:empty,other:2", false), OTHER | WORDS,
     {{"wall", EMPTY}, {"sand", 2}, {"mud", 2}, {"5", 2}}},
    {ORANGES("blank:3,1:1,other:empty", false), BLANKS | OTHER | WORDS,
     {{"", 3}, {"rock", EMPTY}, {"1", 1}}},
};
/* clang-format on */

typedef enum { NO_HEADER, TITLE, NAMES, SIZE, PANDAS, SKIPPED } Header;

typedef struct {
    const char *opening, *row_opening, *between, *row_closing, *row_between, *closing;
    unsigned needs, forbids; /* Of the vocabulary's traits */
    bool is_table;           /* It may have any header. */
    bool has_fields;         /* They may be empty. */
} Form;

/* clang-format off */
static const Form forms[] = {
    {"", "", ",", "\n", "", "", 0, 0, true, true},
    {"", "", ";", "\r\n", "", "", 0, 0, true, true},
    {"", "", "\t", "\n", "", "", 0, 0, true, true},
    {"", "", ", ", "", "\n", "", 0, 0, true, true},
    {"", "\"", "\",\"", "\"\n", "", "", 0, 0, true, true},
    {"", "| ", " | ", " |\n", "", "", 0, HASHES, true, true},
    {"", "", " ", "\n", "", "", 0, SPACES | BLANKS, true, false},
    {"", "", "", "\n", "", "", CHARACTERS, 0, true, false},
    {"```\n", "", "", "\r\n", "", "```\n", CHARACTERS, 0, false, false},
    {"\n# a comment\n", "", ",", "\n", "", "\n// the end\n", 0, 0, false, true},
    {"", "", " ", "", "; ", "\n", NUMBERS, 0, false, false},
    {"[", "[", ",", "]", ",", "]", NUMBERS, 0, false, false},
    {"[", "[\"", "\", \"", "\"]", ",\n", "]", 0, 0, false, false},
    {"[", "\"", "", "\"", ",", "]", CHARACTERS, 0, false, false},
    {"grid = [", "'", "", "'", ",\n", "]\n", CHARACTERS, 0, false, false},
    {"Input: grid = [", "['", "','", "']", ",", "]\nOutput: 4\n", 0, BLANKS, false, false},
    {"[", "[", " ", "]", "\n ", "]", 0, SPACES | BLANKS | CHARACTERS, false, false},
    {"int g[][] = {", "{", ", ", "}", ",\n", "};", NUMBERS, 0, false, false},
};
/* clang-format on */

typedef struct {
    const Vocabulary *vocabulary;
    const Form *form;
    Header header;
    size_t width, height;
    size_t margin; /* Rows and columns of blank padding, on every side. */
    const Cell *cells[SIDE_MAX][SIDE_MAX];
    Buffer text;
} Sample;

static bool is_bare_space(const Cell *cell)
{
    return strcmp(cell->spelling, " ") == 0;
}

static void choose_cells(Sample *sample, Random *random)
{
    const Cell *cells = sample->vocabulary->cells;
    size_t kinds = 0, width = sample->width, height = sample->height;
    while (kinds < COUNT_OF(sample->vocabulary->cells) && cells[kinds].spelling)
        kinds++;
    const Cell *edges[4];
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        edges[i] = random_chance(random, 0.4) ? &cells[random_below(random, 2)] : NULL;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const bool is_on[] = {y == 0, y + 1 == height, x == 0, x + 1 == width};
            sample->cells[y][x] = &cells[random_below(random, kinds)];
            for (size_t i = COUNT_OF(edges); i-- > 0;)
                sample->cells[y][x] = is_on[i] && edges[i] ? edges[i] : sample->cells[y][x];
        }
    }
    /* So that no grid is all blank. */
    sample->cells[height / 2][width / 2] = &cells[kinds - 1];
}

static void put(Sample *sample, const char *string)
{
    if (buffer_append_string(test_job(), &sample->text, string) != STATUS_OK)
        ck_abort_msg("no memory");
}

static void write_header(Sample *sample)
{
    const Form *form = sample->form;
    if (sample->header == TITLE)
        put(sample, "Crate from the north side\n\n");
    if (sample->header == SKIPPED)
        put(sample, "1,1,1\n\n");
    if (sample->header == SIZE) {
        put(sample, decimal(sample->height).string);
        put(sample, " ");
        put(sample, decimal(sample->width).string);
        put(sample, "\n");
    }
    if (sample->header != NAMES && sample->header != PANDAS)
        return;
    put(sample, form->row_opening);
    for (size_t x = 0; x < sample->width; x++) {
        put(sample, x || sample->header == PANDAS ? form->between : "");
        put(sample, sample->header == NAMES ? "col" : "");
        put(sample, decimal(x).string);
    }
    put(sample, form->row_closing);
    put(sample, form->row_between);
}

static void write_sample(Sample *sample)
{
    const Form *form = sample->form;
    size_t margin = sample->margin;
    put(sample, form->opening);
    write_header(sample);
    for (size_t y = -margin; y != sample->height + margin; y++) {
        put(sample, y != -margin ? form->row_between : "");
        put(sample, form->row_opening);
        if (sample->header == PANDAS)
            put(sample, decimal(y).string);
        for (size_t x = -margin; x != sample->width + margin; x++) {
            put(sample, x != -margin || sample->header == PANDAS ? form->between : "");
            put(sample,
                x < sample->width && y < sample->height ? sample->cells[y][x]->spelling : "");
        }
        put(sample, form->row_closing);
    }
    put(sample, form->closing);
}

/* Rows of digits that are narrow or round may be a column of costs. */
static bool may_be_column(const Sample *sample)
{
    bool is_round = sample->width <= 6;
    for (size_t y = 0; y < sample->height; y++)
        is_round &= strcmp(sample->cells[y][sample->width - 1]->spelling, "0") == 0;
    return sample->vocabulary->costs && (is_round || (sample->width == 3 && sample->height > 3));
}

/* Whether nothing in it can be read in two ways. */
static bool is_plain(const Sample *sample)
{
    unsigned traits = sample->vocabulary->traits;
    bool counts_up = true, may_be_names = true, shows_spaces_are_cells = false;
    for (size_t x = 0; x < sample->width; x++) {
        const char *spelling = sample->cells[0][x]->spelling;
        counts_up &= strcmp(spelling, decimal(x).string) == 0 || !*spelling;
        for (size_t before = 0; before < x; before++)
            may_be_names &= !*spelling || sample->cells[0][before] != sample->cells[0][x];
        for (size_t y = 0; x && y < sample->height; y++)
            shows_spaces_are_cells |=
                !is_bare_space(sample->cells[y][x - 1]) && !is_bare_space(sample->cells[y][x]);
    }
    bool has_header = sample->header == NAMES || sample->header == PANDAS;
    bool is_unparted = !*sample->form->between, is_spaced = !strcmp(sample->form->between, " ");
    if (sample->width < 3 || sample->height < 2 || (counts_up && sample->header != SKIPPED))
        return false;
    if (is_unparted && may_be_column(sample))
        return false;
    if ((traits & (BLANKS | HASHES)) && sample->header == PANDAS)
        return false;
    if (!(traits & OTHER))
        return true;
    /* Under `other`, a header may be a row, a row of words a header, and a space a cell. */
    if (is_unparted && (traits & SPACES))
        return shows_spaces_are_cells && sample->form->is_table && sample->header != TITLE &&
               sample->header != SIZE;
    if (traits & WORDS)
        return (sample->header == SKIPPED || (!may_be_names && !is_unparted)) && !has_header &&
               sample->header != TITLE && !is_spaced;
    return sample->header != NAMES && !(is_spaced && sample->header == TITLE);
}

static double meaning_at(const GridReading *grid, size_t x, size_t y)
{
    const Terrain *terrain = &grid->terrain;
    if (grid->states.cells)
        return grid->states.cells[y * grid->states.width + x];
    if (terrain->targets.words && bitgrid_get(&terrain->targets, x, y))
        return TARGET;
    if (bitgrid_get(&terrain->cells.ones, x, y))
        return terrain->costs ? terrain->costs[y * terrain->cells.ones.width + x] : 1;
    return terrain->cells.twos.words && bitgrid_get(&terrain->cells.twos, x, y) ? ROTTEN : EMPTY;
}

static bool is_same(const Sample *sample, const GridReading *grid)
{
    const BitGrid *bits = &grid->terrain.cells.ones;
    if (MAX(bits->width, grid->states.width) != sample->width ||
        MAX(bits->height, grid->states.height) != sample->height)
        return false;
    for (size_t y = 0; y < sample->height; y++) {
        for (size_t x = 0; x < sample->width; x++) {
            double found = meaning_at(grid, x, y);
            found = sample->vocabulary->states > 2 && found == EMPTY ? 0 : found;
            if (found != sample->cells[y][x]->meaning)
                return false;
        }
    }
    return true;
}

/* Returns whether it was read. */
static bool check_sample(const Sample *sample, const Legend *legend)
{
    Job *job = test_job();
    const Vocabulary *vocabulary = sample->vocabulary;
    /* From a block of its exact size, so that ASan sees a read past its end. */
    Text text = buffer_text(&sample->text);
    char *copy = memcpy(malloc(text.length + !text.length), text.bytes, text.length);
    Value body = {job, FROM_BODY, .text = {copy, text.length}};
    GivenGrid given = {.has_skip = sample->header == SKIPPED};
    given.skip = given.has_skip ? 2 : 0;
    GridReading grid = {0};
    GridOptions options = {vocabulary->kind, legend, .states = vocabulary->states};
    Status status = given_grid_take(&body, vocabulary->kind, legend != NULL, &given);
    if (status == STATUS_OK)
        status = given_grid_read(&given, options, &grid);
    if (status == STATUS_OK ? !is_same(sample, &grid)
                            : !status_blames_input(status) || is_plain(sample))
        ck_abort_msg("%zu by %zu under %s:\n%.*s\n%s", sample->width, sample->height,
                     vocabulary->legend ? vocabulary->legend : "no legend",
                     (int)MIN(text.length, 600), text.bytes,
                     status == STATUS_OK ? "was misread" : job->error.detail);
    grid_reading_free(job, &grid);
    given_grid_free(job, &given);
    free(copy);
    return status == STATUS_OK;
}

static bool goes_with(const Form *form, const Vocabulary *vocabulary)
{
    unsigned traits = vocabulary->traits;
    bool is_quoted = strpbrk(form->between, "\"'") != NULL;
    /* A space alone in a field is a cell only within quotes. */
    bool loses_spaces = (traits & SPACES) && (traits & CHARACTERS) && *form->between && !is_quoted;
    return (traits & form->needs) == form->needs && !(traits & form->forbids) && !loses_spaces;
}

static void choose_layout(Sample *sample, Random *random)
{
    const Form *form = sample->form;
    size_t least = form->is_table || form->has_fields ? 2 : 3;
    sample->width = least + random_below(random, random_chance(random, 0.1) ? SIDE_MAX - least : 5);
    sample->height = 1 + random_below(random, 5);
    sample->header = form->is_table ? (Header)random_below(random, SKIPPED + 1) : NO_HEADER;
    if ((sample->header == NAMES || sample->header == PANDAS) && !form->has_fields)
        sample->header = NO_HEADER;
    bool may_pad = form->has_fields && !(sample->vocabulary->traits & BLANKS) &&
                   sample->header != PANDAS && sample->header != NAMES;
    sample->margin = may_pad && random_chance(random, 0.3) ? 1 + random_below(random, 2) : 0;
}

TEST_EACH(a_grid_comes_back_the_same_or_is_refused, COUNT_OF(vocabularies))
{
    Job *job = test_job();
    const Vocabulary *vocabulary = &vocabularies[_i];
    Random random = {(uint64_t)_i};
    Legend *legend = NULL;
    assert_ok(job, legend_from(job, vocabulary->legend, vocabulary->costs, &legend));
    for (const Form *form = forms; form < forms + COUNT_OF(forms); form++) {
        size_t read = 0;
        for (int round = 0; round < ROUNDS && goes_with(form, vocabulary); round++) {
            static Sample sample;
            sample.vocabulary = vocabulary;
            sample.form = form;
            choose_layout(&sample, &random);
            choose_cells(&sample, &random);
            write_sample(&sample);
            read += check_sample(&sample, legend);
            buffer_free(job, &sample.text);
        }
        ck_assert_msg(!goes_with(form, vocabulary) || read > ROUNDS / 3, "form %td: %zu were read",
                      form - forms, read);
    }
    legend_free(job, legend);
}
