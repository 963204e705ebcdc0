/* Pictures of Life. The file is appended to `out`, which is of no use after a failure. */
#pragma once

#include "core/base/buffer.h"
#include "core/life/cells/cells.h"
#include "core/picture/picture_style.h"

/* What a picture shows: a fixed rectangle, such as a window, or else the cells that are added. */
typedef struct {
    Rect rect;
    bool is_fixed;
    /* Under a hexagonal rule, the least and the greatest 2x - y, at which a cell is drawn. */
    Wide leftmost, rightmost;
} Subject;

/* Widens the subject to hold the cells, as seen from `offset`. */
MUST_CHECK Status subject_add(Job *job, Subject *subject, const Rule *rule, const Cells *cells,
                              Point offset);

/* Everything that decides a picture, except for the cells. It borrows the rule and the style. */
typedef struct {
    const Rule *rule;
    const PictureStyle *style;
    Subject subject;
} LifeScene;

/* A picture that would be too large is refused before any work is done. */
MUST_CHECK Status life_png(Job *job, const LifeScene *scene, const Cells *cells, Buffer *out);
MUST_CHECK Status life_svg(Job *job, const LifeScene *scene, const Cells *cells, Buffer *out);

/* A looping animation, written frame by frame. `out` must stay in place until it is freed. */
typedef struct LifeGif LifeGif;
/* `frames` is how many will be added: it sets the pace, and too many are refused at once. */
MUST_CHECK Status life_gif_begin(Job *job, const LifeScene *scene, uint64_t frames, Buffer *out,
                                 LifeGif **gif);
/*
 * Draws the cells as seen from `offset`. A last frame that equals the first is left out, so that
 * the loop does not stutter.
 */
MUST_CHECK Status life_gif_add(Job *job, LifeGif *gif, const Cells *cells, Point offset);
MUST_CHECK Status life_gif_finish(Job *job, LifeGif *gif);
/* Needed after finishing too. Takes NULL. */
void life_gif_free(Job *job, LifeGif *gif);
