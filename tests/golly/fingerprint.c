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

static Fingerprint cell_of(long state)
{
    return (Fingerprint){(uint64_t)state, state != 0};
}

static Fingerprint of_leaf(const char *line)
{
    Fingerprint leaf = {0};
    for (int x = 0, y = 0; *line != '\n'; line++) {
        if (*line == '*')
            add_at(&leaf, cell_of(1), x, y);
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
        if (child)
            add_at(&branch, *level == 1 ? cell_of(child) : nodes[child], quadrant % 2 * half,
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

Fingerprint fingerprint_of_rle(const char *file, Point corner)
{
    Fingerprint whole = {0}, row = {0};
    uint64_t column = 1; /* BASE_X to the power of the next cell's column. */
    long y = 0, count = 0, prefix = 0;
    for (const char *p = strchr(file, '\n'); *p; p++) {
        if (is_digit(*p)) {
            count = count * 10 + (*p - '0');
        } else if (*p >= 'p' && *p <= 'y') {
            prefix = *p - 'p' + 1;
        } else if (*p == '$' || *p == '!') {
            add_at(&whole, row, corner.x, corner.y + y);
            y += MAX(count, 1);
            row = (Fingerprint){0};
            column = 1;
            count = 0;
        } else if (*p != '\n') {
            long state = *p >= 'A' && *p <= 'X' ? 24 * prefix + *p - 'A' + 1 : *p == 'o';
            for (long i = 0; i < MAX(count, 1); i++, column = times(column, BASE_X)) {
                row.sum = (row.sum + times((uint64_t)state, column)) % PRIME;
                row.population += state != 0;
            }
            count = prefix = 0;
        }
    }
    return whole;
}

Fingerprint fingerprint_of_cells(const json_t *cells)
{
    Fingerprint whole = {0};
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        const json_t *state = json_array_get(cell, 2);
        add_at(&whole, cell_of(state ? json_integer_value(state) : 1),
               json_integer_value(json_array_get(cell, 0)),
               json_integer_value(json_array_get(cell, 1)));
    }
    return whole;
}

void assert_same_cells(Fingerprint grove, Fingerprint golly, const char *what)
{
    ck_assert_msg(grove.population == golly.population, "%s: Grove has %s cells, and bgolly %s",
                  what, decimal(grove.population).string, decimal(golly.population).string);
    ck_assert_msg(grove.sum == golly.sum, "%s: the cells are in other places or states", what);
}
