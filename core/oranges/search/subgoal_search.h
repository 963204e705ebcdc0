/* A* over a subgoal graph. */
#pragma once

#include "core/oranges/search/subgoal_graph.h"

/*
 * It adds up a path's length in another order than a spread does. So it also gives up in the rare
 * case that the difference could show in the digits of the minutes. `links` is room to work in.
 */
MUST_CHECK Status subgoal_search(Job *job, const SubgoalGraph *graph, Frontier *frontier,
                                 EdgeList *links, RouteQuery *query);
