#include "core/life/cells/tree_store.h"

enum {
    FIRST_CAPACITY = 256,
    CAPACITY_MAX = 1 << 30, /* An index entry keeps a bit for the kind and one for the hash. */
    BYTES_A_POLL = 1 << 18,
    REINDEX_BATCH = 64,
    WORK_A_NODE = 30,
};

static Status clear(Job *job, void *start, size_t size)
{
    for (size_t done = 0; done < size; done += BYTES_A_POLL) {
        size_t count = MIN(size - done, (size_t)BYTES_A_POLL);
        memset((char *)start + done, 0, count);
        TRY(job_poll(job, count / 4));
    }
    return STATUS_OK;
}

/* Asks for all of a batch's entries before it uses one, so that their cache misses overlap. */
static void index_batch(Tree *tree, size_t first, size_t end)
{
    Probe probes[REINDEX_BATCH];
    size_t count = 0;
    for (size_t id = first; id < end; id++) {
        if (tree->levels[id] == LEVEL_FREE)
            continue;
        const Node *node = &tree->nodes[id];
        Probe probe = tree->levels[id] == LEAF_LEVEL
                          ? tree_probe_leaf(tree, &node->leaf)
                          : tree_probe_branch(tree, node->branch.children);
        __builtin_prefetch(&tree->index[probe.place]);
        probes[count++] = (Probe){probe.place, probe.tag | (NodeId)id};
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t place = probes[i].place;
        while (tree->index[place])
            place = tree_next_place(tree, place);
        tree->index[place] = probes[i].tag;
    }
}

Status tree_reindex(Job *job, Tree *tree)
{
    TRY(clear(job, tree->index, tree->index_size * sizeof *tree->index));
    for (size_t id = 1; id < tree->id_limit; id += REINDEX_BATCH) {
        index_batch(tree, id, MIN(id + REINDEX_BATCH, tree->id_limit));
        TRY(job_poll(job, REINDEX_BATCH * 10));
    }
    return STATUS_OK;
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
    return tree_reindex(job, tree);
}

Status tree_create(Job *job, Tree **tree)
{
    Tree *made = *tree = job_alloc(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    /* Seeded by its address, so that no file can be written to make the hashes collide. */
    uint64_t seed = (uintptr_t)made * 0xD6E8FEB86659FD93;
    *made = (Tree){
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

Leaf tree_leaf_cells(const Tree *tree, NodeId leaf)
{
    return tree->nodes[leaf].leaf;
}

NodeId tree_child(const Tree *tree, NodeId branch, unsigned quadrant)
{
    return tree->nodes[branch].branch.children[quadrant];
}

size_t tree_id_limit(const Tree *tree)
{
    return tree->id_limit;
}

Status tree_surround(Job *job, Tree *tree, unsigned level, NodeId *node)
{
    NodeId children[QUADRANTS];
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        NodeId corner[QUADRANTS] = {EMPTY_NODE};
        corner[opposite_quadrant(quadrant)] = tree_child(tree, *node, quadrant);
        TRY(tree_branch(job, tree, level, corner, &children[quadrant]));
    }
    return tree_branch(job, tree, level + 1, children, node);
}

bool tree_has_empty_border(const Tree *tree, NodeId node)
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
    if (*node == EMPTY_NODE)
        *level = LEAST_BRANCH_LEVEL;
    while (*level > LEAST_BRANCH_LEVEL && tree_has_empty_border(tree, *node)) {
        NodeId centre[QUADRANTS];
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++)
            centre[quadrant] =
                tree_child(tree, tree_child(tree, *node, quadrant), opposite_quadrant(quadrant));
        TRY(tree_branch(job, tree, --*level, centre, node));
    }
    return STATUS_OK;
}
