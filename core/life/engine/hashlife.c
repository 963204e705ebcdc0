/*
 * Gosper's algorithm. Nothing moves faster than a cell a generation, so a square of side 2^k
 * decides its central half for up to 2^(k-2) generations. That centre is the node's result. It is
 * memoised in the node, and equal squares are one node, so a thing that happens twice is computed
 * once.
 *
 * A result takes two phases. Nine overlapping squares of half the side are advanced, and their
 * results tile the middle three quarters. Four overlapping squares of those are advanced in turn,
 * and their results tile the centre. A square of four leaves goes to the vector kernel instead.
 * So does a patch of more leaves, where they are tiny and the kernel is quicker than their results.
 *
 * Any count of generations takes one pass. The first phase goes as far as it can or not at all, and
 * the second takes the rest. So each level meets two counts at most: its full step, and the low
 * bits of the whole count. A node has a note for each, and full results outlive a change of count.
 *
 * Taken a node at a time, this is one long chain of cache misses and mispredicted branches. So the
 * recursion carries a batch of nodes of one level, and takes them all through each stage together.
 * The squares that turn out to lack a result make the batches of the level below. Several threads
 * can run this recursion at once (team.c).
 */
#include "core/life/engine/hashlife_stages.h"
#include "core/life/engine/team.h"

enum {
    WORK_PER_LEAF = 200, /* Beside its generations. */
    WORK_PER_PATCH = 600,
    WORK_PER_BRANCH = 200,
    WORK_PER_LEAF_CENTRE = 35,
    BATCH_MIN = 4,
    MEMORY_PER_BATCHED_NODE = 1 << 16, /* So that the stack takes little of a small budget. */
    NODES_PER_ROOT = (QUADRANTS + 1) * (PLANE_LEVEL + 2),
};
enum { NORTH, WEST, MIDDLE, EAST, SOUTH };

/* The cache */

enum {
    AMPLE = 16, /* Memory is ample if the store would fit this many times. */
    UNTIDY_COUNT = 50000,
    /* After so many collections, a step may grow the store past the job's share. */
    CRAMPED_COLLECTIONS = 4,
    HOPELESS_COLLECTIONS = 16,
};

Cache cache_of(Tree *tree, const NodeId *root)
{
    return (Cache){tree, root, tree->count};
}

static Status collect(Job *job, Cache *cache, const NodeId *roots, size_t count, Keep keep)
{
    TRY(tree_collect(job, cache->tree, roots, count, keep));
    cache->kept = cache->tree->count;
    return STATUS_OK;
}

Status cache_tidy(Job *job, Cache *cache)
{
    bool untidy = cache->tree->count >= MAX(2 * cache->kept, (size_t)UNTIDY_COUNT);
    return untidy ? collect(job, cache, cache->root, 1, KEEP_REUSED) : STATUS_OK;
}

Status cache_clear(Job *job, Cache *cache)
{
    return collect(job, cache, cache->root, 1, KEEP_CELLS);
}

static Status collect_during_step(Job *job, HashLife *life, Keep keep)
{
    return collect(job, life->cache, life->stack, (size_t)(life->top - life->stack), keep);
}

Status hashlife_grow_store(Job *job, HashLife *life, size_t budget)
{
    Tree *tree = life->tree;
    size_t spare = budget > job->memory_used ? (budget - job->memory_used) / BYTES_A_NODE : 0;
    /* While memory is ample it grows fourfold, to rehash less. An eighth is left for other uses. */
    size_t more = spare / AMPLE > tree->capacity ? 3 * tree->capacity
                                                 : MIN(tree->capacity, spare - spare / 8);
    if (more < tree->capacity / 4)
        return job_out_of_memory(job);
    TRY(tree_grow(job, tree, tree->capacity + more));
    life->collections = 0;
    return STATUS_OK;
}

