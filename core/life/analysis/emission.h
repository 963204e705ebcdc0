/*
 * Shows that a pattern is one engine and loose objects, and finds what the engine emits.
 *
 * Seen from a gun or a puffer, one period changes nothing nearby: the engine is as it was, and
 * each object that it made has taken the place of the one before. So the loose objects form chains,
 * in which each is what the next will be a period later, and only the chains' ends show as changes.
 * Followed back from its end, a chain either leads to the engine, and is a stream, or begins in the
 * open, and is debris from the pattern's start. The engine emits one object for each stream.
 */
#pragma once

#include "core/life/analysis/interval.h"

typedef struct {
    Object end;
    int64_t length; /* In objects, a period ago. */
    bool is_stream;
} Chain;

/* A zeroed one is empty. */
typedef struct {
    Motion motion;      /* Of the engine. The period is 0 if none was found. */
    int64_t generation; /* Of all that follows. */
    Wide population;
    ObjectSet objects; /* Holds the phases of the chains' ends. */
    Chain *chains;
    size_t count;
    CellList engine; /* The cells of no chain, among them whatever recurs along with it. */
} Emission;

/* Finds an engine that moves by `shift` in the interval. Without one, *emission is left empty. */
MUST_CHECK Status emission_find(Interval *interval, Point shift, Emission *emission);
void emission_free(Job *job, Emission *emission);

/* The population a whole number of periods later, if nothing is disturbed until then. */
MUST_CHECK Status emission_predict(Job *job, const Emission *emission, int64_t periods,
                                   Wide *population);
