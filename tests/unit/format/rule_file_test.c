#include "core/format/rule/rule_file.h"
#include "tests/support/random.h"
#include "tests/support/test_job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TABLE(states, neighborhood, symmetries)                             \
    "@RULE Test\n@TABLE\nn_states:" #states "\nneighborhood:" #neighborhood \
    "\nsymmetries:" #symmetries "\n"
#define TREE "@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\n"

static Status read_rule(Job *job, const char *text, RuleTree **tree)
{
    return rule_file_read(job, text_of(text), text_of(text), tree);
}

/* A square's nine cells are in reading order. */
static unsigned next_of(const RuleTree *tree, const uint8_t square[9])
{
    return rule_tree_next(tree->next, tree->has_corners, square + 4, 3);
}

/* Each symmetry is stated as moves that generate it: for each neighbour, whose place it takes. */
static const struct {
    const char *neighborhood, *places, *symmetries, *moves[2];
} kinds[] = {
    {"vonNeumann", "1573", "none", {0}},
    {"vonNeumann", "1573", "rotate4", {"1230"}},
    {"vonNeumann", "1573", "rotate4reflect", {"1230", "0321"}},
    {"vonNeumann", "1573", "reflect_horizontal", {"0321"}},
    {"vonNeumann", "1573", "permute", {0}},
    {"Moore", "12587630", "none", {0}},
    {"Moore", "12587630", "rotate4", {"23456701"}},
    {"Moore", "12587630", "rotate8", {"12345670"}},
    {"Moore", "12587630", "rotate4reflect", {"23456701", "07654321"}},
    {"Moore", "12587630", "rotate8reflect", {"12345670", "07654321"}},
    {"Moore", "12587630", "reflect_horizontal", {"07654321"}},
    {"Moore", "12587630", "permute", {0}},
    {"hexagonal", "158730", "none", {0}},
    {"hexagonal", "158730", "rotate2", {"345012"}},
    {"hexagonal", "158730", "rotate3", {"234501"}},
    {"hexagonal", "158730", "rotate6", {"123450"}},
    {"hexagonal", "158730", "rotate6reflect", {"123450", "543210"}},
    {"hexagonal", "158730", "permute", {0}},
    {"oneDimensional", "35", "none", {0}},
    {"oneDimensional", "35", "reflect", {"10"}},
    {"oneDimensional", "35", "permute", {0}},
};

enum { STATES = 3, VARIABLES = 10, LINES = 8, NEIGHBOURS = 8 };

/* A term is a state, or STATES more than the number of a variable. */
typedef struct {
    size_t kind, count; /* Of a line's inputs. */
    unsigned sets[VARIABLES];
    unsigned lines[LINES][NEIGHBOURS + 2];
} Table;

static Table random_table(Random *random, size_t kind, char *text)
{
    Table table = {.kind = kind, .count = 1 + strlen(kinds[kind].places)};
    text += sprintf(text, "@RULE T\n@TABLE\nn_states:3\nneighborhood:%s\nsymmetries:%s\n",
                    kinds[kind].neighborhood, kinds[kind].symmetries);
    for (size_t i = 0; i < VARIABLES; i++) {
        unsigned set = table.sets[i] = 1 + (unsigned)random_below(random, 7);
        text += sprintf(text, "var v%zu={%s%s%s}\n", i, set & 1 ? "0," : "", set & 2 ? "1," : "",
                        set & 4 ? "2" : "");
    }
    for (size_t line = 0; line < LINES; line++) {
        unsigned *terms = table.lines[line];
        for (size_t i = 0; i < table.count; i++)
            terms[i] = (unsigned)random_below(random, STATES + VARIABLES);
        terms[table.count] = random_chance(random, 0.5) ? terms[random_below(random, table.count)]
                                                        : (unsigned)random_below(random, STATES);
        for (size_t i = 0; i <= table.count; i++)
            text += sprintf(text, "%s%u%c", terms[i] < STATES ? "" : "v",
                            terms[i] < STATES ? terms[i] : terms[i] - STATES,
                            i < table.count ? ',' : '\n');
    }
    return table;
}

/* `values` has the state that each variable stands for, plus one. */
static bool fits(const Table *table, unsigned term, unsigned state, uint8_t values[VARIABLES])
{
    if (term < STATES)
        return term == state;
    uint8_t *value = &values[term - STATES];
    if (!*value)
        *value = (uint8_t)(state + 1);
    return *value == state + 1 && table->sets[term - STATES] >> state & 1;
}

/* A bit for each next state that a line gives, from its input `i` on. */
static unsigned outcomes(const Table *table, const unsigned *terms, const uint8_t *inputs, size_t i,
                         unsigned used, const uint8_t values[VARIABLES])
{
    if (i == table->count)
        return 1U << (terms[i] < STATES ? terms[i] : values[terms[i] - STATES] - 1U);
    bool any_order = i && strcmp(kinds[table->kind].symmetries, "permute") == 0;
    unsigned found = 0, tried = 0;
    for (size_t j = any_order ? 1 : i; j < (any_order ? table->count : i + 1); j++) {
        uint8_t more[VARIABLES];
        memcpy(more, values, sizeof more);
        if (used >> j & 1 || tried >> inputs[j] & 1 || !fits(table, terms[i], inputs[j], more))
            continue;
        tried |= 1U << inputs[j];
        found |= outcomes(table, terms, inputs, i + 1, used | 1U << j, more);
    }
    return found;
}

