/* The functions of each rule family, and then the table that has a row for each. */
#include "core/life/rule/rule.h"

#include "core/life/rule/marks.h"
#include "core/life/rule/rule_tree.h"

#include <math.h>
#include <string.h>

static bool always(const Rule *rule)
{
    (void)rule;
    return true;
}

static bool never(const Rule *rule)
{
    (void)rule;
    return false;
}

static unsigned range_1(const Rule *rule)
{
    (void)rule;
    return 1;
}

/* Life-like rules and Generations. The first are Generations without dying states. */

const Rule *rule_conway(void)
{
    /* Spelled out, because most patterns use it and should not pay to derive it. */
    static const Rule conway = {
        .family = RULE_LIFE_LIKE,
        .table = {0x177E16687EE86880, 0x01170116177E1668, 0x01170116177E1668, 0x0001000101170116,
                  0x01170116177E1668, 0x0001000101170116, 0x0001000101170116, 0x0000000000010001},
        .name = "B3/S23",
    };
    return &conway;
}

bool rule_is_conway(const Rule *rule)
{
    return rule_is_life_like(rule) &&
           memcmp(rule->table, rule_conway()->table, sizeof rule->table) == 0;
}

static unsigned dead_alive_and_dying(const Rule *rule)
{
    return 2 + rule->dying_states;
}

static bool table_has_b0(const Rule *rule)
{
    return rule_next(rule, 0);
}

unsigned neighborhood_mirrored(unsigned neighborhood)
{
    unsigned image = 0;
    for (unsigned i = 0; i < 9; i++)
        image |= (neighborhood >> i & 1) << (i / 3 * 3 + 2 - i % 3);
    return image;
}

unsigned neighborhood_transposed(unsigned neighborhood)
{
    unsigned image = 0;
    for (unsigned i = 0; i < 9; i++)
        image |= (neighborhood >> i & 1) << (i % 3 * 3 + i / 3);
    return image;
}

static bool table_is_isotropic(const Rule *rule)
{
    for (unsigned cells = 0; cells < NEIGHBORHOODS; cells++) {
        bool next = rule_next(rule, cells);
        if (next != rule_next(rule, neighborhood_mirrored(cells)) ||
            next != rule_next(rule, neighborhood_transposed(cells)))
            return false;
    }
    return true;
}

static bool table_depends_on(const Rule *rule, unsigned neighbors)
{
    for (unsigned cells = 0; cells < NEIGHBORHOODS; cells++)
        if (rule_next(rule, cells) != rule_next(rule, cells & ~neighbors))
            return true;
    return false;
}

static bool table_is_hexagonal(const Rule *rule)
{
    if (rule->tree)
        return rule->tree->is_hexagonal;
    return !table_depends_on(rule, NEIGHBOR_NE | NEIGHBOR_SW) &&
           table_depends_on(rule, NEIGHBOR_NW | NEIGHBOR_SE);
}

static void life_like_colours(const Rule *rule, uint32_t *colours)
{
    colours[0] = rule->tree ? rule->tree->colours[0] : 0xFFFFFF;
    colours[1] = rule->tree ? rule->tree->colours[1] : 0x182442;
}

static void generations_colours(const Rule *rule, uint32_t *colours)
{
    colours[0] = DARK_GREY;
    colours_grade(colours, rule_states(rule), PURE_RED, PURE_YELLOW);
}

static unsigned generations_next(const Rule *rule, unsigned state, LiveNeighbors live)
{
    if (state <= 1 && rule_next(rule, live.places | (state ? NEIGHBOR_SELF : 0)))
        return 1;
    return state ? (state + 1) % dead_alive_and_dying(rule) : 0;
}

static Status generations_build_tree(Job *job, const Rule *rule, RuleTree **tree)
{
    StateSet dead_and_alive = {{1 << 0 | 1 << 1}};
    return rule_tree_from_function(job, rule, generations_next, &dead_and_alive, 1, tree);
}

/* History and Super */

