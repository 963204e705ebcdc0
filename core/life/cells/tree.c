#include "core/life/cells/tree_store.h"

enum {
    FIRST_CAPACITY = 256,
    CAPACITY_MAX = 1 << 30, /* An index entry keeps a bit for the kind and one for the hash. */
    BYTES_A_TASK = 1 << 21, /* A huge page, so that two threads seldom wait for the same one. */
    NODES_A_TASK = 1 << 14,
    TASKS_A_LOOP = 8,
    REINDEX_AHEAD = 32,
    WORK_A_REINDEX = 10,
    SWEEP_BATCH = 1 << 12,
    PASS = 64, /* Searches that go together. A word has a bit for each. */
    WORK_A_NODE = 30,
    WORK_A_MARK = 30,
};

/* Memory and the index */

/* A long loop over items, which idle threads may share. */
typedef struct {
    void (*visit)(void *subject, size_t first, size_t end);
    void *subject;
    size_t count, task_size;
    size_t done;
} Loop;

static void run_task(void *argument, size_t index)
{
    const Loop *loop = argument;
    size_t first = loop->done + index * loop->task_size;
    loop->visit(loop->subject, first, MIN(first + loop->task_size, loop->count));
}

static Status run_loop(Job *job, Loop loop, uint64_t work_a_task)
{
    while (loop.done < loop.count) {
        size_t most = job_threads(job) > 1 ? TASKS_A_LOOP * loop.task_size : loop.task_size;
        size_t count = MIN(loop.count - loop.done, most);
        job_parallel_for(job, (count + loop.task_size - 1) / loop.task_size, run_task, &loop);
        loop.done += count;
        TRY(job_poll(job, count * work_a_task / loop.task_size));
    }
    return STATUS_OK;
}

static void clear_bytes(void *start, size_t first, size_t end)
{
    memset((char *)start + first, 0, end - first);
}

static Status clear(Job *job, void *start, size_t size)
{
    return run_loop(job, (Loop){clear_bytes, start, size, .task_size = BYTES_A_TASK},
                    BYTES_A_TASK / 4);
}

static void index_entry(Tree *tree, Probe entry)
{
    while (tree_entry(tree, entry.place) || !tree_fill_entry(tree, entry.place, entry.tag))
        entry.place = tree_next_place(tree, entry.place);
}

/* Asks for each entry some nodes before it fills that, so that their cache misses overlap. */
static void index_nodes(void *subject, size_t first, size_t end)
{
    Tree tree = *(Tree *)subject;
    Probe ring[REINDEX_AHEAD];
    size_t count = 0;
    for (size_t id = first; id < end; id++) {
        if (tree.levels[id] == LEVEL_FREE)
            continue;
        const Node *node = &tree.nodes[id];
        Probe probe = tree.levels[id] == tree.leaf_level
                          ? tree_probe_leaf(&tree, &node->leaf)
                          : tree_probe_branch(&tree, node->branch.children);
        __builtin_prefetch(&tree.index[probe.place], 1);
        if (count >= REINDEX_AHEAD)
            index_entry(&tree, ring[count % REINDEX_AHEAD]);
        ring[count++ % REINDEX_AHEAD] = (Probe){probe.place, probe.tag | (NodeId)id};
    }
    for (size_t i = 0; i < MIN(count, (size_t)REINDEX_AHEAD); i++)
        index_entry(&tree, ring[i]);
}

static Status reindex(Job *job, Tree *tree)
{
    TRY(clear(job, tree->index, tree->index_size * sizeof *tree->index));
    return run_loop(job, (Loop){index_nodes, tree, tree->id_limit, .task_size = NODES_A_TASK},
                    (uint64_t)NODES_A_TASK * WORK_A_REINDEX);
}

Status tree_grow(Job *job, Tree *tree, size_t capacity)
{
    capacity -= capacity % JOB_ALIGNMENT;
    if (capacity > CAPACITY_MAX || capacity <= tree->capacity)
        return job_out_of_memory(job);
    Node *nodes = job_resize(job, tree->nodes, capacity, BYTES_A_NODE);
    if (!nodes)
        return STATUS_NO_MEMORY;
    size_t old_capacity = tree->capacity;
    tree->nodes = nodes;
    tree->levels = memmove(nodes + capacity, nodes + old_capacity, old_capacity);
    tree->index = (uint32_t *)(tree->levels + capacity);
    tree->capacity = capacity;
    tree->index_size = capacity * INDEX_ENTRIES_A_NODE;
    tree->id_mask = UINT32_MAX >> __builtin_clz((uint32_t)capacity - 1);
    TRY(clear(job, tree->levels + old_capacity, capacity - old_capacity));
    return reindex(job, tree);
}

