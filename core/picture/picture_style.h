/* How a picture looks. A zeroed style gives the defaults. */
#pragma once

#include "core/life/rule/rule.h"

enum { GRIDLINES_SCALE_MIN = 3 };

typedef struct {
    unsigned scale;  /* Pixels a cell, or 0 to fit the picture. */
    unsigned pixels; /* The longer side to fit within, or 0 for about 512. */
    unsigned delay;  /* Hundredths of a second a frame, or 0 to suit the number of frames. */
    bool has_gridlines, gridlines; /* Unless stated, only a heat map's large cells get lines. */
    /* The rest is for Life alone. */
    bool has_margin; /* If not, a picture that is fitted to its cells gets a small one. */
    unsigned margin; /* In cells. */
    unsigned colour_count;
    uint32_t colours[STATES_MAX]; /* As 0xRRGGBB, from state 0 up. The other states keep theirs. */
} PictureStyle;
