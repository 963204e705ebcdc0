/*
 * Gosper's algorithm. Nothing moves faster than a cell a generation, so a square of side 2^k
 * decides its central half for up to 2^(k-2) generations. That centre is the node's result. It is
 * noted in the node, and equal squares are one node, so a thing that happens twice is computed
 * once.
 *
 * A result takes two phases. Nine overlapping squares of half the side are advanced, and their
 * results tile the middle three quarters. Four overlapping squares of those are advanced in turn,
 * and their results tile the centre. A square of four leaves goes to the vector kernel instead.
 *
 * Any count of generations takes one pass. The first phase goes as far as it can or not at all, and
 * the second takes the rest. So each level meets two counts at most: its full step, and the low
 * bits of the whole count. A node has a note for each, and full results outlive a change of count.
 *
 * The time goes to cache misses. So the nodes of a phase are looked up together, and each address
 * is asked for well before it is read.
 */
#include "core/life/hashlife.h"

#include "core/life/tree_store.h"

enum {
    TOP_LEVEL = PLANE_LEVEL + 2, /* A root is given two borders to grow into. */
    FIRST_PHASE = 9,
    SECOND_PHASE = 4,
    NODES_A_PHASE = 2 * FIRST_PHASE + 1,
    NODES_A_ROOT = (QUADRANTS + 1) * TOP_LEVEL,
    WORK_A_POLL = 20000,
    TIDY_COUNT = 1 << 16,
    /* A step that needs this many collections is short of room; at the second, it gives up. */
    CRAMPED_COLLECTIONS = 4,
    HOPELESS_COLLECTIONS = 16,
};

/* The ids that one level of the recursion has in hand. */
typedef struct {
    NodeId squares[FIRST_PHASE], results[FIRST_PHASE];
} Frame;

struct HashLife {
    const Kernel *kernel;
    Cells *cells;
    Tree *tree;
    size_t kept; /* Nodes left by the last collection. */

    /* Of the step under way. */
    Job *job;
    uint64_t work, work_polled, work_limit;
    unsigned collections;
    Status status;
    StepEnd end;

    /* All that a collection must keep, as one array. */
    union {
        struct {
            NodeId root, padded_root;
            Frame frames[TOP_LEVEL + 1];
        };
        NodeId held[2 + (TOP_LEVEL + 1) * sizeof(Frame) / sizeof(NodeId)];
    };
};

static Status collect(Job *job, HashLife *life, Keep keep)
{
    life->root = life->cells->root;
    life->work += life->tree->id_limit * 4;
    TRY(tree_collect(job, life->tree, life->held, COUNT_OF(life->held), keep));
    life->kept = life->tree->count;
    life->work += life->kept * 30;
    return STATUS_OK;
}

/* Doubles the store, or grows it as far as the budget allows if that is worth a new index. */
static Status grow_within(Job *job, Tree *tree, size_t budget)
{
    size_t spare = budget > job->memory_used ? budget - job->memory_used : 0;
    /* Some is left for whatever reads the result. */
    size_t more = MIN(tree->capacity, (spare - spare / 8) / BYTES_A_NODE);
    return more < tree->capacity / 4 ? STATUS_NO_MEMORY
                                     : tree_grow(job, tree, tree->capacity + more);
}

static bool has_room(const Tree *tree, size_t needed, size_t fraction)
{
    return tree->capacity - tree->count >= MAX(needed, tree->capacity / fraction);
}

/* Tries each way to make room, from the one that costs least to the one that forgets most. */
static Status find_room(Job *job, HashLife *life, size_t needed)
{
    Tree *tree = life->tree;
    bool cramped = life->collections >= CRAMPED_COLLECTIONS;
    Status status = grow_within(job, tree, cramped ? job->memory_limit : job->memory_share);
    if (status != STATUS_NO_MEMORY) {
        life->collections = 0;
        return status;
    }
    life->collections++;
    for (Keep keep = KEEP_REUSED; keep > KEEP_CELLS; keep--) {
        TRY(collect(job, life, keep));
        if (has_room(tree, needed, 3))
            return STATUS_OK;
    }
    status = grow_within(job, tree, job->memory_limit);
    if (status != STATUS_NO_MEMORY)
        return status;
    TRY(collect(job, life, KEEP_CELLS));
    return has_room(tree, needed, 8) ? STATUS_OK : job_out_of_memory(job);
}

