/* StreamLife: HashLife for patterns in which streams of gliders pass each other. */
#pragma once

#include "core/life/engine/hashlife.h"
#include "core/life/kernel/kernel.h"

typedef struct StreamLife StreamLife;

/* Borrows a HashLife of two-state cells, and its kernel. The two may take steps in any order. */
MUST_CHECK Status streamlife_create(Job *job, const Kernel *kernel, HashLife *life,
                                    StreamLife **stream);
void streamlife_free(Job *job, StreamLife *stream);

/* As hashlife_step(). */
MUST_CHECK Status streamlife_step(Job *job, StreamLife *stream, TreeStep *step);
