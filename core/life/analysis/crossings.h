/*
 * Whether an engine and its streams will be left alone.
 *
 * Seen from the engine, each stream is a fixed ray, and each chain's end travels along a straight
 * line. While such a line still leads near the engine, across a ray or past an object, what will
 * happen there has not been seen. The margins are wide, because being wrong only puts the verdict
 * off.
 */
#pragma once

#include "core/life/analysis/emission.h"

MUST_CHECK Status crossings_remain(Job *job, const Emission *emission, bool *remain);