static Status make_room(Job *job, HashLife *life, size_t needed)
{
    while (life->tree->capacity - life->tree->count < needed)
        TRY(find_room(job, life, needed));
    return STATUS_OK;
}

static bool attend_to_job(HashLife *life)
{
    life->status = job_poll(life->job, life->work - life->work_polled);
    life->work_polled = life->work;
    if (life->status == STATUS_OK)
        life->status = make_room(life->job, life, NODES_A_PHASE);
    if (life->collections >= HOPELESS_COLLECTIONS)
        life->end = STEP_OUT_OF_ROOM;
    else if (life->work >= life->work_limit)
        life->end = STEP_OUT_OF_WORK;
    return life->status == STATUS_OK && life->end == STEP_DONE;
}

/* Whether the step may go on. If so, there is room for a phase, but the nodes may have moved. */
static inline bool begin_phase(HashLife *life)
{
    return (life->tree->capacity - life->tree->count >= NODES_A_PHASE &&
            life->work - life->work_polled < WORK_A_POLL) ||
           attend_to_job(life);
}

static inline uint64_t full_step(unsigned level)
{
    return UINT64_C(1) << (level - 2);
}

static inline NodeId recall(Branch *branch, bool full, uint64_t generations)
{
    NodeId result = full                                         ? branch->full_result
                    : branch->partial_generations == generations ? branch->partial_result
                                                                 : UNKNOWN_RESULT;
    branch->reused |= result != UNKNOWN_RESULT;
    return result;
}

static inline void note(Branch *branch, bool full, uint64_t generations, NodeId result)
{
    if (full) {
        branch->full_result = result;
    } else {
        branch->partial_result = result;
        branch->partial_generations = generations;
    }
}

typedef struct {
    NodeId children[QUADRANTS];
} Quad;

#define INLINE static inline __attribute__((always_inline))

INLINE void join_all(Tree *tree, unsigned level, const Quad *quads, size_t count, NodeId *nodes)
{
    Probe probes[FIRST_PHASE];
    for (size_t i = 0; i < count; i++) {
        probes[i] = tree_probe_branch(tree, quads[i].children);
        __builtin_prefetch(&tree->index[probes[i].place]);
    }
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&tree->nodes[tree->index[probes[i].place] & tree->id_mask]);
    for (size_t i = 0; i < count; i++)
        nodes[i] = all_empty(quads[i].children)
                       ? EMPTY_NODE
                       : tree_intern_branch(tree, probes[i], level, quads[i].children);
}

/* The base case, for each of the chosen squares. */
static void step_leaves(HashLife *life, const Quad *quads, unsigned chosen, unsigned generations,
                        NodeId *results)
{
    Tree *tree = life->tree;
    Leaf leaves[FIRST_PHASE];
    Probe probes[FIRST_PHASE];
    for (unsigned rest = chosen; rest; rest &= rest - 1) {
        int i = __builtin_ctz(rest);
        const NodeId *ids = quads[i].children;
        const Leaf *quadrants[] = {&tree->nodes[ids[NW]].leaf, &tree->nodes[ids[NE]].leaf,
                                   &tree->nodes[ids[SW]].leaf, &tree->nodes[ids[SE]].leaf};
        leaves[i] = kernel_step_leaves(life->kernel, quadrants, generations);
        probes[i] = tree_probe_leaf(tree, &leaves[i]);
        __builtin_prefetch(&tree->index[probes[i].place]);
        life->work += 60 + generations * life->kernel->cost / 4;
    }
    for (unsigned rest = chosen; rest; rest &= rest - 1) {
        int i = __builtin_ctz(rest);
        results[i] =
            leaf_is_empty(&leaves[i]) ? EMPTY_NODE : tree_intern_leaf(tree, probes[i], &leaves[i]);
    }
}

