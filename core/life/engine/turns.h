/*
 * Which engine takes the next turn, and how far it goes, judged by the work that each one counts.
 * This is bookkeeping alone: it never sees a cell. Work and costs are in the units of job_poll().
 */
#pragma once

#include "core/base/job.h"
#include "core/life/engine/engine.h"

/* The length of the steps of an engine that works in the tree. */
typedef struct {
    uint64_t length, length_max;
    unsigned setbacks; /* Steps that ran out of room. */
} Stride;

/* What is known about one engine. */
typedef struct {
    double cost_per_generation; /* As last measured or estimated. Infinite if unknown. */
    double transfer_cost;       /* Of moving the cells in and out. Infinite if they do not fit. */
    bool barred;                /* It cannot run this pattern, or has run out of memory. */
    double allowance;           /* The work that it may spend on its next trial. */
    double last_trial_work;
    double leader_cost_at_trial; /* The leader's cost per generation at the last trial. */
    Stride stride;
} Standing;

typedef struct {
    EngineChoice engine;
    double work;
    bool is_trial;
} Turn;

/* How the tiles' cost per generation has changed, in a run that began as a soup. */
typedef struct {
    bool is_settling;
    double first_cost, peak_cost, last_cost;
    double last_age; /* The generations that had passed a turn ago. */
} SoupWatch;

/* How much to stake on HashLife, which depends on how far it can fall behind the tiles. */
typedef struct {
    /* Its allowance is at its greatest if so many times the work done is still to come. */
    double far_horizon;
    /* Its first trial comes before any other turn, and takes this share of the tiles' whole run. */
    double head_start;
} Stakes;

typedef struct {
    Standing engines[ENGINES];
    EngineChoice forced;
    Stakes stakes;
    EngineChoice leader;  /* The one that would finish soonest. */
    EngineChoice current; /* The one that has the latest cells. At first, the tree has them. */

    uint64_t elapsed, goal;     /* Generations into this advance, and its length. */
    uint64_t tree_elapsed;      /* How far the tree has come, which may be behind a copy. */
    double earlier_generations; /* Of all earlier advances. */

    Turn turn; /* It may span advances. */
    double work_left;
    double spent;      /* By all engines. */
    double unfinished; /* Work that went into the step under way in earlier turns. */

    SoupWatch soup;

    /* What the driver found when it last looked at the tree. */
    double estimated_at;  /* What had been spent then. */
    double estimate_work; /* What such a look costs. */
    bool is_repetitive;   /* The tree has few nodes for the area of its cells. */
    bool is_soup;         /* At first, the cells were crowded and in no order. */
    bool has_streams;     /* Much of HashLife's work has gone into streams that pass each other. */
    double sampled_at;    /* What had been spent when streams were last looked for. */
} Turns;

void turns_init(Turns *turns, EngineChoice forced, Stakes stakes);
void turns_begin_advance(Turns *turns, uint64_t generations);

static inline uint64_t turns_remaining(const Turns *turns)
{
    return turns->goal - turns->elapsed;
}

/* Whether the tree has changed, so that the costs of copies should be estimated again. */
bool turns_need_estimates(const Turns *turns);
/* Sets the next turn. Fails for lack of memory if no engine can finish the run. */
MUST_CHECK Status turns_choose_next(Job *job, Turns *turns);
/* Makes that turn's engine the current one, once the last has let go of the cells. */
void turns_hand_over(Turns *turns);
/*
 * Bars the current engine, which ran out of memory, and goes back to the generation of the tree.
 * Returns false if the run cannot do without it.
 */
bool turns_fall_back(Turns *turns);

/*
 * The generations to the next multiple of `stride`, or to the goal. Stopping at such multiples
 * lets HashLife meet the same squares again.
 */
uint64_t turns_next_stop(const Turns *turns, uint64_t stride);
/* How far the tiles should go now, and after how much work they should stop short of that. */
uint64_t turns_tiles_stop(const Turns *turns, uint64_t least_stride);
uint64_t turns_tiles_work(const Turns *turns);
/* Records the progress of an engine that advances a copy. */
void turns_record_slice(Turns *turns, uint64_t generations, double work);

/* The next step of an engine that works in the tree, and then what came of it. */
TreeStep turns_plan_step(const Turns *turns);
MUST_CHECK Status turns_record_step(Job *job, Turns *turns, TreeStep step);

/* Whether to look for streams after a step of HashLife, and then what share of nodes had them. */
bool turns_want_stream_sample(const Turns *turns);
void turns_record_stream_sample(Turns *turns, double share);
