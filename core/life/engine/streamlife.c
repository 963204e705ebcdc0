/*
 * Where two streams of gliders pass each other, no square comes twice, and HashLife pays for every
 * pair of gliders. Adam Goucher's StreamLife keeps a square as two layers, whose union is its
 * cells: the gliders that fly north, and all else.
 *
 * A pair of layers is advanced by HashLife's recursion, and is a node of the same store, with the
 * same notes. The recursion ends in one of two ways. If the layers are streams that provably do not
 * meet, each is just moved. Otherwise, in a small square, they are united and advanced as one, and
 * the result is sorted into layers again. Any sorting would be exact: a good one only lets more be
 * moved.
 *
 * Moving is exact under any rule without B0, for these two reasons.
 *
 * A square that drifts goes on drifting. Say that after n periods all but a border of 4n is the
 * first square, moved n times. A cell further in by 4 then sees just what a cell inside the first
 * square's border saw, so the next period moves it too. After a full step, that leaves the centre.
 *
 * Two such layers keep to their diagonals. Within a period a live cell is at most 3 cells from one
 * that lived at its start, which is 6 diagonals. Two cells with a common neighbour are at most 4
 * diagonals apart. So if the layers are more than 6 + 4 + 6 apart, no cell ever sees both, and the
 * result of their union is the union of their results.
 */
#include "core/life/engine/streamlife.h"

#include "core/life/engine/drift.h"
#include "core/life/engine/lanes.h"
#include "core/life/engine/team.h"

#include <stdatomic.h>

/* Moving the squares that hold nothing but streams */

/* A full step moves a glider by a sixteenth of the square, which must be a leaf or more. */
enum { LEAST_MOVED_LEVEL = BIT_LEAF_LEVEL + 4 };

enum { LAYERS = 2 };

/* The drifts of the store's nodes, good until it is collected. A team's threads share them. */
typedef struct {
    const Kernel *kernel;
    uint64_t collections;
    _Atomic uint8_t *drifts; /* By id. */
    size_t drifts_size;
} Streams;

_Static_assert(LANES_CLEARANCE >= 4 * (DRIFT_PERIOD - 1) + 4,
               "Layers that are apart must not meet");

enum {
    DRIFTS_KNOWN = 1 << DRIFTS,
    /* A square is moved as a grid of 16 by 16 nodes, of which its centre takes 8 by 8. */
    GRID_LEVELS = LEAST_MOVED_LEVEL - BIT_LEAF_LEVEL,
    CENTRE_SIDE = 1 << (GRID_LEVELS - 1),
    NODES_PER_CENTRE = 1 + 4 + 16,
    WORK_PER_LEAF_DRIFT = 600,
    WORK_PER_BRANCH_DRIFT = 100,
    WORK_PER_MOVE = 500,
};

static const DriftSet drifts_along[DIAGONALS] = {
    [DIAGONAL_NW_SE] = 1 << DRIFT_NW | 1 << DRIFT_SE | 1 << DRIFT_STILL,
    [DIAGONAL_NE_SW] = 1 << DRIFT_NE | 1 << DRIFT_SW | 1 << DRIFT_STILL,
};

static void streams_forget(Job *job, Streams *streams)
{
    job_free(job, streams->drifts);
    streams->drifts = NULL;
    streams->drifts_size = 0;
}

/* Drops what is known of nodes if the store has been collected, and makes room for every node. */
static Status follow_store(Job *job, HashLife *life, Streams *streams)
{
    const Tree *tree = life->tree;
    if (streams->collections == tree->collections && streams->drifts_size == tree->capacity)
        return STATUS_OK;
    if (streams->collections != tree->collections)
        streams_forget(job, streams);
    streams->collections = tree->collections;
    uint8_t *drifts = job_resize(job, streams->drifts, tree->capacity, 1);
    if (!drifts)
        return STATUS_NO_MEMORY;
    memset(drifts + streams->drifts_size, 0, tree->capacity - streams->drifts_size);
    drifts[EMPTY_NODE] = DRIFTS_KNOWN | EVERY_DRIFT;
    streams->drifts = (_Atomic uint8_t *)drifts;
    streams->drifts_size = tree->capacity;
    return STATUS_OK;
}

