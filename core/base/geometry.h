/* Places on the plane. x is the column, y the row, and y grows downward. */
#pragma once

#include "core/base/number.h"

/* Every cell lies within this distance of 0, so that a width always fits 64 bits. */
#define COORDINATE_MAX ((INT64_C(1) << 62) - 1)

typedef enum {
    TOPOLOGY_BOUNDED,
    TOPOLOGY_TORUS,
    TOPOLOGY_INFINITE,
    TOPOLOGY_KLEIN, /* Only a Life rule's suffix gives these last three. */
    TOPOLOGY_CROSS_SURFACE,
    TOPOLOGY_SPHERE,
} Topology;

typedef struct {
    int64_t x, y;
} Point;

typedef struct {
    int64_t x, y, width, height;
} Rect;

static inline bool coordinate_fits(Wide coordinate)
{
    return coordinate >= -COORDINATE_MAX && coordinate <= COORDINATE_MAX;
}

static inline bool rect_is_empty(Rect rect)
{
    return rect.width == 0 || rect.height == 0;
}

static inline bool rect_equals(Rect a, Rect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline bool rect_contains(Rect outer, Rect inner)
{
    return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width &&
           inner.y >= outer.y && inner.y + inner.height <= outer.y + outer.height;
}

static inline Rect rect_moved(Rect rect, Point by)
{
    return (Rect){rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}

static inline Rect rect_with_margin(Rect rect, int64_t margin)
{
    return (Rect){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                  rect.height + 2 * margin};
}

static inline Rect rect_union(Rect a, Rect b)
{
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(a) ? b : a;
    int64_t left = MIN(a.x, b.x), right = MAX(a.x + a.width, b.x + b.width);
    int64_t top = MIN(a.y, b.y), bottom = MAX(a.y + a.height, b.y + b.height);
    return (Rect){left, top, right - left, bottom - top};
}

/* A turn or a reflection, as a matrix: it takes (x, y) to (xx * x + xy * y, yx * x + yy * y). */
typedef struct {
    int8_t xx, xy, yx, yy;
} Orientation;

#define UPRIGHT ((Orientation){.xx = 1, .yy = 1})

static inline Point orient(Orientation to, Point place)
{
    return (Point){to.xx * place.x + to.xy * place.y, to.yx * place.x + to.yy * place.y};
}

/* Where a cell goes when the square from (0, 0) to (last, last) is turned in place. */
static inline Point orient_in_square(Orientation to, int64_t last, Point cell)
{
    Point turned = orient(to, cell), far = orient(to, (Point){last, last});
    return (Point){turned.x - MIN(far.x, 0), turned.y - MIN(far.y, 0)};
}