/* Grows the store or collects garbage, trying first what loses the fewest results. */
static Status find_room(Job *job, HashLife *life, size_t needed)
{
    const Tree *tree = life->tree;
    bool cramped = life->collections >= CRAMPED_COLLECTIONS;
    Status status = hashlife_grow_store(job, life, cramped ? job->memory_limit : job->memory_share);
    if (status != STATUS_NO_MEMORY || ++life->collections > HOPELESS_COLLECTIONS)
        return status;
    TRY(collect_during_step(job, life, KEEP_REUSED));
    if (tree_room(tree) >= MAX(needed, tree->capacity / 2))
        return STATUS_OK;
    status = hashlife_grow_store(job, life, job->memory_limit);
    if (status != STATUS_NO_MEMORY)
        return status;
    if (tree_room(tree) < MAX(needed, tree->capacity / 4))
        TRY(collect_during_step(job, life, KEEP_RESULTS));
    return tree_room(tree) >= MAX(needed, tree->capacity / 8) ? STATUS_OK : job_out_of_memory(job);
}

Status hashlife_find_room(Job *job, HashLife *life, size_t needed)
{
    if (life->team)
        return team_find_room(life, needed);
    while (tree_room(life->tree) < needed)
        TRY(find_room(job, life, needed));
    return STATUS_OK;
}

/* The stages of a result */

static Quad children_of(const Tree *tree, NodeId node)
{
    Quad quad;
    memcpy(&quad, tree->nodes[node].branch.children, sizeof quad);
    return quad;
}

/* The base case: each quad is of leaves. */
static void step_leaves(HashLife *life, const Quad *quads, size_t count, unsigned generations,
                        NodeId *results)
{
    const Node *nodes = life->tree->nodes;
    LeafSquare squares[BATCH_MAX];
    for (size_t i = 0; i < count; i++)
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
            squares[i].quadrants[quadrant] = &nodes[quads[i].children[quadrant]].leaf;
            __builtin_prefetch(squares[i].quadrants[quadrant]);
        }
    life->rule.step(life->rule.kernel, squares, count, generations, life->leaves);
    tree_intern_leaves(life->tree, life->leaves, count, results);
}

/* Takes the centre of each quad, which is its result after no generations. */
static void take_centres(HashLife *life, unsigned level, Quad *quads, size_t count, NodeId *centres)
{
    if (level == life->tree->leaf_level + 1) {
        life->work += count * WORK_PER_LEAF_CENTRE;
        for (size_t done = 0; done < count; done += BATCH_MAX)
            step_leaves(life, quads + done, MIN(count - done, (size_t)BATCH_MAX), 0,
                        centres + done);
        return;
    }
    for (size_t i = 0; i < count; i++)
        for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
            const Branch *child = &life->tree->nodes[quads[i].children[quadrant]].branch;
            quads[i].children[quadrant] = child->children[opposite_quadrant(quadrant)];
        }
    tree_intern_branches(life->tree, level - 1, quads, count, centres);
}

static Quad between_sides(Quad west, Quad east)
{
    return (Quad){{west.children[NE], east.children[NW], west.children[SE], east.children[SW]}};
}

static Quad between_ends(Quad north, Quad south)
{
    return (Quad){{north.children[SW], north.children[SE], south.children[NW], south.children[NE]}};
}

/* Lists the first phase's squares: the children of all the nodes, and then those between them. */
static void split_in_nine(const Tree *tree, const NodeId *nodes, size_t count, NodeId *children,
                          Quad *quads)
{
    const Node *all = tree->nodes;
    for (size_t i = 0; i < count; i++)
        memcpy(&children[QUADRANTS * i], all[nodes[i]].branch.children, sizeof(Quad));
    for (size_t i = 0; i < QUADRANTS * count; i++)
        memcpy(&quads[i], all[children[i]].branch.children, sizeof(Quad));
    for (size_t i = 0; i < count; i++) {
        const Quad *corners = &quads[QUADRANTS * i];
        Quad *betweens = &quads[QUADRANTS * count + BETWEENS * i];
        Quad north = between_sides(corners[NW], corners[NE]);
        Quad south = between_sides(corners[SW], corners[SE]);
        betweens[WEST] = between_ends(corners[NW], corners[SW]);
        betweens[EAST] = between_ends(corners[NE], corners[SE]);
        betweens[MIDDLE] = between_ends(north, south);
        betweens[NORTH] = north;
        betweens[SOUTH] = south;
    }
}

