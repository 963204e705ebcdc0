#include "core/life/kernel/kernel.h"
#include "tests/support/life_oracle.h"
#include "tests/support/test_job.h"

static Leaf leaf_at(const BitGrid *board, size_t left, size_t top)
{
    Leaf leaf;
    for (size_t y = 0; y < BIT_LEAF_SIDE; y++)
        leaf.rows[y] = (uint16_t)(bitgrid_row(board, top + y)[0] >> left);
    return leaf;
}

static void assert_leaves_match_oracle(Random *random, const Rule *rule, unsigned generations)
{
    enum { SIDE = 2 * BIT_LEAF_SIDE };
    Job *job = test_job();
    BitGrid board;
    assert_ok(job, bitgrid_init(job, &board, SIDE, SIDE));
    random_soup(random, &board, (Rect){0, 0, SIDE, SIDE},
                0.1 * (double)(1 + random_below(random, 9)));
    Leaf leaves[QUADRANTS];
    for (size_t i = 0; i < QUADRANTS; i++)
        leaves[i] = leaf_at(&board, i % 2 * BIT_LEAF_SIDE, i / 2 * BIT_LEAF_SIDE);
    const Leaf *quadrants[] = {&leaves[NW], &leaves[NE], &leaves[SW], &leaves[SE]};
    assert_ok(job, oracle_advance(job, rule, &board, TOPOLOGY_BOUNDED, generations));
    Leaf expected = leaf_at(&board, BIT_LEAF_SIDE / 2, BIT_LEAF_SIDE / 2);
    bitgrid_free(job, &board);

    for (SimdLevel simd = SIMD_PORTABLE; simd <= simd_best(); simd++) {
        Kernel kernel;
        kernel_init(&kernel, rule, simd);
        Leaf centre = kernel_step_leaves(&kernel, quadrants, generations);
        if (memcmp(centre.rows, expected.rows, sizeof centre.rows) != 0)
            ck_abort_msg("%s differs after %u generations", simd_name(simd), generations);
    }
}

TEST_EACH(leaves_match_the_oracle, LIFE_LIKE_FAMILIES)
{
    Random random = {_i};
    for (unsigned round = 0; round < 45; round++) {
        Rule rule = random_rule(&random, _i, true);
        assert_leaves_match_oracle(&random, &rule, round % 9);
    }
}

/* Each count fills the lanes differently. A square alone is checked against the oracle above. */
TEST_EACH(squares_in_a_batch_match_those_alone, LIFE_LIKE_FAMILIES)
{
    enum { MOST = 40 };
    Random random = {_i};
    Leaf leaves[MOST];
    for (size_t i = 0; i < MOST; i++)
        for (size_t y = 0; y < BIT_LEAF_SIDE; y++)
            leaves[i].rows[y] = (uint16_t)random_next(&random);
    for (unsigned count = 1; count <= MOST; count++) {
        Rule rule = random_rule(&random, _i, true);
        LeafSquare squares[MOST];
        for (size_t i = 0; i < count; i++)
            for (size_t quadrant = 0; quadrant < QUADRANTS; quadrant++)
                squares[i].quadrants[quadrant] = &leaves[random_below(&random, MOST)];
        for (SimdLevel simd = SIMD_PORTABLE; simd <= simd_best(); simd++) {
            Kernel kernel;
            kernel_init(&kernel, &rule, simd);
            Leaf centres[MOST + 1] = {0};
            kernel_step_squares(&kernel, squares, count, count % 9, centres);
            ck_assert(leaf_is_empty(&centres[count]));
            for (size_t i = 0; i < count; i++) {
                Leaf alone = kernel_step_leaves(&kernel, squares[i].quadrants, count % 9);
                if (memcmp(centres[i].rows, alone.rows, sizeof alone.rows) != 0)
                    ck_abort_msg("%s differs in square %zu of %u", simd_name(simd), i, count);
            }
        }
    }
}

TEST(each_count_alone_matches_the_oracle)
{
    Random random = {1};
    for (unsigned count = 0; count <= 8; count++)
        for (unsigned round = 0; round < 10; round++) {
            Rule rules[] = {totalistic_rule(1U << count, 0), totalistic_rule(0, 1U << count)};
            assert_leaves_match_oracle(&random, &rules[0], 1);
            assert_leaves_match_oracle(&random, &rules[1], 1);
        }
}

/* Random rules use every input and need many slots. These, like most named ones, do not. */
TEST_EACH(rules_near_a_plain_one_match_the_oracle, 2)
{
    Random random = {_i};
    for (unsigned round = 0; round < 100; round++) {
        Rule rule = round % 2 ? *rule_conway() : (Rule){0};
        Rule changes = random_rule(&random, _i ? FAMILY_ISOTROPIC : FAMILY_MAP, true);
        Rule where =
            totalistic_rule(1U << random_below(&random, 9), 1U << random_below(&random, 9));
        for (size_t i = 0; i < COUNT_OF(rule.table); i++)
            rule.table[i] ^= changes.table[i] & where.table[i];
        assert_leaves_match_oracle(&random, &rule, 1);
    }
}

TEST_EACH(rules_that_copy_or_invert_one_cell_match_the_oracle, 2)
{
    Random random = {_i};
    for (unsigned cell = 1; cell < NEIGHBORHOODS; cell *= 2) {
        Rule rule = {0};
        for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++)
            if ((neighborhood & cell) == (_i ? cell : 0))
                rule.table[neighborhood / 64] |= UINT64_C(1) << neighborhood % 64;
        assert_leaves_match_oracle(&random, &rule, 7);
    }
}

TEST(a_rule_gets_the_cheapest_circuit_that_fits_it)
{
    Circuit circuit;
    Rule rule = totalistic_rule(1 << 3, 1 << 2 | 1 << 3);
    circuit_compile(&circuit, &rule);
    ck_assert_int_eq(circuit.kind, CIRCUIT_CONWAY);

    rule = totalistic_rule(1 << 3 | 1 << 6, 1 << 2 | 1 << 3);
    circuit_compile(&circuit, &rule);
    ck_assert_int_eq(circuit.kind, CIRCUIT_TOTALISTIC);

    rule.table[0] ^= 1 << NEIGHBOR_SE;
    circuit_compile(&circuit, &rule);
    ck_assert_int_eq(circuit.kind, CIRCUIT_TABLE);

    Random random = {0};
    for (int round = 0; round < 20; round++) {
        rule = random_rule(&random, FAMILY_ISOTROPIC, true);
        circuit_compile(&circuit, &rule);
        ck_assert_int_eq(circuit.kind, CIRCUIT_ISOTROPIC);
    }
}
