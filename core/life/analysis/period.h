/* Finds the period of a small pattern under any rule, by looking at each generation in turn. */
#pragma once

#include "core/life/analysis/motion.h"
#include "core/life/cells/pattern.h"

/*
 * The least period, up to `longest`, after which the pattern has its shape and its states again; or
 * 0. On a grid with edges, a shape that has moved has not come back. The pattern stays as it is.
 */
MUST_CHECK Status period_find(Job *job, const Pattern *pattern, uint64_t longest, Motion *motion);