/* Lists the second phase's squares, from the results of the first. */
static void regroup_in_four(const NodeId *results, size_t count, Quad *quads)
{
    for (size_t i = 0; i < count; i++, quads += QUADRANTS) {
        const NodeId *corners = &results[QUADRANTS * i];
        const NodeId *betweens = &results[QUADRANTS * count + BETWEENS * i];
        NodeId north = betweens[NORTH], west = betweens[WEST], middle = betweens[MIDDLE];
        NodeId east = betweens[EAST], south = betweens[SOUTH];
        quads[NW] = (Quad){{corners[NW], north, west, middle}};
        quads[NE] = (Quad){{north, corners[NE], middle, east}};
        quads[SW] = (Quad){{west, middle, corners[SW], south}};
        quads[SE] = (Quad){{middle, east, south, corners[SE]}};
    }
}

Status hashlife_split(Job *job, HashLife *life, unsigned level, const NodeId *nodes, size_t count,
                      bool whole, NodeId *squares)
{
    size_t corners = QUADRANTS * count, nine = FIRST_PHASE * count;
    TRY(hashlife_make_room(job, life, nine));
    split_in_nine(life->tree, nodes, count, squares, life->quads);
    if (whole)
        tree_intern_branches(life->tree, level - 1, life->quads + corners, nine - corners,
                             squares + corners);
    else
        take_centres(life, level - 1, life->quads, nine, squares);
    return STATUS_OK;
}

Status hashlife_regroup(Job *job, HashLife *life, unsigned level, const NodeId *results,
                        size_t count, NodeId *squares)
{
    TRY(hashlife_make_room(job, life, QUADRANTS * count));
    regroup_in_four(results, count, life->quads);
    tree_intern_branches(life->tree, level - 1, life->quads, QUADRANTS * count, squares);
    return STATUS_OK;
}

Status hashlife_join(Job *job, HashLife *life, unsigned level, const NodeId *results, size_t count,
                     NodeId *centres)
{
    TRY(hashlife_make_room(job, life, count));
    memcpy(life->quads, results, count * sizeof(Quad));
    tree_intern_branches(life->tree, level - 1, life->quads, count, centres);
    return STATUS_OK;
}

/* The recursion */

static Status compute_from_leaves(Job *job, HashLife *life, const NodeId *nodes, size_t count,
                                  uint64_t generations)
{
    TRY(hashlife_spend(job, life, count * (WORK_PER_LEAF + generations * life->rule.work)));
    TRY(hashlife_make_room(job, life, count));
    for (size_t i = 0; i < count; i++)
        life->quads[i] = children_of(life->tree, nodes[i]);
    step_leaves(life, life->quads, count, (unsigned)generations, life->results);
    return STATUS_OK;
}

static void gather_leaves(const Tree *tree, NodeId node, size_t side, const Leaf **patch)
{
    const NodeId *children = tree->nodes[node].branch.children;
    size_t half = side / 2;
    for (unsigned quadrant = 0; quadrant < QUADRANTS; quadrant++) {
        const Leaf **part = patch + quadrant / 2 * half * PATCH_LEAVES + quadrant % 2 * half;
        if (half == 1)
            *part = &tree->nodes[children[quadrant]].leaf;
        else
            gather_leaves(tree, children[quadrant], half, part);
    }
}

/* The base case of a rule that has patches. The centres' leaves are then joined level by level. */
static Status compute_from_patches(Job *job, HashLife *life, const NodeId *nodes, size_t count,
                                   uint64_t generations)
{
    enum { CENTRE = PATCH_LEAVES * PATCH_LEAVES / QUADRANTS, AT_ONCE = BATCH_MAX / CENTRE };
    Tree *tree = life->tree;
    TRY(hashlife_spend(job, life, count * (WORK_PER_PATCH + generations * life->rule.patch_work)));
    TRY(hashlife_make_room(job, life, 2 * count * CENTRE));
    for (size_t done = 0; done < count; done += AT_ONCE) {
        size_t size = MIN(count - done, (size_t)AT_ONCE);
        for (size_t i = 0; i < size; i++) {
            const Leaf *patch[PATCH_LEAVES * PATCH_LEAVES];
            gather_leaves(tree, nodes[done + i], PATCH_LEAVES, patch);
            life->rule.step_patch(life->rule.kernel, patch, (unsigned)generations,
                                  life->leaves + i * CENTRE);
        }
        NodeId parts[BATCH_MAX];
        tree_intern_leaves(tree, life->leaves, size * CENTRE, parts);
        unsigned level = tree->leaf_level;
        for (size_t joined = size * CENTRE / QUADRANTS; joined >= size; joined /= QUADRANTS) {
            memcpy(life->quads, parts, joined * sizeof(Quad));
            tree_intern_branches(tree, ++level, life->quads, joined, parts);
        }
        memcpy(life->results + done, parts, size * sizeof *parts);
    }
    return STATUS_OK;
}