static unsigned marks_states(const Rule *rule)
{
    return rule->family == RULE_SUPER ? SUPER_STATES : HISTORY_STATES;
}

/* Marks see the whole neighbourhood, even where the table ignores some of it. */
static bool marks_are_hexagonal(const Rule *rule)
{
    return rule->unseen == (NEIGHBOR_NE | NEIGHBOR_SW);
}

static bool marks_are_isotropic(const Rule *rule)
{
    return table_is_isotropic(rule) && !marks_are_hexagonal(rule);
}

static void marks_colours(const Rule *rule, uint32_t *colours)
{
    memcpy(colours, rule->family == RULE_SUPER ? super_colours : history_colours,
           marks_states(rule) * sizeof *colours);
}

/* The background of B0 */

enum { ALL_ALIVE = NEIGHBORHOODS - 1, DIFFERS_WHEN_EVEN = 1, DIFFERS_WHEN_ODD, STROBING_STATES };

bool rule_has_background(const Rule *rule)
{
    /* Marks would have no meaning on a background that strobes. */
    return (rule_is_life_like(rule) || (rule_has_marks(rule) && rule_next(rule, ALL_ALIVE))) &&
           table_has_b0(rule);
}

bool rule_background(const Rule *rule, Wide generation)
{
    return rule_has_background(rule) && (rule_next(rule, ALL_ALIVE) || generation % 2 != 0);
}

Rule rule_of_differences(const Rule *rule)
{
    Rule differences = *rule;
    if (!rule_next(rule, ALL_ALIVE)) {
        differences.family = RULE_STROBING;
        return differences;
    }
    memset(differences.table, 0, sizeof differences.table);
    for (unsigned cells = 0; cells < NEIGHBORHOODS; cells++)
        if (!rule_next(rule, cells ^ ALL_ALIVE))
            rule_add(&differences, cells);
    return differences;
}

static unsigned strobing_states(const Rule *rule)
{
    (void)rule;
    return STROBING_STATES;
}

/* All cells that are not 0 have the same state, so any of them tells the generation's parity. */
static unsigned strobing_next(const Rule *rule, unsigned state, LiveNeighbors live)
{
    unsigned differing = live.places | (state ? NEIGHBOR_SELF : 0);
    if ((state ? state : live.state) == DIFFERS_WHEN_ODD)
        return rule_next(rule, differing ^ ALL_ALIVE) ? DIFFERS_WHEN_EVEN : 0;
    return rule_next(rule, differing) ? 0 : DIFFERS_WHEN_ODD;
}

static Status strobing_build_tree(Job *job, const Rule *rule, RuleTree **tree)
{
    StateSet all = {{(1 << STROBING_STATES) - 1}};
    return rule_tree_from_function(job, rule, strobing_next, &all, DIFFERS_WHEN_ODD, tree);
}

/* Larger than Life */

unsigned larger_half_width(const LargerThanLife *larger, unsigned dy)
{
    unsigned range = larger->range;
    if (larger->shape != RANGE_CIRCLE)
        return larger->shape == RANGE_SQUARE ? range : range - dy;
    /* The circle's radius is half a cell more than the range. */
    return (unsigned)sqrt(range * range + range - dy * dy);
}

uint32_t larger_size(const LargerThanLife *larger)
{
    uint32_t size = 0;
    for (unsigned dy = 0; dy <= larger->range; dy++)
        size += (dy ? 2 : 1) * (2 * larger_half_width(larger, dy) + 1);
    return size;
}

static unsigned larger_range(const Rule *rule)
{
    return rule->larger.range;
}

static bool larger_has_b0(const Rule *rule)
{
    return rule->larger.birth.length && rule->larger.birth.intervals[0].least == 0;
}

static void larger_colours(const Rule *rule, uint32_t *colours)
{
    colours[0] = DARK_GREY;
    colours_grade(colours, rule_states(rule), PURE_YELLOW, PURE_RED);
}

/* WireWorld */

enum { INSULATOR, HEAD, TAIL, WIRE, WIREWORLD_STATES };

