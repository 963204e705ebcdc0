/* Runs Golly's command-line program as a peer. */
#pragma once

#include "core/life/cells/pattern.h"

#define BGOLLY_RULES "/usr/share/golly/Rules/"

typedef enum {
    BGOLLY_QUICKLIFE,
    BGOLLY_HASHLIFE,
    BGOLLY_GENERATIONS,
    BGOLLY_LARGER_THAN_LIFE,
    BGOLLY_RULE_LOADER,
} BgollyAlgorithm;

const char *bgolly_algorithm_name(BgollyAlgorithm algorithm);

typedef struct {
    bool finished;  /* If not, it was ended at the time cap. */
    double seconds; /* From its start to its exit. */
    Wide population;
} BgollyRun;

/* Runs a file from generation 0, in one step. bgolly is fast only if that is a power of two. */
BgollyRun bgolly_run(BgollyAlgorithm algorithm, const char *path, uint64_t generations,
                     double seconds_cap);

typedef struct {
    char path[64];
} TemporaryFile;

/* The caller removes the file. A pattern is written as RLE. */
TemporaryFile bgolly_write_text(Text text);
TemporaryFile bgolly_write_pattern(Job *job, const Pattern *pattern);