static Status compute(Job *job, HashLife *life, void *context, unsigned level, const NodeId *nodes,
                      size_t count, uint64_t generations)
{
    (void)context;
    if (level == life->tree->leaf_level + 1)
        return compute_from_leaves(job, life, nodes, count, generations);
    if (life->rule.step_patch && level == life->tree->leaf_level + PATCH_LEVELS)
        return compute_from_patches(job, life, nodes, count, generations);
    uint64_t first = hashlife_first_phase(life, level, generations);
    NodeId *squares = life->top;
    TRY(hashlife_spend(job, life, count * WORK_PER_BRANCH));
    TRY(hashlife_split(job, life, level, nodes, count, first > 0, squares));
    life->top = squares + FIRST_PHASE * count;
    if (first)
        TRY(hashlife_advance(job, life, level - 1, squares, FIRST_PHASE * count, first));
    TRY(hashlife_regroup(job, life, level, squares, count, squares));
    life->top = squares + QUADRANTS * count;
    TRY(hashlife_advance(job, life, level - 1, squares, QUADRANTS * count, generations - first));
    TRY(hashlife_join(job, life, level, squares, count, life->results));
    life->top = squares;
    return STATUS_OK;
}

/*
 * Looking up results
 *
 * A square without one is claimed, so that it is computed once however often it occurs. A claim is
 * only a hint: if two threads both compute a square, they write the same id.
 */

#define NOTE_CLAIMED (NOTE_UNKNOWN | NOTE_ASKED)

enum { WORD_BITS = 64 };

/* Squares of one level, which are replaced with their results one by one. */
typedef struct {
    NodeId *squares;
    size_t words;
    uint64_t waiting[FIRST_PHASE * BATCH_MAX / WORD_BITS]; /* A bit for each not yet replaced. */
    NoteKind kind;
    uint64_t generations;
} Agenda;

/* A partial result of another count of generations is of no use. */
static inline Note note_for(const Branch *branch, NoteKind kind, uint64_t generations)
{
    if (kind == NOTE_FULL)
        return note_read(branch, kind);
    uint64_t noted = __atomic_load_n(&branch->partial_generations, __ATOMIC_ACQUIRE);
    Note stale = -(Note)(noted != generations);
    return (note_read(branch, kind) & ~stale) | (NOTE_UNKNOWN & stale);
}

/*
 * Most squares have a result that was asked for before. Nothing is written for those, or the
 * threads would fight over each popular node. Which they are is unpredictable, hence no branch.
 */
static inline void take_popular(const Node *all, Agenda *agenda, NoteKind kind, size_t count)
{
    NodeId *squares = agenda->squares;
    uint64_t generations = agenda->generations;
    for (size_t first = 0; first < count; first += WORD_BITS) {
        uint64_t waiting = 0;
        for (size_t i = MIN(count, first + WORD_BITS); i-- > first;) {
            NodeId square = squares[i];
            NodeId result = note_for(&all[square].branch, kind, generations) ^ NOTE_ASKED;
            NodeId other = -(NodeId)(result >= NOTE_UNKNOWN);
            squares[i] = (result & ~other) | (square & other);
            waiting = 2 * waiting + ((square & other) != EMPTY_NODE);
        }
        agenda->waiting[agenda->words++] = waiting;
    }
}

/* Returns whether any are still waiting. */
static bool take_computed(const Node *all, Agenda *agenda)
{
    uint64_t any = 0;
    for (size_t word = 0; word < agenda->words; word++) {
        for (uint64_t bits = agenda->waiting[word]; bits; bits &= bits - 1) {
            NodeId *square = &agenda->squares[word * WORD_BITS + (size_t)__builtin_ctzll(bits)];
            NodeId result = note_read(&all[*square].branch, agenda->kind) & ~NOTE_ASKED;
            if (result != NOTE_UNKNOWN) {
                *square = result;
                agenda->waiting[word] ^= bits & -bits;
            }
        }
        any |= agenda->waiting[word];
    }
    return any;
}

/* Where a round through the waiting squares has got to. */
typedef struct {
    size_t word;
    uint64_t bits;
} Cursor;

