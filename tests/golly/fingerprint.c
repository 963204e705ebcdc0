#include "tests/golly/fingerprint.h"

#include "tests/support/test.h"

#include <stdlib.h>
#include <string.h>

#define PRIME ((UINT64_C(1) << 61) - 1)
#define BASE_X UINT64_C(0x1234567890ABCDEF)
#define BASE_Y UINT64_C(0x0FEDCBA987654323)

static uint64_t times(uint64_t a, uint64_t b)
{
    return (uint64_t)((Wide)a * b % PRIME);
}

static uint64_t power(uint64_t base, Wide exponent)
{
    const Wide order = PRIME - 1;
    uint64_t result = 1;
    for (exponent = (exponent % order + order) % order; exponent; exponent /= 2) {
        if (exponent % 2)
            result = times(result, base);
        base = times(base, base);
    }
    return result;
}

static void add_at(Fingerprint *whole, Fingerprint part, Wide x, Wide y)
{
    whole->sum = (whole->sum + times(part.sum, times(power(BASE_X, x), power(BASE_Y, y)))) % PRIME;
    whole->population += part.population;
}

static const Fingerprint one_cell = {1, 1};

static Fingerprint of_leaf(const char *line)
{
    Fingerprint leaf = {0};
    for (int x = 0, y = 0; *line != '\n'; line++) {
        if (*line == '*')
            add_at(&leaf, one_cell, x, y);
        y += *line == '$';
        x = *line == '$' ? 0 : x + 1;
    }
    return leaf;
}

static Fingerprint of_branch(const char *line, const Fingerprint *nodes, long *level)
{
    char *rest = NULL;
    *level = strtol(line, &rest, 10);
    Wide half = (Wide)1 << (*level - 1);
    Fingerprint branch = {0};
    for (int quadrant = 0; quadrant < 4; quadrant++) {
        long child = strtol(rest, &rest, 10);
        if (*level == 1 ? child % 2 : child)
            add_at(&branch, *level == 1 ? one_cell : nodes[child], quadrant % 2 * half,
                   quadrant / 2 * half);
    }
    return branch;
}

Fingerprint fingerprint_of_macrocell(const char *file)
{
    size_t lines = 1, count = 0;
    for (const char *p = file; *p; p++)
        lines += *p == '\n';
    Fingerprint *nodes = calloc(lines, sizeof *nodes);
    ck_assert_ptr_nonnull(nodes);
    long level = 1;
    for (const char *line = file; *line; line = strchr(line, '\n') + 1)
        if (*line != '[' && *line != '#')
            nodes[++count] = is_digit(*line) ? of_branch(line, nodes, &level) : of_leaf(line);
    Wide half = (Wide)1 << (level - 1);
    Fingerprint whole = {0};
    add_at(&whole, nodes[count], -half, 1 - half);
    free(nodes);
    return whole;
}

Fingerprint fingerprint_of_cells(const json_t *cells)
{
    Fingerprint whole = {0};
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        add_at(&whole, one_cell, json_integer_value(json_array_get(cell, 0)),
               json_integer_value(json_array_get(cell, 1)));
    }
    return whole;
}

void assert_same_cells(Fingerprint grove, Fingerprint golly, const char *what)
{
    ck_assert_msg(grove.population == golly.population, "%s: Grove has %s cells, and bgolly %s",
                  what, decimal(grove.population).string, decimal(golly.population).string);
    ck_assert_msg(grove.sum == golly.sum, "%s: the cells are in other places", what);
}
