/*
 * Live cells as a list, and a stepper for such lists on the infinite plane.
 *
 * The engines are far faster, but a bit on a board cannot say which object it belongs to. Here each
 * cell carries a group, and the stepper joins the groups that act on each other. So the engines run
 * a pattern, and lists only take it apart.
 */
#pragma once

#include "core/base/buffer.h"
#include "core/life/cells/cells.h"
#include "core/life/rule/rule.h"

/* Two cells are near if they share a neighbour: neither x nor y differs by more than this. */
enum { NEAR_DISTANCE = 2 };

typedef struct {
    int64_t x, y;
    size_t group;
} LiveCell;

/* Whether the cell comes before (x, y) in reading order, which is by y and then by x. */
static inline bool cell_is_before(const LiveCell *cell, int64_t x, int64_t y)
{
    return cell->y != y ? cell->y < y : cell->x < x;
}

/* Borrowed cells in reading order. */
typedef struct {
    const LiveCell *cells;
    size_t count;
} CellSpan;

/* A zeroed list is empty. */
typedef struct {
    LiveCell *cells;
    size_t count, capacity;
} CellList;

void cell_list_free(Job *job, CellList *list);
/* Makes room for this many more cells. */
MUST_CHECK Status cell_list_reserve(Job *job, CellList *list, size_t count);
/* Appends the span's cells, moved by `offset`. */
MUST_CHECK Status cell_list_append(Job *job, CellList *list, CellSpan span, Point offset);
/* Adds the span's cells to a short list that is in reading order, and keeps that order. */
MUST_CHECK Status cell_list_merge(Job *job, CellList *list, CellSpan span);
/* Appends all the cells in reading order, each in a group of its own: its index in the list. */
MUST_CHECK Status cell_list_collect(Job *job, CellList *list, const Cells *cells);
/* Builds Cells from a span, which may be in any order. */
MUST_CHECK Status cell_span_to_cells(Job *job, CellSpan span, Cells *cells);
/* Puts the list into reading order. */
MUST_CHECK Status cell_list_sort(Job *job, CellList *list);
/* Brings each group's cells together, in the order that they had. */
MUST_CHECK Status cell_list_sort_by_group(Job *job, CellList *list);
/* In a list that is sorted by group, the cells from index `start` to the end of their group. */
CellSpan cell_list_group_at(const CellList *list, size_t start);

static inline CellSpan cell_list_span(const CellList *list)
{
    return (CellSpan){list->cells, list->count};
}

/* All zeros for an empty span. */
Rect cell_span_bounds(CellSpan span);
/* Replaces the key with bytes that identify the shape, wherever it lies. Their number is even. */
MUST_CHECK Status cell_span_write_shape(Job *job, CellSpan span, Buffer *key);
/* Whether `to` is `from` moved by some offset, and by which. */
bool cell_span_same_shape(CellSpan from, CellSpan to, Point *offset);
/* Whether `to` is `from` moved by this offset. */
bool cell_span_equals(CellSpan from, CellSpan to, Point offset);

/* Groups */

/* A union-find structure: disjoint sets of the numbers below a count. */
typedef struct {
    size_t *parents;
} Groups;

/* Each number starts in a group of its own. */
MUST_CHECK Status groups_init(Job *job, Groups *groups, size_t count);
void groups_free(Job *job, Groups *groups);

/* The least member of a number's group. */
static inline size_t groups_find(Groups *groups, size_t member)
{
    size_t *parents = groups->parents;
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

static inline bool groups_is_least(const Groups *groups, size_t member)
{
    return groups->parents[member] == member;
}

static inline void groups_join(Groups *groups, size_t a, size_t b)
{
    a = groups_find(groups, a);
    b = groups_find(groups, b);
    groups->parents[MAX(a, b)] = MIN(a, b);
}

/* Joins the groups of cells that are near each other. A cell's number is its index in the span. */
MUST_CHECK Status cell_span_join_near(Job *job, CellSpan span, Groups *groups);

/* The stepper */

typedef struct {
    Job *job;
    const Rule *rule; /* Without B0. */
    int64_t effort;   /* How many more cells may be stepped. Callers give up when it is spent. */
    CellList spare;
    /*
     * Where three or more groups prevent a birth, it may take only some of them. To join them all
     * is a guess.
     */
    bool must_not_guess, has_guessed;
    /* A bit for each neighbourhood: whether some of its live cells would, alone, give life. */
    uint64_t may_give_life[NEIGHBORHOODS / 64];
} Stepper;

void stepper_init(Stepper *stepper, Job *job, const Rule *rule, int64_t effort);

static inline bool stepper_is_spent(const Stepper *stepper)
{
    return stepper->effort <= 0;
}

static inline void stepper_free(Stepper *stepper)
{
    cell_list_free(stepper->job, &stepper->spare);
}

/*
 * Advances distinct cells, in reading order, by one generation. Unless `groups` is NULL, a new
 * cell inherits its parents' group, and groups are joined where they touch or where together
 * they cause or prevent a birth. Groups that merely share a dead neighbour stay apart.
 */
MUST_CHECK Status stepper_advance(Stepper *stepper, CellList *list, Groups *groups);
