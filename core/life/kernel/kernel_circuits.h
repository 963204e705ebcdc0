/*
 * A rule's circuit on vectors of any width. See kernel_template.h for what must be defined first.
 *
 * The circuits are bit-sliced: a vector holds one bit for each of its cells, and a number takes
 * several vectors, so an adder is a few gates. The gates come first, then the circuits that count
 * neighbours, of which next_conway() is the Life step, and then those that are decision diagrams.
 */
#pragma once

#include "core/life/kernel/kernel.h"

#include <string.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

/*
 * Arrays of vectors stay in registers only if all is inlined and unrolled. With a sanitizer's check
 * on every access, that much code would take minutes to compile.
 */
#ifdef SANITIZED
#define INLINE static inline
#define UNROLLED_BY(times)
#else
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED_BY(times) PRAGMA(GCC unroll times)
#endif
#define UNROLLED UNROLLED_BY(8)
#define PRAGMA(words) _Pragma(#words)

enum { LANES = 8 * sizeof(Vector) / 64 };

INLINE Vector load(const uint64_t *words)
{
    Vector vector;
    memcpy(&vector, words, sizeof vector);
    return vector;
}

INLINE void store(uint64_t *words, Vector vector)
{
    memcpy(words, &vector, sizeof vector);
}

INLINE Vector broadcast(uint64_t word)
{
    return (Vector){0} | word;
}

/* A gate of three inputs: one instruction, given its truth table, or else a plain formula. */
#ifdef TERNARY
#define GATE(table, a, b, c, formula) TERNARY(table, a, b, c)
#else
#define GATE(table, a, b, c, formula) (formula)
#endif

INLINE Vector parity(Vector a, Vector b, Vector c)
{
    return GATE(0x96, a, b, c, (a ^ b) ^ c);
}

INLINE Vector majority(Vector a, Vector b, Vector c)
{
    return GATE(0xE8, a, b, c, (a & b) | ((a ^ b) & c));
}

INLINE Vector choose(Vector condition, Vector if_set, Vector if_clear)
{
    return GATE(0xB8, if_clear, condition, if_set, (condition & if_set) | (~condition & if_clear));
}

/* a + b * c, modulo 2. */
INLINE Vector add_product(Vector a, Vector b, Vector c)
{
    return GATE(0x78, a, b, c, a ^ (b & c));
}

/* Cells, and the same row moved so that each cell's neighbour stands in its place. */
typedef struct {
    Vector west, self, east;
} Row;

/* The circuits that count. Each row is summed across once, and serves three rows of the result. */

/* The live count of each cell and its two neighbours in the row. */
typedef struct {
    Vector ones, twos;
} RowSum;

INLINE RowSum row_sum(Row row)
{
    return (RowSum){parity(row.west, row.east, row.self), majority(row.west, row.east, row.self)};
}

/* The same without the cell itself. */
INLINE RowSum side_sum(Row row)
{
    return (RowSum){row.west ^ row.east, row.west & row.east};
}

/* Cells, with the sums that decide them. */
typedef struct {
    RowSum above, own, below, sides;
    Vector self;
} RowSums;

/* The live count of each 3x3 square: ones + 2 * (carry + twos) + 4 * fours. */
typedef struct {
    Vector ones, carry, twos, fours;
} SquareSum;

INLINE SquareSum square_sum(RowSum above, RowSum own, RowSum below)
{
    return (SquareSum){
        .ones = parity(above.ones, below.ones, own.ones),
        .carry = majority(above.ones, below.ones, own.ones),
        .twos = parity(above.twos, below.twos, own.twos),
        .fours = majority(above.twos, below.twos, own.twos),
    };
}

