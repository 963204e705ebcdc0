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
    FORMAT_LIFE_105, /* Grove does not write this format or the ones below. */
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
 * Refuses a picture of one row without a line end. Call it for a text that was sent in a way that
 * drops line ends, which would turn any picture into such a row.
 */
MUST_CHECK Status pattern_file_check_line_ends(Job *job, Text text);

/*
 * `rule`, unless NULL, replaces the file's; without a suffix it keeps the file's grid. Without any
 * suffix the topology is infinite. Errors carry a line and a column; *pattern is then empty.
 */
MUST_CHECK Status pattern_file_read(Job *job, Text text, const RuleSpec *rule, Pattern *pattern,
                                    PatternFormat *format);

/* The same, but the rule may be a table in the book or in the file. It then borrows from the book.
 */
MUST_CHECK Status pattern_file_read_in(Job *job, RuleBook *book, Text text, const RuleSpec *rule,
                                       Pattern *pattern, PatternFormat *format);

/* Gives the size of a plaintext picture that has been read, or zeros if any row is short. */
MUST_CHECK Status pattern_file_measure_picture(Job *job, Text text, Rect *size);
/* Adds the titles above a pattern that has been read. */
MUST_CHECK Status pattern_file_keep_titles(Job *job, Text text, Titles *titles);

/* Where Golly puts the top-left cell of a picture of this size on a finite grid. */
Point pattern_file_placing(Rect grid, int64_t width, int64_t height);

/*
 * Under B0 a file lists the cells that differ from the background, as in Golly, and is read and
 * written so. But on a finite grid, a pattern runs as its live cells.
 */
bool pattern_file_lists_differences(const Rule *rule);
/*
 * Turns either listing into the other. Call it after reading, once the grid and the generation are
 * settled, and before writing. Refuses B0 where there is no background.
 */
MUST_CHECK Status pattern_file_toggle_background(Job *job, Pattern *pattern);

/* Refuses what the format cannot hold, such as more states, before any work is spent on it. */
MUST_CHECK Status pattern_file_check_writable(Job *job, const Pattern *pattern,
                                              PatternFormat format);

/*
 * Appends the file, in printable UTF-8 and LF. `window` may be NULL. A finite grid is moved to
 * Golly's coordinates. What plainly cannot fit the buffer's limit fails at once.
 */
MUST_CHECK Status pattern_file_write(Job *job, const Pattern *pattern, PatternFormat format,
                                     const Rect *window, Buffer *out);
