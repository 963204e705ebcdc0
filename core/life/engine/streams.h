/* The results of squares that hold nothing but streams, which are moved and not simulated. */
#pragma once

#include "core/life/engine/hashlife_stages.h"
#include "core/life/engine/lanes.h"
#include "core/life/kernel/kernel.h"

/* A full step moves a glider by a sixteenth of the square, which must be a leaf or more. */
enum { LEAST_MOVED_LEVEL = LEAF_LEVEL + 4 };

enum { LAYERS = 2 };

/* All but the first two members start zeroed. They are notes, which a collection outdates. */
typedef struct {
    HashLife *life;
    const Kernel *kernel;
    uint64_t collections;
    uint8_t *drifts; /* By id. */
    size_t drifts_size;
    LaneBook lanes;
} Streams;

/*
 * If each layer of a square drifts, and they cannot meet, replaces each with its result after a
 * full step. The layers must lie on the stack.
 */
MUST_CHECK Status streams_try_to_move(Job *job, Streams *streams, unsigned level,
                                      NodeId layers[LAYERS], bool *moved);
void streams_forget(Job *job, Streams *streams);