static void move(const char *order, uint8_t *inputs)
{
    uint8_t before[NEIGHBOURS + 1];
    memcpy(before, inputs, sizeof before);
    for (size_t i = 0; order && order[i]; i++)
        inputs[1 + i] = before[1 + order[i] - '0'];
}

static unsigned allowed_outcomes(const Table *table, const uint8_t square[9])
{
    uint8_t inputs[NEIGHBOURS + 1] = {square[4]};
    for (size_t i = 1; i < table->count; i++)
        inputs[i] = square[kinds[table->kind].places[i - 1] - '0'];
    const char *const *moves = kinds[table->kind].moves;
    unsigned found = 0;
    for (size_t line = 0; line < LINES && !found; line++)
        for (size_t i = 0; i < (moves[0] ? 2 * (table->count - 1) : 1); i++) {
            found |= outcomes(table, table->lines[line], inputs, 0, 0, (uint8_t[VARIABLES]){0});
            move(moves[0], inputs);
            if (i == 0 || i == table->count - 1)
                move(moves[1], inputs);
        }
    return found ? found : 1U << square[4];
}

TEST_EACH(a_table_decides_as_its_first_line_that_fits, COUNT_OF(kinds))
{
    Job *job = test_job();
    Random random = {(uint64_t)_i};
    size_t changes = 0;
    for (int round = 0; round < 12; round++) {
        char text[2048];
        Table table = random_table(&random, (size_t)_i, text);
        RuleTree *tree = NULL;
        assert_ok(job, read_rule(job, text, &tree));
        for (int look = 0; look < 400; look++) {
            uint8_t square[9];
            for (size_t i = 0; i < sizeof square; i++)
                square[i] = (uint8_t)random_below(&random, STATES);
            if (!(allowed_outcomes(&table, square) >> next_of(tree, square) & 1))
                ck_abort_msg("look %d is wrong under\n%s", look, text);
            changes += next_of(tree, square) != square[4];
        }
        rule_tree_free(job, tree);
    }
    ck_assert_uint_gt(changes, 10);
}
END_TEST

static const struct {
    const char *text;
    uint8_t square[9];
    unsigned next;
} examples[] = {
    /* Where a line fits in two ways, the variable's first state wins. */
    {TABLE(3, vonNeumann, rotate4) "var a={2,1}\nvar b={0,1,2}\n0,a,0,b,0,a",
     {0, 1, 0, 0, 0, 0, 0, 2, 0},
     2},
    {TABLE(3, vonNeumann, rotate4) "var a={1,2}\nvar b={0,1,2}\n0,a,0,b,0,a",
     {0, 1, 0, 0, 0, 0, 0, 2, 0},
     1},
    {TABLE(3, vonNeumann, none) "010202 # No commas", {0, 1, 0, 0, 0, 0, 0, 2, 0}, 2},
    {TABLE(256, oneDimensional, none) "var a = {63, 64, 255}\nvar b=a\nvar c{200}\r\n0, a, b, c",
     {0, 0, 0, 64, 0, 255, 0, 0, 0},
     200},
    {TABLE(3, oneDimensional, none) "var a={1}\nvar a={2}\n0,a,0,1",
     {0, 0, 0, 1, 0, 0, 0, 0, 0},
     0},
    /* It copies the west neighbour, which a file's tree asks for second. */
    {TREE "num_nodes=8\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n"
          "@TABLE\nignored",
     {0, 0, 0, 1, 0, 0, 0, 0, 0},
     1},
    {"\xEF\xBB\xBF\n@RULE Test\nProse, @TREE.\n@NAMES\n0 dead\n@TABLE\nSymmetries: None\n"
     "n_states: 2\nneighborhood: moore\n@ICONS\ncircles",
     {0, 0, 0, 0, 1, 0, 0, 0, 0},
     1},
};

static Status check_example(Job *job, const void *index)
{
    int i = *(const int *)index;
    RuleTree *tree = NULL;
    TRY(read_rule(job, examples[i].text, &tree));
    ck_assert(next_of(tree, examples[i].square) == examples[i].next &&
              strcmp(tree->name, "Test") == 0);
    rule_tree_free(job, tree);
    return STATUS_OK;
}

TEST_EACH(files_are_read_as_people_write_them_and_survive_every_fault, COUNT_OF(examples))
{
    assert_survives_every_fault(check_example, &_i);
}
END_TEST

