/*
 * No engine can be picked from a look at the cells. A soup starts best on a dense board, goes on in
 * tiles once most of it sleeps, and ends in HashLife; a machine may be HashLife's from the start.
 *
 * So the run goes in turns, each a fixed part of all the work so far. The engine that would finish
 * soonest at its last known pace leads. Every turn that it takes also earns the others an
 * allowance, which they spend on trials: real turns, whose generations count, and which show their
 * pace. A wrong leader is found out, and a right one loses no more than the allowances.
 *
 * HashLife starts slowly and then may win by any factor. Its allowance grows with how much is still
 * to be won: it is slight near the end of a run, and matches the leader's work far from it.
 */
#include "core/life/choice.h"

#include <math.h>

static const double LEAST_TURN = 50e3;
static const double TURN_SHARE = 0.25; /* Of all work so far. */
static const double TILES_SHARE = 1.0 / 12;
static const double LEAST_HASHLIFE_SHARE = 1.0 / 32, MOST_HASHLIFE_SHARE = 1;
static const double FAR_HORIZON = 64; /* Work to come, as a multiple of work done. */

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

/* A dense board's pace follows from its size, so it needs no trials. */
static void grant_allowances(Choice *choice, double work, double generations)
{
    Standing *engines = choice->engines;
    double horizon = engines[choice->leader].pace * generations / (choice->spent + work);
    double share = MAX(LEAST_HASHLIFE_SHARE, MIN(horizon / FAR_HORIZON, MOST_HASHLIFE_SHARE));
    engines[ENGINE_HASHLIFE].allowance += horizon > 1 ? work * share : 0;
    engines[ENGINE_TILES].allowance += horizon > 1 ? work * TILES_SHARE : 0;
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
