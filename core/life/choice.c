/*
 * No engine can be picked from a look at the cells. A soup starts best on a dense board, goes on in
 * tiles once most of it sleeps, and ends in HashLife; a machine may be HashLife's from the start.
 *
 * So the run goes in turns, each a fixed part of all the work so far. The engine that would finish
 * soonest at its last known pace leads. Every turn that it takes also earns the others an
 * allowance, which they spend on trials: real turns, whose generations count, and which show their
 * pace. A wrong leader is found out, and a right one loses no more than the allowances.
 *
 * HashLife starts slowly and then may win by any factor, so its allowance matches the leader's work
 * unless it has shown itself far slower and the end of the run is near. Its generations count, so
 * an allowance costs little where it is only somewhat slower.
 */
#include "core/life/choice.h"

#include <math.h>

static const double LEAST_TURN = 50e3;
static const double TURN_SHARE = 0.25; /* Of all work so far. */
static const double TILES_SHARE = 1.0 / 16;
static const double LEAST_HASHLIFE_SHARE = 1.0 / 32, UNTRIED_HASHLIFE_SHARE = 0.25;
static const double CLOSE_PACE = 2;    /* As a multiple of the leader's. */
static const double FAR_HORIZON = 256; /* Work to come, as a multiple of work done. */

static EngineChoice soonest_to_finish(const Choice *choice, EngineChoice holder, double generations)
{
    EngineChoice best = ENGINE_AUTO;
    double least = INFINITY;
    for (EngineChoice engine = ENGINE_DENSE; engine <= ENGINE_HASHLIFE; engine++) {
        const Standing *standing = &choice->engines[engine];
        double work = standing->pace * generations + (engine == holder ? 0 : standing->entry);
        if (!standing->barred && work <= least) {
            best = engine;
            least = work;
        }
    }
    return best;
}

static double hashlife_share(const Choice *choice, double horizon)
{
    double pace = choice->engines[ENGINE_HASHLIFE].pace;
    double closeness = CLOSE_PACE * choice->engines[choice->leader].pace / pace;
    double share = isinf(pace) ? UNTRIED_HASHLIFE_SHARE : closeness * closeness;
    return fmin(fmax(fmax(share, horizon / FAR_HORIZON), LEAST_HASHLIFE_SHARE), 1);
}

/* A dense board's pace follows from its size, so it needs no trials. */
static void grant_allowances(Choice *choice, double work, double generations)
{
    Standing *engines = choice->engines;
    double to_come = engines[choice->leader].pace * generations;
    work = fmin(work, to_come / 2);
    engines[ENGINE_HASHLIFE].allowance +=
        work * hashlife_share(choice, to_come / (choice->spent + work));
    engines[ENGINE_TILES].allowance += work * TILES_SHARE;
    engines[choice->leader].allowance = engines[choice->leader].last_trial = 0;
}

/* A trial must be worth the moving of the cells, and tell more than the last one did. */
static bool trial_is_due(const Choice *choice, EngineChoice engine, EngineChoice holder)
{
    const Standing *standing = &choice->engines[engine];
    double moving = standing->entry + choice->engines[holder].entry;
    return !standing->barred && standing->allowance >= MAX(LEAST_TURN, moving) &&
           standing->allowance >= 2 * standing->last_trial;
}

Turn choice_next_turn(Choice *choice, EngineChoice holder, double generations)
{
    EngineChoice leader = choice->leader = soonest_to_finish(choice, holder, generations);
    double entry = leader == holder ? 0 : choice->engines[leader].entry;
    double work = MAX(MAX(LEAST_TURN, 2 * entry), choice->spent * TURN_SHARE);
    grant_allowances(choice, work, generations);
    for (EngineChoice engine = ENGINE_HASHLIFE; engine >= ENGINE_TILES; engine--) {
        Standing *standing = &choice->engines[engine];
        if (trial_is_due(choice, engine, holder)) {
            standing->last_trial = standing->allowance;
            /* The leader's turn is put off, and earns the same allowance again when it comes. */
            standing->allowance = 0;
            return (Turn){engine, standing->last_trial, true};
        }
    }
    return (Turn){leader, work, false};
}
