/* What the writers of all formats are given. */
#pragma once

#include "core/base/buffer.h"
#include "core/format/pattern/pattern_comments.h"
#include "core/format/rule/rule_text.h"
#include "core/life/cells/cells.h"

typedef struct {
    Job *job;
    const Cells *cells;
    Rect box;    /* What to write: the window, or else the finite grid, or else the bounds. */
    bool cuts;   /* The box is a window, which may leave cells out. */
    Point shift; /* Moves a finite grid to where Golly has it, centred on the origin. */
    const Rule *rule;
    RuleText rule_text;
    Wide generation;
    Text comments;
    Buffer *out;
} PatternWriter;

MUST_CHECK Status rle_write(const PatternWriter *writer);
MUST_CHECK Status plaintext_write(const PatternWriter *writer);
MUST_CHECK Status macrocell_write(const PatternWriter *writer);
