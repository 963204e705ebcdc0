#include "core/life/rule/rule_tree.h"

#include <string.h>

void colours_grade(uint32_t *colours, unsigned states, uint32_t first, uint32_t last)
{
    int steps = MAX((int)states - 2, 1);
    for (int step = 0; step < (int)states - 1; step++) {
        colours[step + 1] = 0;
        for (unsigned shift = 0; shift < 24; shift += 8) {
            int from = (int)(first >> shift & 0xFF), to = (int)(last >> shift & 0xFF);
            int mixed = (from * (steps - step) + to * step + steps / 2) / steps;
            colours[step + 1] |= (uint32_t)mixed << shift;
        }
    }
}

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

/* A node's words: how many ranges it has, its row in the finished tree, and then the ranges. */
enum { RANGE_COUNT, ROW, HEADER_WORDS };

typedef struct {
    uint32_t end; /* It starts where the last one ended. */
    Decision outcome;
} Range;

typedef struct {
    size_t count;
    Range items[STATES_MAX];
} Ranges;

enum {
    FIRST_NODE = STATES_MAX + 1,
    RANGE_WORDS = sizeof(Range) / sizeof(uint32_t),
    FIRST_INDEX_SIZE = 256,
    MERGES_KEPT = 1 << 12,
    WORK_PER_NODE = 50,
    WORK_PER_RANGE = 5,
};

void decisions_free(Job *job, Decisions *decisions)
{
    job_free(job, decisions->words);
    job_free(job, decisions->index);
    memo_free(job, &decisions->merges);
}

static uint32_t *words_of(const Decisions *decisions, Decision node)
{
    return decisions->words + (node - FIRST_NODE);
}

static Range range_of(const Decisions *decisions, Decision node, size_t i)
{
    const uint32_t *words = words_of(decisions, node) + HEADER_WORDS + i * RANGE_WORDS;
    return (Range){words[0], words[1]};
}

static void extend(Ranges *ranges, uint32_t end, Decision outcome)
{
    if (ranges->count && ranges->items[ranges->count - 1].outcome == outcome)
        ranges->count--;
    ranges->items[ranges->count++] = (Range){end, outcome};
}

/* The entry of the index that holds the node with these ranges, or the free one that would. */
static Decision *entry_for(const Decisions *decisions, const void *ranges, size_t count)
{
    uint64_t hash = (uintptr_t)decisions; /* So that no file can be written to collide. */
    for (size_t i = 0; i < count; i++) {
        uint64_t range = 0;
        memcpy(&range, (const char *)ranges + i * sizeof range, sizeof range);
        hash = (hash ^ range) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 32;
    }
    for (hash = hash * 0x9E3779B97F4A7C15 >> 32;; hash++) {
        Decision *entry = &decisions->index[hash & (decisions->index_size - 1)];
        if (!*entry)
            return entry;
        const uint32_t *words = words_of(decisions, *entry);
        if (words[RANGE_COUNT] == count &&
            memcmp(words + HEADER_WORDS, ranges, count * sizeof(Range)) == 0)
            return entry;
    }
}

static Status grow_index(Job *job, Decisions *decisions)
{
    size_t size = MAX(2 * decisions->index_size, (size_t)FIRST_INDEX_SIZE);
    Decision *index = job_alloc_zeroed(job, size, sizeof *index);
    if (!index)
        return STATUS_NO_MEMORY;
    job_free(job, decisions->index);
    decisions->index = index;
    decisions->index_size = size;
    for (size_t at = 0; at < decisions->count;) {
        size_t count = decisions->words[at + RANGE_COUNT];
        *entry_for(decisions, decisions->words + at + HEADER_WORDS, count) =
            (Decision)(FIRST_NODE + at);
        at += HEADER_WORDS + count * RANGE_WORDS;
        TRY(job_poll(job, WORK_PER_NODE + count));
    }
    return STATUS_OK;
}