static unsigned wireworld_states(const Rule *rule)
{
    (void)rule;
    return WIREWORLD_STATES;
}

static void wireworld_colours(const Rule *rule, uint32_t *colours)
{
    (void)rule;
    colours[INSULATOR] = DARK_GREY;
    colours[HEAD] = 0x0080FF;
    colours[TAIL] = 0xFFFFFF;
    colours[WIRE] = 0xFF8000;
}

static unsigned wireworld_next(const Rule *rule, unsigned state, LiveNeighbors live)
{
    (void)rule;
    int heads = __builtin_popcount(live.places);
    if (state == WIRE)
        return heads == 1 || heads == 2 ? HEAD : WIRE;
    return state == INSULATOR ? INSULATOR : state + 1;
}

static Status wireworld_build_tree(Job *job, const Rule *rule, RuleTree **tree)
{
    return rule_tree_from_function(job, rule, wireworld_next, &(StateSet){{1 << WIRE}}, 1, tree);
}

/* Rules from a file, which bring their tree */

static unsigned file_states(const Rule *rule)
{
    return rule->tree->states;
}

static bool file_has_b0(const Rule *rule)
{
    static const uint8_t empty[3];
    return rule_tree_next(rule->tree->next, rule->tree->has_corners, empty + 1, 0) != 0;
}

static bool file_is_hexagonal(const Rule *rule)
{
    return rule->tree->is_hexagonal;
}

static void file_colours(const Rule *rule, uint32_t *colours)
{
    memcpy(colours, rule->tree->colours, sizeof rule->tree->colours);
}

Rule rule_of_tree(const RuleTree *tree)
{
    Rule rule = {.family = tree->states > 2 ? RULE_FROM_FILE : RULE_LIFE_LIKE, .tree = tree};
    memcpy(rule.name, tree->name, sizeof tree->name);
    for (unsigned cells = 0; cells < NEIGHBORHOODS && rule_is_life_like(&rule); cells++) {
        uint8_t square[9];
        for (unsigned i = 0; i < 9; i++)
            square[i] = (cells & NEIGHBOR_NW >> i) != 0;
        if (rule_tree_next(tree->next, tree->has_corners, square + 4, 3))
            rule_add(&rule, cells);
    }
    return rule;
}

/* Each member answers the function of rule.h that has its name. */
typedef struct {
    const char *family_name;
    const char *noun; /* Completes "The rule is". */
    unsigned (*states)(const Rule *rule);
    unsigned (*range)(const Rule *rule);
    bool (*has_b0)(const Rule *rule);
    bool (*is_isotropic)(const Rule *rule);
    bool (*is_hexagonal)(const Rule *rule);
    void (*colours)(const Rule *rule, uint32_t *colours);
    StepMethod step_method;
    bool needs_plain_grid;
    /* NULL if the rule brings its tree, or needs none. */
    Status (*build_tree)(Job *job, const Rule *rule, RuleTree **tree);
} Family;

