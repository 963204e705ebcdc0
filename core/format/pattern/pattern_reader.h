/* What the readers of all formats share: the text, its rule, and the cells that have been read. */
#pragma once

#include "core/format/pattern/pattern_file.h"
#include "core/format/pattern/pattern_lines.h"

typedef struct {
    Job *job;
    Text whole;
    Text opening;                /* The line that showed the format. A title may stand above it. */
    const RuleSpec *replacement; /* The rule to use instead of the file's, or NULL. */
    RuleBook *book;              /* Or NULL. */
    Text rule;                   /* As the file spells it; empty until that line has been read. */
    /*
     * Cells inside the expected box go straight onto a board, which is the fast way for a dense
     * pattern. All others go to a builder, which is made when the first of them comes.
     */
    Cells board;
    CellsBuilder *builder;
    Pattern *pattern;
} PatternReader;

/* The readers. Each adds its cells through the functions below, or gives the pattern a tree. */

MUST_CHECK Status rle_read(PatternReader *reader);
MUST_CHECK Status plaintext_read(PatternReader *reader);
MUST_CHECK Status plaintext_measure(PatternReader *reader, Rect *size);
MUST_CHECK Status macrocell_read(PatternReader *reader);
MUST_CHECK Status life_105_read(PatternReader *reader);
MUST_CHECK Status life_106_read(PatternReader *reader);
MUST_CHECK Status mcell_read(PatternReader *reader);

/* Failures */

/* The message starts in lower case, after the line and column of `place`. */
#define reader_fail(reader, status, place, ...) \
    job_fail_at((reader)->job, status, text_position((reader)->whole, place), __VA_ARGS__)

/* Refuses the character at `place`. */
Status reader_fail_character(PatternReader *reader, const char *place, const char *expected);
Status reader_fail_second_pattern(PatternReader *reader, const char *place);
Status reader_fail_second_rule(PatternReader *reader, const char *place);
/* Refuses a row whose indentation differs from the first row's. */
Status reader_fail_uneven_indent(PatternReader *reader, const char *place);

/* Lines */

/* Whether the line is prose that stands above the pattern. */
bool reader_is_title(const PatternReader *reader, Text line);

typedef Status LineVisitor(PatternReader *reader, Line line, void *context);
/* Visits the lines of the file, blank ones too, from `start` on. */
MUST_CHECK Status reader_each_line(PatternReader *reader, const char *start, LineVisitor *visit,
                                   void *context);
/* Polls the job for the work of taking a line. `rest` is the text that follows it. */
MUST_CHECK Status reader_poll_line(PatternReader *reader, Line line, Text rest);

/* The rule and the generation */

/* Gives the pattern the file's rule and grid, except for what the replacement overrides. */
MUST_CHECK Status reader_use_rule(PatternReader *reader, Text spelling);
MUST_CHECK Status reader_use_generation(PatternReader *reader, Text number);

/* Cells */

/* In RLE and MCell, A to X are states 1 to 24, and each further prefix letter adds 24. */
enum { STATE_LETTERS = 24 };

static inline bool is_state_letter(char c)
{
    return c >= 'A' && c < 'A' + STATE_LETTERS;
}

/* Gives the state that a number in the file stands for. Refuses one that the rule lacks. */
MUST_CHECK Status reader_read_state(PatternReader *reader, const char *place, Wide number,
                                    uint8_t *state);

/* Where the top-left cell of a picture goes when the file does not say. */
Point reader_corner(const PatternReader *reader, int64_t width, int64_t height);

/*
 * Says where the cells will probably lie. Call it before adding any, and only if all will have
 * state 1. A box that would take more bytes than its text gets no board.
 */
MUST_CHECK Status reader_expect(PatternReader *reader, Rect box, size_t text_length);

/* These add cells. If any lies beyond the plane, the failure points at `place`. */
MUST_CHECK Status reader_add_run(PatternReader *reader, const char *place, Wide x, Wide y,
                                 Wide length, uint8_t state);
/* Bit i is the cell i places to the right of (x, y), which gets state 1. */
MUST_CHECK Status reader_add_bits(PatternReader *reader, const char *place, Wide x, Wide y,
                                  uint64_t bits);

/*
 * The characters that a picture draws live cells with: O, o and *; or X and x; or #. It must keep
 * to one of these sets, because beside an X, an O may well be a dead cell.
 */
typedef enum { INK_NONE = 0, INK_O = 2, INK_X = 4, INK_HASH = 8 } Ink;
Ink ink_of(char character);
/* Adds a row of a picture, which has dots for dead cells. */
MUST_CHECK Status reader_add_picture_row(PatternReader *reader, Text row, Ink ink, Wide x, Wide y);

/* Gives the pattern the cells that were added, unless it has a tree already. */
MUST_CHECK Status reader_finish(PatternReader *reader);
/* Needed after finishing too. */
void reader_free(PatternReader *reader);