/* Asks for the next squares' notes, which claims those that lack one. Lists those with `wanted`. */
static inline size_t claim_batch(Node *all, const Agenda *agenda, Note wanted, Cursor *cursor,
                                 NodeId *batch, size_t most)
{
    NoteKind kind = agenda->kind;
    size_t size = 0, word = cursor->word;
    uint64_t bits = cursor->bits;
    for (;; bits = agenda->waiting[++word]) {
        for (; bits && size < most; bits &= bits - 1) {
            NodeId square = agenda->squares[word * WORD_BITS + (size_t)__builtin_ctzll(bits)];
            Branch *branch = &all[square].branch;
            Note note = note_for(branch, kind, agenda->generations);
            note_write(branch, kind, note | NOTE_ASKED);
            if (kind == NOTE_PARTIAL)
                __atomic_store_n(&branch->partial_generations, agenda->generations,
                                 __ATOMIC_RELEASE);
            batch[size] = square;
            size += note == wanted;
        }
        if (bits || word + 1 >= agenda->words)
            break;
    }
    *cursor = (Cursor){word, bits};
    return size;
}

/* Other threads that compute the squares' parents too get their share of the squares. */
static size_t fair_batch(const Agenda *agenda, unsigned company)
{
    size_t waiting = 0;
    for (size_t word = 0; word < agenda->words; word++)
        waiting += (size_t)__builtin_popcountll(agenda->waiting[word]);
    /* About half of those that wait have a result, or are repeats. */
    return waiting / 2 / (company + 1) + 1;
}

/* Computes the waiting squares that no thread has claimed, or if it `joins`, those that one has. */
static Status compute_waiting(Job *job, HashLife *life, Algorithm algorithm, unsigned level,
                              const Agenda *agenda, bool joins)
{
    unsigned company = life->team && !joins ? team_company(life->team, level + 1) : 0;
    size_t most = company ? MIN(algorithm.batch, fair_batch(agenda, company)) : algorithm.batch;
    Note wanted = joins ? NOTE_CLAIMED : NOTE_UNKNOWN;
    Cursor cursor = {0, agenda->waiting[0]};
    NodeId *batch = life->top;
    for (size_t size = most; size == most;) {
        size = claim_batch(life->tree->nodes, agenda, wanted, &cursor, batch, most);
        if (!size)
            break;
        life->top = batch + size;
        Status status = algorithm.compute(job, life, algorithm.context, level, batch, size,
                                          agenda->generations);
        for (size_t i = 0; i < size; i++)
            note_write(&life->tree->nodes[batch[i]].branch, agenda->kind,
                       status == STATUS_OK ? life->results[i] : NOTE_UNKNOWN);
        TRY(status);
        life->top = batch;
        TRY(team_count_batch(job, life, size, joins));
    }
    return STATUS_OK;
}

/* It recurses once a level. */
Status hashlife_advance_by(Job *job, HashLife *life, Algorithm algorithm, unsigned level,
                           NodeId *squares, size_t count, uint64_t generations)
{
    Agenda agenda; /* Not cleared: most batches need one word of it. */
    agenda.squares = squares;
    agenda.words = agenda.waiting[0] = 0;
    agenda.generations = generations;
    agenda.kind = generations == hashlife_full_step(life, level) ? NOTE_FULL : NOTE_PARTIAL;
    if (agenda.kind == NOTE_FULL)
        take_popular(life->tree->nodes, &agenda, NOTE_FULL, count);
    else
        take_popular(life->tree->nodes, &agenda, NOTE_PARTIAL, count);
    for (;;) {
        TRY(compute_waiting(job, life, algorithm, level, &agenda, false));
        if (!take_computed(life->tree->nodes, &agenda))
            return STATUS_OK;
        /* Other threads have claimed the rest. A team that has ended may have left claims too. */
        team_join(life, level);
        Status status = compute_waiting(job, life, algorithm, level, &agenda, true);
        team_leave(life, level);
        TRY(status);
    }
}

static Algorithm gosper(const HashLife *life)
{
    return (Algorithm){.compute = compute, .batch = life->batch};
}

Status hashlife_advance(Job *job, HashLife *life, unsigned level, NodeId *squares, size_t count,
                        uint64_t generations)
{
    return hashlife_advance_by(job, life, gosper(life), level, squares, count, generations);
}

