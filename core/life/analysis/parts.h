/*
 * Linear growth that is not one engine and loose objects: a wick that is stretched, a fuse that
 * burns behind a puffer, or engines of several velocities.
 *
 * Such a pattern has a few parts that each repeat with a shift of their own, and between them
 * trails that suit the shifts of both ends. It goes on so only if the parts are drawing apart,
 * and none has anything of another still ahead of it.
 */
#pragma once

#include "core/life/analysis/interval.h"

/* Whether each cell at the interval's end is a loose object's, or in one of such parts. */
MUST_CHECK Status parts_recur(Interval *interval, const Shifts *shifts, bool *recur);
