#include "tests/support/life_oracle.h"

static bool is_alive(const BitGrid *board, Topology topology, int64_t x, int64_t y)
{
    int64_t width = (int64_t)board->width, height = (int64_t)board->height;
    if (x >= 0 && x < width && y >= 0 && y < height)
        return bitgrid_get(board, x, y);
    return topology == TOPOLOGY_TORUS &&
           bitgrid_get(board, (x + width) % width, (y + height) % height);
}

static unsigned neighborhood_at(const BitGrid *board, Topology topology, int64_t x, int64_t y)
{
    unsigned neighborhood = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            neighborhood = neighborhood << 1 | is_alive(board, topology, x + dx, y + dy);
    return neighborhood;
}

Status oracle_advance(Job *job, const Rule *rule, BitGrid *board, Topology topology,
                      uint64_t generations)
{
    while (generations--) {
        BitGrid next;
        TRY(bitgrid_init(job, &next, board->width, board->height));
        for (size_t y = 0; y < board->height; y++)
            for (size_t x = 0; x < board->width; x++)
                if (rule_next(rule, neighborhood_at(board, topology, (int64_t)x, (int64_t)y)))
                    bitgrid_set(&next, x, y);
        bitgrid_free(job, board);
        *board = next;
    }
    return STATUS_OK;
}

void random_soup(Random *random, BitGrid *board, Rect area, double density)
{
    for (int64_t y = area.y; y < area.y + area.height; y++)
        for (int64_t x = area.x; x < area.x + area.width; x++)
            if (random_chance(random, density))
                bitgrid_set(board, x, y);
}

static void set_next(Rule *rule, unsigned neighborhood, bool alive)
{
    rule->table[neighborhood / 64] |= (uint64_t)alive << (neighborhood % 64);
}

enum {
    MOORE = (NEIGHBORHOODS - 1) & ~NEIGHBOR_SELF,
    VON_NEUMANN = NEIGHBOR_N | NEIGHBOR_W | NEIGHBOR_E | NEIGHBOR_S,
    HEXAGONAL = MOORE & ~NEIGHBOR_NE & ~NEIGHBOR_SW,
};

static Rule counting_rule(unsigned neighbors, unsigned births, unsigned survivals)
{
    Rule rule = {0};
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++) {
        unsigned counts = neighborhood & NEIGHBOR_SELF ? survivals : births;
        set_next(&rule, neighborhood, counts >> __builtin_popcount(neighborhood & neighbors) & 1);
    }
    return rule;
}

Rule totalistic_rule(unsigned births, unsigned survivals)
{
    return counting_rule(MOORE, births, survivals);
}

/* The least of a neighbourhood's rotations and reflections. */
static unsigned least_image(unsigned neighborhood)
{
    unsigned least = neighborhood;
    for (unsigned turn = 0; turn < 8; turn++) {
        unsigned image = 0;
        for (unsigned y = 0; y < 3; y++)
            for (unsigned x = 0; x < 3; x++) {
                unsigned bit = turn % 2 ? 3 * x + y : 3 * y + 2 - x;
                image |= (neighborhood >> (3 * y + x) & 1) << bit;
            }
        neighborhood = image;
        least = MIN(least, image);
    }
    return least;
}

static Rule random_table(Random *random, bool isotropic)
{
    Rule rule = {0};
    for (unsigned neighborhood = 0; neighborhood < NEIGHBORHOODS; neighborhood++) {
        unsigned twin = isotropic ? least_image(neighborhood) : neighborhood;
        set_next(&rule, neighborhood,
                 twin < neighborhood ? rule_next(&rule, twin) : random_chance(random, 0.4));
    }
    return rule;
}

Rule random_rule(Random *random, LifeLikeFamily family, bool allow_b0)
{
    static const unsigned counted[LIFE_LIKE_FAMILIES] = {
        [FAMILY_TOTALISTIC] = MOORE,
        [FAMILY_VON_NEUMANN] = VON_NEUMANN,
        [FAMILY_HEXAGONAL] = HEXAGONAL,
    };
    if (family == FAMILY_CONWAY)
        return *rule_conway();
    uint64_t counts = random_next(random);
    Rule rule = counted[family] ? counting_rule(counted[family], counts, counts >> 32)
                                : random_table(random, family == FAMILY_ISOTROPIC);
    if (!allow_b0)
        rule.table[0] &= ~UINT64_C(1);
    return rule;
}