static Status find_node(Job *job, Decisions *decisions, const Ranges *ranges, Decision *node)
{
    *node = UNDECIDED;
    if (ranges->count == 1 && ranges->items[0].outcome == UNDECIDED)
        return STATUS_OK;
    if (2 * decisions->nodes >= decisions->index_size)
        TRY(grow_index(job, decisions));
    Decision *entry = entry_for(decisions, ranges->items, ranges->count);
    if (!*entry) {
        size_t at = decisions->count, end = at + HEADER_WORDS + ranges->count * RANGE_WORDS;
        if (end > UINT32_MAX - FIRST_NODE)
            return job_out_of_memory(job);
        uint32_t *words = job_grow(job, decisions->words, &decisions->capacity, end, sizeof *words);
        if (!words)
            return STATUS_NO_MEMORY;
        words[at + RANGE_COUNT] = (uint32_t)ranges->count;
        words[at + ROW] = 0;
        memcpy(words + at + HEADER_WORDS, ranges->items, ranges->count * sizeof(Range));
        decisions->words = words;
        decisions->count = end;
        decisions->nodes++;
        *entry = (Decision)(FIRST_NODE + at);
    }
    *node = *entry;
    return job_poll(job, WORK_PER_NODE + ranges->count * WORK_PER_RANGE);
}

Status decide_by_state(Job *job, Decisions *decisions, const Decision *outcomes, Decision *node)
{
    Ranges ranges;
    ranges.count = 0;
    for (unsigned state = 0; state < decisions->states; state++)
        extend(&ranges, state + 1, outcomes[state]);
    TRY(job_poll(job, decisions->states));
    return find_node(job, decisions, &ranges, node);
}

Status decide_if(Job *job, Decisions *decisions, const StateSet *set, Decision then, Decision *node)
{
    Ranges ranges;
    ranges.count = 0;
    if (!set)
        extend(&ranges, decisions->states, then);
    for (unsigned state = 0; set && state < decisions->states;) {
        uint64_t ahead = set->words[state / 64] >> state % 64;
        bool member = ahead & 1;
        uint64_t unlike = member ? ~ahead : ahead;
        state += unlike ? (unsigned)__builtin_ctzll(unlike) : 64 - state % 64;
        extend(&ranges, MIN(state, decisions->states), member ? then : UNDECIDED);
    }
    return find_node(job, decisions, &ranges, node);
}

/* Recurses once for each input. */
static Status merge(Job *job, Decisions *decisions, Decision first, Decision second, Decision *node)
{
    if (first < FIRST_NODE || second == UNDECIDED || first == second) {
        *node = first == UNDECIDED ? second : first;
        return STATUS_OK;
    }
    Wide known = 0;
    if (memo_find(&decisions->merges, first, second, &known)) {
        *node = (Decision)known;
        return STATUS_OK;
    }
    Ranges ranges;
    ranges.count = 0;
    for (size_t i = 0, j = 0, end = 0; end < decisions->states;) {
        Range a = range_of(decisions, first, i), b = range_of(decisions, second, j);
        Decision outcome = UNDECIDED;
        TRY(merge(job, decisions, a.outcome, b.outcome, &outcome));
        end = MIN(a.end, b.end);
        extend(&ranges, (uint32_t)end, outcome);
        i += a.end == end;
        j += b.end == end;
    }
    TRY(find_node(job, decisions, &ranges, node));
    return memo_add(job, &decisions->merges, first, second, *node);
}

Status decide_first(Job *job, Decisions *decisions, Decision first, Decision second, Decision *node)
{
    if (decisions->merges.count > MERGES_KEPT)
        memo_free(job, &decisions->merges);
    return merge(job, decisions, first, second, node);
}

/* Gives a row to each node below this one. `end` is that of the rows so far. */
static Status assign_rows(Job *job, Decisions *decisions, Decision node, size_t *end)
{
    uint32_t count = words_of(decisions, node)[RANGE_COUNT];
    for (size_t i = 0; i < count; i++) {
        Decision child = range_of(decisions, node, i).outcome;
        if (child < FIRST_NODE || words_of(decisions, child)[ROW])
            continue;
        if (*end > UINT32_MAX - STATES_MAX)
            return job_out_of_memory(job);
        words_of(decisions, child)[ROW] = (uint32_t)*end;
        *end += decisions->states;
        TRY(assign_rows(job, decisions, child, end));
    }
    return job_poll(job, WORK_PER_NODE + count * WORK_PER_RANGE);
}

