/* Which engine takes the next turn on the infinite plane, judged by the work that each counts. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/life/engine/engine.h"
#include "core/life/kernel/kernel.h"

enum { ENGINES = ENGINE_STREAMLIFE + 1 };

/* A dense board stands in for the plane for this many generations, with a margin as wide. */
enum { DENSE_MARGIN = 64 };

/* A short step costs StreamLife more than a long one, as it can move only small squares. */
enum { LEAST_STREAM_STRIDE = 1 << 14 };

/* Work is in the units of job_poll(). */
typedef struct {
    double pace;  /* Work a generation, as last seen or estimated. Infinite if unknown. */
    double entry; /* The work of moving the cells into the engine and back out. */
    bool barred;  /* It has run out of memory. */
    double allowance;
    double last_trial, last_rival_pace; /* Its work, and the pace of the leader then. */
} Standing;

typedef struct {
    Standing engines[ENGINES];
    EngineChoice leader;
    double spent; /* By all engines. */
    double survey_work;
    bool repetitive;   /* The tree has fewer nodes than the cells have squares. */
    bool has_streams;  /* Much of HashLife's work has gone into streams that pass each other. */
    double sampled_at; /* What had been spent when that was last looked for. */
    double kernel_cost, tiles_pace_a_square;
} Choice;

typedef struct {
    EngineChoice engine; /* ENGINE_AUTO if none can finish. */
    double work;
    bool is_trial;
} Turn;

Choice choice_start(const Kernel *kernel);

/* Estimates from a tree what the engines would cost. `last` has just run, so its pace is known. */
MUST_CHECK Status choice_survey(Job *job, Choice *choice, const Cells *cells, EngineChoice last);
double choice_dense_pace(const Choice *choice, Rect bounds);
double choice_tiles_entry(size_t tiles);

/* Whether to look for streams after a step of HashLife, and what share of its nodes had them. */
bool choice_wants_sample(const Choice *choice, uint64_t generations);
void choice_record_sample(Choice *choice, double share);

/* `holder` has the cells now, and `generations` are yet to be run. */
Turn choice_next_turn(Choice *choice, EngineChoice holder, double generations);