#ifdef TERNARY
/* Nine gates with the row's sum: a cell lives if its square holds 3, or 4 with itself. */
INLINE Vector next_conway(RowSums cells)
{
    SquareSum sum = square_sum(cells.above, cells.own, cells.below);
    Vector not_0_1_4_5 = TERNARY(0xBC, sum.carry, sum.twos, sum.fours);
    Vector decider = choose(sum.ones, sum.fours, cells.self);
    /* An odd count must be in that set with no fours; an even one, outside it and alive. */
    return TERNARY(0x42, sum.ones, not_0_1_4_5, decider);
}
#else
/* 19 gates with the row's sum: the neighbours make exactly one pair, and one more cell lives. */
INLINE Vector next_conway(RowSums cells)
{
    RowSum above = cells.above, below = cells.below;
    Vector side_ones = cells.sides.ones, side_twos = cells.sides.twos;
    Vector ones = parity(above.ones, below.ones, side_ones);
    Vector carry = majority(above.ones, below.ones, side_ones);
    Vector odd_pairs = (above.twos ^ below.twos) ^ (side_twos ^ carry);
    Vector few_pairs = (above.twos | below.twos) ^ (side_twos | carry);
    return odd_pairs & few_pairs & (ones | cells.self);
}
#endif

/* The live count of two rows' sums: ones + 2 * pairs, where there are 0 to 3 pairs. */
typedef struct {
    Vector ones, odd_pairs, one_or_two_pairs;
} TwoRowSum;

INLINE TwoRowSum two_row_sum(RowSum a, RowSum b)
{
    Vector carry = a.ones & b.ones;
    return (TwoRowSum){a.ones ^ b.ones, parity(a.twos, b.twos, carry),
                       GATE(0x7E, a.twos, b.twos, carry, (a.twos ^ b.twos) | (a.twos ^ carry))};
}

/*
 * The same rule in 17 gates with the row's sum, if two rows of cells share the sum of those two
 * rows. A square holds 3 or 4 if it has one pair and some ones, or two pairs and no ones.
 */
INLINE Vector next_conway_beside(TwoRowSum shared, RowSum third, Vector self)
{
    Vector odd = shared.odd_pairs, middling = shared.one_or_two_pairs;
    Vector one_or_two_pairs = GATE(0xB4, middling, third.twos, odd, middling ^ (third.twos & ~odd));
    Vector mismatch = parity(odd, third.twos, shared.ones | third.ones);
    Vector odd_or_alive =
        GATE(0xBE, shared.ones, third.ones, self, (shared.ones ^ third.ones) | self);
    return GATE(0x20, one_or_two_pairs, mismatch, odd_or_alive,
                one_or_two_pairs & ~mismatch & odd_or_alive);
}

/* The totalistic circuit takes this many vectors at once. More would not fit the registers. */
enum { GROUP = 2 };

INLINE size_t group_size(CircuitKind kind)
{
    return kind == CIRCUIT_CONWAY ? 1 : GROUP;
}

/* The two variables that vary within a run of four terms. */
typedef struct {
    Vector self[GROUP], ones[GROUP];
} LowVariables;

INLINE Vector low_terms(unsigned terms, Vector self, Vector ones)
{
    Vector sum = broadcast(terms & 1 ? UINT64_MAX : 0);
    if (terms >> TERM_SELF & 1)
        sum ^= self;
    if (terms >> TERM_ONES & 1)
        sum ^= ones;
    if (terms >> (TERM_SELF | TERM_ONES) & 1)
        sum ^= self & ones;
    return sum;
}

INLINE void add_known_terms(unsigned terms, const Vector *factor, const LowVariables *low,
                            Vector *sums)
{
    UNROLLED
    for (size_t i = 0; i < GROUP; i++)
        sums[i] ^= factor[i] & low_terms(terms, low->self[i], low->ones[i]);
}

/*
 * Adds a run of four terms, which share a factor. Each choice among them gets code of its own, a
 * gate or two long. The CPU foresees the jump, so it costs less than masking every term would.
 */
