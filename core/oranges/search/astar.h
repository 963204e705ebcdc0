/*
 * A* from cell to cell, under any moves and costs. It adds up a path's steps just as a spread does,
 * so its minutes are a spread's to the last bit.
 */
#pragma once

#include "core/oranges/search/landmarks.h"
#include "core/oranges/search/route_map.h"

/* What a batch may prepare for it. It works with a zeroed one too. */
typedef struct {
    int32_t *components; /* For each open cell. With them, "no way" takes no search. */
    Landmarks landmarks;
} CellGuide;

/* It needs freeing after a failure too. */
MUST_CHECK Status cell_guide_build(Job *job, const RouteMap *map, size_t landmark_count,
                                   CellGuide *guide);
void cell_guide_free(Job *job, CellGuide *guide);

MUST_CHECK Status astar_search(Job *job, const RouteMap *map, const CellGuide *guide,
                               Frontier *frontier, RouteQuery *query);
