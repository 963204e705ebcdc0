#include "core/life/rule/rule_tree.h"

#include "core/life/rule/colours.h"

Status rule_tree_create(Job *job, unsigned states, RuleTree **tree)
{
    RuleTree *made = *tree = job_alloc_zeroed(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    made->states = states;
    made->colours[0] = DARK_GREY;
    colours_grade(made->colours, states, PURE_RED, PURE_YELLOW);
    return STATUS_OK;
}

void rule_tree_free(Job *job, RuleTree *tree)
{
    if (tree)
        job_free(job, tree->next);
    job_free(job, tree);
}
