/*
 * The lines of a pattern file, without the padding that pasting wraps around them: indentation,
 * no-break spaces, a mail's quotation marks, and the code tags of forums and Markdown.
 */
#pragma once

#include "core/base/number.h"
#include "core/base/text.h"

typedef struct {
    Text text;
    const char *start; /* Before the padding. */
} Line;

/* Takes the next line from the front of *rest, and returns whether there was one. */
bool line_take(Text *rest, Line *line);

/* How many spaces stand right before the line's text, where they could be dead cells. */
size_t line_indent(Line line);

/* Drops the padding that opens the text, up to any line end. */
Text line_skip_padding(Text text);

/* Takes what stands before the next blank, comma or equals sign, and the blanks after it. */
Text line_take_word(Text *rest);
/* Takes one mark, such as a comma, and the blanks after it. */
bool line_take_mark(Text *rest, const char *mark);
/* Takes a word if it is a whole number. */
bool line_take_number(Text *rest, Wide *number);
/* Takes a tag such as #R if it is a word by itself, and the blanks after it. */
bool line_take_tag(Text *rest, const char *tag);
/* Takes #R or #r if what follows is spelled as a rule is. XLife's #R gives a position instead. */
bool line_take_rule_tag(Text *rest);
/* Takes the `Rule:` that follows a ! in plaintext, in any case and spacing. */
bool line_take_rule_label(Text *rest);
/* Whether it is `Background: 1`, in any case and spacing. */
bool line_states_live_background(Text line);
/* Takes the #Life that stands before a version such as 1.05, however it is spaced. */
bool line_take_signature(Text *rest);

/* Whether the line opens with #, and is not a row of a picture such as #.#. */
bool line_is_comment(Text line);
/* Whether the line holds words, rather than cells with a slip or two among them. */
bool line_is_prose(Text line);

static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}