static const Family families[] = {
    [RULE_LIFE_LIKE] =
        {
            .family_name = "Life-like",
            .noun = "a Life-like rule",
            .states = dead_alive_and_dying,
            .range = range_1,
            .has_b0 = table_has_b0,
            .is_isotropic = table_is_isotropic,
            .is_hexagonal = table_is_hexagonal,
            .colours = life_like_colours,
            .step_method = STEP_BY_TABLE,
            .build_tree = generations_build_tree,
        },
    [RULE_GENERATIONS] =
        {
            .family_name = "Generations",
            .noun = "a Generations rule",
            .states = dead_alive_and_dying,
            .range = range_1,
            .has_b0 = table_has_b0,
            .is_isotropic = table_is_isotropic,
            .is_hexagonal = table_is_hexagonal,
            .colours = generations_colours,
            .step_method = STEP_BY_TABLE,
            .build_tree = generations_build_tree,
        },
    [RULE_LARGER_THAN_LIFE] =
        {
            .family_name = "Larger than Life",
            .noun = "a Larger than Life rule",
            .states = dead_alive_and_dying,
            .range = larger_range,
            .has_b0 = larger_has_b0,
            .is_isotropic = always,
            .is_hexagonal = never,
            .colours = larger_colours,
            .step_method = STEP_BY_SUMS,
            .needs_plain_grid = true,
        },
    [RULE_WIREWORLD] =
        {
            .family_name = "WireWorld",
            .noun = "a rule of four states",
            .states = wireworld_states,
            .range = range_1,
            .has_b0 = never,
            .is_isotropic = always,
            .is_hexagonal = never,
            .colours = wireworld_colours,
            .step_method = STEP_BY_TREE,
            .build_tree = wireworld_build_tree,
        },
    [RULE_FROM_FILE] =
        {
            .family_name = "Rule table",
            .noun = "a rule table",
            .states = file_states,
            .range = range_1,
            .has_b0 = file_has_b0,
            .is_isotropic = never,
            .is_hexagonal = file_is_hexagonal,
            .colours = file_colours,
            .step_method = STEP_BY_TREE,
        },
    [RULE_HISTORY] =
        {
            .family_name = "History",
            .noun = "a History rule",
            .states = marks_states,
            .range = range_1,
            .has_b0 = table_has_b0,
            .is_isotropic = marks_are_isotropic,
            .is_hexagonal = marks_are_hexagonal,
            .colours = marks_colours,
            .step_method = STEP_BY_MARKS,
        },
    [RULE_SUPER] =
        {
            .family_name = "Super",
            .noun = "a Super rule",
            .states = marks_states,
            .range = range_1,
            .has_b0 = table_has_b0,
            .is_isotropic = marks_are_isotropic,
            .is_hexagonal = marks_are_hexagonal,
            .colours = marks_colours,
            .step_method = STEP_BY_MARKS,
        },
    [RULE_STROBING] =
        {
            .family_name = "B0",
            .noun = "a rule with B0",
            .states = strobing_states,
            .range = range_1,
            .has_b0 = never,
            .is_isotropic = table_is_isotropic,
            .is_hexagonal = table_is_hexagonal,
            .colours = generations_colours,
            .step_method = STEP_BY_TREE,
            .build_tree = strobing_build_tree,
        },
};

const char *rule_family_name(const Rule *rule)
{
    return families[rule->family].family_name;
}

unsigned rule_states(const Rule *rule)
{
    return families[rule->family].states(rule);
}

unsigned rule_range(const Rule *rule)
{
    return families[rule->family].range(rule);
}

bool rule_has_b0(const Rule *rule)
{
    return families[rule->family].has_b0(rule);
}

bool rule_is_isotropic(const Rule *rule)
{
    return families[rule->family].is_isotropic(rule);
}

bool rule_is_hexagonal(const Rule *rule)
{
    return families[rule->family].is_hexagonal(rule);
}

void rule_colours(const Rule *rule, uint32_t colours[STATES_MAX])
{
    memset(colours, 0, STATES_MAX * sizeof *colours);
    families[rule->family].colours(rule, colours);
}

StepMethod rule_step_method(const Rule *rule)
{
    return families[rule->family].step_method;
}

bool rule_needs_plain_grid(const Rule *rule)
{
    return families[rule->family].needs_plain_grid;
}

bool rule_steps_leaves(const Rule *rule)
{
    return rule_step_method(rule) != STEP_BY_SUMS;
}

Status rule_build_tree(Job *job, const Rule *rule, RuleTree **tree)
{
    const Family *family = &families[rule->family];
    *tree = NULL;
    return family->build_tree ? family->build_tree(job, rule, tree) : STATUS_OK;
}

Status rule_require_life_like(Job *job, const Rule *rule, const char *work)
{
    if (rule_is_life_like(rule))
        return STATUS_OK;
    return job_fail(job, STATUS_UNSUPPORTED,
                    "%s needs a two-state rule of range 1, such as B3/S23, and %s is %s.", work,
                    rule->name, families[rule->family].noun);
}
