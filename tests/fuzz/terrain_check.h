#pragma once

#include "core/oranges/terrain/terrain.h"
#include "tests/fuzz/fuzz.h"

void require_well_formed(const Terrain *terrain);

/* Reads a file by a legend's list, which may be NULL, and checks the terrain that comes of it. */
Status check_terrain(Job *job, Text file, const char *list, bool costs);