/* Each node is two cache misses, which overlap if they are asked for ahead. */
static void prefetch_drifts(const Tree *tree, const Streams *streams, const NodeId *nodes,
                            size_t count)
{
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&streams->drifts[nodes[i]]);
        __builtin_prefetch(&tree->nodes[nodes[i]]);
    }
}

static Status keep_drifts_of(Job *job, HashLife *life, Streams *streams, unsigned level,
                             NodeId node, DriftSet *drifts);

/* A branch drifts as all nine squares of its first phase do, since their borders overlap. */
static Status find_drifts_of_branch(Job *job, HashLife *life, Streams *streams, unsigned level,
                                    NodeId node, DriftSet *drifts)
{
    prefetch_drifts(life->tree, streams, life->tree->nodes[node].branch.children, QUADRANTS);
    for (unsigned quadrant = 0; quadrant < QUADRANTS && *drifts; quadrant++)
        TRY(keep_drifts_of(job, life, streams, level - 1, tree_child(life->tree, node, quadrant),
                           drifts));
    if (!*drifts)
        return STATUS_OK;
    NodeId *squares = hashlife_push(life, FIRST_PHASE);
    TRY(hashlife_split(job, life, level, &node, 1, true, squares));
    TRY(follow_store(job, life, streams));
    prefetch_drifts(life->tree, streams, squares + QUADRANTS, BETWEENS);
    for (unsigned i = QUADRANTS; i < FIRST_PHASE && *drifts; i++)
        TRY(keep_drifts_of(job, life, streams, level - 1, squares[i], drifts));
    life->top = squares;
    return STATUS_OK;
}

/* Removes from the set each drift that the node does not have. */
static Status keep_drifts_of(Job *job, HashLife *life, Streams *streams, unsigned level,
                             NodeId node, DriftSet *drifts)
{
    DriftSet own = atomic_load_explicit(&streams->drifts[node], memory_order_relaxed);
    if (!own) {
        bool of_leaves = level == LEAST_BRANCH_LEVEL;
        TRY(hashlife_spend(job, life, of_leaves ? WORK_PER_LEAF_DRIFT : WORK_PER_BRANCH_DRIFT));
        own = of_leaves ? drift_of_leaves(streams->kernel, life->tree, node) : EVERY_DRIFT;
        if (!of_leaves)
            TRY(find_drifts_of_branch(job, life, streams, level, node, &own));
        atomic_store_explicit(&streams->drifts[node], (uint8_t)(DRIFTS_KNOWN | own),
                              memory_order_relaxed);
    }
    *drifts &= own;
    return STATUS_OK;
}

/* Narrows the layers' drifts to those along a diagonal on which they are apart, or to none. */
static Status keep_apart(Job *job, HashLife *life, unsigned level, const NodeId layers[LAYERS],
                         DriftSet drifts[LAYERS])
{
    DriftSet kept = 0;
    for (Diagonal diagonal = 0; diagonal < DIAGONALS && !kept; diagonal++) {
        DriftSet along = drifts_along[diagonal];
        if (!(drifts[0] & along) || !(drifts[1] & along))
            continue;
        bool apart = false;
        TRY(lanes_are_apart(job, life, level, layers, diagonal, &apart));
        kept = apart ? along : 0;
    }
    drifts[0] &= kept;
    drifts[1] &= kept;
    return STATUS_OK;
}

typedef struct {
    NodeId nodes[CENTRE_SIDE * CENTRE_SIDE];
} Centre;