Status tree_create(Job *job, LeafFormat format, Tree **tree)
{
    Tree *made = *tree = job_alloc(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    /* Seeded by its address, so that no file can be written to make the hashes collide. */
    uint64_t seed = (uintptr_t)made * 0xD6E8FEB86659FD93;
    *made = (Tree){
        .format = format,
        .leaf_level = leaf_level(format),
        .count = 1,
        .id_limit = 1,
        .next_free = 1,
        .seeds = {seed ^ 0xA0761D6478BD642F, (seed >> 29 | seed << 35) ^ 0xE7037ED1A0B428DB},
    };
    Status status = tree_grow(job, made, FIRST_CAPACITY);
    if (status != STATUS_OK) {
        tree_free(job, made);
        *tree = NULL;
        return status;
    }
    /* All zeros reads as an empty leaf, and as a branch whose children and result are empty. */
    memset(&made->nodes[EMPTY_NODE], 0, sizeof(Node));
    return STATUS_OK;
}

void tree_free(Job *job, Tree *tree)
{
    if (tree)
        job_free(job, tree->nodes);
    job_free(job, tree);
}

/* Views */

static size_t count_free(const Tree *tree, size_t first, size_t end)
{
    uint32_t count = 0;
    for (size_t id = first; id < end; id++)
        count += tree->levels[id] == LEVEL_FREE;
    return count;
}

/* What is left of the view's last run stays unused until a collection. */
bool tree_take_run(Tree *tree, Tree *view, size_t views, size_t needed)
{
    size_t last = tree->capacity - LEAST_RUN;
    size_t first = __atomic_load_n(&tree->next_free, __ATOMIC_RELAXED);
    while (tree_room(view) < needed && first < last) {
        /* A run fills a huge page, so only one thread waits for that. The last are shorter. */
        size_t size = BYTES_A_TASK / sizeof(Node);
        while (size > LEAST_RUN && 2 * views * size > last - first)
            size /= 2;
        size_t end = MIN(first - first % size + size, last);
        if (!__atomic_compare_exchange_n(&tree->next_free, &first, end, false, __ATOMIC_RELAXED,
                                         __ATOMIC_RELAXED))
            continue;
        view->next_free = first;
        view->count = tree->capacity - count_free(tree, first, end);
        first = end;
    }
    return tree_room(view) >= needed;
}

void tree_end_view(Tree *tree, const Tree *view)
{
    tree->id_limit = MAX(tree->id_limit, view->id_limit);
    tree->next_free = MIN(tree->next_free, view->next_free);
    size_t untouched = MAX(tree->next_free, tree->id_limit);
    tree->count = untouched - count_free(tree, tree->next_free, untouched);
}

/* One node at a time */

static Status make_room(Job *job, Tree *tree)
{
    TRY(job_poll(job, WORK_A_NODE));
    if (tree->count < tree->capacity)
        return STATUS_OK;
    Status status = tree_grow(job, tree, 2 * tree->capacity);
    if (status == STATUS_NO_MEMORY)
        status = tree_grow(job, tree, tree->capacity + tree->capacity / 4);
    return status;
}

Status tree_leaf(Job *job, Tree *tree, const Leaf *cells, NodeId *node)
{
    if (leaf_is_empty(cells)) {
        *node = EMPTY_NODE;
        return STATUS_OK;
    }
    TRY(make_room(job, tree));
    *node = tree_intern_leaf(tree, tree_probe_leaf(tree, cells), cells);
    return STATUS_OK;
}

Status tree_branch(Job *job, Tree *tree, unsigned level, const NodeId children[QUADRANTS],
                   NodeId *node)
{
    if (all_empty(children)) {
        *node = EMPTY_NODE;
        return STATUS_OK;
    }
    TRY(make_room(job, tree));
    *node = tree_intern_branch(tree, tree_probe_branch(tree, children), level, children);
    return STATUS_OK;
}

static Status surround_leaf(Job *job, Tree *tree, NodeId leaf, NodeId children[QUADRANTS])
{
    unsigned half = leaf_side(tree->format) / 2;
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        Leaf four[QUADRANTS] = {{{0}}};
        four[opposite_quadrant(quadrant)] = tree_leaf_cells(tree, leaf);
        Leaf child = leaf_across(tree->format, four, half, half);
        TRY(tree_leaf(job, tree, &child, &children[quadrant]));
    }
    return STATUS_OK;
}

