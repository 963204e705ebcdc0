/* A* as a textbook has it: a binary heap, the octile distance, and eight steps that cut no corner.
 */
#pragma once

typedef struct TextbookAstar TextbookAstar;

/* A wall costs 0. A step takes its length times the mean of both cells' costs, none below 1. */
TextbookAstar *textbook_astar_create(const double *costs, int rows, int cols);
void textbook_astar_free(TextbookAstar *search);

/* Cells are indexes in reading order. Returns INFINITY if there is no way. */
double textbook_astar(TextbookAstar *search, int start, int goal);