/* Puts a node's descendants of the grid's level where they fall in the centre. */
static void spread(const Tree *tree, NodeId node, int64_t side, Point at, Centre *centre)
{
    if (node == EMPTY_NODE || MAX(at.x, at.y) >= CENTRE_SIDE || MIN(at.x, at.y) + side <= 0)
        return;
    if (side == 1) {
        centre->nodes[at.y * CENTRE_SIDE + at.x] = node;
        return;
    }
    for (int quadrant = 0; quadrant < QUADRANTS; quadrant++)
        spread(tree, tree->nodes[node].branch.children[quadrant], side / 2,
               (Point){at.x + quadrant % 2 * side / 2, at.y + quadrant / 2 * side / 2}, centre);
}

static NodeId move(HashLife *life, unsigned level, NodeId node, Drift drift)
{
    Point by = drift_move(drift);
    Centre centre = {{EMPTY_NODE}};
    spread(life->tree, node, 1 << GRID_LEVELS,
           (Point){by.x - CENTRE_SIDE / 2, by.y - CENTRE_SIDE / 2}, &centre);
    level -= GRID_LEVELS;
    for (size_t side = CENTRE_SIDE; side > 1; side /= 2) {
        size_t count = 0;
        for (size_t y = 0; y < side; y += 2)
            for (size_t x = 0; x < side; x += 2) {
                const NodeId *corner = &centre.nodes[y * side + x];
                life->quads[count++] =
                    (Quad){{corner[0], corner[1], corner[side], corner[side + 1]}};
            }
        tree_intern_branches(life->tree, ++level, life->quads, count, centre.nodes);
    }
    return centre.nodes[0];
}

/*
 * If each layer of a square drifts, and they cannot meet, replaces each with its result after a
 * full step. The layers must lie on the stack.
 */
static Status streams_try_to_move(Job *job, HashLife *life, Streams *streams, unsigned level,
                                  NodeId layers[LAYERS], bool *moved)
{
    *moved = false;
    TRY(follow_store(job, life, streams));
    DriftSet drifts[LAYERS] = {EVERY_DRIFT, EVERY_DRIFT};
    for (unsigned layer = 0; layer < LAYERS && drifts[0]; layer++)
        TRY(keep_drifts_of(job, life, streams, level, layers[layer], &drifts[layer]));
    if (layers[0] != EMPTY_NODE && layers[1] != EMPTY_NODE)
        TRY(keep_apart(job, life, level, layers, drifts));
    if (!drifts[0] || !drifts[1])
        return STATUS_OK;
    TRY(hashlife_make_room(job, life, (size_t)LAYERS * NODES_PER_CENTRE));
    for (unsigned layer = 0; layer < LAYERS; layer++)
        if (layers[layer] != EMPTY_NODE) {
            TRY(hashlife_spend(job, life, WORK_PER_MOVE));
            layers[layer] = move(life, level, layers[layer], (Drift)__builtin_ctz(drifts[layer]));
        }
    *moved = true;
    return STATUS_OK;
}

/* The recursion on pairs of layers */

enum {
    UNITED_LEVEL = 10, /* Up to here, one layer's quicker steps outweigh the meetings of two. */
    WORK_PER_LEAF = 1000,
    WORK_PER_LAYER = 250,
    WORK_PER_UNION = 80,
};
enum { REST, NORTHBOUND };

struct StreamLife {
    HashLife *life;
    Streams streams;
    /* The layers of the root as the last step left it, so that the next need not sort them. */
    struct {
        NodeId root, layers[LAYERS];
        unsigned levels[LAYERS];
        uint64_t collections;
    } last;
};

/* A pair is marked as a question is, but has results as a branch does. */
static Quad pair_of(NodeId rest, NodeId northbound)
{
    NodeId mark = rest == EMPTY_NODE && northbound == EMPTY_NODE ? EMPTY_NODE : NOTE_UNKNOWN;
    return (Quad){{rest, northbound, mark, mark}};
}

