/* Which engine takes the next turn on the infinite plane, judged by the work that each counts. */
#pragma once

#include "core/life/run.h"

enum { ENGINES = ENGINE_HASHLIFE + 1 };

/* Work is in the units of job_poll(). */
typedef struct {
    double pace;  /* Work a generation, as last seen or estimated. */
    double entry; /* The work of moving the cells into the engine and back out. */
    bool barred;  /* It would not fit in memory. */
    double allowance, last_trial;
} Standing;

typedef struct {
    Standing engines[ENGINES];
    EngineChoice leader;
    double spent; /* By all engines. */
} Choice;

typedef struct {
    EngineChoice engine; /* ENGINE_AUTO if all are barred. */
    double work;
    bool is_trial;
} Turn;

/* `holder` has the cells now, and `generations` are yet to be run. */
Turn choice_next_turn(Choice *choice, EngineChoice holder, double generations);
