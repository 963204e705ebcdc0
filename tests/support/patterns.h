/* Pattern files in tests. */
#pragma once

#include "core/format/pattern/pattern_file.h"

/*
 * Reads a file from memory that ends at a guard page, so that reading past it crashes.
 * `rule` replaces the file's, unless it is NULL.
 */
MUST_CHECK Status read_guarded(Job *job, Text file, const char *rule, Pattern *pattern);

/* Whether `b` holds the cells of `a`, moved by `shift`. It lists the runs of both. */
MUST_CHECK Status cells_match(Job *job, const Cells *a, const Cells *b, Point shift, bool *match);