/* In a list of layers, all those of one kind come before those of the other. */
static Status pair_up(Job *job, HashLife *life, const NodeId *layers, size_t count, NodeId *pairs)
{
    TRY(hashlife_make_room(job, life, count));
    for (size_t i = 0; i < count; i++)
        life->quads[i] = pair_of(layers[i], layers[count + i]);
    tree_intern_branches(life->tree, LEVEL_CAP, life->quads, count, pairs);
    return STATUS_OK;
}

static void take_apart(const Tree *tree, const NodeId *pairs, size_t count, NodeId *layers)
{
    for (size_t i = 0; i < count; i++) {
        const NodeId *pair = tree->nodes[pairs[i]].branch.children;
        layers[i] = pair[REST];
        layers[count + i] = pair[NORTHBOUND];
    }
}

static Status unite_leaves(Job *job, HashLife *life, NodeId *into, NodeId other)
{
    TRY(hashlife_make_room(job, life, 1));
    Leaf leaf = life->tree->nodes[*into].leaf;
    for (unsigned y = 0; y < BIT_LEAF_SIDE; y++)
        leaf.rows[y] |= life->tree->nodes[other].leaf.rows[y];
    return tree_leaf(job, life->tree, &leaf, into);
}

/* Both nodes must be kept by the stack. */
static Status unite(Job *job, HashLife *life, unsigned level, NodeId *into, NodeId other)
{
    if (*into == EMPTY_NODE || other == EMPTY_NODE) {
        *into |= other;
        return STATUS_OK;
    }
    Tree *tree = life->tree;
    if (level == BIT_LEAF_LEVEL)
        return unite_leaves(job, life, into, other);
    NodeId *question = life->top, both = EMPTY_NODE;
    TRY(hashlife_ask(job, life, (Quad){{*into, other, NOTE_UNKNOWN, EMPTY_NODE}}, &both));
    if (both == NOTE_UNKNOWN) {
        TRY(hashlife_spend(job, life, WORK_PER_UNION));
        NodeId *children = hashlife_push(life, QUADRANTS);
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
            children[quadrant] = tree_child(tree, *into, quadrant);
            TRY(unite(job, life, level - 1, &children[quadrant],
                      tree_child(tree, other, quadrant)));
        }
        TRY(hashlife_join(job, life, level + 1, children, 1, &both));
        hashlife_answer(life, *question, both);
    }
    *into = both;
    life->top = question;
    return STATUS_OK;
}

static Status compute(Job *job, HashLife *life, void *context, unsigned level, const NodeId *pairs,
                      size_t count, uint64_t generations);

static Status prepare(Job *job, HashLife *life, void *context)
{
    StreamLife *stream = context;
    return follow_store(job, life, &stream->streams);
}

static Algorithm on_pairs(StreamLife *stream)
{
    return (Algorithm){compute, prepare, stream, stream->life->batch / LAYERS};
}

/* Replaces a list of layers, which must end the stack, with that of their results. */
static Status advance_layers(Job *job, HashLife *life, StreamLife *stream, unsigned level,
                             NodeId *layers, size_t count, uint64_t generations)
{
    TRY(pair_up(job, life, layers, count, layers));
    life->top = layers + count;
    TRY(hashlife_advance_by(job, life, on_pairs(stream), level, layers, count, generations));
    take_apart(life->tree, layers, count, layers);
    life->top = layers + LAYERS * count;
    return STATUS_OK;
}

/* The same for the layers of a root. */
static Status advance_root_layers(Job *job, HashLife *life, StreamLife *stream, unsigned level,
                                  NodeId layers[LAYERS], uint64_t generations)
{
    TRY(pair_up(job, life, layers, 1, layers));
    TRY(team_advance(job, life, on_pairs(stream), level, layers, generations));
    take_apart(life->tree, layers, 1, layers);
    return STATUS_OK;
}