Status hashlife_ask(Job *job, HashLife *life, Quad question, NodeId *answer)
{
    TRY(hashlife_make_room(job, life, 1));
    NodeId *node = hashlife_push(life, 1);
    TRY(tree_branch(job, life->tree, LEVEL_CAP, question.children, node));
    *answer = note_read(&life->tree->nodes[*node].branch, NOTE_FULL);
    return STATUS_OK;
}

/* A step of the root */

Status hashlife_reserve_stack(Job *job, HashLife *life, unsigned levels)
{
    if (levels <= life->stack_levels)
        return STATUS_OK;
    job_free(job, life->stack);
    life->stack = job_alloc(job, life->batch * levels * 2 * FIRST_PHASE, sizeof *life->stack);
    life->stack_levels = life->stack ? levels : 0;
    return life->stack ? STATUS_OK : STATUS_NO_MEMORY;
}

Status hashlife_surround(Job *job, HashLife *life, unsigned level, unsigned top_level, NodeId *root)
{
    TRY(hashlife_make_room(job, life, NODES_PER_ROOT));
    for (; level < top_level; level++)
        TRY(tree_surround(job, life->tree, level, root));
    return STATUS_OK;
}

static Status take_step(Job *job, HashLife *life, RootStep *root_step, void *context,
                        uint64_t generations)
{
    /* The result is the central half, and must hold all that the cells can reach. */
    const Universe *universe = &life->universe;
    unsigned root_level = *universe->level + universe->level_offset, top_level = root_level + 2;
    while (generations > hashlife_full_step(life, top_level - 1))
        top_level++;
    TRY(hashlife_reserve_stack(job, life, (top_level | 7) - life->tree->leaf_level));
    NodeId *root = &life->stack[1];
    *root = life->stack[0] = *life->cache->root;
    life->top = root + 1;
    TRY(root_step(job, life, context, root_level, top_level, root, generations));
    TRY(hashlife_make_room(job, life, NODES_PER_ROOT));
    return universe->set_root(job, universe->owner, *root, top_level - 1 - universe->level_offset);
}

Status hashlife_step_by(Job *job, HashLife *life, RootStep *root_step, void *context,
                        TreeStep *step)
{
    life->work = 0;
    life->work_limit = MAX(step->work_limit, 1);
    life->out_of_work = false;
    life->collections = 0;
    life->tree->has_notes = true;
    Status status = take_step(job, life, root_step, context, step->generations);
    step->end = life->out_of_work ? STEP_OUT_OF_WORK : STEP_DONE;
    step->work = life->work;
    if (status != STATUS_NO_MEMORY)
        return life->out_of_work ? STATUS_OK : status;
    step->end = STEP_OUT_OF_ROOM;
    return cache_clear(job, life->cache);
}

static Status advance_root(Job *job, HashLife *life, void *context, unsigned level,
                           unsigned top_level, NodeId *root, uint64_t generations)
{
    (void)context;
    TRY(hashlife_surround(job, life, level, top_level, root));
    return team_advance(job, life, gosper(life), top_level, root, generations);
}

Status hashlife_step(Job *job, HashLife *life, TreeStep *step)
{
    return hashlife_step_by(job, life, advance_root, NULL, step);
}

static Status set_root_of_cells(Job *job, void *cells, NodeId root, unsigned level)
{
    return cells_set_root(job, cells, root, level);
}

Universe universe_of(Cells *cells)
{
    return (Universe){.owner = cells, .set_root = set_root_of_cells, .level = &cells->level};
}

Status hashlife_create(Job *job, Universe universe, Cache *cache, LeafRule rule, HashLife **life)
{
    *life = NULL;
    /* An earlier run may have left results of another rule. */
    if (cache->tree->has_notes)
        TRY(cache_clear(job, cache));
    HashLife *made = *life = job_alloc(job, 1, sizeof *made);
    if (!made)
        return STATUS_NO_MEMORY;
    memset(made, 0, offsetof(HashLife, quads));
    made->universe = universe;
    made->rule = rule;
    made->cache = cache;
    made->batch = MAX(BATCH_MIN, MIN(job->memory_limit / MEMORY_PER_BATCHED_NODE, BATCH_MAX));
    made->tree = cache->tree;
    return STATUS_OK;
}

void hashlife_free(Job *job, HashLife *life)
{
    if (life)
        job_free(job, life->stack);
    job_free(job, life);
}
