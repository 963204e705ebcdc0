#include "core/life/engine/universe.h"

static Leaf step_leaves(const void *rule, const Leaf *const quadrants[QUADRANTS],
                        unsigned generations)
{
    return byte_kernel_step_leaves(rule, quadrants, generations);
}

static Status set_state_root(Job *job, void *cells, NodeId root, unsigned level)
{
    return cells_set_root(job, cells, root, level);
}

Universe state_universe(const ByteKernel *rule, Cells *cells)
{
    return (Universe){
        .cells = cells,
        .tree = cells->tree,
        .root = &cells->root,
        .level = &cells->level,
        .set_root = set_state_root,
        .rule = rule,
        .step_leaves = step_leaves,
        .leaf_work = byte_kernel_leaf_work(rule),
    };
}