static NodeId compute(HashLife *life, NodeId node, unsigned level, uint64_t generations);

static inline Quad children_of(const Tree *tree, NodeId node)
{
    Quad quad;
    memcpy(&quad, tree->nodes[node].branch.children, sizeof quad);
    return quad;
}

/* Fills the results of a frame's first squares. Returns false if the step was cut short. */
INLINE bool advance_all(HashLife *life, unsigned level, size_t count, uint64_t generations)
{
    Tree *tree = life->tree;
    Frame *frame = &life->frames[level];
    bool full = generations == full_step(level);
    unsigned unknown = 0;
    for (size_t i = 0; i < count; i++) {
        NodeId square = frame->squares[i];
        frame->results[i] = square ? recall(&tree->nodes[square].branch, full, generations) : 0;
        unknown |= (unsigned)(frame->results[i] == UNKNOWN_RESULT) << i;
    }
    if (!unknown)
        return true;
    Quad quads[FIRST_PHASE];
    for (unsigned rest = unknown; rest; rest &= rest - 1) {
        int i = __builtin_ctz(rest);
        quads[i] = children_of(tree, frame->squares[i]);
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
            __builtin_prefetch(&tree->nodes[quads[i].children[quadrant]]);
    }
    if (level == LEAST_BRANCH_LEVEL)
        step_leaves(life, quads, unknown, (unsigned)generations, frame->results);
    for (; unknown; unknown &= unknown - 1) {
        int i = __builtin_ctz(unknown);
        NodeId square = frame->squares[i], result = frame->results[i];
        if (result == UNKNOWN_RESULT) /* It may be the twin of one just computed. */
            result = recall(&tree->nodes[square].branch, full, generations);
        if (result == UNKNOWN_RESULT)
            result = compute(life, square, level, generations);
        if (result == UNKNOWN_RESULT)
            return false;
        frame->results[i] = result;
        note(&tree->nodes[square].branch, full, generations, result);
    }
    return true;
}

static inline Quad between_sides(Quad west, Quad east)
{
    return (Quad){{west.children[NE], east.children[NW], west.children[SE], east.children[SW]}};
}

static inline Quad between_ends(Quad north, Quad south)
{
    return (Quad){{north.children[SW], north.children[SE], south.children[NW], south.children[NE]}};
}

/* The order of the first phase: the node's own children, and then the squares between them. */
enum { NORTH = QUADRANTS, WEST, MIDDLE, EAST, SOUTH };

static inline void split_in_nine(const Tree *tree, Quad node, Quad nine[FIRST_PHASE])
{
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        nine[quadrant] = children_of(tree, node.children[quadrant]);
    nine[NORTH] = between_sides(nine[NW], nine[NE]);
    nine[SOUTH] = between_sides(nine[SW], nine[SE]);
    nine[WEST] = between_ends(nine[NW], nine[SW]);
    nine[EAST] = between_ends(nine[NE], nine[SE]);
    nine[MIDDLE] = between_ends(nine[NORTH], nine[SOUTH]);
}

/* A first phase of no generations. It needs the squares' centres, but not the squares. */
static void take_centres(HashLife *life, unsigned level, Quad nine[FIRST_PHASE])
{
    Tree *tree = life->tree;
    NodeId *results = life->frames[level].results;
    if (level == LEAST_BRANCH_LEVEL) {
        step_leaves(life, nine, (1U << FIRST_PHASE) - 1, 0, results);
        return;
    }
    for (size_t i = 0; i < FIRST_PHASE; i++)
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
            const Branch *child = &tree->nodes[nine[i].children[quadrant]].branch;
            nine[i].children[quadrant] = child->children[opposite_quadrant(quadrant)];
        }
    join_all(tree, level - 1, nine, FIRST_PHASE, results);
}