static void fill_row(const Decisions *decisions, Decision node, uint32_t *row)
{
    for (size_t i = 0, state = 0; state < decisions->states; i++) {
        Range range = range_of(decisions, node, i);
        uint32_t entry = range.outcome < FIRST_NODE ? range.outcome - decision_of_state(0)
                                                    : words_of(decisions, range.outcome)[ROW];
        while (state < range.end)
            row[state++] = entry;
    }
}

Status decisions_finish(Job *job, Decisions *decisions, Decision root, RuleTree *tree)
{
    size_t entries = decisions->states;
    memo_free(job, &decisions->merges);
    TRY(assign_rows(job, decisions, root, &entries));
    tree->next = job_alloc(job, entries, sizeof *tree->next);
    if (!tree->next)
        return STATUS_NO_MEMORY;
    for (size_t at = 0; at < decisions->count;) {
        const uint32_t *words = decisions->words + at;
        Decision node = (Decision)(FIRST_NODE + at);
        if (words[ROW] || node == root)
            fill_row(decisions, node, tree->next + words[ROW]);
        at += HEADER_WORDS + words[RANGE_COUNT] * RANGE_WORDS;
        TRY(job_poll(job, words[ROW] ? decisions->states : WORK_PER_RANGE));
    }
    return STATUS_OK;
}

typedef struct {
    const Rule *rule;
    NextState *next;
    const StateSet *sensitive;
    unsigned last_live;
    Decisions decisions;
} Tabulation;

/* The node that asks for this input and all later ones, given the live neighbours before it. */
static Status decide_neighbors(Job *job, Tabulation *all, unsigned state, unsigned input,
                               LiveNeighbors live, Decision *node)
{
    static const unsigned input_bits[INPUTS] = {
        [INPUT_NW] = NEIGHBOR_NW, [INPUT_N] = NEIGHBOR_N,   [INPUT_NE] = NEIGHBOR_NE,
        [INPUT_W] = NEIGHBOR_W,   [INPUT_E] = NEIGHBOR_E,   [INPUT_SW] = NEIGHBOR_SW,
        [INPUT_S] = NEIGHBOR_S,   [INPUT_SE] = NEIGHBOR_SE,
    };
    if (input == INPUTS) {
        *node = decision_of_state(all->next(all->rule, state, live));
        return STATUS_OK;
    }
    Decision outcomes[STATES_MAX];
    TRY(decide_neighbors(job, all, state, input + 1, live, &outcomes[0]));
    if (!(all->sensitive->words[state / 64] >> state % 64 & 1))
        return decide_if(job, &all->decisions, NULL, outcomes[0], node);
    for (unsigned other = 1; other < all->decisions.states; other++) {
        LiveNeighbors more = {live.places | input_bits[input], live.state ? live.state : other};
        if (other > all->last_live)
            outcomes[other] = outcomes[0];
        else if (other > 1 && live.state)
            outcomes[other] = outcomes[1];
        else
            TRY(decide_neighbors(job, all, state, input + 1, more, &outcomes[other]));
    }
    return decide_by_state(job, &all->decisions, outcomes, node);
}

static Status tabulate(Job *job, Tabulation *all, RuleTree *tree)
{
    Decision outcomes[STATES_MAX], root = UNDECIDED;
    for (unsigned state = 0; state < all->decisions.states; state++)
        TRY(decide_neighbors(job, all, state, INPUT_NW, (LiveNeighbors){0}, &outcomes[state]));
    TRY(decide_by_state(job, &all->decisions, outcomes, &root));
    tree->has_corners = true;
    return decisions_finish(job, &all->decisions, root, tree);
}

Status rule_tree_from_function(Job *job, const Rule *rule, NextState *next,
                               const StateSet *sensitive, unsigned last_live, RuleTree **tree)
{
    Tabulation all = {rule, next, sensitive, last_live, {.states = rule_states(rule)}};
    TRY(rule_tree_create(job, all.decisions.states, tree));
    Status status = tabulate(job, &all, *tree);
    decisions_free(job, &all.decisions);
    if (status != STATUS_OK) {
        rule_tree_free(job, *tree);
        *tree = NULL;
    }
    return status;
}
