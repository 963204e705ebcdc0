/* What a picture of Life shows: its subject, the margin around that, and the scale. */
#pragma once

#include "core/life/cells/cells.h"
#include "core/life/rule/rule.h"
#include "core/picture/hex_view.h"
#include "core/picture/picture_style.h"

/* A fixed rectangle, such as a window or a grid; or else the cells, which start as none. */
typedef struct {
    Rect rect;
    bool is_fixed;
    /* On a hexagonal grid, the least and the greatest 2x - y: how far the cells are drawn. */
    Wide leftmost, rightmost;
} Subject;

/* Widens the subject to hold the cells, as seen from `offset`. */
MUST_CHECK Status subject_add(Job *job, Subject *subject, const Rule *rule, const Cells *cells,
                              Point offset);

typedef struct {
    Rect viewport; /* The cells that become dots. */
    Layout layout;
    bool is_hexagonal;
    HexStrip strip;
} Framing;

/* Refuses a picture that is too large. Allocates nothing. */
MUST_CHECK Status framing_plan(Job *job, const Subject *subject, const Rule *rule,
                               const PictureStyle *style, Framing *framing);