INLINE void add_terms(unsigned terms, const Vector *factor, const LowVariables *low, Vector *sums)
{
#define CHOICE(known)                              \
    case known:                                    \
        add_known_terms(known, factor, low, sums); \
        break
#define FOUR_CHOICES(first) \
    CHOICE(first);          \
    CHOICE((first) + 1);    \
    CHOICE((first) + 2);    \
    CHOICE((first) + 3)
    switch (terms % 16) {
        FOUR_CHOICES(0);
        FOUR_CHOICES(4);
        FOUR_CHOICES(8);
        FOUR_CHOICES(12);
    }
}

INLINE void next_totalistic(uint32_t terms, const RowSums *group, Vector *next)
{
    LowVariables low;
    Vector always[GROUP], twos[GROUP], fours[GROUP], sixes[GROUP], eights[GROUP];
    UNROLLED
    for (size_t i = 0; i < GROUP; i++) {
        SquareSum sum = square_sum(group[i].above, group[i].own, group[i].below);
        low.self[i] = group[i].self;
        low.ones[i] = sum.ones;
        always[i] = broadcast(UINT64_MAX);
        twos[i] = sum.carry ^ sum.twos;
        fours[i] = add_product(sum.fours, sum.carry, sum.twos);
        sixes[i] = twos[i] & fours[i];
        eights[i] = sum.fours & ~fours[i];
        next[i] = broadcast(0);
    }
    /* The first factor needs all the sums, so their inputs are not kept across the jumps. */
    add_terms(terms >> (TERM_FOURS | TERM_TWOS), sixes, &low, next);
    if (terms >> TERM_EIGHTS)
        add_terms(terms >> TERM_EIGHTS, eights, &low, next);
    add_terms(terms >> TERM_FOURS, fours, &low, next);
    add_terms(terms >> TERM_TWOS, twos, &low, next);
    add_terms(terms, always, &low, next);
}

/* Either circuit that counts. The kind is a constant, so that each gets a loop of its own. */
INLINE void next_by_count(CircuitKind kind, uint32_t terms, const RowSums *group, Vector *next)
{
    if (kind == CIRCUIT_TOTALISTIC)
        next_totalistic(terms, group, next);
    else
        *next = next_conway(*group);
}

/* The same for a group of two rows, of which the second lies below the first. */
INLINE void next_two_rows(CircuitKind kind, uint32_t terms, const RowSums *group, Vector *next)
{
    if (kind == CIRCUIT_TOTALISTIC) {
        next_totalistic(terms, group, next);
        return;
    }
    TwoRowSum shared = two_row_sum(group[0].own, group[1].own);
    next[0] = next_conway_beside(shared, group[0].above, group[0].self);
    next[1] = next_conway_beside(shared, group[1].below, group[1].self);
}

/* The circuits that are decision diagrams. */

/* A diagram is interpreted, so each instruction spreads its cost over up to this many vectors. */
enum { BATCH = 8 };

typedef struct {
    Vector values[DIAGRAM_SLOTS][BATCH];
} Slots;

/* In the order of a neighbourhood's bits. */
INLINE void set_cells(Slots *slots, size_t index, Row above, Row own, Row below)
{
    const Row rows[] = {below, own, above};
    UNROLLED
    for (size_t row = 0; row < 3; row++) {
        slots->values[3 * row][index] = rows[row].east;
        slots->values[3 * row + 1][index] = rows[row].self;
        slots->values[3 * row + 2][index] = rows[row].west;
    }
}

/* Both go clockwise, so that edge i lies between corners i and i + 1. */
INLINE Vector three_in_a_row(const Vector edges[4], const Vector corners[4])
{
    Vector found = {0};
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        found |= edges[i] & corners[(i + 1) % 4] & (corners[i] | edges[(i + 1) % 4]);
    return found;
}

INLINE Vector odd_contacts(const Vector edges[4], const Vector corners[4])
{
    Vector odd = {0};
    UNROLLED
    for (size_t i = 0; i < 4; i++)
        odd ^= edges[i] & (corners[i] ^ corners[(i + 1) % 4]);
    return odd;
}

