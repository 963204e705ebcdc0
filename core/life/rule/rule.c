#include "core/life/rule/rule.h"

#include "core/life/rule/rule_tree.h"

#include <string.h>

const Rule *rule_conway(void)
{
    /* Spelled out, because most patterns use it and should not pay to derive it. */
    static const Rule conway = {
        .table = {0x177E16687EE86880, 0x01170116177E1668, 0x01170116177E1668, 0x0001000101170116,
                  0x01170116177E1668, 0x0001000101170116, 0x0001000101170116, 0x0000000000010001},
        .name = "B3/S23",
    };
    return &conway;
}

bool rule_is_conway(const Rule *rule)
{
    return rule->kind == RULE_LIFE_LIKE &&
           memcmp(rule->table, rule_conway()->table, sizeof rule->table) == 0;
}

Automaton rule_as_automaton(const Rule *rule)
{
    if (rule->kind == RULE_AUTOMATON)
        return rule->automaton;
    Automaton automaton = {.family = AUTOMATON_GENERATIONS, .states = 2};
    memcpy(automaton.table, rule->table, sizeof rule->table);
    return automaton;
}

Status rule_require_life_like(Job *job, const Rule *rule, const char *work)
{
    static const char *const families[] = {
        [AUTOMATON_GENERATIONS] = "a Generations rule",
        [AUTOMATON_LARGER_THAN_LIFE] = "a Larger than Life rule",
        [AUTOMATON_WIREWORLD] = "a rule of four states",
        [AUTOMATON_TREE] = "a rule table",
    };
    if (rule->kind == RULE_LIFE_LIKE)
        return STATUS_OK;
    return job_fail(job, STATUS_UNSUPPORTED,
                    "%s needs a two-state rule of range 1, such as B3/S23, and %s is %s.", work,
                    rule->name, families[rule->automaton.family]);
}

static bool heeds(const uint64_t table[], unsigned neighbors)
{
    for (unsigned all = 0; all < NEIGHBORHOODS; all++) {
        unsigned rest = all & ~neighbors;
        if ((table[all / 64] >> all % 64 ^ table[rest / 64] >> rest % 64) & 1)
            return true;
    }
    return false;
}

bool rule_is_hexagonal(const Rule *rule)
{
    const Automaton *automaton = rule->kind == RULE_AUTOMATON ? &rule->automaton : NULL;
    if (automaton && automaton->family != AUTOMATON_GENERATIONS)
        return automaton->family == AUTOMATON_TREE && automaton->tree->is_hexagonal;
    const uint64_t *table = automaton ? automaton->table : rule->table;
    return !heeds(table, NEIGHBOR_NE | NEIGHBOR_SW) && heeds(table, NEIGHBOR_NW | NEIGHBOR_SE);
}