static Status surround_branch(Job *job, Tree *tree, unsigned level, NodeId branch,
                              NodeId children[QUADRANTS])
{
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        NodeId four[QUADRANTS] = {EMPTY_NODE};
        four[opposite_quadrant(quadrant)] = tree_child(tree, branch, quadrant);
        TRY(tree_branch(job, tree, level, four, &children[quadrant]));
    }
    return STATUS_OK;
}

Status tree_surround(Job *job, Tree *tree, unsigned level, NodeId *node)
{
    NodeId children[QUADRANTS];
    TRY(level == tree->leaf_level ? surround_leaf(job, tree, *node, children)
                                  : surround_branch(job, tree, level, *node, children));
    return tree_branch(job, tree, level + 1, children, node);
}

/* Whether all cells of a node lie in its central quarter. Its children must be branches. */
static bool has_empty_border(const Tree *tree, NodeId node)
{
    for (unsigned outer = 0; outer < QUADRANTS; outer++)
        for (unsigned inner = 0; inner < QUADRANTS; inner++)
            if (inner != opposite_quadrant(outer) &&
                tree_child(tree, tree_child(tree, node, outer), inner) != EMPTY_NODE)
                return false;
    return true;
}

Status tree_trim(Job *job, Tree *tree, unsigned *level, NodeId *node)
{
    unsigned least = tree->leaf_level + 1;
    if (*node == EMPTY_NODE)
        *level = least;
    while (*level > least && has_empty_border(tree, *node)) {
        NodeId centre[QUADRANTS];
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
            centre[quadrant] =
                tree_child(tree, tree_child(tree, *node, quadrant), opposite_quadrant(quadrant));
        TRY(tree_branch(job, tree, --*level, centre, node));
    }
    return STATUS_OK;
}

/*
 * Many nodes at once
 *
 * A search is two cache misses, one after the other: the index, and then the node. Done in passes
 * over a batch, the misses of all its searches overlap.
 */

/* The node that a search will most likely find, picked without a branch, or EMPTY_NODE. */
static inline NodeId guess(const Tree *tree, Probe probe)
{
    /* An entry with the probe's tag gives its id, and any other a greater number. */
    uint32_t first = tree_entry(tree, probe.place) ^ probe.tag;
    uint32_t second = tree_entry(tree, probe.place + (size_t)1) ^ probe.tag;
    uint32_t least = MIN(first, second);
    NodeId id = least & -(NodeId)(least <= tree->id_mask);
    __builtin_prefetch(&tree->nodes[id]);
    return id;
}

static void intern_branch_pass(Tree *tree, unsigned level, const Quad *quads, size_t count,
                               NodeId *nodes)
{
    const Tree view = *tree; /* A local copy, which the writes to `nodes` cannot alias. */
    Probe probes[PASS];
    for (size_t i = 0; i < count; i++) {
        probes[i] = tree_probe_branch(&view, quads[i].children);
        __builtin_prefetch(&view.index[probes[i].place]);
    }
    for (size_t i = 0; i < count; i++)
        nodes[i] = guess(&view, probes[i]);
    uint64_t missed = 0;
    for (size_t i = count; i--;)
        missed = 2 * missed + !quads_equal(view.nodes[nodes[i]].branch.children, quads[i].children);
    for (; missed; missed &= missed - 1) {
        int i = __builtin_ctzll(missed);
        nodes[i] = all_empty(quads[i].children)
                       ? EMPTY_NODE
                       : tree_intern_branch(tree, probes[i], level, quads[i].children);
    }
}

void tree_intern_branches(Tree *tree, unsigned level, const Quad *quads, size_t count,
                          NodeId *nodes)
{
    for (size_t done = 0; done < count; done += PASS)
        intern_branch_pass(tree, level, quads + done, MIN(count - done, (size_t)PASS),
                           nodes + done);
}