INLINE void set_traits(unsigned used, Slots *slots, size_t index, Row above, Row own, Row below)
{
    const Vector edges[] = {above.self, own.east, below.self, own.west};
    const Vector corners[] = {above.west, above.east, below.east, below.west};
    if (used >> TRAIT_THREE_IN_A_ROW & 1)
        slots->values[TRAIT_THREE_IN_A_ROW][index] = three_in_a_row(edges, corners);
    if (used >> TRAIT_ODD_CONTACTS & 1)
        slots->values[TRAIT_ODD_CONTACTS][index] = odd_contacts(edges, corners);

    Vector three_edges = parity(edges[0], edges[1], edges[2]);
    Vector edge_pair = majority(edges[0], edges[1], edges[2]);
    Vector edge_ones = three_edges ^ edges[3];
    Vector edge_twos = add_product(edge_pair, three_edges, edges[3]);
    Vector three_corners = parity(corners[0], corners[1], corners[2]);
    Vector corner_pair = majority(corners[0], corners[1], corners[2]);
    Vector carry = majority(three_corners, corners[3], edge_ones);

    const Vector traits[TRAITS] = {
        [TRAIT_OPPOSITE_CORNERS] = (corners[0] & corners[2]) | (corners[1] & corners[3]),
        [TRAIT_OPPOSITE_EDGES] = (edges[0] & edges[2]) | (edges[1] & edges[3]),
        [TRAIT_EDGE_ONES] = edge_ones,
        [TRAIT_EDGE_TWOS] = edge_twos,
        [TRAIT_SELF] = own.self,
        [TRAIT_ONES] = parity(three_corners, corners[3], edge_ones),
        [TRAIT_TWOS] = parity(corner_pair, carry, edge_twos),
        [TRAIT_FOURS] = majority(corner_pair, carry, edge_twos) ^ (edge_pair & ~edge_twos),
    };
    UNROLLED
    for (size_t trait = TRAIT_OPPOSITE_CORNERS; trait < TRAITS; trait++)
        slots->values[trait][index] = traits[trait];
}

/* The kind is a constant, as in next_by_count(). */
INLINE void set_inputs(CircuitKind kind, unsigned used, Slots *slots, size_t index, Row above,
                       Row own, Row below)
{
    if (kind == CIRCUIT_ISOTROPIC)
        set_traits(used, slots, index, above, own, below);
    else
        set_cells(slots, index, above, own, below);
}

/* The same as choose(), in the operand order that overwrites the accumulator. */
INLINE Vector keep_if_set(Vector kept, Vector condition, Vector other)
{
    return GATE(0xE2, kept, condition, other, choose(condition, kept, other));
}

/*
 * `next` is the accumulator, and must be a local array so that it can live in registers.
 * A switch would be one indirect jump, which AMD's Zen 3 foresees less well than these tests.
 */
INLINE void run_diagram(const Diagram *diagram, Slots *slots, size_t count, Vector *next)
{
#define ON(bit, statement)                                      \
    if (now->opcode & (bit)) {                                  \
        UNROLLED for (size_t i = 0; i < count; i++)(statement); \
        continue;                                               \
    }
    UNROLLED
    for (size_t i = 0; i < count; i++)
        next[i] = broadcast(0);
    for (const Instruction *now = diagram->program; now->opcode != OP_END; now++) {
        const Vector *input = slots->values[now->input];
        Vector *slot = slots->values[now->slot];
        ON(OP_AND, next[i] &= input[i])
        ON(OP_AND_NOT, next[i] &= ~input[i])
        ON(OP_STORE, slot[i] = next[i])
        ON(OP_LOAD, next[i] = slot[i])
        ON(OP_KEEP_IF_SET, next[i] = keep_if_set(next[i], input[i], slot[i]))
        ON(OP_OR, next[i] |= input[i])
        ON(OP_OR_NOT, next[i] |= ~input[i])
        ON(OP_LOAD_NOT, next[i] = ~input[i])
        ON(OP_KEEP_IF_CLEAR, next[i] = choose(input[i], slot[i], next[i]))
    }
}
