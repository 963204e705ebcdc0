/*
 * A rectangle given by its first and last cells. Unlike a Rect's far edges, those cannot overflow,
 * even for the largest square of a tree.
 */
#pragma once

#include "core/base/geometry.h"

typedef struct {
    int64_t left, top, right, bottom;
} Box;

/* An empty box to start a union from: box_around() of this and another box is that other box. */
static const Box NO_CELLS = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};

static inline Box box_of(Rect rect)
{
    return (Box){rect.x, rect.y, (int64_t)MIN((Wide)rect.x + rect.width - 1, INT64_MAX),
                 (int64_t)MIN((Wide)rect.y + rect.height - 1, INT64_MAX)};
}

static inline Rect rect_of(Box box)
{
    return (Rect){box.left, box.top, box.right - box.left + 1, box.bottom - box.top + 1};
}

static inline Box box_intersection(Box a, Box b)
{
    return (Box){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                 MIN(a.bottom, b.bottom)};
}

static inline Box box_around(Box a, Box b)
{
    return (Box){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                 MAX(a.bottom, b.bottom)};
}

static inline Box box_with_margin(Box box, int64_t margin)
{
    return (Box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline size_t box_width(Box box)
{
    return (size_t)(box.right - box.left + 1);
}

static inline size_t box_height(Box box)
{
    return (size_t)(box.bottom - box.top + 1);
}

static inline bool box_is_empty(Box box)
{
    return box.left > box.right || box.top > box.bottom;
}

static inline bool box_holds(Box outer, Box inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

/* How far the inner box lies from the nearest side of the outer. */
static inline Wide box_clearance(Box outer, Box inner)
{
    return MIN(MIN((Wide)inner.left - outer.left, (Wide)outer.right - inner.right),
               MIN((Wide)inner.top - outer.top, (Wide)outer.bottom - inner.bottom));
}
