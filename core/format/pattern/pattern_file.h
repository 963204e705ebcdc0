/* Life pattern files, known by their content. */
#pragma once

#include "core/base/buffer.h"
#include "core/format/rule/rule_text.h"
#include "core/format/titles.h"
#include "core/life/cells/pattern.h"

typedef enum {
    FORMAT_RLE,
    FORMAT_PLAINTEXT,
    FORMAT_MACROCELL,
    FORMAT_LIFE_105, /* From here on they are read only. */
    FORMAT_LIFE_106,
    FORMAT_APGCODE,
    FORMAT_MCELL,
} PatternFormat;

/*
 * Whether a text is meant as a pattern file, even a broken or unsupported one, rather than as
 * a grid of 0 and 1. Looks at the opening only.
 */
bool pattern_file_detect(Text text);

/*
 * For a text that came in a way that is known to drop line ends: refuses a picture of one row
 * without one, which is what any picture would have become.
 */
MUST_CHECK Status pattern_file_check_line_ends(Job *job, Text text);

/*
 * `rule`, unless NULL, replaces the file's; without a suffix it keeps the file's grid. Without any
 * suffix the topology is infinite. Errors carry a line and a column; *pattern is then empty.
 */
MUST_CHECK Status pattern_file_read(Job *job, Text text, const RuleSpec *rule, Pattern *pattern,
                                    PatternFormat *format);

/* The same with rule tables. The pattern's rule may then borrow from the book. */
MUST_CHECK Status pattern_file_read_in(Job *job, RuleBook *book, Text text, const RuleSpec *rule,
                                       Pattern *pattern, PatternFormat *format);

/* These two are for a text that has been read. */
/* The rectangle at (0, 0) that a plaintext picture fills; empty unless all its rows are full. */
MUST_CHECK Status pattern_file_measure_picture(Job *job, Text text, Rect *size);
MUST_CHECK Status pattern_file_keep_titles(Job *job, Text text, Titles *titles);

/* Where Golly puts the top-left cell of a picture of this size on a finite grid. */
Point pattern_file_placing(Rect grid, int64_t width, int64_t height);

/* Refuses what the format cannot hold, such as a B0 rule, before any work is spent on it. */
MUST_CHECK Status pattern_file_check_writable(Job *job, const Pattern *pattern,
                                              PatternFormat format);

/*
 * Appends the file, in printable UTF-8 and LF. `window` may be NULL. A finite grid is moved to
 * Golly's coordinates. What plainly cannot fit the buffer's limit fails at once.
 */
MUST_CHECK Status pattern_file_write(Job *job, const Pattern *pattern, PatternFormat format,
                                     const Rect *window, Buffer *out);
