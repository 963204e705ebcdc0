/* A pattern's shape in a form that is quick to hash and to compare, wherever the pattern stands. */
#pragma once

#include "core/base/buffer.h"
#include "core/life/cells/cells.h"

/* Dense cells are kept as a board and sparse ones as runs. The shape alone decides which. */
typedef struct {
    Rect bounds;
    BitGrid board;
    Buffer runs;
} Likeness;

/* Roughly the nanoseconds that a likeness of such cells takes, in the unit of job_poll(). */
Wide likeness_cost(Wide population, Rect bounds);

/* If it would cost more than `limit`, *cost says so and the likeness is of no use. */
MUST_CHECK Status likeness_take(Job *job, const Cells *cells, Wide limit, Likeness *likeness,
                                Wide *cost);
/* Needed after a failure too. */
void likeness_free(Job *job, Likeness *likeness);

/* `with_place` tells equal shapes in different places apart. */
MUST_CHECK Status likeness_hash(Job *job, const Likeness *likeness, bool with_place,
                                uint64_t *hash);
bool likeness_equals(const Likeness *a, const Likeness *b);
