/*
 * Steps a list of cells on the infinite plane, and can follow which cells act on which.
 *
 * The engines are far faster, but a bit cannot say where it came from. So they run the pattern,
 * and this only takes it apart, within an allowance of effort.
 */
#pragma once

#include "core/life/analysis/cell_list.h"
#include "core/life/analysis/groups.h"
#include "core/life/rule/rule.h"

typedef struct {
    Job *job;
    const Rule *rule; /* Without B0. */
    int64_t effort;   /* How many more cells may be stepped. Callers give up when it is spent. */
    CellList spare;
    bool
        may_give_life[NEIGHBORHOODS]; /* Whether some part of a neighbourhood, alone, gives life. */
} Stepper;

void stepper_init(Stepper *stepper, Job *job, const Rule *rule, int64_t effort);

static inline bool stepper_is_spent(const Stepper *stepper)
{
    return stepper->effort <= 0;
}

static inline void stepper_free(Stepper *stepper)
{
    cell_list_free(stepper->job, &stepper->spare);
}

/*
 * Advances distinct cells, in reading order, by one generation. Unless `groups` is NULL, a new
 * cell inherits its parents' group, and groups are joined where they touch or where together
 * they cause or prevent a birth. Groups that merely share a dead neighbour stay apart.
 */
MUST_CHECK Status stepper_advance(Stepper *stepper, CellList *list, Groups *groups);
