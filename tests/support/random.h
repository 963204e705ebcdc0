/* Seeded randomness (SplitMix64), so that every failure repeats. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t z = random->state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
}

static inline size_t random_below(Random *random, size_t limit)
{
    return (size_t)(random_next(random) % limit);
}

static inline bool random_chance(Random *random, double probability)
{
    return (double)(random_next(random) >> 11) < probability * 0x1p53;
}

/* A grid's side, often one at which words and vectors begin or end. */
static inline size_t random_side(Random *random)
{
    static const size_t edges[] = {1, 1, 2, 3, 63, 64, 65, 127, 128, 129, 255, 256, 257};
    if (random_chance(random, 0.5))
        return edges[random_below(random, sizeof edges / sizeof *edges)];
    return 1 + random_below(random, 100);
}
