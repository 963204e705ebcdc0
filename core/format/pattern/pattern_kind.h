/* Tells what a text is from its opening lines. */
#pragma once

#include "core/format/pattern/pattern_file.h"

typedef enum {
    KIND_PATTERN,
    KIND_FOREIGN,  /* A known kind of file that Grove does not read. */
    KIND_COMMENTS, /* The comments of a pattern file, and nothing else. */
    KIND_UNKNOWN,  /* Perhaps a grid. */
} TextKind;

typedef struct {
    TextKind kind;
    PatternFormat format;    /* Of a pattern. */
    const char *description; /* For a foreign file: what it is, and what to send instead. */
    Cause cause;             /* The cause that its refusal has. */
    Text line;               /* The line that decided, or the first that made no sense. */
    bool needs_states; /* It is RLE under a rule of more than two states, and otherwise prose. */
} Identity;

Identity pattern_identify(Text text);

/* Whether the line is RLE's `x = 3, y = 3`, even a broken one. */
bool is_rle_header(Text line);
/* Whether the line opens as RLE's runs do, and as prose does not. */
bool is_rle_runs(Text line);