/* As advance_layers(), for squares of four leaves whose layers have been united. */
static Status step_leaves(Job *job, HashLife *life, StreamLife *stream, NodeId *layers,
                          size_t count, uint64_t generations)
{
    TRY(hashlife_spend(job, life, count * WORK_PER_LEAF));
    NodeId *results = memcpy(layers + count, layers, count * sizeof *layers);
    TRY(hashlife_advance(job, life, LEAST_BRANCH_LEVEL, results, count, generations));
    TRY(hashlife_make_room(job, life, LAYERS * count));
    for (size_t i = 0; i < count; i++) {
        Leaf cells = life->tree->nodes[results[i]].leaf;
        Leaf northbound = drift_northbound_cells(stream->streams.kernel, life->tree, layers[i]);
        for (unsigned y = 0; y < BIT_LEAF_SIDE; y++) {
            life->leaves[i].rows[y] = cells.rows[y] & ~northbound.rows[y];
            life->leaves[count + i].rows[y] = cells.rows[y] & northbound.rows[y];
        }
    }
    tree_intern_leaves(life->tree, life->leaves, LAYERS * count, layers);
    return STATUS_OK;
}

/* As advance_layers(), for larger squares that cannot be moved. */
static Status step_branches(Job *job, HashLife *life, StreamLife *stream, unsigned level,
                            NodeId *layers, size_t count, uint64_t generations)
{
    size_t in_use = level <= UNITED_LEVEL ? 1 : LAYERS;
    size_t nine = FIRST_PHASE * count, four = QUADRANTS * count;
    uint64_t first = hashlife_first_phase(life, level, generations);
    TRY(hashlife_spend(job, life, in_use * count * WORK_PER_LAYER));
    NodeId *squares = hashlife_push(life, in_use * nine);
    for (size_t layer = 0; layer < in_use; layer++)
        TRY(hashlife_split(job, life, level, layers + layer * count, count, first > 0,
                           squares + layer * nine));
    /* Only the second phase need sort what has been united. */
    if (first && in_use == 1)
        TRY(hashlife_advance(job, life, level - 1, squares, nine, first));
    else if (first)
        TRY(advance_layers(job, life, stream, level - 1, squares, nine, first));

    for (size_t layer = 0; layer < in_use; layer++)
        TRY(hashlife_regroup(job, life, level, squares + layer * nine, count,
                             squares + layer * four));
    life->top = squares + in_use * four;
    hashlife_push(life, (LAYERS - in_use) * four);
    TRY(advance_layers(job, life, stream, level - 1, squares, four, generations - first));
    TRY(hashlife_join(job, life, level, squares, LAYERS * count, layers));
    life->top = squares;
    return STATUS_OK;
}

/* Gives each pair that can be moved its result, and the others NOTE_UNKNOWN. */
static Status move_streams(Job *job, HashLife *life, StreamLife *stream, unsigned level,
                           const NodeId *pairs, size_t count, uint64_t generations, NodeId *results)
{
    bool may_move = level >= LEAST_MOVED_LEVEL && generations == hashlife_full_step(life, level);
    if (may_move)
        TRY(follow_store(job, life, &stream->streams));
    for (size_t i = 0; i < count && may_move; i++)
        prefetch_drifts(life->tree, &stream->streams, life->tree->nodes[pairs[i]].branch.children,
                        LAYERS);
    NodeId *layers = hashlife_push(life, LAYERS);
    for (size_t i = 0; i < count; i++) {
        bool moved = false;
        take_apart(life->tree, &pairs[i], 1, layers);
        if (may_move)
            TRY(streams_try_to_move(job, life, &stream->streams, level, layers, &moved));
        results[i] = NOTE_UNKNOWN;
        if (moved)
            TRY(pair_up(job, life, layers, 1, &results[i]));
    }
    life->top = layers;
    return STATUS_OK;
}