/* The node's result, or UNKNOWN_RESULT if the step was cut short. Its children must be branches. */
static NodeId compute(HashLife *life, NodeId node, unsigned level, uint64_t generations)
{
    Tree *tree = life->tree;
    unsigned below = level - 1;
    Frame *frame = &life->frames[below];
    life->work += 250;
    if (!begin_phase(life))
        return UNKNOWN_RESULT;
    Quad own = children_of(tree, node), nine[FIRST_PHASE];
    split_in_nine(tree, own, nine);
    if (generations > full_step(below)) {
        memcpy(frame->squares, &own, sizeof own);
        join_all(tree, below, nine + NORTH, FIRST_PHASE - NORTH, frame->squares + NORTH);
        if (!advance_all(life, below, FIRST_PHASE, full_step(below)))
            return UNKNOWN_RESULT;
        generations -= full_step(below);
    } else {
        take_centres(life, below, nine);
    }

    if (!begin_phase(life))
        return UNKNOWN_RESULT;
    const NodeId *r = frame->results;
    Quad four[SECOND_PHASE] = {{{r[NW], r[NORTH], r[WEST], r[MIDDLE]}},
                               {{r[NORTH], r[NE], r[MIDDLE], r[EAST]}},
                               {{r[WEST], r[MIDDLE], r[SW], r[SOUTH]}},
                               {{r[MIDDLE], r[EAST], r[SOUTH], r[SE]}}};
    join_all(tree, below, four, SECOND_PHASE, frame->squares);
    if (!advance_all(life, below, SECOND_PHASE, generations) || !begin_phase(life))
        return UNKNOWN_RESULT;
    return all_empty(r) ? EMPTY_NODE
                        : tree_intern_branch(tree, tree_probe_branch(tree, r), below, r);
}

static Status take_step(Job *job, HashLife *life, uint64_t generations)
{
    /* The result is the central half, and must hold all that the cells can reach. */
    TRY(make_room(job, life, NODES_A_ROOT));
    unsigned level = life->cells->level;
    life->padded_root = life->cells->root;
    for (; level < life->cells->level + 2 || generations > full_step(level - 1); level++)
        TRY(tree_surround(job, life->tree, level, &life->padded_root));

    NodeId result = compute(life, life->padded_root, level, generations);
    if (result == UNKNOWN_RESULT)
        return life->status;
    life->padded_root = result;
    TRY(make_room(job, life, NODES_A_ROOT));
    return cells_set_root(job, life->cells, result, level - 1);
}

Status hashlife_step(Job *job, HashLife *life, uint64_t generations, uint64_t work_limit,
                     HashLifeStep *step)
{
    life->job = job;
    life->work = life->work_polled = 0;
    life->work_limit = work_limit;
    life->collections = 0;
    life->status = STATUS_OK;
    life->end = STEP_DONE;
    Status status = take_step(job, life, generations);
    *step = (HashLifeStep){life->end, life->work};
    memset(life->held, 0, sizeof life->held);
    TRY(status);
    return job_poll(job, life->work - life->work_polled);
}

Status hashlife_tidy(Job *job, HashLife *life)
{
    bool untidy = life->tree->count >= MAX(2 * life->kept, (size_t)TIDY_COUNT);
    return untidy ? collect(job, life, KEEP_REUSED) : STATUS_OK;
}

Status hashlife_create(Job *job, const Kernel *kernel, Cells *cells, HashLife **life)
{
    /* An earlier run may have left results of another rule. */
    *life = NULL;
    Tree *tree = cells->tree;
    if (tree->has_results)
        TRY(tree_collect(job, tree, &cells->root, 1, KEEP_CELLS));
    *life = job_alloc(job, 1, sizeof **life);
    if (!*life)
        return STATUS_NO_MEMORY;
    **life = (HashLife){.kernel = kernel, .cells = cells, .tree = tree, .kept = tree->count};
    tree->has_results = true;
    return STATUS_OK;
}

void hashlife_free(Job *job, HashLife *life)
{
    job_free(job, life);
}
