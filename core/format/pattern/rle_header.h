/* All that stands above the runs of an RLE file: comments, #CXRLE and `x = 3, y = 3`. */
#pragma once

#include "core/format/pattern/pattern_reader.h"

typedef struct {
    bool present;
    Rect box;  /* The size is only what the header claims, and 0 if it claims none. */
    Text runs; /* The rest of the file. */
} RleHeader;

/* Also gives the pattern its rule and its generation. */
MUST_CHECK Status rle_header_read(PatternReader *reader, RleHeader *header);
