/* What the engines and their driver share. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GENERATIONS_MAX UINT64_C(1000000000000000000)

/* All give identical results. Tests force one; users cannot. */
typedef enum {
    ENGINE_AUTO,
    ENGINE_DENSE, /* It runs a whole grid alone. The others take turns. */
    ENGINE_TILES,
    ENGINE_HASHLIFE,
    ENGINE_STREAMLIFE
} EngineChoice;
enum { ENGINES = ENGINE_STREAMLIFE + 1 };

/* These two advance the pattern's own tree. The others advance a copy of the cells. */
static inline bool engine_works_in_tree(EngineChoice engine)
{
    return engine == ENGINE_HASHLIFE || engine == ENGINE_STREAMLIFE;
}

/* What came of one call to an engine of tiles. All work is in the units of job_poll(). */
typedef struct {
    uint64_t generations;
    uint64_t work;
    size_t tiles; /* How many are held now. */
} TilesSlice;

typedef enum {
    STEP_DONE,
    STEP_OUT_OF_WORK, /* Its results are kept, so the same step would go on from there. */
    STEP_OUT_OF_ROOM, /* Its results are dropped. A shorter step may fit. */
} StepEnd;

/* A step of an engine that works in the tree. The caller sets the first two members. */
typedef struct {
    uint64_t generations; /* From 1 to 2^60. */
    uint64_t work_limit;
    StepEnd end;
    uint64_t work;
} TreeStep;