static Status compute(Job *job, HashLife *life, void *context, unsigned level, const NodeId *pairs,
                      size_t count, uint64_t generations)
{
    StreamLife *stream = context;
    NodeId *results = hashlife_push(life, count), *layers = life->top;
    TRY(move_streams(job, life, stream, level, pairs, count, generations, results));
    size_t left = 0;
    for (size_t i = 0; i < count; i++)
        if (results[i] == NOTE_UNKNOWN)
            layers[left++] = pairs[i];
    take_apart(life->tree, layers, left, layers);
    life->top = layers + LAYERS * left;

    for (size_t i = 0; i < left && level <= UNITED_LEVEL; i++)
        TRY(unite(job, life, level, &layers[i], layers[left + i]));
    if (left)
        TRY(level == LEAST_BRANCH_LEVEL
                ? step_leaves(job, life, stream, layers, left, generations)
                : step_branches(job, life, stream, level, layers, left, generations));
    TRY(pair_up(job, life, layers, left, layers));
    for (size_t i = 0; i < count; i++)
        life->results[i] = results[i] == NOTE_UNKNOWN ? *layers++ : results[i];
    life->top = results;
    return STATUS_OK;
}

/* Keeps the layers of a step's result. They count as the root's once the step has succeeded. */
static Status remember(Job *job, HashLife *life, StreamLife *stream, unsigned level, NodeId *layers)
{
    stream->last.root = EMPTY_NODE;
    TRY(hashlife_make_room(job, life, (size_t)LAYERS * level));
    for (unsigned layer = 0; layer < LAYERS; layer++) {
        stream->last.levels[layer] = level;
        TRY(tree_trim(job, life->tree, &stream->last.levels[layer], &layers[layer]));
        stream->last.layers[layer] = layers[layer];
    }
    stream->last.collections = life->tree->collections;
    return STATUS_OK;
}

/* Sorts the root into layers by a step of no generations, unless the last step left them. */
static Status find_layers(Job *job, HashLife *life, StreamLife *stream, unsigned level, NodeId root,
                          NodeId *layers)
{
    if (stream->last.root == root && stream->last.collections == life->tree->collections) {
        memcpy(layers, stream->last.layers, sizeof stream->last.layers);
        return STATUS_OK;
    }
    layers[REST] = root;
    TRY(hashlife_surround(job, life, level, level + 1, &layers[REST]));
    TRY(advance_root_layers(job, life, stream, level + 1, layers, 0));
    TRY(remember(job, life, stream, level, layers));
    stream->last.root = root;
    return STATUS_OK;
}

static Status advance_root(Job *job, HashLife *life, void *context, unsigned level,
                           unsigned top_level, NodeId *root, uint64_t generations)
{
    StreamLife *stream = context;
    NodeId *layers = hashlife_push(life, LAYERS);
    TRY(find_layers(job, life, stream, level, *root, layers));
    for (unsigned layer = 0; layer < LAYERS; layer++)
        TRY(hashlife_surround(job, life, stream->last.levels[layer], top_level, &layers[layer]));
    TRY(advance_root_layers(job, life, stream, top_level, layers, generations));
    *root = layers[REST];
    TRY(unite(job, life, top_level - 1, root, layers[NORTHBOUND]));
    return remember(job, life, stream, top_level - 1, layers);
}

Status streamlife_step(Job *job, StreamLife *stream, TreeStep *step)
{
    HashLife *life = stream->life;
    TRY(hashlife_step_by(job, life, advance_root, stream, step));
    if (step->end == STEP_DONE)
        stream->last.root = *life->cache->root;
    else if (step->end == STEP_OUT_OF_ROOM)
        streams_forget(job, &stream->streams);
    return STATUS_OK;
}

Status streamlife_create(Job *job, const Kernel *kernel, HashLife *life, StreamLife **stream)
{
    *stream = job_alloc(job, 1, sizeof **stream);
    if (!*stream)
        return STATUS_NO_MEMORY;
    **stream = (StreamLife){
        .life = life,
        .streams = {.kernel = kernel},
        .last.collections = UINT64_MAX,
    };
    return STATUS_OK;
}

void streamlife_free(Job *job, StreamLife *stream)
{
    if (stream)
        streams_forget(job, &stream->streams);
    job_free(job, stream);
}
