/* The circuits that count. Each row is summed across once, and serves three rows of the result. */
#pragma once

#include "core/life/kernel/kernel_gates.h"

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

/* Vectors that a circuit takes at once. They share the totalistic one's jumps, but need registers.
 */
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
    add_terms(terms, always, &low, next);
    if (terms >> TERM_EIGHTS)
        add_terms(terms >> TERM_EIGHTS, eights, &low, next);
    add_terms(terms >> TERM_TWOS, twos, &low, next);
    add_terms(terms >> TERM_FOURS, fours, &low, next);
    add_terms(terms >> (TERM_FOURS | TERM_TWOS), sixes, &low, next);
}

/* Either circuit that counts. The kind is a constant, so that each gets a loop of its own. */
INLINE void next_by_count(CircuitKind kind, uint32_t terms, const RowSums *group, Vector *next)
{
    if (kind == CIRCUIT_TOTALISTIC)
        next_totalistic(terms, group, next);
    else
        *next = next_conway(*group);
}
