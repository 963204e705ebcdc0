/*
 * The ways back to the sources, on a terrain in which some cells cost nothing.
 *
 * Over such cells every detour is as quick as the straight way, so times alone cannot choose. Once
 * the times are final, a step is tight if it arrives exactly at its cell's time, and the quickest
 * ways are those made of tight steps. A breadth-first search over them, from each source in turn,
 * gives each cell its lowest source, then its fewest steps, and then its preferred direction.
 */
#pragma once

#include "core/oranges/dijkstra/steps.h"

/* Fills in `flow` and any `nearest`, which stand as dijkstra_record_start() left them. */
MUST_CHECK Status fewest_steps_trace(Job *job, StepRules rules, const SpreadOptions *options,
                                     Steps *steps, Spread *spread);