void tree_intern_leaves(Tree *tree, const Leaf *leaves, size_t count, NodeId *nodes)
{
    for (size_t done = 0; done < count; done += PASS) {
        size_t end = MIN(count, done + PASS);
        Probe probes[PASS];
        for (size_t i = done; i < end; i++) {
            probes[i - done] = tree_probe_leaf(tree, &leaves[i]);
            __builtin_prefetch(&tree->index[probes[i - done].place]);
        }
        for (size_t i = done; i < end; i++)
            guess(tree, probes[i - done]);
        for (size_t i = done; i < end; i++)
            nodes[i] = leaf_is_empty(&leaves[i])
                           ? EMPTY_NODE
                           : tree_intern_leaf(tree, probes[i - done], &leaves[i]);
    }
}

/* Garbage collection: mark what is wanted, free the rest in place, and index what is left. */

static bool is_marked(const Tree *tree, NodeId id)
{
    return id == EMPTY_NODE || tree->levels[id] & LEVEL_MARK;
}

/* Children and results are both a level lower, so this recurs no deeper than a root's level. */
static Status mark(Job *job, Tree *tree, NodeId id, Keep keep)
{
    if (id == NOTE_UNKNOWN || is_marked(tree, id))
        return STATUS_OK;
    bool is_leaf = tree->levels[id] == tree->leaf_level;
    tree->levels[id] |= LEVEL_MARK;
    if (is_leaf)
        return STATUS_OK;
    const Branch *branch = &tree->nodes[id].branch;
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        __builtin_prefetch(&tree->nodes[branch->children[quadrant]]);
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
        TRY(mark(job, tree, branch->children[quadrant], keep));
    for (NoteKind kind = 0; kind < NOTE_KINDS && keep >= KEEP_RESULTS; kind++)
        TRY(mark(job, tree, branch->notes[kind] & ~NOTE_ASKED, keep));
    return job_poll(job, WORK_A_MARK);
}

static bool was_asked(const Branch *branch)
{
    return (branch->notes[NOTE_FULL] | branch->notes[NOTE_PARTIAL]) & NOTE_ASKED;
}

static Status mark_reused(Job *job, Tree *tree)
{
    for (NodeId id = 1; id < tree->id_limit; id++) {
        unsigned level = tree->levels[id];
        if (level > tree->leaf_level && level < LEVEL_MARK && was_asked(&tree->nodes[id].branch))
            TRY(mark(job, tree, id, KEEP_REUSED));
        if (id % SWEEP_BATCH == 0)
            TRY(job_poll(job, 4 * SWEEP_BATCH));
    }
    return STATUS_OK;
}

static void renew_notes(Branch *branch, Keep keep)
{
    for (NoteKind kind = 0; kind < NOTE_KINDS; kind++)
        branch->notes[kind] = keep == KEEP_CELLS ? NOTE_UNKNOWN : branch->notes[kind] & ~NOTE_ASKED;
}

static Status sweep(Job *job, Tree *tree, Keep keep)
{
    size_t count = 1, id_limit = 1;
    for (NodeId id = 1; id < tree->id_limit; id++) {
        if (id % SWEEP_BATCH == 0)
            TRY(job_poll(job, 4 * SWEEP_BATCH));
        tree->levels[id] = is_marked(tree, id) ? tree->levels[id] - LEVEL_MARK : LEVEL_FREE;
        if (tree->levels[id] == LEVEL_FREE)
            continue;
        count++;
        id_limit = id + 1;
        if (tree->levels[id] != tree->leaf_level)
            renew_notes(&tree->nodes[id].branch, keep);
    }
    tree->count = count;
    tree->id_limit = id_limit;
    tree->next_free = 1;
    return STATUS_OK;
}

Status tree_collect(Job *job, Tree *tree, const NodeId *roots, size_t count, Keep keep)
{
    tree->collections++;
    for (size_t i = 0; i < count; i++)
        TRY(mark(job, tree, roots[i], keep));
    if (keep == KEEP_REUSED)
        TRY(mark_reused(job, tree));
    TRY(sweep(job, tree, keep));
    return reindex(job, tree);
}