TEST(colours_are_given_by_state_and_by_gradient)
{
    Job *job = test_job();
    RuleTree *tree = NULL;
    assert_ok(job, read_rule(job,
                             TABLE(5, Moore, none) "@COLORS\n0 0 255  255 0 0 blue to red\n"
                                                   "# A comment\n3 1 2 3 nearly black\n9 9 9 9\n",
                             &tree));
    uint32_t colours[STATES_MAX];
    static const uint32_t expected[STATES_MAX] = {0x303030, 0x0000FF, 0x5500AA, 0x010203, 0xFF0000};
    rule_colours(&(Rule){.family = RULE_FROM_FILE, .tree = tree}, colours);
    ck_assert_mem_eq(colours, expected, sizeof colours);
    rule_tree_free(job, tree);
}
END_TEST

static const struct {
    const char *text;
    unsigned line;
    const char *says;
} faults[] = {
    {"", 1, "must start with @RULE"},
    {"\n@RULE\n@TABLE", 2, "must start with @RULE"},
    {"@RULE My rule", 1, "without a space"},
    {"@RULE Test\n@COLORS\n", 1, "neither a @TABLE nor a @TREE"},
    {TABLE(2, Moore, none) "@RULE Other", 6, "a second @RULE"},
    {"@RULE Test\n@TABLE\nn_states:2\nsymmetries:none\n0,0", 5, "lacks neighborhood"},
    {TABLE(257, Moore, none), 3, "from 2 to 256, but has '257'"},
    {TABLE(2, Margolus, none), 4, "not 'Margolus'"},
    {TABLE(2, vonNeumann, rotate8), 5, "reflect_horizontal and permute, not 'rotate8'"},
    {TABLE(2, vonNeumann, none) "\n0,0,0,0,1", 7, "has 6 entries"},
    {TABLE(2, vonNeumann, none) "0,0,0,0,1,1,1", 6, "this one has 7"},
    {TABLE(2, vonNeumann, none) "0,0,0,0,2,1", 6, "a state from 0 to 1"},
    {TABLE(2, vonNeumann, none) "0,0,0,0,a,1", 6, "'a' is neither a state nor a variable"},
    {TABLE(2, vonNeumann, none) "var a={}", 6, "needs a name and states"},
    {TABLE(2, vonNeumann, none) "var a={0,1}\n0,0,0,0,1,a", 7, "stands for no input"},
    {TABLE(2, vonNeumann, none) "000011\nsymmetries:rotate4", 7, "must come before"},
    {TABLE(2, Moore, none) "@COLORS\n1 2 3", 7, "red, green and blue"},
    {TABLE(2, Moore, none) "@COLORS\n1 2 3 256", 7, "from 0 to 255"},
    {TREE "1 0 0", 5, "must start with num_states"},
    {"@RULE Test\n@TREE\nnum_neighbors=6", 3, "4 or 8"},
    {TREE "num_nodes=1", 5, "without a node"},
    {TREE "num_nodes=2\n1 0 0", 6, "num_nodes is 2"},
    {TREE "num_nodes=1\n1 0 0", 6, "needs a depth of 5"},
    {TREE "num_nodes=2\n1 0", 6, "but has nothing"},
    {TREE "num_nodes=2\n1 0 0 0", 6, "goes on"},
    {TREE "num_nodes=2\n1 0 0\n2 0 1", 7, "node 1 is not an earlier node"},
    {TREE "num_nodes=2\n1 0 0\n3 0 0", 7, "of depth 2"},
};

TEST_EACH(a_fault_is_named_with_its_line, COUNT_OF(faults))
{
    Job *job = test_job();
    RuleTree *tree = NULL;
    ck_assert_int_ne(read_rule(job, faults[_i].text, &tree), STATUS_OK);
    assert_detail_has(job, faults[_i].says);
    ck_assert_uint_eq(job->error.position.line, faults[_i].line);
    ck_assert_ptr_null(tree);
}
END_TEST

TEST(a_table_that_expands_without_end_meets_the_limits)
{
    char text[2048], *end = text + sprintf(text, TABLE(256, Moore, permute) "var a={0");
    for (int state = 1; state < STATES_MAX; state++)
        end += sprintf(end, ",%d", state);
    (void)sprintf(end, "}\nvar b=a\nvar c=a\nvar d=a\nvar e=a\ne,a,a,b,b,c,c,d,d,e");
    HeapJob heap;
    RuleTree *tree = NULL;
    Job *job = heap_job_init(&heap);
    heap.stopping_poll = 20;
    assert_status(job, read_rule(job, text, &tree), STATUS_STOPPED);
    job = heap_job_init(&heap);
    job->memory_limit = 1 << 20;
    assert_status(job, read_rule(job, text, &tree), STATUS_NO_MEMORY);
    ck_assert_uint_eq(job->memory_used, 0);
}
END_TEST

TEST(a_file_past_the_limit_is_refused)
{
    Job *job = test_job();
    RuleTree *tree = NULL;
    char *bytes = calloc(RULE_FILE_BYTES_MAX + 1, 1);
    Text text = {bytes, RULE_FILE_BYTES_MAX + 1};
    assert_status(job, rule_file_read(job, text, text, &tree), STATUS_INVALID);
    assert_detail_has(job, "may have 16777216 bytes");
    free(bytes);
}
END_TEST
